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
const faint, plain = 0.1, 0.17

// Measure returns the edges of a traced stem at a click on it. Where the readings disagree, the section's SD is as large as their difference.
func Measure(picture *sphere.Picture, plotFromPhoto sphere.Rotation, stem *stems.Stem, click sphere.Vec) stems.Section {
	section := stem.At(sphere.Elevation(click))
	s := newStrip(picture, plotFromPhoto, stem, click)
	traced := edges{left: s.column(section.Left), right: s.column(section.Right)}
	whole := s.read(s.read(traced, -0.6, 0.7), -0.6, 0.7)
	lower, lowest := s.read(whole, 0.15, 0.6), s.read(whole, 0.45, 0.78)

	best, doubt := traced.mean(whole), 0.0
	if !whole.agrees(traced) {
		best, doubt = traced, math.Abs(whole.width()-traced.width())
		borneOut := whole.clarity >= faint && (whole.agrees(lower) || whole.agrees(lowest))
		if whole.width() < traced.width() && (borneOut || whole.width() < 0.6*traced.width()) {
			best = whole
		}
	}
	// No stem is thinner at its foot, so what looks wider above has another stem behind it.
	for _, below := range []edges{lower, lowest} {
		if below.width() < best.width() && !below.agrees(best) && below.clarity >= faint {
			doubt = max(doubt, best.width()-below.width())
		}
	}
	if lowest.width() < best.width() && !lowest.agrees(best) && lowest.clarity >= plain {
		if lowest.agrees(lower) {
			best = best.narrowed(lowest.mean(lower))
		} else if lowest.width() > 0.75*best.width() {
			best = best.narrowed(lowest)
		}
	}
	const sharpest = 0.4 // pixels
	section.Left, section.Right = s.azimuth(best.left), s.azimuth(best.right)
	section.SD = sphere.Angle(s.pixel * math.Hypot(sharpest, min(doubt, best.width())/2))
	return section
}
