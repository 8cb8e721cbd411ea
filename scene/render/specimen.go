package render

import (
	"context"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/render/model"
	"plotsphere/scene/species"
	"plotsphere/scene/tree"
)

// The single tree.
const (
	SpecimenHeight     = 16.0 // metres
	DefaultGenerations = tree.Generations
	MaxGenerations     = 8
)

// Specimen is one tree, grown in the open on level ground at the origin.
type Specimen struct {
	Form        species.Form
	Seed        uint64
	Generations int // from 0 to MaxGenerations; fewer cut the same tree back
	Leaves      bool
}

// grownSpecimen is a specimen ready to draw.
type grownSpecimen struct {
	Specimen
	forest *scene.Forest
	crown  *model.Model
}

// Render draws a view of the single tree, as the function Render does of a forest. Its crown is always full.
func (specimen Specimen) Render(ctx context.Context, view View, frame *Frame) error {
	if frame.specimen == nil || frame.specimen.Specimen != specimen {
		forest := Alone(specimen.Form)
		shape := forest.Tree(0)
		crown := model.Grow(tree.Growth{
			Form: specimen.Form, Seed: specimen.Seed, Radius: shape.WidestRadius(), Length: shape.Height - shape.CrownBase,
			Generations: DefaultGenerations, Extra: min(max(specimen.Generations, 0), MaxGenerations) - DefaultGenerations,
		}, true)
		if !specimen.Leaves {
			crown = crown.Wood()
		}
		frame.specimen = &grownSpecimen{specimen, forest, crown}
	}
	view.Detail, view.Models = FullCrowns, nil
	return frame.render(ctx, frame.specimen.forest, &planner{View: view, ownCrown: frame.specimen.crown})
}

// Alone returns a forest of one open-grown tree of a form, SpecimenHeight tall, at the origin.
func Alone(form species.Form) *scene.Forest {
	look := form.Look()
	radius, base := 0.2*look.Outline.Round-0.04-0.06*look.Habit.Rise, 0.12+0.3*(look.Outline.Widest-0.2)
	if look.Habit.Whorled {
		radius, base = 0.13+0.07*look.Outline.Round, 0.04+2*look.Outline.Widest*look.Outline.Widest
	}
	radius *= SpecimenHeight
	p := &plot.Plot{Terrain: plot.FlatTerrain(0), Censuses: []plot.Census{{Trees: []plot.Tree{{
		ID: "1", Form: form, DiameterCM: 28 + 4*radius, Height: SpecimenHeight, CrownBase: base * SpecimenHeight,
		CrownRadii: [4]float64{radius, radius, radius, radius},
	}}}}}
	return scene.New(p, p.Latest())
}
