package register

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Levels of evidence, as natural logarithms of odds.
const (
	enough       = 6  // to accept a pose
	overwhelming = 25 // to stop looking for a better one
	clearLead    = 6  // over the next best pose
)

// maxSearch is the farthest from the prior that a photo is looked for, in metres.
const maxSearch = 40

// candidate is a converged pose.
type candidate struct {
	*model
	evidence float64
	from     attempt
}

// attempt is one search: of a view or its mirror image, with some lens curve and level, round a place.
type attempt struct {
	view   *View
	curve  Curve
	stated bool // the level is the stated one, not the stems'
	centre plot.Point
	radius float64
}

// attempts lists the searches, the likeliest first. The first reaches past the stated accuracy, so that the next row of a plantation is a rival.
func (v *View) attempts(prior Prior) []attempt {
	usual := attempt{view: v, curve: v.ownCurve(), centre: prior.Position, radius: min(max(3*prior.Accuracy, 5.5), maxSearch)}
	up, _ := v.up(usual.curve)
	apart := up.Angle(v.statedUp)
	usual.stated = prior.Levelled && apart < mostLean
	all := []attempt{usual}
	vary := func(change func(*attempt)) {
		all = append(all, usual)
		change(&all[len(all)-1])
	}
	if usual.stated && apart > sphere.Degree {
		vary(func(a *attempt) { a.stated = false })
	}
	for _, curve := range otherCurves {
		if v.optics != nil && curve.Apart(usual.curve) > 0.7*sphere.Degree {
			vary(func(a *attempt) { a.curve = curve })
		}
	}
	vary(func(a *attempt) { a.view = v.mirror() })
	if usual.radius < maxSearch {
		vary(func(a *attempt) { a.radius = min(3.5*a.radius, maxSearch) })
	}
	return all
}

// run returns the poses that the attempt converges to.
func (a attempt) run(ctx context.Context, forest *scene.Forest, prior Prior) ([]candidate, error) {
	start := newModel(a.view, forest, prior, a.curve, true)
	if a.stated {
		start.up, start.upSD, start.plotFromView = a.view.statedUp, statedSD, levelling(a.view.statedUp)
	}
	guesses, err := a.view.search(ctx, &start, a.centre, a.radius)
	if err != nil {
		return nil, err
	}
	found := make([]candidate, len(guesses))
	return found, work.Each(ctx, len(guesses), func(i int) {
		m := start.placed(guesses[i])
		found[i] = candidate{m, m.converge(min(0.14, a.radius/8)), a}
	})
}

// near returns the attempt that searches closely round a candidate.
func (c candidate) near(radius float64) attempt {
	return attempt{c.view, c.curve, c.from.stated, c.place(), radius}
}

// Automatic finds the pose. Its error, unless it is the context's, says why the photo is refused.
func (v *View) Automatic(ctx context.Context, forest *scene.Forest, prior Prior) (*Fit, error) {
	if v.best < leastPairs {
		return nil, errors.New("the photo shows too few clear stems; pair some by hand")
	}
	var found []candidate
	try := func(a attempt) {
		more, _ := a.run(ctx, forest, prior) // only cancellation fails it, which is seen below
		found = append(found, slices.DeleteFunc(more, func(c candidate) bool { return c.model == nil })...)
		slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.evidence, a.evidence) })
	}
	settled := func() bool { return ctx.Err() != nil || len(found) > 0 && found[0].evidence > overwhelming }
	for _, a := range v.attempts(prior) {
		if try(a); len(found) == 0 {
			continue
		}
		// A pose that is a little off, or has the wrong curve, still fits the far stems. The true one is then close by.
		if best := found[0]; best.evidence > 0 && (best.curve.Apart(best.start) > 0.7*sphere.Degree || best.place().Sub(a.centre).Norm() > a.radius-2) {
			try(best.near(3))
		}
		if settled() {
			break
		}
	}
	// Where few stems are to be had, it matters to find the very best pose of each of the leaders.
	var leaders []candidate
	for _, c := range found {
		if len(leaders) < 3 && !settled() && c.evidence > -overwhelming/2 && !slices.ContainsFunc(leaders, func(l candidate) bool { return c.same(l.model) }) {
			leaders = append(leaders, c)
		}
	}
	for _, leader := range leaders {
		try(leader.near(0.4))
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	return choose(found)
}

// choose accepts the first candidate if it is good, and far better than any other pose.
func choose(found []candidate) (*Fit, error) {
	if len(found) == 0 {
		return nil, errors.New("the map has too few stems near this point; check its position")
	}
	best := found[0]
	if best.view.mirrored && best.evidence > enough/2 { // less will do, since the mirror image is searched in only one way
		return nil, ErrMirrored
	}
	if best.view.mirrored || best.evidence < enough {
		return nil, errors.New("no pose fits the stem map better than chance; check the point's position and the plot, or pair stems by hand")
	}
	if i := slices.IndexFunc(found, func(c candidate) bool { return !c.same(best.model) }); i >= 0 {
		if rival := found[i]; best.evidence-rival.evidence < max(clearLead, 0.35*best.evidence) {
			return nil, fmt.Errorf("two poses, %.1f m and %.0f° apart, fit nearly as well; pair stems by hand",
				rival.place().Sub(best.place()).Norm(), (rival.heading() - best.heading()).Normalized().Abs().Degrees())
		}
	}
	return best.finish()
}

// same reports whether another pose is this one, or a worse version of it that takes many of the same stems for the same trees.
func (m *model) same(other *model) bool {
	shared := 0
	for _, p := range m.pairs {
		if slices.Contains(other.pairs, p) {
			shared++
		}
	}
	return 3*shared > len(m.pairs) && len(m.pairs) > 3*leastPairs || m.view.mirrored == other.view.mirrored &&
		m.place().Sub(other.place()).Norm() < 0.3 && (m.heading()-other.heading()).Normalized().Abs() < 2*sphere.Degree
}

func (c candidate) finish() (*Fit, error) {
	c.most = 130 // far feet hold the tilt
	c.match(0)
	c.settle()
	if c.match(0); len(c.pairs) < leastPairs {
		return nil, errors.New("too few stems fit the map; pair some by hand")
	}
	c.improve(3)
	fit := c.fit()
	fit.Evidence = c.evidence
	if err := fit.weakness(); err != nil {
		return nil, err
	}
	return fit, nil
}

// Refine fits a pose that is nearly right again, with the lens curve held as the sphere has it.
func (v *View) Refine(forest *scene.Forest, prior Prior, rough *Fit) (*Fit, error) {
	m := newModel(v, forest, prior, v.ownCurve(), false)
	m.eye, m.plotFromView = rough.Eye, rough.PlotFromPhoto.Mul(v.viewFromPhoto.Inverse())
	evidence := m.converge(0.07)
	if evidence < min(rough.Evidence, max(enough, rough.Evidence/3))-clearLead/2 {
		return nil, errors.New("the stems fit the map only with another lens curve; name the lens, or register more points with it")
	}
	return candidate{model: &m, evidence: evidence}.finish()
}
