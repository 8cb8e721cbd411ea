package canopy

import (
	"context"
	"fmt"
	"image"
	"math"

	"gonum.org/v1/gonum/floats"

	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Sky is a picture that shows the sky, in any projection.
type Sky struct {
	Picture         *sphere.Picture
	PlotFromPicture sphere.Rotation
}

// histogram holds the solid angle that has each code in the blue channel.
type histogram [256]float64

// Tally is a sky, counted by cell and by brightness.
type Tally struct {
	Grid Grid // filled
	Otsu int  // the automatic threshold

	cells  []histogram // by rings; the last is the rest of the sky above the horizon
	levels [256]int
}

// Count lays a grid over a sky.
func Count(ctx context.Context, sky Sky, grid Grid) (*Tally, error) {
	if err := grid.Check(); err != nil {
		return nil, err
	}
	grid = grid.Filled()
	t := &Tally{Grid: grid, cells: make([]histogram, grid.Rings*grid.Segments+1)}
	bounds := sky.Picture.Pixels().Rect
	const bands = 16 // each has cells of its own, so that the sums do not depend on the order of work
	var plains [bands]histogram
	counted, height := make([][]histogram, bands), (bounds.Dy()/bands/tileSide+1)*tileSide
	if err := work.Each(ctx, bands, func(band int) {
		c := counter{Sky: sky, grid: grid, cells: make([]histogram, len(t.cells)), plain: &plains[band]}
		for y := band * height; y < (band+1)*height && ctx.Err() == nil; y += tileSide {
			for x := 0; x < bounds.Dx(); x += tileSide {
				c.tile(image.Rect(x, y, x+tileSide, y+tileSide).Intersect(bounds))
			}
		}
		counted[band] = c.cells
	}); err != nil {
		return nil, err
	}
	var all, plain histogram
	for band, cells := range counted {
		floats.Add(plain[:], plains[band][:])
		for cell := range cells {
			for code, solid := range &cells[cell] {
				t.cells[cell][code] += solid
				all[code] += solid
			}
		}
	}
	t.levels = linearLevels(&all)
	t.Otsu = belowTheSky(otsu(&all, &t.levels), &all, &plain, &t.levels)
	return t, t.checkCover()
}

func (t *Tally) checkCover() error {
	for i, ring := range t.gaps(0) {
		seen := false
		for _, gap := range ring.Segments {
			seen = seen || gap != nil
		}
		if !seen {
			return fmt.Errorf("the picture shows nothing from %.4g to %.4g degrees from the zenith; choose rings within what it shows",
				t.Grid.Zenith(float64(i)).Degrees(), t.Grid.Zenith(float64(i+1)).Degrees())
		}
	}
	return nil
}

// IsSky reports whether a code in the blue channel is brighter than a threshold.
func (t *Tally) IsSky(blue uint8, threshold int) bool { return t.levels[blue] > threshold }

// Figures returns the figures for a threshold, or for Otsu's if that is 0.
func (t *Tally) Figures(threshold int) *Figures {
	if threshold == 0 {
		threshold = t.Otsu
	}
	figures := &Figures{Threshold: threshold, Rings: t.gaps(threshold)}
	figures.sum(t.Grid)
	return figures
}

func (t *Tally) gaps(threshold int) []Ring {
	rings := make([]Ring, t.Grid.Rings)
	for cell := range len(t.cells) - 1 {
		var open, all float64
		for code, solid := range &t.cells[cell] {
			if all += solid; t.IsSky(uint8(code), threshold) {
				open += solid
			}
		}
		var gap *float64
		if all > 0 {
			gap = new(open / all)
		}
		ring := &rings[cell/t.Grid.Segments]
		ring.Segments = append(ring.Segments, gap)
	}
	return rings
}

const (
	tileSide = 16
	noCell   = -1 // below the horizon, or outside the picture's circle
)

type counter struct {
	Sky
	grid  Grid
	cells []histogram
	plain *histogram // of the pixels that are plainly sky

	solid   float64 // the solid angle of a pixel of the tile in hand
	isPlain bool    // that tile is plain sky
}

// tile counts a small rectangle, all of whose pixels are taken to span the same solid angle.
func (c *counter) tile(r image.Rectangle) {
	if r.Empty() {
		return
	}
	middle := sphere.Pixel{X: float64(r.Min.X+r.Max.X) / 2, Y: float64(r.Min.Y+r.Max.Y) / 2}
	here := c.direction(middle)
	right := c.direction(sphere.Pixel{X: middle.X + 1, Y: middle.Y})
	below := c.direction(sphere.Pixel{X: middle.X, Y: middle.Y + 1})
	c.solid, c.isPlain = right.Sub(here).Cross(below.Sub(here)).Norm(), isPlainSky(c.Picture.Pixels(), r)
	c.split(r)
}

// direction is in the picture's own frame, and goes on past a fish-eye's circle.
func (c *counter) direction(p sphere.Pixel) sphere.Vec {
	d, shown := c.Picture.Projection().Direction(p)
	if fisheye, ok := c.Picture.Projection().(sphere.Fisheye); ok && !shown {
		d = fisheye.Ray(p)
	}
	return d
}

// split counts a rectangle whose corners lie in one cell as a whole, and any other by quarters.
func (c *counter) split(r image.Rectangle) {
	if r.Empty() {
		return
	}
	cell, last := c.cellAt(r.Min.X, r.Min.Y), r.Max.Sub(image.Pt(1, 1))
	if last != r.Min && (c.cellAt(last.X, last.Y) != cell || c.cellAt(r.Min.X, last.Y) != cell || c.cellAt(last.X, r.Min.Y) != cell) {
		middle := r.Min.Add(r.Max).Div(2)
		for _, corner := range [4]image.Point{r.Min, r.Max, {r.Min.X, r.Max.Y}, {r.Max.X, r.Min.Y}} {
			c.split(image.Rect(corner.X, corner.Y, middle.X, middle.Y))
		}
		return
	}
	if cell == noCell {
		return
	}
	pixels, counts, solid := c.Picture.Pixels(), &c.cells[cell], c.solid
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for row := pixels.Pix[pixels.PixOffset(r.Min.X, y):][:4*r.Dx()]; len(row) >= 4; row = row[4:] {
			if row[3] != 0 { // a gap between a sphere's halves is transparent
				if counts[row[2]] += solid; c.isPlain {
					c.plain[row[2]] += solid
				}
			}
		}
	}
}

func (c *counter) cellAt(x, y int) int {
	d, shown := c.Picture.Projection().Direction(sphere.Pixel{X: float64(x) + 0.5, Y: float64(y) + 0.5})
	if d = c.PlotFromPicture.Apply(d); !shown || d.Z < 0 {
		return noCell
	}
	g := c.grid
	ring := (90 - sphere.Elevation(d).Degrees() - g.MinZenith) / (g.MaxZenith - g.MinZenith) * float64(g.Rings)
	if ring < 0 || ring >= float64(g.Rings) {
		return len(c.cells) - 1
	}
	segment := math.Floor(float64(sphere.Azimuth(d)/sphere.FullTurn) * float64(g.Segments))
	return int(ring)*g.Segments + (int(segment)+g.Segments)%g.Segments
}
