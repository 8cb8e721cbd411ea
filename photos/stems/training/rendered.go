package main

import (
	"context"
	"image"
	"math"
	"strconv"

	"plotsphere/photos/stems"
	"plotsphere/photos/stems/network"
	forest "plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/scene/species"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// panorama is a rendered band round the horizon, with its truth.
type panorama struct {
	picture *image.RGBA
	labels  []label
	stems   []stem // one for each tree of the census
}

// reach is half the side of a stand, in metres. The renderer invents the trees beyond it.
const reach = 45.0

// randomForest returns a stand round the origin, with saplings, thickets and logs.
func randomForest(ctx context.Context, d dice) (*forest.Forest, error) {
	slope, wave, altitude := plot.Point{X: d.spread(0.13), Y: d.spread(0.13)}, d.between(0, 0.7), d.between(100, 1500)
	ground, err := plot.SampleTerrain(ctx, plot.Bounds([]plot.Point{{X: -130, Y: -130}, {X: 130, Y: 130}}), 2, func(p plot.Point) float64 {
		return altitude + slope.Dot(p) + wave*math.Sin(p.X/6+altitude)*math.Cos(p.Y/8)
	})
	if err != nil {
		return nil, err
	}
	forms := make([]species.Form, 1+d.IntN(7))
	for i := range forms {
		forms[i] = species.Form(1 + d.IntN(species.FormCount))
	}
	var census plot.Census
	plant := func(perSquareMetre, within float64, grow func(*plot.Tree)) {
		for range d.count(perSquareMetre * 4 * within * within) {
			t := plot.Tree{
				ID: strconv.FormatUint(d.Uint64(), 36), Form: forms[d.IntN(len(forms))], X: d.between(-within, within), Y: d.between(-within, within), DiameterHeight: plot.BreastHeight,
				Lean: sphere.Degrees(0.1 + math.Abs(d.spread(2.5))), LeanAzimuth: sphere.Degrees(d.between(0, 360)), Estimated: plot.Estimated{CrownBase: true, CrownRadii: true},
			}
			if grow(&t); t.Position().Norm() > 1.3 {
				t.Height = t.Form.TypicalHeight(t.DiameterCM) * d.between(0.85, 1.15)
				census.Trees = append(census.Trees, t)
			}
		}
	}
	density := d.scale(0.025, 0.11)
	grown := func(t *plot.Tree) { t.DiameterCM = min(max(6.5/math.Sqrt(density)*math.Exp(d.spread(0.42)), 8), 90) }
	plant(density, reach, grown)
	plant(d.between(0, 0.012), 22, func(t *plot.Tree) { grown(t); t.Status = plot.Fallen })
	plant(d.between(0, 0.04), 30, func(t *plot.Tree) { t.DiameterCM = d.between(2, 7) })
	census.EstimateSizes()
	// Young trees that are green to the ground hide feet and whole stems, and must not pass for the ground.
	first := len(census.Trees)
	plant(d.scale(0.006, 0.06), 22, func(t *plot.Tree) {
		if t.DiameterCM = d.between(2, 6); d.chance(0.6) {
			t.Form = []species.Form{species.NorwaySpruce, species.SilverFir}[d.IntN(2)]
		}
	})
	for i := range census.Trees[first:] {
		t, radius := &census.Trees[first+i], d.between(0.5, 1.5)
		t.Height, t.CrownBase, t.CrownRadii = d.between(1.5, 7), d.between(0, 0.3), [4]float64{radius, radius, radius, radius}
	}
	stand := &plot.Plot{Terrain: ground, Boundary: plot.Corners(plot.Bounds([]plot.Point{{X: -reach, Y: -reach}, {X: reach, Y: reach}})), Censuses: []plot.Census{census}}
	return forest.New(stand, stand.Latest()), nil
}

// randomView returns a season and a light, for any camera.
func randomView(d dice) render.View {
	return render.View{
		Plants: true, Surroundings: true, LeafOff: d.chance(0.15),
		Light: render.Light{Sun: sphere.Toward(sphere.Degrees(d.between(0, 360)), sphere.Degrees(d.between(10, 65))), Overcast: d.chance(0.3), Mist: d.sometimes(0.4, d.between(0, 0.5))},
	}
}

func renderForest(ctx context.Context, d dice) (*panorama, error) {
	stand, err := randomForest(ctx, d)
	if err != nil {
		return nil, err
	}
	focal := 690 / math.Exp2(float64(max(d.IntN(5)-2, 0)))
	size := image.Pt(int(2*math.Pi*focal), int(300+focal/2))
	projection := sphere.Equirect{Size: size, Full: sphere.Pixel{X: 2 * math.Pi * focal, Y: math.Pi * focal}, Offset: sphere.Pixel{Y: math.Pi*focal/2 - 0.42*float64(size.Y)}}
	eye := stand.Plot.Above(plot.Point{}, d.between(1.2, 1.9))
	var frame render.Frame
	view := randomView(d)
	view.Camera = sphere.Camera{Position: eye, PlotFromCamera: sphere.Identity(), Projection: projection}
	if err := render.Render(ctx, stand, view, &frame); err != nil {
		return nil, err
	}
	p := &panorama{picture: frame.Image, labels: make([]label, size.X*size.Y)}
	for i := range stand.Census.Trees {
		p.stems = append(p.stems, projectStem(stand.Tree(i), stand.Plot, eye, projection))
	}
	return p, work.Each(ctx, size.Y, func(y int) {
		for x := range size.X {
			p.labels[y*size.X+x] = labelOf(frame.At(x, y), stand)
		}
	})
}

func labelOf(hit render.Hit, stand *forest.Forest) label {
	const ankle = 0.25 // metres
	switch {
	case hit.Part == render.Stem || hit.Part == render.Foot:
		return label{cover: network.Bark, stem: uint16(hit.Index + 1)}
	case hit.Part == render.Stump:
		return label{cover: network.Log}
	case hit.Part == render.Ground, hit.Part == render.Scenery && hit.Point.Z < stand.Plot.Above(plot.Point{X: hit.Point.X, Y: hit.Point.Y}, ankle).Z:
		return label{cover: network.Ground}
	}
	return label{cover: network.Foliage, vague: hit.Part == render.Scenery && hit.Distance > reach}
}

func projectStem(shape *tree.Shape, stand *plot.Plot, eye sphere.Vec, projection sphere.Equirect) stem {
	level := func(height float64) plot.Point {
		centre := shape.Centre(height).Sub(eye)
		return plot.Point{X: centre.X, Y: centre.Y}
	}
	near := level(0).Sub(level(0).Normalize().Mul(stems.Flare * shape.BreastRadius))
	foot, _ := projection.Pixel(stand.Above(near, 0).Sub(eye).Normalize())
	return stem{foot: foot.Y, distance: near.Norm(), at: func(y float64) (centre, width float64) {
		toward, _ := projection.Direction(sphere.Pixel{X: 1, Y: y})
		rise, height := toward.Z/math.Sqrt(1-toward.Z*toward.Z), 0.0
		for range 2 { // a leaning stem's distance changes with its height
			height = min(max(eye.Z+rise*level(height).Norm()-shape.Foot.Z, 0), shape.Height)
		}
		at, _ := projection.Pixel(shape.Centre(height).Sub(eye).Normalize())
		return at.X, projection.Full.X / math.Pi * math.Asin(min(shape.StemRadius(height)/level(height).Norm(), 1))
	}}
}
