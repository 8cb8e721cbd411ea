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
