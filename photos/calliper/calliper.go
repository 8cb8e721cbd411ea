// Package calliper measures a stem's width where someone has clicked it. A stem that is traced over its whole
// length can take in a neighbour of the same colour, so the calliper reads the edges nearest to the click
// again, at breast height and further down, where the ground shows behind. docs/annotating.md gives its accuracy.
package calliper

import (
	"math"

	"plotsphere/photos/stems"
	"plotsphere/sphere"
)

// edges is one reading of a stem, in the columns of a strip and as it would be at the click's height.
type edges struct {
	left, right float64
	clarity     float64 // of the fainter edge, from 0 to 1
}

func (e edges) width() float64 { return e.right - e.left }

func (e edges) agrees(other edges) bool {
	const pixels, share = 1.2, 0.04
	return math.Abs(e.width()-other.width()) < pixels+share*min(e.width(), other.width())
}

func (e edges) mean(other edges) edges {
	return edges{(e.left + other.left) / 2, (e.right + other.right) / 2, max(e.clarity, other.clarity)}
}

// narrowed returns the edges at another reading's width, moving the one that the other disputes more.
func (e edges) narrowed(to edges) edges {
	if math.Abs(to.left-e.left) > math.Abs(to.right-e.right) {
		return edges{e.right - to.width(), e.right, to.clarity}
	}
	return edges{e.left, e.left + to.width(), to.clarity}
}

// How clear both edges of a reading must be to raise a doubt, and to overrule another.
const faint, plain = 0.07, 0.17

// The stretches of a stem that are read, in shares of the way from the click down to the foot.
var (
	wholeStretch  = [2]float64{-0.6, 0.7}
	lowerStretch  = [2]float64{0.15, 0.6}
	lowestStretch = [2]float64{0.55, 0.85}
)

// Measure returns the edges of a traced stem at a click on it. Where the readings disagree, the section's SD grows with their difference.
func Measure(picture *sphere.Picture, plotFromPhoto sphere.Rotation, stem *stems.Stem, click sphere.Vec) stems.Section {
	const sharpest = 0.4 // pixels
	section, s := stem.At(sphere.Elevation(click)), newStrip(picture, plotFromPhoto, stem, click)
	traced := edges{left: s.column(section.Left), right: s.column(section.Right)}
	whole := s.read(s.read(traced, wholeStretch), wholeStretch)
	lower, lowest := s.read(whole, lowerStretch), s.read(whole, lowestStretch)
	above, doubt := settle(traced, whole, whole.agrees(lower) || whole.agrees(lowest))
	if max(whole.clarity, lower.clarity, lowest.clarity) < faint { // no reading saw both edges, so their agreeing says nothing
		doubt = max(doubt, above.width()/4)
	}
	best, excess := above, 0.0
	if !s.asWide(above, lower, lowerStretch) || !s.asWide(above, lowest, lowestStretch) { // or it is a plain pole, without a flare
		best, excess = holdAgainstFoot(above, lower, lowest)
	}
	section.Left, section.Right = s.azimuth(best.left), s.azimuth(best.right)
	section.SD = sphere.Angle(s.pixel * math.Hypot(sharpest, min(max(doubt, excess), best.width())/2))
	return section
}

// asWide reports whether a reading of a stretch, as it is seen there, has just the width of the stem above.
func (s *strip) asWide(above, below edges, stretch [2]float64) bool {
	const pixels, share = 0.4, 0.015
	seen := below.width() * (1 + s.swell(s.toFoot*(stretch[0]+stretch[1])/2))
	return math.Abs(seen-above.width()) < pixels+share*above.width()
}

// settle chooses between the trace and the reading round the click, and returns the pixels that are in doubt.
func settle(traced, whole edges, borneOut bool) (best edges, doubt float64) {
	if whole.clarity < faint {
		doubt = 0.1 * whole.width()
	}
	switch apart := math.Abs(whole.width() - traced.width()); {
	case whole.agrees(traced):
		return traced.mean(whole), doubt
	case whole.width() < 0.6*traced.width() || whole.width() < traced.width() && borneOut && whole.clarity >= faint:
		return whole, apart
	default:
		return traced, apart
	}
}

// holdAgainstFoot narrows what looks wider above than below: no stem is thinner at its foot, so another stands behind it.
// It also returns by how many pixels it looked wider.
func holdAgainstFoot(above, lower, lowest edges) (best edges, excess float64) {
	best, twice, readings := above, lower.agrees(lowest), []edges{lowest, lower}
	if twice {
		readings = []edges{lower.mean(lowest)}
		readings[0].clarity += faint
	}
	for _, below := range readings {
		if below.width() >= best.width() || below.clarity < faint {
			continue
		}
		switch share := below.width() / above.width(); {
		case below.agrees(best):
			best = best.narrowed(best.mean(below))
		case below.clarity >= plain && share > 0.75 || twice && share < 0.5: // between these, herbs or a furrow are as likely
			best = above.narrowed(below)
		}
		excess = max(excess, above.width()-below.width())
	}
	return best, excess
}
