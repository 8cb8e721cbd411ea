package canopy

import (
	"image"
	"math"

	"gonum.org/v1/gonum/floats"
)

// linearLevels returns each code's level: its light, with a gamma of 2.2 undone, on a
// scale from 0 for the darkest that occurs to 255 for the brightest.
// A picture of one tone has no such scale, and keeps its own.
func linearLevels(seen *histogram) (levels [256]int) {
	const leastContrast = 32 // codes
	light := func(code int) float64 { return math.Pow(float64(code)/255, 2.2) }
	darkest, brightest := 255, 0
	for code, solid := range seen {
		if solid > 0 {
			darkest, brightest = min(darkest, code), code
		}
	}
	if brightest-darkest < leastContrast {
		darkest, brightest = 0, 255
	}
	for code := range levels {
		levels[code] = min(max(int(math.Round(255*(light(code)-light(darkest))/(light(brightest)-light(darkest)))), 0), 255)
	}
	return levels
}

// otsu returns the level that parts the darker from the brighter with the most variance between them.
// Where a run of levels does equally well, as between two pure tones, it is the middle one.
func otsu(seen *histogram, levels *[256]int) int {
	const noise = 16 // levels between the two means; less is one tone
	var byLevel histogram
	var all, allMoment float64
	for code, solid := range seen {
		byLevel[levels[code]] += solid
		all, allMoment = all+solid, allMoment+float64(levels[code])*solid
	}
	first, last := 127, 127
	var dark, darkMoment, best float64
	for level, solid := range byLevel[:255] {
		dark, darkMoment = dark+solid, darkMoment+float64(level)*solid
		if dark == 0 || all-dark < 1e-9*all {
			continue
		}
		apart := (allMoment-darkMoment)/(all-dark) - darkMoment/dark
		if variance := dark * (all - dark) * apart * apart; variance > best && apart > noise {
			best, first, last = variance, level, level
		} else if variance == best {
			last = level
		}
	}
	if last-first < 8 { // undoing the gamma leaves a few levels empty
		last = first
	}
	return max(1, (first+last)/2)
}

// isPlainSky reports whether a tile is smooth, and grey or blue. Bark has a grain, and leaves a colour.
func isPlainSky(pixels *image.RGBA, tile image.Rectangle) bool {
	const stride, noise, darkestSky = 3, 6, 64 // pixels; codes
	darkest, brightest := 255, 0
	for y := tile.Min.Y; y < tile.Max.Y; y += stride {
		for x := tile.Min.X; x < tile.Max.X; x += stride {
			c := pixels.RGBAAt(x, y)
			darkest, brightest = min(darkest, int(c.B)), max(brightest, int(c.B))
			if c.B < darkestSky || 100*int(c.B) < 93*int(max(c.R, c.G)) || brightest-darkest > noise+brightest/8 {
				return false
			}
		}
	}
	return true
}

// belowTheSky corrects Otsu's threshold where it has parted the sky's dark side from its bright one, as it does in the open.
// If much plain sky lies below the threshold, and less else among it, it returns the level that best parts that sky from the rest.
func belowTheSky(threshold int, seen, plain *histogram, levels *[256]int) int {
	const much = 0.02          // of all that is seen
	var lead, bestLead float64 // of all else over the plain sky, up to a code
	best := 1
	for code := 0; code < len(levels) && levels[code] <= threshold; code++ {
		if lead += seen[code] - 2*plain[code]; lead > bestLead {
			bestLead, best = lead, max(1, levels[code])
		}
	}
	if bestLead-lead < much*floats.Sum(seen[:]) {
		return threshold
	}
	return best
}
