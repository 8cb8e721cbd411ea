package calliper

import (
	"context"
	"math"
	"slices"
)

// barkEnd returns how many metres under the click the bark ends, and the standard deviation of that.
// It follows a share of the stem's width, at an offset from the click.
func (s *site) barkEnd(ctx context.Context, o outline, offset, share float64) (depth, sd float64, err error) {
	const surelyBark, near = -0.35, 8 // metres; rows
	part, width, lean := stretch{-3.6, 1.2, 0.03}, o.width(), o.axis().lean
	pixel := max(s.finest, width/40)
	rows, err := s.strip(ctx, outline{{offset: offset - width/2, lean: lean}, {offset: offset + width/2, lean: lean}}, part, pixel, (1.3+share)*width/pixel+6)
	if err != nil {
		return 0, 0, err
	}
	half, columns := max(1, int(share*width/pixel/2+0.5)), len(rows[0].rgb)
	var bark palette
	own, flanks := make([]patch, len(rows)), make([]palette, len(rows))
	for i, r := range rows {
		if own[i] = r.patch(columns/2-half, columns/2+half); r.height > surelyBark {
			bark = append(bark, own[i])
		}
		for x := half; x+half <= columns; x += half/2 + 1 {
			if math.Abs(float64(x)-r.crossing(curve{offset: o.axis().offset, lean: lean})) > 0.75*width/pixel+float64(half) {
				flanks[i] = append(flanks[i], r.patch(x-half, x+half))
			}
		}
	}
	votes := make([]float64, len(rows)-len(bark)) // for the bark's reaching down to each row
	for i := len(votes) - 1; i >= 0; i-- {
		votes[i] = at(votes, i+1) + barkness(own[i], bark, slices.Concat(flanks[max(0, i-near):i+3]...))
	}
	best := slices.Index(votes, slices.Max(votes))
	var mass, moment float64
	for i, vote := range votes {
		weight := math.Exp(vote - votes[best])
		mass, moment = mass+weight, moment+weight*square(float64(i-best))
	}
	return part.step/2 - rows[best].height, part.step * math.Sqrt(moment/mass+0.5), nil
}
