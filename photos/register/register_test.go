package register_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/disintegration/imaging"

	"plotsphere/photos/demo"
	"plotsphere/photos/register"
	"plotsphere/photos/simulated"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/species"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
)

var equirect = sphere.NewEquirect(image.Pt(2400, 1200))

func photograph(forest *scene.Forest, eye sphere.Vec, plotFromPhoto sphere.Rotation) *image.RGBA {
	return must.Get((&simulated.Forest{Forest: forest}).See(context.Background(), sphere.Camera{Position: eye, PlotFromCamera: plotFromPhoto, Projection: equirect}))
}

func look(pixels *image.RGBA, optics *register.Optics) *register.View {
	return must.Get(register.Look(context.Background(), sphere.NewPicture(pixels, equirect), sphere.Identity(), optics))
}

// visit is one photo of a simulated field day, with a faulty map.
type visit struct {
	mapped *scene.Forest
	truth  demo.Truth
	eye    sphere.Vec
	turn   sphere.Rotation
	pixels *image.RGBA
	view   *register.View
	prior  register.Prior // 1.3 m off, with no heading
}

var theVisit = sync.OnceValue(func() (v visit) {
	var standing *scene.Forest
	standing, v.mapped, v.truth = demo.FieldDay(21)
	p := v.truth.Points[1]
	v.eye, v.turn = sphere.Vec{X: p.X, Y: p.Y, Z: p.Z}, sphere.Pose{Heading: 213 * sphere.Degree, Pitch: 7 * sphere.Degree, Roll: -5 * sphere.Degree}.WorldFromCamera()
	v.pixels = photograph(standing, v.eye, v.turn)
	v.view, v.prior = look(v.pixels, nil), register.Prior{Position: plot.Point{X: p.X + 1.2, Y: p.Y - 0.5}, Accuracy: 1, LensHeight: 1.5}
	return v
})

func (v visit) wantPose(t *testing.T, fit *register.Fit, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
	turn := fit.PlotFromPhoto.Mul(v.turn.Inverse())
	if off, turned := fit.Eye.Sub(v.eye).Norm(), max(turn[0].Angle(sphere.Vec{X: 1}), turn[1].Angle(sphere.Vec{Y: 1})); off > 0.15 || turned > 0.6*sphere.Degree {
		t.Errorf("the pose is off by %.2f m and %v; it claims %.2f m", off, turned, fit.PositionSD)
	}
}

func TestFindsATiltedPhotoWithoutAHeading(t *testing.T) {
	v := theVisit()
	fit, err := v.view.Automatic(t.Context(), v.mapped, v.prior)
	v.wantPose(t, fit, err)
	for _, r := range fit.Residuals {
		if r.LeftOut.Abs() < r.Miss.Abs() || r.Leverage <= 0 {
			t.Errorf("a stem misses by less when it is left out: %+v", r)
		}
	}
}

func TestWidensTheSearchWhenNothingFits(t *testing.T) {
	v := theVisit()
	v.prior.Position.X += 9
	fit, err := v.view.Automatic(t.Context(), v.mapped, v.prior)
	v.wantPose(t, fit, err)
}

func TestRefusesOtherPlotsAndNoticesAMirror(t *testing.T) {
	v := theVisit()
	_, other, _ := demo.FieldDay(22)
	if fit, err := v.view.Automatic(t.Context(), other, v.prior); err == nil || errors.Is(err, register.ErrMirrored) {
		t.Errorf("another plot gave %v, %v", fit, err)
	}
	if _, err := look((*image.RGBA)(imaging.FlipH(v.pixels)), nil).Automatic(t.Context(), v.mapped, v.prior); !errors.Is(err, register.ErrMirrored) {
		t.Errorf("a mirrored photo gave %v", err)
	}
}

func TestRefusesAPerfectPlantation(t *testing.T) {
	const rows, spacing = 27, 3.0
	stand := &plot.Plot{Terrain: plot.FlatTerrain(0), Censuses: []plot.Census{{}}, Boundary: plot.Corners(plot.Bounds([]plot.Point{{}, {X: rows * spacing, Y: rows * spacing}}))}
	for i := range rows * rows {
		stand.Censuses[0].Trees = append(stand.Censuses[0].Trees,
			plot.Tree{ID: fmt.Sprint(i), Form: species.ScotsPine, X: spacing * float64(i%rows), Y: spacing * float64(i/rows), DiameterCM: 28})
	}
	stand.Latest().EstimateSizes()
	forest := scene.New(stand, stand.Latest())
	view := look(photograph(forest, sphere.Vec{X: 40.1, Y: 40.7, Z: 1.5}, sphere.Identity()), nil)
	if fit, err := view.Automatic(t.Context(), forest, register.Prior{Position: plot.Point{X: 42, Y: 41}, Accuracy: 1, LensHeight: 1.5, HeadingKnown: true}); err == nil || !strings.Contains(err.Error(), "two poses") {
		t.Errorf("rows that all look alike gave %+v, %v", fit, err)
	}
}

func TestFitsTheCurveOfALensThatWasAssumed(t *testing.T) {
	v := theVisit()
	// An equisolid lens, stitched as if it were equidistant.
	bent := image.NewRGBA(v.pixels.Rect)
	err := sphere.NewPicture(v.pixels, equirect).Resample(t.Context(), bent, func(p sphere.Pixel) (sphere.Pixel, bool) {
		d, _ := equirect.Direction(p)
		axis := sphere.Vec{Y: math.Copysign(1, d.Y)}
		angle := 2 * math.Asin(axis.Angle(d).Degrees()/90*math.Sqrt2/2)
		return equirect.Pixel(axis.Mul(math.Cos(angle)).Add(sphere.Vec{X: d.X, Z: d.Z}.Normalize().Mul(math.Sin(angle))))
	})
	if err != nil {
		t.Fatal(err)
	}
	fit, err := look(bent, &register.Optics{Axis: sphere.Vec{Y: 1}, Lens: sphere.Equidistant}).Automatic(t.Context(), v.mapped, v.prior)
	v.wantPose(t, fit, err)
	if off := fit.Curve.Apart(register.CurveOf(sphere.Equisolid)); off > 0.4*sphere.Degree {
		t.Errorf("the curve is %v off", off)
	}
	polynomial := sphere.PolynomialLens("", sphere.Radian, register.CurveOf(sphere.Equisolid).Polynomial()...)
	if share := polynomial.Radius(45*sphere.Degree) / polynomial.Radius(90*sphere.Degree); math.Abs(share-0.5412) > 0.001 { // sin 22.5° over sin 45°
		t.Errorf("45 degrees land at %.4f of the seam", share)
	}
}

// picks returns clicks on the nearest sound trees in plain view.
func (v visit) picks(count int) (picks []register.Pick) {
	trees := slices.DeleteFunc(slices.Clone(v.truth.Trees), func(t demo.TrueTree) bool { return t.State != "present" || !slices.Contains(t.InViewFrom, "P2") })
	slices.SortFunc(trees, func(a, b demo.TrueTree) int {
		return int(1000 * (math.Hypot(a.X-v.eye.X, a.Y-v.eye.Y) - math.Hypot(b.X-v.eye.X, b.Y-v.eye.Y)))
	})
	for _, tree := range trees[:count] {
		toward := v.mapped.Plot.Above(plot.Point{X: tree.X, Y: tree.Y}, plot.BreastHeight).Sub(v.eye).Normalize()
		index := slices.IndexFunc(v.mapped.Census.Trees, func(t plot.Tree) bool { return t.ID == tree.ID })
		picks = append(picks, register.Pick{Toward: v.turn.Inverse().Apply(toward), Tree: index})
	}
	return picks
}

func TestPairsGiveThePoseOrAreRefused(t *testing.T) {
	v := theVisit()
	help, err := v.view.Assisted(t.Context(), v.mapped, v.prior, v.picks(5))
	v.wantPose(t, help.Fit, err)
	if len(help.Residuals) != 5 || help.Snapped[0].Left == help.Snapped[0].Right {
		t.Errorf("the first pick did not snap, or residuals are missing: %+v", help)
	}
	if _, err := v.view.Assisted(t.Context(), v.mapped, v.prior, v.picks(3)); err == nil {
		t.Error("three pairs were accepted")
	}
	swapped := v.picks(5)
	swapped[0].Tree, swapped[3].Tree = swapped[3].Tree, swapped[0].Tree
	if help, err := v.view.Assisted(t.Context(), v.mapped, v.prior, swapped); err == nil {
		t.Errorf("two swapped trees of five gave %+v", help.Fit)
	}
	oneWrong := v.picks(8)
	oneWrong[2].Tree = v.picks(12)[11].Tree
	help, err = v.view.Assisted(t.Context(), v.mapped, v.prior, oneWrong)
	if v.wantPose(t, help.Fit, err); help.Residuals[2].Miss.Abs() < 2*sphere.Degree {
		t.Errorf("the wrong pair misses by only %v", help.Residuals[2].Miss)
	}
}
