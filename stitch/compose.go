package stitch

import (
	"cmp"
	"context"
	"image"
	"math"
	"sync"
	"sync/atomic"

	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Compose draws the sphere. Of the options it uses Width and Tripod. What no lens saw is transparent.
// The same photos and rig always give the same sphere.
func Compose(ctx context.Context, c *Capture, rig Rig, options Options, progress work.Progress) (*image.RGBA, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	progress.Report("Placing the seam", 0)
	joined, err := Join(ctx, c, rig)
	if err != nil {
		return nil, err
	}
	width := cmp.Or(options.Width, joined.rig.SphereWidth())
	out := image.NewRGBA(image.Rect(0, 0, width, width/2))
	// The tripod's rows are simply not drawn.
	seen := out.SubImage(image.Rect(0, 0, width, int(math.Round(float64(width/2)*(1-options.Tripod/180))))).(*image.RGBA)
	if err := joined.Draw(ctx, seen, sphere.NewEquirect(out.Rect.Size()), sphere.Identity(), progress.Span(0.4, 1)); err != nil {
		return nil, err
	}
	return out, nil
}

// Joined is a capture whose seam has been measured, from which any view can be drawn.
type Joined struct {
	capture *Capture
	rig     Rig
	*seam
}

// Join measures the flow, the tones and the path of the seam.
func Join(ctx context.Context, c *Capture, rig Rig) (*Joined, error) {
	rig, err := c.fitted(rig)
	if err != nil {
		return nil, err
	}
	s, err := measureSeam(ctx, c, &rig)
	if err != nil {
		return nil, err
	}
	return &Joined{c, rig, s}, nil
}

const tileSide = 32 // pixels; a tile is drawn from one lens, or from both and mixed

// Draw fills dst, which must be transparent and start at (0, 0), with a view of the sphere.
func (j *Joined) Draw(ctx context.Context, dst *image.RGBA, projection sphere.Projection, sphereFromView sphere.Rotation, progress work.Progress) error {
	view := sphere.Camera{PlotFromCamera: sphereFromView, Projection: projection}
	centre := sphere.Centre(projection.Bounds())
	here, _ := view.Ray(centre)
	beside, _ := view.Ray(sphere.Pixel{X: centre.X + 1, Y: centre.Y})
	degreesPerPixel := here.Angle(beside).Degrees()
	p := painter{
		Joined: j, view: view, dst: dst,
		mappings:  [2]sphere.Mapping{j.mapping(Front, view), j.mapping(Back, view)},
		footprint: j.pixelsPerDegree * degreesPerPixel,
		cellSide:  8,
	}
	for p.cellSide > 2 && float64(p.cellSide)*degreesPerPixel > 0.75 {
		p.cellSide /= 2
	}
	bands := (dst.Rect.Dy() + tileSide - 1) / tileSide
	var done atomic.Int64
	spare := sync.Pool{New: func() any { return new(scratch) }}
	return work.Each(ctx, bands, func(band int) {
		room := spare.Get().(*scratch)
		p.paintBand(ctx, band*tileSide, room)
		spare.Put(room)
		progress.Report("Drawing the sphere", float64(done.Add(1))/float64(bands))
	})
}
