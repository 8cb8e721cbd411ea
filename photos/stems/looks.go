package stems

import (
	_ "embed"
	"encoding/json"
	"math"
	"sync"
)

// The cues that tell a stem from the gap between two, from two side by side, and from a stripe of bark.
const (
	support     = iota // of both edges, from 0 to 1
	weakerEdge         // the mean strength of the weaker one
	lowSupport         // the support in the lowest third, where few other stems are behind
	logBlocks          // its length
	logPixels          // its width
	logScale           // the size of a pixel, in thousandths of a radian
	start              // the elevation of its lower end, in radians
	wobble             // how its width jumps from block to block
	split              // the largest step along its inside, against the smaller at its edges
	seam               // the strength of the strongest edge along its inside
	twoHues            // how the hue differs across it
	twoShades          // how the lightness differs across it
	logPatchy          // how its colour varies along it
	logFlanks          // the same beside it
	logTexture         // of its inside
	logOutside         // the texture beside it
	greener            // than what is beside it
	green              // how green it is
	logApart           // how unlike its colour is to that on its more similar side
	logHueApart        // the same in hue alone
	cueCount
)

type cues [cueCount]float64

//go:embed weights.json
var weightsFile []byte

// network is a small neural network, trained on traces of known stems in rendered and in real forests.
// Each row weighs the cues and then a constant. The first gives the odds directly; each other feeds a unit, whose weight ends the row.
var network = sync.OnceValue(func() (rows [][cueCount + 2]float64) {
	if err := json.Unmarshal(weightsFile, &rows); err != nil {
		panic(err) // the file is part of the program
	}
	return rows
})

// confidence returns the chance that a trace is one whole stem.
func (c *cues) confidence() float64 {
	odds := 0.0
	for unit, row := range network() {
		sum := row[cueCount]
		for i, cue := range c {
			sum += row[i] * cue
		}
		if unit > 0 {
			sum = math.Tanh(sum)
		}
		odds += row[cueCount+1] * sum
	}
	return 1 / (1 + math.Exp(-odds))
}

func hueDistance(a, b Colour) float64 { return float64(length(0, a[1]-b[1], a[2]-b[2])) }

// look returns a trace's cues and its colour.
func (m *edgeMap) look(trace []rung) (c cues, colour Colour) {
	const parts = 5 // left of it, its three thirds, right of it
	n := float64(len(trace))
	var mean [parts]Colour
	var texture [parts]float64
	var strength, steps, apart, hueApart [2]float64
	colours, width := make([][parts]Colour, len(trace)), 0.0
	for i, r := range trace {
		w, here := r.right-r.left, &colours[i]
		margin, flank := min(1.2, w/5), max(3, w/2)
		for part, span := range [parts][2]float64{
			{r.left - 1 - flank, r.left - 1}, {r.left + margin, r.left + w/3}, {r.left + w/3, r.right - w/3}, {r.right - w/3, r.right - margin}, {r.right + 1, r.right + 1 + flank},
		} {
			var rough float64
			here[part], rough = m.inside(span[0], span[1], r.block)
			mean[part], texture[part] = mean[part].Plus(here[part].Times(float32(1/n))), texture[part]+rough/n
		}
		for side, x := range [2]float64{r.left, r.right} {
			strength[side] += r.strength[side] / n
			steps[side] += float64(m.step[r.block*m.w+min(max(int(x+0.5), 0), m.w-1)]) / n
			apart[side] += here[2].Distance(here[4*side]) / n
			hueApart[side] += hueDistance(here[2], here[4*side]) / n
		}
		if width, c[support] = width+w/n, c[support]+r.support()/n; i >= len(trace)-len(trace)/3 {
			c[lowSupport] += r.support() / float64(len(trace)/3)
		}
		if i > 0 {
			c[wobble] += min(math.Abs(w-trace[i-1].right+trace[i-1].left), 2) / n
		}
		c[twoHues] += max(hueDistance(here[1], here[2]), hueDistance(here[2], here[3]), hueDistance(here[1], here[3])) / n
	}
	for _, here := range colours {
		c[logPatchy] += max(hueDistance(here[1], mean[1]), hueDistance(here[2], mean[2]), hueDistance(here[3], mean[3])) / n
		c[logFlanks] += (hueDistance(here[0], mean[0]) + hueDistance(here[4], mean[4])) / (2 * n)
	}
	soft := func(value float64) float64 { return math.Log(value + 0.02) }
	colour = mean[1].Plus(mean[2]).Plus(mean[3]).Times(1.0 / 3)
	c[weakerEdge], c[logBlocks], c[logPixels], c[logScale] = min(strength[0], strength[1]), math.Log(n), math.Log(max(width, 1)), math.Log(1000*m.pixel)
	c[start] = max(m.elevation(float64(trace[len(trace)-1].block*blockRows)), -0.1)
	c[split], c[seam] = m.innerEdge(trace)
	c[split] = min(c[split]/(min(steps[0], steps[1])+0.01), 1.5)
	c[twoHues], c[twoShades] = min(c[twoHues], 0.4), min(math.Abs(float64(mean[1][0]-mean[3][0])), 0.5)
	c[logPatchy], c[logFlanks] = soft(c[logPatchy]), soft(c[logFlanks])
	c[logTexture], c[logOutside] = soft((texture[1]+texture[2]+texture[3])/3), soft((texture[0]+texture[4])/2)
	c[greener], c[green] = min(max(float64((mean[0][1]+mean[4][1])/2-colour[1]), -0.25), 0.4), min(max(-float64(colour[1]), 0), 0.6)
	c[logApart], c[logHueApart] = soft(min(apart[0], apart[1], 0.5)), soft(min(hueApart[0], hueApart[1], 0.4))
	return c, colour
}

// innerEdge returns the largest step of colour that runs along the inside of a trace, and the greatest strength of an edge that does.
func (m *edgeMap) innerEdge(trace []rung) (step, strength float64) {
	middle := trace[len(trace)/2]
	width := middle.right - middle.left
	for offset := 2.5; offset <= width-2.5; offset++ {
		var steps, strengths float32
		for _, r := range trace {
			i := r.block*m.w + min(max(int(r.left+offset/width*(r.right-r.left)+0.5), 0), m.w-1)
			steps, strengths = steps+m.step[i]*min(1, 2*m.strength[i]), strengths+m.strength[i]
		}
		step, strength = max(step, float64(steps)), max(strength, float64(strengths))
	}
	return step / float64(len(trace)), strength / float64(len(trace))
}
