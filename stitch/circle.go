package stitch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"slices"

	"plotsphere/sphere"
	"plotsphere/sphere/robust"
	"plotsphere/sphere/work"
)

// photoPart is the part of a photo that holds one circle.
type photoPart struct {
	pixels *image.RGBA
	region image.Rectangle
}

func (c *Capture) part(side Side) photoPart {
	return photoPart{c.pictures[side].Pixels(), c.regions[side]}
}

func (p photoPart) inscribed() Circle {
	r := p.region
	return Circle{float64(r.Min.X+r.Max.X) / 2, float64(r.Min.Y+r.Max.Y) / 2, float64(min(r.Dx(), r.Dy())) / 2}
}

// ErrNoCircle is the cause when a circle cannot be found and must be given.
var ErrNoCircle = errors.New("give the circle's centre and radius")

// findCircles finds both circles from their rims.
func (c *Capture) findCircles() (circles [2]Circle, err error) {
	var found [2]bool
	_ = work.Each(context.Background(), len(sides), func(side int) { // too short to cancel
		circles[side], found[side] = c.part(Side(side)).findCircle()
	})
	if c.Layout != TwoFiles && math.Hypot(circles[Front].X-circles[Back].X, circles[Front].Y-circles[Back].Y) < 1.6*circles[Back].Radius {
		found[Back] = false // they are the two halves of one circle
	}
	for _, side := range sides {
		if found[side] {
			continue
		}
		if c.Layout == TwoFiles {
			return circles, &PhotoError{side, fmt.Errorf("no fish-eye circle was found in it; if it has one, %w", ErrNoCircle)}
		}
		return circles, &PhotoError{side, fmt.Errorf("it does not show two fish-eye circles; add the other photo of the pair, or %w", ErrNoCircle)}
	}
	// Circles that agree as closely as they can be measured are the same, and better known for it.
	const alike = 0.001
	front, back := &circles[Front], &circles[Back]
	if math.Abs(front.Radius-back.Radius) < alike*front.Radius {
		front.Radius = (front.Radius + back.Radius) / 2
		if back.Radius = front.Radius; math.Hypot(front.X-back.X, front.Y-back.Y) < alike*front.Radius {
			front.X, front.Y = (front.X+back.X)/2, (front.Y+back.Y)/2
			*back = *front
		}
	}
	return circles, nil
}

// brightness returns the interpolated sum of red, green and blue over 3, or NaN outside the part.
func (p photoPart) brightness(at sphere.Pixel) float64 {
	x, y := at.X-0.5, at.Y-0.5
	if !(x >= float64(p.region.Min.X) && y >= float64(p.region.Min.Y) && x < float64(p.region.Max.X-1) && y < float64(p.region.Max.Y-1)) {
		return math.NaN()
	}
	column, row := int(x), int(y)
	right, down := x-float64(column), y-float64(row)
	across := func(pair []byte) float64 {
		return float64(int(pair[0])+int(pair[1])+int(pair[2]))*(1-right) + float64(int(pair[4])+int(pair[5])+int(pair[6]))*right
	}
	first := row*p.pixels.Stride + 4*column
	return (across(p.pixels.Pix[first:])*(1-down) + across(p.pixels.Pix[first+p.pixels.Stride:])*down) / 3
}

// ray fills profile with the brightness outward from a circle's centre, from a distance and in equal steps.
func (p photoPart) ray(profile []float64, c Circle, angle, from, step float64) {
	sin, cos := math.Sincos(angle)
	for i := range profile {
		distance := from + float64(i)*step
		profile[i] = p.brightness(sphere.Pixel{X: c.X + distance*cos, Y: c.Y - distance*sin})
	}
}

// darkLevel is added to brightnesses before they are divided, so that noise in the black counts for little.
const darkLevel = 12

// findCircle finds the circle that most rays from the middle leave the picture at. A dark trunk
// or a date stamp spoils only its own rays, and the frame may cut any part of the rim off.
func (p photoPart) findCircle() (Circle, bool) {
	const rays, trials = 180, 400
	middle := p.inscribed()
	step := max(middle.Radius/150, 0.5)
	var drops []sphere.Pixel
	profile := make([]float64, 270)
	for i := range rays {
		angle, from := 2*math.Pi*float64(i)/rays, middle.Radius/4
		p.ray(profile, middle, angle, from, step)
		if at, ok := lastDrop(profile); ok {
			drops = append(drops, middle.at(angle, from+at*step))
		}
	}
	if len(drops) < rays/6 {
		return Circle{}, false
	}
	random := rand.New(rand.NewPCG(1, 1))
	var best Circle
	var bestSupport float64
	for range trials {
		c := circleThrough(drops[random.IntN(len(drops))], drops[random.IntN(len(drops))], drops[random.IntN(len(drops))])
		if !c.valid() || c.Radius < 0.4*middle.Radius || c.Radius > 1.45*middle.Radius || middle.distance(sphere.Pixel{X: c.X, Y: c.Y}) > 0.6*middle.Radius {
			continue
		}
		support := 0.0
		for _, drop := range drops {
			miss := (c.distance(drop) - c.Radius) / (2.5 * step)
			if support += max(0, 1-miss*miss); miss > 2 {
				support -= 0.3 // a trunk along the rim is round too, but has picture beyond it
			}
		}
		if support > bestSupport {
			best, bestSupport = c, support
		}
	}
	if bestSupport < rays/8 {
		return Circle{}, false
	}
	// The radius is where half of the light is left. The rim's foot gives a better centre, since the scene shows less there.
	best = p.refineCircle(best, 0.03*best.Radius, 0.3)
	reach := max(0.012*best.Radius, 4)
	best = p.refineCircle(best, reach, 0.1)
	best.Radius = p.refineCircle(best, 1.5*reach, 0.5).Radius
	return best, best.valid() && p.blankOutside(best)
}

// lastDrop returns the place along a ray where it darkens most, counting only darkness that lasts.
func lastDrop(profile []float64) (at float64, found bool) {
	const near, lasting = 3, 12
	if end := slices.IndexFunc(profile, math.IsNaN); end >= 0 {
		profile = profile[:end]
	}
	best := 1.15 // the least ratio that counts
	for i := near; i+near <= len(profile); i++ {
		inside := (profile[i-1] + profile[i-2] + profile[i-3]) / near
		if inside+darkLevel <= best*(profile[i]+darkLevel) {
			continue
		}
		if ratio := (inside + darkLevel) / (slices.Max(profile[i:min(i+lasting, len(profile))]) + darkLevel); ratio > best {
			best, at, found = ratio, float64(i)-1, true
		}
	}
	return at, found
}

// circleThrough returns the circle through three points; it is not valid if they are in line.
func circleThrough(a, b, c sphere.Pixel) Circle {
	bx, by, cx, cy := b.X-a.X, b.Y-a.Y, c.X-a.X, c.Y-a.Y
	twice, bb, cc := 2*(bx*cy-by*cx), bx*bx+by*by, cx*cx+cy*cy
	x, y := (cy*bb-by*cc)/twice, (bx*cc-cx*bb)/twice
	return Circle{a.X + x, a.Y + y, math.Hypot(x, y)}
}

// refineCircle fits a circle to the rim within reach of a rough one, to a fraction of a pixel.
// On each ray the rim is where the light, coming from outside, has risen by that share.
func (p photoPart) refineCircle(c Circle, reach, share float64) Circle {
	const rays, samples, ends = 900, 36, 5
	step := 2 * reach / (samples - 1)
	var profile [samples]float64
	var rim []observation
	for i := range rays {
		angle := 2 * math.Pi * float64(i) / rays
		p.ray(profile[:], c, angle, c.Radius-reach, step)
		outside := mean(profile[samples-ends:])
		inside := mean(profile[ends : 2*ends])
		if !(inside+darkLevel > 1.2*(outside+darkLevel)) {
			continue
		}
		// Light goes roughly as the square of the code.
		level, j := math.Sqrt(outside*outside+share*(inside*inside-outside*outside)), samples-ends
		for profile[j-1] < level {
			j--
		}
		if profile[j] < level {
			sin, cos := math.Sincos(angle)
			offset := (float64(j)-(level-profile[j])/(profile[j-1]-profile[j]))*step - reach
			rim = append(rim, observation{slopes: []float64{cos, -sin, 1}, value: offset})
		}
	}
	if len(rim) < rays/10 {
		return c
	}
	change := robustFit(rim, 0.05)
	return Circle{c.X + change[0], c.Y + change[1], c.Radius + change[2]}
}

// blankOutside reports whether what surrounds a circle is darker and plainer than what it holds.
func (p photoPart) blankOutside(c Circle) bool {
	const rays = 360
	ring := func(shares ...float64) (level, roughness float64) {
		var levels, steps []float64
		for _, share := range shares {
			for i := range rays {
				angle := 2 * math.Pi * float64(i) / rays
				here, next := p.brightness(c.at(angle, share*c.Radius)), p.brightness(c.at(angle+0.02, share*c.Radius))
				if step := math.Abs(here - next); step >= 0 {
					levels, steps = append(levels, here), append(steps, step)
				}
			}
		}
		return robust.Median(levels), robust.Median(steps)
	}
	inside, _ := ring(0.5, 0.7, 0.9)
	outside, roughness := ring(1.05, 1.1, 1.2)
	return outside < 0.85*inside && roughness < 3.5
}

// rimWidth measures how far inside a circle the picture is still darkened by the rim, in pixels.
func (p photoPart) rimWidth(c Circle) float64 {
	const rays, samples, depth = 720, 61, 0.04
	step := depth * c.Radius / (samples - 1)
	var profile, sum [samples]float64
	for i := range rays {
		if p.ray(profile[:], c, 2*math.Pi*float64(i)/rays, c.Radius*(1-depth), step); mean(profile[:]) >= 0 {
			for j, value := range profile {
				sum[j] += value
			}
		}
	}
	// Vignetting dims the picture slowly; the rim starts where it dims several times as fast.
	const span = 4
	j := samples - 1
	for j > span && (sum[j] < 0.6*sum[0] || sum[j] < 0.96*sum[j-span]) {
		j--
	}
	return cmp.Or(float64(samples-1-j)*step, 1)
}
