package tree

import (
	"cmp"
	"math"
	"slices"

	"plotsphere/sphere"
)

// Limbs is the number of binary trees in a broadleaf's crown.
const Limbs = 6

func (g *grower) spraysPerTip() int {
	if g.Crowded {
		return 2
	}
	return 3
}

// growLimbs scatters one goal for each tip through the crown's outer part, and shares the goals
// out: among the limbs first, and then in halves at every fork. Each branch heads for the middle
// of its own goals, as nearly as it may turn, so the tips fill the crown's measured shape.
func (g *grower) growLimbs() {
	d := g.dice(0)
	tips := Limbs << g.Generations
	size := g.spraySize(float64(tips * g.spraysPerTip()))
	goals := g.scatter(d, tips, size)
	for tier := range 2 {
		ring, turn := goals[tier*tips/2:][:tips/2], sphere.Angle(d.between(0, 2*math.Pi))
		slices.SortFunc(ring, func(a, b sphere.Vec) int {
			return cmp.Compare(sphere.Bearing(sphere.Azimuth(a)+turn), sphere.Bearing(sphere.Azimuth(b)+turn))
		})
		for i := range Limbs / 2 {
			own := ring[i*tips/Limbs:][:tips/Limbs]
			middle := centroid(own)
			below := math.Hypot(middle.X, middle.Y)*g.habit.Rise + 0.17*g.Length
			start := sphere.Vec{Z: max(middle.Z-below, 0) + (float64(i)+d.Float64())*0.045*g.Length}
			g.fork(uint64(8+tier*Limbs/2+i), -1, start, own, size)
		}
	}
}

// scatter returns goals by rising height, far enough inside the crown for a spray to end at its surface.
func (g *grower) scatter(d dice, n int, spraySize float64) []sphere.Vec {
	const goldenAngle = 2.39996
	shares := make([]float64, 0, n)
	for len(shares) < n {
		if share := d.Float64(); d.Float64() < 0.25+0.75*CrownProfile(g.Form, share) {
			shares = append(shares, share)
		}
	}
	slices.Sort(shares)
	goals, lobes := make([]sphere.Vec, n), d.between(0, 7)
	low, high := 0.8*g.habit.Droop*spraySize, g.Length-0.5*spraySize*(1-g.habit.Droop)
	for i, share := range shares {
		azimuth, inward := float64(i)*goldenAngle, d.Float64()
		radius := max(g.Radius*CrownProfile(g.Form, share)-0.4*spraySize, 0.1*g.Radius)
		radius *= (1 - 0.55*inward*inward) * (1 + (0.07+0.12*g.habit.Crook)*math.Sin(3*azimuth+9*share+lobes))
		goals[i] = sphere.Toward(sphere.Angle(azimuth), 0).Mul(radius).Add(sphere.Vec{Z: low + (high-low)*share})
	}
	return goals
}

// fork grows the branch with that number, whose children are numbered twice it and one more.
func (g *grower) fork(number uint64, parent int, from sphere.Vec, goals []sphere.Vec, spraySize float64) {
	const shorter, thinner = 0.8, 0.66
	d, generation := g.dice(number), 0
	if parent >= 0 {
		generation = g.Branches[parent].Generation + 1
	}
	// It takes its share of the way, as if all later branches were shorter in the same ratio.
	var way float64
	for _, goal := range goals {
		way += goal.Distance(from) / float64(len(goals))
	}
	length := 1.1 * way * (1 - shorter) / (1 - math.Pow(shorter, float64(max(g.Generations-generation, 0)+1)))
	direction := centroid(goals).Sub(from).Normalize().Add(d.direction().Mul(0.12 + 0.35*g.habit.Crook)).Normalize()
	radius := (0.0075 + 0.005*g.habit.Crook) * math.Pow(min(g.Radius, 5), 1.45)
	if parent < 0 {
		length, radius = 1.15*length, radius*(1-0.75*from.Z/g.Length) // the stem is thinner higher up
	} else {
		p := &g.Branches[parent]
		if generation > g.Generations {
			direction, length = p.Direction().Add(d.direction().Mul(0.7)), 0.6*p.Length()
		}
		direction, length, radius = turnTowards(p.Direction(), direction), min(length, 0.97*p.Length()), thinner*p.Radius
	}
	self := g.add(d, parent, from, direction, length, radius)
	tip := g.Branches[self].To
	if generation >= g.Generations+g.Extra {
		g.leaf(d, self, spraySize*math.Pow(0.88, float64(max(g.Extra, 0))))
		return
	}
	first, second := halve(goals)
	g.fork(2*number, self, tip, first, spraySize)
	g.fork(2*number+1, self, tip, second, spraySize)
}

// leaf fans sprays out from a tip.
func (g *grower) leaf(d dice, branch int, size float64) {
	b, shade := g.Branches[branch], d.between(0.78, 1.2)
	outward := sphere.Vec{X: b.To.X, Y: b.To.Y}.Normalize()
	for i := range g.spraysPerTip() {
		along := b.Direction().Mul(0.6).Add(outward.Mul(0.5)).Add(d.direction())
		along.Z *= 0.5 + 0.2*g.habit.Rise
		along = along.Normalize().Mul(1 - 0.7*g.habit.Droop).Sub(sphere.Vec{Z: g.habit.Droop})
		base := b.To.Sub(b.To.Sub(b.From).Mul(0.45 * float64(i)))
		g.addSpray(d, branch, base, along, d.between(-1.3, 1.3), size, shade)
	}
}

func centroid(points []sphere.Vec) (sum sphere.Vec) {
	for _, p := range points {
		sum = sum.Add(p)
	}
	return sum.Mul(1 / float64(len(points)))
}

// halve cuts points in two across their longest extent. A single point goes to both halves.
func halve(points []sphere.Vec) (first, second []sphere.Vec) {
	if len(points) == 1 {
		return points, points
	}
	middle := centroid(points)
	farthest := slices.MaxFunc(points, func(a, b sphere.Vec) int { return cmp.Compare(a.Distance(middle), b.Distance(middle)) })
	axis := farthest.Sub(middle)
	slices.SortFunc(points, func(a, b sphere.Vec) int { return cmp.Compare(a.Dot(axis), b.Dot(axis)) })
	return points[:len(points)/2], points[len(points)/2:]
}
