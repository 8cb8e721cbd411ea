// Package render decides what a view of a forest shows: which trees, at what level of detail and in
// what light. It writes that as a draw list, and has a back end draw it into a Frame.
package render

import (
	"plotsphere/scene/plot"
	"plotsphere/scene/render/model"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

// View is all that a picture of a forest depends on. The same view always gives the same picture.
type View struct {
	Camera  sphere.Camera // of any projection
	Quality Quality
	Light   Light
	Detail  Detail

	Plants       bool // herbs, mushrooms and shrubs, which are not measured
	Surroundings bool // an invented forest beyond the plot's boundary; its trees have no ids
	LeafOff      bool // deciduous trees are bare

	Wind float64 // from 0 for calm to 1
	Time float64 // seconds, for the wind

	Rods    []plot.Point // range rods, standing on the ground
	Falls   []Fall
	Avatar  *Avatar
	Crystal *plot.Point // the crystal sphere's stand

	Models map[species.Form]*model.Model // users' own trees, in place of those forms

	ColourOnly bool // leaves the frame's distances and ids empty, which is quicker
	NoColour   bool // for other projections than a pinhole's, leaves the picture black, which is much quicker
}

// Quality trades smooth edges against time.
type Quality int

// The qualities.
const (
	Fine Quality = iota // four samples a pixel; distance and id are those of one of them
	Fast                // one sample, at the pixel's centre
)

// Detail is how crowns are drawn.
type Detail int

// The levels of detail.
const (
	Automatic         Detail = iota // by distance: full, then crossed, then one billboard
	FullCrowns                      // branches and leaves
	FourPlanes                      // upright planes at 45 degrees to each other
	CrossedBillboards               // two at right angles
	OneBillboard                    // the one that faces the viewer more
)

// String returns the level's name as the window shows it.
func (d Detail) String() string {
	return [...]string{"Automatic", "Full crowns", "Four planes", "Crossed billboards", "One billboard"}[d]
}
