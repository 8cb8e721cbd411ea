package ui

import (
	"fmt"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
)

// poseValue is one number of a pose that can be typed or stepped.
type poseValue struct {
	label string
	step  float64
	in    func(*photos.Pose) *float64
	// aboveSea is set for the lens's elevation, which is its height plus the terrain's.
	aboveSea bool
}

var poseValues = []poseValue{
	{"x (m)", 0.05, func(p *photos.Pose) *float64 { return &p.X }, false},
	{"y (m)", 0.05, func(p *photos.Pose) *float64 { return &p.Y }, false},
	{"Lens height (m)", 0.05, func(p *photos.Pose) *float64 { return &p.LensHeight }, false},
	{"Lens z (m)", 0.05, func(p *photos.Pose) *float64 { return &p.LensHeight }, true},
	{"Heading (°)", 0.2, func(p *photos.Pose) *float64 { return &p.Heading }, false},
	{"Pitch (°)", 0.2, func(p *photos.Pose) *float64 { return &p.Pitch }, false},
	{"Roll (°)", 0.2, func(p *photos.Pose) *float64 { return &p.Roll }, false},
}

// pointPanel shows and edits the current photo point.
type pointPanel struct {
	w           *Window
	form, empty *fyne.Container
	name        *field
	values      []*field
	about       *widget.Label
	place       *widget.Button
	controls    []fyne.Disableable
}

func newPointPanel(w *Window) panel {
	p := &pointPanel{w: w, about: quietLabel("")}
	p.about.Wrapping, p.about.SizeName = fyne.TextWrapWord, theme.SizeNameCaptionText
	p.name = newField(func(name string) {
		if w.editableVisit() {
			w.apply(photos.RenamePoint(w.visitID, name))
		}
	}, w.focusStage)
	p.place = widget.NewButton("Place on the map", func() { w.setPlacing(!w.stage.placing) })
	p.controls = []fyne.Disableable{p.name, p.place}
	rows := container.New(layout.NewFormLayout(), widget.NewLabel("Name"), container.NewBorder(nil, nil, nil, p.place, p.name))
	for _, value := range poseValues {
		rows.Add(widget.NewLabel(value.label))
		rows.Add(p.newRow(value))
	}
	p.form = container.NewVBox(rows, p.about)
	add := &widget.Button{Text: "Add a photo point…", Importance: widget.HighImportance, OnTapped: func() { w.askForPhotos(nil, false) }}
	p.controls = append(p.controls, add)
	p.empty = container.NewVBox(paragraph("This project has no photo point yet. Add a fish-eye pair or a sphere, or drop one on the window.", sidebarWidth-30), container.NewCenter(add))
	return panel{"Photo point", container.NewVScroll(inset(4, container.NewStack(p.form, p.empty))), p.refresh}
}

func (p *pointPanel) newRow(value poseValue) fyne.CanvasObject {
	w := p.w
	change := func(gesture string, to func(old float64) float64) {
		if _, visit := w.visit(); visit != nil {
			pose, offset := visit.Pose, p.offset(value, visit.Pose)
			*value.in(&pose) = to(*value.in(&pose)+offset) - offset
			w.setPose(gesture, pose)
		}
	}
	entry := numberField(w.shell, w.focusStage, func(number float64) { change("", func(float64) float64 { return number }) })
	less, more := steppers(value.step, func(by float64) { change(value.label, func(old float64) float64 { return old + by }) })
	p.values, p.controls = append(p.values, entry), append(p.controls, entry, less, more)
	return container.NewBorder(nil, nil, nil, container.NewHBox(less, more), entry)
}

// offset returns what is added to a pose's number for showing it.
func (p *pointPanel) offset(value poseValue, pose photos.Pose) float64 {
	if value.aboveSea {
		return pose.Eye(p.w.doc.Plot()).Z - pose.LensHeight
	}
	return 0
}

func (p *pointPanel) refresh() {
	point, visit := p.w.visit()
	show(p.form, visit != nil)
	show(p.empty, visit == nil)
	for _, control := range p.controls {
		enable(control, p.w.editable())
	}
	if visit == nil {
		return
	}
	p.name.show(point.Name)
	for i, value := range poseValues {
		pose := visit.Pose
		p.values[i].show(strconv.FormatFloat(*value.in(&pose)+p.offset(value, pose), 'f', 3, 64))
	}
	emphasise(p.place, p.w.stage.placing, widget.MediumImportance)
	setText(p.about, fmt.Sprintf("Pose: %s. Photo: %s.", p.w.doc.PoseOrigin(visit), visit.Capture))
}
