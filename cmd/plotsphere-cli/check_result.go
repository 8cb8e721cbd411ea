package main

import (
	"fmt"
	"strings"
	"time"

	"plotsphere/photos"
	"plotsphere/photos/check"
)

type checkResult struct {
	Census   string         `json:"census,omitempty"`
	Checked  bool           `json:"checked"` // false if there is no check, or its inputs have changed since
	Settings check.Settings `json:"settings"`
	Trees    []checkedTree  `json:"trees"`
	Unmapped []checkedTree  `json:"unmapped"`

	verdicts *photos.Verdicts
}

// checkedTree has a place and a size only where they are proposed.
type checkedTree struct {
	ID         string        `json:"id"`
	Verdict    check.Verdict `json:"verdict,omitempty"`
	Suggested  check.Verdict `json:"suggested,omitempty"`
	Reason     string        `json:"reason,omitempty"`
	DecidedBy  string        `json:"decided_by,omitempty"`
	DecidedAt  time.Time     `json:"decided_at,omitzero"`
	X          *float64      `json:"x,omitempty"`
	Y          *float64      `json:"y,omitempty"`
	DiameterCM float64       `json:"dbh_cm,omitempty"`
	PositionSD float64       `json:"position_sd_m,omitempty"`
	DiameterSD float64       `json:"dbh_sd_cm,omitempty"`
}

func newCheckResult(verdicts *photos.Verdicts) checkResult {
	result := checkResult{verdicts.Census.Label, verdicts.Checked, verdicts.Doc.CheckSettings(), []checkedTree{}, []checkedTree{}, verdicts}
	for _, c := range verdicts.All() {
		tree := checkedTree{ID: c.Name, Verdict: c.Final(), Suggested: c.Verdict, Reason: c.Reason}
		if c.Decision != nil {
			tree.DecidedBy, tree.DecidedAt = c.Decision.By, c.Decision.Time
		}
		if m := c.Proposal(); m != nil {
			tree.X, tree.Y, tree.DiameterCM, tree.PositionSD, tree.DiameterSD = &m.X, &m.Y, m.DiameterCM, m.PositionSD, m.DiameterSD
		}
		if c.Index >= 0 {
			result.Trees = append(result.Trees, tree)
		} else if c.Final() != check.Absent {
			tree.X, tree.Y, tree.DiameterCM = &c.Stem.X, &c.Stem.Y, c.Stem.DiameterCM
			result.Unmapped = append(result.Unmapped, tree)
		}
	}
	return result
}

func (r checkResult) String() string {
	lines := []string{r.verdicts.Summary()}
	for _, c := range r.verdicts.Queue() {
		lines = append(lines, fmt.Sprintf("%-8s %-11s %s", c.Name, c.Final().Words(), c.Story()))
	}
	return strings.Join(lines, "\n")
}
