package register

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/robust"
	"plotsphere/sphere/work"
)

// Prior is what is known of a pose beforehand.
type Prior struct {
	Position     plot.Point
	Accuracy     float64 // of the position, in metres
	LensHeight   float64
	Heading      sphere.Angle
	HeadingKnown bool
	Levelled     bool // the tilt that Look was given is a sensor's, a stitcher's or a person's, and no mere assumption
}

// logDensity is the logarithm of how likely a position and a heading are, per square metre and radian.
// It allows for slips: a position that is far off, and a heading noted for the wrong lens.
func (p Prior) logDensity(at plot.Point, heading sphere.Angle) float64 {
	return p.logPlace(at) + p.logHeading(heading)
}

func (p Prior) logPlace(at plot.Point) float64 {
	off, density := at.Sub(p.Position).Norm(), 0.0
	for _, part := range [][2]float64{{0.85, p.Accuracy}, {0.12, 2*p.Accuracy + 2}, {0.03, 3*p.Accuracy + 12}} {
		density += part[0] * robust.Bell(off, part[1]) * robust.Bell(0, part[1])
	}
	return math.Log(density + 1e-12)
}

func (p Prior) logHeading(heading sphere.Angle) float64 {
	if !p.HeadingKnown {
		return -math.Log(2 * math.Pi)
	}
	return math.Log(0.9*robust.Bell((heading-p.Heading).Normalized().Radians(), 0.1) + 0.1/(2*math.Pi))
}

// landmark is something on the map that a photo may show.
type landmark struct {
	tree       int        // its index in the census; -1 for a rod
	breast     sphere.Vec // on its axis
	ground     float64    // the elevation of its foot
	radius     float64    // 0 for a rod
	positionSD float64    // in metres, beyond the map's own error
}

func treeLandmark(forest *scene.Forest, i int) landmark {
	shape := forest.Tree(i)
	return landmark{tree: i, breast: shape.Centre(shape.Breast), ground: shape.Foot.Z, radius: shape.BreastRadius}
}

// landmarks returns the stems that look widest from a place: at most that many, and none too thin to find.
func (v *View) landmarks(forest *scene.Forest, from plot.Point, most int) []landmark {
	const reach, nearest = 26, 0.4 // metres
	type sized struct {
		tree  int
		width float64
	}
	var near []sized
	for i := range forest.Near(from, reach) {
		shape := forest.Tree(i)
		x, y := shape.Foot.X-from.X, shape.Foot.Y-from.Y
		distance := math.Sqrt(x*x + y*y)
		if width := 2 * shape.BreastRadius / distance; width > 5*v.pixel && distance > nearest+shape.BreastRadius && forest.Stands(i) {
			near = append(near, sized{i, width})
		}
	}
	if len(near) > most {
		slices.SortFunc(near, func(a, b sized) int { return cmp.Compare(b.width, a.width) })
	}
	marks := make([]landmark, min(len(near), most))
	for i := range marks {
		marks[i] = treeLandmark(forest, near[i].tree)
	}
	return marks
}

// guess is a rough pose.
type guess struct {
	at      plot.Point
	heading sphere.Angle // that the levelled view is turned by
	votes   float64
}

// search tries every heading at every node of a grid round a centre, and returns the best guesses that differ.
// Each mapped stem votes for the headings that would put a stem of its width at its bearing.
func (v *View) search(ctx context.Context, start *model, centre plot.Point, radius float64) ([]guess, error) {
	const kept = 10
	forest, prior, curve, levelFromView := start.forest, start.prior, start.curve, start.plotFromView
	step := min(max(radius/36, 0.16), 0.45, radius/8)
	ballot := ballot{slack: math.Hypot(min(0.08, step), step/2.5)}
	for _, s := range v.sightings {
		left, right := levelFromView.Apply(s.left.under(curve)), levelFromView.Apply(s.right.under(curve))
		width := (sphere.Azimuth(right) - sphere.Azimuth(left)).Normalized().Abs()
		ballot.stems = append(ballot.stems, voter{math.Log(width.Radians()), sphere.Azimuth(left.Add(right)).Degrees(), math.Log(s.rarity)})
	}
	slices.SortFunc(ballot.stems, func(a, b voter) int { return cmp.Compare(a.logWidth, b.logWidth) })
	for degree := range ballot.prior {
		ballot.prior[degree] = prior.logHeading(sphere.Degrees(float64(degree)))
	}
	half := int(radius / step)
	rows := make([][]guess, 2*half+1)
	err := work.Each(ctx, len(rows), func(row int) {
		for column := -half; column <= half; column++ {
			if offset := (plot.Point{X: float64(column), Y: float64(row - half)}).Mul(step); offset.Norm() <= radius {
				at := centre.Add(offset)
				if marks := v.landmarks(forest, at, 40); len(marks) >= leastPairs {
					g := ballot.count(at, marks)
					g.votes += prior.logPlace(at)
					rows[row] = append(rows[row], g)
				}
			}
		}
	})
	all := slices.Concat(rows...)
	slices.SortFunc(all, func(a, b guess) int { return cmp.Compare(b.votes, a.votes) })
	var best []guess
	for _, g := range all {
		if len(best) == kept {
			break
		}
		if !slices.ContainsFunc(best, func(b guess) bool {
			return b.at.Sub(g.at).Norm() < min(0.7, 3*step) && (b.heading-g.heading).Normalized().Abs() < 5*sphere.Degree
		}) {
			best = append(best, g)
		}
	}
	return best, err
}

// voter is a sighting in the levelled view.
type voter struct{ logWidth, degrees, logRarity float64 }

type ballot struct {
	stems []voter // by rising width
	prior [360]float64
	slack float64 // metres that a stem may be off, for the map and the grid
}

// count returns the best heading at a place. Votes approximate the logarithm of the likelihood ratio.
func (b *ballot) count(at plot.Point, marks []landmark) guess {
	const margin, turn, widthSD, missed = 32, 360, 0.16, -0.55
	var votes [turn + 2*margin]float64
	for _, mark := range marks {
		x, y := mark.breast.X-at.X, mark.breast.Y-at.Y
		distance := math.Sqrt(x*x + y*y)
		bearing, logWidth := sphere.Angle(math.Atan2(x, y)).Degrees(), math.Log(2*mark.radius/distance)
		sd := min(math.Hypot(b.slack/distance, 0.009), 0.12)
		peak, falloff := -math.Log(2*math.Pi*sd*widthSD), 0.5/square(sphere.Angle(sd).Degrees())
		first := sort.Search(len(b.stems), func(i int) bool { return b.stems[i].logWidth > logWidth-2.2*widthSD })
		for _, s := range b.stems[first:] {
			off := (s.logWidth - logWidth) / widthSD
			if off > 2.2 {
				break
			}
			gain := peak + s.logRarity - off*off/2
			if gain <= 0 {
				continue
			}
			heading := bearing - s.degrees
			if heading < 0 {
				heading += turn
			}
			reach := min(math.Sqrt(gain/falloff), margin-1)
			for bin := int(heading + margin - reach + 1); float64(bin) <= heading+margin+reach; bin++ {
				d := float64(bin-margin) - heading
				votes[bin] += gain - falloff*d*d
			}
		}
	}
	for i := range margin {
		votes[turn+i] += votes[i]
		votes[margin+i] += votes[turn+margin+i]
	}
	best := guess{at: at, votes: math.Inf(-1)}
	for degree, prior := range b.prior {
		if total := votes[margin+degree] + prior + missed*float64(len(marks)); total > best.votes {
			best.heading, best.votes = sphere.Degrees(float64(degree)), total
		}
	}
	return best
}
