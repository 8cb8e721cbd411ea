package view

import (
	"context"
	"fmt"
	"image"
	"slices"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/scene"
	"plotsphere/scene/diagram"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/sphere"
)

// Photo is a sphere, turned as it was taken.
type Photo struct {
	Picture       *sphere.Picture // nil while there is none to show
	PlotFromPhoto sphere.Rotation
	TrueNorth     bool // the plot's north is known to be true north
}

// PhotoOf returns a sphere outside any plot, turned as its tags say.
func PhotoOf(s *imagefile.Sphere) Photo {
	return Photo{s.Picture, s.Pose.WorldFromCamera(), s.HeadingKnown}
}

func (p Photo) draw(ctx context.Context, dst *image.RGBA, camera sphere.Camera) error {
	return p.Picture.View(ctx, dst, camera.Projection, p.PlotFromPhoto.Inverse().Mul(camera.PlotFromCamera))
}

// Layout says which panes are shown.
type Layout int

// The layouts.
const (
	SideBySide Layout = iota
	PhotoOnly
	ForestOnly
	Swipe // the photo on the left of a divider, and the forest on its right
	Blend // the one through the other; changing Share between 0 and 1 blinks them
)

// NoTree is the index of no tree.
const NoTree = -1

// Panes is all that the photo and forest panes show. One camera drives both.
type Panes struct {
	Layout Layout
	Share  float64 // of the photo in a swipe or a blend, from 0 to 1
	Eye    sphere.Vec
	Look   Look

	Photo   Photo
	Notice  string            // stands in the photo's pane while it has no picture
	Develop func(*image.RGBA) // optional; changes the tones of the photo's pane, whose stride may exceed its width

	Forest   *scene.Forest // may be nil if only the photo is shown
	Style    render.View   // all but the camera, the quality and the rods
	Rods     []diagram.Target
	Selected int // the tree that is outlined, or NoTree

	NoRodsInPhoto               bool
	PhotoCaption, ForestCaption string
	Layers                      []Layer
}

// Targets returns a project's photo points, each where its latest visit stood, or the current visit if that is its own.
func Targets(doc *photos.Document, currentVisit string) []diagram.Target {
	current, visit := doc.Visit(currentVisit)
	var targets []diagram.Target
	for i := range doc.Points {
		switch point := &doc.Points[i]; {
		case point == current:
			targets = append(targets, diagram.Target{Name: point.Name, At: visit.Pose.Local(doc.Plot()), Current: true})
		case point.Latest().Pose.Source != photos.Unplaced:
			targets = append(targets, diagram.Target{Name: point.Name, At: point.Latest().Pose.Local(doc.Plot())})
		}
	}
	return targets
}

// AtVisit returns the panes at a visit, with range rods at the other points. The caller adds the photo's picture.
func AtVisit(doc *photos.Document, id string, forest *scene.Forest) Panes {
	point, visit := doc.Visit(id)
	return Panes{
		Eye:    visit.Pose.Eye(doc.Plot()),
		Look:   Look{Heading: sphere.Degrees(visit.Pose.Heading), FOV: DefaultFOV},
		Photo:  Photo{PlotFromPhoto: visit.Pose.Rotation()},
		Notice: point.Name + " has no photo yet",
		Forest: forest, Selected: NoTree, Rods: RodsFrom(doc, id, visit.Pose.Local(doc.Plot())),
		PhotoCaption: photoCaption(point, visit), ForestCaption: ForestCaption(forest.Census),
	}
}

// NearestRod is the least distance at which a range rod is shown, in metres. A nearer one would fill the view.
const NearestRod = 0.5

// RodsFrom returns the range rods that are shown to a camera, at a visit or at none.
func RodsFrom(doc *photos.Document, currentVisit string, camera plot.Point) []diagram.Target {
	return slices.DeleteFunc(Targets(doc, currentVisit), func(t diagram.Target) bool { return t.At.Sub(camera).Norm() < NearestRod })
}

func photoCaption(point *photos.Point, visit *photos.Visit) string {
	caption := "Photo " + point.Name
	if visit.Simulated {
		caption = "Simulated photo " + point.Name
	}
	if !visit.Taken.IsZero() {
		caption += " · " + visit.Date()
	}
	if visit.Pose.Source == photos.Unplaced {
		return caption + " · not placed"
	}
	if !visit.Pose.HeadingKnown {
		return caption + " · heading unknown"
	}
	return caption
}

// ForestCaption names the virtual forest of a census.
func ForestCaption(census *plot.Census) string {
	if census.Label == "" {
		return "Virtual forest"
	}
	return fmt.Sprintf("Virtual forest · census %s", census.Label)
}

// RodPlaces returns where the rods stand, for the renderer.
func (p Panes) RodPlaces() []plot.Point {
	var places []plot.Point
	for _, rod := range p.Rods {
		places = append(places, rod.At)
	}
	return places
}

func (p Panes) camera(size image.Point) sphere.Camera {
	return sphere.Camera{Position: p.Eye, PlotFromCamera: p.Look.Pose().WorldFromCamera(), Projection: sphere.NewPerspective(size, p.Look.FOV)}
}
