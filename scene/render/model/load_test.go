package model

import (
	"errors"
	"image"
	"image/color"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/disintegration/imaging"
	"pgregory.net/rapid"

	"plotsphere/scene/draw"
)

// Both files hold one tree, y upward: a brown triangle standing on its tip at x = 10,
// and a leafy square that reaches 2 east and 1 north of it.
const (
	objTree = "# a tree\r\nmtllib my tree.mtl\r\nv 10 0 0\r\nv 9.9 2 0\r\nv 10.1 2 0\r\nusemtl bark\r\nf 1 2 3\r\n" +
		"v 10 2 0\nv 12 2 0\nv 12 4 -1\nv 10 4 -1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl leaf\nf -4/1/1 -3/2/1 -2/3/1 -1/4/1\n"
	objMaterials = "newmtl bark\nKd 0.4 0.2 0.1\n\nnewmtl leaf\nKd 0 0 0\nmap_Kd -s 1 1 1 C:\\art\\leaf.png\n"
	acTree       = "AC3Db\nMATERIAL \"dark bark\" rgb 0.4 0.2 0.1  amb 1 1 1\nOBJECT world\nloc 10 0 0\nkids 2\n" +
		"OBJECT poly\ndata 11\nkids 5\nkids\nnumvert 3\n0 0 0\n-0.1 2 0\n0.1 2 0\nnumsurf 2\nSURF 0x30\nmat 0\nrefs 3\n0 0 0\n1 0 0\n2 0 0\n" +
		"SURF 0x02\nmat 0\nrefs 3\n0 0 0\n1 0 0\n2 0 0\nkids 0\n" +
		"OBJECT poly\ntexture \"/home/artist/leaf.png\"\nrot 0 0 -1  0 1 0  1 0 0\nloc 0 2 0\nnumvert 4\n0 0 0\n0 0 2\n1 2 2\n1 2 0\n" +
		"numsurf 1\nSURF 0x30\nmat 0\nrefs 4\n0 0 0\n1 1 0\n2 1 1\n3 0 1\nkids 0\n"
)

// folder writes the trees' companions, and returns a function that loads a file from beside them.
func folder(t *testing.T) func(name, text string) (*Model, error) {
	dir := t.TempDir()
	leaf := imaging.Paste(imaging.New(30, 20, color.Transparent), imaging.New(30, 10, color.NRGBA{0, 200, 0, 255}), image.Point{})
	if err := errors.Join(imaging.Save(leaf, filepath.Join(dir, "leaf.png")), os.WriteFile(filepath.Join(dir, "my tree.mtl"), []byte(objMaterials), 0o600)); err != nil {
		t.Fatal(err)
	}
	return func(name, text string) (*Model, error) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		return Load(filepath.Join(dir, name))
	}
}

func TestBothFormatsGiveTheSameTree(t *testing.T) {
	load := folder(t)
	for name, text := range map[string]string{"tree.OBJ": objTree, "tree.ac": acTree} {
		m, err := load(name, text)
		if err != nil {
			t.Fatal(err)
		}
		if len(m.Pieces) != 2 || len(m.Pieces[0].Mesh.Faces) != 1 || len(m.Pieces[1].Mesh.Faces) != 2 {
			t.Fatalf("%s: the pieces are %+v", name, m.Pieces)
		}
		bark, leaf := m.Pieces[0], m.Pieces[1]
		tip := draw.Vec{X: 2, Y: 1}.Mul(float32(1 / math.Sqrt(5))).Add(draw.Vec{Z: 1})
		if foot, far := bark.Mesh.Vertices[0], leaf.Mesh.Vertices[2]; foot.Position != (draw.Vec{Z: -1}) || far.Position.Sub(tip).Norm() > 1e-5 || far.V != 1 {
			t.Errorf("%s: the foot is %+v and the far corner %+v", name, foot, far)
		}
		picture := &leaf.Material.Texture.Levels[0]
		if !leaf.Material.Cutout || picture.Sample(0.5, 0.8) != 0xff00c800 || picture.Sample(0.5, 0.2)>>24 != 0 {
			t.Errorf("%s: the leaf must be green above and clear below", name)
		}
		if brown := draw.Unpack(bark.Material.Texture.Levels[0].Texels[0]); math.Abs(float64(brown.R)-0.4) > 0.03 || bark.Material.Cutout {
			t.Errorf("%s: the bark is %v", name, brown)
		}
		if filepath.Base(m.Files[0]) != name || filepath.Base(m.Files[len(m.Files)-1]) != "leaf.png" {
			t.Errorf("%s: it was read from %v", name, m.Files)
		}
	}
}

func TestBadModelsNameTheFileAndTheCause(t *testing.T) {
	load := folder(t)
	for _, c := range []struct{ name, text, want string }{
		{"tree.3ds", "", "export it as AC3D"},
		{"empty.obj", "", "no surfaces"},
		{"flat.obj", "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3", "no surfaces"},
		{"stray.obj", "v 0 0 0\nf 1 2 3", `line 2: there is no vertex "2"`},
		{"nan.obj", "v 0 NaN 0", "not a usable number"},
		{"lost.obj", "mtllib gone.mtl", "gone.mtl, are not beside it"},
		{"other.ac", "hello", "not an AC3D file"},
		{"short.ac", "AC3Db\nOBJECT poly\nnumvert 2000000000\n0 0 0", "ends too early"},
		{"deep.ac", "AC3Db\n" + strings.Repeat("OBJECT group\nkids 1\n", 500), "nested too deeply"},
		{"bare.ac", strings.ReplaceAll(acTree, "leaf.png", "gone.png"), "gone.png"},
		{"text.ac", strings.ReplaceAll(acTree, "leaf.png", "my tree.mtl"), "save it as PNG or JPEG"},
	} {
		if _, err := load(c.name, c.text); err == nil || !strings.Contains(err.Error(), c.want) || !strings.Contains(err.Error(), c.name) {
			t.Errorf("%s gave %v, want %q", c.name, err, c.want)
		}
	}
}

func TestDamagedModelsAreRefusedOrFitTheUnitTree(t *testing.T) {
	load := folder(t)
	rapid.Check(t, func(t *rapid.T) {
		file := rapid.SampledFrom([][2]string{{"a.obj", objTree}, {"a.ac", acTree}}).Draw(t, "file")
		words := strings.SplitAfter(file[1], " ")
		at := rapid.IntRange(0, len(words)-1).Draw(t, "at")
		words = slices.Replace(words, at, at+1, rapid.SampledFrom([]string{"", "-7 ", "1e30 ", "9e8 ", "\n", "x ", "/ "}).Draw(t, "word"))
		m, err := load(file[0], strings.Join(words, ""))
		if err != nil {
			return
		}
		for _, piece := range m.Pieces {
			for _, v := range piece.Mesh.Vertices {
				if !(v.Position.Norm() < 1.42) {
					t.Fatalf("a vertex is at %v", v.Position)
				}
			}
		}
		m.Billboards()
	})
}
