package export

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

func beech(id string, x, y float64) plot.Tree {
	return plot.Tree{ID: id, Form: species.Beech, X: x, Y: y, DiameterCM: 50, Height: 30, CrownBase: 10, CrownRadii: [4]float64{4, 4, 4, 4}}
}

// worldOf has a viewpoint at the origin that faces east, on ground at 100 m.
func worldOf(censuses ...[]plot.Tree) *World {
	p := &plot.Plot{Terrain: plot.FlatTerrain(100), Boundary: plot.Corners(plot.Bounds([]plot.Point{{X: -9, Y: -9}, {X: 9, Y: 9}}))}
	w := &World{Viewpoints: []Viewpoint{{"P1", sphere.Vec{Z: 101.5}, 90 * sphere.Degree}}}
	for i, trees := range censuses {
		w.Censuses = append(w.Censuses, scene.New(p, &plot.Census{Label: fmt.Sprint(2000 + i), Trees: trees}))
	}
	return w
}

func readGLB(t *testing.T, w *World) (doc gltf, data []byte) {
	t.Helper()
	var file bytes.Buffer
	if err := w.WriteGLB(t.Context(), &file, nil); err != nil {
		t.Fatal(err)
	}
	content := file.Bytes()
	end := 20 + binary.LittleEndian.Uint32(content[12:])
	if err := json.Unmarshal(content[20:end], &doc); err != nil || int(binary.LittleEndian.Uint32(content[8:])) != len(content) {
		t.Fatal("not a whole file:", err)
	}
	return doc, content[end+8:]
}

func vec(v [3]float32) sphere.Vec {
	return sphere.Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

// turned applies a node's quaternion.
func turned(n node, v sphere.Vec) sphere.Vec {
	axis := vec([3]float32(n.Rotation[:3]))
	return v.Add(axis.Cross(axis.Cross(v).Add(v.Mul(float64(n.Rotation[3])))).Mul(2))
}

func TestGLBHasEastAtXAndNorthAtMinusZ(t *testing.T) {
	leaning, lopsided := beech("leaning", 5, 0), beech("lopsided", 0, 7)
	leaning.Lean, leaning.LeanAzimuth, lopsided.CrownRadii = 45*sphere.Degree, 0, [4]float64{2, 6, 2, 2}
	doc, _ := readGLB(t, worldOf([]plot.Tree{leaning, lopsided}))
	named := func(name string) node {
		return doc.Nodes[slices.IndexFunc(doc.Nodes, func(n node) bool { return n.Name == name })]
	}
	at := func(id, part string, inMesh sphere.Vec) sphere.Vec {
		tree, child := named("Tree "+id), named(id+" "+part)
		size := vec(child.Scale)
		return vec(tree.Translation).Add(turned(tree, vec(child.Translation).Add(sphere.Vec{X: size.X * inMesh.X, Y: size.Y * inMesh.Y, Z: size.Z * inMesh.Z})))
	}
	for what, pair := range map[string][2]sphere.Vec{
		"breast height":     {at("leaning", "stem", sphere.Vec{}), {X: 5, Y: 101.3}},
		"the leaning tip":   {at("leaning", "stem", sphere.Vec{Y: 1}), {X: 5, Y: 130, Z: -28.7}},
		"the stem's bark":   {at("lopsided", "stem", sphere.Vec{X: 1}), {X: 0.25, Y: 101.3, Z: -7}},
		"the crown's east":  {at("lopsided", "crown", sphere.Vec{X: 1}), {X: 6, Y: 120, Z: -7}},
		"the camera's view": {turned(named("Camera P1"), sphere.Vec{Z: -1}), {X: 1}},
	} {
		if pair[0].Distance(pair[1]) > 1e-3 {
			t.Errorf("%s is at %v, want %v", what, pair[0], pair[1])
		}
	}
	if *named("leaning crown").Mesh != *named("lopsided crown").Mesh {
		t.Error("two beeches do not share their crown")
	}
}

func TestLargeStandIsWrittenLightly(t *testing.T) {
	trees := make([]plot.Tree, MostNamedTrees+1)
	for i := range trees {
		trees[i] = beech(fmt.Sprint(i), float64(i%100), float64(i/100))
	}
	var file strings.Builder
	if err := worldOf(trees).WriteVRML(t.Context(), &file, nil); err != nil {
		t.Fatal(err)
	}
	if clickable, all := strings.Count(file.String(), " Tree { "), strings.Count(file.String(), " Crown11"); clickable < mostClickable-5 || clickable > mostClickable || all != len(trees) {
		t.Errorf("%d of %d trees can be clicked", clickable, all)
	}
	doc, data := readGLB(t, worldOf(trees))
	stems := doc.Nodes[slices.IndexFunc(doc.Nodes, func(n node) bool { return strings.HasSuffix(n.Name, " stem") })]
	places := doc.Accessors[stems.Extensions.Instances.Attributes["TRANSLATION"]]
	var place [3]float32
	if _, err := binary.Decode(data[doc.BufferViews[places.BufferView].Offset+12*203:], binary.LittleEndian, &place); err != nil {
		t.Fatal(err)
	}
	if len(doc.Nodes) > 10 || places.Count != len(trees) || vec(place).Distance(sphere.Vec{X: 3, Y: 101.3, Z: -2}) > 1e-3 {
		t.Errorf("%d nodes and %d stems, with tree 203 at %v", len(doc.Nodes), places.Count, place)
	}
}

// vrmlString matches a string as the standard reads one.
var vrmlString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

func TestNoTextEndsItsString(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typed := rapid.StringOf(rapid.RuneFrom([]rune(`"\}]#ä a`))).Draw(t, "text")
		written := text(typed)
		if read := regexp.MustCompile(`\\(.)`).ReplaceAllString(written[1:len(written)-1], "$1"); vrmlString.FindString(written) != written || read != typed {
			t.Fatalf("%q is written as %s", typed, written)
		}
	})
}

func TestVRMLHoldsEachCensusAndItsScenario(t *testing.T) {
	gone := beech("gone", 3, 3)
	gone.Status = plot.Removed
	w := worldOf([]plot.Tree{beech(`"}`, 5, 0)}, []plot.Tree{beech(`"}`, 5, 0), beech("cut", 0, 7), gone})
	w.Shown, w.Censuses[1] = 1, w.Censuses[1].With(scene.Scenario{}.CycleMark(`"}`).Fell("cut"))
	var file strings.Builder
	if err := w.WriteVRML(t.Context(), &file, nil); err != nil {
		t.Fatal(err)
	}
	nodes := vrmlString.ReplaceAllString(file.String(), `""`)
	for part, want := range map[string]int{
		"#VRML V2.0 utf8\n": 1, "}": strings.Count(nodes, "{"), "]": strings.Count(nodes, "["), " Tree { ": 3, " at 5 100 0 ": 2, " at 0 100 -7 ": 1,
		" mark 1 }": 1, " felled 1 }": 1, "Switch { whichChoice 1 ": 1, "DEF Crystal": 1,
		fmt.Sprintf(`DEF P1 Viewpoint { description "" position 0 101.5 0 orientation 0 -1 0 %.4f`, math.Pi/2): 1,
	} {
		if got := strings.Count(nodes, part); got != want {
			t.Errorf("%q is there %d times, want %d", part, got, want)
		}
	}
}
