package stitch

import (
	"context"
	"image"
	"math"

	"plotsphere/sphere"
)

// spot is a place near the seam, or a shift of one, in degrees. along runs round the seam from the
// front lens's right over its top. across is 0 half way between the lenses and grows towards the back one.
// Unlike the sphere's own coordinates, these have no pole on the seam.
type spot struct{ along, across float64 }

func (s spot) plus(shift spot, times float64) spot {
	return spot{s.along + times*shift.along, s.across + times*shift.across}
}

func (s spot) distance(to spot) float64 {
	along, across := s.along-to.along, s.across-to.across
	return math.Sqrt(along*along + across*across)
}

// outward returns the sign of across that leads towards a lens's rim.
func (s Side) outward() float64 { return 1 - 2*float64(s) }

const degreesPerRadian = 180 / math.Pi

// ring is the band round the seam, as one rig sees it.
type ring struct {
	optics             *Optics
	right, forward, up sphere.Vec
	pixelsPerDegree    float64 // of the photos
	// reach holds the across at which each lens's usable picture ends, for each degree along.
	reach [2]field
}

func newRing(rig *Rig) *ring {
	o := rig.Optics()
	r := &ring{optics: o, pixelsPerDegree: rig.pixelsPerDegree()}
	r.forward = o[Front].axis().Sub(o[Back].axis()).Normalize()
	r.up = o[Front].lensFromSphere[0].Cross(r.forward).Normalize()
	r.right = r.forward.Cross(r.up)
	return r
}

func (r *ring) direction(s spot) sphere.Vec {
	sinAlong, cosAlong := math.Sincos(s.along / degreesPerRadian)
	sinAcross, cosAcross := math.Sincos(s.across / degreesPerRadian)
	return r.right.Mul(cosAlong * cosAcross).Add(r.up.Mul(sinAlong * cosAcross)).Sub(r.forward.Mul(sinAcross))
}

// spot returns the place of a unit direction, with along in [-180, 180].
func (r *ring) spot(d sphere.Vec) spot {
	across := math.Asin(min(max(-d.Dot(r.forward), -1), 1))
	return spot{math.Atan2(d.Dot(r.up), d.Dot(r.right)) * degreesPerRadian, across * degreesPerRadian}
}

func (r *ring) pixel(side Side, s spot) sphere.Pixel {
	p, _ := r.optics[side].pixel(r.direction(s))
	return p
}

// nearness returns the function that gives the lens's height over the distance to level ground; 0 above the horizon.
func (r *ring) nearness(up sphere.Vec) func(spot) float64 {
	return func(s spot) float64 { return max(0, -r.direction(s).Dot(up)) }
}

// measured fills in how far each lens reaches, leaving out that share of its rim.
func (r *ring) measured(rimShare float64) *ring {
	for _, side := range sides {
		eye := &r.optics[side].eye
		frame := image.Rect(0, 0, eye.Width, eye.Height).Inset(2)
		r.reach[side] = newField(360, 1, 0)
		for along := range 360 {
			inside, outside := -45*side.outward(), 45*side.outward()
			for range 11 {
				middle := (inside + outside) / 2
				p := r.pixel(side, spot{float64(along), middle})
				if eye.distance(p) < eye.Radius-rimShare*eye.Rim && image.Pt(int(p.X), int(p.Y)).In(frame) {
					inside = middle
				} else {
					outside = middle
				}
			}
			r.reach[side].values[along] = float32(inside)
		}
	}
	return r
}

// overlap returns the range of across that both lenses see. Where there is a gap, from exceeds to.
func (r *ring) overlap(along float64) (from, to float64) {
	return r.reach[Back].on(along), r.reach[Front].on(along)
}

// halfWidth returns how far from the middle the overlap is used, in whole degrees.
func (r *ring) halfWidth() int {
	const widest = 8 // beyond this, one of the lenses is soft and squeezed
	half := 1.0
	for along := range 360 {
		from, to := r.overlap(float64(along))
		half = max(half, -from, to)
	}
	return min(int(math.Ceil(half)), widest)
}

// raster is a grid of pixels over the ring. It runs on past a full turn at both ends, so that patches need no wrapping.
type raster struct {
	scale int // pixels a degree
	half  int // degrees either side of the middle
}

const rasterPadding = 16 // degrees

func (g raster) size() image.Point { return image.Pt(360+2*rasterPadding, 2*g.half).Mul(g.scale) }

func (g raster) spot(p sphere.Pixel) spot {
	return spot{p.X/float64(g.scale) - rasterPadding, p.Y/float64(g.scale) - float64(g.half)}
}

// pixel returns the place of a spot within the first turn.
func (g raster) pixel(s spot) sphere.Pixel {
	along := s.along - 360*math.Floor(s.along/360)
	return sphere.Pixel{X: (along + rasterPadding) * float64(g.scale), Y: (s.across + float64(g.half)) * float64(g.scale)}
}

// unwrap draws what each lens sees of the ring, moved half way along the flow if there is one.
// What lies beyond a lens's reach is transparent.
func (r *ring) unwrap(ctx context.Context, c *Capture, g raster, f *flow) (bands [2]*image.RGBA, err error) {
	for _, side := range sides {
		seen := func(p sphere.Pixel) spot { return f.seenBy(side, g.spot(p)) }
		band := image.NewRGBA(image.Rectangle{Max: g.size()})
		mapping := func(p sphere.Pixel) (sphere.Pixel, bool) { return r.pixel(side, seen(p)), true }
		if err := c.pictures[side].Warp(ctx, band, mapping, r.pixelsPerDegree/float64(g.scale)); err != nil {
			return bands, err
		}
		rows := band.Rect.Dy()
		for x := range band.Rect.Dx() {
			edge := spot{along: g.spot(sphere.Pixel{X: float64(x) + 0.5}).along}
			edge.across = r.reach[side].on(edge.along)
			edge.across -= f.seenBy(side, edge).across - edge.across
			from, to := min(max(int(math.Round(g.pixel(edge).Y)), 0), rows), rows
			if side == Back {
				from, to = 0, from
			}
			for y := from; y < to; y++ {
				band.Pix[y*band.Stride+4*x+3] = 0
			}
		}
		bands[side] = band
	}
	return bands, nil
}
