package ui

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/prose"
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
	was := *o
	if d.request.Into != nil {
		was = d.request.Into.Import
	}
	terrain := newPathEntry(d.request.Terrain, "an ASCII grid or XYZ points")
	s.add(s.forPlot, "Terrain", terrain.dialogEntry, terrain.row("Terrain", d.w.chooseFile()).Widget, func(text string) error {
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
	s.addNumber(forFile, "Quadrat side (m)", "what the offsets fill", o.QuadratSize, &o.QuadratSize)
	centres := newEntry(formatCentres(o.Centres), "A=0,0; B=30,0")
	s.add(forFile, "Subplot centres", centres, centres, func(text string) (err error) {
		o.Centres, err = parseCentres(text)
		return err
	})
	s.addChoice(forFile, "Encoding", &o.Encoding, encodings)
	s.addChoice(forFile, "Decimal mark", &o.Decimal, decimalMarks)
	s.addChoice(forFile, "Dates", &o.Dates, dateOrders)
	s.addAngle(s.forPoints, "Declination (°)", "magnetic north, east of true north", o.DeclinationDeg, &o.DeclinationDeg)
	s.addAngle(s.forPoints, "Convergence (°)", "grid north, east of true north", o.ConvergenceDeg, &o.ConvergenceDeg)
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
			*into, err = prose.Number(text)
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
	s.add(form, label, entry, entry, func(text string) (err error) {
		*into, err = parseOptionalNumber(text)
		return err
	})
}

// titled is a value of an option, and what a list calls it.
type titled struct{ title, value string }

var (
	encodings = []titled{
		{"Unicode, or else Western", ""}, {"Western (windows-1252)", "windows-1252"}, {"Central European (windows-1250)", "windows-1250"},
		{"Central European (ISO 8859-2)", "iso-8859-2"}, {"Mac Roman", "macintosh"},
	}
	decimalMarks = []titled{{"As the numbers show", ""}, {"Point", "."}, {"Comma", ","}}
	dateOrders   = []titled{{"As the dates show", ""}, {"Day first", "dmy"}, {"Month first", "mdy"}}
)

func newValueChoice(choices []titled, value string, chosen func(value string)) *widget.Select {
	list := &widget.Select{}
	for _, choice := range choices {
		if list.Options = append(list.Options, choice.title); choice.value == value {
			list.Selected = choice.title
		}
	}
	list.OnChanged = func(string) { chosen(choices[list.SelectedIndex()].value) }
	return list
}

func (s *importSettings) addChoice(form *fyne.Container, label string, into *string, choices []titled) {
	list := newValueChoice(choices, *into, func(value string) {
		*into = value
		s.d.read()
	})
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

func formatCentres(centres map[string][2]float64) string {
	var entries []string
	for _, name := range slices.Sorted(maps.Keys(centres)) {
		entries = append(entries, fmt.Sprintf("%s=%.3f,%.3f", name, centres[name][0], centres[name][1]))
	}
	return strings.Join(entries, "; ")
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
