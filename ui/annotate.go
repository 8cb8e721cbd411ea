package ui

import (
	"cmp"
	"slices"

	"plotsphere/photos"
	"plotsphere/photos/view"
	"plotsphere/ui/viewport"
)

// annotateMode draws and measures in the sphere.
type annotateMode struct {
	*compareMode
	drawingHand
	chosenID string  // the selected annotation
	lift     float64 // of the shadows, from 0 to 1
	hidden   bool

	filter    photos.Filter // of the list; its label and words also thin out the panes
	annotated *photos.Annotated
	drawing   *view.Drawing
	drawn     drawnKey

	tabs []*panel
}

// drawnKey is all that a Drawing depends on.
type drawnKey struct {
	doc    *photos.Document
	filter photos.Filter
}

func newAnnotateMode(s *stage) *annotateMode {
	return &annotateMode{compareMode: &compareMode{stage: s}}
}

// all returns the annotations of the document on show.
func (a *annotateMode) all() *photos.Annotated {
	if a.annotated == nil || a.annotated.Doc != a.w.doc {
		a.annotated = a.w.doc.Annotated()
	}
	return a.annotated
}

// shown returns the annotations that the panes show.
func (a *annotateMode) shown() *view.Drawing {
	key := drawnKey{a.w.doc, photos.Filter{Visit: cmp.Or(a.w.visitID, "none"), Label: a.filter.Label, Words: a.filter.Words}}
	if key != a.drawn {
		a.drawn, a.drawing = key, view.NewDrawing(a.w.doc.Drawn(), a.all().Select(key.filter), a.drawing)
	}
	return a.drawing
}

// chosen returns the selected annotation if it is at this visit, or is detached.
func (a *annotateMode) chosen() *photos.Placed {
	if a.chosenID == "" || !a.w.hasProject() {
		return nil
	}
	if p := a.all().Find(a.chosenID); p != nil && (p.In == nil || p.In.ID == a.w.visitID) {
		return p
	}
	return nil
}

func (a *annotateMode) choose(id string) {
	a.chosenID, a.extending, a.part = id, false, ""
	a.w.refresh()
	a.w.status.say(a.hint())
}

func (a *annotateMode) panes() view.Panes {
	panes := a.compareMode.panes()
	panes.Develop = view.LiftShadows(a.lift)
	if a.w.hasVisit() && !a.hidden {
		panes.Layers = append(slices.Clone(panes.Layers), a.shown().Layer(a.focus()))
	}
	return panes
}

// focus returns what is being drawn, up to the pointer, or else the selected annotation and its measurements.
func (a *annotateMode) focus() view.Focus {
	chosen := a.chosen()
	if drawn := a.unfinished(chosen); len(drawn) > 0 {
		return view.Focus{Placed: &photos.Placed{Annotation: &photos.Annotation{Shape: a.tool}, Vertices: append(slices.Clone(drawn), a.pointer)}}
	}
	if chosen == nil {
		return view.Focus{}
	}
	return view.Focus{Placed: chosen, Card: view.CardOf(a.all().Measure(chosen), a.w.doc.Drawn().Factor)}
}

func (a *annotateMode) painter() viewport.Painter { return a.paintPanes(a.panes()) }

func (a *annotateMode) enter() {
	if a.w.doc.Stand == nil {
		a.layout = view.PhotoOnly
	}
}

func (a *annotateMode) reset() {
	if a.w.stage.mode != mode(a) { // another project
		*a = annotateMode{compareMode: &compareMode{stage: a.stage}, tabs: a.tabs}
	}
	a.compareMode.reset()
}

func (a *annotateMode) panels() []*panel {
	if a.tabs == nil {
		a.tabs = []*panel{newDrawPanel(a), newAnnotationList(a), newCountPanel(a), a.w.sidebar.pointPanel, a.w.sidebar.treePanel}
	}
	if a.w.doc.Stand == nil { // the list of trees would be empty
		return a.tabs[:len(a.tabs)-1]
	}
	return a.tabs
}

func (a *annotateMode) hint() string {
	switch chosen := a.chosen(); {
	case a.w.photo == nil && a.w.photoNotice == "":
		return "There is no photo to annotate here. Drop a fish-eye pair or a sphere on the window."
	case !a.w.editable():
		return "Click an annotation to see its measurements. The project is open for reading only."
	case a.part != "":
		return "Click the " + partNames[a.part] + ", or press Escape"
	case a.tool == photos.StemShape && len(a.drafted()) > 0:
		return "Click the stem's other edge"
	case len(a.unfinished(chosen)) > 0:
		return "Click the next vertex. Enter ends the " + string(a.tool) + ", and Backspace takes a vertex back."
	case chosen != nil && chosen.Shape == photos.StemShape:
		return a.linkOffer(chosen) + "Drag a ring to move it. F, C and T add the foot, crown base and top; Shift+click removes one."
	case chosen != nil:
		return a.linkOffer(chosen) + "Drag it, or one of its rings, to move it. Shift+click adds or removes a vertex."
	case a.tool == photos.StemShape:
		return "Click a stem's middle at breast height, and its edges and foot are found. Shift+click marks the two edges by hand."
	case a.tool != "":
		return "Click to draw the " + string(a.tool) + ". Drag to look around. A label's key chooses what is drawn next."
	}
	return "Choose a tool: D for a point, S a stem, L a line, A an area. Click an annotation to select it."
}

// likelyLinks returns the trees that an annotation may be on.
func (a *annotateMode) likelyLinks(p *photos.Placed) []photos.Link {
	return a.all().LikelyLinks(p, a.w.placed)
}

func (a *annotateMode) linkOffer(p *photos.Placed) string {
	if p.Tree == "" && p.Shape == photos.StemShape {
		if links := a.likelyLinks(p); len(links) > 0 {
			return "Enter links it to " + links[0].Description + ".  "
		}
	}
	return ""
}

func (a *annotateMode) link(p *photos.Placed, link photos.Link) {
	if a.w.apply(a.all().Join(p, link, a.w.observer())) {
		a.w.status.say("Linked to " + link.Description)
	}
}

// change edits the selected annotation in the observer's name. Changes with the same gesture, unless it is empty, are undone as one.
func (a *annotateMode) change(name, gesture string, edit func(*photos.Annotation)) {
	chosen := a.chosen()
	if chosen == nil || !a.w.editable() {
		return
	}
	changed := chosen.Signed(a.w.observer())
	edit(&changed)
	put := photos.PutAnnotations(name, changed)
	if gesture != "" {
		put.Gesture = changed.ID + gesture
	}
	a.w.apply(put)
}
