package cpu

import (
	"context"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"plotsphere/scene/draw"
	"plotsphere/sphere"
)

var plain = &draw.Material{Texture: draw.NewTexture(draw.Level{Width: 1, Height: 1, Texels: []uint32{0xffffffff}}), TwoSided: true}

func instance(mesh *draw.Mesh, material *draw.Material, tag uint32) draw.Instance {
	return draw.Instance{
		Piece: draw.Piece{Mesh: mesh, Material: material}, PlotFromMesh: draw.Scaled(draw.Vec{}, draw.Vec{X: 1, Y: 1, Z: 1}),
		Tiling: draw.Once, Tint: draw.White, Sky: draw.Ramp{Base: 1}, Stipple: draw.Solid, Tag: tag,
	}
}

func listOf(pose sphere.Pose, size image.Point, instances ...draw.Instance) *draw.List {
	return &draw.List{
		Camera:    draw.Camera{PlotFromCamera: pose.WorldFromCamera(), Size: size, Focal: float64(size.X) / 2, Axis: sphere.Centre(size)},
		Instances: instances, Light: draw.Light{Sky: draw.White, Visibility: 1e9},
	}
}

func mustDraw(t rapid.TB, list *draw.List, samples int) draw.Target {
	pixels := list.Camera.Size.X * list.Camera.Size.Y
	target := draw.Target{Colour: make([]uint8, 4*pixels), Distance: make([]float32, pixels), Tags: make([]uint32, pixels)}
	if err := new(Drawer).Draw(context.Background(), list, samples, target); err != nil {
		t.Fatal(err)
	}
	return target
}

// scattered returns faces all round the origin, many of which pass behind a camera there.
func scattered(random *rand.Rand, faces int) *draw.Mesh {
	mesh := &draw.Mesh{}
	for i := range faces {
		corner := func() draw.Vertex {
			return draw.Vertex{
				Position: draw.Single(sphere.Vec{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Mul(4)),
				U:        3*random.Float32() - 1, V: random.Float32(), Shade: 1,
			}
		}
		mesh.AddCard(corner(), corner(), corner())
		mesh.Faces[i].Parallelogram = i%2 == 0
	}
	return mesh
}

// trace returns the distance to the nearest face along a unit ray, and how near the ray passes to any edge.
func trace(mesh *draw.Mesh, ray sphere.Vec) (distance, edge float64) {
	distance, edge = math.Inf(1), math.Inf(1)
	for _, f := range mesh.Faces {
		a := mesh.Vertices[f.A].Position.Double()
		b, c := mesh.Vertices[f.B].Position.Double().Sub(a), mesh.Vertices[f.C].Position.Double().Sub(a)
		normal := b.Cross(c)
		along := a.Dot(normal) / ray.Dot(normal)
		p := ray.Mul(along).Sub(a)
		s, t := p.Cross(c).Dot(normal)/normal.Norm2(), b.Cross(p).Dot(normal)/normal.Norm2()
		inside := min(s, t, 1-s-t)
		if f.Parallelogram {
			inside = min(s, t, 1-s, 1-t)
		}
		if along > 0 {
			if edge = min(edge, math.Abs(inside), along/10); inside > 0 {
				distance = min(distance, along)
			}
		}
	}
	return distance, edge
}

func TestDistancesMatchARayTracer(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		mesh := scattered(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)), 6)
		pose := sphere.Pose{Heading: sphere.Degrees(rapid.Float64Range(0, 360).Draw(t, "heading")), Pitch: 20 * sphere.Degree, Roll: 10 * sphere.Degree}
		list := listOf(pose, image.Pt(141, 70), instance(mesh, plain, 1))
		for i, got := range mustDraw(t, list, 1).Distance {
			want, edge := trace(mesh, list.Camera.Ray(sphere.Pixel{X: float64(i%141) + 0.5, Y: float64(i/141) + 0.5}).Normalize())
			if edge > 0.005 && float64(got) != want && !(math.Abs(float64(got)/want-1) < 0.003) {
				t.Fatalf("pixel %d, %d is %g m away, want %g", i%141, i/141, got, want)
			}
		}
	})
}

func TestKernelMatchesItsTwin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	holes := draw.Level{Width: 32, Height: 16, Texels: make([]uint32, 32*16)}
	for i := range holes.Texels {
		holes.Texels[i] = random.Uint32()
	}
	cutout := instance(scattered(random, 60), &draw.Material{Texture: draw.NewCutout(holes), Cutout: true, TwoSided: true}, 1)
	stippled := instance(scattered(random, 20), plain, 2)
	stippled.Stipple = draw.Stipple{From: 0.3, To: 0.6, Shift: 0.55}
	for samples := 1; samples <= 2; samples++ {
		var d Drawer
		list := listOf(sphere.Pose{}, image.Pt(150, 100), cutout, stippled)
		j := d.newJob(list, samples, draw.Target{})
		for b := range d.batches {
			d.batches[b].setUp(t.Context(), j, list.Instances[min(b, 2):min(b+1, 2)])
		}
		for i := range j.tiles.X * j.tiles.Y {
			var kernel, twin tile
			kernel.rasterise(j, i, fill)
			twin.rasterise(j, i, fillPortable)
			if kernel != twin || kernel.faces == [len(kernel.faces)]uint32{} {
				t.Fatalf("with %d samples, tile %d differs or is empty", samples, i)
			}
		}
	}
}

// wall returns a finely divided sheet that fills the view north.
func wall() *draw.Mesh {
	mesh := &draw.Mesh{}
	mesh.AddGrid(97, 61, func(column, row int) draw.Vertex {
		return draw.Vertex{Position: draw.Vec{X: float32(column-48) * 3.1, Y: 70 + float32((column*7+row*3)%5), Z: float32(row-30) * 3.1}, Shade: 1}
	})
	return mesh
}

func TestNeighboursLeaveNoCracks(t *testing.T) {
	for samples := 1; samples <= 2; samples++ {
		target := mustDraw(t, listOf(sphere.Pose{Roll: 7 * sphere.Degree}, image.Pt(900, 500), instance(wall(), plain, 1)), samples)
		for i, channel := range target.Colour {
			if channel != 255 {
				t.Fatalf("with %d samples, the sky shows through pixel %d", samples, i/4)
			}
		}
	}
}

func TestStipplesShareThePictureAndStayOpaque(t *testing.T) {
	a, b := instance(wall(), plain, 1), instance(wall(), plain, 2)
	a.Stipple, b.Stipple = draw.Stipple{To: 1, Shift: 0.9}.Split(0.25)
	counts := map[uint32]int{}
	for _, tag := range mustDraw(t, listOf(sphere.Pose{}, image.Pt(80, 40), a, b), 1).Tags {
		counts[tag]++
	}
	if counts[1] != 800 || counts[2] != 2400 {
		t.Errorf("pixels by tag: %v, want 800 and 2400", counts)
	}
}

func TestUprightEdgesGetFourSteps(t *testing.T) {
	mesh := &draw.Mesh{}
	corner := func(x, z float32) draw.Vertex { return draw.Vertex{Position: draw.Vec{X: x, Y: 1, Z: z}, Shade: 1} }
	mesh.AddCard(corner(-0.1, -1), corner(2, -1), corner(0.1, 1))
	greys := map[uint8]bool{}
	for i, channel := range mustDraw(t, listOf(sphere.Pose{}, image.Pt(40, 40), instance(mesh, plain, 1)), 2).Colour {
		if i%4 == 0 {
			greys[channel] = true
		}
	}
	if len(greys) != 5 {
		t.Errorf("the edge has the greys %v, want black, white and three between", greys)
	}
}
