package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/prose"
	"plotsphere/photos/view"
)

// button returns one that gives the keys back to the stage.
func (c *checkMode) button(text string, run func()) *widget.Button {
	return widget.NewButton(text, func() { run(); c.w.refresh(); c.w.focusStage() })
}

// newReviewPanel runs the check, lists the doubtful trees, and takes verdicts on them.
func newReviewPanel(c *checkMode) *panel {
	var queue []*photos.Case
	summary, list := smallPrint(), newDotList(func(row int) { c.review(queue[row]) })
	run, export := c.button("Run the check", func() { c.runCheck(c.w.doc.CheckSettings()) }), c.button("Export…", c.askToSaveTables)
	shows := c.w.newChoice(func(i int) { c.setComparison(comparison(i)) })
	grid := container.NewGridWithColumns(3)
	accept := c.button("Accept  Enter", func() { c.decide(c.chosen().Verdict) })
	accept.Importance = widget.HighImportance
	grid.Add(accept)
	for _, v := range verdictKeys {
		grid.Add(c.button(fmt.Sprintf("%s  %s", prose.Capital(v.verdict.Words()), v.key), func() { c.decide(c.meaning(v.verdict)) }))
	}
	top := container.NewVBox(container.NewBorder(nil, nil, container.NewHBox(run, quietLabel(" Show")), export, shows), summary)
	return &panel{"Review", tightBorder(inset(3, top), inset(3, grid), nil, list.List), func() {
		verdicts, chosen := c.verdicts(), c.chosen()
		queue = verdicts.Queue()
		rows, at, open := make([]dotRow, len(queue)), -1, 0
		for i, other := range queue {
			rows[i] = dotRow{view.VerdictSymbol(other.Final()).Colour, other.Name + "  " + other.Final().Words(), "suggested"}
			if other.Decision != nil {
				rows[i].remark = "by " + other.Decision.By
			} else {
				open++
			}
			if chosen != nil && other.Name == chosen.Name {
				at = i
			}
		}
		list.set(rows, at)
		setText(summary, c.tally(open))
		setChoice(shows, comparisonNames, int(c.shows))
		emphasise(run, !verdicts.Checked, widget.MediumImportance)
		enable(run, c.canCheck())
		enable(export, len(verdicts.Cases) > 0)
		enable(accept, chosen != nil && c.meaning(chosen.Verdict) != "")
		for i, v := range verdictKeys {
			enable(grid.Objects[i+1].(*widget.Button), c.meaning(v.verdict) != "")
		}
	}}
}

// tally says how far the check has got, and how many trees wait for a decision.
func (c *checkMode) tally(open int) string {
	verdicts := c.verdicts()
	switch {
	case c.w.jobs.has(registeringTitle):
		return "Finding each photo's pose in the stem map. You can look around meanwhile."
	case c.w.jobs.has(checkingTitle):
		return "Holding the census against the registered photos. You can look around meanwhile."
	case !verdicts.Checked:
		return verdicts.Summary() + " Checking registers each photo to the stem map, and lists here the trees that the photos doubt."
	}
	counts, flagged, unchecked := verdicts.Count(), 0, 0
	for verdict, count := range counts {
		if verdict.Flagged() && verdict != check.Unmapped { // as the report counts them
			flagged += count
		} else if verdict.Unchecked() {
			unchecked += count
		}
	}
	text := fmt.Sprintf("%d confirmed, %d flagged, %d unchecked, %d new; %d to review", counts[check.Confirmed], flagged, unchecked, counts[check.Unmapped], open)
	unused := 0
	for _, point := range c.w.doc.Points {
		if visit := point.Latest(); len(visit.Photos) > 0 && c.w.doc.Registered(visit) == nil {
			unused++
		}
	}
	if unused > 0 {
		text += ". The Register tab lists " + photos.Counted(unused, "photo") + " that gave no verdicts."
	}
	return text
}

// newRegisterPanel lists each visit's registration or, while a person is pairing stems, the pairs.
func newRegisterPanel(c *checkMode) *panel {
	w, about := c.w, smallPrint()
	good, bad, none := view.VerdictSymbol(check.Confirmed).Colour, view.VerdictSymbol(check.Absent).Colour, view.VerdictSymbol(check.OutOfRange).Colour
	var visits []string
	points, pairs := newDotList(func(row int) { w.travel(visits[row]); w.focusStage() }), newDotList(func(int) { w.refresh(); w.focusStage() })
	all := c.button("Register all", c.registerAll)
	forVisit := []*widget.Button{c.button("Pair by hand", c.startPairing), c.button("Flip the photo", c.flip)}
	apply, remove := c.button("Apply", c.applyPairs), c.button("Remove", func() { c.pairing.remove(pairs.chosen); pairs.set(nil, -1) })
	apply.Importance = widget.HighImportance
	listing := tightBorder(inset(3, container.NewGridWithColumns(3, all, forVisit[0], forVisit[1])), nil, nil, points.List)
	paired := tightBorder(inset(3, container.NewGridWithColumns(4, apply, remove, c.button("Flip", c.flip), c.button("Cancel", c.stopPairing))), nil, nil, pairs.List)
	return &panel{"Register", tightBorder(nil, about, nil, container.NewStack(listing, paired)), func() {
		c.followPairing()
		show(listing, c.pairing == nil)
		show(paired, c.pairing != nil)
		var rows []dotRow
		if p := c.pairing; p != nil {
			for i, pair := range p.pairs {
				row := dotRow{dot: good, text: fmt.Sprint(i+1, ": ", pair.Name())}
				if miss, doubted := p.residual(i); miss == "" {
					row.dot = none
				} else if row.remark = miss; doubted {
					row.dot, row.text = bad, row.text+"  too far"
				}
				rows = append(rows, row)
			}
			pairs.set(rows, min(pairs.chosen, len(rows)-1))
			enable(apply, p.trial.Fit != nil && !c.busy())
			enable(remove, pairs.chosen >= 0)
			setText(about, p.outcome())
			return
		}
		visits = nil
		for _, point := range w.doc.Points {
			for i := range point.Visits {
				visit := &point.Visits[i]
				row := dotRow{none, point.Name + "  " + visit.Date(), "not registered"}
				if r := w.doc.Registered(visit); r != nil {
					row.dot, row.remark = good, fmt.Sprintf("±%.2f m, %d stems", r.PositionSD, len(r.Stems))
				} else if len(visit.Photos) == 0 {
					row.remark = "no photo"
				} else if visit.Registration != nil && w.doc.Refused(visit) == visit.Registration.Refusal {
					row.dot, row.remark = bad, "refused"
				}
				rows, visits = append(rows, row), append(visits, visit.ID)
			}
		}
		points.set(rows, slices.Index(visits, w.visitID))
		enable(all, c.canCheck())
		for _, button := range forVisit {
			enable(button, c.canRegister())
		}
		text := "Add a photo point first."
		if _, visit := w.visit(); visit != nil {
			text = registrationLine(w.doc, visit)
		}
		setText(about, text)
	}}
}
