package cpu

import (
	"context"
	"math"

	"plotsphere/scene/draw"
)

// face is a face as the camera sees it. At a sample (x, y), with p = (x, y, 1), w·p is 1/depth,
// and s·p and t·p are the face's own coordinates over depth: 0 at corner A, 1 at B and at C.
// These hold for faces that pass behind the camera too, so nothing is clipped.
type face struct {
	w, s, t                  draw.Vec
	slant                    float32 // 1 for a triangle, 0 for a parallelogram
	left, top, right, bottom int32   // the samples that it may cover, all included
	stipple                  draw.Stipple
	holes                    *draw.Level // of the texture that cuts them; nil if there are none
	instance                 *draw.Instance
	u, v, sky, sun           attribute
	cover, open, mist        attribute
	footprint                float32 // times depth cubed, the texels in one sample
}

// attribute is a value at corner A, and how it changes towards B and C.
type attribute struct{ a, toB, toC float32 }

func between(a, b, c float32) attribute { return attribute{a, b - a, c - a} }

func (a *attribute) at(s, t float32) float32 { return a.a + a.toB*s + a.toC*t }

// corner is a vertex as the camera sees it.
type corner struct {
	draw.Vec       // x and y times depth, and depth
	x, y     int32 // in 1/subsamples of a sample from the first one's centre; only if depth exceeds nearest
}

const (
	nearest      = 0.01 // metres; closer things may be left out
	subsampleBit = 6
	subsamples   = 1 << subsampleBit
	// overlap grows each face by this share, so that rounding opens no cracks between neighbours.
	overlap = 3e-4
)

// batch is the visible faces of a run of instances.
type batch struct {
	faces   []face
	bins    [][]uint32 // for each tile, indices into faces
	corners []corner
}

func (b *batch) setUp(ctx context.Context, j *job, instances []draw.Instance) {
	b.faces = b.faces[:0]
	for len(b.bins) < j.tiles.X*j.tiles.Y {
		b.bins = append(b.bins, nil)
	}
	for i := range b.bins {
		b.bins[i] = b.bins[i][:0]
	}
	for i := range instances {
		if i%64 == 63 && ctx.Err() != nil {
			return
		}
		in := &instances[i]
		b.project(j, in)
		for _, f := range in.Mesh.Faces {
			b.add(j, in, f)
		}
	}
}

func (b *batch) project(j *job, in *draw.Instance) {
	fromMesh := in.PlotFromMesh
	fromMesh.Origin = fromMesh.Origin.Sub(j.eye)
	fromMesh = j.fromPlot.Mul(fromMesh)
	bends := in.Bends()
	b.corners = b.corners[:0]
	for i := range in.Mesh.Vertices {
		v := &in.Mesh.Vertices[i]
		p := v.Position
		if bends {
			p = p.Add(v.Sway[0].Mul(in.Sway[0])).Add(v.Sway[1].Mul(in.Sway[1])).Add(in.Bulge.Mul(v.Reach))
		}
		p = fromMesh.Direction(p).Add(fromMesh.Origin)
		x, y := j.place(p)
		b.corners = append(b.corners, corner{p, x, y})
	}
}

// place returns where a point in front of the camera is seen, in subsamples.
func (j *job) place(p draw.Vec) (x, y int32) {
	const farOutside = 1 << 30
	scale := subsamples / p.Z
	return int32(min(max(int64(p.X*scale+j.axisX*subsamples), -farOutside), farOutside)),
		int32(min(max(int64(p.Y*scale+j.axisY*subsamples), -farOutside), farOutside))
}

// boundsInFront returns the extent, in subsamples, of the part of a polygon in front of the camera.
func (j *job) boundsInFront(polygon [4]draw.Vec) (left, top, right, bottom int32) {
	left, top, right, bottom = math.MaxInt32/2, math.MaxInt32/2, -subsamples, -subsamples
	include := func(p draw.Vec) {
		x, y := j.place(p)
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	for i, p := range polygon {
		next := polygon[(i+1)%len(polygon)]
		if p.Z > nearest {
			include(p)
		}
		if (p.Z > nearest) != (next.Z > nearest) {
			cut := p.Add(next.Sub(p).Mul((nearest - p.Z) / (next.Z - p.Z)))
			cut.Z = nearest
			include(cut)
		}
	}
	return left, top, right, bottom
}

// add sets a face up and sorts it into its tiles, unless it covers no sample.
func (b *batch) add(j *job, in *draw.Instance, indices draw.Face) {
	pa, pb, pc := &b.corners[indices.A], &b.corners[indices.B], &b.corners[indices.C]
	toB, toC := pb.Sub(pa.Vec), pc.Sub(pa.Vec)
	left, top, right, bottom := min(pa.x, pb.x, pc.x), min(pa.y, pb.y, pc.y), max(pa.x, pb.x, pc.x), max(pa.y, pb.y, pc.y)
	fourth, slant := pb.Vec, float32(1)
	if indices.Parallelogram {
		fourth, slant = pb.Add(toC), 0
		x, y := j.place(fourth)
		left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
	}
	if !(pa.Z > nearest && pb.Z > nearest && pc.Z > nearest && fourth.Z > nearest) {
		left, top, right, bottom = j.boundsInFront([4]draw.Vec{pa.Vec, pb.Vec, fourth, pc.Vec})
	}
	slack := int32(j.stagger*subsamples) + 1
	left, right = max((left+subsamples-1-slack)>>subsampleBit, 0), min((right+slack)>>subsampleBit, int32(j.size.X-1))
	top, bottom = max((top+subsamples-2)>>subsampleBit, 0), min((bottom+1)>>subsampleBit, int32(j.size.Y-1))
	if left > right || top > bottom {
		return
	}
	normal := toB.Cross(toC)
	volume := normal.Dot(pa.Vec) // negative from the front
	if !(volume < 0 || volume > 0 && in.Material.TwoSided) {
		return
	}

	if len(b.faces) == cap(b.faces) {
		b.faces = append(b.faces, face{})
	} else {
		b.faces = b.faces[:len(b.faces)+1]
	}
	f := &b.faces[len(b.faces)-1]
	f.left, f.top, f.right, f.bottom, f.slant, f.instance = left, top, right, bottom, slant, in
	inverse := 1 / volume
	f.w = normal.Mul(inverse)
	f.s = toC.Cross(pa.Vec).Mul(inverse * (1 - 3*overlap)).Add(f.w.Mul(overlap))
	f.t = pa.Cross(toB).Mul(inverse * (1 - 3*overlap)).Add(f.w.Mul(overlap))
	f.dress(indices, inverse, (pb.Z+pc.Z)/2)
	b.bin(j, f)
}

// dress fills in what shading needs.
func (f *face) dress(indices draw.Face, inverseVolume, depth float32) {
	in := f.instance
	a, b, c := &in.Mesh.Vertices[indices.A], &in.Mesh.Vertices[indices.B], &in.Mesh.Vertices[indices.C]
	tiling := &in.Tiling
	f.u = attribute{a.U*tiling.ScaleU + tiling.ShiftU, (b.U - a.U) * tiling.ScaleU, (c.U - a.U) * tiling.ScaleU}
	f.v = attribute{a.V*tiling.ScaleV + tiling.ShiftV, (b.V - a.V) * tiling.ScaleV, (c.V - a.V) * tiling.ScaleV}
	f.sky = between(a.Shade*in.Sky.At(a.Normal), b.Shade*in.Sky.At(b.Normal), c.Shade*in.Sky.At(c.Normal))
	f.sun = between(a.Shade*in.Sun.At(a.Normal), b.Shade*in.Sun.At(b.Normal), c.Shade*in.Sun.At(c.Normal))
	f.cover = between(a.Cover, b.Cover, c.Cover)
	f.mist = between(a.Mist, b.Mist, c.Mist)
	f.open = between(a.Open*in.Open, b.Open*in.Open, c.Open*in.Open)

	levels := in.Material.Texture.Levels
	footprint := (f.u.toB*f.v.toC - f.u.toC*f.v.toB) * inverseVolume * float32(len(levels[0].Texels))
	f.footprint = math.Float32frombits(math.Float32bits(footprint) &^ (1 << 31))
	f.stipple, f.holes = in.Stipple, nil
	if in.Material.Cutout {
		f.holes = &levels[levelFor(f.footprint*depth*depth*depth, draw.HoleBias, len(levels))]
	}
}

// levelFor returns half the binary logarithm of a footprint, plus a bias, as the number of a level.
func levelFor(texels, bias float32, levels int) int {
	const one = 127 << 23 // a float's bits are nearly its logarithm
	return min(max(int(int32(math.Float32bits(texels))-one+int32(bias*(1<<24)))>>24, 0), levels-1)
}

// bin notes the newest face in each tile that it may touch.
func (b *batch) bin(j *job, f *face) {
	left, top, right, bottom := int(f.left)/tileSide, int(f.top)/tileSide, int(f.right)/tileSide, int(f.bottom)/tileSide
	large := right > left && bottom > top
	for row := top; row <= bottom; row++ {
		for column := left; column <= right; column++ {
			if !large || f.touches(float32(column*tileSide+tileSide/2)-j.axisX, float32(row*tileSide+tileSide/2)-j.axisY) {
				bin := &b.bins[row*j.tiles.X+column]
				*bin = append(*bin, uint32(len(b.faces)-1))
			}
		}
	}
}

// touches reports whether the tile with that centre reaches inside all of the face's edges.
func (f *face) touches(x, y float32) bool {
	for _, edge := range [4]draw.Vec{f.s, f.t, f.w.Sub(f.s).Sub(f.t.Mul(f.slant)), f.w.Sub(f.t).Sub(f.s.Mul(f.slant))} {
		slack := float32(math.Abs(float64(edge.X))+math.Abs(float64(edge.Y))) * (tileSide/2 + 1)
		if edge.X*x+edge.Y*y+edge.Z+slack < 0 {
			return false
		}
	}
	return true
}
