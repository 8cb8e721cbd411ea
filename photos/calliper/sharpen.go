package calliper

import (
	"context"
	"math"

	"plotsphere/sphere/robust"
)

// sharpen moves the edges of a fit onto the steepest change of light near the click.
func (s *site) sharpen(ctx context.Context, f fit) (outline, error) {
	const widest, near = 100, 0.6 // columns; metres
	o := f.outline()
	pixel := max(s.finest, o.width()/widest)
	reach := 1.5 * f.pixel / pixel
	rows, err := s.strip(ctx, o, stretch{-1, 1.5, 0.05}, pixel, o.width()/pixel/2+2*reach+5)
	if err != nil {
		return o, err
	}
	for side, e := range f.edges {
		var heights, misses, weights []float64
		for _, r := range rows {
			if r.height < e.hiddenAbove-0.1 {
				miss, clarity := r.steepest(r.crossing(e.curve), reach)
				heights, misses = append(heights, r.height), append(misses, miss*r.pixel)
				weights = append(weights, clarity/(1+square(r.height/near)))
			}
		}
		change := []float64{0, 0} // of the offset and the lean
		for range 4 {
			var line robust.Equations
			line.Add(0, 1, 1, 0) // the fit counts as a row
			line.Add(0, 1, 0, 1)
			for i, height := range heights {
				line.Add(misses[i], weights[i]*robust.Trust((misses[i]-change[0]-change[1]*height)/(0.4*f.pixel)), 1, height)
			}
			change = line.Solve()
		}
		o[side].offset, o[side].lean = o[side].offset+change[0], o[side].lean+change[1]
	}
	return o, nil
}

// steepest returns how far from a column the nearest clear step is, and its clarity from 0 to 1.
// A lens blurs light and a camera blurs codes, so the step is taken between the two.
func (r *row) steepest(column, reach float64) (miss, clarity float64) {
	const gamma, faint = 1.5, 0.05
	light := func(x int) tone {
		c := at(r.rgb, x).Mul(1.0 / 128)
		return tone{X: math.Pow(c.X, gamma), Y: math.Pow(c.Y, gamma), Z: math.Pow(c.Z, gamma)}
	}
	step := func(x int) float64 { return light(x).Distance(light(x - 1)) }
	for x := int(column - reach); x <= int(column+reach)+1; x++ {
		if shift, ok := crest(step(x-1), step(x), step(x+1)); ok {
			off := float64(x) + shift - column
			if c := math.Exp(-square(off/reach)) / (1 + square(faint/step(x))); c > clarity {
				miss, clarity = off, c
			}
		}
	}
	return miss, clarity
}
