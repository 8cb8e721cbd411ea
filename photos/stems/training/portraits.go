package main

import (
	"context"
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/interp"

	"plotsphere/photos/stems"
	"plotsphere/photos/stems/network"
	forest "plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/sphere"
)

// renderPortraits photographs stems of a random forest. Most are in line with another, which is what makes measuring hard.
func renderPortraits(ctx context.Context, d dice) (portraits []*portrait, err error) {
	const wanted, tries = 40, 2000
	stand, err := randomForest(ctx, d)
	if err != nil {
		return nil, err
	}
	view, trees := randomView(d), stand.Census.Trees
	var frame render.Frame
	for try := 0; try < tries && len(portraits) < wanted; try++ {
		index, metres := d.IntN(len(trees)), 2+9.5*math.Sqrt(d.Float64())
		t := &trees[index]
		if t.Position().Norm() > 18 || t.DiameterCM < 7 || !t.Status.Standing() {
			continue
		}
		eye := t.Position().Add(plot.Turn(plot.Point{Y: metres}, standpoint(d, t, trees, metres)))
		if slices.ContainsFunc(trees, func(t plot.Tree) bool { return t.Position().Sub(eye).Norm() < 1 }) {
			continue
		}
		p, shown, err := renderPortrait(ctx, d, stand, index, stand.Plot.Above(eye, d.between(1.2, 1.9)), view, &frame)
		if err != nil {
			return nil, err
		}
		if shown {
			portraits = append(portraits, p)
		}
	}
	return portraits, nil
}

// standpoint returns the bearing from a tree of a camera at some metres.
func standpoint(d dice, t *plot.Tree, trees []plot.Tree, metres float64) sphere.Angle {
	for range int(d.sometimes(0.65, 200)) {
		other := &trees[d.IntN(len(trees))]
		from := t.Position().Sub(other.Position())
		if apart := from.Norm(); apart > 0.8 && apart < d.scale(4, 25) && other.Status.Standing() && (other.Form == t.Form || d.chance(0.25)) {
			touching := (t.DiameterCM*(metres+apart)/metres + other.DiameterCM) / 200 / apart
			return sphere.Azimuth(sphere.Vec{X: from.X, Y: from.Y}) + sphere.Angle(touching*d.between(-1.05, 1.05))
		}
	}
	return sphere.Degrees(d.between(0, 360))
}

func renderPortrait(ctx context.Context, d dice, stand *forest.Forest, index int, eye sphere.Vec, view render.View, frame *render.Frame) (*portrait, bool, error) {
	shape := stand.Tree(index)
	toward := shape.Centre(plot.BreastHeight).Sub(eye)
	metre := min(d.scale(450, 850)/toward.Norm(), max(16/shape.BreastRadius, 60))
	size := image.Pt(int(metre*(11*shape.BreastRadius+0.3)), int(5.4*metre))
	pinhole := sphere.Perspective{Size: size, Focal: metre * toward.Norm()}
	view.Camera = sphere.Camera{Position: eye, PlotFromCamera: sphere.Facing(toward).WorldFromCamera(), Projection: pinhole}
	if err := render.Render(ctx, stand, view, frame); err != nil {
		return nil, false, err
	}
	project := func(p sphere.Vec) sphere.Pixel {
		at, _ := pinhole.Pixel(view.Camera.PlotFromCamera.Inverse().Apply(p.Sub(eye)))
		return at
	}
	var rows, centres, widths []float64
	for height := min(shape.Height, 1.3+toward.Norm()); height > -0.1; height -= 0.1 {
		centre := shape.Centre(max(height, 0))
		aside := centre.Sub(eye).Cross(sphere.Vec{Z: 1}).Normalize().Mul(shape.StemRadius(max(height, 0)))
		if at := project(centre); len(rows) == 0 || at.Y > rows[len(rows)-1] {
			rows, centres, widths = append(rows, at.Y), append(centres, at.X), append(widths, project(centre.Add(aside)).X-project(centre.Sub(aside)).X)
		}
	}
	var centre, width interp.PiecewiseLinear
	_, _ = centre.Fit(rows, centres), width.Fit(rows, widths) // they never fail
	near := plot.Point{X: shape.Foot.X, Y: shape.Foot.Y}.Sub(plot.Point{X: toward.X, Y: toward.Y}.Normalize().Mul(stems.Flare * shape.BreastRadius))
	s := stem{foot: project(stand.Plot.Above(near, 0)).Y, at: func(y float64) (float64, float64) { return centre.Predict(y), width.Predict(y) }}
	labels := make([]label, size.X*size.Y)
	for i := range labels {
		labels[i] = labelOf(frame.At(i%size.X, i/size.X), stand)
	}
	pixels := &image.RGBA{Pix: slices.Clone(frame.Image.Pix), Stride: frame.Image.Stride, Rect: frame.Image.Rect}
	if d.chance(0.35) {
		smoothBark(d, pixels, labels, metre)
	}
	p, shown := portraitOf(sphere.NewPicture(soften(d, pixels), pinhole), labels, s, index, metre)
	return p, shown, nil
}

// smoothBark gives the stems nearly one colour, with flecks of sun, so that little but their outline tells them apart.
func smoothBark(d dice, pixels *image.RGBA, labels []label, metre float64) {
	bark := surface{
		base: d.among(barks), sun: colour{1.1, 1, 0.9}.times(d.sometimes(0.7, d.between(1.2, 1.8))), grain: d.texture(d.scale(0.01, 0.05), d.scale(0.3, 3)),
		flecks: d.texture(d.scale(0.02, 0.1), d.scale(0.7, 3)), contrast: d.scale(0.01, 0.08), speckle: d.between(0, 0.06),
	}
	share, unlike, w := d.between(0.7, 1), d.scale(0.005, 0.08), pixels.Rect.Dx()
	for i, l := range labels {
		if x, y, own := float64(i%w), float64(i/w), float64(l.stem); l.cover == network.Bark {
			for k, value := range bark.at(x/metre+7*own, y/metre, x, y).times(255 * (1 + unlike*noises[0].at(5*own, 0))) {
				pixels.Pix[4*i+k] = uint8(min(share*value+(1-share)*float64(pixels.Pix[4*i+k]), 255))
			}
		}
	}
}

// paintPortraits paints three stems at about a close-up's scale, most of them with another in line.
func paintPortraits(d dice) (portraits []*portrait) {
	p, distance, metre := newPainter(&scene{}, d), d.between(3, 11), d.between(36, 46)
	p.focal, p.horizon = metre*distance, 0.79*side-metre*p.eye-p.slope*side/2
	var things []thing
	var clicked []int
	for k := range abreast {
		x, width := side*(0.22+0.28*float64(k)), d.scale(8, 27)
		things = append(things, thing{distance, func(_, distance float64) {
			clicked = append(clicked, len(p.stems))
			p.stem(x, distance, width/metre)
		}})
		if other := width * d.scale(0.2, 1.5); d.chance(0.6) {
			things = append(things, thing{distance * d.scale(1.08, 3), func(_, distance float64) {
				p.stem(x+(width+other)/2*d.between(-1.1, 1.1), distance, other*distance/p.focal)
			}})
		}
		if d.chance(0.08) {
			things = append(things, thing{distance * d.between(0.5, 0.9), func(_, distance float64) {
				p.stem(x+d.spread(width/2), distance, d.between(0.1, 0.35)*width*distance/p.focal)
			}})
		}
	}
	s, pixels := p.forest(things...), image.NewRGBA(image.Rect(0, 0, side, side))
	for i, c := range s.colours {
		code := func(k int) uint8 { return uint8(255 * min(max(c[k], 0), 1)) }
		pixels.SetRGBA(i%side, i/side, color.RGBA{code(0), code(1), code(2), 255})
	}
	picture, labels := sphere.NewPicture(pixels, sphere.Perspective{Size: pixels.Rect.Size(), Focal: p.focal}), slices.Clone(s.labels[:])
	for _, index := range clicked {
		if one, shown := portraitOf(picture, labels, s.stems[index], index, metre); shown {
			portraits = append(portraits, one)
		}
	}
	return portraits
}
