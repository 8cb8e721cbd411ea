// Package plot holds a research plot as data: its trees in each census, its terrain and its boundary.
package plot

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/golang/geo/r2"

	"plotsphere/sphere"
)

// Point is a place on the map, in metres.
type Point = r2.Point

// Box is a rectangle on the map, along its axes.
type Box = r2.Rect

var emptyBox = r2.EmptyRect()

// Census is the plot's trees at one time.
type Census struct {
	Label string // usually the year; empty if the table has one unnamed census
	Trees []Tree
}

// Positions returns where the trees stand, in their order.
func (c *Census) Positions() []Point {
	points := make([]Point, len(c.Trees))
	for i := range c.Trees {
		points[i] = c.Trees[i].Position()
	}
	return points
}

// Plot is one research plot. All positions in it are local: metres from Origin.
type Plot struct {
	Name     string
	Origin   Point    // in the tree table's coordinates; (0, 0) unless those are large map coordinates
	Boundary []Point  // a polygon, anticlockwise, not closed
	Censuses []Census // oldest first; at least one
	Chosen   string   // the label of an earlier census that was imported to be worked with; empty for the latest
	Terrain  *Terrain // never nil

	Area          float64 // the square metres that were sampled; 0 if that is all within the boundary
	MinDiameterCM float64 // thinner trees were not mapped

	AxisBearing sphere.Angle // of the plot's +y axis, clockwise from grid north
	MapOrigin   *Point       // easting and northing of the local (0, 0); nil if unknown
}

// FromMap turns an easting and northing into a position in the plot, which must have a MapOrigin.
func (p *Plot) FromMap(onMap Point) Point { return Turn(onMap.Sub(*p.MapOrigin), -p.AxisBearing) }

// ToMap turns a position in the plot, which must have a MapOrigin, into an easting and northing.
func (p *Plot) ToMap(local Point) Point { return Turn(local, p.AxisBearing).Add(*p.MapOrigin) }

// Turn rotates a point clockwise about (0, 0).
func Turn(p Point, by sphere.Angle) Point {
	sin, cos := math.Sincos(by.Radians())
	return Point{X: p.X*cos + p.Y*sin, Y: p.Y*cos - p.X*sin}
}

// Labels returns the labels of the censuses, oldest first.
func (p *Plot) Labels() []string {
	labels := make([]string, len(p.Censuses))
	for i, census := range p.Censuses {
		labels[i] = census.Label
	}
	return labels
}

// Census returns the census with a label, or for an empty label the chosen one, or else the latest.
func (p *Plot) Census(label string) (*Census, error) {
	if label = cmp.Or(label, p.Chosen); label == "" {
		return p.Latest(), nil
	}
	for i := range p.Censuses {
		if strings.EqualFold(p.Censuses[i].Label, label) {
			return &p.Censuses[i], nil
		}
	}
	if p.Latest().Label == "" {
		return nil, fmt.Errorf("there is no census %q: the plot has one, with no name; leave --census out", label)
	}
	return nil, fmt.Errorf("there is no census %q; choose one with --census: %s", label, strings.Join(p.Labels(), ", "))
}

// Local turns a position in the tree table's coordinates into the plot's.
func (p *Plot) Local(table Point) Point { return table.Sub(p.Origin) }

// Table turns a position in the plot into the tree table's coordinates.
func (p *Plot) Table(local Point) Point { return local.Add(p.Origin) }

// Latest returns the newest census.
func (p *Plot) Latest() *Census { return &p.Censuses[len(p.Censuses)-1] }

// Above returns the position that many metres over the ground at a local point.
func (p *Plot) Above(local Point, height float64) sphere.Vec {
	return sphere.Vec{X: local.X, Y: local.Y, Z: p.Terrain.Elevation(local) + height}
}
