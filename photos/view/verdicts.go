package view

import (
	"cmp"
	"image/color"
	"slices"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/scene/diagram"
	"plotsphere/scene/plot"
)

// symbols differ in lightness as well as in hue, so that they stay apart for the colour-blind.
var symbols = map[check.Verdict]diagram.Symbol{
	check.Confirmed:  {Colour: color.NRGBA{4, 177, 128, 255}},
	check.Displaced:  {Colour: color.NRGBA{255, 148, 0, 255}, Letter: "D"},
	check.WrongSize:  {Colour: color.NRGBA{209, 130, 255, 255}, Letter: "S"},
	check.Dead:       {Colour: color.NRGBA{255, 219, 168, 255}, Letter: "X"},
	check.Fallen:     {Colour: color.NRGBA{255, 173, 193, 255}, Letter: "F"},
	check.Absent:     {Colour: color.NRGBA{253, 84, 83, 255}, Letter: "A"},
	check.Unmapped:   {Colour: color.NRGBA{151, 214, 255, 255}, Letter: "+"},
	check.Unsure:     {Colour: color.NRGBA{233, 241, 81, 255}, Letter: "?"},
	check.Hidden:     {Colour: color.NRGBA{135, 107, 204, 255}, Hollow: true},
	check.OutOfRange: {Colour: color.NRGBA{128, 145, 151, 255}, Hollow: true},
}

// VerdictSymbol returns a verdict's colour and shape. Black text can be read on every colour.
func VerdictSymbol(verdict check.Verdict) diagram.Symbol {
	symbol, known := symbols[verdict]
	if !known {
		symbol.Colour = white
	}
	symbol.Name = verdict.Words()
	return symbol
}

// Shown reports whether a case is drawn: all are but a supposed stem that a person has rejected.
func Shown(c *photos.Case) bool { return c.Index >= 0 || c.Final() != check.Absent }

// VerdictMap returns the map of some verdicts, with its key, and with the lines of sight of one visit if an id is given.
func VerdictMap(verdicts *photos.Verdicts, visitID string) diagram.Verdicts {
	in, m := verdicts.Doc.Plot(), diagram.Verdicts{Targets: Targets(verdicts.Doc, visitID), Range: verdicts.Doc.CheckSettings().Range}
	for _, visit := range verdicts.Doc.Witnesses(verdicts.Census) {
		const samePlace = 1 // metres; the discs of several photos from there would add up, and drown the verdicts
		if at := visit.Pose.Local(in); !slices.ContainsFunc(m.Points, func(p plot.Point) bool { return p.Sub(at).Norm() < samePlace }) {
			m.Points = append(m.Points, at)
		}
	}
	_, current := verdicts.Doc.Visit(visitID)
	for _, c := range verdicts.All() {
		if c.Final() == "" || !Shown(c) {
			continue
		}
		tree := diagram.Judged{Symbol: VerdictSymbol(c.Final()), ID: c.Name, At: c.Stem.Local(in)}
		if c.Final() == check.Displaced && c.Measured != nil {
			tree.Moved = new(c.Measured.Local(in))
		}
		if m.Trees = append(m.Trees, tree); slices.Contains(c.SeenFrom, visitID) {
			m.Sights = append(m.Sights, [2]plot.Point{current.Pose.Local(in), *cmp.Or(tree.Moved, &tree.At)})
		}
	}
	counts := verdicts.Count()
	for _, verdict := range check.Verdicts {
		if counts[verdict] > 0 {
			m.Key, m.Counts = append(m.Key, VerdictSymbol(verdict)), append(m.Counts, counts[verdict])
		}
	}
	return m
}
