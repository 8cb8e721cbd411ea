package photos

import "plotsphere/scene"

// SetScenario returns the edit that replaces the marking and felling over a census.
func SetScenario(name, census string, scenario scene.Scenario) Edit {
	return Edit{Name: name, Change: func(d *Document) error {
		if d.Scenarios == nil {
			d.Scenarios = map[string]scene.Scenario{}
		}
		if d.Scenarios[census] = scenario; scenario.Empty() {
			delete(d.Scenarios, census)
		}
		return nil
	}}
}

// Tally is one line of a scenario's summary.
type Tally struct {
	Group     string  `json:"group"` // standing, felled, or the colour of a mark
	Trees     int     `json:"trees"`
	BasalArea float64 `json:"basal_area_m2"`
	Volume    float64 `json:"volume_m3"`
}

// Tallies sums up what stands, what is felled, and what bears each mark. Marked trees also count as standing.
func Tallies(forest *scene.Forest) []Tally {
	summary := forest.Summary()
	line := func(group string, t scene.Tally) Tally { return Tally{group, t.Trees, t.BasalArea, t.Volume} }
	lines := []Tally{line("standing", summary.Standing), line("felled", summary.Felled)}
	for mark := scene.Red; mark <= scene.White; mark++ {
		lines = append(lines, line(mark.String(), summary.Marked[mark]))
	}
	return lines
}
