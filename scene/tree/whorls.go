package tree

import (
	"math"

	"plotsphere/scene/species"
	"plotsphere/sphere"
)

const branchesPerWhorl = 5

// growWhorls sets tiers of branches round the leader, each as long as the crown is wide there.
func (g *grower) growWhorls() {
	tiers := int(min(max(float64(g.Generations)*1.7*math.Sqrt(g.Length/g.Radius), 6), 24))
	if g.tufted() {
		tiers = tiers * 3 / 4
	}
	if g.Crowded {
		tiers = tiers * 4 / 5
	}
	sprays := float64(tiers*branchesPerWhorl) * (1.5 + 1.2*float64(g.Generations))
	if g.tufted() {
		sprays *= 0.8
	}
	size := g.spraySize(sprays)
	for tier := range tiers {
		d := g.dice(uint64(tier))
		turn := d.between(0, 2*math.Pi)
		for i := range branchesPerWhorl {
			share := (float64(tier) + 0.35 + d.between(-1, 1)*(0.3+0.3*g.habit.Crook)) / float64(tiers)
			share = min(max(share, 0.01), 0.98)
			profile, slope := CrownProfile(g.Form, share), g.habit.Rise+0.75*share*share*(1-g.habit.Crook)-0.15
			own := size * (0.3 + 0.75*math.Sqrt(profile))
			reach := max(g.Radius*profile*d.between(0.88-0.35*g.habit.Crook, 1.06)-0.6*own, 0.15*own)
			azimuth := turn + (float64(i)+d.between(-0.25, 0.25))*2*math.Pi/branchesPerWhorl
			start := sphere.Vec{Z: max(share*g.Length-(slope+0.1)*reach, 0)}
			g.whorlBranch(g.dice(uint64(100+tier*branchesPerWhorl+i)), start, sphere.Angle(azimuth), slope, reach, own)
		}
	}
	d := g.dice(99)
	leader := g.add(d, -1, sphere.Vec{Z: g.Length - 0.55*size}, sphere.Vec{Z: 1}, size/3, 0.003*g.Radius)
	for i := range 4 { // a spire on a cone, a tuft on a dome
		g.addSpray(d, leader, g.Branches[leader].To.Sub(sphere.Vec{Z: 0.12 * float64(i) * size}), sphere.Vec{Z: 1}, 0, (0.4*g.Form.Look().Outline.Round-0.15+0.06*float64(i))*size, 0.9)
	}
}

// tufted reports whether the needles sit in tufts at the ends of bare branches, as a pine's do.
func (g *grower) tufted() bool { return g.Form.Look().Leaf.Shape == species.Brushes }

// whorlBranch grows one branch as a chain of ever shorter pieces that curves up towards its end.
// At each joint a shoot turns off to either side, and on a drooping form another hangs down.
func (g *grower) whorlBranch(d dice, start sphere.Vec, azimuth sphere.Angle, slope, reach, size float64) {
	const shorter, upturn = 0.8, 0.2
	full := math.Ceil(reach / g.Radius * 0.65 * float64(g.Generations))
	pieces := int(math.Ceil(full * float64(g.Generations+g.Extra+1) / float64(g.Generations+1)))
	length := reach * math.Hypot(1, slope) * (1 - shorter) / (1 - math.Pow(shorter, full))
	radius, parent, shade := 0.002*g.Radius+0.007*reach*(1+g.habit.Crook), -1, d.between(0.85, 1.15)
	direction := sphere.Toward(azimuth, sphere.Angle(math.Atan(slope-upturn/2)))
	for piece := range pieces {
		parent = g.add(d, parent, start, direction, length, radius)
		b := g.Branches[parent]
		side := direction.Cross(sphere.Vec{Z: 1}).Normalize()
		base, last := b.From.Add(direction.Mul(length/2)), piece == pieces-1
		if g.tufted() {
			base = b.To
		}
		if last || piece > 0 || !g.tufted() {
			for _, hand := range []float64{-1, 1} {
				along := direction.Add(side.Mul(hand * d.between(0.6, 1))).Add(sphere.Vec{Z: 0.5*g.habit.Rise - 0.7*g.habit.Droop})
				g.addSpray(d, parent, base, along, hand*d.between(0.3, 1.1), size, shade)
			}
			g.addSpray(d, parent, base, direction.Mul(0.7).Add(sphere.Vec{Z: g.habit.Rise - 2.5*g.habit.Droop}), math.Pi/2, 0.85*size, 0.88*shade)
		}
		if last {
			g.addSpray(d, parent, b.To.Sub(direction.Mul(0.15*size)), direction, d.between(-0.6, 0.6), size, 1.1*shade)
		}
		direction = turnTowards(direction, direction.Add(sphere.Vec{Z: upturn}).Add(d.direction().Mul(0.4*g.habit.Crook)))
		length, radius = length*shorter, radius*0.7
	}
}
