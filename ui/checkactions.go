package ui

import (
	"fmt"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/prose"
)

// verdictKeys are the verdicts that a person can give, each with its key.
var verdictKeys = []struct {
	verdict check.Verdict
	key     fyne.KeyName
}{
	{check.Confirmed, fyne.KeyC}, {check.Displaced, fyne.KeyD}, {check.WrongSize, fyne.KeyS}, {check.Dead, fyne.KeyX},
	{check.Fallen, fyne.KeyF}, {check.Absent, fyne.KeyA}, {check.Hidden, fyne.KeyH}, {check.Unsure, fyne.KeyU},
}

func (c *checkMode) active() bool { return c.w.in(c)() }

func (c *checkMode) canCheck() bool { return c.w.editableVisit() && c.w.hasTrees() && !c.busy() }

func (c *checkMode) canRegister() bool {
	_, visit := c.w.visit()
	return c.canCheck() && len(visit.Photos) > 0
}

func (c *checkMode) isPairing() bool { return c.active() && c.pairing != nil }

func (c *checkMode) reviewing() bool { return c.active() && c.pairing == nil }

// meaning returns what a verdict's key gives the chosen case, or "" if nothing: to confirm an unmapped stem is to call it unmapped.
func (c *checkMode) meaning(verdict check.Verdict) check.Verdict {
	if !c.reviewing() || !c.w.editable() || c.chosen() == nil {
		return ""
	}
	if c.chosen().Index < 0 && verdict == check.Confirmed {
		return check.Unmapped
	}
	if !slices.Contains(photos.Choices(c.chosen().Index >= 0), verdict) {
		return ""
	}
	return verdict
}

func (c *checkMode) actions() []action {
	const menu = "Check"
	w := c.w
	inMode := func(run func()) func() { return func() { c.setMode(c); run() } }
	hasQueue := func() bool { return c.reviewing() && len(c.verdicts().Queue()) > 0 }
	chosenIs := func(holds func(*photos.Case) bool) func() bool {
		return func() bool { return c.meaning(check.Unsure) != "" && holds(c.chosen()) }
	}
	list := []action{
		{menu, "Run the check", ctrl(fyne.KeyK), c.canCheck, nil, inMode(func() { c.runCheck(w.doc.CheckSettings()) })},
		{menu, "Thresholds…", keys{}, c.canCheck, nil, inMode(c.askForThresholds)},
		{menu, "Export the verdicts or proposals…", keys{}, w.hasTrees, nil, c.askToSaveTables},
		separator(menu),
		{menu, "Register every photo again", keys{}, c.canCheck, nil, inMode(c.registerAll)},
		{menu, "Register this photo by itself", keys{}, c.canRegister, nil, inMode(c.registerAutomatically)},
		{menu, "Pair its stems by hand", keys{}, c.canRegister, nil, inMode(c.startPairing)},
		{menu, "Flip it left to right", keys{}, c.canRegister, nil, inMode(c.flip)},
		{menu + "/Pairs", "Apply the pairs", plain(fyne.KeyReturn), func() bool { return c.isPairing() && c.pairing.trial.Fit != nil }, nil, c.applyPairs},
		{menu + "/Pairs", "Take the last back", plain(fyne.KeyBackspace), func() bool { return c.isPairing() && len(c.pairing.pairs) > 0 }, nil,
			func() { c.pairing.remove(len(c.pairing.pairs) - 1) }},
		separator(menu),
		{menu, "Next doubtful tree", plain(fyne.KeyN), hasQueue, nil, func() { c.step(1, false) }},
		{menu, "Previous doubtful tree", plain(fyne.KeyP), hasQueue, nil, func() { c.step(-1, false) }},
		{menu, "Accept the suggestion", plain(fyne.KeyReturn), chosenIs(func(of *photos.Case) bool { return c.meaning(of.Verdict) != "" }), nil,
			func() { c.decide(c.chosen().Verdict) }},
	}
	for _, v := range verdictKeys {
		list = append(list, action{menu + "/Give a verdict", prose.Capital(v.verdict.Words()), plain(v.key), func() bool { return c.meaning(v.verdict) != "" }, nil,
			func() { c.decide(c.meaning(v.verdict)) }})
	}
	list = append(list, []action{
		{menu, "Withdraw the decision", plain(fyne.KeyBackspace), chosenIs(func(of *photos.Case) bool { return of.Decision != nil }), nil, func() { c.decide("") }},
		{menu, "Add an unmapped stem", plain(fyne.KeyI), func() bool { return c.reviewing() && c.canRegister() && c.shows != onMap }, nil,
			func() { c.adding = true; w.status.say(c.hint()) }},
		{menu, "Sign decisions as…", keys{}, w.hasProject, nil, w.askForObserver},
		{menu, "Stop pairing or adding", plain(fyne.KeyEscape), func() bool { return c.active() && (c.pairing != nil || c.adding || c.chosenNew != "") }, nil, c.escape},
		separator(menu),
	}...)
	for i, name := range comparisonNames {
		list = append(list, action{menu + "/Show", name, plain(fyne.KeyName(rune('1' + i))), c.active,
			func() bool { return c.shows == comparison(i) }, func() { c.setComparison(comparison(i)) }})
	}
	mixing := func() bool { return c.active() && (c.shows == swiping || c.shows == blending) }
	return append(list, separator(menu+"/Show"),
		action{menu + "/Show", "Less of the photo", plain(fyne.KeyQ), mixing, nil, func() { c.setShare(c.share - 0.1) }},
		action{menu + "/Show", "More of the photo", plain(fyne.KeyE), mixing, nil, func() { c.setShare(c.share + 0.1) }},
		toggle(menu, "Outlines and tags", plain(fyne.KeyO), c.active, &c.outlines))
}

func (c *checkMode) escape() {
	switch {
	case c.pairing != nil && c.pairing.picked != nil:
		c.pairing.picked = nil
	case c.pairing != nil:
		c.stopPairing()
	case c.adding:
		c.adding = false
	default:
		c.chosenNew = ""
	}
	c.w.status.say(c.hint())
}

// registerAll registers every visit, with any pairs that it has.
func (c *checkMode) registerAll() {
	attempts, _ := c.w.doc.Attempts("") // with no points there are none
	c.register(attempts, c.sayRegistration)
}

func (c *checkMode) registerAutomatically() {
	_, visit := c.w.visit()
	c.register([]photos.Attempt{{Visit: visit.ID, Mirrored: visit.Mirrored}}, c.sayRegistration)
}

// flip mirrors the photo. Pairs that are under way go along with it.
func (c *checkMode) flip() {
	under := c.pairing
	if c.w.apply(photos.Flip(c.w.visitID)) && under != nil {
		c.pairFrom(photos.Flipped(under.pairs))
	}
}

func (c *checkMode) askForThresholds() {
	settings := c.w.doc.CheckSettings()
	values := []*float64{&settings.Displaced, &settings.WrongSize, &settings.Range}
	var entries []*dialogEntry
	var rows []*widget.FormItem
	for i, label := range []string{"Displaced beyond, m", "Wrong size beyond, %", "Out of range beyond, m"} {
		entries = append(entries, newEntry(fmt.Sprint(*values[i]), ""))
		rows = append(rows, widget.NewFormItem(label, entries[i]))
	}
	c.w.ask(question{title: "Thresholds", confirm: "Check", rows: rows, note: "The census is checked again with these. People's decisions stay.", submit: func() error {
		for i, entry := range entries {
			var err error
			if *values[i], err = prose.Number(entry.Text); err != nil {
				return err
			}
		}
		err := settings.Check()
		if err == nil {
			c.runCheck(settings)
		}
		return err
	}})
}

func (c *checkMode) askToSaveTables() {
	verdicts := c.verdicts()
	c.w.askToSaveTable(c.w.inputs(), offerTable("Proposed corrections", verdicts.ProposalTable), offerTable("Verdicts", verdicts.Table), offerTable("Poses", verdicts.Doc.PoseTable))
}
