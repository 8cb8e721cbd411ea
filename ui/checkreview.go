package ui

import (
	"context"
	"fmt"
	"math"
	"slices"

	"plotsphere/photos"
	"plotsphere/photos/check"
	"plotsphere/photos/prose"
	"plotsphere/photos/view"
	"plotsphere/scene/plot"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

const registeringTitle, checkingTitle = "Registering", "Checking the census"

// busy reports whether photos are being registered or checked, which a second request would only start again.
func (c *checkMode) busy() bool { return c.w.jobs.has(registeringTitle, checkingTitle) }

// runCheck registers the photos that need it, and then holds the census on show against them.
func (c *checkMode) runCheck(settings check.Settings) {
	w, project, census, selected := c.w, c.w.project, c.w.chosenCensus(), c.w.selectedID
	c.register(w.doc.Pending(), func() {
		w.jobs.run(checkingTitle, func(ctx context.Context, progress work.Progress) (func(), error) {
			edit, err := project.Check(ctx, census, settings, progress)
			return func() {
				if !w.apply(edit) || !c.active() {
					return
				}
				if len(w.doc.Witnesses(census)) == 0 {
					w.sidebar.showPanel(c.tabs[1])
					w.tell("No photo is registered", "Only a registered photo gives verdicts. The Register tab says why each was refused, and lets you pair its stems by hand.")
					return
				}
				if c.reviewing() && w.selectedID == selected { // else the next key would fall on a tree that the user has not chosen
					c.choose(nil)
					c.step(1, true)
				}
				w.status.say(prose.Sentence(c.verdicts().Summary()))
			}, err
		})
	})
}

// register runs some attempts, if there are any, and then goes on.
func (c *checkMode) register(attempts []photos.Attempt, then func()) {
	w, project := c.w, c.w.project
	if len(attempts) == 0 {
		then()
		return
	}
	w.jobs.run(registeringTitle, func(ctx context.Context, progress work.Progress) (func(), error) {
		edit, err := project.Register(ctx, attempts, progress)
		return func() {
			if w.apply(edit) {
				then()
			}
		}, err
	})
}

// chosen returns the case under review, or nil.
func (c *checkMode) chosen() *photos.Case {
	if c.w.selected != view.NoTree {
		return c.verdicts().Of(c.w.selected)
	}
	chosen, _ := c.verdicts().Named(c.chosenNew) // none is chosen, or it has gone
	return chosen
}

func (c *checkMode) choose(chosen *photos.Case) {
	index := view.NoTree
	if c.chosenNew = ""; chosen != nil && chosen.Index < 0 {
		c.chosenNew = chosen.Name
	} else if chosen != nil {
		index = chosen.Index
	}
	c.w.selectTree(index)
	c.describe(chosen)
}

// review chooses a case, and shows it in its best photo.
func (c *checkMode) review(chosen *photos.Case) {
	visit := c.verdicts().BestVisit(chosen)
	travels := visit != nil && visit.ID != c.w.visitID
	if travels {
		c.w.travel(visit.ID)
	}
	c.choose(chosen)
	c.turnTo(view.LookAtCase(c.w.doc.Plot(), chosen, c.eye()).Refitted(view.SideBySide, c.layout))
	if travels { // a turn in another photo would mean nothing
		c.setLook(c.goal)
	}
	c.w.focusStage()
}

// step reviews the next or the previous case of the queue, round and round, and reports whether there is one.
func (c *checkMode) step(by int, undecided bool) bool {
	queue, at := c.verdicts().Queue(), -1
	if chosen := c.chosen(); chosen != nil {
		at = slices.IndexFunc(queue, func(other *photos.Case) bool { return other.Name == chosen.Name })
	}
	if at < 0 && by < 0 {
		at = 0
	}
	for range queue {
		if at = (at + by + len(queue)) % len(queue); !undecided || queue[at].Decision == nil {
			c.review(queue[at])
			return true
		}
	}
	return false
}

// decide gives the chosen case a verdict, or withdraws one. From a suggestion of the queue it goes on to the next that is open.
func (c *checkMode) decide(verdict check.Verdict) {
	chosen := c.chosen()
	if !c.w.apply(c.verdicts().Decide(chosen, verdict, c.w.observer())) {
		return
	}
	if verdict == "" {
		c.w.status.say("The decision on " + chosen.Name + " is withdrawn")
		return
	}
	said := fmt.Sprintf("%s is %s, by %s.", chosen.Name, verdict.Words(), c.w.observer())
	if chosen.Decision == nil && chosen.Doubtful() && !c.step(1, true) {
		said += " That was the last: every doubtful tree is decided. File > Write a report hands the results on."
	} else if c.w.app.Preferences().String(observerKey) == "" {
		said += " Check > Sign decisions as sets your name."
	}
	c.w.status.say(said)
}

// addStem records the stem whose foot is in a direction as one that the census lacks.
func (c *checkMode) addStem(foot sphere.Vec) {
	w, doc, picture := c.w, c.w.doc, c.w.photo
	_, visit := w.visit()
	if c.adding = false; picture == nil {
		return
	}
	w.jobs.runThen("Measuring the stem", func(ctx context.Context, _ work.Progress) (func(), error) {
		found, err := doc.FoundAt(ctx, picture, visit, foot)
		return func() {
			if w.apply(c.verdicts().Decide(found, check.Unmapped, w.observer())) {
				c.choose(c.caseNear(found.Stem.Local(doc.Plot()), 1))
			}
		}, err
	}, func(err error) { w.status.say(prose.Sentence(err.Error())) })
}

// toward returns the direction in the plot that either pane shows at a place.
func (c *checkMode) toward(at sketch.Point) sphere.Vec {
	size := c.pane.Extent()
	return c.look.Ray(c.layout.InPane(at, size), c.layout.PaneSize(size))
}

// casesAround returns the standing trees and the unmapped stems within some metres of a place.
func (c *checkMode) casesAround(at plot.Point, metres float64) (cases []*photos.Case) {
	for i := range c.w.placed.Near(at, metres) {
		if c.w.placed.Stands(i) {
			cases = append(cases, c.verdicts().Of(i))
		}
	}
	for _, other := range c.verdicts().Cases {
		if other.Index < 0 && other.Stem.Local(c.w.doc.Plot()).Sub(at).Norm() <= metres {
			cases = append(cases, other)
		}
	}
	return cases
}

func (c *checkMode) caseNear(at plot.Point, metres float64) (nearest *photos.Case) {
	for _, other := range c.casesAround(at, metres) {
		if away := other.Stem.Local(c.w.doc.Plot()).Sub(at).Norm(); away <= metres {
			nearest, metres = other, away
		}
	}
	return nearest
}

// caseToward returns the nearest stem, as mapped or as proposed, that a direction from the eye passes through.
func (c *checkMode) caseToward(toward sphere.Vec) (nearest *photos.Case) {
	in, eye, least := c.w.doc.Plot(), c.eye(), math.Inf(1)
	for _, other := range c.casesAround(plot.Point{X: eye.X, Y: eye.Y}, 2*c.w.doc.CheckSettings().Range) {
		places := []photos.Stem{other.Stem}
		if proposal := other.Proposal(); proposal != nil {
			places = append(places, proposal.Stem)
		}
		for _, stem := range places {
			foot := in.Above(stem.Local(in), 0).Sub(eye)
			distance, slack := math.Hypot(foot.X, foot.Y), c.look.FOV/150
			aside := (sphere.Azimuth(foot) - sphere.Azimuth(toward)).Normalized().Abs() - slack
			if aside.Radians()*distance < stem.DiameterCM/200 && sphere.Elevation(toward) > sphere.Elevation(foot)-5*slack && distance < least {
				nearest, least = other, distance
			}
		}
	}
	return nearest
}

// describe says what a case is in the status bar, and reports whether there is one.
func (c *checkMode) describe(of *photos.Case) bool {
	switch {
	case of == nil:
		c.w.status.say(c.hint())
	case of.Final() == "":
		c.w.describeTree(of.Index)
	default:
		c.w.status.say(oneLine(fmt.Sprintf("%s  ·  %.0f cm  ·  %s  ·  %s", of.Name, of.Stem.DiameterCM, of.Final().Words(), of.Story())))
	}
	return of != nil
}
