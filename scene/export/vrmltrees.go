package export

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"plotsphere/scene"
	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/scene/texture"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// mostClickable is how many trees of a world can be marked and felled. Each costs a viewer most of a megabyte.
const mostClickable = 1500

// clickable reports which of a forest's trees are among the nearest to the viewpoints.
func (v *vrmlWriter) clickable(forest *scene.Forest) func(i int) bool {
	distances, most := make([]float64, len(forest.Census.Trees)), max(mostClickable/len(v.Censuses), 300)
	if len(distances) <= most {
		return func(int) bool { return true }
	}
	views := v.views()
	for i := range distances {
		distances[i] = math.Inf(1)
		for _, view := range views {
			distances[i] = min(distances[i], forest.Tree(i).Foot.Distance(view.Eye))
		}
	}
	reach := slices.Sorted(slices.Values(distances))[most]
	return func(i int) bool { return distances[i] < reach }
}

// writeCensuses writes each census as a choice, and the crystal sphere that chooses among several.
func (v *vrmlWriter) writeCensuses(ctx context.Context, progress work.Progress) error {
	first := v.views()[0]
	ahead := sphere.Toward(first.Heading+22*sphere.Degree, 0).Mul(4)
	crystal := v.forest().Plot.Above(first.place().Add(plot.Point{X: ahead.X, Y: ahead.Y}), 0)
	var routes strings.Builder
	fmt.Fprintf(v, "DEF Censuses Switch { whichChoice %d choice [\n", v.Shown)
	for c, forest := range v.Censuses {
		progress.Report("Writing the trees", float64(c)/float64(len(v.Censuses)))
		fmt.Fprintln(v, "Group { children [")
		clickable := v.clickable(forest)
		for i := 0; i < len(forest.Census.Trees) && ctx.Err() == nil; i++ {
			if t, present := v.place(forest, i); forest.Stands(i) && t.mark == scene.NoMark && !clickable(i) {
				v.writePlainTree(&t)
			} else if present {
				fmt.Fprintf(v, "DEF T%d_%d ", c+1, i+1)
				v.writeTree(&t)
				fmt.Fprintf(&routes, "ROUTE T%d_%d.told TO Console.set_string\n", c+1, i+1)
			}
		}
		if len(v.Censuses) > 1 {
			fmt.Fprintf(v, "Sign { words %s at %s size 0.5 0.5 0.5 }\n", text(forest.Census.Label), vector(crystal.Add(up.Mul(render.CrystalHeight+1.2*render.CrystalRadius))))
		}
		fmt.Fprintln(v, "] }")
	}
	fmt.Fprint(v, "] }\n", &routes)
	if ctx.Err() != nil || len(v.Censuses) == 1 {
		return ctx.Err()
	}
	return worldTemplate.ExecuteTemplate(v, "crystal", struct {
		At             sphere.Vec
		Stone          string
		Pedestal       *draw.Mesh
		Height, Radius float64
		Shown, Count   int
	}{crystal, pixelTexture(&draw.Material{Texture: texture.Stone()}, vrmlTexels), render.Pedestal, render.CrystalHeight, render.CrystalRadius, v.Shown, len(v.Censuses)})
}

func (v *vrmlWriter) writeTree(t *placed) {
	cut := v.shared("Cut", func() string { return unlit(&draw.Material{Texture: texture.EndGrain()}, faceSet(cutMesh)) })
	fmt.Fprintf(v, "Tree { label %s at %s turn %s bark %s cut %s footSize %s footTiling %s stemAt %s stemSize %s stemTiling %s",
		text(t.label()), vector(t.Foot), rotation(t.turn), v.bark(t), cut, size(t.foot.size), numbers(new(barkTiling(&t.Shape, t.foot.size.Z))[:]...),
		vector(t.stem.shift), size(t.stem.size), numbers(new(barkTiling(&t.Shape, t.stem.size.Z))[:]...))
	if t.row.Status.Standing() {
		fmt.Fprintf(v, " crown %s crownAt %s crownSize %s", v.crown(t), vector(t.crown.shift), size(t.crown.size))
	} else {
		fmt.Fprint(v, " upright FALSE")
	}
	if t.mark != scene.NoMark {
		fmt.Fprintf(v, " mark %d", int(t.mark))
	}
	if t.felled || t.row.Status == plot.Stump {
		fmt.Fprint(v, " felled 1")
	}
	fmt.Fprintln(v, " }")
}

// writePlainTree writes a standing tree that only shows, from shapes that its whole form shares.
func (v *vrmlWriter) writePlainTree(t *placed) {
	typical := v.kit[t.Form].typical
	wood := func(part string, cones *draw.Mesh, length float64) string {
		return v.shared(fmt.Sprint(part, int(t.Form)), func() string {
			return fmt.Sprintf("Wood { bark %s tiling %s cones %s }", v.bark(t), numbers(new(barkTiling(typical, length))[:]...), faceSet(cones))
		})
	}
	fitted := func(f fit, shape string) string {
		return fmt.Sprintf("Transform { translation %s scale %s children %s }", vector(f.shift), size(f.size), shape)
	}
	fmt.Fprintf(v, "Transform { translation %s rotation %s children [ %s %s Collision { collide FALSE children %s } ] }\n", vector(t.Foot), rotation(t.turn),
		fitted(t.foot, wood("Foot", footMesh, typical.Breast)), fitted(t.stem, wood("Stem", stemMesh, typical.Height)), fitted(t.crown, v.crown(t)))
}

func (v *vrmlWriter) bark(t *placed) string {
	return v.shared(fmt.Sprint("Bark", int(t.Form)), func() string { return pixelTexture(&draw.Material{Texture: texture.Bark(t.Form)}, vrmlTexels) })
}

func (v *vrmlWriter) crown(t *placed) string {
	return v.shared(fmt.Sprint("Crown", int(t.Form)), func() string {
		return unlit(v.kit[t.Form].picture(), v.shared("Planes", func() string { return faceSet(planesMesh) }))
	})
}
