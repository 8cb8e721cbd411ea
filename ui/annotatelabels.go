package ui

import (
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
)

// askForLabel adds, changes or removes a label of the vocabulary.
func (w *Window) askForLabel() {
	labels, which := append([]photos.Label{{}}, w.doc.Drawn().Labels...), &widget.Select{Options: []string{"A new label"}}
	for _, label := range labels[1:] {
		which.Options = append(which.Options, oneLine(label.Name))
	}
	name, key := newEntry("", ""), newEntry("", "a digit or a letter; may be empty")
	onGround, remove := widget.NewCheck("What bears it lies on the ground, and is measured there", nil), widget.NewCheck("Remove the label", nil)
	which.OnChanged = func(string) {
		label := labels[which.SelectedIndex()]
		name.SetText(label.Name)
		key.SetText(label.Key)
		onGround.SetChecked(label.OnGround)
		remove.SetChecked(false)
		enable(remove, label.Name != "")
	}
	which.SetSelectedIndex(0)
	w.ask(question{
		title: "Labels", confirm: "Apply", note: "The vocabulary belongs to the project. A new name also goes to the annotations that have the label.",
		rows: []*widget.FormItem{
			widget.NewFormItem("Label", which), widget.NewFormItem("Name", name), widget.NewFormItem("Key", key), widget.NewFormItem("", onGround), widget.NewFormItem("", remove),
		},
		submit: func() error {
			was := labels[which.SelectedIndex()].Name
			if remove.Checked {
				return w.project.Apply(photos.RemoveLabel(was))
			}
			return w.project.Apply(photos.SetLabel(was, photos.Label{Name: name.Text, Key: key.Text, OnGround: onGround.Checked}))
		},
	})
}
