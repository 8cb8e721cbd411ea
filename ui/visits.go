package ui

import (
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"sync"

	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/view"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
	"plotsphere/ui/viewport"
)

// visitsMode shows a point then and now, looking one way. Now is the window's visit.
type visitsMode struct {
	*compareMode
	thenID  string // as the user chose it
	treeID  string // the tree that is outlined
	held    int    // the side on which a drag began
	forests [2]lazyForest
	both    *view.VisitsPainter // the pane's worker alone uses it

	thenPhoto *sphere.Picture
	thenKey   string
	tabs      []*panel
}

// lazyForest is placed by the first painter or job that needs it, and so never on the UI thread.
type lazyForest struct {
	census *plot.Census
	placed func() *scene.Forest
}

func newVisitsMode(s *stage) *visitsMode {
	return &visitsMode{compareMode: &compareMode{stage: s}, both: new(view.VisitsPainter)}
}

// revisit returns the two times on show: by default the visit, and the one before it. There must be a visit.
func (v *visitsMode) revisit() photos.Revisit {
	point, now := v.w.visit()
	index := func(id string) int {
		return slices.IndexFunc(point.Visits, func(visit photos.Visit) bool { return visit.ID == id })
	}
	then := index(v.thenID)
	if then < 0 {
		then = max(0, index(now.ID)-1)
	}
	return v.w.doc.Revisit(&point.Visits[then], now)
}

func (v *visitsMode) enter() {
	if point, visit := v.w.visit(); visit != nil && visit == &point.Visits[0] {
		v.w.visitID = point.Latest().ID
	}
}

func (v *visitsMode) reset() {
	if v.w.stage.mode != mode(v) { // another project
		*v = visitsMode{compareMode: &compareMode{stage: v.stage}, both: new(view.VisitsPainter), tabs: v.tabs}
	}
	v.compareMode.reset()
}

// followThen starts loading the earlier sphere if that is not the one on show.
func (v *visitsMode) followThen(then photos.Epoch) {
	const loading = "Opening the earlier photo"
	var capture photos.Capture
	if then.HasPhoto {
		capture = then.Visit.Capture
	}
	if capture.Key() == v.thenKey {
		return
	}
	v.thenPhoto, v.thenKey = nil, capture.Key()
	if v.w.jobs.cancel(loading); then.HasPhoto {
		project := v.w.project
		v.w.jobs.run(loading, func(ctx context.Context, progress work.Progress) (func(), error) {
			picture, err := project.Sphere(ctx, capture, progress)
			return func() { v.thenPhoto = picture }, err
		})
	}
}

// followForest has a census ready for one side.
func (v *visitsMode) followForest(side int, census *plot.Census) {
	if in, shown := v.w.doc.Plot(), v.w.placed; shown.Census == census {
		v.forests[side] = lazyForest{census, func() *scene.Forest { return shown }}
	} else if v.forests[side].census != census {
		v.forests[side] = lazyForest{census, sync.OnceValue(func() *scene.Forest { return scene.New(in, census) })}
	}
}

// thenAndNow returns what makes the panes as they are now. That belongs in a painter or a job.
func (v *visitsMode) thenAndNow() func() view.ThenAndNow {
	w, revisit := v.w, v.revisit()
	v.followThen(revisit[0])
	for side, epoch := range revisit {
		v.followForest(side, epoch.Census)
	}
	doc, forests, pictures := w.doc, v.forests, [2]*sphere.Picture{v.thenPhoto, w.photo}
	style, look, layout, treeID := w.forestStyle(false), v.look, v.layout, v.treeID
	return func() view.ThenAndNow {
		both := view.AtRevisit(doc, revisit, [2]*scene.Forest{forests[0].placed(), forests[1].placed()}, style, look)
		for side, picture := range pictures {
			panes := &both[side]
			if panes.Photo.Picture = picture; revisit[side].HasPhoto {
				panes.Notice = loadingPhoto + "…"
			}
			if layout != view.SideBySide {
				panes.Layout = layout
			}
			if treeID != "" {
				panes.Selected, _ = photos.FindTree(revisit[side].Census, treeID) // a tree that is not there is view.NoTree
			}
		}
		return both
	}
}

func (v *visitsMode) painter() viewport.Painter {
	if !v.w.hasVisit() {
		return v.compareMode.painter()
	}
	both, painter := v.thenAndNow(), v.both
	return func(ctx context.Context, request viewport.Request) (viewport.Frame, error) {
		pixels, rough, err := painter.Paint(ctx, both(), request.Size, request.Scale, request.Hurry)
		return viewport.Frame{Image: pixels, Rough: rough}, err
	}
}

func (v *visitsMode) exports(size image.Point) []export {
	if !v.w.hasVisit() {
		return paneExports(v.panes(), size)
	}
	both := v.thenAndNow()
	return []export{{"Then and now", size, imagefile.CheckOutput, func(ctx context.Context, path string, size image.Point) error {
		return both().Save(ctx, path, size)
	}}}
}

func (v *visitsMode) input() viewport.Input {
	grid := func() *view.ThenAndNow {
		if v.w.doc.Stand == nil {
			return &view.ThenAndNow{{Layout: view.PhotoOnly}}
		}
		return &view.ThenAndNow{{Layout: v.layout}}
	}
	return viewport.Input{
		OnDragStart: func(at sketch.Point) { v.drags, v.held = v.drags+1, min(1, int(2*at.X/v.pane.Extent().X)) },
		OnDrag: func(from, to sketch.Point) {
			pane := grid().PaneSize(v.pane.Extent())
			if !shiftHeld() || !v.w.editableVisit() {
				v.setLook(v.look.Dragged(to.Sub(from), pane))
				return
			}
			pulled := view.Look{FOV: v.look.FOV}.Dragged(to.Sub(from), pane)
			visit := v.revisit()[v.held].Visit
			turn := photos.SetPose(visit.ID, visit.Pose.Nudged(v.look.Heading, photos.Nudge{Turn: -pulled.Heading.Normalized(), Tilt: -pulled.Pitch}))
			turn.Gesture = fmt.Sprint("turn a visit ", v.drags)
			v.w.apply(turn)
		},
		OnScroll: func(at sketch.Point, notches float64) {
			size := v.pane.Extent()
			v.turnTo(v.goal.Zoomed(grid().InPane(at, size), grid().PaneSize(size), math.Pow(zoomStep, notches)))
		},
	}
}

func (v *visitsMode) hint() string {
	if point, _ := v.w.visit(); point != nil && len(point.Visits) == 1 {
		return "This point has one visit. Point > Photograph it again adds an earlier or a later one, from any camera."
	}
	return "Then is on the left, now on the right. Drag to look around both; Shift+drag turns one photo until it matches."
}

func (v *visitsMode) actions() []action {
	return []action{{"Point", "Photograph it again…", keys{}, v.w.editableVisit, nil, v.askForRevisit}}
}

// askForRevisit adds a visit to the current point, where the last one stood, and shows the two.
func (v *visitsMode) askForRevisit() {
	w, form, date := v.w, newPhotoForm(nil), newEntry("", "as 2031-06-18; by default the photo's own")
	point, _ := w.visit()
	rows := form.rows(w)
	w.ask(question{
		title: "Photograph " + oneLine(point.Name) + " again", confirm: "Add", note: photoNote + " Any camera will do, facing any way.",
		rows: append(rows[:len(rows)-1], widget.NewFormItem("Date", date)),
		submit: func() error {
			paths, options, err := form.read()
			visit := w.doc.NextVisit(point.Name)
			if err == nil {
				visit.Taken, err = photos.ParseDay(date.Text)
			}
			if err != nil {
				return err
			}
			w.storeShot(visit, func(ctx context.Context, progress work.Progress) (*photos.Shot, error) {
				return photos.OpenShot(ctx, paths, options, progress)
			}, func(visit photos.Visit) {
				if w.apply(photos.AddVisit(point.Name, visit)) {
					w.travel(visit.ID)
					v.thenID = ""
					v.enter() // the photo may be the older one
					w.stage.setMode(v)
				}
			})
			return nil
		},
	})
}
