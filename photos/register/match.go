package register

import (
	"cmp"
	"math"
	"slices"

	"plotsphere/photos/stems"
	"plotsphere/sphere/robust"
)

// match pairs the map's stems with the photo's, each at most once, allowing for a pose that is off by some metres.
// It returns the logarithm of how much better the map explains the photo than chance does.
func (m *model) match(slack float64) float64 {
	type option struct {
		mark, sight int
		ratio       float64 // of the likelihood that the two are one stem, to that of a chance stem there
	}
	marks, sightings := m.view.landmarks(m.forest, m.place(), m.most), m.view.sightings
	all := make([]seen, len(sightings))
	for i := range all {
		all[i] = m.see(&sightings[i])
	}
	var options []option
	for i := range marks {
		mark := &marks[i]
		x, y := mark.breast.X-m.eye.X, mark.breast.Y-m.eye.Y
		bearing, gate := math.Atan2(x, y), 4*(m.mapSD+slack)/math.Hypot(x, y)+0.03
		for j, got := range all {
			if apart := math.Abs(got.azimuth - bearing); apart > gate && apart < 2*math.Pi-gate {
				continue
			}
			d := m.compare(&m.state, mark, &sightings[j], got)
			sd := math.Hypot(d.bearingSD, slack/d.distance+slack/25)
			ratio := sightings[j].rarity * (0.8*robust.Bell(d.bearing, sd) + 0.2*robust.Bell(d.bearing, 2*sd)) * (0.7*robust.Bell(d.width, 0.7*widthSD+slack/d.distance) + 0.3*robust.Bell(d.width, 2*widthSD))
			// A chance stem of this width has its foot anywhere within a metre or two.
			ratio *= 0.4 + 0.6*robust.Bell(d.foot, d.footSD)/robust.Bell(0, math.Hypot(d.footSD, 0.5))
			if ratio > 0.5 {
				options = append(options, option{i, j, ratio})
			}
		}
	}
	slices.SortFunc(options, func(a, b option) int { return cmp.Compare(b.ratio, a.ratio) })
	ratios, taken := make([]float64, len(marks)), []stems.Section{}
	m.pairs = nil
	for _, o := range options {
		section := sightings[o.sight].section
		if ratios[o.mark] > 0 || slices.ContainsFunc(taken, func(t stems.Section) bool { return t.Overlap(section) > 0.6*min(t.Width(), section.Width()) }) {
			continue
		}
		if ratios[o.mark], taken = o.ratio, append(taken, section); o.ratio > 1.5 {
			m.pairs = append(m.pairs, pair{marks[o.mark], sightings[o.sight]})
		}
	}
	// How many of a map's stems can be found depends on the forest, and on how many of its rows are false. Wide ones are found most often.
	best := math.Inf(-1)
	for _, kind := range []struct{ halfFound, most float64 }{{0.012, 0.85}, {0.025, 0.75}, {0.05, 0.55}, {0.025, 0.35}} { // radians; a share
		sum := 0.0
		for i, mark := range marks {
			width := 2 * mark.radius / math.Hypot(mark.breast.X-m.eye.X, mark.breast.Y-m.eye.Y) / kind.halfFound
			chance := kind.most * width * width / (1 + width*width)
			sum += math.Log(1 - chance + chance*ratios[i])
		}
		best = max(best, sum)
	}
	return best
}

// converge matches and fits in turn, from a pose that is some metres off, and returns the evidence: the logarithm of the odds of this pose against
// a photo from some other place altogether. It pays for all the freedom that the search and the fit had.
func (m *model) converge(off float64) float64 {
	m.mapSD = min(m.mapSD, max(off, 0.04))
	for _, slack := range []float64{off, off / 2, off / 4} {
		if m.match(slack); len(m.pairs) < leastPairs {
			return math.Inf(-1)
		}
		m.improve(2)
		m.weigh()
	}
	// Chance pairs make a good map look worse than it is, so a better one is tried too.
	ratio, precise := m.match(0), *m
	if precise.mapSD /= 2; len(m.pairs) >= leastPairs && ratio < overwhelming {
		precise.improve(2)
		if better := precise.match(0); better > ratio {
			*m, ratio = precise, better
		}
	}
	if len(m.pairs) < leastPairs {
		return math.Inf(-1)
	}
	m.improve(1)
	const forFeet, forCurve = 3, 4
	volume := math.Pow(2*math.Pi, 1.5) * m.sd(east) * m.sd(north) * m.sd(aboutZ)
	evidence := ratio + min(0, math.Log(volume)+m.prior.logDensity(m.place(), m.heading())) - forFeet
	if m.freeCurve {
		evidence -= forCurve
	}
	return evidence
}
