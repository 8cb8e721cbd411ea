package pairing

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// halves lists the ways in which a name says which half it is: a pattern for the front
// photo's name, in lower case and without its ending, and the back photo's name.
var halves = []struct {
	front *regexp.Regexp
	back  string
}{
	{regexp.MustCompile(`^gpfr(\d.*)$`), "gpbk$1"}, // GoPro Fusion
	{regexp.MustCompile(`^gf(\d.*)$`), "gb$1"},
	{regexp.MustCompile(`^(.*)front(.*)$`), "${1}back$2"},
	{regexp.MustCompile(`^(.*)front(.*)$`), "${1}rear$2"},
	{regexp.MustCompile(`^(.*[^a-z])up$`), "${1}down"},
	{regexp.MustCompile(`^(.*[^a-z])[af]$`), "${1}b"},
}

// pairByName pairs the shots whose names say that they belong together, and returns the rest.
func (t *Table) pairByName(shots []*shot) []*shot {
	named := map[string][]*shot{}
	for _, s := range shots {
		if s.circles < 2 {
			named[s.name()] = append(named[s.name()], s)
		}
	}
	paired := map[*shot]bool{}
	for _, front := range shots {
		for _, half := range halves {
			if paired[front] || front.circles == 2 || !half.front.MatchString(front.name()) {
				continue
			}
			backs := named[half.front.ReplaceAllString(front.name(), half.back)]
			if len(backs) > 1 || len(named[front.name()]) > 1 { // the names repeat from folder to folder
				backs = slices.DeleteFunc(slices.Clone(backs), func(s *shot) bool { return filepath.Dir(s.path) != filepath.Dir(front.path) })
			}
			if len(backs) == 1 && !paired[backs[0]] {
				paired[front], paired[backs[0]] = true, true
				t.add("", front, backs[0])
			}
		}
	}
	return slices.DeleteFunc(shots, func(s *shot) bool { return paired[s] })
}

func (s *shot) name() string {
	return strings.ToLower(strings.TrimSuffix(filepath.Base(s.path), filepath.Ext(s.path)))
}
