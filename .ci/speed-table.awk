# Turns the output of `go test -bench` into one table.
BEGIN { printf "%-58s %10s %10s  %s\n", "Benchmark", "ms", "MB alloc", "Other figures" }
/^cpu: / { cpu = substr($0, 6) }
/^pkg: / { package = substr($2, length("plotsphere/") + 1) }
/^Benchmark.* ns\/op/ {
	name = substr($1, length("Benchmark") + 1)
	sub(/-[0-9]+$/, "", name)
	other = ""
	for (i = 3; i < NF; i += 2) {
		if ($(i + 1) == "ns/op") ms = $i / 1e6
		else if ($(i + 1) == "B/op") mb = $i / 1e6
		else if ($(i + 1) != "allocs/op") other = other $i " " $(i + 1) "  "
	}
	if (package != shown) print shown = package
	printf "  %-56s %10.1f %10.1f  %s\n", name, ms, mb, other
	fflush()
}
/^(--- FAIL|FAIL|panic)/ { failed = 1 }
failed { print }
END { print "Processor: " cpu; exit failed }
