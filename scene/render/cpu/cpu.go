// Package cpu draws a draw list in Go, on all cores.
//
// Faces are set up once and sorted into tiles. Each tile then finds the nearest face at every
// sample, and only after that shades them, so that foliage many layers deep is lit once.
package cpu

import (
	"context"
	"image"
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/sphere/work"
)

// Drawer holds the working memory of Draw, for reuse. The zero value is ready.
type Drawer struct {
	batches [batchCount]batch
}

const (
	tileSide   = 64 // samples; a tile's depths and faces fit the first-level cache
	batchCount = 16
	batchShift = 28 // a sample names its face as batch<<batchShift | index+1, or 0 for none
)

// job is one call of Draw. Its picture is measured in samples, from the camera's axis.
type job struct {
	*Drawer
	list         *draw.List
	target       draw.Target
	samples      int     // each way in a pixel
	stagger      float32 // even rows of samples lie this far to the left, and odd ones to the right
	size, tiles  image.Point
	focal        float32
	axisX, axisY float32 // the place of the camera's axis, counted from the first sample's centre
	eye          draw.Vec
	// fromPlot turns a vector from the eye into x and y times depth, and depth.
	fromPlot draw.Transform
	// rays turns x, y and 1 into the ray in the plot, and shadowRays into the ray in the shadows' space.
	rays, shadowRays draw.Transform
}

var tilePool = sync.Pool{New: func() any { return new(tile) }}

// Draw implements draw.Backend.
func (d *Drawer) Draw(ctx context.Context, list *draw.List, samples int, target draw.Target) error {
	j := d.newJob(list, samples, target)
	ends := shareOut(list.Instances)
	err := work.Each(ctx, batchCount, func(i int) { d.batches[i].setUp(ctx, j, list.Instances[ends[i]:ends[i+1]]) })
	if err != nil {
		return err
	}
	return work.Each(ctx, j.tiles.X*j.tiles.Y, func(i int) {
		t := tilePool.Get().(*tile)
		defer tilePool.Put(t)
		t.rasterise(j, i, fill)
		t.resolve(j)
	})
}

func (d *Drawer) newJob(list *draw.List, samples int, target draw.Target) *job {
	c, scale := &list.Camera, float64(samples)
	j := &job{
		Drawer: d, list: list, target: target, samples: samples, size: c.Size.Mul(samples), eye: draw.Single(c.Position),
		focal: float32(c.Focal * scale), axisX: float32(c.Axis.X*scale - 0.5), axisY: float32(c.Axis.Y*scale - 0.5),
	}
	j.stagger = draw.Stagger(samples)
	j.tiles = j.size.Add(image.Pt(tileSide-1, tileSide-1)).Div(tileSide)
	axes := c.PlotFromCamera.Inverse()
	right, forward, down := draw.Single(axes[0]), draw.Single(axes[1]), draw.Single(axes[2]).Mul(-1)
	j.rays = draw.Transform{X: right.Mul(1 / j.focal), Y: down.Mul(1 / j.focal), Z: forward}
	right, down = right.Mul(j.focal), down.Mul(j.focal)
	j.fromPlot = draw.Transform{
		X: draw.Vec{X: right.X, Y: down.X, Z: forward.X},
		Y: draw.Vec{X: right.Y, Y: down.Y, Z: forward.Y},
		Z: draw.Vec{X: right.Z, Y: down.Z, Z: forward.Z},
	}
	if list.Shadows != nil {
		j.rays.Origin = j.eye
		j.shadowRays = list.Shadows.FromPlot.Mul(j.rays)
	}
	return j
}

// shareOut cuts the instances into runs with about as many faces each, and returns where they end.
func shareOut(instances []draw.Instance) (ends [batchCount + 1]int) {
	cost := func(i int) int { return len(instances[i].Mesh.Faces) + 4 }
	total := 0
	for i := range instances {
		total += cost(i)
	}
	next, sum := 0, 0
	for b := 1; b <= batchCount; b++ {
		for ; next < len(instances) && sum*batchCount < total*b; next++ {
			sum += cost(next)
		}
		ends[b] = next
	}
	return ends
}

func (j *job) face(name uint32) *face {
	return &j.batches[name>>batchShift].faces[name&(1<<batchShift-1)-1]
}
