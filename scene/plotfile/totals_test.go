package plotfile

import (
	"strings"
	"testing"
)

func TestUnlabelledTotalsAreNoTrees(t *testing.T) {
	const stand = "1,oak,2,3,30.5\n2,oak,14,9,41\n3,ash,5,16,25\n4,ash,9.5,1,19\n" // the means are 7.625, 7.25 and 28.875
	const header = "id,species,x,y,dbh\n"
	for name, c := range map[string]struct {
		content       string
		trees, totals int
	}{
		"means":                 {header + stand + ",,7.625,7.25,28.875\n", 4, 1},
		"rounded, after a gap":  {header + stand + "\n,,7.6,7.3,29\n", 4, 1},
		"of the tags too":       {header + stand + "2.5,#DIV/0!,7.63,7.25,28.88\n", 4, 1},
		"under an unknown sign": {header + stand + "Ø,,7.6,7.3,28.9\n", 4, 1},
		"sums":                  {header + stand + ",,30.5,29,115.5\n", 4, 1},
		"and what follows":      {header + stand + ",,7.6,7.3,28.9\n,,5.25,6.75,9.35\n,,2,1,19\n,,14,16,41\n", 4, 4},
		"of each part, and all": {header + stand + ",,7.6,7.3,28.9\n5,oak,20,20,10\n6,oak,22,26,20\n7,oak,27,20,33\n,,23,22,21\n,,14.2,13.6,25.5\n", 7, 3},
		"with no tags":          {"x;y;BHD\n2;3;30,5\n14;9;41\n5;16;25\n9,5;1;19\n7,6;7,3;28,9\n", 4, 1},
		"amid untagged trees":   {"species,x,y,dbh\noak,2,3,30\noak,14,9,41\nash,5,15,25\n,7,9,32\n" + strings.Repeat("ash,20,20,10\n", 7), 10, 1},
		"a tagged tree":         {header + stand + "5,,7.6,7.3,28.9\n", 5, 0},
		"an untagged tree":      {header + stand + ",,7.6,7.3,31\n", 5, 0},
		"the thickest, last":    {header + stand + ",,14,16,41\n", 5, 0},
		"an even plantation":    {"x,y,dbh\n0,0,30\n4,0,30\n0,4,30\n4,4,30\n2,2,30\n", 5, 0},
		"the middle storey":     {"Nr;Schicht;x;y;BHD\n1;Ober;2;3;40\n2;Mittel;14;9;21\n;Mittel;8;6;30,5\n", 2, 1},
	} {
		t.Run(name, func(t *testing.T) {
			read, totals := readText(t, c.content, Options{}), 0
			for _, problem := range read.Problems {
				totals += boolToInt(strings.Contains(problem.Message, "sums up"))
			}
			if len(read.Census.Trees) != c.trees || totals != c.totals {
				t.Errorf("read %s, with the problems %v", listing(read.Plot), read.Problems)
			}
		})
	}
}
