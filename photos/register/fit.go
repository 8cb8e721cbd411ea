package register

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/mat"

	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/robust"
)

// Fit is a sphere's pose in the plot, with its standard errors.
type Fit struct {
	Eye           sphere.Vec
	PlotFromPhoto sphere.Rotation

	PositionSD, HeightSD float64 // metres; the first is the root mean square of the horizontal error
	HeadingSD, TiltSD    sphere.Angle
	MapSD, TerrainSD     float64 // metres by which the stems scatter sideways, and their feet up and down

	Evidence  float64 // the natural logarithm of the odds against a chance fit; 0 for a person's pairs alone
	Residuals []Residual

	Curve           Curve // of the lens; fitted only if the view has optics
	curveCovariance *mat.Dense
}

// Residual is how one stem of a fit misses its place on the map.
type Residual struct {
	Tree     int          // its index in the census; -1 for a rod
	Distance float64      // metres
	Miss     sphere.Angle // of the photo's stem, to the right of the map's
	LeftOut  sphere.Angle // the same, by the pose that the other stems give
	Leverage float64      // the share of its own error that the pose follows, from 0 to 1
}

// ErrMirrored is the refusal of a photo whose mirror image fits.
var ErrMirrored = errors.New("only the photo's mirror image fits: either the photo is mirrored, so flip it, or the map is, so check its x and y")

// Limits of a fit that is accepted.
const (
	leastPairs    = 4
	mostPosition  = 0.3 // metres of standard error
	mostHeadingSD = 1.5 * sphere.Degree
)

func (m *model) fit() *Fit {
	f := &Fit{
		Eye: m.eye, PlotFromPhoto: m.plotFromView.Mul(m.view.viewFromPhoto), PositionSD: m.positionSD(), HeightSD: m.sd(height),
		HeadingSD: sphere.Angle(m.sd(aboutZ)), TiltSD: sphere.Angle(max(m.sd(aboutX), m.sd(aboutY), m.tiltDoubt)), MapSD: m.mapSD,
		Curve: m.curve, curveCovariance: mat.DenseCopyOf(m.covariance.SliceSym(innerCurve, outerCurve+1)),
	}
	asMapped, feet := m.state, []float64{}
	asMapped.slope = plot.Point{}
	for i := range m.pairs {
		if m.pairs[i].hasEdges {
			feet = append(feet, m.misses(&asMapped, &m.pairs[i]).foot)
		}
		d := m.misses(&m.state, &m.pairs[i])
		f.Residuals = append(f.Residuals, Residual{m.pairs[i].tree, d.distance, sphere.Angle(d.bearing), sphere.Angle(d.bearing / (1 - m.leverage[i])), m.leverage[i]})
	}
	f.TerrainSD = robust.Scatter(feet, usualTerrainSD)
	// Undergrowth raises every foot alike, which no number of them averages out. A lens height that agrees with them helps.
	const tapeSD = 0.06
	f.HeightSD = math.Hypot(f.HeightSD, 0.4*f.TerrainSD)
	if off := m.forest.Plot.Above(m.place(), m.prior.LensHeight).Z - f.Eye.Z; math.Abs(off) < 2*math.Hypot(f.HeightSD, tapeSD) && f.TerrainSD < 0.3 {
		share := f.HeightSD * f.HeightSD / (f.HeightSD*f.HeightSD + tapeSD*tapeSD)
		f.Eye.Z, f.HeightSD = f.Eye.Z+share*off, f.HeightSD*math.Sqrt(1-share)
	}
	return f
}

// weakness refuses a fit whose stems do not hold it firmly. It is nil for a firm one.
func (f *Fit) weakness() error {
	if f.PositionSD <= mostPosition && f.HeadingSD <= mostHeadingSD {
		return nil
	}
	return fmt.Errorf("the stems fix the position only to %.1f m and the heading to %.1f°; pair more of them, near ones and on all sides", f.PositionSD, f.HeadingSD.Degrees())
}
