package check

import (
	"context"
	"math"

	"plotsphere/photos/stems"
	"plotsphere/photos/stems/network"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// The cells of a coverMap.
const (
	coverColumns = 1800
	coverCell    = 2 * math.Pi / coverColumns
	coverRows    = 420
	coverHorizon = 250 // the rows below it
)

// coverMap holds the chance of each cover round the horizon, in 255ths. It is what is kept of a photo's pixels.
type coverMap [][network.Covers]uint8

func mapCover(ctx context.Context, survey *stems.Survey) (coverMap, error) {
	m := make(coverMap, coverColumns*coverRows)
	return m, work.Each(ctx, coverRows, func(row int) {
		for column := range coverColumns {
			for cover, chance := range survey.Shows(sphere.Angle(float64(column)*coverCell), sphere.Angle(float64(row-coverHorizon)*coverCell)) {
				m[row*coverColumns+column][cover] = uint8(255*chance + 0.5)
			}
		}
	})
}

// across returns the mean chance of each cover over some width at one elevation, all in radians. All are 0 beyond the map or the photo.
func (m coverMap) across(azimuth, width, elevation float64) (chances [network.Covers]float64) {
	row := int(math.Round(elevation/coverCell)) + coverHorizon
	if row < 0 || row >= coverRows {
		return chances
	}
	first, last := int(math.Round((azimuth-width/2)/coverCell)), int(math.Round((azimuth+width/2)/coverCell))
	for column := first; column <= last; column++ {
		for cover, chance := range m[row*coverColumns+(column%coverColumns+coverColumns)%coverColumns] {
			chances[cover] += float64(chance)
		}
	}
	for cover := range chances {
		chances[cover] /= 255 * float64(last-first+1)
	}
	return chances
}
