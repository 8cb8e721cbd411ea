package render

import (
	"context"
	"image"
	"slices"

	"plotsphere/scene"
	"plotsphere/scene/draw"
	"plotsphere/scene/render/cpu"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Frame is a rendered picture, which the next Render into it overwrites. It also keeps what the
// next picture can use again, so keep one for each pane. The zero value is ready.
type Frame struct {
	Image    *image.RGBA // opaque and tightly packed
	Distance []float32   // by rows: metres from the camera; +Inf for the sky
	Trees    []uint32    // by rows: the index in Census.Trees plus 1; 0 for none

	// Card, if not nil, is asked to draw first, and the Go renderer draws whatever it fails to.
	// Its pictures differ a little with the driver, so they are for showing, not for measuring or saving.
	Card draw.Backend

	tags   []uint32
	camera sphere.Camera

	stand    *stand
	specimen *grownSpecimen
	list     draw.List
	scratch  scratch
	drawer   cpu.Drawer
}

// Part is a kind of thing that a pixel can show.
type Part int

// The parts.
const (
	Sky Part = iota
	Ground
	Crown
	Stem
	Foot  // the lowest FootHeight of a standing stem
	Stump // a stump, or a stem that is falling or lies
	Rod
	Crystal // the sphere or its stand
	Scenery // plants, the avatar and the surrounding forest

	wholeTree // a user's model, whose parts are told apart by height
)

// FootHeight is where a foot ends and the stem begins, in metres.
const FootHeight = 0.6

// OfTree reports whether the part belongs to a tree of the census.
func (p Part) OfTree() bool { return p >= Crown && p <= Stump || p == wholeTree }

const partShift = 24

// tag names a part of the tree or rod with that index, or of nothing for -1.
func tag(part Part, index int) uint32 { return uint32(part)<<partShift | uint32(index+1) }

// Hit is what a pixel shows.
type Hit struct {
	Part     Part
	Index    int        // of the tree or the rod; otherwise -1
	Point    sphere.Vec // in the plot; zero for the sky
	Distance float64    // metres
}

// At returns what a pixel shows. Outside the picture, and in a ColourOnly one, that is the sky.
func (f *Frame) At(x, y int) Hit {
	if len(f.tags) == 0 || !image.Pt(x, y).In(f.Image.Rect) {
		return Hit{Index: -1}
	}
	at := y*f.Image.Rect.Dx() + x
	hit := Hit{Part: Part(f.tags[at] >> partShift), Index: int(f.tags[at]&(1<<partShift-1)) - 1, Distance: float64(f.Distance[at])}
	if hit.Part == Sky {
		return hit
	}
	ray, _ := f.camera.Ray(sphere.Pixel{X: float64(x) + 0.5, Y: float64(y) + 0.5})
	hit.Point = f.camera.Position.Add(ray.Mul(hit.Distance))
	if hit.Part == Stem || hit.Part == wholeTree {
		shape := f.stand.Tree(hit.Index)
		switch height := hit.Point.Z - shape.Foot.Z; {
		case height < FootHeight:
			hit.Part = Foot
		case hit.Part == wholeTree && height > shape.CrownBase:
			hit.Part = Crown
		default:
			hit.Part = Stem
		}
	}
	return hit
}

// prepare sizes the frame for a view, and drops what it kept of another forest.
func (f *Frame) prepare(forest *scene.Forest, view *View) {
	size := view.Camera.Projection.Bounds()
	pixels := size.X * size.Y
	if f.Image == nil || f.Image.Rect.Size() != size {
		var old []uint8
		if f.Image != nil {
			old = f.Image.Pix
		}
		f.Image = &image.RGBA{Pix: resized(old, 4*pixels), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
	}
	if view.ColourOnly {
		pixels = 0
	}
	f.Distance, f.Trees, f.tags = resized(f.Distance, pixels), resized(f.Trees, pixels), resized(f.tags, pixels)
	f.camera = view.Camera
	if f.stand == nil || f.stand.Forest != forest || f.stand.surrounded != view.Surroundings || f.stand.winter != view.LeafOff {
		f.stand = newStand(forest, view.Surroundings, view.LeafOff)
	}
}

func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// listTrees fills Trees from the tags.
func (f *Frame) listTrees(ctx context.Context) error {
	var masks [256]uint32
	for part := range wholeTree + 1 {
		if part.OfTree() {
			masks[part] = 1<<partShift - 1
		}
	}
	const run = 1 << 16
	return work.Each(ctx, (len(f.tags)+run-1)/run, func(i int) {
		tags := f.tags[i*run : min((i+1)*run, len(f.tags))]
		trees := f.Trees[i*run:][:len(tags)]
		for at, t := range tags {
			trees[at] = t & masks[t>>partShift]
		}
	})
}
