// Package plot holds a research plot as data: its trees in each census, its terrain and its boundary.
package plot

import (
	"github.com/golang/geo/r2"

	"plotsphere/sphere"
)

// Point is a place on the map, in metres.
type Point = r2.Point

// Census is the plot's trees at one time.
type Census struct {
	Label string // usually the year; empty if the table has one unnamed census
	Trees []Tree
}

// Plot is one research plot. All positions in it are local: metres from Origin.
type Plot struct {
	Name     string
	Origin   Point    // in the tree table's coordinates; (0, 0) unless those are large map coordinates
	Boundary []Point  // a polygon, anticlockwise, not closed
	Censuses []Census // oldest first; at least one
	Terrain  *Terrain // never nil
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
