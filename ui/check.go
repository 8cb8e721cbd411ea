package ui

import (
	"cmp"
	"context"
	"image"
	"math"
	"sync"
	"time"

	"plotsphere/photos"
	"plotsphere/photos/view"
	"plotsphere/scene/diagram"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/ui/viewport"
)

// comparison is one way of holding the photo against the model.
type comparison int

const (
	besideModel comparison = iota
	photoAlone
	swiping
	blinking
	blending
	onMap
)

var comparisonNames = []string{"Side by side", "Photo only", "Swipe", "Blink", "Blend", "Map"}

// checkMode registers the photos and reviews the verdicts.
type checkMode struct {
	*compareMode
	shows    comparison
	share    float64 // of the photo in a swipe or a blend
	outlines bool
	blink    *time.Timer // set while a blink is due
	blinked  bool        // the model is on show
	sliding  bool        // the drag began on the swipe's divider

	chosenNew string       // the unmapped stem under review; a mapped tree is the window's selection
	adding    bool         // the next click is the foot of an unmapped stem
	pairing   *stemPairing // nil unless a person is pairing stems

	largeMap *crownMap
	current  *photos.Verdicts
	mapped   *verdictMap // of current
	tabs     []*panel
}

func newCheckMode(s *stage) *checkMode {
	return &checkMode{compareMode: &compareMode{stage: s}, share: 0.5, outlines: true, largeMap: &crownMap{w: s.w, pane: s.pane, large: true}}
}

// verdictMap is made by the first painter that needs it, and so never on the UI thread.
type verdictMap struct {
	visitID string // whose lines of sight it has
	made    func() diagram.Verdicts
}

// verdicts returns those of the document and the census on show.
func (c *checkMode) verdicts() *photos.Verdicts {
	if w := c.w; c.current == nil || c.current.Doc != w.doc || c.current.Census != w.placed.Census {
		c.current, c.mapped = w.doc.Verdicts(w.placed.Census), nil
	}
	return c.current
}

func (c *checkMode) verdictMap() *verdictMap {
	if verdicts, visitID := c.verdicts(), c.w.visitID; c.pairing != nil {
		return nil
	} else if c.mapped == nil || c.mapped.visitID != visitID {
		c.mapped = &verdictMap{visitID, sync.OnceValue(func() diagram.Verdicts { return view.VerdictMap(verdicts, visitID) })}
	}
	return c.mapped
}

func (c *checkMode) setComparison(shows comparison) {
	before := c.layout
	c.shows, c.layout = shows, [...]view.Layout{view.SideBySide, view.PhotoOnly, view.Swipe, view.Blend, view.Blend, view.SideBySide}[shows]
	c.setLook(c.goal.Refitted(before, c.layout))
	c.w.status.say(c.hint())
}

func (c *checkMode) panes() view.Panes {
	panes := c.compareMode.panes()
	if panes.Share = c.share; c.shows == blinking {
		if panes.Share = 1; c.blinked {
			panes.Share = 0
		}
	}
	_, visit := c.w.visit()
	switch {
	case visit == nil:
		return panes
	case c.pairing != nil:
		return c.pairing.dress(panes)
	case c.w.doc.Registered(visit) == nil:
		panes.PhotoCaption += " · not registered"
	}
	name := ""
	if chosen := c.chosen(); chosen != nil {
		if name = chosen.Name; chosen.Story() != "" {
			panes.Layers = append(panes.Layers, view.Banner(oneLine(name+": "+chosen.Story())))
		}
	}
	if c.outlines {
		panes.Selected, panes.Layers = view.NoTree, append([]view.Layer{view.Outlines(c.verdicts(), name)}, panes.Layers...)
	}
	return panes
}

func (c *checkMode) painter() viewport.Painter {
	const blinkTime = 600 * time.Millisecond
	c.followPairing()
	if c.shows == onMap {
		return c.largeMap.painter()
	}
	if c.shows == blinking && c.blink == nil {
		c.blink = time.AfterFunc(blinkTime, func() {
			c.w.post(func() {
				if c.blink, c.blinked = nil, !c.blinked; c.active() {
					c.redraw()
				}
			})
		})
	}
	return c.paintPanes(c.panes())
}

func (c *checkMode) exports(size image.Point) []export {
	if c.shows != onMap {
		return paneExports(c.panes(), size)
	}
	verdicts, stand, shown := c.verdicts(), c.largeMap.stand(), c.largeMap.view()
	stand.Palette = diagram.Light
	return []export{{"The map of verdicts (PNG or SVG)", size, view.CheckDiagramOutput, func(ctx context.Context, path string, size image.Point) error {
		return view.SaveDiagram(path, size, func(canvas sketch.Canvas) error {
			return view.VerdictMap(verdicts, "").DrawMap(ctx, canvas, stand, shown.Resized(canvas.Size()))
		})
	}}}
}

func (c *checkMode) input() viewport.Input {
	photo, large := c.compareMode.input(), c.largeMap.input()
	shown := func() viewport.Input {
		if c.shows == onMap {
			return large
		}
		return photo
	}
	photo.OnTap, photo.OnHover = c.tap, c.hover
	return viewport.Input{
		OnDragStart: func(at sketch.Point) { c.sliding = c.onDivider(at); shown().OnDragStart(at) },
		OnDrag: func(from, to sketch.Point) {
			if c.sliding {
				c.setShare(to.X / c.pane.Extent().X)
			} else {
				shown().OnDrag(from, to)
			}
		},
		OnScroll: func(at sketch.Point, notches float64) { shown().OnScroll(at, notches) },
		OnTap:    func(at sketch.Point) { shown().OnTap(at) },
		OnHover:  func(at sketch.Point) bool { return shown().OnHover(at) },
	}
}

func (c *checkMode) onDivider(at sketch.Point) bool {
	return c.shows == swiping && math.Abs(at.X-c.share*c.pane.Extent().X) < 18
}

func (c *checkMode) setShare(share float64) {
	c.share = min(max(share, 0), 1)
	c.redraw()
}

func (c *checkMode) tap(at sketch.Point) {
	inModel := c.shows == besideModel && at.X > c.pane.Extent().X/2
	switch hit := c.hit(at); {
	case c.adding:
		c.addStem(c.toward(at))
	case c.pairing != nil && !inModel:
		c.pairing.pick(c.toward(at))
	case c.pairing != nil && hit.Part == render.Rod:
		c.pairing.name(photos.Pair{Rod: c.pictured.Rods[hit.Index].Name})
	case c.pairing != nil && hit.Part.OfTree():
		c.pairing.name(photos.Pair{Tree: c.w.placed.Census.Trees[hit.Index].ID})
	case c.pairing != nil:
	case hit.Part == render.Rod:
		c.compareMode.tap(at)
	default:
		c.choose(c.caseToward(c.toward(at)))
	}
}

func (c *checkMode) hover(at sketch.Point) (clickable bool) {
	if c.adding || c.pairing != nil || c.onDivider(at) {
		c.w.status.say(c.hint())
		return true
	}
	if c.hit(at).Part == render.Rod {
		return c.compareMode.hover(at)
	}
	return c.describe(c.caseToward(c.toward(at)))
}

func (c *checkMode) steer(right, up, in float64) {
	if c.shows == onMap {
		c.largeMap.steer(right, up, in)
	} else {
		c.steerLook(right, up, in)
	}
}

func (c *checkMode) enter() {
	c.w.census = cmp.Or(c.w.census, c.w.doc.CensusToCheck().Label)
	c.adding = false
}

func (c *checkMode) reset() {
	if c.w.stage.mode != mode(c) { // another project
		c.chosenNew, c.pairing, c.current, c.mapped = "", nil, nil, nil
	}
	c.largeMap.reset()
	c.compareMode.reset()
}

func (c *checkMode) panels() []*panel {
	if c.tabs == nil {
		c.tabs = []*panel{newReviewPanel(c), newRegisterPanel(c), c.w.sidebar.treePanel, c.w.sidebar.pointPanel}
	}
	return c.tabs
}

func (c *checkMode) hint() string {
	switch {
	case c.pairing != nil:
		return c.pairing.hint()
	case c.adding:
		return "Click where the unmapped stem meets the ground, or press Escape"
	case c.shows == onMap:
		return "Click a tree to choose it. Lines run to the trees that this point shows; grey rings are trees that no photo covers."
	case c.shows == swiping:
		return "Drag the divider to swipe between the photo and the virtual forest. Drag elsewhere to look around."
	case c.shows == blending:
		return "Q and E show less or more of the photo. Drag to look around."
	case c.w.lack() != "":
		return c.w.lack()
	case !c.verdicts().Checked:
		return "Run the check to register the photos and hold the census against them. Or click a tree, and give it a verdict yourself."
	}
	return "N and P go through the doubtful trees. Enter accepts a suggestion, and a verdict's letter gives another. 1 to 6 change the view."
}
