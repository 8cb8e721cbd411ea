package render

import (
	"cmp"
	"context"
	"math"
	"slices"

	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/render/model"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// planner writes the draw lists of one view. Its choices depend on where the camera is,
// never on where it looks or how many pixels it has, so all faces of a cube agree,
// and so do a moving picture and the sharp one that follows it.
type planner struct {
	View
	ownCrown *model.Model // a specimen's, in place of the shared ones

	stand   *stand
	scratch *scratch
	eye     draw.Vec
	under   plot.Point // the camera, on the map
	reach   float64    // metres; nothing farther can be seen
	zoom    float64    // how much nearer things look than through a normal lens; at least 1
	light   draw.Light
	shadows *draw.Shadows
	sides   [4]draw.Vec // of the current camera's pyramid, as unit normals pointing inward
}

// scratch is memory that one list after another uses.
type scratch struct {
	trees []sighted
	runs  [16]writer // the first has all but the trees
}

// sighted is a tree that may be in the picture.
type sighted struct {
	*tree.Shape
	index    int     // in the census; -1 for the surrounding forest
	distance float32 // of its foot
	canopy   canopy  // over its foot
}

// writer adds instances to a run of the list.
type writer struct {
	*planner
	instances []draw.Instance
}

// begin settles what all of a view's lists share.
func (p *planner) begin(ctx context.Context, f *Frame) (err error) {
	position := p.Camera.Position
	p.stand, p.scratch, p.eye, p.under = f.stand, &f.scratch, draw.Single(position), onMap(position)
	height := position.Z - p.stand.Plot.Terrain.Elevation(p.under)
	p.reach, p.zoom = p.Light.visibility(height), 1
	if p.Surroundings {
		p.reach = min(p.reach, math.Hypot(surroundingsReach, height))
	}
	if pinhole, ok := p.Camera.Projection.(sphere.Perspective); ok {
		p.zoom = min(max(1.2*pinhole.Focal/float64(max(pinhole.Size.X, pinhole.Size.Y)), 1), 3)
	}
	const cloudSpeed = 0.002 // of their texture, each second
	p.light = p.Light.resolve(p.reach, cloudSpeed*p.Wind*p.Time)
	p.stand.forgetIfFull()
	if p.light.Sun != (draw.Colour{}) {
		p.shadows, err = p.castShadows(ctx)
	}
	return err
}

func onMap(v sphere.Vec) plot.Point { return plot.Point{X: v.X, Y: v.Y} }

// write fills the list for one camera.
func (p *planner) write(ctx context.Context, camera draw.Camera, list *draw.List) error {
	p.aim(&camera)
	trees, runs := p.sight(), &p.scratch.runs
	err := work.Each(ctx, len(runs), func(i int) {
		runs[i] = writer{p, runs[i].instances[:0]}
		if i == 0 {
			runs[i].addScenery()
			return
		}
		for t := len(trees) * (i - 1) / (len(runs) - 1); t < len(trees)*i/(len(runs)-1) && ctx.Err() == nil; t++ {
			runs[i].addTree(&trees[t])
		}
	})
	instances := list.Instances[:0]
	for i := range runs {
		instances = append(instances, runs[i].instances...)
	}
	*list = draw.List{Camera: camera, Instances: instances, Light: p.light, Shadows: p.shadows}
	return err
}

// addScenery adds all but the trees. It alone, of the runs, may add to what the stand keeps.
func (w *writer) addScenery() {
	w.addGround()
	w.addObjects()
	if w.Plants {
		w.addPlants()
	}
}

func (p *planner) aim(camera *draw.Camera) {
	width, height := float64(camera.Size.X), float64(camera.Size.Y)
	corners := [...]sphere.Pixel{{}, {X: width}, {X: width, Y: height}, {Y: height}, {}}
	for i := range p.sides {
		p.sides[i] = draw.Single(camera.Ray(corners[i]).Cross(camera.Ray(corners[i+1])).Normalize())
	}
}

// sees reports whether anything within a radius of the line from a to b may be in the picture.
func (p *planner) sees(a, b draw.Vec, radius float32) bool {
	a, b = a.Sub(p.eye), b.Sub(p.eye)
	for _, side := range &p.sides {
		if side.Dot(a) < -radius && side.Dot(b) < -radius {
			return false
		}
	}
	return true
}

// sight returns the trees that may be in the picture, nearest first.
func (p *planner) sight() []sighted {
	trees := p.scratch.trees[:0]
	for index, s := range p.stand.treesNear(p.under, p.reach) {
		foot, radius := draw.Single(s.Foot), 2*s.WidestRadius()+s.BreastRadius
		distance := foot.Sub(p.eye).Norm()
		if float64(distance) > p.vanishing(s) || !p.sees(foot, foot, float32(radius+s.Height*s.Axis.Norm())) {
			continue
		}
		if index >= 0 && !p.stand.Stands(index) {
			radius += s.Height // it may lie in any direction
		}
		if p.sees(foot, draw.Single(s.Centre(s.Height)), float32(radius)) {
			trees = append(trees, sighted{s, index, distance, p.stand.canopyAt(onMap(s.Foot))})
		}
	}
	slices.SortFunc(trees, func(a, b sighted) int { return cmp.Compare(a.distance, b.distance) })
	p.scratch.trees = trees
	return trees
}

// vanishing returns the distance at which a tree is lost in the mist, or too small to matter.
func (p *planner) vanishing(s *tree.Shape) float64 {
	return min(p.reach, (30+50*s.Height)*p.zoom)
}

// add appends an instance with no light yet, and returns it for changes.
func (w *writer) add(piece draw.Piece, plotFromMesh draw.Transform, tag uint32) *draw.Instance {
	w.instances = append(w.instances, draw.Instance{
		Piece: piece, PlotFromMesh: plotFromMesh, Tiling: draw.Once, Tint: draw.White, Open: 1, Stipple: draw.Solid, Tag: tag,
	})
	return &w.instances[len(w.instances)-1]
}

// addSolid appends an instance whose mesh has true normals, and returns it for changes.
func (w *writer) addSolid(piece draw.Piece, plotFromMesh draw.Transform, tag uint32) *draw.Instance {
	in := w.add(piece, plotFromMesh, tag)
	in.Sky, in.Sun = w.solidLight(&plotFromMesh)
	return in
}
