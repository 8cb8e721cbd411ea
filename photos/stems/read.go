package stems

import (
	"context"
	"image"
	"math"
	"sync"

	"plotsphere/photos/stems/network"
	"plotsphere/sphere/work"
)

// level is a band at one scale, as the network reads it.
type level struct {
	*band
	mixes []network.Mix // of each cell, by rows
	marks [][]mark      // in each row of cells, from left to right
}

func (l *level) columns() int { return (l.w + network.CellWidth - 1) / network.CellWidth }
func (l *level) rows() int    { return (l.h + network.CellHeight - 1) / network.CellHeight }

// mark is a stem in one row of cells. Its lengths are in pixels.
type mark struct {
	y, left, right float64
	chance, slack  float64 // that it is a stem; the mean error of its edges
	nearFoot       float64 // the chance that foot holds
	foot           network.Length
	traced         bool
}

func (m *mark) centre() float64 { return (m.left + m.right) / 2 }
func (m *mark) width() float64  { return m.right - m.left }

// A band is read in upright strips of some pixels, each with a margin so that the network sees what is beside it.
const stripWidth, stripMargin = 9 * network.StepX, network.StepX / 2

var passes = sync.Pool{New: func() any { return new(network.Pass) }}

// read runs the network over some levels.
func read(ctx context.Context, levels []*level) error {
	type strip struct {
		*level
		from  int
		found [][]mark
	}
	var strips []strip
	for _, l := range levels {
		l.mixes, l.marks = make([]network.Mix, l.columns()*l.rows()), make([][]mark, l.rows())
		for from := 0; from < l.w; from += stripWidth {
			strips = append(strips, strip{level: l, from: from})
		}
	}
	if err := work.Each(ctx, len(strips), func(i int) { strips[i].found = strips[i].readStrip(strips[i].from) }); err != nil {
		return err
	}
	for _, s := range strips {
		for row, marks := range s.found {
			s.marks[row] = append(s.marks[row], marks...)
		}
	}
	return nil
}

// readStrip fills in the mixes of the strip that starts at a column, and returns its marks by rows.
func (l *level) readStrip(from int) [][]mark {
	const margin, leastOdds = stripMargin / network.CellWidth, -2.4
	whole := func(pixels, step int) int { return (pixels + step - 1) / step * step }
	area := image.Rect(from-stripMargin, 0, from+whole(min(stripWidth, l.w-from), network.StepX)+stripMargin, whole(l.h, network.StepY))
	pass := passes.Get().(*network.Pass)
	defer passes.Put(pass)
	pass.Run(network.Trained(), l.pixels, area)
	marks, first := make([][]mark, l.rows()), from/network.CellWidth
	for row := range marks {
		for x := margin; x < margin+min(stripWidth/network.CellWidth, l.columns()-first); x++ {
			cell := pass.Cell(x, row)
			l.mixes[row*l.columns()+first+x-margin] = cell.Mix()
			if odds := cell.AxisOdds(); odds < leastOdds || odds < pass.Cell(x-1, row).AxisOdds() || odds <= pass.Cell(x+1, row).AxisOdds() {
				continue
			}
			m := markAt(pass, x, row, margin-1)
			m.left, m.right = m.left+float64(area.Min.X), m.right+float64(area.Min.X)
			if last := len(marks[row]) - 1; last < 0 || math.Abs(m.centre()-marks[row][last].centre()) > 0.25*min(m.width(), marks[row][last].width()) {
				marks[row] = append(marks[row], m)
			} else if m.chance > marks[row][last].chance {
				marks[row][last] = m
			}
		}
	}
	return marks
}

// markAt returns the stem whose axis is in a cell. The cells across it, up to so many each way, say better where the edge nearest to them is.
func markAt(pass *network.Pass, x, row, reach int) mark {
	centre := func(x int) float64 { return (float64(x) + 0.5) * network.CellWidth }
	cell := pass.Cell(x, row)
	m := mark{y: (float64(row) + 0.5) * network.CellHeight, chance: cell.OnAxis(), nearFoot: cell.NearFoot(), foot: cell.Foot()}
	left, right := centre(x)-cell.Left().Pixels, centre(x)+cell.Right().Pixels
	var edges [2]line
	surest := [2]float64{math.Inf(1), math.Inf(1)}
	for at := x - reach; at <= x+reach; at++ {
		if at != x && (centre(at) < left+0.7 || centre(at) > right-0.7) {
			continue
		}
		toLeft, toRight := pass.Cell(at, row).Left(), pass.Cell(at, row).Right()
		if math.Abs(centre(at)-toLeft.Pixels-left)+math.Abs(centre(at)+toRight.Pixels-right) > 1+0.3*(right-left) && at != x {
			continue // it reads another stem
		}
		for side, to := range [2]network.Length{toLeft, toRight} {
			variance := to.Error * to.Error
			edges[side].add(0, centre(at)+float64(2*side-1)*to.Pixels, 1/(variance*variance))
			surest[side] = min(surest[side], to.Error)
		}
	}
	m.left, m.slack = edges[0].mean(), (surest[0]+surest[1])/2
	m.right = max(edges[1].mean(), m.left+1)
	return m
}
