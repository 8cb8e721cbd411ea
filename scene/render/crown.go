package render

import (
	"math"

	"plotsphere/scene/draw"
	"plotsphere/scene/plot"
	"plotsphere/scene/render/model"
	"plotsphere/scene/tree"
	"plotsphere/sphere"
)

// crown is a model placed on a tree and lit. Every level of detail is drawn from the same one.
type crown struct {
	*writer
	*model.Model
	plotFromModel draw.Transform
	bulge         draw.Vec // in the model's space
	sky, sun      draw.Ramp
	tint          draw.Colour
	tag           uint32
}

// placeCrown fits the unit crown to a tree from a height to its tip, turned and mirrored at random.
// The bulge carries the crown's edge over to its longer radii, and leaves its middle on the stem.
func placeCrown(t *tree.Shape, from float64) (plotFromModel draw.Transform, bulge draw.Vec) {
	const least = 0.05 // metres; keeps the transform invertible
	north, east, south, west := t.Radii[0], t.Radii[1], t.Radii[2], t.Radii[3]
	across, along := math.Max((east+west)/2, least), math.Max((north+south)/2, least)
	sin, cos := math.Sincos(2 * math.Pi * t.Random(6))
	plotFromModel = draw.Transform{
		X: draw.Single(sphere.Vec{X: cos * across, Y: sin * along}), Y: draw.Single(sphere.Vec{X: -sin * across, Y: cos * along}),
		Z: draw.Single(t.Axis.Mul((t.Height - from) / 2)), Origin: draw.Single(t.Centre((t.Height + from) / 2)),
	}
	x, y := (east-west)/2/across, (north-south)/2/along
	bulge = draw.Single(sphere.Vec{X: cos*x + sin*y, Y: cos*y - sin*x})
	if t.Random(0) < 0.5 {
		plotFromModel.Y, bulge.Y = plotFromModel.Y.Mul(-1), -bulge.Y
	}
	return plotFromModel, bulge
}

// addCrown adds a tree's crown at its level of detail. A falling one is tipped by a rotation.
func (w *writer) addCrown(t *sighted, tipped *sphere.Rotation, shown draw.Stipple, tag uint32) {
	c, from := crown{writer: w, Model: w.Models[t.Form], tag: tag}, t.CrownBase
	if c.Model != nil {
		from = 0
	}
	c.plotFromModel, c.bulge = placeCrown(t.Shape, from)
	m := &c.plotFromModel
	if tipped != nil {
		m.X, m.Y = draw.Single(tipped.Apply(m.X.Double())), draw.Single(tipped.Apply(m.Y.Double()))
	}
	if !w.sees(m.Origin.Sub(m.Z), m.Origin.Add(m.Z), float32(t.WidestRadius())*(1.4+c.bulge.Norm())+0.5) {
		return
	}
	if c.Model == nil {
		if c.Model = w.ownCrown; c.Model == nil {
			c.Model = model.For(t.Shape, w.LeafOff)
		}
	}
	toEye := w.eye.Sub(m.Origin)
	distance := toEye.Norm()
	c.sky, c.sun = w.crownLight(m, toEye.Mul(1/(distance+1e-6)), t.canopy.exposure(t.Shape))
	yellow := float32(t.Random(7)) - 0.5
	c.tint = draw.Colour{R: 1 + 0.16*yellow, G: 1 + 0.04*yellow, B: 1 - 0.1*yellow}.Mul(0.86 + 0.28*float32(t.Random(8)))

	near, far, share := w.levels(t.Shape, float64(distance))
	nearer, farther := shown.Split(share)
	c.addLevel(t.Shape, near, nearer)
	c.addLevel(t.Shape, far, farther)
}

// fullWithin returns the distance up to which a crown is full: until it is seen from the side rather than from below.
func fullWithin(t *tree.Shape) float64 { return 9 + 1.1*t.Height + t.WidestRadius() }

// levels returns the two levels of detail between which a crown at a distance stands, and the nearer one's share.
func (p *planner) levels(t *tree.Shape, distance float64) (near, far Detail, share float32) {
	if p.Detail != Automatic {
		return p.Detail, p.Detail, 1
	}
	const blend = 1.15
	full := fullWithin(t) * p.zoom
	if distance < blend*full {
		return FullCrowns, CrossedBillboards, draw.Ease(blend*full, full, distance)
	}
	return CrossedBillboards, OneBillboard, draw.Ease(2*blend*full, 2*full, distance)
}

func (c *crown) addLevel(t *tree.Shape, level Detail, stipple draw.Stipple) {
	switch {
	case stipple.From >= stipple.To:
	case level == FullCrowns:
		for _, piece := range c.Pieces {
			in := c.add(piece, c.plotFromModel, c.tag)
			in.Sky, in.Sun, in.Tint, in.Stipple, in.Bulge, in.Sway = c.sky, c.sun, c.tint, stipple, c.bulge, c.gust(onMap(t.Foot), t.Random(9))
		}
	case level == FourPlanes: // they are forced, and so seen from where a crown would be full
		full := float32(fullWithin(t) * c.zoom)
		c.addPlanes(4, stipple, draw.Ease(0.95*full, 0.8*full, c.eye.Sub(c.plotFromModel.Origin).Norm()))
	default:
		c.addPlanes([...]int{CrossedBillboards: 2, OneBillboard: 1}[level], stipple, 0)
	}
}

// gust returns the strength of the wind's two modes at a place, each from -1 to 1. Gusts travel
// across the plot, and phase, from 0 to 1, keeps neighbours from swaying in step.
func (p *planner) gust(at plot.Point, phase float64) [2]float32 {
	if p.Wind <= 0 {
		return [2]float32{}
	}
	strength := min(p.Wind, 1) * (0.7 + 0.3*math.Sin(0.5*p.Time-0.08*at.X))
	return [2]float32{float32(strength * math.Sin(1.5*p.Time+7*phase)), float32(strength * math.Sin(2.3*p.Time+31*phase))}
}
