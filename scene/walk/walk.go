// Package walk moves a person through a forest: on foot, jumping, flying or by teleport.
package walk

import (
	"math"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
)

// A person's measures, in metres and seconds.
const (
	EyeHeight    = 1.65
	bodyRadius   = 0.3
	walkingSpeed = 2.5
	flyingSpeed  = 8
	hurryFactor  = 3
	jumpSpeed    = 4 // lifts the feet by 0.8 m
	gravity      = 9.81
	ceiling      = 400 // above the ground
)

// Walker is where a person is. The zero value stands at the plot's origin.
type Walker struct {
	At     plot.Point
	Lift   float64 // of the feet above the ground
	Walked float64 // metres on foot so far
	Flying bool
	rising float64 // metres a second
}

// Intent is what the person wants to do. Each axis runs from -1 to 1.
type Intent struct {
	Forward, Right, Up float64 // on foot, Up jumps
	Hurry              bool
}

// Feet returns the position of the person's feet.
func (w Walker) Feet(forest *scene.Forest) sphere.Vec { return forest.Plot.Above(w.At, w.Lift) }

// Teleported returns the person standing at a place, or beside the stem that stands there.
func (w Walker) Teleported(forest *scene.Forest, to plot.Point) Walker {
	w.At, w.Lift, w.rising = to, 0, 0
	w.avoidStems(forest)
	return w
}

// After returns the person some seconds later, and whether they are on the move. Walking follows the
// heading over the terrain; flying follows the gaze. Stems are solid.
func (w Walker) After(seconds float64, forest *scene.Forest, gaze sphere.Pose, intent Intent) (Walker, bool) {
	if intent == (Intent{Hurry: intent.Hurry}) && (w.Flying || w.Lift == 0) {
		return w, false
	}
	const longestStep = 1.0 / 120 // so that no stem is stepped through
	steps := math.Ceil(seconds / longestStep)
	for range int(steps) {
		w.step(seconds/steps, forest, gaze, intent)
	}
	return w, true
}

func (w *Walker) step(seconds float64, forest *scene.Forest, gaze sphere.Pose, intent Intent) {
	speed := float64(flyingSpeed)
	if !w.Flying {
		speed, gaze.Pitch = walkingSpeed, 0
	}
	if intent.Hurry {
		speed *= hurryFactor
	}
	move := gaze.WorldFromCamera().Apply(sphere.Vec{X: intent.Right, Y: intent.Forward}.Normalize()).Mul(speed * seconds)
	feet, grounded := w.Feet(forest), w.Lift == 0
	w.At = w.At.Add(plot.Point{X: move.X, Y: move.Y})
	w.avoidStems(forest)
	switch {
	case w.Flying:
		w.rising = 0
		feet.Z += move.Z + intent.Up*speed*seconds
	case grounded && intent.Up <= 0:
		w.Walked += move.Norm()
		return
	default:
		if grounded {
			w.rising = jumpSpeed
		}
		feet.Z += (w.rising - gravity*seconds/2) * seconds
		w.rising -= gravity * seconds
	}
	if w.Lift = min(max(feet.Z-forest.Plot.Terrain.Elevation(w.At), 0), ceiling); w.Lift == 0 {
		w.rising = 0
	}
}

func (w *Walker) avoidStems(forest *scene.Forest) {
	const reach = 4 // the thickest stem's radius, and a little lean
	height := w.Lift + plot.BreastHeight
	for i := range forest.Near(w.At, reach) {
		shape := forest.Tree(i)
		if !forest.Stands(i) || height > shape.Height {
			continue
		}
		centre := shape.Centre(height)
		away, clearance := w.At.Sub(plot.Point{X: centre.X, Y: centre.Y}), shape.StemRadius(height)+bodyRadius
		if away.Norm() < clearance {
			if away.Norm() == 0 {
				away.Y = -1e-9
			}
			w.At = w.At.Add(away.Normalize().Mul(clearance - away.Norm()))
		}
	}
}

// Eye returns where the view is from: the person's own eyes, or behind them in third person.
func (w Walker) Eye(forest *scene.Forest, gaze sphere.Pose, thirdPerson bool) sphere.Vec {
	eye := w.Feet(forest).Add(sphere.Vec{Z: EyeHeight})
	if !thirdPerson {
		return eye
	}
	const leastClearance = 0.3
	eye = eye.Add(gaze.WorldFromCamera().Apply(sphere.Vec{X: 0.9, Y: -5.5, Z: 0.4}))
	behind := Walker{At: plot.Point{X: eye.X, Y: eye.Y}, Lift: w.Lift}
	behind.avoidStems(forest)
	return forest.Plot.Above(behind.At, max(eye.Z-forest.Plot.Terrain.Elevation(behind.At), leastClearance))
}
