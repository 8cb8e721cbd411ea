// Package network is a small convolutional network that reads a levelled picture of a forest. For each cell it says what
// is seen there, whether a stem's axis passes, and where that stem's edges and foot are. ../training makes its weights.
package network

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"image"
	"io"
	"math"
	"sync"
)

// A cell, in pixels. It is tall, since stems change little along their length.
const (
	CellWidth  = 2
	CellHeight = 4
)

// A picture's width and height are multiples of these, in pixels.
const (
	StepX = 8 * tileRows * CellWidth
	StepY = 8 * CellHeight
)

// layers is a U-Net: it looks at ever larger cells, and then goes back to the small ones.
var layers = []layer{
	{around, 3 * CellWidth * CellHeight, 32, 0},
	{down, 32, 32, 0}, {around, 32, 32, 2},
	{down, 32, 48, 0}, {around, 48, 48, 4},
	{down, 48, 64, 0}, {around, 64, 64, 6}, {around, 64, 64, 7},
	{up, 64, 48, 5}, {around, 48, 48, 9},
	{up, 48, 32, 3}, {around, 32, 32, 11}, {around, 32, 32, 12},
	{up, 32, 32, 1}, {point, 32, 32, 14}, {point, 32, len(Cell{}), 0},
}

// Weights are the parameters of every layer.
type Weights []parameters

func newWeights() (w Weights) {
	for _, l := range layers {
		w = append(w, l.newParameters())
	}
	return w
}

// lists returns every list of numbers in the weights, in the order of their file.
func (w Weights) lists() (all [][]float32) {
	for _, p := range w {
		all = append(all, p.weights, p.biases)
	}
	return all
}

// A stored weight is a little-endian 16-bit count of these.
const weightUnit = 1.0 / 4096

//go:embed weights.bin
var weightsFile []byte

// Trained returns the weights that the program comes with.
var Trained = sync.OnceValue(func() Weights { return Load(weightsFile) })

// Load reads what Write has written.
func Load(written []byte) Weights {
	w, file := newWeights(), bytes.NewReader(written)
	for _, list := range w.lists() {
		stored := make([]int16, len(list))
		if err := binary.Read(file, binary.LittleEndian, stored); err != nil {
			panic(err) // the file is part of the program
		}
		for i, count := range stored {
			list[i] = float32(count) * weightUnit
		}
	}
	return w
}

// Write stores the weights in the form of weights.bin.
func (w Weights) Write(to io.Writer) error {
	var stored []int16
	for _, list := range w.lists() {
		for _, value := range list {
			stored = append(stored, int16(min(max(math.Round(float64(value)/weightUnit), math.MinInt16), math.MaxInt16)))
		}
	}
	return binary.Write(to, binary.LittleEndian, stored)
}

// Pass is the network's work on one picture. The zero value is ready, and keeps its memory from one picture to the next.
type Pass struct {
	grids []grid // the input, and then each layer's result
}

// levels makes an 8-bit code logarithmic, so that light moves all of a picture alike. The offset keeps noise in the shadows small.
var levels = func() (table [256]float32) {
	for code := range table {
		table[code] = float32(1.6 * math.Log((float64(code)+14)/95))
	}
	return table
}()

// Run reads an area of a picture, in whole steps. Beyond the picture, the area is as empty as what lies beyond the area.
func (p *Pass) Run(weights Weights, picture *image.RGBA, area image.Rectangle) {
	if p.grids == nil {
		p.grids = make([]grid, len(layers)+1)
	}
	in, shown := &p.grids[0], area.Intersect(picture.Rect)
	in.resize(area.Dx()/CellWidth, area.Dy()/CellHeight, layers[0].in)
	clear(in.values)
	for y := shown.Min.Y; y < shown.Max.Y; y++ {
		pixels, row := picture.Pix[picture.PixOffset(shown.Min.X, y):], in.row((y - area.Min.Y) / CellHeight)[(y-area.Min.Y)%CellHeight*3*CellWidth:]
		for x := shown.Min.X - area.Min.X; x < shown.Max.X-area.Min.X; x, pixels = x+1, pixels[4:] {
			red, green, blue, to := levels[pixels[0]], levels[pixels[1]], levels[pixels[2]], row[x/CellWidth*in.depth+x%CellWidth*3:]
			to[0], to[1], to[2] = 0.3*red+0.55*green+0.15*blue, 2.5*(red-green), 1.2*(0.5*(red+green)-blue)
		}
	}
	for i, l := range layers {
		l.apply(weights[i], &p.grids[i], earlier(p.grids, l), &p.grids[i+1], i < len(layers)-1)
	}
}

func earlier(grids []grid, l layer) *grid {
	if l.plus == 0 {
		return nil
	}
	return &grids[l.plus]
}

// Cell returns what the last Run read in a cell, counted from its area's corner.
func (p *Pass) Cell(x, y int) *Cell { return (*Cell)(p.grids[len(layers)].cell(x, y)) }
