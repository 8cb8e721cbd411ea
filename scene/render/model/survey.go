package model

import (
	"math"
	"sync"

	"plotsphere/scene/draw"
)

// elevations are those from which aspects are measured, in radians. They are close
// near the level, where a conifer's tiers of branches begin to fill each other's gaps.
var elevations = [...]float64{-1.5, -0.8, -0.35, -0.15, 0, 0.15, 0.4, 0.8, 1.5}

// survey is the aspects of something from all round, each measured when it is first needed.
type survey struct {
	bearings int
	side     int // of the pictures that are measured
	pieces   func(bearing float64) []draw.Piece

	rows [len(elevations)]struct {
		once    sync.Once
		entries []surveyEntry
	}
}

type surveyEntry struct {
	once sync.Once
	Aspect
}

func (s *survey) measured(column, row int) Aspect {
	r := &s.rows[row]
	r.once.Do(func() { r.entries = make([]surveyEntry, s.bearings) })
	entry := &r.entries[column]
	entry.once.Do(func() {
		const roll = 0.13 // otherwise level branches would all hit the rows of pixels, or all miss them
		bearing := 2 * math.Pi * float64(column) / float64(s.bearings)
		_, entry.Aspect = photograph(s.pieces(bearing), bearing, elevations[row], roll, s.side, s.side)
	})
	return entry.Aspect
}

// from interpolates the aspect from a bearing, in [-2 pi, 2 pi], and an elevation.
func (s *survey) from(bearing, elevation float64) (aspect Aspect) {
	row := 0
	for row < len(elevations)-2 && elevation > elevations[row+1] {
		row++
	}
	up := min(max(float32((elevation-elevations[row])/(elevations[row+1]-elevations[row])), 0), 1)
	at := (bearing/(2*math.Pi) + 1) * float64(s.bearings)
	round := float32(at - float64(int(at)))
	for i, share := range [4]float32{(1 - round) * (1 - up), round * (1 - up), (1 - round) * up, round * up} {
		if share > 0 {
			aspect.add(s.measured((int(at)+i%2)%s.bearings, row+i/2), share)
		}
	}
	return aspect
}
