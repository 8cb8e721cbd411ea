# Turns the output of `go test -v -bench` into the tables of docs/speed.md.
BEGIN {
	heading["Beside"] = "Beside the peers"; heading["Command"] = "The command line"
	heading["Frames"] = "Frames"; heading["Window"] = "The real window"
}
function row(name, time, rest,    part) {
	sub(/^Benchmark/, "", name)
	match(name, /^[A-Z][a-z]*/)
	part = substr(name, 1, RLENGTH)
	if (part != shown) printf "\n%-48s %10s  %s\n", heading[shown = part], "ms", "Other figures"
	printf "  %-46s %10s  %s\n", name, time, rest
	fflush()
}
function rounded(value) { return sprintf(value >= 100 || value == int(value) ? "%.0f" : value >= 10 ? "%.1f" : "%.2f", value) }
/^cpu: / { cpu = substr($0, 6) }
/^Benchmark/ && NF == 1 { said = "" }
/^Benchmark/ && NF >= 4 {
	time = other = ""
	for (i = 3; i < NF; i += 2) {
		if ($(i + 1) == "ns/op") time = rounded($i / 1e6)
		else other = other rounded($i) " " $(i + 1) "  "
	}
	sub(/-[0-9]+$/, "", $1)
	row($1, time, other)
}
/^ +[a-z_0-9]+\.go:[0-9]+: / { said = $0; sub(/^ +[^ ]+ /, "", said) }
/^--- SKIP/ { row($3, "skipped", said) }
/^--- FAIL/ { row($3, "FAILED", said) }
/^(FAIL|panic)/ { failed = 1 }
failed && !/^(Benchmark|go[a-z]+:|pkg:|cpu:|PASS|ok)/ { print }
END { if (cpu) print "\nProcessor: " cpu; exit failed }
