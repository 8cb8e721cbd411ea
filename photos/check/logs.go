package check

import (
	"math"
	"slices"

	"plotsphere/photos/robust"
	"plotsphere/photos/stems"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

const logDirections = 180

// lyingStems says for each direction from a foot how much like a log the ground there is, in standard deviations:
// a strip of one colour, unlike what is on either side of it.
func (o *outlook) lyingStems(survey *stems.Survey, foot plot.Point, radius float64) []float64 {
	const metres, perMetre = 7, 6
	scores := make([]float64, logDirections)
	for direction := range scores {
		way := sphere.Toward(sphere.FullTurn*sphere.Angle(direction)/logDirections, 0)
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
					for c := range colour {
						means[part][c] += colour[c] / perMetre
					}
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
