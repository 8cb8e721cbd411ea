package canopy

import (
	"cmp"
	"context"
)

// Analysis is a sky, its tally, and the figures for one threshold. It never changes.
type Analysis struct {
	Sky     Sky
	Tally   *Tally
	Figures *Figures
}

// Analyse measures a sky. A threshold of 0 is Otsu's.
func Analyse(ctx context.Context, sky Sky, grid Grid, threshold int) (*Analysis, error) {
	if err := CheckThreshold(threshold); err != nil {
		return nil, err
	}
	tally, err := Count(ctx, sky, grid)
	if err != nil {
		return nil, err
	}
	return &Analysis{sky, tally, tally.Figures(threshold)}, nil
}

// WithThreshold returns the analysis for another threshold, at once.
func (a *Analysis) WithThreshold(threshold int) *Analysis {
	return &Analysis{a.Sky, a.Tally, a.Tally.Figures(threshold)}
}

// Mean returns the mean of figures that share a grid, or nil of none. Of several, its rings have no segments.
func Mean(all []*Figures) *Figures {
	if len(all) < 2 {
		return cmp.Or(all...)
	}
	mean, n := &Figures{Rings: make([]Ring, len(all[0].Rings))}, float64(len(all))
	for _, f := range all {
		mean.Threshold += f.Threshold
		mean.Openness, mean.DIFN, mean.Clumping = mean.Openness+f.Openness/n, mean.DIFN+f.DIFN/n, mean.Clumping+f.Clumping/n
		mean.EffectiveLAI, mean.LAI = mean.EffectiveLAI+f.EffectiveLAI/n, mean.LAI+f.LAI/n
		for i, ring := range f.Rings {
			mean.Rings[i] = Ring{Zenith: ring.Zenith, GapFraction: mean.Rings[i].GapFraction + ring.GapFraction/n}
		}
	}
	mean.Threshold = (mean.Threshold + len(all)/2) / len(all)
	return mean
}
