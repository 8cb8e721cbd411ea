package plot

import (
	"cmp"
	"math"
	"slices"

	"plotsphere/scene/species"
)

// Summary describes the living stand of one census. Trees outside the boundary are not part of it.
type Summary struct {
	AreaHa         float64 `json:"area_ha"`
	Expanded       bool    `json:"from_expansion_factors"` // the figures a hectare do not rest on the area
	Living         int     `json:"living"`
	StandingDead   int     `json:"standing_dead"`
	Down           int     `json:"fallen_stump_or_removed"`
	Outside        int     `json:"outside_boundary"`
	StemsPerHa     float64 `json:"stems_per_ha"`
	BasalAreaPerHa float64 `json:"basal_area_m2_per_ha"`

	MeanDiameterCM      float64 `json:"mean_dbh_cm"`
	QuadraticDiameterCM float64 `json:"quadratic_mean_dbh_cm"`
	DominantDiameterCM  float64 `json:"dominant_dbh_cm"` // quadratic mean of the 100 thickest a hectare
	MeanHeight          float64 `json:"mean_height_m"`
	LoreyHeight         float64 `json:"lorey_height_m"` // weighted by basal area
	DominantHeight      float64 `json:"dominant_height_m"`
	EstimatedHeights    int     `json:"estimated_heights"` // how many of the living trees' heights come from a curve

	Species    []SpeciesShare `json:"species"` // by basal area, largest first; one with no living tree comes last
	ClassWidth float64        `json:"dbh_class_cm"`
	Classes    []float64      `json:"stems_per_ha_by_dbh_class"` // the first starts at 0
}

// SpeciesShare is one species' part of a stand.
type SpeciesShare struct {
	Name           string       `json:"name"`
	Form           species.Form `json:"form"`
	Living         int          `json:"living"`
	StemShare      float64      `json:"stem_share"` // from 0 to 1
	BasalAreaShare float64      `json:"basal_area_share"`
}

// SampledArea returns the square metres on which trees were mapped.
func (p *Plot) SampledArea() float64 { return cmp.Or(p.Area, PolygonArea(p.Boundary)) }

// member is a living tree of the stand.
type member struct{ stemsPerHa, diameter, height float64 }

// Summarise describes one of the plot's censuses.
func (p *Plot) Summarise(census *Census) Summary {
	const onTheLine = 1 // metres by which a boundary tree's position may be off
	s := Summary{AreaHa: p.SampledArea() / 10_000}
	members := make([]member, 0, len(census.Trees))
	shareOf := map[string]int{}
	for i := range census.Trees {
		t := &census.Trees[i]
		at, seen := shareOf[t.Species]
		if !seen {
			at, shareOf[t.Species] = len(s.Species), len(s.Species)
			s.Species = append(s.Species, SpeciesShare{Name: t.Species, Form: t.Form})
		}
		switch {
		case t.Expansion == 0 && p.Outside(t.Position()) > onTheLine:
			s.Outside++
		case t.Status == Dead:
			s.StandingDead++
		case t.Status != Living:
			s.Down++
		default:
			stems := cmp.Or(t.Expansion, 1/s.AreaHa)
			members = append(members, member{stems, t.BreastDiameterCM(), t.Height})
			s.add(t, stems, &s.Species[at])
		}
	}
	if s.Living > 0 {
		s.average()
		s.addClasses(members)
		s.addDominant(members)
	}
	return s
}

func (s *Summary) add(t *Tree, stems float64, share *SpeciesShare) {
	basalArea := stems * t.BasalArea()
	s.Living++
	s.Expanded = s.Expanded || t.Expansion > 0
	s.StemsPerHa += stems
	s.BasalAreaPerHa += basalArea
	s.MeanDiameterCM += stems * t.BreastDiameterCM()
	s.MeanHeight += stems * t.Height
	s.LoreyHeight += basalArea * t.Height
	if t.Estimated.Height {
		s.EstimatedHeights++
	}
	share.Living++
	share.StemShare += stems
	share.BasalAreaShare += basalArea
}

// average turns the sums into means and shares.
func (s *Summary) average() {
	s.MeanDiameterCM /= s.StemsPerHa
	s.MeanHeight /= s.StemsPerHa
	s.LoreyHeight /= s.BasalAreaPerHa
	s.QuadraticDiameterCM = 200 * math.Sqrt(s.BasalAreaPerHa/s.StemsPerHa/math.Pi)
	for i := range s.Species {
		s.Species[i].StemShare /= s.StemsPerHa
		s.Species[i].BasalAreaShare /= s.BasalAreaPerHa
	}
	slices.SortStableFunc(s.Species, func(a, b SpeciesShare) int { return cmp.Compare(b.BasalAreaShare, a.BasalAreaShare) })
}

// addClasses counts the members into at most 20 classes of a round width.
func (s *Summary) addClasses(members []member) {
	const most = 20
	thickest := slices.MaxFunc(members, byDiameter).diameter
	for step := 0; thickest >= most*s.ClassWidth; step++ {
		s.ClassWidth = [...]float64{1, 2, 5}[step%3] * math.Pow10(step/3)
	}
	s.Classes = make([]float64, int(thickest/s.ClassWidth)+1)
	for _, m := range members {
		s.Classes[int(m.diameter/s.ClassWidth)] += m.stemsPerHa
	}
}

func byDiameter(a, b member) int { return cmp.Compare(a.diameter, b.diameter) }

// addDominant averages the 100 thickest stems a hectare. Only the classes that hold them are sorted.
func (s *Summary) addDominant(members []member) {
	const dominant = 100
	class := len(s.Classes)
	for held := 0.0; held < dominant && class > 0; held += s.Classes[class] {
		class--
	}
	members = slices.DeleteFunc(members, func(m member) bool { return int(m.diameter/s.ClassWidth) < class })
	slices.SortFunc(members, byDiameter)
	var stems, squares, heights float64
	for _, m := range slices.Backward(members) {
		taken := min(m.stemsPerHa, dominant-stems)
		if taken <= 0 {
			break
		}
		stems, squares, heights = stems+taken, squares+taken*m.diameter*m.diameter, heights+taken*m.height
	}
	s.DominantDiameterCM, s.DominantHeight = math.Sqrt(squares/stems), heights/stems
}
