package ui

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/prose"
	"plotsphere/scene/plotfile"
)

// columnEditor has a row for each role in use: its column, its unit and its first values. The notes follow.
type columnEditor struct {
	content *fyne.Container
	changed func()
	roles   []plotfile.Role
	shown   []plotfile.Role // even without a column
	columns *map[plotfile.Role]string
	units   *map[plotfile.Role]plotfile.Unit
}

func newColumnEditor(changed func(), roles []plotfile.Role, columns *map[plotfile.Role]string, units *map[plotfile.Role]plotfile.Unit, usual ...plotfile.Role) *columnEditor {
	return &columnEditor{container.NewVBox(), changed, roles, usual, columns, units}
}

var roleTitles = map[plotfile.Role]string{
	plotfile.ID: "Tree id", plotfile.X: "x", plotfile.Y: "y", plotfile.Z: "z", plotfile.DBH: "Diameter", plotfile.DBHHeight: "Measured at",
	plotfile.OffsetX: "x in the quadrat", plotfile.OffsetY: "y in the quadrat", plotfile.Expansion: "Stems per area", plotfile.Estimates: "Estimated sizes",
	plotfile.CrownNorth: "Crown radius N", plotfile.CrownEast: "Crown radius E", plotfile.CrownSouth: "Crown radius S", plotfile.CrownWest: "Crown radius W",
}

func roleTitle(role plotfile.Role) string {
	return cmp.Or(roleTitles[role], prose.Capital(strings.ReplaceAll(string(role), "_", " ")))
}

func (e *columnEditor) show(report *plotfile.Report) {
	if report.Header == nil {
		return
	}
	placed := slices.ContainsFunc([]plotfile.Role{plotfile.Northing, plotfile.OffsetX, plotfile.Distance}, func(role plotfile.Role) bool { return report.Columns[role] != "" })
	var rows []fyne.CanvasObject
	var unused []plotfile.Role
	var titles []string
	for _, role := range e.roles {
		if report.Columns[role] != "" || slices.Contains(e.shown, role) || !placed && (role == plotfile.X || role == plotfile.Y) {
			rows = append(rows, e.row(role, report))
		} else {
			unused, titles = append(unused, role), append(titles, roleTitle(role))
		}
	}
	more := widget.NewSelect(titles, func(title string) {
		e.shown = append(e.shown, unused[slices.Index(titles, title)])
		e.show(report)
	})
	more.PlaceHolder = "Something else…"
	hint := quietLabel("")
	if len(report.Assumed) > 0 {
		hint.Text = "A unit with ? is assumed."
	}
	rows = append(rows, container.NewHBox(atLeastWide(roleWidth, widget.NewLabel("")), atLeastWide(columnWidth, more), hint), widget.NewSeparator())
	notes := report.Notes
	if len(report.Groups) > 0 {
		notes = append([]string{"in the lists, a name with * takes one column for each census, and one with + the mean of two"}, notes...)
	}
	for _, note := range notes {
		label := &widget.Label{Text: prose.Sentence(withoutOptions(note)), Wrapping: fyne.TextWrapWord, SizeName: theme.SizeNameCaptionText}
		label.Resize(fyne.NewSize(editorWidth-20, 0))
		rows = append(rows, label)
	}
	e.content.Objects = rows
	e.content.Refresh()
}

const editorWidth, roleWidth, columnWidth, unitWidth = 540, 112, 178, 82

func (e *columnEditor) row(role plotfile.Role, report *plotfile.Report) fyne.CanvasObject {
	const none = "(none)"
	used := report.Columns[role]
	names := append([]string{none}, slices.DeleteFunc(slices.Concat(report.Header, report.Groups), func(name string) bool { return name == "" })...)
	column := &widget.Select{Options: names, Selected: cmp.Or(used, none), PlaceHolder: " ", OnChanged: func(name string) {
		if name == none {
			name = ""
		}
		e.shown, *e.columns = append(e.shown, role), with(*e.columns, role, name)
		e.changed()
	}}
	unit := &widget.Select{Selected: string(report.Units[role]), PlaceHolder: " ", OnChanged: func(name string) {
		*e.units = with(*e.units, e.unitRole(role, report), plotfile.Unit(name))
		e.changed()
	}}
	for _, name := range role.Units() {
		unit.Options = append(unit.Options, string(name))
	}
	if report.Assumed[role] {
		unit.Selected += " ?"
	}
	show(unit, used != "" && len(unit.Options) > 0)
	first, _, _ := strings.Cut(used, ", ")
	sample := quietLabel(oneLine(cmp.Or(report.Samples[used], report.Samples[first])))
	sample.Truncation = fyne.TextTruncateEllipsis
	if used == "" {
		sample.Text = ""
	}
	controls := container.NewHBox(atLeastWide(roleWidth, widget.NewLabel(roleTitle(role))), atLeastWide(columnWidth, column), atLeastWide(unitWidth, unit))
	return container.NewBorder(nil, nil, controls, nil, sample)
}

// unitRole returns the role whose unit a row sets: x and y change together, but not with eastings beside them.
func (e *columnEditor) unitRole(role plotfile.Role, report *plotfile.Report) plotfile.Role {
	together := []plotfile.Role{plotfile.X, plotfile.Y, plotfile.OffsetX, plotfile.OffsetY, plotfile.Distance}
	if slices.Contains(together, role) || (role == plotfile.Easting || role == plotfile.Northing) && report.Columns[plotfile.X] == "" {
		return plotfile.Position
	}
	return role
}
