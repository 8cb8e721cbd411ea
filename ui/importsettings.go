package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"plotsphere/scene/plotfile"
)

// importSettings holds what a table cannot say about its plot, its file and its field sheet.
type importSettings struct {
	d         *importDialog
	content   *fyne.Container
	forPlot   *fyne.Container // hidden while a census is added, since that keeps the plot
	forPoints *fyne.Container
	entries   []setting
}

// setting is an entry, and the way from its text, which may be empty, into the request.
type setting struct {
	label string
	form  *fyne.Container
	entry *dialogEntry
	set   func(text string) error
}

func newImportSettings(d *importDialog) *importSettings {
	newForm := func() *fyne.Container { return container.New(layout.NewFormLayout()) }
	s, forFile, o := &importSettings{d: d, forPlot: newForm(), forPoints: newForm()}, newForm(), &d.request.Options
	s.content = container.NewVBox(s.forPlot, forFile)
	var was plotfile.Options
	if d.request.Into != nil {
		was = d.request.Into.Import
	}
	terrain := newPathEntry(d.request.Terrain, "an ASCII grid or XYZ points")
	s.add(s.forPlot, "Terrain", terrain.dialogEntry, terrain.row("", d.w.chooseFile()).Widget, func(text string) error {
		if d.request.Terrain = ""; text != "" {
			d.request.Terrain = terrain.path()
		}
		return nil
	})
	s.addNumber(s.forPlot, "Slope (°)", "for a plane, where there is no terrain", was.SlopeDeg, &o.SlopeDeg)
	s.addNumber(s.forPlot, "Aspect (°)", "the way downhill, clockwise from +y", was.AspectDeg, &o.AspectDeg)
	s.addNumber(s.forPlot, "z above ground (m)", "0", was.ZAbove, &o.ZAbove)
	boundary := newEntry(strings.NewReplacer("[", "", "]", "", " ", ",").Replace(fmt.Sprintf("%.2f", was.Boundary)), "x0,y0,x1,y1; by default the hull of the trees")
	s.add(s.forPlot, "Boundary", boundary, boundary, func(text string) (err error) {
		o.Boundary, err = plotfile.ParseCorners(text)
		return err
	})
	s.addNumber(s.forPlot, "Sampled area (ha)", "all within the boundary", was.AreaHa, &o.AreaHa)
	s.addNumber(s.forPlot, "Threshold (cm)", "the smallest diameter", was.MinDiameterCM, &o.MinDiameterCM)
	s.addAngle(s.forPlot, "Bearing of y (°)", "from grid north", was.AxisBearingDeg, &o.AxisBearingDeg)
	s.addNumber(forFile, "Quadrat side (m)", "what the offsets fill", 0, &o.QuadratSize)
	centres := newEntry("", "A=0,0; B=30,0")
	s.add(forFile, "Subplot centres", centres, centres, func(text string) (err error) {
		o.Centres, err = parseCentres(text)
		return err
	})
	s.addChoice(forFile, "Encoding", &o.Encoding, "Unicode, or else Western", "", "Western (windows-1252)", "windows-1252",
		"Central European (windows-1250)", "windows-1250", "Central European (ISO 8859-2)", "iso-8859-2", "Mac Roman", "macintosh")
	s.addChoice(forFile, "Decimal mark", &o.Decimal, "As the numbers show", "", "Point", ".", "Comma", ",")
	s.addChoice(forFile, "Dates", &o.Dates, "As the dates show", "", "Day first", "dmy", "Month first", "mdy")
	s.addAngle(s.forPoints, "Declination (°)", "magnetic north, east of true north", nil, &o.DeclinationDeg)
	s.addAngle(s.forPoints, "Convergence (°)", "grid north, east of true north", nil, &o.ConvergenceDeg)
	return s
}

func (s *importSettings) add(form *fyne.Container, label string, entry *dialogEntry, control fyne.CanvasObject, set func(string) error) {
	entry.OnChanged = func(string) { s.d.read() }
	form.Objects = append(form.Objects, atLeastWide(settingWidth, widget.NewLabel(label)), control)
	s.entries = append(s.entries, setting{label, form, entry, set})
}

const settingWidth = 130

func (s *importSettings) addNumber(form *fyne.Container, label, hint string, was float64, into *float64) {
	entry := newEntry("", hint)
	if was != 0 {
		entry.Text = fmt.Sprint(was)
	}
	s.add(form, label, entry, entry, func(text string) (err error) {
		if *into = 0; text != "" {
			*into, err = parseNumber(text)
		}
		return err
	})
}

// addAngle adds a number for which 0 is not the same as none.
func (s *importSettings) addAngle(form *fyne.Container, label, hint string, was *float64, into **float64) {
	entry := newEntry("", hint)
	if was != nil {
		entry.Text = fmt.Sprint(*was)
	}
	s.add(form, label, entry, entry, func(text string) error {
		if *into = nil; text == "" {
			return nil
		}
		degrees, err := parseNumber(text)
		*into = &degrees
		return err
	})
}

// addChoice adds a list, given as each title followed by its value.
func (s *importSettings) addChoice(form *fyne.Container, label string, into *string, titlesAndValues ...string) {
	list := &widget.Select{Selected: titlesAndValues[0], OnChanged: func(title string) {
		*into = titlesAndValues[slices.Index(titlesAndValues, title)+1]
		s.d.read()
	}}
	for pair := range slices.Chunk(titlesAndValues, 2) {
		list.Options = append(list.Options, pair[0])
	}
	form.Objects = append(form.Objects, atLeastWide(settingWidth, widget.NewLabel(label)), list)
}

// apply puts what is typed into the request.
func (s *importSettings) apply() error {
	show(s.forPlot, !s.d.request.Adds())
	for _, e := range s.entries {
		text := strings.TrimSpace(e.entry.Text)
		if !e.form.Visible() {
			text = ""
		}
		if err := e.set(text); err != nil {
			return fmt.Errorf("%s: %w", e.label, err)
		}
	}
	return nil
}

func parseCentres(text string) (centres map[string][2]float64, err error) {
	for entry := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == ';' }) {
		name, place, _ := strings.Cut(entry, "=")
		corners, err := plotfile.ParseCorners(place)
		if err != nil || len(corners) != 1 {
			return nil, fmt.Errorf("%q is not a name and its x and y in metres, as in B=30,0", entry)
		}
		centres = with(centres, strings.TrimSpace(name), corners[0])
	}
	return centres, nil
}
