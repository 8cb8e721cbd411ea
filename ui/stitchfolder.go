package ui

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/pairing"
	"plotsphere/photos/prose"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// pairingView shows how a folder was paired, for the user to correct and confirm.
type pairingView struct {
	w       *Window
	table   *pairing.Table
	leftOut map[int]bool // by capture
	start   *widget.Button
	rig     *stitch.Rig
}

func (w *Window) chooseFolderToPair() {
	w.chooseFolder("Choose the camera's card, or a folder of photos", w.pairFolder)
}

// pairFolder pairs a folder's photos and offers to stitch them: into the open project, or else into files.
func (w *Window) pairFolder(folder string) {
	w.jobs.run("Pairing "+filepath.Base(folder), func(ctx context.Context, progress work.Progress) (func(), error) {
		table, err := pairing.Folder(ctx, folder, progress)
		return func() { (&pairingView{w: w, table: table, leftOut: map[int]bool{}}).show(folder) }, err
	})
}

func (v *pairingView) show(folder string) {
	w := v.w
	captures, skipped := container.NewVBox(), container.NewVBox()
	for _, note := range v.table.Notes {
		captures.Add(&widget.Label{Text: prose.Sentence(note), Importance: widget.DangerImportance, Wrapping: fyne.TextWrapWord})
	}
	for i := range v.table.Captures {
		captures.Add(v.row(i))
	}
	if len(v.table.Captures) == 0 {
		captures.Add(widget.NewLabel("No two photos here make a pair. The other tab says why."))
	}
	for _, s := range v.table.Skipped {
		skipped.Add(&widget.Label{Text: oneLine(filepath.Base(s.Path) + ": " + s.Reason), Wrapping: fyne.TextWrapWord})
	}
	tabs := container.NewAppTabs(
		container.NewTabItem(fmt.Sprintf("To stitch (%d)", len(v.table.Captures)), container.NewVScroll(captures)),
		container.NewTabItem(fmt.Sprintf("Skipped (%d)", len(v.table.Skipped)), container.NewVScroll(skipped)))

	usual := filepath.Join(folder, "spheres")
	lens, level, output := newLensChoice(), newLevelChoice(""), newPathEntry(usual, "made if it is missing")
	format := &widget.Select{Options: []string{".jpg", ".png", ".tif"}, Selected: ".jpg"}
	form := widget.NewForm(widget.NewFormItem("Lens", container.NewHBox(atLeastWide(160, lens), boldLabel("Level"), atLeastWide(130, level), boldLabel("Rig"), v.rigButton())))
	if !w.editable() {
		row := output.row("Save in", w.chooseFolder)
		form.Append(row.Text, container.NewBorder(nil, nil, nil, container.NewHBox(boldLabel("As"), format), row.Widget))
	}
	box := dialog.NewCustomWithoutButtons("Photos in "+oneLine(filepath.Base(folder)), container.NewBorder(nil, inset(4, form), nil, nil, tabs), w)
	v.start = &widget.Button{Importance: widget.HighImportance, OnTapped: func() {
		batch := photos.Batch{Captures: v.chosen(), Options: stitch.Options{Lens: chosenLens(lens), Level: chosenLevel(level), Rig: v.rig}}
		into := cmp.Or(output.path(), usual)
		run := func() {
			box.Hide()
			w.runBatch(batch, into, format.Selected, len(v.table.Skipped))
		}
		if there := slices.DeleteFunc(batch.Outputs(into, format.Selected), func(path string) bool { return !exists(path) }); len(there) > 0 && !w.editable() {
			w.confirm("Replace the spheres?", fmt.Sprintf("%s has %d of these spheres already, such as %s. Any that you adjusted would be stitched afresh.",
				into, len(there), filepath.Base(there[0])), "Replace", run)
		} else {
			run()
		}
	}}
	v.count()
	box.SetButtons([]fyne.CanvasObject{atLeastWide(90, widget.NewButton("Cancel", box.Hide)), atLeastWide(150, v.start)})
	w.present(box)
	box.Resize(listDialogSize.Min(w.Canvas().Size()))
}

var listDialogSize = fyne.NewSize(820, 640)

func (v *pairingView) rigButton() *widget.Button {
	const fitted = "Fitted to each pair…"
	button := widget.NewButton(fitted, nil)
	button.OnTapped = func() {
		v.rig = nil
		button.SetText(fitted)
		v.w.chooseRig(func(rig *stitch.Rig) {
			v.rig = rig
			button.SetText(fmt.Sprintf("Saved: %s, %.1f°…", oneLine(rig.Lens), rig.FOV))
		})
	}
	return button
}

func (v *pairingView) chosen() (captures []pairing.Capture) {
	for i, capture := range v.table.Captures {
		if !v.leftOut[i] {
			captures = append(captures, capture)
		}
	}
	return captures
}

func (v *pairingView) count() {
	label := "Stitch %d"
	if v.w.editable() {
		label = "Add %d to the project"
	}
	v.start.SetText(fmt.Sprintf(label, len(v.chosen())))
	enable(v.start, len(v.chosen()) > 0)
}

func (v *pairingView) row(i int) fyne.CanvasObject {
	capture := &v.table.Captures[i]
	include := &widget.Check{Checked: true, OnChanged: func(on bool) { v.leftOut[i] = !on; v.count() }}
	about := "No capture time"
	if !capture.Taken.IsZero() {
		about = capture.Taken.Format(time.DateTime)
	}
	if capture.Doubt != "" {
		about += ". " + prose.Sentence(capture.Doubt)
	}
	row := container.NewStack()
	var fill func()
	fill = func() {
		swap := widget.NewButton("Swap halves", func() {
			slices.Reverse(capture.Paths)
			slices.Reverse(capture.Thumbnails)
			fill()
		})
		show(swap, len(capture.Paths) == 2)
		row.Objects = []fyne.CanvasObject{captureRow(include, *capture, about, capture.Doubt != "", swap)}
		row.Refresh()
	}
	fill()
	return row
}

// captureRow is a line of a list: a capture's pictures and names, a remark, and a button.
func captureRow(lead fyne.CanvasObject, capture pairing.Capture, remark string, alarming bool, button fyne.CanvasObject) fyne.CanvasObject {
	pictures := container.NewGridWithColumns(len(capture.Thumbnails))
	var names []string
	for i, path := range capture.Paths {
		pictures.Add(thumbnail(capture.Thumbnails[i]))
		names = append(names, filepath.Base(path))
	}
	title := &widget.Label{Text: oneLine(strings.Join(names, "  +  ")), Truncation: fyne.TextTruncateEllipsis}
	about := &widget.Label{Text: remark, Importance: widget.LowImportance, Wrapping: fyne.TextWrapWord}
	if alarming {
		about.Importance = widget.DangerImportance
	}
	left := container.NewHBox(lead, container.NewCenter(container.NewGridWrap(fyne.NewSize(170, 62), pictures)))
	return container.NewBorder(nil, widget.NewSeparator(), left, container.NewCenter(inset(theme.ScrollBarSize(), button)), container.NewVBox(title, about))
}

func thumbnail(pixels image.Image) fyne.CanvasObject {
	return &canvas.Image{Image: pixels, FillMode: canvas.ImageFillContain}
}
