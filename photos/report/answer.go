package report

import (
	"fmt"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/view"
	"plotsphere/scene/sketch"
)

// answer is what the report leads with. Its three counts add up to the standing trees.
type answer struct {
	Trees, Confirmed, Flagged string
	Unchecked                 int
	Checked                   bool // whether the census has a current check
	Shares                    []share
	Remarks                   []string
}

type share struct {
	symbol
	Count int
}

// symbol is a verdict as the map draws it. Its letter or ring says as much as its colour.
type symbol struct {
	Name, Colour, Letter string
	Hollow               bool
}

func symbolOf(verdict check.Verdict) symbol {
	s := view.VerdictSymbol(verdict)
	return symbol{s.Name, sketch.Hex(s.Colour), s.Letter, s.Hollow}
}

func answerOf(v *photos.Verdicts) answer {
	a := answer{Checked: v.Checked}
	var trees, flagged, undecided int
	for _, c := range v.All() {
		if c.Index < 0 {
			continue
		}
		if trees++; c.Final().Flagged() {
			if flagged++; c.Decision == nil {
				undecided++
			}
		}
	}
	counts := v.Count()
	for _, verdict := range check.Verdicts {
		if counts[verdict] > 0 && verdict != check.Unmapped {
			a.Shares = append(a.Shares, share{symbolOf(verdict), counts[verdict]})
		}
	}
	were := func(n int) string { return fmt.Sprint(n, map[bool]string{true: " was", false: " were"}[n == 1]) }
	a.Trees, a.Confirmed, a.Flagged = photos.Counted(trees, "standing tree"), were(counts[check.Confirmed]), were(flagged)
	a.Unchecked = trees - counts[check.Confirmed] - flagged
	switch {
	case v.Stale:
		a.Remarks = append(a.Remarks, "The photos, their poses or the stand have changed since the last check, so its verdicts are left out. Check again, and write a new report.")
	case !v.Checked:
		a.Remarks = append(a.Remarks, "This census has not been held against the photos yet. Register the photos and check it, and write a new report.")
	}
	if !v.Checked {
		a.Shares = nil
	}
	if n := counts[check.Unmapped]; n > 0 {
		a.Remarks = append(a.Remarks, fmt.Sprintf("The photos also show %s that the census lacks.", photos.Counted(n, "stem")))
	}
	if undecided > 0 {
		a.Remarks = append(a.Remarks, fmt.Sprintf("A flag is a suggestion until a person accepts it: %d of the %d have been decided.", flagged-undecided, flagged))
	}
	return a
}
