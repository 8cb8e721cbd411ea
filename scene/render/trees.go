package render

import (
	"math"

	"plotsphere/scene"
	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// Fall is a tree on its way down. The forest's scenario must already have felled it.
type Fall struct {
	Tree    int          // its index
	Toward  sphere.Angle // clockwise from +y
	Elapsed float64      // seconds since the cut
}

// The course of a fall, in seconds.
const (
	LandingSeconds = 2.6 // the tree hits the ground
	FallSeconds    = 4.2 // it has faded, and only the stump is left
)

// addTree adds whatever there is of a tree.
func (w *writer) addTree(t *sighted) {
	vanishing := w.vanishing(t.Shape)
	shown := draw.Stipple{To: draw.Ease(vanishing, 0.85*vanishing, float64(t.distance)), Shift: float32(t.Random(11))}
	if t.index < 0 || w.stand.Stands(t.index) {
		w.addStanding(t, shown)
		return
	}
	switch w.stand.Census.Trees[t.index].Status {
	case plot.Removed:
	case plot.Fallen:
		w.addLog(t, shown)
	default:
		stump := w.newBole(t, shown, tag(Stump, t.index))
		stump.addFoot(&stumpMeshes)
		stump.addCut()
		for _, fall := range w.Falls {
			if fall.Tree == t.index && fall.Elapsed < FallSeconds {
				w.addFalling(t, fall)
			}
		}
	}
}

func (w *writer) addStanding(t *sighted, shown draw.Stipple) {
	stemTag, crownTag, own := tag(Stem, t.index), tag(Crown, t.index), w.Models[t.Form]
	if own != nil {
		crownTag = tag(wholeTree, t.index)
	}
	if t.index < 0 {
		stemTag, crownTag = tag(Scenery, -1), tag(Scenery, -1)
	}
	b := w.newBole(t, shown, stemTag)
	if own == nil {
		b.addFoot(&footMeshes)
		b.addStem()
		b.addSnags(float64(t.distance), crownTag)
	}
	if mark := w.stand.Mark(t.index); mark != scene.NoMark {
		b.addRing(mark)
	}
	w.addCrown(t, nil, shown, crownTag)
}

// slopeTo returns the elevation at which a tree would lie on the ground, towards an azimuth.
func slopeTo(in *plot.Plot, t *tree.Shape, azimuth sphere.Angle) sphere.Angle {
	rest := in.Above(onMap(t.Foot.Add(sphere.Toward(azimuth, 0).Mul(0.7*t.Height))), 0)
	return sphere.Elevation(rest.Sub(t.Foot))
}

// addLog adds a tree that the census found fallen, as a bare stem.
func (w *writer) addLog(t *sighted, shown draw.Stipple) {
	lying, log := Lying(w.stand.Forest, t.index), *t
	log.Shape = &lying
	w.addCutStem(&log, shown)
}

func (w *writer) addCutStem(t *sighted, shown draw.Stipple) {
	b := w.newBole(t, shown, tag(Stump, t.index))
	b.level = 0 // it may point at the camera
	b.addFoot(&buttMeshes)
	b.addStem()
	b.addCut()
}

// addFalling tips a tree over its stump, slowly at first. It bounces once, lies, and fades.
func (w *writer) addFalling(t *sighted, fall Fall) {
	share := math.Pow(min(max(fall.Elapsed/LandingSeconds, 0), 1), 2.8)
	if after := fall.Elapsed - LandingSeconds; after > 0 && after < 0.5 {
		share -= 0.03 * math.Sin(2*math.Pi*after)
	}
	hinge := sphere.Vec{Z: 1}.Cross(sphere.Toward(fall.Toward, 0))
	tipped := sphere.About(hinge, (88*sphere.Degree-slopeTo(w.stand.Plot, t.Shape, fall.Toward))*sphere.Angle(share))
	shape, falling := *t.Shape, *t
	shape.Axis = tipped.Apply(t.Axis)
	shape.Foot = t.Centre(StumpShare * t.Breast).Sub(shape.Axis.Mul(StumpShare * t.Breast))
	falling.Shape = &shape
	shown := draw.Stipple{To: draw.Ease(FallSeconds, FallSeconds-0.8, fall.Elapsed)}
	if w.Models[t.Form] == nil {
		w.addCutStem(&falling, shown)
	}
	w.addCrown(&falling, &tipped, shown, tag(Stump, t.index))
}
