package plot

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"plotsphere/scene/species"
	"plotsphere/sphere/work"
)

// AllEstimated marks a tree of which only the diameter is known.
var AllEstimated = Estimated{Height: true, CrownBase: true, CrownRadii: true}

// widestCrown is the largest radius, in metres, that is ever estimated.
const widestCrown = 15

// EstimateSizes works out, to the centimetre, every size that is marked as estimated.
// A tree with no height counts as having no size but its diameter, unless it marks some itself.
func (c *Census) EstimateSizes() { c.estimateFrom(c) }

// EstimateSizes does so for one of the plot's censuses. If that has no measured height,
// the nearest census that has some gives the height curves.
func (p *Plot) EstimateSizes(census int) {
	for apart := range p.Censuses {
		for _, other := range []int{census - apart, census + apart} {
			if other >= 0 && other < len(p.Censuses) && slices.ContainsFunc(p.Censuses[other].Trees, showsHeight) {
				p.Censuses[census].estimateFrom(&p.Censuses[other])
				return
			}
		}
	}
	p.Censuses[census].EstimateSizes()
}

// showsHeight reports whether a tree tells how tall its kind grows here; a dead one may be broken.
func showsHeight(t Tree) bool {
	return !t.Estimated.Height && t.Status == Living && t.Height > BreastHeight+0.1
}

func (c *Census) estimateFrom(measured *Census) {
	var present [species.FormCount + 1]bool
	for i := range c.Trees {
		present[c.Trees[i].Form] = true
		if t := &c.Trees[i]; t.Height == 0 && t.Estimated == (Estimated{}) {
			t.Estimated = AllEstimated
		}
	}
	heights := measured.heightCurves(present)
	const batch = 4096
	_ = work.Each(context.Background(), (len(c.Trees)+batch-1)/batch, func(b int) { // it fails only if cancelled
		for i := b * batch; i < min((b+1)*batch, len(c.Trees)); i++ {
			c.Trees[i].estimate(heights[c.Trees[i].Form])
		}
	})
}

func (t *Tree) estimate(heightOf func(d float64) float64) {
	d := t.BreastDiameterCM()
	if t.Estimated.Height {
		t.Height = centimetres(heightOf(d))
		if !t.Estimated.CrownBase {
			t.Height = max(t.Height, t.CrownBase+1)
		}
	}
	// The models were fitted to whole trees, and give a short, broken stem a crown of any width.
	h := max(t.Height, t.Form.TypicalHeight(d)/3)
	if t.Estimated.CrownBase {
		t.CrownBase = centimetres(t.Height * min(t.Form.CrownBase(d, h)/h, 0.85))
	}
	if t.Estimated.CrownRadii {
		r := centimetres(min(t.Form.CrownDiameter(d, h)/2, 0.6*t.Height, widestCrown))
		t.CrownRadii = [4]float64{r, r, r, r}
	}
}

// WithForm returns a copy of the plot in which a species has another form, and its estimated sizes follow.
func (p *Plot) WithForm(name string, form species.Form) *Plot {
	changed := *p
	changed.Censuses = slices.Clone(p.Censuses)
	for i := range changed.Censuses {
		census := &changed.Censuses[i]
		census.Trees = slices.Clone(census.Trees)
		for j := range census.Trees {
			if census.Trees[j].Species == name {
				census.Trees[j].Form = form
			}
		}
	}
	for i := range changed.Censuses {
		changed.EstimateSizes(i)
	}
	return &changed
}

func centimetres(metres float64) float64 { return max(0.01, math.Round(metres*100)/100) }

// heightSample holds the living trees whose height was measured.
type heightSample struct{ diameters, heights []float64 }

func (s *heightSample) add(t *Tree) {
	s.diameters, s.heights = append(s.diameters, t.BreastDiameterCM()), append(s.heights, t.Height)
}

// heightCurves returns each wanted form's curve: from its own measured trees, else from those of
// all forms, else the published one.
func (c *Census) heightCurves(wanted [species.FormCount + 1]bool) (curves [species.FormCount + 1]func(d float64) float64) {
	var all heightSample
	var own [species.FormCount + 1]heightSample
	for i := range c.Trees {
		if t := &c.Trees[i]; showsHeight(*t) {
			all.add(t)
			own[t.Form].add(t)
		}
	}
	for form := species.NorwaySpruce; int(form) <= species.FormCount; form++ {
		switch {
		case !wanted[form]:
		case len(own[form].heights) > 0:
			curves[form] = own[form].curve(form)
		case len(all.heights) > 0:
			curves[form] = all.curve(form)
		default:
			curves[form] = form.TypicalHeight
		}
	}
	return curves
}

// curve returns Näslund's curve where the sample supports one, and otherwise Sloboda's through
// its mean tree. Outside the measured diameters it goes on in the shape of the published curve.
func (s *heightSample) curve(form species.Form) func(d float64) float64 {
	meanD, meanH := stat.Mean(s.diameters, nil), stat.Mean(s.heights, nil)
	within := func(d float64) float64 { return form.HeightInStand(d, meanD, meanH) }
	if fitted, ok := species.FitHeightCurve(s.diameters, s.heights); ok {
		within = fitted.Height
	}
	low, high := slices.Min(s.diameters)/2, slices.Max(s.diameters)*1.5
	tallest := 1.25 * max(slices.Max(s.heights), form.TypicalHeight(100))
	return func(d float64) float64 {
		edge := min(max(d, low), high)
		height := within(edge)
		if edge != d {
			height = BreastHeight + (height-BreastHeight)*(form.TypicalHeight(d)-BreastHeight)/(form.TypicalHeight(edge)-BreastHeight)
		}
		return min(height, tallest)
	}
}
