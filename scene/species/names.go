package species

import (
	_ "embed"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"plotsphere/scene/words"
)

// nameList has a line for each form and kind of name; its own comments give the layout.
//
//go:embed names.txt
var nameList string

// Numbering is a list of species numbers. The same number means different trees in each.
type Numbering string

// The numberings. Usual is SIBYLA's 1 to 30, and TreeGrOSS's numbers of three digits.
const (
	Usual Numbering = "number"
	SILVA Numbering = "silva"
	FIA   Numbering = "fia"
)

// Lookup returns the nearest form to a species, given by number, Latin name, common name or code.
// If the species is not known, the form is a guess from its genus, or else beech.
func Lookup(name string, numbering Numbering) (form Form, known bool) {
	index := loadIndex()
	if number, err := strconv.ParseFloat(strings.TrimSpace(name), 64); err == nil {
		return index.byNumber(int(number), numbering)
	}
	parts := words.Split(name)
	// A full name first, then without an author or variety, then any one word: "European beech".
	for n := len(parts); n > 0; n-- {
		if form, ok := index.names[strings.Join(parts[:n], "")]; ok && (n == len(parts) || n > 1 || len(parts[0]) > 3) {
			return form, true
		}
	}
	for _, word := range slices.Backward(parts) {
		if form, ok := index.names[word]; ok && len(word) > 2 {
			return form, true
		}
	}
	if len(parts) > 0 {
		return index.guess(parts[0])
	}
	return Beech, false
}

// Parse reads a form as a user names one, by its number or name.
func Parse(name string) (Form, error) {
	if form, known := Lookup(name, Usual); known {
		return form, nil
	}
	return 0, fmt.Errorf("%q is no tree form; use a number from 1 to %d, or one of %s", name, FormCount, strings.Join(formNames[1:], ", "))
}

// MarshalText stores the form by its English name.
func (f Form) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads exactly what MarshalText wrote.
func (f *Form) UnmarshalText(name []byte) error {
	for form := NorwaySpruce; form <= DeadBroadleaf; form++ {
		if form.String() == string(name) {
			*f = form
			return nil
		}
	}
	return fmt.Errorf("%q is no tree form", name)
}

type nameIndex struct {
	names   map[string]Form // by words.Key
	numbers map[Numbering]map[int]Form
	genera  []genus // in the list's order
}

type genus struct {
	name string
	form Form
}

var loadIndex = sync.OnceValue(func() *nameIndex {
	index := &nameIndex{names: map[string]Form{}, numbers: map[Numbering]map[int]Form{Usual: {}, SILVA: {}, FIA: {}}}
	var form Form
	for line := range strings.Lines(nameList) {
		kind, list, _ := strings.Cut(strings.TrimSpace(line), ": ")
		if number, err := strconv.Atoi(kind); err == nil {
			form = Form(number)
			index.numbers[Usual][number] = form
			index.names[words.Key(form.String())] = form
		} else if list != "" && !strings.HasPrefix(kind, "#") {
			for name := range strings.SplitSeq(list, ", ") {
				index.add(kind, name, form)
			}
		}
	}
	return index
})

func (x *nameIndex) add(kind, name string, form Form) {
	if numbers, ok := x.numbers[Numbering(kind)]; ok {
		first, last, _ := strings.Cut(name, "-")
		from, _ := strconv.Atoi(first)
		to, _ := strconv.Atoi(last)
		for number := from; number <= max(from, to); number++ {
			if _, taken := numbers[number]; !taken || last == "" { // a single number overrules a range
				numbers[number] = form
			}
		}
		return
	}
	x.names[words.Key(name)] = form
	if kind != "latin" {
		return
	}
	first, epithet, binomial := strings.Cut(strings.ToLower(name), " ")
	if !binomial {
		x.genera = append(x.genera, genus{first, form})
		return
	}
	// Codes contract the two words: piab, picabi, piceabi, piceabie, and P. abies. The first to claim one keeps it.
	for _, n := range [][2]int{{2, 2}, {3, 3}, {4, 2}, {4, 3}, {4, 4}, {1, len(epithet)}} {
		code := words.Key(first[:min(n[0], len(first))] + epithet[:min(n[1], len(epithet))])
		if _, taken := x.names[code]; !taken {
			x.names[code] = form
		}
	}
}

func (x *nameIndex) byNumber(number int, numbering Numbering) (Form, bool) {
	if form, ok := x.numbers[numbering][number]; ok {
		return form, true
	}
	conifer := numbering == FIA && number < 300 || numbering == Usual && number >= 500 && number < 900
	if conifer {
		return NorwaySpruce, false
	}
	return Beech, false
}

// guess takes a word for a compound that ends in a tree's name, such as Rotbuche, or for a code
// that starts as a genus does.
func (x *nameIndex) guess(word string) (Form, bool) {
	for start := 1; start <= len(word)-4; start++ {
		if form, ok := x.names[word[start:]]; ok && len(word) > 6 {
			return form, false
		}
	}
	if len(word) >= 4 && len(word) <= 8 && !strings.HasPrefix(word, "un") {
		for _, g := range slices.Backward(x.genera) { // broadleaves first, as the likelier
			if strings.HasPrefix(g.name, word[:len(word)/2]) {
				return g.form, false
			}
		}
	}
	return Beech, false
}
