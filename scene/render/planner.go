package render

import (
	"context"
	"math"

	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/render/model"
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

// runCount is how many parts a list is written in, for the cores to share.
const runCount = 16

// scratch is memory that one list after another uses.
type scratch struct {
	around, trees []sighted
	order         []uint64
	runs          [runCount][]draw.Instance // the first has all but the trees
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
	if p.light.Sun != (draw.Colour{}) && !p.NoColour {
		p.shadows, err = p.castShadows(ctx)
	}
	return err
}

func onMap(v sphere.Vec) plot.Point { return plot.Point{X: v.X, Y: v.Y} }

// write fills the list for one camera.
func (p *planner) write(ctx context.Context, camera draw.Camera, list *draw.List) error {
	p.aim(&camera)
	trees, runs := p.sight(ctx), &p.scratch.runs
	err := work.Each(ctx, len(runs), func(i int) {
		w := writer{p, runs[i][:0]}
		if i == 0 {
			w.addScenery()
		} else {
			share := part(trees, i-1, len(runs)-1)
			for t := 0; t < len(share) && ctx.Err() == nil; t++ {
				w.addTree(&share[t])
			}
		}
		runs[i] = w.instances
	})
	if err != nil {
		return err
	}
	var starts [runCount + 1]int
	for i, run := range runs {
		starts[i+1] = starts[i] + len(run)
	}
	*list = draw.List{Camera: camera, Instances: resized(list.Instances, starts[runCount]), Light: p.light, Shadows: p.shadows}
	return work.Each(ctx, len(runs), func(i int) { copy(list.Instances[starts[i]:], runs[i]) })
}

// part returns the ith of n equal parts.
func part[T any](s []T, i, n int) []T { return s[len(s)*i/n : len(s)*(i+1)/n] }

// addScenery adds all but the trees. It alone, of the runs, may add to what the stand keeps.
func (w *writer) addScenery() {
	w.addGround()
	w.addObjects()
	if w.Plants {
		w.addPlants()
	}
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
