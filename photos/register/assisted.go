package register

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"plotsphere/photos/stems"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// Pick is a stem or a rod that a person has found both in the photo and on the map.
type Pick struct {
	Toward sphere.Vec // the click, in the photo's frame
	Tree   int        // its index in the census, or -1 for a rod
	Rod    plot.Point
	RodSD  float64 // how well the rod's place is known, in metres
}

// Snapped is a pick's stem: its two edges at the click's elevation, in the photo's frame. Both are the click if no stem was found.
type Snapped struct{ Left, Right sphere.Vec }

// Assistance is what some picks give.
type Assistance struct {
	Snapped   []Snapped  // for each pick
	Residuals []Residual // for each pick, once there are enough to fit, even if that is refused
	Fit       *Fit       // nil if refused
}

// Snap returns the edges of the clearest stem under a click, which is in the photo's frame.
func (v *View) Snap(toward sphere.Vec) Snapped {
	var stem *stems.Stem
	if under := v.survey.Under(v.viewFromPhoto.Apply(toward)); len(under) > 0 {
		stem = under[0]
	}
	return v.snapped(stem, toward)
}

func (v *View) snapped(stem *stems.Stem, toward sphere.Vec) Snapped {
	if stem == nil {
		return Snapped{toward, toward}
	}
	at, photoFromView := stem.At(sphere.Elevation(v.viewFromPhoto.Apply(toward))), v.viewFromPhoto.Inverse()
	return Snapped{photoFromView.Apply(sphere.Toward(at.Left, at.Elevation)), photoFromView.Apply(sphere.Toward(at.Right, at.Elevation))}
}

// Assisted fits the pose to picks. It returns an Assistance even with its error, which says why they are refused.
func (v *View) Assisted(ctx context.Context, forest *scene.Forest, prior Prior, picks []Pick) (*Assistance, error) {
	help := &Assistance{}
	if len(picks) < leastPairs {
		for _, pick := range picks {
			help.Snapped = append(help.Snapped, v.Snap(pick.Toward))
		}
		return help, fmt.Errorf("it takes %d pairs or more, on all sides, and has %d", leastPairs, len(picks))
	}
	m, chosen, cost := v.fitPicks(forest, prior, picks, false)
	for i, stem := range chosen {
		help.Snapped = append(help.Snapped, v.snapped(stem, picks[i].Toward))
	}
	fit := m.fit()
	help.Residuals = fit.Residuals
	_, _, mirroredCost := v.fitPicks(forest, prior, picks, true)
	switch {
	case mirroredCost < cost-clearLead && mirroredCost < 3*float64(len(picks)):
		return help, ErrMirrored
	case m.strays() > (len(picks)-leastPairs+1)/2:
		return help, errors.New("the pairs contradict each other; check the one with the largest residual, or add more")
	case mirroredCost < cost+3:
		return help, errors.New("the photo's mirror image fits the pairs as well; pair more stems, on all sides")
	}
	if more := v.extend(ctx, m); more != nil {
		help.Fit = more
		return help, nil
	}
	if err := fit.weakness(); err != nil {
		return help, err
	}
	help.Fit = fit
	return help, nil
}

// fitPicks returns the pose of some picks, the stem that each snapped to, and the cost: about half the sum of squared residuals.
func (v *View) fitPicks(forest *scene.Forest, prior Prior, picks []Pick, mirrored bool) (*model, []*stems.Stem, float64) {
	view, flip := v, func(s sighting) sighting { return s }
	if mirrored {
		view, flip = v.mirror(), sighting.mirrored
	}
	start := newModel(view, forest, prior, v.ownCurve(), false)
	clicks := make([]pair, len(picks))
	for i, pick := range picks {
		click := newRay(v.viewFromPhoto.Apply(pick.Toward), v.optics)
		clicks[i] = pair{landmark{tree: -1, breast: forest.Plot.Above(pick.Rod, plot.BreastHeight), positionSD: pick.RodSD}, flip(sighting{left: click, right: click})}
		if pick.Tree >= 0 {
			clicks[i].landmark = treeLandmark(forest, pick.Tree)
		}
	}
	start.pairs = slices.Clone(clicks)
	m := start.placed(start.resect())
	m.improve(4)
	// Now that the distances are known, a click snaps to the stem under it that has about the right width.
	chosen := make([]*stems.Stem, len(picks))
	for i, pick := range picks {
		best := 0.0
		for _, stem := range v.survey.Under(v.viewFromPhoto.Apply(pick.Toward)) {
			p := pair{clicks[i].landmark, flip(v.sight(stem))}
			off := m.misses(&m.state, &p).width
			if score := stem.Confidence * math.Exp(-off*off/0.05); pick.Tree >= 0 && score > max(best, 0.05) {
				best, chosen[i], m.pairs[i] = score, stem, p
			}
		}
	}
	m.improve(4)
	m.settle()
	m.mapSD = min(max(m.mapSD, usualMapSD), 0.15) // so few pairs cannot prove a map better, nor excuse a wrong pair
	m.improve(2)
	cost := prior.logDensity(prior.Position, prior.Heading) - prior.logDensity(m.place(), m.heading())
	cost = min(cost, clearLead) / 2
	for i := range m.pairs {
		d := m.misses(&m.state, &m.pairs[i])
		if cost += 2.5 * math.Log1p(square(d.bearing/d.bearingSD)/4); chosen[i] == nil && picks[i].Tree >= 0 {
			cost += 2
		}
		cost += min(square(d.width/widthSD)/2, 2)
	}
	return m, chosen, cost
}

// resect returns the node of a grid round the pairs from which their bearings agree best.
func (m *model) resect() guess {
	const nodes, around = 160, 15 // across; metres
	var places []plot.Point
	azimuths := make([]float64, len(m.pairs))
	for i := range m.pairs {
		places, azimuths[i] = append(places, plot.Point{X: m.pairs[i].breast.X, Y: m.pairs[i].breast.Y}), m.see(&m.pairs[i].sighting).azimuth
	}
	box := plot.Bounds(places).ExpandedByMargin(around)
	step := max(box.Size().X, box.Size().Y) / nodes
	best := guess{votes: math.Inf(-1)}
	headings, sds := make([]float64, len(places)), make([]float64, len(places))
	for node := range nodes * nodes {
		at := box.Lo().Add(plot.Point{X: float64(node % nodes), Y: float64(node / nodes)}.Mul(step))
		for i, place := range places {
			sight := place.Sub(at)
			headings[i], sds[i] = math.Atan2(sight.X, sight.Y)-azimuths[i], min((0.1+step/2)/math.Sqrt(sight.Dot(sight)), 0.15)
		}
		for _, heading := range headings[:leastPairs] { // each in turn, since one may be wrong
			votes := 0.0
			for i, other := range headings {
				off := other - heading
				off = (off - 2*math.Pi*math.Round(off/(2*math.Pi))) / sds[i]
				votes -= min(off*off/4, 8)
			}
			if votes > best.votes-3 {
				if votes += max(m.prior.logPlace(at), -12) / 4; votes > best.votes {
					best = guess{at, sphere.Angle(heading), votes}
				}
			}
		}
	}
	return best
}

// strays counts the pairs that miss by far more than a map does.
func (m *model) strays() (count int) {
	for i := range m.pairs {
		if d := m.misses(&m.state, &m.pairs[i]); math.Abs(d.bearing) > 3*d.bearingSD*math.Sqrt(1-min(m.leverage[i], 0.8)) {
			count++
		}
	}
	return count
}

// extend returns the fit to all the stems that the photo shows, if they bear the picks' pose out and the picks agree with it. Otherwise it is nil.
func (v *View) extend(ctx context.Context, picked *model) *Fit {
	around := attempt{v, picked.curve, picked.up == v.statedUp, picked.place(), min(max(3*picked.positionSD(), 0.4), 3)}
	found, err := around.run(ctx, picked.forest, picked.prior)
	if err != nil || len(found) == 0 {
		return nil
	}
	best := slices.MaxFunc(found, func(a, b candidate) int { return cmp.Compare(a.evidence, b.evidence) })
	tested := *picked
	tested.state, tested.leverage = best.state, make([]float64, len(picked.pairs))
	if best.evidence <= 0 || tested.strays() > picked.strays() {
		return nil
	}
	fit, _ := best.finish() // if that is refused, the picks stand alone
	return fit
}
