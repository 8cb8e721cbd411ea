package ui

import (
	"context"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/tabular"
)

// tableOffer is a table that can be exported. make runs off the UI thread.
type tableOffer struct {
	name string
	make func(context.Context) (tabular.Table, error)
}

func offerTable(name string, table func() tabular.Table) tableOffer {
	return tableOffer{name, func(context.Context) (tabular.Table, error) { return table(), nil }}
}

// askToSaveTable exports one of some tables, to anywhere but an input.
func (w *Window) askToSaveTable(inputs []string, offers ...tableOffer) {
	path, kind := newPathEntry(filepath.Join(w.lastFolder(), "table.csv"), ".csv"), &widget.Select{}
	for _, offer := range offers {
		kind.Options = append(kind.Options, offer.name)
	}
	kind.OnChanged = func(name string) {
		path.SetText(filepath.Join(filepath.Dir(path.path()), strings.ReplaceAll(strings.ToLower(name), " ", "-")+".csv"))
	}
	kind.SetSelectedIndex(0)
	w.ask(question{
		title: "Export a table", confirm: "Export", rows: []*widget.FormItem{widget.NewFormItem("Table", kind), path.row("File", path.inFolder(w))},
		submit: func() error {
			target, chosen := path.path(), offers[kind.SelectedIndex()]
			err := tabular.CheckOutput(target, inputs...)
			if err == nil {
				w.write(target, func(ctx context.Context) error {
					table, err := chosen.make(ctx)
					if err != nil {
						return err
					}
					return table.Save(target)
				})
			}
			return err
		},
	})
}
