package studio

import (
	"math"
	"slices"

	"plotsphere/photos"
	"plotsphere/photos/demo"
	"plotsphere/photos/simulated"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// cases lists what is true of the tree in each case of the stand figure.
var cases = []string{"present", "absent", "wrong_size", "displaced", "unmapped"}

const (
	standDay      = 12 // a simulated field day with a thick tree in the open for every case
	standFOV      = 50 * sphere.Degree
	standDistance = 6 // metres from the camera to the suspect
)

// fieldDay is a forest as it stands, a faulty map of it, and a suspect for each case.
type fieldDay struct {
	standing simulated.Forest
	mapped   *scene.Forest
	frame    render.Frame // of the map
	suspects []suspect
}

// suspect is one tree, and where it is looked at from.
type suspect struct {
	demo.TrueTree
	eye    sphere.Vec
	mapped *tree.Shape // nil if the map lacks it
}

// sight returns the level line from the eye to a place.
func (c suspect) sight(x, y float64) sphere.Vec { return sphere.Vec{X: x - c.eye.X, Y: y - c.eye.Y} }

func (c suspect) is(x, y float64) bool { return x == c.X && y == c.Y }

// newFieldDay chooses, for each case, the tree and the side from which it is plainest.
func newFieldDay() *fieldDay {
	standing, mapped, truth := demo.FieldDay(standDay)
	d := &fieldDay{standing: simulated.Forest{Forest: standing}, mapped: mapped, suspects: make([]suspect, len(cases))}
	best := make([]float64, len(cases))
	for _, t := range truth.Trees {
		c, which := suspect{TrueTree: t}, slices.Index(cases, t.State)
		if i, err := photos.FindTree(mapped.Census, t.ID); err == nil && t.State != "unmapped" {
			c.mapped = mapped.Tree(i)
		}
		for bearing := sphere.Angle(0); bearing < sphere.FullTurn && which >= 0; bearing += 10 * sphere.Degree {
			c.eye = mapped.Plot.Above(plot.Point{X: t.X, Y: t.Y}.Add(plot.Turn(plot.Point{Y: standDistance}, bearing)), lensHeight)
			if clarity := min(t.DiameterCM, 40) / (1 + d.confusion(c, truth.Trees)); clarity > best[which] {
				d.suspects[which], best[which] = c, clarity
			}
		}
	}
	return d
}

// confusion scores all that would make a case hard to judge.
func (d *fieldDay) confusion(c suspect, trees []demo.TrueTree) (sum float64) {
	sights := []sphere.Vec{c.sight(c.X, c.Y)}
	if c.mapped != nil {
		centre := c.mapped.Centre(plot.BreastHeight)
		sights = append(sights, c.sight(centre.X, centre.Y))
		left := (sphere.Azimuth(sights[0]) - sphere.Azimuth(sights[1])).Normalized().Degrees()
		if c.State == "displaced" { // it should be mapped well to the left, where the view has room, and no nearer
			left = math.Abs(left-13)/5 + math.Abs(sights[1].Norm()-standDistance)
		}
		sum += math.Abs(left)
	}
	for _, other := range trees {
		if sight := c.sight(other.X, other.Y); !c.is(other.X, other.Y) && other.State != cases[0] && sight.Norm() < 16 && sight.Angle(sights[0]) < 0.7*standFOV {
			sum += 2
		}
	}
	for i := range d.standing.Near(plot.Point{X: c.eye.X, Y: c.eye.Y}, 2.5*standDistance) {
		other := &d.standing.Census.Trees[i]
		between := c.sight(other.X, other.Y)
		for _, sight := range sights {
			switch aside := between.Angle(sight); {
			case c.is(other.X, other.Y):
			case between.Norm() < 2.5 && aside < standFOV, between.Norm() < standDistance+2 && aside < 10*sphere.Degree:
				sum += 10
			case c.mapped == nil && other.DiameterCM < d.mapped.Plot.MinDiameterCM && between.Norm() < 1.5*standDistance && aside < 0.7*standFOV:
				sum++ // a sapling is not on the map either
			case aside < 3*sphere.Degree:
				sum++
			}
		}
	}
	for _, end := range []sphere.Vec{c.eye, c.eye.Add(sights[0].Mul(5))} { // beyond the boundary, nothing is mapped
		sum += max(0, d.mapped.Plot.Outside(plot.Point{X: end.X, Y: end.Y}))
	}
	return sum
}

func (s *sheet) suspect() suspect {
	if s.day == nil {
		s.day = newFieldDay()
	}
	return s.day.suspects[int(math.Round(s.State[Case]))-1]
}
