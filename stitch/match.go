package stitch

import (
	"context"
	"image"
	"math"
	"slices"

	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// match is one thing seen by both lenses.
type match struct {
	pixels [2]sphere.Pixel
	noise  float64 // its standard error in degrees
}

// searchMatches finds patches of the overlap in both lenses to about a third of a degree, given a rough rig.
func searchMatches(ctx context.Context, c *Capture, rig *Rig) ([]match, error) {
	const along, across, spacing = 4, 3, 2 // the patches, in degrees
	const weakest = 0.5
	r := newRing(rig).measured(0.5)
	half := r.halfWidth()
	g := raster{scale: 3, half: half + across}
	p, err := r.textures(ctx, c, g)
	if err != nil {
		return nil, err
	}
	shifts := image.Rect(-3, -10, 3, 6) // the back lens sees near things at a smaller across
	columns := make([][]match, 360/spacing)
	err = work.Each(ctx, len(columns), func(i int) {
		front := spot{along: float64(i * spacing)}
		from, to := r.overlap(front.along)
		from, to = max(from, -float64(half)), min(to, float64(half))
		rows := max(1, math.Floor((to-from)/across))
		for row := range int(rows) {
			// Staggered rows show how the shift changes across the overlap.
			front.across = from + (to-from)*(float64(row)+0.25+0.25*float64(i%3))/rows
			if shift, score := p[Front].search(g.window(front, along, across), p[Back], shifts); score > weakest {
				back := front.plus(spot{float64(shift.X), float64(shift.Y)}, 1/float64(g.scale))
				columns[i] = append(columns[i], match{[2]sphere.Pixel{r.pixel(Front, front), r.pixel(Back, back)}, 0.1})
			}
		}
	})
	return slices.Concat(columns...), err
}

// fineRaster returns the raster that holds the photos' detail, up to a scale, with room round the overlap.
func (r *ring) fineRaster(finest int) raster {
	return raster{scale: min(max(int(math.Round(r.pixelsPerDegree)), 4), finest), half: r.halfWidth() + 3}
}

// refineMatches measures matches again at full detail, and drops those that do not hold up.
func refineMatches(ctx context.Context, c *Capture, rig *Rig, rough []match) ([]match, error) {
	const weakest, noisiest = 0.7, 0.1
	r := newRing(rig).measured(0.5)
	g := r.fineRaster(10)
	p, err := r.textures(ctx, c, g)
	if err != nil {
		return nil, err
	}
	matches := make([]match, len(rough))
	err = work.Each(ctx, len(rough), func(i int) {
		middle, shift := r.locate(rough[i])
		t := p.follow(middle, shift, min(3*g.scale, largestPatch))
		least, _ := t.certainty.eigenvalues()
		if noise := 1 / math.Sqrt(least); t.likeness > weakest && noise < noisiest {
			matches[i] = match{[2]sphere.Pixel{r.pixel(Front, middle.plus(t.shift, 0.5)), r.pixel(Back, middle.plus(t.shift, -0.5))}, noise}
		}
	})
	return slices.DeleteFunc(matches, func(m match) bool { return m.noise == 0 }), err
}

// locate returns the place half way between a match's two rays, and the shift from the back one to the front one.
func (r *ring) locate(m match) (middle, shift spot) {
	front, back := r.spot(r.optics[Front].ray(m.pixels[Front])), r.spot(r.optics[Back].ray(m.pixels[Back]))
	shift = spot{math.Remainder(front.along-back.along, 360), front.across - back.across}
	return back.plus(shift, 0.5), shift
}
