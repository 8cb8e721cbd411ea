package ui

import (
	"context"
	"fmt"
	"math"
	"slices"

	"plotsphere/photos"
	"plotsphere/photos/prose"
	"plotsphere/photos/view"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// stemPairing is a person's work on the pairs of one visit. The document changes only when it is applied.
type stemPairing struct {
	c         *checkMode
	visit     photos.Visit // as it was at the start
	assistant *photos.Assistant

	pairs  []photos.Pair
	picked *sphere.Vec  // in the sphere: a stem that waits for its tree
	trial  photos.Trial // of the pairs, unless a newer one is on its way
	pose   *photos.Pose // the last that they gave
}

const fittingPairs = "Fitting the pairs"

// startPairing finds the stems of the visit's photo, and then takes clicks.
func (c *checkMode) startPairing() {
	_, visit := c.w.visit()
	c.pairFrom(photos.PairsOf(visit))
}

func (c *checkMode) pairFrom(pairs []photos.Pair) {
	w, project := c.w, c.w.project
	_, visit := w.visit()
	w.jobs.run("Finding the stems", func(ctx context.Context, progress work.Progress) (func(), error) {
		assistant, err := project.Assist(ctx, visit, visit.Mirrored, progress)
		return func() {
			w.census, w.ready, c.adding = assistant.Forest.Census.Label, assistant.Forest, false
			c.pairing = &stemPairing{c: c, visit: *visit, assistant: assistant}
			w.refresh()
			if c.pairing != nil {
				c.setComparison(besideModel)
				w.sidebar.overview.reset()
				w.sidebar.showPanel(c.tabs[1])
				c.pairing.set(pairs)
			}
		}, err
	})
}

// followPairing gives a pairing up once its visit, photo or census is no longer the one on show.
func (c *checkMode) followPairing() {
	_, visit := c.w.visit()
	if p := c.pairing; p != nil && (visit == nil || visit.ID != p.visit.ID || visit.Key() != p.visit.Key() || c.w.placed.Census != p.assistant.Forest.Census) {
		c.pairing = nil
	}
}

func (c *checkMode) stopPairing() {
	c.w.jobs.cancel(fittingPairs)
	c.pairing.show(nil)
	c.pairing = nil
	c.w.status.say(c.hint())
}

// applyPairs registers the visit by them.
func (c *checkMode) applyPairs() {
	p := c.pairing
	c.register([]photos.Attempt{{Visit: p.visit.ID, Mirrored: p.visit.Mirrored, Pairs: p.pairs}}, func() {
		c.pairing = nil
		c.sayRegistration()
	})
}

func (c *checkMode) sayRegistration() {
	if point, visit := c.w.visit(); visit != nil {
		c.w.status.say(oneLine(point.Name) + ": " + registrationLine(c.w.doc, visit))
	}
}

func registrationLine(doc *photos.Document, visit *photos.Visit) string {
	if r := doc.Registered(visit); r != nil {
		return prose.Sentence(fmt.Sprintf("%s; left out, each misses by about %.2f m", doc.PoseOrigin(visit), r.LeftOutMiss()))
	}
	if visit.Registration == nil && len(visit.Photos) > 0 {
		return "Not registered yet. Register all finds each photo's pose in the stem map."
	}
	return prose.Sentence("not registered: " + doc.Refused(visit))
}

// shownPose returns the pose that the panes are drawn with.
func (p *stemPairing) shownPose() photos.Pose {
	if p.pose != nil {
		return *p.pose
	}
	_, visit := p.c.w.visit()
	return visit.Pose
}

// show changes the pose on trial. The photo stays still, and the model moves.
func (p *stemPairing) show(pose *photos.Pose) {
	before := p.shownPose()
	p.pose = pose
	p.c.setLook(p.c.look.Turned(sphere.Degrees(p.shownPose().Heading-before.Heading), 0))
}

// pick takes a click in the photo, as a direction in the plot.
func (p *stemPairing) pick(toward sphere.Vec) {
	p.picked = new(p.shownPose().Rotation().Inverse().Apply(toward))
	p.c.w.refresh()
	p.c.w.status.say(p.hint())
}

// name pairs the picked stem with a tree or a rod, in place of any earlier pair of either.
func (p *stemPairing) name(pair photos.Pair) {
	if p.picked == nil {
		p.c.w.status.say("First click the stem of " + oneLine(pair.Name()) + " in the photo, and then its tree")
		return
	}
	snapped := p.assistant.Snap(*p.picked)
	p.set(append(slices.DeleteFunc(slices.Clone(p.pairs), func(old photos.Pair) bool {
		return old.Name() == pair.Name() || (sphere.Azimuth(old.Toward())-sphere.Azimuth(*p.picked)).Normalized().Abs() < snapped.Left.Angle(snapped.Right)/2
	}), pair.At(*p.picked)))
}

// remove takes a pair away.
func (p *stemPairing) remove(index int) { p.set(slices.Delete(slices.Clone(p.pairs), index, index+1)) }

func (p *stemPairing) set(pairs []photos.Pair) {
	w, assistant := p.c.w, p.assistant
	p.pairs, p.picked, p.trial = pairs, nil, photos.Trial{}
	w.refresh()
	w.jobs.run(fittingPairs, func(ctx context.Context, _ work.Progress) (func(), error) {
		trial := assistant.Try(ctx, pairs)
		return func() {
			if p.trial = trial; p.c.pairing == p {
				p.show(trial.Pose)
				w.status.say(p.hint())
			}
		}, nil
	})
}

// residual returns a pair's miss in words, and whether it is too large.
func (p *stemPairing) residual(index int) (text string, doubted bool) {
	const tooFar = 0.3 // metres
	if index >= len(p.trial.Stems) {
		return "", false
	}
	stem := p.trial.Stems[index]
	if stem.Leverage > 0.9 { // the others hardly test it
		return fmt.Sprintf("%.2f m", math.Abs(stem.Miss)), math.Abs(stem.Miss) > tooFar
	}
	return fmt.Sprintf("%.2f m, left out %.2f", math.Abs(stem.Miss), math.Abs(stem.LeftOut)), math.Abs(stem.Miss) > tooFar
}

// dress shows the pose on trial, and the picked stems.
func (p *stemPairing) dress(panes view.Panes) view.Panes {
	pose := p.shownPose()
	panes.Eye, panes.Photo.PlotFromPhoto, panes.Selected = pose.Eye(p.c.w.doc.Plot()), pose.Rotation(), view.NoTree
	panes.NoRodsInPhoto = true // a drawn one would pass for a real one
	var brackets []view.Bracket
	for i, pair := range p.pairs {
		bracket := view.Bracket{Text: oneLine(pair.Name())}
		if _, bracket.Doubted = p.residual(i); i < len(p.trial.Snapped) {
			bracket.Snapped = p.trial.Snapped[i]
		} else {
			bracket.Snapped = p.assistant.Snap(pair.Toward())
		}
		brackets = append(brackets, bracket)
	}
	if p.picked != nil {
		brackets = append(brackets, view.Bracket{Snapped: p.assistant.Snap(*p.picked), Text: "which tree?", Doubted: true})
	}
	panes.Layers = append(panes.Layers, view.MappedStems(p.c.w.doc, p.c.w.placed.Census, p.pose != nil), view.Brackets(brackets))
	return panes
}

func (p *stemPairing) outcome() string {
	switch fit := p.trial.Fit; {
	case fit != nil:
		return fmt.Sprintf("The pairs give the pose to ±%.2f m and ±%.2f°.", fit.PositionSD, fit.HeadingSD.Degrees())
	case p.trial.Refusal != nil:
		return prose.Sentence(p.trial.Refusal.Error())
	}
	return "Fitting…"
}

func (p *stemPairing) hint() string {
	switch {
	case p.picked != nil:
		return "Now click the same tree or rod on the map, or in the virtual forest on the right."
	case p.trial.Fit != nil:
		return p.outcome() + " Enter applies it; or pair another stem."
	}
	return "Click a stem or a rod in the photo, near breast height. Backspace takes a pair back, and Escape gives up."
}
