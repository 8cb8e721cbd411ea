package calliper

import "plotsphere/sphere/robust"

// spread is the covariance of some tones.
type spread [3]tone

func spreadOf(tones []tone) (s spread) {
	for _, t := range tones {
		s = s.plus(spread{t.Mul(t.X), t.Mul(t.Y), t.Mul(t.Z)}, 1/float64(len(tones)))
	}
	return s
}

func (s spread) plus(other spread, weight float64) spread {
	return spread{s[0].Add(other[0].Mul(weight)), s[1].Add(other[1].Mul(weight)), s[2].Add(other[2].Mul(weight))}
}

func (s spread) size() float64 { return s[0].X + s[1].Y + s[2].Z }

func (s spread) inverse() spread {
	return spread{}.plus(spread{s[1].Cross(s[2]), s[2].Cross(s[0]), s[0].Cross(s[1])}, 1/s[0].Dot(s[1].Cross(s[2])))
}

// span is a run of columns, without its end.
type span struct{ from, to int }

// core is the columns that are taken to be bark: all of them, and those round the click.
type core struct{ whole, clicked span }

// surprise returns how unusual each of some differences in tone would be within the bark, as a squared
// Mahalanobis distance. Furrows and flecks of sun thus count for little, and a faint line on smooth bark for much.
// Half of what is usual comes from the whole stem, and half from the rows nearby.
func (c core) surprise(differences [][]tone, noise float64) [][]float64 {
	const wildest = 3 // times the usual size; more is a leaf in front
	whole, clicked, sizes := make([]spread, len(differences)), make([]spread, len(differences)), make([]float64, len(differences))
	for i, row := range differences {
		whole[i], clicked[i] = spreadOf(row[c.whole.from:c.whole.to]), spreadOf(row[c.clicked.from:c.clicked.to])
		sizes[i] = whole[i].size()
	}
	usual, most := spread{{X: noise * noise}, {Y: noise * noise}, {Z: noise * noise}}, wildest*robust.Median(sizes)
	for i := range whole {
		usual = usual.plus(whole[i], 0.5*min(1, most/(sizes[i]+1e-12))/float64(len(whole)))
	}
	surprises := make([][]float64, len(differences))
	for i, row := range differences {
		inverse := usual.plus(clicked[i], 0.3).plus(at(clicked, i-1), 0.1).plus(at(clicked, i+1), 0.1).inverse()
		surprises[i] = make([]float64, len(row))
		for x, d := range row {
			surprises[i][x] = d.X*inverse[0].Dot(d) + d.Y*inverse[1].Dot(d) + d.Z*inverse[2].Dot(d)
		}
	}
	return surprises
}
