package main

import (
	"cmp"
	"math"
	"slices"

	"plotsphere/photos/stems/network"
)

// side is the width and the height of a scene, in pixels.
const side = 192

// colour is red, green and blue as a photo codes them, from 0 to about 1.
type colour [3]float64

func (c colour) times(by float64) colour { return colour{c[0] * by, c[1] * by, c[2] * by} }

func (c colour) tinted(by colour) colour { return colour{c[0] * by[0], c[1] * by[1], c[2] * by[2]} }

func (c colour) toward(o colour, share float64) colour {
	return colour{c[0] + (o[0]-c[0])*share, c[1] + (o[1]-c[1])*share, c[2] + (o[2]-c[2])*share}
}

// label is what a pixel shows.
type label struct {
	cover network.Cover
	vague bool   // it may be a stem of which nothing is known
	stem  uint16 // of bark: its index among the scene's stems, plus 1
}

// stem is where a standing stem is in a picture, seen or not.
type stem struct {
	at       func(y float64) (centre, width float64)
	foot     float64 // the row at which its near side meets the ground
	distance float64
}

// scene is a picture with its truth.
type scene struct {
	colours [side * side]colour
	labels  [side * side]label
	stems   []stem
}

const columns, rows = side / network.CellWidth, side / network.CellHeight

// truth returns what the network should read in each cell.
func (s *scene) truth() []network.Truth {
	truth := make([]network.Truth, columns*rows)
	for i, l := range s.labels {
		cell := &truth[i/side/network.CellHeight*columns+i%side/network.CellWidth]
		cell.Covers[l.cover] += 1.0 / (network.CellWidth * network.CellHeight)
		if !l.vague {
			cell.AxisWeight += 1.0 / (network.CellWidth * network.CellHeight)
		}
	}
	order := make([]int, len(s.stems))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(s.stems[b].distance, s.stems[a].distance) })
	for _, index := range order {
		for row := range rows {
			s.teachRow(truth[row*columns:][:columns], index, row*network.CellHeight+network.CellHeight/2)
		}
	}
	return truth
}

// teachRow fills in the cells of one row that show a stem. Borderline cases are taught neither way.
func (s *scene) teachRow(cells []network.Truth, index, y int) {
	stem, own, labels := &s.stems[index], uint16(index+1), s.labels[y*side:][:side]
	centre, width := stem.at(float64(y))
	first, last := max(int(math.Round(centre-width/2)), 0), min(int(math.Round(centre+width/2)), side)
	if first >= last || float64(y) > stem.foot+2 || width > 1.3*network.Widest {
		return
	}
	shown := 0.0
	for _, l := range labels[first:last] {
		if l.stem == own {
			shown += 1 / float64(last-first)
		}
	}
	for x := max(first-1, 0) / network.CellWidth; x <= min(last, side-1)/network.CellWidth && shown > 0.2; x++ {
		cell, middle, left, right := &cells[x], (float64(x)+0.5)*network.CellWidth, labels[x*network.CellWidth], labels[x*network.CellWidth+1]
		aside := math.Abs(middle - centre)
		if aside > max(width/2, 1.4) || left.stem != own && right.stem != own && left.cover == network.Bark && right.cover == network.Bark {
			continue
		}
		if shown < 0.5 || width < network.Narrowest || width > network.Widest {
			cell.AxisWeight = 0
			continue
		}
		cell.Left, cell.Right, cell.Foot = middle-centre+width/2, centre+width/2-middle, stem.foot-float64(y)
		cell.StemWeight, cell.OnAxis, cell.AxisWeight = min(1, math.Sqrt(8/width))*min(1, width/7), aside <= max(1, 0.16*width), 1
		if !cell.OnAxis && aside < max(1.4, 0.3*width) {
			cell.AxisWeight = 0
		}
	}
}
