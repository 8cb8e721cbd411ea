package ui

import (
	"path"
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
)

// gestures lists what is done with the mouse or with held keys, and so stands in no menu.
var gestures = [][3]string{
	{"Mouse", "Look around", "Drag"},
	{"Mouse", "Zoom", "Wheel"},
	{"Mouse", "Turn the photo against the forest", "Shift+drag"},
	{"Mouse", "Outline a tree, or travel to a rod", "Click"},
	{"Mouse", "Move the photo point", "Drag its target"},
	{"Walk", "Walk or fly", "W A S D"},
	{"Walk", "Hurry", "Shift"},
	{"Walk", "Jump, or fly up", "Space"},
	{"Walk", "Fly down", "C"},
	{"Walk", "Teleport", "Click the ground"},
	{"Walk", "Mark a tree", "Click its stem"},
	{"Walk", "Fell a tree", "Click its foot"},
}

// String returns the keys as they are printed on a keyboard.
func (k keys) String() string {
	command := "Ctrl+"
	if runtime.GOOS == "darwin" {
		command = "Cmd+"
	}
	return map[fyne.KeyModifier]string{fyne.KeyModifierShift: "Shift+", fyne.KeyModifierShortcutDefault: command}[k.modifier] + string(k.name)
}

// showShortcuts shows every key and gesture, by menu, in columns.
func (w *Window) showShortcuts() {
	const columnCount = 5
	lines := append([][3]string{}, gestures...)
	for _, a := range w.actions.table {
		if a.keys != (keys{}) {
			lines = append(lines, [3]string{path.Base(a.menu), strings.TrimSuffix(a.name, "…"), a.keys.String()})
		}
	}
	var titles []string
	groups := map[string][][3]string{}
	for _, line := range lines {
		if groups[line[0]] == nil {
			titles = append(titles, line[0])
		}
		groups[line[0]] = append(groups[line[0]], line)
	}
	text := func(words string, colour fyne.ThemeColorName, bold bool) fyne.CanvasObject {
		return &canvas.Text{Text: words, TextSize: rowTextSize, Color: theme.Color(colour), TextStyle: fyne.TextStyle{Bold: bold}}
	}
	sheet, longest := container.NewHBox(), (len(lines)+2*len(titles))/columnCount+3
	var column *fyne.Container
	var used int
	for _, title := range titles {
		if column == nil || used+len(groups[title]) > longest {
			column, used = container.NewVBox(), 0
			sheet.Add(inset(10, column))
		}
		column.Add(text(title, theme.ColorNamePrimary, true))
		for _, line := range groups[title] {
			column.Add(container.NewHBox(text(line[1]+"    ", theme.ColorNameForeground, false), layout.NewSpacer(), text(line[2], theme.ColorNamePlaceHolder, false)))
		}
		column.Add(text("", theme.ColorNameForeground, false))
		used += len(groups[title]) + 2
	}
	scroll := container.NewScroll(sheet)
	scroll.SetMinSize(sheet.MinSize().Min(w.Canvas().Size().SubtractWidthHeight(60, 140)))
	w.present(dialog.NewCustom("Keys and mouse", "Close", scroll, w))
}
