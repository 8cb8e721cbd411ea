package ui

import (
	"context"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/prose"
	"plotsphere/photos/studio"
	"plotsphere/photos/studio/course"
	"plotsphere/scene/sketch"
	"plotsphere/ui/viewport"
)

// studioWindow is the teaching studio: lessons on the left, and a figure with its controls.
type studioWindow struct {
	*shell
	main *Window

	source  *studio.Source
	state   studio.State
	painter studio.Painter  // the pane's worker alone uses it
	picture *studio.Picture // as it is shown; nil before the first

	enlarged *container.ThemeOverride
	pane     *viewport.Pane
	controls *studioControls
	lessons  *studioLessons
	origin   *widget.Button
}

// openStudio opens the teaching studio, or brings it to the front.
func (w *Window) openStudio() {
	if w.studio == nil || w.studio.ctx.Err() != nil {
		w.studio = newStudioWindow(w)
	}
	w.studio.Show()
	w.studio.RequestFocus()
}

func newStudioWindow(main *Window) *studioWindow {
	w := &studioWindow{main: main, source: studio.DemoSource(), state: studio.Default()}
	w.shell = newShell(main.ctx, main.app, main.post, main.jobs.bodies, "Plotsphere teaching studio")
	w.pane = viewport.New(w.ctx, w.post, fyne.NewSize(480, 240))
	w.controls, w.lessons = newStudioControls(w), newStudioLessons(w)
	w.origin = &widget.Button{Icon: theme.MenuDropDownIcon(), IconPlacement: widget.ButtonIconTrailingText, OnTapped: w.offerSources}
	bar := container.NewHBox(&widget.Button{Text: "Side panel", Icon: theme.MenuIcon(), OnTapped: w.lessons.toggle}, quietLabel("   Figure"), w.controls.topics,
		layout.NewSpacer(), w.origin, widget.NewButton("Full screen", func() { w.press(fyne.KeyF11) }), widget.NewButton("Export…", w.askToExport))
	figure := tightBorder(w.controls.figures, w.controls.content, nil, w.pane)
	w.enlarged = container.NewThemeOverride(container.NewBorder(container.NewVBox(inset(4, bar), widget.NewSeparator()), nil, w.lessons.content, nil, figure), projector{})
	w.use(w.source)
	w.SetContent(tightBorder(nil, w.status.content, nil, w.enlarged))
	w.restoreSize("studio")
	w.SetCloseIntercept(func() {
		w.storeSize("studio")
		w.Close()
	})
	w.CenterOnScreen()
	w.SetOnDropped(func(_ fyne.Position, uris []fyne.URI) { w.drop(uris) })
	w.pressed = w.press
	w.listen()
	w.app.Settings().AddListener(func(fyne.Settings) { w.show(w.state) })
	return w
}

// show brings the figure and its controls into line with a state.
func (w *studioWindow) show(state studio.State) {
	if w.ctx.Err() != nil {
		return
	}
	w.state = state
	w.controls.refresh()
	request := studio.Request{Source: w.source, State: state, Palette: palette()}
	w.pane.Paint(func(ctx context.Context, wanted viewport.Request) (viewport.Frame, error) {
		request := request
		request.Size = wanted.Size
		picture, err := w.painter.Paint(ctx, request, wanted.Hurry, nil)
		if err != nil {
			if ctx.Err() == nil {
				w.post(func() { w.status.say(prose.Sentence(err.Error())) })
			}
			return viewport.Frame{}, err
		}
		return viewport.Frame{Image: picture.Image, Rough: picture.Rough, Shown: func() {
			if w.picture = picture; state == w.state {
				w.lessons.observe(course.View{State: state, Readings: picture.Readings})
			}
		}}, nil
	})
}

// listen passes the mouse on to the figure.
func (w *studioWindow) listen() {
	share := func(at sketch.Point) sketch.Point { return sketch.At(at.X/w.pane.Extent().X, at.Y/w.pane.Extent().Y) }
	change := func(by func(*studio.Picture) studio.State) {
		if w.picture != nil {
			w.show(by(w.picture))
		}
	}
	var start sketch.Point
	w.pane.Input = viewport.Input{
		OnTap: func(at sketch.Point) {
			change(func(p *studio.Picture) studio.State { return p.Clicked(w.state, share(at)) })
		},
		OnDragStart: func(at sketch.Point) { start = share(at) },
		OnDrag: func(from, to sketch.Point) {
			change(func(p *studio.Picture) studio.State { return p.Dragged(w.state, start, share(from), share(to)) })
		},
		OnScroll: func(at sketch.Point, notches float64) {
			change(func(p *studio.Picture) studio.State { return p.Scrolled(w.state, share(at), notches) })
		},
		OnHover: func(at sketch.Point) bool { return w.picture != nil && w.picture.Clickable(share(at)) },
		OnKey:   w.press,
	}
}

// press takes the keys of a presenter's remote control, and the arrows for the cursor.
func (w *studioWindow) press(key fyne.KeyName) {
	const step = 2 // degrees
	nudge := func(key studio.Key, by float64) { w.show(w.state.With(key, w.state[key]+by)) }
	switch key {
	case fyne.KeyF11:
		w.SetFullScreen(!w.FullScreen())
	case fyne.KeyEscape:
		w.SetFullScreen(false)
	case fyne.KeyPageDown, fyne.KeyPageUp:
		w.lessons.page(key == fyne.KeyPageDown)
	case fyne.KeyLeft:
		nudge(studio.Azimuth, -step)
	case fyne.KeyRight:
		nudge(studio.Azimuth, step)
	case fyne.KeyUp:
		nudge(studio.Elevation, step)
	case fyne.KeyDown:
		nudge(studio.Elevation, -step)
	}
}

// projector is the program's theme, large enough for the back of a room.
type projector struct{}

func appTheme() fyne.Theme { return fyne.CurrentApp().Settings().Theme() }

func (projector) Font(style fyne.TextStyle) fyne.Resource    { return appTheme().Font(style) }
func (projector) Icon(name fyne.ThemeIconName) fyne.Resource { return appTheme().Icon(name) }

func (projector) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch name { // Fyne's own green and orange are too pale for text on a light ground
	case theme.ColorNameSuccess:
		name = theme.ColorNamePrimary
	case theme.ColorNameInputBackground: // also a slider's track, which must show
		name = theme.ColorNameButton
	case theme.ColorNameWarning:
		return palette().Accent
	}
	return appTheme().Color(name, variant)
}

var projectorSizes = map[fyne.ThemeSizeName]float32{theme.SizeNameText: 17, theme.SizeNameSubHeadingText: 22, theme.SizeNameInlineIcon: 21}

func (projector) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := projectorSizes[name]; ok {
		return size
	}
	return appTheme().Size(name)
}
