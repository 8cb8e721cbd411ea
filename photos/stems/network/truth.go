package network

import "math"

// Truth is what a cell really shows. A weight of 0 leaves that part of it untaught.
type Truth struct {
	Covers            [Covers]float32 // shares of the cell
	OnAxis            bool
	Left, Right, Foot float64 // pixels from its centre
	AxisWeight        float64
	StemWeight        float64 // of the three lengths
}

// slope returns how the loss grows with each value of a cell, and the loss of its axis alone.
func (t *Truth) slope(c *Cell) (slope Cell, axisLoss float64) {
	const coverWeight, edgeWeight, footWeight = 0.35, 0.5, 1.1
	for cover, chance := range c.Mix().Chances() {
		slope[cover] = coverWeight * (float32(chance) - t.Covers[cover])
	}
	wrong := c.OnAxis()
	if t.OnAxis {
		wrong--
	}
	slope[onAxis], axisLoss = float32(t.AxisWeight*wrong), -t.AxisWeight*math.Log(1-math.Abs(wrong)+1e-9)
	if t.StemWeight == 0 {
		return slope, axisLoss
	}
	// A length has a Laplace error. Its pull is divided by only the root of that, or the hard cases would never be learnt.
	teach := func(at int, pixels, weight float64) {
		read := c.length(at)
		miss := read.Pixels - pixels
		slope[at] = float32(weight * min(max(miss/0.15, -1), 1) / math.Sqrt(read.Error+0.2))
		slope[at+1] = float32(weight * 0.3 * max(1-(math.Abs(miss)+0.05)/read.Error, -8))
	}
	teach(toLeft, t.Left, edgeWeight*t.StemWeight)
	teach(toRight, t.Right, edgeWeight*t.StemWeight)
	if wrong = c.NearFoot(); t.Foot < FootReach {
		wrong--
		teach(toFoot, t.Foot, footWeight*t.StemWeight)
	}
	slope[nearFoot] = float32(0.5 * t.StemWeight * wrong)
	return slope, axisLoss
}
