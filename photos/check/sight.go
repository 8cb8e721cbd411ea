package check

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"plotsphere/photos/stems"
	"plotsphere/sphere"
)

// sight is a stem in one photo.
type sight struct {
	*stems.Stem
	low      stems.Section   // near breast height
	sections []stems.Section // by rising elevation
	best     *sight          // the best reading of the same bark; itself if it is that; nil if none is convincing
	density  float64         // of the unclaimed sights of its width, per radian and per unit of the width's logarithm
	claim    float64         // the likelihood ratio with which a stem explains it; 0 while none does
}

// gather turns a survey's stems into sights.
func (o *outlook) gather(survey *stems.Survey) {
	for i, stem := range slices.Concat(survey.Stems, survey.Others) {
		s := &sight{Stem: stem, low: stem.Breast()}
		for _, widths := range []sphere.Angle{-15, 0, 2, 4, 7, 12, 24} {
			s.sections = append(s.sections, stem.At(min(max(stem.Foot+widths*s.low.Width(), -80*sphere.Degree), 80*sphere.Degree)))
		}
		if i < len(survey.Stems) {
			s.best, o.clear = s, append(o.clear, s)
		} else {
			most := s.low.Width() / 2
			for _, c := range o.clear {
				if overlap := s.low.Overlap(c.section(s.low.Elevation.Radians())); overlap > most && c.Foot < s.low.Elevation {
					s.best, most = c, overlap
				}
			}
		}
		o.sights = append(o.sights, s)
	}
	slices.SortFunc(o.sights, func(a, b *sight) int { return cmp.Compare(a.azimuth(), b.azimuth()) })
	o.count()
}

// count sets each sight's density.
func (o *outlook) count() {
	var unclaimed stems.Survey
	for _, s := range o.clear {
		if !s.claimed() {
			unclaimed.Stems = append(unclaimed.Stems, s.Stem)
		}
	}
	for _, s := range o.sights {
		s.density = unclaimed.Density(s.Middle().Width())
	}
}

// section is Stem.At, but quick.
func (s *sight) section(elevation float64) stems.Section {
	above := 1
	for above < len(s.sections)-1 && s.sections[above].Elevation.Radians() < elevation {
		above++
	}
	a, b := s.sections[above-1], s.sections[above]
	share := sphere.Angle(ramp(elevation, a.Elevation.Radians(), b.Elevation.Radians()+1e-9))
	return stems.Section{Elevation: sphere.Angle(elevation), Left: a.Left + share*(b.Left-a.Left), Right: a.Right + share*(b.Right-a.Right), SD: a.SD + share*(b.SD-a.SD)}
}

func (s *sight) azimuth() float64 { return wrap(s.low.Centre().Radians()) }

// around calls visit for the sights within an angle of an azimuth.
func (o *outlook) around(azimuth, within float64, visit func(*sight)) {
	from, n := wrap(azimuth-within), len(o.sights)
	first := sort.Search(n, func(i int) bool { return o.sights[i].azimuth() >= from })
	for i := range n {
		s := o.sights[(first+i)%n]
		if math.Abs(wrap(s.azimuth()-azimuth)) > within {
			return
		}
		visit(s)
	}
}

// rarity returns how much a match with the sight says.
func (s *sight) rarity() float64 {
	const second = 0.12 // how often the right reading is not the best one
	if s.best != s {
		return second * s.Weight() / s.density
	}
	return s.Weight() / s.density
}

// rival returns how much likelier than chance the sight is explained already, with a margin for the first comer.
func (s *sight) rival() float64 {
	claim := s.claim
	if s.best != nil { // it is mostly the same bark
		claim = max(claim, s.best.claim/4)
	}
	return max(1, 3*claim)
}

func (s *sight) claimed() bool { return s.claim > convincing }
