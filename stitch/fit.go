package stitch

import (
	"math"
	"math/cmplx"
	"slices"

	"plotsphere/sphere"
	"plotsphere/sphere/robust"
)

// fit is a rig and how well it explains its matches.
type fit struct {
	rig                 Rig
	explained, rejected []match
	inliers             []spot  // where the explained matches lie
	miss                float64 // the median over all matches in degrees, after the ground's parallax
	bend                float64 // in degrees for each square degree across
	stems               bool    // it takes near stems to fill the seam
}

// fitRig adjusts a rig that is right to a few degrees, by robust Gauss-Newton steps.
func fitRig(rig Rig, matches []match, free freedom) fit {
	result := fit{rig: rig}
	if len(matches) == 0 {
		return result
	}
	crowns, feet := 0.0, [2]float64{}
	if free.stems {
		feet = [2]float64{0.6, 0.6}
	}
	for range 2 {
		equations, places := linearise(result.rig, matches, free.up, feet)
		change, misses := solveRig(equations, matches, free.priors(&result.rig, crowns))
		result = fit{rig: result.rig.changed(change), miss: robust.Median(misses), bend: change[bend], stems: free.stems}
		if free.crowns {
			crowns = crownParallax(equations, change)
		}
		if free.stems {
			feet = [2]float64{change[stemRight] / change[groundAcross], change[stemLeft] / change[groundAcross]}
		}
		for i, miss := range misses {
			if miss < min(max(3*result.miss, 0.1), 0.5) {
				result.explained, result.inliers = append(result.explained, matches[i]), append(result.inliers, places[i])
			} else {
				result.rejected = append(result.rejected, matches[i])
			}
		}
	}
	return result
}

// linearise returns two equations a match, along and across the seam, and where each match lies.
// feet holds the lens's height over the distance to the stem on the right and on the left, which says where they meet the ground.
func linearise(rig Rig, matches []match, up sphere.Vec, feet [2]float64) (equations []observation, places []spot) {
	r := newRing(&rig)
	slopes := make([]float64, 2*len(matches)*unknownCount)
	for i, m := range matches {
		middle, shift := r.locate(m)
		along := observation{slopes[2*i*unknownCount:][:unknownCount], shift.along}
		across := observation{slopes[(2*i+1)*unknownCount:][:unknownCount], shift.across}
		d, nearness := r.direction(middle), r.nearness(up)(middle)
		aside, stem := d.Dot(r.forward.Cross(up)), stemRight
		if aside < 0 {
			stem = stemLeft
		}
		if nearness == 0 || nearness < feet[stem-stemRight]*math.Abs(aside) {
			nearness, across.slopes[stem] = 0, math.Abs(aside)
		}
		along.slopes[groundAlong], across.slopes[groundAcross] = nearness*nearness, nearness
		if across.slopes[crownsAcross] = max(0, d.Dot(up)); nearness > 0 {
			across.slopes[groundSlope] = aside
		}
		across.slopes[bend] = middle.across * middle.across
		equations, places = append(equations, along, across), append(places, middle)
	}
	const step = 1e-3
	for unknown := range groundAcross {
		var change [unknownCount]float64
		change[unknown] = step
		nudged := rig.changed(change[:])
		r := newRing(&nudged)
		for i, m := range matches {
			_, shift := r.locate(m)
			along, across := equations[2*i], equations[2*i+1]
			along.slopes[unknown], across.slopes[unknown] = (along.value-shift.along)/step, (across.value-shift.across)/step
		}
	}
	return equations, places
}

// solveRig returns the unknowns, and each match's miss in degrees.
func solveRig(equations []observation, matches []match, priors [unknownCount]prior) (unknowns, misses []float64) {
	weights := make([]float64, len(equations))
	for unknown, p := range priors {
		slopes := make([]float64, unknownCount)
		slopes[unknown] = 1
		equations, weights = append(equations, observation{slopes, p.change}), append(weights, 1/(p.sigma*p.sigma))
	}
	unknowns, misses = make([]float64, unknownCount), make([]float64, len(matches))
	// Neighbouring matches share their parallax and their lens errors, so however many there are, they count as few.
	const rounds, independent = 12, 20
	share := min(1, independent/float64(len(matches)))
	for round := 0; ; round++ {
		for i := range matches {
			misses[i] = math.Hypot(equations[2*i].miss(unknowns), equations[2*i+1].miss(unknowns))
		}
		if round == rounds {
			return unknowns, misses
		}
		usual := max(robust.Median(misses), math.Exp2(-2*float64(round))) // at first, trust widely
		for i, m := range matches {
			// Parallax has one sign: a miss on the near side may be a branch or a stem, but nothing lies
			// beyond infinity. A camera turned about a point in front of its lens has the other sign.
			near, slack := equations[2*i+1].miss(unknowns), 4.0
			if unknowns[groundAcross] < -0.1 {
				near = -near
			}
			if near > 0 && round > 2 {
				slack = 1.5
			}
			variance := m.noise*m.noise + usual*usual
			along := equations[2*i].miss(unknowns)
			weights[2*i] = share * trust(math.Hypot(along/3, near/6)/math.Sqrt(variance)) / variance
			weights[2*i+1] = share * trust(math.Hypot(along/3, near/slack)/math.Sqrt(variance)) / variance
		}
		unknowns = leastSquares(equations, weights)
	}
}

// crownParallax estimates the parallax at the zenith, in degrees. Crowns show by their many depths, which
// scatter the matches across the seam and not along it; clouds do not. They are taken to be at least 16 times
// as far as the ground, as for a tripod under a tall stand.
func crownParallax(equations []observation, unknowns []float64) float64 {
	const fewest, overhead, perScatter, farther = 24, 0.5, 6, 16
	var along, across []float64
	for pair := range slices.Chunk(equations, 2) {
		if pair[1].slopes[crownsAcross] > overhead {
			along, across = append(along, math.Abs(pair[0].miss(unknowns))), append(across, math.Abs(pair[1].miss(unknowns)))
		}
	}
	if len(across) < fewest {
		return 0
	}
	most := perScatter * max(0, robust.Median(across)-robust.Median(along))
	return min(max(unknowns[groundAcross]/farther, -most), most)
}

// convincing reports whether the fit rests on enough matches, spread widely enough round the seam.
func (f fit) convincing() bool {
	const fewest, sectors, fewestSectors = 24, 12, 4
	var counts [sectors]int
	filled := 0
	for _, place := range f.inliers {
		sector := int((place.along+360)/360*sectors) % sectors
		if counts[sector]++; counts[sector] == 2 {
			filled++
		}
	}
	// Matches all on one side cannot tell a tilt from a change in the field of view.
	var centre complex128
	for sector, count := range counts {
		if count >= 2 {
			centre += cmplx.Rect(1/float64(filled), 2*math.Pi*float64(sector)/sectors)
		}
	}
	return len(f.inliers) >= fewest && filled >= fewestSectors && cmplx.Abs(centre) < 0.8 && f.rig.Check() == nil
}
