// Package canopy measures the gaps overhead, in a photo or in the virtual forest. Count sorts a Sky's
// pixels into rings and segments once; the Figures for any threshold then follow at once.
// docs/canopy.md gives the formulas.
package canopy

import (
	"cmp"
	"fmt"
	"math"

	"plotsphere/sphere"
)

// Grid is how the sky is divided. A zero MaxZenith, Rings or Segments is its default.
type Grid struct {
	MinZenith float64 `json:"min_zenith_deg,omitempty"`
	MaxZenith float64 `json:"max_zenith_deg,omitempty"`
	Rings     int     `json:"rings,omitempty"`
	Segments  int     `json:"segments,omitempty"` // clockwise from north
}

// Filled returns the grid with its defaults written out.
func (g Grid) Filled() Grid {
	return Grid{g.MinZenith, cmp.Or(g.MaxZenith, 70), cmp.Or(g.Rings, 7), cmp.Or(g.Segments, 8)}
}

// Check refuses a grid that cannot be laid over the sky.
func (g Grid) Check() error {
	const mostRings, mostSegments = 90, 72
	switch g = g.Filled(); {
	case !(g.MinZenith >= 0 && g.MinZenith < g.MaxZenith && g.MaxZenith <= 90):
		return fmt.Errorf("the rings cannot run from %g to %g degrees from the zenith; give a rising range within 0 to 90", g.MinZenith, g.MaxZenith)
	case g.Rings < 1 || g.Rings > mostRings || g.Segments < 1 || g.Segments > mostSegments:
		return fmt.Errorf("the sky cannot have %d rings of %d segments; give 1 to %d rings and 1 to %d segments", g.Rings, g.Segments, mostRings, mostSegments)
	}
	return nil
}

// Zenith returns the zenith angle that lies a number of rings out in a filled grid.
func (g Grid) Zenith(rings float64) sphere.Angle {
	return sphere.Degrees(g.MinZenith + (g.MaxZenith-g.MinZenith)*rings/float64(g.Rings))
}

// CheckThreshold refuses a threshold that is neither a level nor 0, which stands for Otsu's.
func CheckThreshold(threshold int) error {
	if threshold < 0 || threshold > 254 {
		return fmt.Errorf("the threshold cannot be %d; give 1 to 254, or 0 for automatic", threshold)
	}
	return nil
}

// Ring is the gaps in one ring.
type Ring struct {
	Zenith      float64    `json:"zenith_deg"`         // of its middle
	GapFraction float64    `json:"gap_fraction"`       // the mean of its segments
	Segments    []*float64 `json:"segments,omitempty"` // nil where the picture shows none of one
}

// Figures sum up the gaps within a grid.
type Figures struct {
	Threshold    int     `json:"threshold"`
	Openness     float64 `json:"openness_pct"` // the sky's share of the solid angle
	DIFN         float64 `json:"difn_pct"`     // the share of an even sky's light that reaches level ground
	EffectiveLAI float64 `json:"lai_effective"`
	LAI          float64 `json:"lai"`
	Clumping     float64 `json:"clumping"`
	Rings        []Ring  `json:"rings"`
}

// leastGap stands for the gap fraction of a cell with no sky, whose logarithm is needed.
const leastGap = 0.0000453

// sum fills in the figures from the gap fractions of the cells. Each ring has at least one.
func (f *Figures) sum(grid Grid) {
	var sines, cosines, solid float64
	for i := range f.Rings {
		ring := &f.Rings[i]
		var cells, gaps, floored, depths float64
		for _, gap := range ring.Segments {
			if gap != nil {
				least := cmp.Or(*gap, leastGap)
				cells, gaps, floored, depths = cells+1, gaps+*gap, floored+least, depths-math.Log(least)
			}
		}
		middle := grid.Zenith(float64(i) + 0.5)
		sin, cos := math.Sincos(middle.Radians())
		band := math.Cos(grid.Zenith(float64(i)).Radians()) - math.Cos(grid.Zenith(float64(i+1)).Radians())
		ring.Zenith, ring.GapFraction = math.Round(middle.Degrees()*1e6)/1e6, gaps/cells
		f.EffectiveLAI -= 2 * math.Log(floored/cells) * cos * sin
		f.LAI += 2 * depths / cells * cos * sin
		f.DIFN += 100 * ring.GapFraction * sin * cos
		f.Openness += 100 * ring.GapFraction * band
		sines, cosines, solid = sines+sin, cosines+sin*cos, solid+band
	}
	f.EffectiveLAI, f.LAI, f.DIFN, f.Openness = f.EffectiveLAI/sines, f.LAI/sines, f.DIFN/cosines, f.Openness/solid
	if f.Clumping = 1; f.LAI > 0 {
		f.Clumping = f.EffectiveLAI / f.LAI
	}
}

// Remarks says what makes the figures doubtful.
func (f *Figures) Remarks() (remarks []string) {
	var cells, closed int
	for _, ring := range f.Rings {
		for _, gap := range ring.Segments {
			if cells++; gap != nil && *gap == 0 {
				closed++
			}
		}
	}
	if closed*10 > cells {
		remarks = append(remarks, fmt.Sprintf("%d of %d cells show no sky, so the true LAI and the clumping rest on an assumed gap; use fewer rings or segments", closed, cells))
	}
	return remarks
}
