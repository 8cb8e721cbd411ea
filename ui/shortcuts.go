package ui

import (
	"cmp"
	"path"
	"runtime"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
)

// shortcut is a line of the sheet of keys, under its heading.
type shortcut struct{ group, does, keys string }

// gestures lists what is done with the mouse or with held keys, and so stands in no menu, by the page that it belongs on.
var gestures = map[string][]shortcut{
	everywhere: {
		{"Mouse", "Look around", "Drag"},
		{"Mouse", "Zoom", "Wheel"},
		{"Mouse", "Move the photo point", "Drag its target"},
	},
	"Compare": {
		{"Mouse", "Outline a tree, or travel to a rod", "Click"},
		{"Mouse", "Turn the photo against the forest", "Shift+drag"},
	},
	"Check": {
		{"Mouse", "Choose a tree, or travel to a rod", "Click"},
		{"Mouse", "Swipe", "Drag the divider"},
	},
	"Annotate": {
		{"Mouse", "Draw, or select", "Click"},
		{"Mouse", "Move the selection, or a vertex", "Drag it"},
		{"Mouse", "Add or remove a vertex", "Shift+click"},
		{"Mouse", "Mark a stem's edges by hand", "Shift+click"},
	},
	"Visits": {{"Mouse", "Turn one photo to match the other", "Shift+drag"}},
	"Walk": {
		{"Mouse", "Teleport", "Click the ground"},
		{"Mouse", "Mark a tree", "Click its stem"},
		{"Mouse", "Fell a tree", "Click its foot"},
		{"Move", "Walk or fly", "W A S D"},
		{"Move", "Hurry", "Shift"},
		{"Move", "Jump, or fly up", "Space"},
		{"Move", "Fly down", "C"},
	},
	"Schematic": {
		{"Mouse", "Turn the stand", "Drag"},
		{"Mouse", "Shift the stand", "Shift+drag"},
	},
	"Single tree": {
		{"Move", "Nearer and away", "W S"},
		{"Move", "Round the tree", "A D"},
	},
}

const everywhere = "Everywhere"

var keyCaps = map[fyne.KeyName]string{fyne.KeyReturn: "Enter", fyne.KeyBackspace: "Backspace", fyne.KeyEscape: "Esc"}

// String returns the keys as they are printed on a keyboard.
func (k keys) String() string {
	command := "Ctrl+"
	if runtime.GOOS == "darwin" {
		command = "Cmd+"
	}
	return map[fyne.KeyModifier]string{fyne.KeyModifierShift: "Shift+", fyne.KeyModifierShortcutDefault: command}[k.modifier] + cmp.Or(keyCaps[k.name], string(k.name))
}

// showShortcuts shows every key and gesture: a page for those that work everywhere, and one for each mode, since modes use the same keys.
func (w *Window) showShortcuts() {
	tabs := container.NewAppTabs()
	var size fyne.Size
	addPage := func(title string, table []action) bool {
		lines := slices.Clone(gestures[title])
		for _, a := range table {
			if a.keys != (keys{}) {
				lines = append(lines, shortcut{path.Base(a.menu), strings.TrimSuffix(a.name, "…"), a.keys.String()})
			}
		}
		if len(lines) > 0 {
			page := shortcutPage(lines)
			size = size.Max(page.MinSize())
			tabs.Append(container.NewTabItem(title, container.NewScroll(page)))
		}
		return len(lines) > 0
	}
	addPage(everywhere, slices.Concat(w.commonActions(), w.closingActions()))
	for _, m := range w.stage.modes() {
		if addPage(m.name, m.actions()) && w.in(m.mode)() {
			tabs.SelectIndex(len(tabs.Items) - 1)
		}
	}
	tabs.Items[0].Content.(*container.Scroll).SetMinSize(size.Min(w.Canvas().Size().SubtractWidthHeight(60, 180)))
	w.showBox("Keys and mouse", tabs)
}

// shortcutPage sets lines in columns, by their groups.
func shortcutPage(lines []shortcut) fyne.CanvasObject {
	const longest = 21 // lines to a column
	var titles []string
	groups := map[string][]shortcut{}
	for _, line := range lines {
		if groups[line.group] == nil {
			titles = append(titles, line.group)
		}
		groups[line.group] = append(groups[line.group], line)
	}
	text := func(words string, colour fyne.ThemeColorName, bold bool) fyne.CanvasObject {
		return &canvas.Text{Text: words, TextSize: rowTextSize, Color: theme.Color(colour), TextStyle: fyne.TextStyle{Bold: bold}}
	}
	page, used := container.NewHBox(), longest
	var column *fyne.Container
	for _, title := range titles {
		if used+len(groups[title]) > longest {
			column, used = container.NewVBox(), 0
			page.Add(inset(12, column))
		} else {
			column.Add(text("", theme.ColorNameForeground, false))
		}
		column.Add(text(title, theme.ColorNamePrimary, true))
		for _, line := range groups[title] {
			column.Add(container.NewHBox(text(line.does+"    ", theme.ColorNameForeground, false), layout.NewSpacer(), text(line.keys, theme.ColorNamePlaceHolder, false)))
		}
		used += len(groups[title]) + 2
	}
	return page
}
