package canopy

import "math"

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

// isAzure reports whether a colour is that of a clear sky. Leaves and bark are darker, or have no more blue than green.
func isAzure(red, green, blue uint8) bool {
	return blue >= 64 && blue > red && 100*int(blue) > 108*int(green)
}

// belowBlueSky corrects Otsu's threshold where it has parted a clear sky's dark side from its bright one, as it does
// in the open. If most of what is below it is azure, it returns the level that best parts the azure from the rest.
func belowBlueSky(threshold int, seen, azure *histogram, levels *[256]int) int {
	var lead, bestLead float64 // of all else over the azure, up to a code
	best := 1
	for code := 0; code < len(levels) && levels[code] <= threshold; code++ {
		if lead += seen[code] - 2*azure[code]; lead > bestLead {
			bestLead, best = lead, max(1, levels[code])
		}
	}
	if lead >= 0 {
		return threshold
	}
	return best
}
