// Package photos holds a project: its document, its folder, and every operation on its photo points.
// The command line calls these functions directly, and the window runs them as jobs.
package photos

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"plotsphere/scene"
	"plotsphere/scene/species"
	"plotsphere/stitch"
)

// Version is the program's own. CHANGELOG.md says what each one brings.
const Version = "0.1.0"

// Format is the version of the document that this program writes. docs/project.md describes it.
const Format = 1

// Document is all that a project knows, apart from pixels. Paths are relative to its folder, with slashes.
type Document struct {
	Format    int                         `json:"format"`
	Name      string                      `json:"name"`
	Stand     *Stand                      `json:"stand,omitempty"`
	Site      *Site                       `json:"site,omitempty"`
	Points    []Point                     `json:"points"`
	Scenarios map[string]scene.Scenario   `json:"scenarios,omitempty"` // by census label
	Models    map[species.Form]*TreeModel `json:"models,omitempty"`

	Review      *Review      `json:"review,omitempty"`
	Annotations *Annotations `json:"annotations,omitempty"`
	Canopy      *Canopy      `json:"canopy,omitempty"`
}

// Point is a named place from which photos are taken.
type Point struct {
	Name   string  `json:"name"`
	Visits []Visit `json:"visits"` // oldest first; at least one
}

// Latest returns the point's newest visit.
func (p *Point) Latest() *Visit { return &p.Visits[len(p.Visits)-1] }

// Visit is one photo from a point, and the pose that it was taken in.
type Visit struct {
	ID    string    `json:"id"` // never changes
	Taken time.Time `json:"taken,omitzero"`
	Zoned bool      `json:"zoned,omitempty"` // without it, Taken is the camera's clock, written as UTC
	Pose  Pose      `json:"pose"`
	Capture

	Registration *Registration `json:"registration,omitempty"`
}

// Date returns the day of the visit, such as 2026-06-18, or "" if it is not known.
func (v *Visit) Date() string {
	if v.Taken.IsZero() {
		return ""
	}
	return v.Taken.Format(time.DateOnly)
}

// Capture is a visit's photos: a fish-eye pair or a frame with both circles, which have a rig;
// a finished sphere, which has none; or nothing yet.
type Capture struct {
	Photos    []string       `json:"photos,omitempty"`
	Checksums []string       `json:"checksums,omitempty"` // the first half of each photo's SHA-256, to know it again
	Options   stitch.Options `json:"stitch,omitzero"`
	Rig       *stitch.Rig    `json:"rig,omitempty"`
	Simulated bool           `json:"simulated,omitempty"` // taken by a simulated camera, in the virtual forest
	Mirrored  bool           `json:"mirrored,omitempty"`  // the sphere is flipped left to right before use
}

// String names the photos, and says how they were stitched.
func (c Capture) String() string {
	if len(c.Photos) == 0 {
		return "none yet"
	}
	text := path.Base(c.Photos[0])
	if len(c.Photos) == 2 {
		text += " and " + path.Base(c.Photos[1])
	}
	if c.Mirrored {
		text += ", mirrored"
	}
	if c.Rig == nil {
		return text + ", a finished sphere"
	}
	return text + ", " + c.Rig.String()
}

// Visit finds a visit by its id, and its point. Both are nil if there is none.
func (d *Document) Visit(id string) (*Point, *Visit) {
	for p := range d.Points {
		point := &d.Points[p]
		for v := range point.Visits {
			if point.Visits[v].ID == id {
				return point, &point.Visits[v]
			}
		}
	}
	return nil, nil
}

// Point finds a point by its name, in any letter case. An empty name is the first point.
func (d *Document) Point(name string) (*Point, error) {
	if len(d.Points) == 0 {
		return nil, errors.New("the project has no photo points; add one first")
	}
	var names []string
	for i := range d.Points {
		if name == "" || strings.EqualFold(d.Points[i].Name, name) {
			return &d.Points[i], nil
		}
		names = append(names, d.Points[i].Name)
	}
	if at := slices.Index(names, wholeNumber(name)); at >= 0 {
		return &d.Points[at], nil
	}
	return nil, fmt.Errorf("there is no photo point %q; choose one of %s", name, strings.Join(names, ", "))
}

var writtenAsFloat = regexp.MustCompile(`^(\d+)[.,]0+$`)

// wholeNumber returns a name without the decimals that some programs give every number: 12.0 is 12.
func wholeNumber(name string) string { return writtenAsFloat.ReplaceAllString(name, "$1") }

// clone copies what edits change in place. They replace the stand, a capture or a scenario as a whole.
func (d *Document) clone() *Document {
	copied := *d
	copied.Points = slices.Clone(d.Points)
	for i := range copied.Points {
		copied.Points[i].Visits = slices.Clone(copied.Points[i].Visits)
	}
	copied.Scenarios, copied.Models = maps.Clone(d.Scenarios), maps.Clone(d.Models)
	return &copied
}
