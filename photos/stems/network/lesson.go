package network

import (
	"image"
	"math"
)

// Lesson finds how the loss on a picture grows with each weight. The zero value is ready, and keeps its memory.
type Lesson struct {
	Pass
	AxisLoss float64 // the mean over the cells

	slopes  []grid // of the loss, against each grid of the pass
	weights Weights
}

// Learn runs the network on a picture, and then backward from the truth of its cells, which is given by rows.
func (s *Lesson) Learn(weights Weights, picture *image.RGBA, truth []Truth) {
	s.Run(weights, picture, picture.Rect)
	if s.slopes == nil {
		s.slopes, s.weights = make([]grid, len(s.grids)), newWeights()
	}
	for i, g := range s.grids {
		s.slopes[i].resize(g.w, g.h, g.depth)
		clear(s.slopes[i].values)
	}
	last := &s.slopes[len(layers)]
	s.AxisLoss = 0
	for i := range truth {
		slope, loss := truth[i].slope(s.Cell(i%last.w, i/last.w))
		copy(last.cell(i%last.w, i/last.w), slope[:])
		s.AxisLoss += loss / float64(len(truth))
	}
	s.backward(weights)
}

func (s *Lesson) backward(weights Weights) {
	for _, list := range s.weights.lists() {
		clear(list)
	}
	for i := len(layers) - 1; i >= 0; i-- {
		l, in, out, inSlope, outSlope := layers[i], &s.grids[i], &s.grids[i+1], &s.slopes[i], &s.slopes[i+1]
		rows, turned := l.taps()*l.in, make([]float32, len(weights[i].weights))
		for at, weight := range weights[i].weights {
			turned[at%l.out*rows+at/l.out] = weight
		}
		for y := range out.h {
			row := outSlope.row(y)
			if i < len(layers)-1 {
				for at, value := range out.row(y) { // nothing passes back through what was rectified to 0
					row[at] = math.Float32frombits(math.Float32bits(row[at]) & uint32(-int32(math.Float32bits(value))>>31))
				}
			}
			if plus := earlier(s.slopes, l); plus != nil {
				add(plus.row(y), row)
			}
			for x := range out.w {
				add(s.weights[i].biases, row[x*l.out:])
			}
			l.links(in, out, y, func(k link) {
				slope := rowsOf(outSlope.values[k.out:], k.outStep)
				addProduct(rowsOf(s.weights[i].weights[k.firstRow*l.out:], l.out), rowsOf(in.values[k.in:], k.inStep).transposed(), slope, k.length, k.cells, l.out)
				if i > 0 {
					addProduct(rowsOf(inSlope.values[k.in:], k.inStep), slope, rowsOf(turned[k.firstRow:], rows), k.cells, l.out, k.length)
				}
			})
		}
	}
}
