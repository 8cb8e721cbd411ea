package export

import (
	"bufio"
	"context"
	_ "embed" // for the world's fixed part
	"fmt"
	"image/color"
	"io"
	"regexp"
	"text/template"

	"plotsphere/scene"
	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/scene/species"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

//go:embed world.wrl
var worldText string

var worldTemplate = template.Must(template.New("world").Funcs(template.FuncMap{
	"text": text, "vector": vector, "colour": colour, "colourOf": draw.ColourOf, "mesh": faceSet, "plusOne": func(n int) int { return n + 1 },
}).Parse(worldText))

// A texture is written as text, some ten bytes a texel, so it is kept small.
const vrmlTexels = 128 * 256

// vrmlWriter writes the nodes that differ from world to world. Its writer keeps the first error for the end.
type vrmlWriter struct {
	*World
	*bufio.Writer
	kit     map[species.Form]*kit
	defined map[string]bool
}

// WriteVRML writes all censuses as one VRML97 world, which needs no other file.
func (w *World) WriteVRML(ctx context.Context, out io.Writer, progress work.Progress) (err error) {
	v := vrmlWriter{World: w, Writer: bufio.NewWriter(out), defined: map[string]bool{}}
	progress.Report("Growing the crowns", 0)
	if v.kit, err = w.kits(ctx, w.Censuses, true); err != nil {
		return err
	}
	if err := v.writeHead(ctx); err != nil {
		return err
	}
	v.writeViewpoints()
	v.writeGround()
	if err := v.writeCensuses(ctx, progress.Span(0.5, 1)); err != nil {
		return err
	}
	return v.Flush()
}

// shared returns a node under a name the first time, and afterwards only the name.
func (v *vrmlWriter) shared(name string, node func() string) string {
	if v.defined[name] {
		return "USE " + name
	}
	v.defined[name] = true
	return "DEF " + name + " " + node()
}

// unlit returns a shape that shows its texture as it is: foliage has its shade painted in.
func unlit(m *draw.Material, geometry string) string {
	return fmt.Sprintf("Shape { appearance Appearance { texture %s }\ngeometry %s }", pixelTexture(m, vrmlTexels), geometry)
}

// writeHead writes the air, the sky and the prototypes.
func (v *vrmlWriter) writeHead(ctx context.Context) error {
	p, first, air := v.forest().Plot, v.views()[0], render.Light{}.Air()
	sky, err := skyFaces(ctx)
	if err != nil {
		return err
	}
	head := struct {
		Name                    string
		EyeHeight, Visibility   string
		RodHeight               float64
		Air                     draw.Light
		Sunlight                sphere.Vec
		Sky                     map[string]string
		Stump, Butt, Stem, Ring *draw.Mesh
		Paints                  []draw.Colour
		RodBands                [2]*draw.Mesh
		RodColours              [2]color.RGBA
	}{
		Name:       v.Name,
		EyeHeight:  numbers(float32(max(first.Eye.Z-p.Terrain.Elevation(first.place()), 1))),
		Visibility: numbers(float32(v.visibility())), RodHeight: render.RodHeight + 0.1,
		Air: air, Sunlight: air.ToSun.Mul(-1).Double(), Sky: sky,
		Stump: stumpMesh, Butt: buttMesh, Stem: stemMesh, Ring: ringMesh,
	}
	for mark := scene.Red; mark <= scene.White; mark++ {
		head.Paints = append(head.Paints, draw.ColourOf(mark.Colour()))
	}
	head.RodBands, head.RodColours = rodBands()
	return worldTemplate.Execute(v, head)
}

// visibility returns the metres at which the fog closes: far enough for the overview to show the whole plot.
func (v *vrmlWriter) visibility() float64 {
	return max(float64(render.Light{}.Air().Visibility), 3*plot.Bounds(v.forest().Plot.Boundary).Size().Norm())
}

// shortName matches the names that are neither a keyword nor one of the world's own nodes.
var shortName = regexp.MustCompile(`^[A-Za-z]{1,3}[0-9]+$`)

// node returns the name by which links lead to the ith viewpoint, as in stand.wrl#P1.
func (v Viewpoint) node(i int) string {
	if shortName.MatchString(v.Name) {
		return v.Name
	}
	return fmt.Sprint("View", i+1)
}

func (v *vrmlWriter) writeViewpoints() {
	const viewpoint = "DEF %s Viewpoint { description %s position %s orientation %s fieldOfView %.4f }\n"
	for i, view := range v.views() {
		fmt.Fprintf(v, viewpoint, view.node(i), text(view.Name), vector(view.Eye), rotation(view.turn()), ViewpointFOV.Radians())
	}
	eye, turn := v.overview()
	fmt.Fprintf(v, viewpoint, "Overview", text("Overview"), vector(eye), rotation(turn), ViewpointFOV.Radians())
	for i, view := range v.Viewpoints {
		fmt.Fprintf(v, "Rod { at %s name %s words %[2]s view \"#%s\" }\n", vector(v.forest().Plot.Above(view.place(), 0)), text(view.Name), view.node(i))
	}
}

// writeGround writes the terrain, and the plants round each viewpoint.
func (v *vrmlWriter) writeGround() {
	const plantsReach, mostPlants = 9, 2400
	floor := render.FloorOf(v.forest())
	fmt.Fprintf(v, "Wood { bark %s\ncones %s }\n", pixelTexture(&draw.Material{Texture: floor.Litter()}, 8*vrmlTexels), faceSet(v.ground(v.visibility())))
	card, kinds, sown := &draw.Mesh{}, map[*draw.Texture]int{}, map[draw.Vec]bool{}
	addUpright(card, draw.Vec{X: 0.5}, 0, 1)
	fmt.Fprintln(v, "Collision { collide FALSE children [")
	for _, view := range v.views() {
		plants := floor.PlantsNear(view.place(), plantsReach)
		for i := 0; i < len(plants); i += len(plants)*len(v.views())/mostPlants + 1 {
			plant := plants[i]
			if sown[plant.Foot] || view.Eye.Distance(plant.Foot.Double()) < 3*float64(plant.Height) {
				continue
			}
			if sown[plant.Foot] = true; kinds[plant.Texture] == 0 {
				kinds[plant.Texture] = len(kinds) + 1
			}
			shape := v.shared(fmt.Sprint("Plant", kinds[plant.Texture]), func() string {
				return unlit(&draw.Material{Texture: plant.Texture, Cutout: true}, faceSet(card))
			})
			fmt.Fprintf(v, "Plant { at %s size %s card %s }\n", vector(plant.Foot.Double()), numbers(plant.Height, plant.Height, plant.Height), shape)
		}
	}
	fmt.Fprintln(v, "] }")
}
