package canopy

import (
	"errors"
	"image"
	"math"
	"slices"

	"github.com/golang/geo/r2"

	"plotsphere/scene/plot"
	"plotsphere/stitch"
)

// CircleSource says how a fish-eye's circle is known.
type CircleSource string

// The sources of a circle.
const (
	Given     CircleSource = "given"
	Published CircleSource = "published for the camera"
	FromRim   CircleSource = "from the rim"
	FromGaps  CircleSource = "round the outermost light"
	FullFrame CircleSource = "full frame"
)

const leastRadius = 16 // pixels

// findCircle takes the rim if it shows. If not, the circle is the frame's or the smallest that holds the light.
func findCircle(pixels *image.RGBA) (stitch.Circle, CircleSource, error) {
	if rim, found := findRim(pixels); found {
		return rim, FromRim, nil
	}
	outline := outermostLight(pixels)
	lit, ok := enclose(outline)
	if !ok {
		return lit, "", errors.New("it shows too little light to find its circle by; give the circle's centre and radius")
	}
	half := r2.Point{X: float64(pixels.Rect.Dx()) / 2, Y: float64(pixels.Rect.Dy()) / 2}
	if lit.Radius > 0.88*half.Norm() {
		return stitch.Circle{X: half.X, Y: half.Y, Radius: half.Norm()}, FullFrame, nil
	}
	// On a slope the light reaches the rim on one side only, and the frame's centre is the better guess.
	if plot.PolygonArea(outline) < 0.93*math.Pi*lit.Radius*lit.Radius {
		lit = stitch.Circle{X: half.X, Y: half.Y}
		for _, corner := range outline {
			lit.Radius = max(lit.Radius, corner.Sub(half).Norm())
		}
	}
	return lit, FromGaps, nil
}

// outermostLight returns the outline of all the light in a picture. Light that stands far out from
// the rest, such as a date stamp or a hot pixel, is left out.
func outermostLight(pixels *image.RGBA) []r2.Point {
	const above, fewest = 12, 100 // codes above the black; blocks
	side := max(1, pixels.Rect.Dy()/400)
	columns, rows := pixels.Rect.Dx()/side, pixels.Rect.Dy()/side
	blocks, black := make([]int, columns*rows), 255
	for i := range blocks {
		for y := range side {
			row := pixels.Pix[pixels.PixOffset(i%columns*side, i/columns*side+y):]
			for x := range side {
				blocks[i] += int(row[4*x+1])
			}
		}
		blocks[i] /= side * side
		black = min(black, blocks[i])
	}
	var spots []r2.Point
	var centre r2.Point
	for i, block := range blocks {
		if block > black+above {
			spots = append(spots, r2.Point{X: float64(i%columns) + 0.5, Y: float64(i/columns) + 0.5}.Mul(float64(side)))
			centre = centre.Add(spots[len(spots)-1])
		}
	}
	if len(spots) < fewest {
		return nil
	}
	centre = centre.Mul(1 / float64(len(spots)))
	slices.SortFunc(spots, func(a, b r2.Point) int {
		return int(a.Sub(centre).Dot(a.Sub(centre)) - b.Sub(centre).Dot(b.Sub(centre)))
	})
	spots = spots[:len(spots)-len(spots)/1000] // glints on the lens's barrel
	for i := len(spots) * 9 / 10; i+1 < len(spots); i++ {
		if spots[i+1].Sub(centre).Norm() > 1.1*spots[i].Sub(centre).Norm() {
			return plot.Hull(spots[:i+1])
		}
	}
	return plot.Hull(spots)
}

// enclose returns the smallest circle that holds some points, by stepping ever less far towards the farthest.
func enclose(points []r2.Point) (circle stitch.Circle, ok bool) {
	const steps = 3000
	if len(points) < 3 {
		return circle, false
	}
	centre := plot.Bounds(points).Center()
	for step := range steps {
		var farthest r2.Point
		for _, point := range points {
			if off := point.Sub(centre); off.Dot(off) > farthest.Dot(farthest) {
				farthest = off
			}
		}
		circle = stitch.Circle{X: centre.X, Y: centre.Y, Radius: farthest.Norm()}
		centre = centre.Add(farthest.Mul(1 / float64(step+10)))
	}
	return circle, circle.Radius >= leastRadius
}
