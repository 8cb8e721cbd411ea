package studio

import (
	"cmp"
	"context"
	"errors"
	"image"
	"image/draw"
	"maps"
	"slices"

	"plotsphere/photos/imagefile"
	"plotsphere/photos/simulated"
	"plotsphere/photos/view"
	"plotsphere/scene/diagram"
	"plotsphere/scene/sketch"
	"plotsphere/sphere/work"
)

// SlideSize is the size of an exported figure, unless another is asked for.
var SlideSize = image.Pt(1920, 1080)

// Request is one picture to paint.
type Request struct {
	Source  *Source
	State   State
	Size    image.Point // in pixels; the text grows with it
	Palette diagram.Palette
}

// Picture is a painted figure.
type Picture struct {
	Image    *image.RGBA
	Rough    bool // it was painted in a hurry, and a finer one is to be had
	Readings map[Reading]float64

	scale  float64 // pixels to a unit of the layout
	panels []panel
}

// Painter paints figures. It keeps the photos and the parts that seldom change, so one goroutine uses it at a time.
type Painter struct {
	bench bench
	day   *fieldDay // nil until it is needed
	still memo[Request, *Picture]
}

// Paint paints a figure. In a hurry it takes some tens of milliseconds, and may be rough or only say what is being made.
func (p *Painter) Paint(ctx context.Context, r Request, hurry bool, progress work.Progress) (*Picture, error) {
	if p.bench.Source != r.Source {
		p.bench = bench{Source: r.Source, world: simulated.Forest{Forest: r.Source.forest}}
	}
	figure, key := r.State.Figure(), r
	key.State = r.State.without(figure.moving...)
	over := func(base *Picture, paint func(*sheet) error) (*Picture, error) {
		s := &sheet{ctx: ctx, Painter: p, Request: r, Picture: base, hurry: hurry, progress: progress}
		s.canvas = sketch.NewRaster(base.Image, base.scale)
		if paint == nil {
			return base, nil
		}
		return base, paint(s)
	}
	picture, err := p.still.get(key, func() (*Picture, error) { return over(blank(r), figure.still) })
	if err == nil {
		p.still.made = !picture.Rough
		picture, err = over(picture.copied(), figure.live)
	}
	if errors.Is(err, errSlow) {
		return over(blank(r), func(s *sheet) error {
			s.Rough = true
			s.text(s.canvas.Size().Mul(0.5), "Taking the photos…", sketch.Middle)
			return nil
		})
	}
	return picture, err
}

func blank(r Request) *Picture {
	p := &Picture{Image: image.NewRGBA(image.Rectangle{Max: r.Size}), Readings: map[Reading]float64{}}
	p.scale = min(float64(r.Size.X)/leastWidth, float64(r.Size.Y)/leastHeight)
	draw.Draw(p.Image, p.Image.Rect, image.NewUniform(r.Palette.Paper), image.Point{}, draw.Src)
	return p
}

func (p Picture) copied() *Picture {
	pixels := *p.Image
	pixels.Pix = slices.Clone(pixels.Pix)
	p.Image, p.Readings, p.panels = &pixels, maps.Clone(p.Readings), slices.Clone(p.panels)
	return &p
}

// CheckSize refuses a size that no figure fits, or that is too large.
func CheckSize(size image.Point) error {
	if size.X < leastWidth/3 || size.Y < leastHeight/3 {
		return errors.New("a figure needs at least 320x160 pixels; give a larger size")
	}
	return view.CheckSize(size)
}

// Save paints a figure and writes it as a picture file.
func (p *Painter) Save(ctx context.Context, path string, r Request, progress work.Progress) (*Picture, error) {
	if err := cmp.Or(CheckSize(r.Size), imagefile.CheckOutput(path, r.Source.Files...)); err != nil {
		return nil, err
	}
	picture, err := p.Paint(ctx, r, false, progress)
	if err != nil {
		return nil, err
	}
	return picture, imagefile.Save(path, picture.Image, imagefile.Metadata{})
}
