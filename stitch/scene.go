package stitch

import (
	"context"
	"image"
	"math"
	"slices"
	"sync"

	"plotsphere/sphere"
)

// scene is what the photos show of the world's directions: where the light is and which way edges run.
type scene struct {
	capture *Capture
	edges   func() []edge // found when first needed
}

// edge is a short, straight piece of an outline in one photo.
type edge struct {
	side     Side
	from, to sphere.Pixel
	weight   float64
}

func newScene(ctx context.Context, c *Capture, rig *Rig) *scene {
	front, back := rig.Front.Circle, rig.Back.Circle
	return &scene{c, sync.OnceValue(func() []edge {
		return slices.Concat(findEdges(ctx, c, Front, front), findEdges(ctx, c, Back, back))
	})}
}

// findEdges returns the blocks of a reduced circle in which the gradients agree on one direction.
func findEdges(ctx context.Context, c *Capture, side Side, circle Circle) (edges []edge) {
	const block, leastCoherence = 8, 0.6
	width := min(768, int(2*circle.Radius)) / block * block
	step := 2 * circle.Radius / float64(width)
	inPhoto := func(p sphere.Pixel) (sphere.Pixel, bool) {
		return sphere.Pixel{X: circle.X - circle.Radius + p.X*step, Y: circle.Y - circle.Radius + p.Y*step}, true
	}
	reduced := image.NewRGBA(image.Rect(0, 0, width, width))
	if c.pictures[side].Warp(ctx, reduced, inPhoto, 1.4*step) != nil {
		return nil // cancelled, which the caller reports
	}
	grey := newStrip(raster{}, reduced)
	for y := 1; y+block < width; y += block {
		for x := 1; x+block < width; x += block {
			centre, _ := inPhoto(sphere.Pixel{X: float64(x + block/2), Y: float64(y + block/2)})
			if circle.distance(centre) > 0.95*circle.Radius {
				continue
			}
			t := grey.gradients(image.Rect(x, y, x+block, y+block))
			least, most := t.eigenvalues()
			if coherence := (most - least) / (most + least + block*block*noiseLevel*noiseLevel); coherence > leastCoherence {
				sin, cos := math.Sincos(math.Atan2(2*t.xy, t.xx-t.yy) / 2)
				edges = append(edges, edge{side, centre, sphere.Pixel{X: centre.X - sin, Y: centre.Y + cos}, (coherence - leastCoherence) / (1 - leastCoherence)})
			}
		}
	}
	return edges
}

// gradients sums the products of Scharr's gradients, which favour no direction.
func (s *strip) gradients(area image.Rectangle) (t tensor) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		above, here, below := s.row(y-1), s.row(y), s.row(y+1)
		for x := area.Min.X; x < area.Max.X; x++ {
			gx := float64(3*(above[x+1]-above[x-1]+below[x+1]-below[x-1])+10*(here[x+1]-here[x-1])) / 32
			gy := float64(3*(below[x-1]-above[x-1]+below[x+1]-above[x+1])+10*(below[x]-above[x])) / 32
			t = tensor{t.xx + gx*gx, t.xy + gx*gy, t.yy + gy*gy}
		}
	}
	return t
}

// line is an edge on the sphere.
type line struct {
	at, normal sphere.Vec // normal is that of its great circle
	weight     float64
}

type lines []line

func (s *scene) lines(o *Optics) lines {
	found := make(lines, len(s.edges()))
	for i, e := range s.edges() {
		at := o[e.side].ray(e.from)
		found[i] = line{at, at.Cross(o[e.side].ray(e.to)).Normalize(), e.weight}
	}
	return found
}

// lean returns the sine of the angle by which a line leans from the vertical, and the cosine of
// its elevation. Round the poles, where crowns and litter are, it returns false.
func (l line) lean(up sphere.Vec) (sine, cosElevation float64, ok bool) {
	height := l.at.Dot(up)
	cosElevation = math.Sqrt(1 - height*height)
	return l.normal.Dot(up) / cosElevation, cosElevation, cosElevation > 0.5
}

// upright is how far from the vertical a stem usually leans, in radians.
const upright = 3 / degreesPerRadian

// support returns the share of the lines' weight that is vertical. By chance it is about 0.03.
func (all lines) support(up sphere.Vec) float64 {
	var vertical, total float64
	for _, l := range all {
		if sine, _, ok := l.lean(up); ok {
			vertical += l.weight * trust(sine/upright)
		}
		total += l.weight
	}
	return vertical / (total + 10) // a handful of lines proves nothing
}

// vertical returns the direction, within about 25 degrees of a guess, that most lines point to.
func (all lines) vertical(up sphere.Vec) sphere.Vec {
	equations, weights := make([]observation, len(all)+1), make([]float64, len(all)+1)
	for i := range equations {
		equations[i].slopes = make([]float64, 2)
	}
	for _, slack := range []float64{8, 6, 4, 3, 2, 2, 1.5, 1.5, 1.5, 1.5} {
		first := up.Ortho()
		second := up.Cross(first)
		for i, l := range all {
			sine, cosElevation, ok := l.lean(up)
			if weights[i] = 0; ok {
				equations[i].slopes[0], equations[i].slopes[1] = l.normal.Dot(first)/cosElevation, l.normal.Dot(second)/cosElevation
				equations[i].value, weights[i] = -sine, l.weight*trust(sine/(slack*upright))
			}
		}
		step := leastSquares(equations, weights)
		up = up.Add(first.Mul(step[0])).Add(second.Mul(step[1])).Normalize()
	}
	return up
}

// skyward returns the side from which most blue light comes. Its length is about 0.3 under an open sky.
func (s *scene) skyward(o *Optics) sphere.Vec {
	const samples = 2000
	var sum sphere.Vec
	var total float64
	for _, side := range sides {
		var own sphere.Vec
		var weight float64
		for i := range samples {
			// Evenly over the lens's hemisphere, in a golden spiral.
			forward := (float64(i) + 0.5) / samples
			sin, cos := math.Sincos(float64(i) * math.Pi * (3 - math.Sqrt(5)))
			d := o[side].sphereFromLens.Apply(sphere.Vec{X: cos * math.Sqrt(1-forward*forward), Y: forward, Z: sin * math.Sqrt(1-forward*forward)})
			p, _ := o[side].pixel(d)
			blue := float64(s.capture.pictures[side].At(p).B)
			own, weight = own.Add(d.Mul(blue)), weight+blue
		}
		sum, total = sum.Add(own), total+weight
	}
	return sum.Mul(1 / (total + 1))
}
