package ui

import (
	"cmp"
	"context"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/prose"
	"plotsphere/sphere"
	"plotsphere/sphere/safefile"
	"plotsphere/stitch"
)

const stitchControlsWidth = 300

// stitchControls shows the rig as it was fitted. Changing a value holds it, and ticking its box frees it again.
type stitchControls struct {
	v       *stitchView
	content fyne.CanvasObject
	updates []func(stitch.Rig)
}

var levelNames = []string{"Automatic", "By the stems", "As taken"} // in the order of stitch.Levellings

func newLevelChoice(level stitch.Levelling) *widget.Select {
	choice := &widget.Select{Options: levelNames, Selected: levelNames[0]}
	for i, known := range stitch.Levellings {
		if known == level {
			choice.Selected = levelNames[i]
		}
	}
	return choice
}

func chosenLevel(choice *widget.Select) stitch.Levelling {
	return stitch.Levellings[choice.SelectedIndex()]
}

func newStitchControls(v *stitchView) *stitchControls {
	c := &stitchControls{v: v}
	lens, level := newLensChoice(), newLevelChoice(v.options.Level)
	lens.OnChanged = func(string) { v.change(func(o *stitch.Options) { o.Lens, o.Curve, o.FOV = chosenLens(lens), nil, 0 }) }
	c.updates = append(c.updates, func(stitch.Rig) {
		named, _ := sphere.LensNamed(v.options.Lens) // has no name if none is chosen
		lens.Selected = cmp.Or(named.Name, automaticLens)
		lens.Refresh()
	})
	level.OnChanged = func(string) { v.change(func(o *stitch.Options) { o.Level = chosenLevel(level) }) }
	rows := container.New(layout.NewFormLayout())
	add := func(label string, control fyne.CanvasObject) { rows.Add(widget.NewLabel(label)); rows.Add(control) }
	heading := func(label string, control fyne.CanvasObject) {
		rows.Add(boldLabel(label))
		rows.Add(control)
	}
	heading("Circles", c.automatic("Find them", func(o stitch.Options) bool { return o.Circles == nil }, func(o *stitch.Options, rig stitch.Rig, free bool) {
		if o.Circles = nil; !free {
			o.Circles = []stitch.Circle{rig.Front.Circle, rig.Back.Circle}
		}
	}))
	add("Front x, y, r", c.circle(stitch.Front))
	add("Back x, y, r", c.circle(stitch.Back))
	heading("Lens", lens)
	add("", c.automatic("Fit the field of view", func(o stitch.Options) bool { return o.FOV == 0 }, func(o *stitch.Options, rig stitch.Rig, free bool) {
		if o.FOV, o.Curve = 0, nil; !free {
			o.HoldFOV(rig.FOV, rig)
		}
	}))
	add("Field (°)", c.stepped(2, 0.1, func(rig stitch.Rig) float64 { return rig.FOV }, func(fov float64) {
		v.change(func(o *stitch.Options) { o.HoldFOV(fov, v.joined.Rig()) })
	}))
	heading("Back lens", c.automatic("Fit its rotation", func(o stitch.Options) bool { return o.Back == nil }, func(o *stitch.Options, rig stitch.Rig, free bool) {
		if o.Back = nil; !free {
			o.Back = &rig.BackPose
		}
	}))
	add("Heading (°)", c.turn(func(p *stitch.Pose) *float64 { return &p.Heading }))
	add("Pitch (°)", c.turn(func(p *stitch.Pose) *float64 { return &p.Pitch }))
	add("Roll (°)", c.turn(func(p *stitch.Pose) *float64 { return &p.Roll }))
	heading("Level", level)
	add("Tripod (°)", c.stepped(0, 5, func(stitch.Rig) float64 { return v.options.Tripod }, func(mask float64) {
		v.change(func(o *stitch.Options) { o.Tripod = max(mask, 0) })
	}))
	add("Width (px)", c.stepped(0, 512, c.width, func(width float64) {
		v.change(func(o *stitch.Options) { o.Width = 2 * int(math.Round(min(width, 1e6)/2)) })
	}))
	add("Rig", c.rigButtons())
	c.content = atLeastWide(stitchControlsWidth, container.NewVBox(rows, c.report()))
	return c
}

func (c *stitchControls) width(rig stitch.Rig) float64 {
	if c.v.options.Width != 0 {
		return float64(c.v.options.Width)
	}
	return float64(rig.SphereWidth())
}

func (c *stitchControls) refresh() {
	for _, update := range c.updates {
		update(c.v.joined.Rig())
	}
}

// automatic returns the box that leaves a part of the rig to the fit, or holds it as it is.
func (c *stitchControls) automatic(label string, isFree func(stitch.Options) bool, set func(o *stitch.Options, rig stitch.Rig, free bool)) fyne.CanvasObject {
	box := widget.NewCheck(label, func(free bool) {
		if free != isFree(c.v.options) {
			c.v.change(func(o *stitch.Options) { set(o, c.v.joined.Rig(), free) })
		}
	})
	c.updates = append(c.updates, func(stitch.Rig) { box.SetChecked(isFree(c.v.options)) })
	return box
}

func (c *stitchControls) number(decimals int, get func(stitch.Rig) float64, set func(float64)) fyne.CanvasObject {
	entry := newField(func(text string) {
		if value, err := prose.Number(text); err != nil {
			c.v.complain(err)
		} else {
			set(value)
		}
	}, c.v.w.Canvas().Unfocus)
	c.updates = append(c.updates, func(rig stitch.Rig) { entry.show(strconv.FormatFloat(get(rig), 'f', decimals, 64)) })
	return entry
}

func (c *stitchControls) stepped(decimals int, step float64, get func(stitch.Rig) float64, set func(float64)) fyne.CanvasObject {
	steps := container.NewHBox(steppers(step, func(by float64) { set(get(c.v.joined.Rig()) + by) }))
	return container.NewBorder(nil, nil, nil, steps, c.number(decimals, get, set))
}

func (c *stitchControls) circle(side stitch.Side) fyne.CanvasObject {
	part := func(of func(*stitch.Circle) *float64) fyne.CanvasObject {
		return c.number(1, func(rig stitch.Rig) float64 { return *of(&rig.Eye(side).Circle) }, func(value float64) {
			c.v.holdCircle(side, func(circle *stitch.Circle) { *of(circle) = value })
		})
	}
	return container.NewGridWithColumns(3, part(func(c *stitch.Circle) *float64 { return &c.X }),
		part(func(c *stitch.Circle) *float64 { return &c.Y }), part(func(c *stitch.Circle) *float64 { return &c.Radius }))
}

func (c *stitchControls) turn(of func(*stitch.Pose) *float64) fyne.CanvasObject {
	return c.stepped(2, 0.1, func(rig stitch.Rig) float64 { return *of(&rig.BackPose) }, func(value float64) {
		pose := c.v.joined.Rig().BackPose
		*of(&pose) = value
		c.v.change(func(o *stitch.Options) { o.Back = &pose })
	})
}

func (c *stitchControls) rigButtons() fyne.CanvasObject {
	v := c.v
	load := widget.NewButton("Load…", func() {
		if v.options.Rig != nil {
			v.change(func(o *stitch.Options) { o.Rig = nil })
			return
		}
		v.w.chooseRig(func(rig *stitch.Rig) {
			v.change(func(o *stitch.Options) { o.Rig, o.Circles, o.Curve, o.FOV = rig, nil, nil, 0 })
		})
	})
	save := widget.NewButton("Save…", func() {
		rig := v.joined.Rig()
		v.w.askToSaveRig(v.fisheyes.Paths, func(path string) error { return photos.SaveRig(path, rig) })
	})
	c.updates = append(c.updates, func(stitch.Rig) {
		enable(save, v.settled)
		load.SetText(map[bool]string{false: "Load…", true: "Unload"}[v.options.Rig != nil])
	})
	return container.NewGridWithColumns(2, load, save)
}

func (c *stitchControls) report() fyne.CanvasObject {
	summary := &widget.Label{Wrapping: fyne.TextWrapWord}
	remarks := &widget.Label{Wrapping: fyne.TextWrapWord, Importance: widget.DangerImportance, SizeName: theme.SizeNameCaptionText}
	c.updates = append(c.updates, func(rig stitch.Rig) {
		text, said := prose.Sentence(rig.String()), []string{c.v.problem}
		if !c.v.settled {
			text = map[bool]string{true: "Fitting…", false: "Not fitted."}[c.v.problem == ""]
			rig.Report.Warnings = nil
		}
		for _, warning := range rig.Report.Warnings {
			said = append(said, prose.Sentence(warning))
		}
		setText(summary, text)
		setText(remarks, strings.TrimSpace(strings.Join(said, "\n")))
	})
	return container.NewVBox(widget.NewSeparator(), summary, remarks)
}

// chooseRig browses for a saved rig.
func (w *Window) chooseRig(chosen func(*stitch.Rig)) {
	w.chooseFile()("Choose a saved rig", func(path string) {
		if rig, err := photos.LoadRig(path); err != nil {
			w.fail(err)
		} else {
			chosen(rig)
		}
	})
}

// askToSaveRig asks where to save a rig, which is never over one of the inputs.
func (w *Window) askToSaveRig(inputs []string, save func(path string) error) {
	const note = "A saved rig gives other photos from this camera the same lens, circles and field of view."
	w.askToSave("Save the rig", note, newPathEntry(filepath.Join(w.lastFolder(), "rig.json"), "a .json file"),
		func(path string) error { return safefile.CheckOutput(path, inputs...) }, func(_ context.Context, path string) error { return save(path) })
}
