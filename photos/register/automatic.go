package register

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Levels of evidence, as natural logarithms of odds.
const (
	enough       = 9  // to accept a pose
	overwhelming = 25 // to stop looking for a better one
	clearLead    = 6  // over the next best pose
)

// MaxSearch is the farthest from the prior that a photo is looked for, in metres.
const MaxSearch = 40

// candidate is a converged pose.
type candidate struct {
	*model
	evidence float64
}

// Automatic finds the pose. Its error, unless it is the context's, says why the photo is refused.
func (v *View) Automatic(ctx context.Context, forest *scene.Forest, prior Prior) (*Fit, error) {
	if len(v.sightings) < leastPairs {
		return nil, errors.New("the photo shows too few clear stems; pair some by hand")
	}
	// The first search reaches past the stated accuracy, so that the next row of a plantation is a rival.
	near, own := min(max(3*prior.Accuracy, 5.5), MaxSearch), v.ownCurve()
	type attempt struct {
		view   *View
		radius float64
		curve  Curve
	}
	attempts := []attempt{{v, near, own}}
	for _, curve := range otherCurves {
		if v.optics != nil && curve.Apart(own) > 0.7*sphere.Degree {
			attempts = append(attempts, attempt{v, near, curve})
		}
	}
	attempts = append(attempts, attempt{v.mirror(), near, own})
	if near < MaxSearch {
		attempts = append(attempts, attempt{v, min(3.5*near, MaxSearch), own})
	}
	var found []candidate
	try := func(a attempt, centre plot.Point) error {
		start := newModel(a.view, forest, prior, a.curve, true)
		guesses, err := a.view.search(ctx, &start, centre, a.radius)
		if err != nil {
			return err
		}
		more := make([]candidate, len(guesses))
		if err := work.Each(ctx, len(guesses), func(i int) {
			m := start.placed(guesses[i])
			more[i] = candidate{m, m.converge()}
		}); err != nil {
			return err
		}
		found = append(found, more...)
		slices.SortStableFunc(found, func(a, b candidate) int { return cmp.Compare(b.evidence, a.evidence) })
		return nil
	}
	for _, a := range attempts {
		if err := try(a, prior.Position); err != nil {
			return nil, err
		}
		if len(found) == 0 || found[0].evidence < 0 {
			continue
		}
		// A pose that is a little off, or has the wrong curve, still fits the far stems. The true one is then close by.
		if best := found[0]; best.curve.Apart(best.start) > 0.7*sphere.Degree || best.place().Sub(prior.Position).Norm() > a.radius-2 {
			if err := try(attempt{best.view, 3, best.curve}, best.place()); err != nil {
				return nil, err
			}
		}
		if found[0].evidence > overwhelming {
			break
		}
	}
	return choose(found)
}

// choose accepts the first candidate if it is good, and far better than any other pose.
func choose(found []candidate) (*Fit, error) {
	if len(found) == 0 {
		return nil, errors.New("the map has too few stems near this point; check its position")
	}
	best := found[0]
	Debug(best.evidence, best.place(), best.heading(), best.view.mirrored, len(best.pairs), best.mapSD, best.terrainSD, best.curve)
	for _, c := range found {
		if !c.same(best.model) {
			Debug("  next", c.evidence, c.place(), c.heading())
			break
		}
	} //DBG
	for i := range best.pairs {
		d := best.misses(&best.state, &best.pairs[i])
		if os.Getenv("D") == "2" {
			Debug(fmt.Sprintf("   %s d %.1f b %.2f w %.2f f %.2f rar %.2f", best.forest.Census.Trees[best.pairs[i].tree].ID, d.distance, d.bearing*d.distance, d.width, d.foot, best.pairs[i].rarity))
		}
	} //DBG
	if best.evidence < enough {
		return nil, errors.New("no pose fits the stem map better than chance; check the point's position and the plot, or pair stems by hand")
	}
	if i := slices.IndexFunc(found, func(c candidate) bool { return !c.same(best.model) }); i >= 0 {
		if rival := found[i]; best.evidence-rival.evidence < max(clearLead, 0.35*best.evidence) {
			Debug("rival", rival.evidence, rival.place(), rival.heading())
			return nil, fmt.Errorf("two poses, %.1f m and %.0f° apart, fit nearly as well; pair stems by hand",
				rival.place().Sub(best.place()).Norm(), (rival.heading() - best.heading()).Normalized().Abs().Degrees())
		}
	}
	if best.view.mirrored {
		return nil, ErrMirrored
	}
	return best.finish()
}

var Debug = func(a ...any) {
	if os.Getenv("D") != "" {
		fmt.Fprintln(os.Stderr, a...)
	}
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
	evidence := m.converge()
	if evidence < math.Max(enough, rough.Evidence/3) {
		return nil, errors.New("the stems fit the map only with another lens curve; name the lens, or register more points with it")
	}
	return candidate{&m, evidence}.finish()
}
