package main

import (
	"math"
	"math/rand/v2"
	"testing"

	"plotsphere/photos/calliper"
	"plotsphere/photos/stems/network"
	"plotsphere/sphere/must"
)

// The edges come from the trees' shapes, and the labels from the pixels that were drawn.
func TestEdgesEncloseTheBarkThatIsLabelled(t *testing.T) {
	rendered := []*panorama{must.Get(renderForest(t.Context(), newDice(0, 1)))}
	for _, painted := range []bool{true, false} {
		var bark, outside float64
		for seed := range uint64(12) {
			s := pick(newDice(seed, 3), rendered, painted)
			for i, l := range s.labels {
				if l.stem == 0 {
					continue
				}
				centre, width := s.stems[l.stem-1].at(float64(i/side) + 0.5)
				if bark++; math.Abs(float64(i%side)+0.5-centre) > 0.55*width+1 {
					outside++
				}
			}
		}
		if bark < 10000 || outside > 0.01*bark {
			t.Errorf("painted: %v; %v of %v pixels of bark lie outside their stem", painted, outside, bark)
		}
	}
}

func TestAPupilLearnsAScene(t *testing.T) {
	d := newDice(4, 3)
	s, pupil, lessons := paintForest(d), network.NewPupil(rand.New(rand.NewPCG(1, 2))), make([]network.Lesson, 1)
	picture, truth := s.photograph(d), s.truth()
	var losses []float64
	for range 60 {
		lessons[0].Learn(pupil.Weights, picture, truth)
		pupil.Step(lessons, 0.02)
		losses = append(losses, lessons[0].AxisLoss)
	}
	if last := losses[len(losses)-1]; !(last < losses[0]/8) {
		t.Errorf("the loss went from %v to %v", losses[0], last)
	}
}

// The truth of a close-up comes from the stem's shape, and its cover from the pixels that were drawn.
func TestACloseUpsStemIsTaughtWhereItsBarkIs(t *testing.T) {
	d := newDice(2, 4)
	var own, outside float64
	for _, p := range append(must.Get(renderPortraits(t.Context(), d)), paintPortraits(d)...) {
		c, missed := p.click(d)
		for i, cell := range p.truth(c, missed) {
			const columns = calliper.Columns / network.CellWidth
			at := c.Place((float64(i%columns)+0.5)*network.CellWidth, (float64(i/columns)+0.5)*network.CellHeight)
			if missed || p.label(at).stem != p.own || at.Y < 0 {
				continue
			}
			if own++; !cell.OnAxis {
				outside++
			}
		}
	}
	if own < 5000 || outside > 0.05*own {
		t.Errorf("%v of %v cells of the clicked bark are not taught as such", outside, own)
	}
}
