package render

import (
	"context"
	"image"
	"math"
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/render/cpu"
	"plotsphere/scene/render/model"
	"plotsphere/scene/species"
	"plotsphere/scene/texture"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Shadows are pictures from the sun, in tiles that are fixed to the plot.
// A walk only adds tiles at the edge, so no shadow ever shifts or flickers.
const (
	shadowTexel   = 0.07 // metres
	shadowTile    = shadowTexel * draw.ShadowSide
	shadowReach   = 42.0  // metres from the camera
	longestShadow = 110.0 // metres
	sunAway       = 20_000.0
)

// shadowCache holds the tiles near the camera, for one sun.
type shadowCache struct {
	toSun    draw.Vec
	ownCrown *model.Model
	tiles    map[image.Point]*draw.ShadowTile
}

// sunView is the plot from the sun: x to the right and y down, in tiles, and z towards the sun, in metres.
type sunView struct{ plotFromCamera, fromPlot sphere.Rotation }

func newSunView(toSun sphere.Vec) sunView {
	v := sunView{plotFromCamera: sphere.Facing(toSun.Mul(-1)).WorldFromCamera()}
	axes := v.plotFromCamera.Inverse()
	v.fromPlot = sphere.Rotation{axes[0].Mul(1 / shadowTile), axes[2].Mul(-1 / shadowTile), axes[1].Mul(-1)}
	return v
}

// castShadows returns the shadows round the camera.
func (p *planner) castShadows(ctx context.Context) (*draw.Shadows, error) {
	cache := &p.stand.shadows
	if cache.toSun != p.light.ToSun || cache.ownCrown != p.ownCrown {
		*cache = shadowCache{toSun: p.light.ToSun, ownCrown: p.ownCrown}
	}
	view := newSunView(p.light.ToSun.Double())
	// Tiles are needed for a ball round the ground under the camera.
	ground := p.stand.Plot.Above(p.under, 0)
	centre := view.fromPlot.Apply(ground)
	tiles, missing, area := map[image.Point]*draw.ShadowTile{}, []image.Point{}, image.Rectangle{}
	for key := range blocksNear(onMap(centre), shadowReach/shadowTile, 1) {
		area = area.Union(image.Rectangle{key, key.Add(image.Pt(1, 1))})
		if tiles[key] = cache.tiles[key]; tiles[key] == nil {
			missing = append(missing, key)
		}
	}
	if len(missing) > 0 {
		casters, drawn := p.casters(view, missing), make([]*draw.ShadowTile, len(missing))
		if err := work.Each(ctx, len(missing), func(i int) { drawn[i] = p.drawShadowTile(ctx, view, missing[i], casters[i]) }); err != nil {
			return nil, err
		}
		for i, key := range missing {
			tiles[key] = drawn[i]
		}
	}
	cache.tiles = tiles

	shadows := &draw.Shadows{Columns: area.Dx(), Rows: area.Dy(), Tiles: make([]*draw.ShadowTile, area.Dx()*area.Dy()), Reach: shadowReach}
	for key, tile := range tiles {
		shadows.Tiles[(key.Y-area.Min.Y)*area.Dx()+key.X-area.Min.X] = tile
	}
	inTexels := sphere.Rotation{view.fromPlot[0].Mul(draw.ShadowSide), view.fromPlot[1].Mul(draw.ShadowSide), view.fromPlot[2]}
	shadows.FromPlot = draw.Placed(sphere.Vec{X: float64(-area.Min.X), Y: float64(-area.Min.Y)}.Mul(draw.ShadowSide), inTexels, draw.Vec{X: 1, Y: 1, Z: 1})
	return shadows, nil
}

// casters returns the standing trees that may shade each of some tiles.
func (p *planner) casters(view sunView, keys []image.Point) [][]*tree.Shape {
	casters := make([][]*tree.Shape, len(keys))
	for index, t := range p.stand.treesNear(p.under, shadowReach+longestShadow) {
		if index >= 0 && !p.stand.Stands(index) {
			continue
		}
		foot, tip := onMap(view.fromPlot.Apply(t.Foot)), onMap(view.fromPlot.Apply(t.Centre(t.Height)))
		box := plot.Bounds([]plot.Point{foot, tip}).ExpandedByMargin((2*t.WidestRadius() + t.BreastRadius) / shadowTile)
		covered := image.Rectangle{blockAt(box.Lo(), 1), blockAt(box.Hi(), 1).Add(image.Pt(1, 1))}
		for i, key := range keys {
			if key.In(covered) {
				casters[i] = append(casters[i], t)
			}
		}
	}
	return casters
}

var noShadow = sync.OnceValue(func() *draw.ShadowTile {
	tile := new(draw.ShadowTile)
	for i := range tile {
		tile[i] = -math.MaxFloat32
	}
	return tile
})

var shadowDrawers = sync.Pool{New: func() any { return new(cpu.Drawer) }}

func (p *planner) drawShadowTile(ctx context.Context, view sunView, key image.Point, casters []*tree.Shape) *draw.ShadowTile {
	if len(casters) == 0 {
		return noShadow()
	}
	tile, toSun, w := new(draw.ShadowTile), p.light.ToSun, writer{planner: p}
	for _, t := range casters {
		w.addCaster(t, toSun)
	}
	// The camera is so far away that its rays are parallel to well within a texel.
	middle := plot.Point{X: float64(key.X) + 0.5, Y: float64(key.Y) + 0.5}.Mul(shadowTile)
	level := sunAway + view.fromPlot[2].Dot(casters[0].Foot)
	size := image.Pt(draw.ShadowSide+1, draw.ShadowSide+1)
	list := draw.List{Instances: w.instances, Camera: draw.Camera{
		Position:       view.plotFromCamera.Apply(sphere.Vec{X: middle.X, Y: -level, Z: -middle.Y}),
		PlotFromCamera: view.plotFromCamera, Size: size, Focal: sunAway / shadowTexel, Axis: sphere.Centre(size),
	}}
	drawer := shadowDrawers.Get().(*cpu.Drawer)
	defer shadowDrawers.Put(drawer)
	_ = drawer.Draw(ctx, &list, 1, draw.Target{Distance: tile[:]}) // the caller sees the cancellation
	const clearance = 0.05                                         // metres; keeps a stem from shading itself
	for i, distance := range tile {
		tile[i] = float32(level-clearance) - distance
	}
	return tile
}

// addCaster adds a tree as two flat shapes that face the sun. The crown's has larger holes than
// its leaves leave, since light through a small gap spreads into a round fleck on its way down.
func (w *writer) addCaster(t *tree.Shape, toSun draw.Vec) {
	axis := draw.Single(t.Axis)
	right := axis.Cross(toSun).Add(draw.Vec{X: 1e-6}).Unit()
	radius := float32(t.BreastRadius)
	for _, part := range []struct {
		meshes       *turned
		from, length float64
	}{{&footMeshes, 0, t.Breast}, {&stemMeshes, t.Breast, t.Height - t.Breast}} {
		w.add(draw.Piece{Mesh: part.meshes[2], Material: paint()}, draw.Transform{
			X: right.Mul(radius), Z: axis.Mul(float32(part.length)), Origin: draw.Single(t.Centre(part.from)),
		}, 0)
	}
	m, bulge := placeCrown(t, t.CrownBase)
	if w.ownCrown != nil {
		for _, piece := range w.ownCrown.Pieces {
			w.add(piece, m, 0)
		}
		return
	}
	dapple := texture.Dapple
	if t.Form >= species.DeadConifer || w.LeafOff && t.Form.Deciduous() {
		dapple = texture.BareDapple
	}
	facing := m.Undo(toSun).Unit()
	across := draw.Vec{X: -facing.Y + 1e-6, Y: facing.X}.Unit()
	piece := draw.Piece{Mesh: card, Material: &draw.Material{Texture: dapple(t.Form), Cutout: true, TwoSided: true}}
	w.add(piece, m.Mul(draw.Transform{X: across, Z: facing.Cross(across), Origin: bulge.Mul(0.7)}), 0)
}
