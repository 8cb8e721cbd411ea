// Package check holds a census against registered photos, and says of each tree whether it stands as mapped.
// It calls nothing absent that could not have been seen. docs/checking.md describes the method.
package check

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"plotsphere/scene/plot"
)

// Verdict is what the photos, or a person, say of a tree.
type Verdict string

// The verdicts. The photos never say Dead: that is for a person to see.
const (
	Confirmed  Verdict = "confirmed"
	Displaced  Verdict = "displaced"
	WrongSize  Verdict = "wrong_size"
	Dead       Verdict = "dead"
	Fallen     Verdict = "fallen"
	Absent     Verdict = "absent"
	Hidden     Verdict = "hidden"
	OutOfRange Verdict = "out_of_range"
	Unsure     Verdict = "unsure"
	Unmapped   Verdict = "unmapped" // of a stem that the census lacks; Absent says that there is none
)

// Verdicts lists the verdicts, in the order of a legend.
var Verdicts = []Verdict{Confirmed, Displaced, WrongSize, Dead, Fallen, Absent, Unmapped, Unsure, Hidden, OutOfRange}

// ParseVerdict reads a verdict's name, in any letter case and with spaces or hyphens.
func ParseVerdict(name string) (Verdict, error) {
	verdict := Verdict(strings.NewReplacer(" ", "_", "-", "_").Replace(strings.ToLower(strings.TrimSpace(name))))
	if !slices.Contains(Verdicts, verdict) {
		return "", fmt.Errorf("there is no verdict %q; choose one of %s", name, strings.Trim(fmt.Sprint(Verdicts), "[]"))
	}
	return verdict, nil
}

// Words returns the verdict as it stands in a sentence.
func (v Verdict) Words() string { return strings.ReplaceAll(string(v), "_", " ") }

// Unchecked reports whether the verdict leaves open if the census is right.
func (v Verdict) Unchecked() bool { return v == Hidden || v == OutOfRange || v == Unsure || v == "" }

// Flagged reports whether the verdict says that the census is wrong.
func (v Verdict) Flagged() bool { return v != Confirmed && !v.Unchecked() }

// Settings are the thresholds of the verdicts.
type Settings struct {
	Displaced float64 `json:"displaced_m"`
	WrongSize float64 `json:"wrong_size_pct"` // of the mapped diameter
	Range     float64 `json:"range_m"`
}

// Defaults are the usual thresholds.
var Defaults = Settings{Displaced: 0.6, WrongSize: 25, Range: 15}

// Check refuses thresholds that photos cannot test.
func (s Settings) Check() error {
	if !(s.Displaced >= 0.1 && s.Displaced <= 5 && s.WrongSize >= 5 && s.WrongSize <= 200 && s.Range >= 2 && s.Range <= 30) {
		return errors.New("give a displacement of 0.1 to 5 m, a size of 5 to 200% and a range of 2 to 30 m")
	}
	return nil
}

// Finding is the verdict on one tree.
type Finding struct {
	Tree     int // its index in the census; -1 if it is unmapped
	Verdict  Verdict
	Reason   string
	Best     int       // the station that shows it, or its place, best
	SeenFrom []int     // the stations that show it, or that show its place empty
	Measured *Estimate // of a stem that was found
}

// Estimate is a stem as the photos alone place and size it.
type Estimate struct {
	At                     plot.Point
	PositionSD             float64 // the root mean square of the error, in metres
	DiameterCM, DiameterSD float64
}
