package register

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/robust"
)

// The unknowns of a fit.
const (
	east = iota
	north
	height
	aboutX
	aboutY
	aboutZ
	innerCurve
	outerCurve
	slopeX // of the ground, beyond what the terrain says
	slopeY
	unknowns
)

// state is a value for each unknown.
type state struct {
	eye          sphere.Vec
	plotFromView sphere.Rotation
	curve        Curve
	slope        plot.Point
}

func (s state) moved(by []float64) state {
	axis := sphere.Vec{X: by[aboutX], Y: by[aboutY], Z: by[aboutZ]}
	return state{
		s.eye.Add(sphere.Vec{X: by[east], Y: by[north], Z: by[height]}), turn(axis, sphere.Angle(axis.Norm())).Mul(s.plotFromView),
		Curve{s.curve[0] + by[innerCurve], s.curve[1] + by[outerCurve]}, s.slope.Add(plot.Point{X: by[slopeX], Y: by[slopeY]}),
	}
}

// pair is a landmark and the stem in the photo that is taken for it.
type pair struct {
	landmark
	sighting
}

// Errors that are expected until the residuals say otherwise.
const (
	usualMapSD     = 0.08 // metres, along each axis
	usualTerrainSD = 0.06 // metres
	widthSD        = 0.11 // of the logarithm
	opticsSD       = 0.0015
	mostLean       = 0.11
	standsLean     = 0.03  // radians by which a whole stand may lean, on a slope or in the wind
	statedSD       = 0.008 // radians, of a level that a sensor, a stitcher or a person gave
)

// model is a pose that is being fitted to pairs.
type model struct {
	state
	view   *View
	forest *scene.Forest
	prior  Prior
	pairs  []pair
	most   int // landmarks to match

	start        Curve // that the lens curve is drawn towards
	freeCurve    bool
	freeSlope    bool
	up, leanUp   sphere.Vec // in the view: what the fit is drawn towards, and what the stems' lean says
	upSD, leanSD float64

	tiltDoubt float64 // the least error of a tilt that no feet bear out

	mapSD, terrainSD float64
	covariance       *mat.SymDense
	leverage         []float64 // of each pair's bearing: the share of its own error that the fit follows
}

func newModel(v *View, forest *scene.Forest, prior Prior, curve Curve, freeCurve bool) model {
	up, upSD := v.up(curve)
	ground := forest.Plot.Terrain.Z
	return model{
		state: state{plotFromView: levelling(up), curve: curve}, view: v, forest: forest, prior: prior, most: 70,
		start: curve, freeCurve: freeCurve && v.optics != nil, up: up, upSD: standsLean, leanUp: up, leanSD: upSD.Radians(), mapSD: usualMapSD, terrainSD: 0.5,
		freeSlope: !slices.ContainsFunc(ground, func(z float64) bool { return z != ground[0] }), // level ground is mostly a lack of data
	}
}

// placed returns a new model's copy at a guess.
func (m model) placed(g guess) *model {
	m.eye, m.plotFromView = m.forest.Plot.Above(g.at, m.prior.LensHeight), sphere.Pose{Heading: g.heading}.WorldFromCamera().Mul(m.plotFromView)
	return &m
}

const rowsPerPair, manyFeet = 3, 10

// residuals returns each pair's bearing, width and foot, and then the priors, in standard errors.
// Those of the pairs are the ones at the model's own state, so that a fit cannot gain by inflating them.
func (m *model) residuals(s state, own []misses) []float64 {
	const heightSD, curveSD, tight = 0.3, 4.0, 1e-5
	rows := make([]float64, 0, rowsPerPair*len(m.pairs)+unknowns)
	for i := range m.pairs {
		d, foot := m.misses(&s, &m.pairs[i]), 0.0
		if m.pairs[i].hasEdges {
			foot = d.foot / own[i].footSD
		}
		rows = append(rows, d.bearing/own[i].bearingSD, d.width/widthSD, foot)
	}
	at, up, loose := plot.Point{X: s.eye.X, Y: s.eye.Y}, s.plotFromView.Apply(m.up), 3*m.prior.Accuracy+10
	curve, slope := tight, tight
	if m.freeCurve {
		curve = curveSD
	}
	if m.freeSlope {
		slope = 0.3
	}
	return append(rows, (at.X-m.prior.Position.X)/loose, (at.Y-m.prior.Position.Y)/loose, (s.eye.Z-m.forest.Plot.Above(at, m.prior.LensHeight).Z)/heightSD,
		up.X/m.upSD, up.Y/m.upSD, (s.curve[0]-m.start[0])/curve, (s.curve[1]-m.start[1])/curve, s.slope.X/slope, s.slope.Y/slope)
}

// improve takes Gauss-Newton steps, each with robust weights.
func (m *model) improve(steps int) {
	const nudge = 1e-6
	own := make([]misses, len(m.pairs))
	for step := range steps {
		for i := range own {
			own[i] = m.misses(&m.state, &m.pairs[i])
		}
		here := m.residuals(m.state, own)
		slopes := mat.NewDense(len(here), unknowns, nil)
		for u := range unknowns {
			var by [unknowns]float64
			by[u] = nudge
			for row, there := range m.residuals(m.moved(by[:]), own) {
				slopes.Set(row, u, (there-here[row])/nudge)
			}
		}
		var system robust.Equations
		weights := make([]float64, len(here))
		for row, r := range here {
			switch weights[row] = 1; {
			case row >= rowsPerPair*len(m.pairs):
			case row%rowsPerPair == 2: // plants often hide a foot
				weights[row] = 1 / (1 + square(r/2))
				if r > 0 {
					weights[row] *= weights[row]
				}
			default:
				weights[row] = min(1, robust.Trust(r))
			}
			system.Add(-r, weights[row], slopes.RawRowView(row)...)
		}
		if m.state = m.moved(system.Solve()); step < steps-1 {
			continue
		}
		m.covariance, m.leverage = system.Covariance(), make([]float64, len(m.pairs))
		for i := range m.leverage {
			row := slopes.RowView(rowsPerPair * i)
			m.leverage[i] = min(weights[rowsPerPair*i]*mat.Inner(row, m.covariance, row), 0.999)
		}
	}
}

// weigh sets the errors of the map and the terrain from the residuals.
func (m *model) weigh() {
	var sideways, feet []float64
	for i := range m.pairs {
		d := m.misses(&m.state, &m.pairs[i])
		if m.leverage[i] < 0.7 {
			sideways = append(sideways, d.bearing*d.distance/math.Sqrt(1-m.leverage[i]))
		}
		if m.pairs[i].hasEdges && (d.foot < 0 || len(m.pairs) < manyFeet) { // plants only ever raise a foot
			feet = append(feet, d.foot)
		}
	}
	m.mapSD = min(max(robust.Scatter(sideways, usualMapSD), 0.025), 0.3)
	m.terrainSD = max(0.8*robust.Scatter(feet, usualTerrainSD), 0.02) // the rest is the feet's own error
}

// sd returns the standard error of an unknown.
func (m *model) sd(unknown int) float64 { return math.Sqrt(m.covariance.At(unknown, unknown)) }

// positionSD is the root mean square of the horizontal error.
func (m *model) positionSD() float64 { return math.Hypot(m.sd(east), m.sd(north)) }

func (m *model) place() plot.Point { return plot.Point{X: m.eye.X, Y: m.eye.Y} }

func (m *model) heading() sphere.Angle { return m.plotFromView.Pose().Heading }

// settle finishes a fit, once it is clear what says which way is up: the feet on the terrain if they agree
// with it, or else a level that was stated, or else the stems. Ground that was only assumed level needs a second witness.
func (m *model) settle() {
	const agreeing, firmFeet = 0.02, 0.15 // radians, metres
	byFeet := *m
	byFeet.freeSlope, byFeet.slope, byFeet.upSD = false, plot.Point{}, standsLean
	byFeet.refit(2)
	up := byFeet.plotFromView[2]
	fromLean, fromStated := up.Angle(m.leanUp).Radians(), up.Angle(m.view.statedUp).Radians()
	switch apart := m.leanUp.Angle(m.view.statedUp).Radians(); {
	case byFeet.terrainSD < firmFeet && len(m.pairs) >= manyFeet && (!m.freeSlope || fromLean < agreeing || m.prior.Levelled && fromStated < agreeing):
		*m = byFeet
		if m.up, m.upSD = m.leanUp, m.leanSD; fromLean > 2.5*m.leanSD {
			m.upSD = fromLean
		}
	case m.prior.Levelled && apart < mostLean:
		m.up, m.upSD, m.tiltDoubt = m.view.statedUp, statedSD, apart/2
	default:
		m.up, m.upSD, m.tiltDoubt = m.leanUp, m.leanSD, standsLean/2
	}
	m.refit(2)
}

func (m *model) refit(rounds int) {
	for range rounds {
		m.improve(2)
		m.weigh()
	}
	m.improve(1)
}
