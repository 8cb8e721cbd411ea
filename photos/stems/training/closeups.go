package main

import (
	"context"
	"errors"
	"image"
	"math"

	"plotsphere/photos/calliper"
	"plotsphere/photos/stems/network"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// portrait is a picture of one stem that someone might click.
type portrait struct {
	picture *sphere.Picture
	labels  []label
	stem
	own   uint16  // in the labels
	metre float64 // pixels
}

// portraitOf returns false if too little of the stem shows round breast height.
func portraitOf(picture *sphere.Picture, labels []label, s stem, index int, metre float64) (*portrait, bool) {
	const samples = 60
	p, shown := &portrait{picture, labels, s, uint16(index + 1), metre}, 0
	for i := range samples {
		y := s.foot - metre*(0.6+1.6*float64(i)/samples)
		centre, width := s.at(y)
		if l := p.label(sphere.Pixel{X: centre + 0.2*width*float64(i%5-2), Y: y}); l.stem == p.own {
			shown++
		} else if l.cover == network.Bark { // a click there would mean the other stem
			shown--
		}
	}
	return p, shown > samples/2
}

func (p *portrait) label(at sphere.Pixel) label {
	size := p.picture.Pixels().Rect.Size()
	return p.labels[min(max(int(at.Y), 0), size.Y-1)*size.X+min(max(int(at.X), 0), size.X-1)]
}

// click returns a close-up from a careless click and a rough guess at the stem. Now and then the click is on no stem.
func (p *portrait) click(d dice) (c calliper.CloseUp, missed bool) {
	toFoot := p.metre * (d.between(0.95, 1.65) + d.sometimes(0.1, d.between(-0.4, 0.9)))
	y := p.foot - toFoot
	centre, width := p.at(y)
	above, _ := p.at(y - p.metre)
	below, _ := p.at(y + p.metre/2)
	c.Click = sphere.Pixel{X: centre + width*(d.between(-0.27, 0.27)+d.sometimes(0.2, d.spread(0.13))), Y: y}
	c.Step.X = math.Copysign(width/calliper.Across*math.Exp(d.spread(0.15)+d.sometimes(0.35, d.between(-0.45, 0.95))), d.spread(1))
	c.Step.Y = toFoot / calliper.ToFoot * math.Exp(d.spread(0.17)+d.sometimes(0.25, d.between(-0.7, 0.35)))
	c.Shear = (below-above)/p.metre/1.5 + (d.spread(0.02)+d.sometimes(0.15, d.spread(0.06)))*math.Abs(c.Step.X)/c.Step.Y
	aside := sphere.Pixel{X: centre + math.Copysign(width*d.between(1, 2), d.spread(1)), Y: y}
	if l := p.label(aside); d.chance(0.05) && l.cover != network.Bark && !l.vague {
		c.Click, missed = aside, true
	}
	return c, missed
}

// truth teaches the clicked stem alone: which cells lie between its edges, hidden or not, and where those and its foot are.
func (p *portrait) truth(c calliper.CloseUp, missed bool) (truth []network.Truth) {
	foot := calliper.Rows/2 + (p.foot-c.Click.Y)/c.Step.Y
	for y := network.CellHeight / 2.0; y < calliper.Rows; y += network.CellHeight {
		origin := c.Place(0, y)
		centre, width := p.at(origin.Y)
		centre, width = (centre-origin.X)/c.Step.X, width/math.Abs(c.Step.X)
		weight := 0.5 / (1 + math.Pow(max(calliper.Rows/2-y, 0)/30, 2)) // what is far above the click matters little
		for x := network.CellWidth / 2.0; x < calliper.Columns; x += network.CellWidth {
			cell := network.Truth{AxisWeight: 2 * weight, OnAxis: !missed && y < foot && math.Abs(x-centre) < width/2}
			cell.Covers[p.label(c.Place(x, y)).cover] = 1
			if cell.OnAxis {
				cell.Left, cell.Right, cell.Foot, cell.StemWeight = x-centre+width/2, centre+width/2-x, foot-y, weight*calliper.Across/width
			}
			truth = append(truth, cell)
		}
	}
	return truth
}

const abreast = side / calliper.Columns // close-ups in a scene

// learnCloseUps photographs some close-ups side by side, and learns each.
func learnCloseUps(ctx context.Context, d dice, weights network.Weights, of []*portrait, lessons []network.Lesson) error {
	s, truths := &scene{}, [abreast][]network.Truth{}
	for k := range truths {
		p := of[d.IntN(len(of))]
		c, missed := p.click(d)
		cut, err := c.Cut(ctx, p.picture, 1, func(at sphere.Pixel) (sphere.Pixel, bool) { return at, true })
		if err != nil {
			return err
		}
		truths[k] = p.truth(c, missed)
		for i := range calliper.Columns * calliper.Rows {
			x, y, rgb := i%calliper.Columns, i/calliper.Columns, cut.Pix[4*i:]
			at := y*side + k*calliper.Columns + x
			s.colours[at], s.labels[at] = colour{float64(rgb[0]), float64(rgb[1]), float64(rgb[2])}.times(1.0/255), p.label(c.Place(float64(x)+0.5, float64(y)+0.5))
		}
	}
	photo := s.photograph(d)
	for k, truth := range truths {
		closeUp := photo.SubImage(image.Rect(k*calliper.Columns, 0, (k+1)*calliper.Columns, calliper.Rows)).(*image.RGBA)
		calliper.MarkClick(closeUp)
		lessons[k].Learn(weights, closeUp, truth)
	}
	return nil
}

// closeUpCourse returns the lessons that make the calliper's weights. New portraits keep taking the place of the oldest.
func closeUpCourse(ctx context.Context, steps, forests int) course {
	const scenes, kept = 4, 600
	var rendered, painted []*portrait
	latest := func(old, fresh []*portrait) []*portrait { return append(old[max(len(old)-kept, 0):], fresh...) }
	return course{start: network.Trained(), pictures: scenes * abreast, rate: 0.008, teach: func(step int, weights network.Weights, lessons []network.Lesson) error {
		d := newDice(uint64(step), 4)
		for due := step%max(steps/forests, 1) == 0; due || len(rendered) < kept/3; due = false {
			fresh, err := renderPortraits(ctx, d)
			if err != nil {
				return err
			}
			rendered = latest(rendered, fresh)
		}
		for due := step%2 == 0; due || len(painted) < kept/6; due = false {
			painted = latest(painted, paintPortraits(d))
		}
		failures := make([]error, scenes)
		err := work.Each(ctx, scenes, func(i int) {
			of := rendered
			if i <= step%2 { // three in eight
				of = painted
			}
			failures[i] = learnCloseUps(ctx, newDice(uint64(step*scenes+i), 5), weights, of, lessons[i*abreast:])
		})
		return errors.Join(append(failures, err)...)
	}}
}
