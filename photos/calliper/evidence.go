package calliper

import (
	"context"
	"math"
	"slices"
)

const fine = 4 // places in a column at which an edge is scored

// band is a row with the evidence for a stem's edge at each fine place in it, as the logarithm of a likelihood.
// That is positive where an edge is seen, 0 where the bark goes on, as it does if a stem of the same colour stands
// behind, and negative beyond the place where the bark has ended.
type band struct {
	row
	scores []float64
}

func (b *band) score(c curve) float64 { return at(b.scores, int(b.crossing(c)*fine+0.5)) }

// evidence is the bands of a stem, from just above its foot to well above the click.
type evidence struct {
	bands        []band
	guide        outline // that they were cut out along
	pixel, metre float64 // radians in a column, and the rise that a metre takes up
}

// gather scores the edges round a guide.
func (s *site) gather(ctx context.Context, guide outline, pass pass) (*evidence, error) {
	const widest = 28                // columns; more detail only shows more bark
	const reach, trusted = 0.9, 0.75 // widths: how far to look to either side, and how much to take for bark
	e := &evidence{guide: guide, pixel: max(s.finest, guide.width()/widest), metre: s.metre}
	width := guide.width() / e.pixel
	rows, err := s.strip(ctx, guide, stretch{-1.2, 3, 0.15}, e.pixel, reach*width+8)
	if err != nil {
		return nil, err
	}
	middle, half, near := len(rows[0].rgb)/2, max(1, int(trusted*width/2)), max(1, int(pass.clicked*width))
	click := middle + min(max(int(math.Round(-guide.axis().offset/e.pixel)), near-half), half-near)
	signs := readSigns(rows, core{span{middle - half, middle + half + 1}, span{click - near, click + near + 1}})
	for i, r := range rows {
		e.bands = append(e.bands, band{r, scoreRow(&r, signs.peaks(i), float64(click), s.strict)})
	}
	return e, nil
}

func scoreRow(r *row, peaks []peak, click float64, strict bool) []float64 {
	const blur, slack = 0.6, 1.5                        // columns
	const unseen, covered, seenAnyway = 0.4, 0.05, 0.02 // likelihoods: of no step at an edge, and of one past something in front
	places := len(r.rgb)*fine + 1
	seen, bark := make([]float64, places), slices.Repeat([]float64{1}, places)
	for _, peak := range peaks {
		if peak.chance < 0.02 {
			continue
		}
		ends := peak.chance
		if !strict {
			ends *= peak.chance
		}
		for k := range seen {
			beyond := (float64(k)/fine - peak.column) * math.Copysign(1, peak.column-click)
			if math.Abs(beyond) < 3*blur {
				seen[k] = max(seen[k], peak.chance*math.Exp(-square(beyond/blur)/2))
			}
			bark[k] *= 1 - ends*min(max(beyond/slack-0.5, 0), 1)
		}
	}
	weight := 1 / (1 + square(max(0, r.height))) // far above the click, a stem strays from any simple curve
	for k := range seen {
		seen[k] = weight * math.Log((bark[k]*(seen[k]+unseen)+covered+seenAnyway*seen[k])/(unseen+covered))
	}
	return seen
}

// sum returns the evidence for a curve in some bands.
func sum(bands []band, c curve) (score float64) {
	for i := range bands {
		score += bands[i].score(c)
	}
	return score
}
