package render

import (
	"fmt"
	"image"
	"math"
	"testing"

	"plotsphere/scene/draw"
	"plotsphere/scene/species"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// silhouette returns the mean colour and the number of the pixels that show the first tree.
func silhouette(frame *Frame) (mean draw.Colour, area float32) {
	for i, id := range frame.Trees {
		if id == 1 {
			pixel := frame.Image.Pix[4*i:]
			mean, area = mean.Add(draw.Colour{R: float32(pixel[0]), G: float32(pixel[1]), B: float32(pixel[2])}), area+1
		}
	}
	return mean.Mul(1 / area), area
}

// change is how much a switch of level alters a tree, as shares of what it was.
type change struct {
	colour, area float64
	where        string
}

// switches measures each switch of level for one tree, where the automatic levels make it,
// with the camera at a height and a bearing, and at the scale of a sharp 960x720 pane.
func switches(t *testing.T, row int, form species.Form, diameter float64, view View, height float64, frame *Frame) (changes []change) {
	forest := level(typical(form, 0, 0, diameter))
	shape := forest.Tree(0)
	middle, full := shape.Centre((shape.Height+shape.CrownBase)/2), fullWithin(shape)
	for _, step := range []struct {
		distance float64
		to       Detail
		from     Detail
	}{{full, FourPlanes, FullCrowns}, {full, CrossedBillboards, FullCrowns}, {2 * full, OneBillboard, CrossedBillboards}} {
		elevation := sphere.Angle(math.Asin(min((height-middle.Z)/step.distance, 0.8)))
		if step.to == FourPlanes && height > middle.Z {
			continue // they stay upright, as SIBYLA's do, so they are for the ground
		}
		from := middle.Add(sphere.Toward(sphere.FullTurn*sphere.Angle(tree.Chance(uint64(row), 0)), elevation).Mul(step.distance))
		const focal = 1250 // samples
		width, tall := 3.2*shape.WidestRadius(), 1.1*shape.Height+shape.WidestRadius()
		view.Camera = looking(from, shape.Centre(shape.Height/2), image.Point{}, 1)
		view.Camera.Projection = sphere.Perspective{Size: image.Pt(int(focal*width/step.distance), int(focal*tall/step.distance)), Focal: focal}
		view.Quality, view.Detail = Fast, step.from
		before, areaBefore := silhouette(mustRender(t, forest, view, frame))
		view.Detail = step.to
		after, areaAfter := silhouette(mustRender(t, forest, view, frame))
		shift := after.Add(before.Mul(-1))
		changes = append(changes, change{
			float64(draw.Vec{X: shift.R, Y: shift.G, Z: shift.B}.Norm() / draw.Vec{X: before.R, Y: before.G, Z: before.B}.Norm()),
			math.Abs(float64(areaAfter/areaBefore - 1)),
			fmt.Sprintf("%v of %g cm, from %g m up, to %v", form, diameter, height, step.to),
		})
	}
	return changes
}

func TestSwitchingLevelKeepsColourAndArea(t *testing.T) {
	lights := []Light{
		{}, {Sun: sphere.Toward(80*sphere.Degree, 4*sphere.Degree)}, {Sun: sphere.Toward(170*sphere.Degree, 70*sphere.Degree)},
		{Overcast: true}, {Sun: sphere.Toward(290*sphere.Degree, 15*sphere.Degree)},
	}
	var frame Frame
	var worst, mean change
	var all []change
	for row := range 4 * species.FormCount {
		view := View{Light: lights[row%len(lights)], LeafOff: row%7 == 0}
		all = append(all, switches(t, row, species.Form(row/4+1), []float64{40, 8, 22, 55}[row%4], view, []float64{1.6, 1.6, 1.6, 45}[row%4], &frame)...)
	}
	for _, c := range all {
		if !(c.colour < 0.03 && c.area < 0.1) {
			t.Errorf("%s: colour changes by %.1f%% and area by %.1f%%", c.where, 100*c.colour, 100*c.area)
		}
		worst.colour, worst.area = max(worst.colour, c.colour), max(worst.area, c.area)
		mean.colour, mean.area = mean.colour+c.colour/float64(len(all)), mean.area+c.area/float64(len(all))
	}
	t.Logf("%d switches: colour changes by %.1f%% on average and %.1f%% at most; area by %.1f%% and %.1f%%",
		len(all), 100*mean.colour, 100*worst.colour, 100*mean.area, 100*worst.area)
}
