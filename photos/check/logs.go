package check

import (
	"math"
	"slices"

	"plotsphere/photos/stems"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/robust"
)

const logDirections = 180

// lyingStems says for each direction from a foot how much like a log the ground there is, in standard deviations:
// a strip of one colour, unlike what is on either side of it.
func (o *outlook) lyingStems(survey *stems.Survey, foot plot.Point, radius float64) []float64 {
	const metres, perMetre = 6, 8
	scores := make([]float64, logDirections)
	for direction := range scores {
		way := sphere.Toward(sphere.FullTurn*sphere.Angle(direction)/logDirections, 0)
		// Straight away from the eye, a log looks like any stem that stands behind.
		if away := foot.Sub(o.along(0, 0)).Normalize(); away.X*way.X+away.Y*way.Y > 0.96 {
			continue
		}
		var before stems.Colour
		for metre := range metres {
			var means [3]stems.Colour // of one side, the strip and the other side
			for step := range perMetre {
				at := foot.Add(plot.Point{X: way.X, Y: way.Y}.Mul(0.3 + float64(metre) + float64(step)/perMetre))
				sight := sphere.Vec{X: at.X, Y: at.Y, Z: o.terrain.Elevation(at) + radius}.Sub(o.Eye)
				across := sight.Cross(way).Normalize().Mul(1.5*radius + 2*o.pixel*sight.Norm())
				for part := range means {
					toward := sight.Add(across.Mul(float64(part - 1)))
					colour, _ := survey.Colour(sphere.Azimuth(toward), sphere.Elevation(toward), sphere.Angle(radius/sight.Norm()))
					means[part] = means[part].Plus(colour.Times(1.0 / perMetre))
				}
			}
			scores[direction] += min(means[1].Distance(means[0]), means[1].Distance(means[2]), 0.4) - 0.3*min(means[0].Distance(means[2]), 0.4)
			if metre > 0 {
				scores[direction] -= 0.4 * min(means[1].Distance(before), 0.4)
			}
			before = means[1]
		}
	}
	usual := robust.Median(scores)
	for i := range scores {
		scores[i] -= usual
	}
	spread := robust.Scatter(scores, 0.2) + 0.05
	for i := range scores {
		scores[i] /= spread
	}
	return scores
}

// butt returns the strongest contrast with both sides that anything of a stem's width has at about its place, just above the ground.
func (o *outlook) butt(survey *stems.Survey, p place) (strongest float64) {
	const stretches, rows = 3, 5
	slack := 2.5 * o.MapSD / p.distance
	for azimuth := p.azimuth - slack; azimuth <= p.azimuth+slack; azimuth += p.width / 5 {
		var sides [2]float64
		for stretch := range stretches {
			var means [3]stems.Colour
			for row := range rows {
				for part := range means {
					elevation := p.elevation(0.1 + 0.25*(float64(stretch)+float64(row)/rows))
					colour, _ := survey.Colour(sphere.Angle(azimuth+float64(part-1)*p.width), sphere.Angle(elevation), sphere.Angle(0.6*p.width))
					means[part] = means[part].Plus(colour.Times(1.0 / rows))
				}
			}
			sides[0], sides[1] = sides[0]+means[1].Distance(means[0])/stretches, sides[1]+means[1].Distance(means[2])/stretches
		}
		strongest = max(strongest, min(sides[0], sides[1]))
	}
	return strongest
}

// lying pools the stations' evidence of a log at a tree's foot, and returns that of the best direction.
func lying(outlooks []*outlook, tree int) (toward sphere.Angle, evidence float64) {
	sums, views := make([]float64, logDirections), 0.0
	for _, o := range outlooks {
		if scores := o.logs[tree]; scores != nil {
			views++
			for i := range sums {
				sums[i] += max(scores[i], scores[(i+1)%logDirections])
			}
		}
	}
	best := slices.Max(sums)
	return sphere.FullTurn * sphere.Angle(slices.Index(sums, best)) / logDirections, best / math.Sqrt(max(views, 1))
}
