package network

import "math"

// kind is how a layer's cells lie against those of the layer before.
type kind int

const (
	point  kind = iota // each from the same cell
	around             // each from 3 by 3 cells
	down               // each from its own 2 by 2 cells
	up                 // 2 by 2 from each cell
)

// layer is a convolution, with an earlier layer's result added if it has one. All but the last are rectified.
type layer struct {
	kind    kind
	in, out int // values a cell
	plus    int // the number of that earlier layer, from 1; 0 for none
}

// taps is how many cells, of the input or of the output, have weights of their own.
func (l layer) taps() int { return [...]int{point: 1, around: 9, down: 4, up: 4}[l.kind] }

func (l layer) size(in *grid) (w, h int) {
	switch l.kind {
	case down:
		return in.w / 2, in.h / 2
	case up:
		return in.w * 2, in.h * 2
	default:
		return in.w, in.h
	}
}

// link says that some cells of one row of the output each take a run of the input's values, times some rows of the weights.
type link struct {
	cells            int
	in, inStep       int // offsets, of the first cell and from each to the next
	out, outStep     int
	firstRow, length int
}

// links calls visit with the links that make a row of the output.
func (l layer) links(in, out *grid, y int, visit func(link)) {
	switch l.kind {
	case point:
		visit(link{out.w, in.offset(0, y), l.in, out.offset(0, y), l.out, 0, l.in})
	case around:
		for row := range 3 {
			visit(link{out.w, in.offset(-1, y+row-1), l.in, out.offset(0, y), l.out, row * 3 * l.in, 3 * l.in})
		}
	case down:
		for row := range 2 {
			visit(link{out.w, in.offset(0, 2*y+row), 2 * l.in, out.offset(0, y), l.out, row * 2 * l.in, 2 * l.in})
		}
	case up:
		for x := range 2 {
			visit(link{in.w, in.offset(0, y/2), l.in, out.offset(x, y), 2 * l.out, (y%2*2 + x) * l.in, l.in})
		}
	}
}

// parameters are a layer's weights, in rows of one for each output, and its biases.
type parameters struct{ weights, biases []float32 }

func (l layer) newParameters() parameters {
	return parameters{make([]float32, l.taps()*l.in*l.out), make([]float32, l.out)}
}

func (l layer) apply(p parameters, in, plus, out *grid, rectify bool) {
	w, h := l.size(in)
	out.resize(w, h, l.out)
	biases := make([]float32, 0, w*l.out)
	for range w {
		biases = append(biases, p.biases...)
	}
	for y := range h {
		row := out.row(y)
		if copy(row, biases); plus != nil {
			add(row, plus.row(y))
		}
		l.links(in, out, y, func(k link) {
			addProduct(rowsOf(out.values[k.out:], k.outStep), rowsOf(in.values[k.in:], k.inStep), rowsOf(p.weights[k.firstRow*l.out:], l.out), k.cells, k.length, l.out)
		})
		if rectify {
			for i, value := range row {
				bits := math.Float32bits(value)
				row[i] = math.Float32frombits(bits &^ uint32(int32(bits)>>31)) // a branch would be mispredicted half the time
			}
		}
	}
}

func add(to, values []float32) {
	for i, value := range values[:len(to)] {
		to[i] += value
	}
}
