package ui

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// action is one thing that the user can do. The menus, the keys and the shortcut sheet are all made from one table of them.
type action struct {
	menu    string // such as "View", or "View/Theme" for a submenu
	name    string // empty for a separator
	keys    keys
	enabled func() bool // nil for always
	checked func() bool // nil unless it is a switch or a choice
	run     func()      // a refresh follows
}

// keys is a key with its modifiers. Without Ctrl it works while no text is being typed.
type keys struct {
	name     fyne.KeyName
	modifier fyne.KeyModifier
}

func plain(name fyne.KeyName) keys { return keys{name, 0} }
func shift(name fyne.KeyName) keys { return keys{name, fyne.KeyModifierShift} }
func ctrl(name fyne.KeyName) keys  { return keys{name, fyne.KeyModifierShortcutDefault} }

func (k keys) shortcut() fyne.Shortcut {
	switch k { // Fyne reports these two by their meaning, not by their keys
	case keys{}:
		return nil
	case ctrl(fyne.KeyZ):
		return &fyne.ShortcutUndo{}
	case ctrl(fyne.KeyY):
		return &fyne.ShortcutRedo{}
	}
	return &desktop.CustomShortcut{KeyName: k.name, Modifier: k.modifier}
}

func (a action) isEnabled() bool { return a.enabled == nil || a.enabled() }

func (a action) isChecked() bool { return a.checked != nil && a.checked() }

func shiftHeld() bool {
	driver, ok := fyne.CurrentApp().Driver().(desktop.Driver)
	return ok && driver.CurrentKeyModifiers()&fyne.KeyModifierShift != 0
}

// actions keeps the menus in step with the table.
type actions struct {
	w     *Window
	table []action
	shown string // the state that the menus were built for
}

// do runs an action if it can be run now; an open dialog holds all of them back.
func (a *actions) do(chosen action) {
	if _, inDialog := a.w.Canvas().Overlays().Top().(*widget.PopUp); !inDialog && chosen.isEnabled() {
		chosen.run()
		a.w.refresh()
	}
}

// press runs the action of a key that was typed without Ctrl. With Shift, its plain action stands in if it has no other.
func (a *actions) press(name fyne.KeyName) {
	if name == fyne.KeyEqual { // + without Shift
		name = fyne.KeyPlus
	}
	tried := []keys{plain(name)}
	if shiftHeld() {
		tried = []keys{shift(name), plain(name)}
	}
	table := slices.Concat(a.w.stage.mode.actions(), a.table) // the mode has the first say
	for _, pressed := range tried {
		if at := slices.IndexFunc(table, func(other action) bool { return other.keys == pressed && other.isEnabled() }); at >= 0 {
			a.do(table[at])
			return
		}
	}
}

// refresh rebuilds the menus if anything in them has changed.
func (a *actions) refresh() {
	a.table = a.w.actionTable()
	var state strings.Builder
	for _, entry := range a.table {
		fmt.Fprint(&state, entry.name, entry.isEnabled(), entry.isChecked())
	}
	if state.String() == a.shown {
		return
	}
	a.shown = state.String()
	bar := fyne.NewMenu("")
	for _, entry := range a.table {
		menu := bar
		for title := range strings.SplitSeq(entry.menu, "/") {
			menu = submenu(menu, title)
		}
		label := entry.name
		if entry.keys != (keys{}) {
			label += "     " // Fyne sets the keys hard against the label
		}
		menu.Items = append(menu.Items, &fyne.MenuItem{
			Label: label, IsSeparator: entry.name == "", IsQuit: entry.name == "Quit", Shortcut: entry.keys.shortcut(),
			Disabled: !entry.isEnabled(), Checked: entry.isChecked(), Action: func() { a.do(entry) },
		})
	}
	var menus []*fyne.Menu
	for _, item := range bar.Items {
		menus = append(menus, item.ChildMenu)
	}
	a.w.SetMainMenu(fyne.NewMainMenu(menus...))
}

// submenu returns a menu's submenu with that title, which it adds if it is new.
func submenu(parent *fyne.Menu, title string) *fyne.Menu {
	if at := slices.IndexFunc(parent.Items, func(item *fyne.MenuItem) bool { return item.Label == title }); at >= 0 {
		return parent.Items[at].ChildMenu
	}
	child := fyne.NewMenu(title)
	parent.Items = append(parent.Items, &fyne.MenuItem{Label: title, ChildMenu: child})
	return child
}
