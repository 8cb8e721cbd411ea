package calliper

import (
	"context"
	_ "embed"
	"image"
	"math"
	"sync"

	"plotsphere/photos/stems/network"
	"plotsphere/sphere"
	"plotsphere/sphere/robust"
)

//go:embed weights.bin
var weightsFile []byte

var weights = sync.OnceValue(func() network.Weights { return network.Load(weightsFile) })

// estimate pools readings of one length. They come from the same pixels, so many are no surer than one.
type estimate struct{ weight, sum, squares, misses float64 }

// add takes a reading with its mean error. Sure ones count for far more than their errors say, since the others may be of another stem.
func (e *estimate) add(value, miss, weight float64) {
	weight /= square(square(miss))
	*e = estimate{e.weight + weight, e.sum + weight*value, e.squares + weight*value*value, e.misses + weight*miss}
}

func (e *estimate) value() float64 { return e.sum / e.weight }
func (e *estimate) miss() float64  { return e.misses / e.weight }

// sd includes the disagreement between the readings.
func (e *estimate) sd() float64 {
	return math.Sqrt(square(e.miss()) + max(0, e.squares/e.weight-square(e.value())))
}

// sighting is what the network makes of the clicked stem in a close-up, on its plane.
type sighting struct {
	chance               float64
	centre, width, shear float64 // at the click
	fall                 float64 // from the click to the foot
	widthMiss, fallMiss  float64
}

// read runs the network on a close-up.
func (c CloseUp) read(pass *network.Pass, closeUp *image.RGBA) sighting {
	const near, taper = 12, 0.001 // rows; the share of the width that is lost in one
	MarkClick(closeUp)
	pass.Run(weights(), closeUp, closeUp.Rect)
	var axis robust.Equations
	var width, foot estimate
	var chance, footChance float64
	for row := range Rows / network.CellHeight {
		y, most := (float64(row)+0.5)*network.CellHeight, 0.0
		var left, right estimate
		for column := range Columns / network.CellWidth {
			x, cell := (float64(column)+0.5)*network.CellWidth, pass.Cell(column, row)
			on := square(square(cell.OnAxis())) + 1e-30
			left.add(x-cell.Left().Pixels, cell.Left().Error, on)
			right.add(x+cell.Right().Pixels, cell.Right().Error, on)
			foot.add(y+cell.Foot().Pixels, cell.Foot().Error, on*square(square(cell.NearFoot()))+1e-30)
			most, footChance = max(most, cell.OnAxis()), max(footChance, cell.OnAxis()*cell.NearFoot())
		}
		down, miss := y-Rows/2, math.Hypot(left.miss(), right.miss())
		weight := robust.Bell(down, near)
		axis.Add((left.value()+right.value())/2, weight*(most+0.01)/square(miss), 1, down)
		width.add((right.value()-left.value())*(1-taper*down), miss, weight*(most+0.01)*square(miss))
		chance += weight * most * network.CellHeight
	}
	line, across := axis.Solve(), math.Abs(c.Step.X)
	s := sighting{
		chance, c.Place(line[0], Rows/2).X, max(width.value(), 1) * across, c.Shear + line[1]*c.Step.X/c.Step.Y,
		c.Place(0, foot.value()).Y, width.miss() * across, foot.miss() * c.Step.Y,
	}
	if footChance < 0.5 { // it is further down
		s.fall, s.fallMiss = c.Place(0, 1.2*Rows).Y, Rows/2*c.Step.Y
	}
	return s
}

// consensus is what several close-ups say together, in radians from the click and as a fall below it.
type consensus struct{ chance, centre, width, shear, fall estimate }

// lookRound reads close-ups at several sizes round a guess. Most are closer than it, since a guess often takes in a stem behind.
func (s *site) lookRound(ctx context.Context, width, fall, shear float64) (all consensus, err error) {
	var pass network.Pass
	width = max(width, 4*s.finest)
	fall = min(max(fall, 1.2*width), 16*width)
	for i, across := range []float64{0.62, 0.8, 1} {
		for k, down := range []float64{0.75, 1, 1.3, 1.7} {
			c := CloseUp{Step: sphere.Pixel{X: outward[(i+k)%2] * across * width / Across, Y: down * fall / ToFoot}, Shear: shear}
			closeUp, err := c.Cut(ctx, s.picture, s.finest, s.inPicture)
			if err != nil {
				return all, err
			}
			o := c.read(&pass, closeUp)
			weight := square(square(o.width)) // errors count as shares of it
			all.chance.add(o.chance, 1, 1)
			all.centre.add(o.centre, o.widthMiss, weight)
			all.width.add(o.width, o.widthMiss, weight)
			all.shear.add(o.shear, o.widthMiss, weight)
			if down < 1.5 { // the most squeezed put the foot too low
				all.fall.add(o.fall, o.fallMiss, 1)
			}
		}
	}
	return all, nil
}
