package view

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"plotsphere/photos"
	"plotsphere/photos/demo"
	"plotsphere/photos/measure"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
)

type trueStem demo.TrueTree

func (s trueStem) stands() bool { return s.State != "absent" && s.State != "fallen" }

// span returns a stem's bearing, half its width and its distance from a pose.
func (s trueStem) span(from photos.Pose) (bearing, half sphere.Angle, metres float64) {
	to := sphere.Vec{X: s.X - from.X, Y: s.Y - from.Y}
	return sphere.Azimuth(to), sphere.Angle(math.Asin(s.DiameterCM / 200 / to.Norm())), to.Norm()
}

// unhidden reports whether a stem is within 10 m, in view, and clear of every nearer one.
func (s trueStem) unhidden(from *photos.Point, all []demo.TrueTree) bool {
	bearing, half, metres := s.span(from.Latest().Pose)
	return s.stands() && metres <= 10 && slices.Contains(s.InViewFrom, from.Name) && !slices.ContainsFunc(all, func(tree demo.TrueTree) bool {
		other := trueStem(tree)
		otherBearing, otherHalf, otherMetres := other.span(from.Latest().Pose)
		return other.stands() && otherMetres < metres && (bearing-otherBearing).Normalized().Abs() < half+otherHalf
	})
}

// clickStems withholds the campaign's trees, and clicks once on each unhidden stem from each point:
// in the middle half of its width, 1 to 1.6 m above the ground. Nothing is corrected by hand.
func clickStems(t *testing.T) (*photos.Annotated, map[string]trueStem) {
	t.Helper()
	project, campaign := openCampaign(t)
	bare := *project.Document().Plot()
	bare.Censuses = []plot.Census{{}}
	random, truth := rand.New(rand.NewPCG(1, 1)), map[string]trueStem{}
	var marked []photos.Annotation
	for _, point := range project.Document().Points {
		visit := point.Latest()
		picture, eye := must.Get(project.Sphere(t.Context(), visit.Capture, nil)), visit.Pose.Eye(&bare)
		for i, tree := range campaign.Trees {
			stem := trueStem(tree)
			if !stem.unhidden(&point, campaign.Trees) {
				continue
			}
			toward := bare.Above(bare.Local(plot.Point{X: stem.X, Y: stem.Y}), 1+0.6*random.Float64()).Sub(eye)
			aside := toward.Cross(sphere.Vec{Z: 1}).Normalize().Mul(stem.DiameterCM / 200 * (random.Float64() - 0.5))
			one := visit.Placer().New(photos.StemShape, must.Get(project.Document().Annotated().SnapStem(t.Context(), picture, visit, toward.Add(aside))))
			one.Label, one.Tree = "stem", fmt.Sprint(i)
			marked, truth[one.Tree] = append(marked, one), stem
		}
	}
	withheld := must.Get(project.StoreStand("withhold the trees", project.Document().Stand, &bare, plotfile.Options{}))
	if err := project.Apply(photos.Together("annotate", withheld, photos.PutAnnotations("", marked...))); err != nil {
		t.Fatal(err)
	}
	return project.Document().Annotated(), truth
}

type misses []float64

func (m misses) rms() float64 { return floats.Norm(m, 2) / math.Sqrt(float64(len(m))) }

func (m misses) median() float64 { return slices.Sorted(slices.Values(m))[len(m)/2] }

func (m misses) String() string {
	return fmt.Sprintf("%d, mean %.3f, median %.3f, RMSE %.3f", len(m), stat.Mean(m, nil), m.median(), m.rms())
}

func TestCampaignStemsAreMeasuredWithoutTheirTable(t *testing.T) {
	annotated, truth := clickStems(t)
	var own, taped, positions, feet misses
	doubted := 0
	for _, p := range annotated.Select(photos.Filter{}) {
		result, sight, want := annotated.Measure(p), annotated.Sight(p), truth[p.Tree]
		_, _, metres := want.span(p.In.Pose)
		sight.Taped, sight.Foot = metres, nil
		taped = append(taped, math.Abs(measure.Of(sight, nil).BreastDiameter.Value-want.DiameterCM))
		if result.BreastDiameter.Known {
			own = append(own, math.Abs(result.BreastDiameter.Value-want.DiameterCM))
		}
		if result.FootRange.Known {
			feet = append(feet, math.Abs(result.FootRange.Value-metres))
		}
		if result.CrossedRange.Known {
			positions = append(positions, math.Hypot(result.X.Value-want.X, result.Y.Value-want.Y))
		}
		if result.Doubtful {
			doubted++
		}
	}
	t.Logf("diameters (cm) with a taped range: %v; with the photos' own: %v; %d are in doubt", taped, own, doubted)
	t.Logf("positions from two points (m): %v; ranges by the foot (m): %v", positions, feet)
	if len(positions) < 20 || stat.Mean(positions, nil) > 0.15 {
		t.Error("want at least 20 positions from two points, with a mean error of at most 0.15 m")
	}
	if own.rms() > 1.2 || len(own) < len(taped)*4/5 {
		t.Error("want an RMSE of at most 1.2 cm over all diameters, and a range from the photos for four stems in five")
	}
}
