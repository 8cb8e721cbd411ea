package photos

import (
	"crypto/rand"
	"math"
	"slices"
	"strings"
	"time"

	"plotsphere/sphere"
	"plotsphere/stitch"
)

// Vertex is a spot as a visit's stitch and pose place it.
type Vertex struct {
	Toward sphere.Vec // a unit direction in the plot
	Part   StemPart
	SD     sphere.Angle
}

// Placer links the spots in a visit's photos with directions in the plot.
type Placer struct {
	visit         *Visit
	optics        *stitch.Optics // nil for a finished sphere
	plotFromPhoto sphere.Rotation
}

// Placer returns the link for a visit that has photos.
func (v *Visit) Placer() *Placer {
	p := &Placer{visit: v, plotFromPhoto: v.Pose.Rotation()}
	if v.Rig != nil {
		p.optics = v.Rig.Optics()
	}
	return p
}

// unmirror turns a direction between the sphere as it is shown and as it was taken.
func (p *Placer) unmirror(d sphere.Vec) sphere.Vec {
	if p.visit.Mirrored {
		d.X = -d.X
	}
	return d
}

// Vertices places the spots of an annotation in the visit's photos.
func (p *Placer) Vertices(a *Annotation) []Vertex {
	vertices := make([]Vertex, len(a.Spots))
	for i, spot := range a.Spots {
		d := sphere.Toward(sphere.Degrees(spot.Longitude), sphere.Degrees(spot.Latitude))
		if spot.Photo > 0 && p.optics != nil {
			d, _ = p.optics.Direction(p.sideOf(a, spot), sphere.Pixel{X: spot.X, Y: spot.Y})
		}
		vertices[i] = Vertex{p.plotFromPhoto.Apply(p.unmirror(d)), spot.Part, sphere.Degrees(spot.SD)}
	}
	return vertices
}

// sideOf returns the lens of a spot: by its photo, or in a frame with both circles by the nearer one.
func (p *Placer) sideOf(a *Annotation, spot Spot) stitch.Side {
	if len(a.Photos) == 2 {
		return stitch.Side(slices.Index(p.visit.Checksums, a.Photos[spot.Photo-1]))
	}
	beyond := func(eye stitch.Eye) float64 { return math.Hypot(spot.X-eye.X, spot.Y-eye.Y) / eye.Radius }
	if beyond(p.visit.Rig.Back) < beyond(p.visit.Rig.Front) {
		return stitch.Back
	}
	return stitch.Front
}

func rounded(value float64, decimals int) float64 {
	return math.Round(value*math.Pow10(decimals))/math.Pow10(decimals) + 0 // adding 0 clears a negative zero
}

// Spots returns vertices as they are stored for an annotation in the visit's photos.
func (p *Placer) Spots(a *Annotation, vertices []Vertex) []Spot {
	spots := make([]Spot, len(vertices))
	for i, vertex := range vertices {
		spot, d := &spots[i], p.unmirror(p.plotFromPhoto.Inverse().Apply(vertex.Toward))
		spot.Part, spot.SD = vertex.Part, max(rounded(vertex.SD.Degrees(), 3), 0.001)
		if p.optics == nil {
			spot.Longitude, spot.Latitude = rounded(sphere.Azimuth(d).Degrees(), 4), rounded(sphere.Elevation(d).Degrees(), 4)
			continue
		}
		side, pixel, _ := p.optics.Source(d) // in a gap, the lens's curve goes on
		spot.Photo = 1 + slices.Index(a.Photos, p.visit.Checksums[min(int(side), len(a.Photos)-1)])
		spot.X, spot.Y = rounded(pixel.X, 2), rounded(pixel.Y, 2)
	}
	return spots
}

// New returns an annotation with an id of its own in the visit's photos, still to be labelled and signed.
func (p *Placer) New(shape Shape, vertices []Vertex) Annotation {
	a := Annotation{ID: "a" + strings.ToLower(rand.Text()[:11]), Shape: shape, Visit: p.visit.ID, Photos: p.visit.Checksums}
	a.Spots = p.Spots(&a, vertices)
	return a
}

// Signed returns the annotation as an observer's, now.
func (a Annotation) Signed(observer string) Annotation {
	a.Observer, a.Time = observer, time.Now().UTC().Truncate(time.Second)
	return a
}

// photoSet names one or two photos, in either order.
type photoSet [2]string

func setOf(checksums []string) photoSet {
	if len(checksums) == 0 {
		return photoSet{}
	}
	return photoSet{slices.Min(checksums), slices.Max(checksums)}
}

// holder is a visit that annotations can be in.
type holder struct {
	point string
	*Placer
}

// holders finds the visit that has an annotation's photos.
type holders map[photoSet][]holder

func (d *Document) holders() holders {
	all := holders{}
	for _, point := range d.Points {
		for i := range point.Visits {
			if visit := &point.Visits[i]; len(visit.Checksums) > 0 {
				all[setOf(visit.Checksums)] = append(all[setOf(visit.Checksums)], holder{point.Name, visit.Placer()})
			}
		}
	}
	return all
}

func (h holders) of(a *Annotation) (holder, bool) {
	able := h[setOf(a.Photos)]
	if len(able) == 0 || len(able[0].visit.Checksums) != len(a.Photos) {
		return holder{}, false
	}
	return able[max(0, slices.IndexFunc(able, func(other holder) bool { return other.visit.ID == a.Visit }))], true
}
