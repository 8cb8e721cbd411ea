package tree

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"plotsphere/scene/species"
	"plotsphere/sphere"
)

// Generations is how often the limbs of a grown broadleaf fork.
const Generations = 5

// maxTurn is how far a branch may turn from its parent.
const maxTurn = 45 * sphere.Degree

// Growth describes a crown to grow.
type Growth struct {
	Form           species.Form
	Seed           uint64
	Radius, Length float64 // in metres
	Generations    int     // the forks after which the branches fill the crown
	Crowded        bool    // it grew in a stand, where crowns interlock and each carries fewer leaves
	Extra          int     // forks beyond those; if negative, the same crown cut back
}

// Skeleton is a crown's branches and foliage, in metres from the stem's centre at the crown's base.
type Skeleton struct {
	Branches []Branch // parents before their children
	Sprays   []Spray
}

// Branch is a straight piece of wood.
type Branch struct {
	Parent     int // -1 on the stem
	Generation int // 0 on the stem
	From, To   sphere.Vec
	Radius     float64

	// In each of the wind's two modes: how its base moves, and how it turns about that, in radians.
	shift, spin [2]sphere.Vec
}

// Spray is a flat, square twig with its leaves.
type Spray struct {
	Branch        int
	Base          sphere.Vec
	Along, Across sphere.Vec // unit vectors
	Size          float64
	Shade         float64 // its own lightness, about 1
}

// Direction returns the unit vector along the branch.
func (b *Branch) Direction() sphere.Vec { return b.To.Sub(b.From).Normalize() }

// Length returns the branch's length.
func (b *Branch) Length() float64 { return b.To.Distance(b.From) }

// sway returns how a point carried by the branch moves in a mode of the wind at full strength.
// Each branch adds a small, fixed turn to its parent's, so the sway is bounded and no joint opens.
func (b *Branch) sway(mode int, p sphere.Vec) sphere.Vec {
	return b.shift[mode].Add(b.spin[mode].Cross(p.Sub(b.From)))
}

// grower is a skeleton being grown.
type grower struct {
	Growth
	Skeleton
	habit species.Habit
}

// Grow returns the skeleton of a crown: whorls on a conifer, and six binary trees on a broadleaf.
func Grow(growth Growth) Skeleton {
	g := grower{Growth: growth, habit: growth.Form.Look().Habit}
	if g.habit.Whorled {
		g.growWhorls()
	} else {
		g.growLimbs()
	}
	g.shadeSprays()
	return g.Skeleton
}

// shadeSprays darkens each spray by those close above it, which gives the crown its
// light tops and dark hollows.
func (g *grower) shadeSprays() {
	middle := func(s *Spray) sphere.Vec { return s.Base.Add(s.Along.Mul(s.Size / 2)) }
	slices.SortFunc(g.Sprays, func(a, b Spray) int { return cmp.Compare(middle(&a).Z, middle(&b).Z) })
	over, mean := make([]float64, len(g.Sprays)), 0.0
	for i := range g.Sprays {
		at, reach := middle(&g.Sprays[i]), 2*g.Sprays[i].Size
		for j := i + 1; j < len(g.Sprays); j++ {
			to := middle(&g.Sprays[j]).Sub(at)
			if to.Z > reach {
				break
			}
			if closeness := 1 - to.Norm2()/(reach*reach); closeness > 0 {
				over[i] += closeness * to.Z / (to.Norm() + 0.1*reach)
			}
		}
		mean += over[i] / float64(len(over))
	}
	for i := range g.Sprays {
		g.Sprays[i].Shade *= 0.6 + 0.7*math.Exp(-0.9*over[i]/(mean+1e-9))
	}
}

// spraySize returns the size at which that many sprays give the crown its form's density.
func (g *grower) spraySize(sprays float64) float64 {
	const areaPerSection = 11 // leaves a closed crown about a quarter open from the side
	area := areaPerSection * g.habit.Density * g.Radius * g.Length
	if g.Crowded {
		area *= 0.6
	}
	return math.Sqrt(area / sprays)
}

// dice are the random numbers of one branch, so that cutting a crown back changes nothing that stays.
type dice struct{ *rand.Rand }

func (g *grower) dice(branch uint64) dice { return dice{rand.New(rand.NewPCG(g.Seed, branch))} }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

func (d dice) direction() sphere.Vec {
	return sphere.Vec{X: d.NormFloat64(), Y: d.NormFloat64(), Z: d.NormFloat64()}.Normalize()
}

// add appends a branch and returns its index. A child starts at its parent's end, whatever from is.
func (g *grower) add(d dice, parent int, from, direction sphere.Vec, length, radius float64) int {
	const turnInWind = 0.03 // radians
	b := Branch{Parent: parent, From: from, Radius: radius}
	if parent >= 0 {
		p := &g.Branches[parent]
		b.Generation, b.From, b.spin = p.Generation+1, p.To, p.spin
		b.shift = [2]sphere.Vec{p.sway(0, p.To), p.sway(1, p.To)}
	}
	b.To = b.From.Add(direction.Mul(length))
	for mode := range b.spin {
		b.spin[mode] = b.spin[mode].Add(d.direction().Mul(turnInWind))
	}
	g.Branches = append(g.Branches, b)
	return len(g.Branches) - 1
}

// addSpray appends a spray that lies level across, apart from a roll about its own length.
func (g *grower) addSpray(d dice, branch int, base, along sphere.Vec, roll, size, shade float64) {
	along = along.Normalize()
	level := along.Cross(sphere.Vec{Z: 1}.Add(d.direction().Mul(0.25))).Normalize()
	across := sphere.About(along, sphere.Angle(roll)).Apply(level)
	g.Sprays = append(g.Sprays, Spray{branch, base, along, across, size * d.between(0.85, 1.15), shade * d.between(0.9, 1.1)})
}

// turnTowards returns the unit vector nearest to wanted that is within maxTurn of from.
func turnTowards(from, wanted sphere.Vec) sphere.Vec {
	if from.Angle(wanted) <= maxTurn {
		return wanted.Normalize()
	}
	return sphere.About(from.Cross(wanted).Normalize(), maxTurn).Apply(from)
}
