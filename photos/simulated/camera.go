// Package simulated is a fish-eye camera that photographs a virtual forest or a finished sphere.
// It is one lens on a tripod, turned by hand for the second photo, with all the mistakes that this invites.
package simulated

import (
	"context"
	"image"
	"math"
	"time"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// Camera is a lens and the way that it is used.
type Camera struct {
	Lens     sphere.Lens
	FOV      sphere.Angle // across the circle
	Diameter int          // of the circle, in pixels
	Turn     sphere.Pose  // of the back photo in the front one's frame; a perfect turn has a heading of 180 degrees

	Offset     float64 // metres from the pivot forward to the lens
	Stops      float64 // by which the back photo is brighter
	Vignetting float64 // stops lost at the rim
}

// Pair is the front and the back photo.
type Pair [2]*image.RGBA

// Fisheye returns the projection of either photo, which has a black border round its circle.
func (c Camera) Fisheye() sphere.Fisheye {
	size := image.Pt(c.Diameter+c.Diameter/11, c.Diameter+c.Diameter/44)
	return sphere.NewFisheye(size, sphere.Circle{Centre: sphere.Centre(size), Radius: float64(c.Diameter) / 2}, c.Lens, c.FOV)
}

// Placed returns where the lens is and how it is turned for one of the photos.
func (c Camera) Placed(side stitch.Side, pivot sphere.Vec, plotFromFront sphere.Rotation) sphere.Camera {
	plotFromLens := plotFromFront
	if side == stitch.Back {
		plotFromLens = plotFromFront.Mul(c.Turn.WorldFromCamera())
	}
	return sphere.Camera{Position: pivot.Add(plotFromLens.Apply(sphere.Vec{Y: c.Offset})), PlotFromCamera: plotFromLens, Projection: c.Fisheye()}
}

// Shoot takes both photos.
func (c Camera) Shoot(ctx context.Context, world World, pivot sphere.Vec, plotFromFront sphere.Rotation) (pair Pair, err error) {
	for side := range pair {
		if pair[side], err = world.See(ctx, c.Placed(stitch.Side(side), pivot, plotFromFront)); err != nil {
			return Pair{}, err
		}
		if err := c.expose(ctx, pair[side], stitch.Side(side)); err != nil {
			return Pair{}, err
		}
	}
	return pair, nil
}

// Gain returns the factor on a photo's codes, at a distance from the centre that is 1 at the rim.
func (c Camera) Gain(side stitch.Side, radius float64) float64 {
	const gamma = 2.2
	return math.Exp2((c.Stops*float64(side) - c.Vignetting*radius*radius*radius*radius) / gamma)
}

// expose applies the exposure and the vignetting, and makes the photo opaque.
func (c Camera) expose(ctx context.Context, photo *image.RGBA, side stitch.Side) error {
	const rings, one = 1024, 1 << 10
	var gains [rings + 1]uint32 // by the square of the radius
	for ring := range gains {
		gains[ring] = uint32(one*c.Gain(side, math.Sqrt(float64(ring)/rings)) + 0.5)
	}
	centre, perSquare := sphere.Centre(photo.Rect.Size()), 4*rings/float64(c.Diameter*c.Diameter)
	return work.Each(ctx, photo.Rect.Dy(), func(y int) {
		right, down := 0.5-centre.X, float64(y)+0.5-centre.Y
		for row := photo.Pix[y*photo.Stride:][:4*photo.Rect.Dx()]; len(row) >= 4; row, right = row[4:], right+1 {
			gain := gains[min(int((right*right+down*down)*perSquare), rings)]
			exposed := func(code uint8) uint8 { return uint8(min((uint32(code)*gain+one/2)/one, 255)) }
			row[0], row[1], row[2], row[3] = exposed(row[0]), exposed(row[1]), exposed(row[2]), 255
		}
	})
}

// Save writes the photos to two files, tagged as simulated and taken 20 seconds apart.
func (p Pair) Save(paths []string, taken time.Time) error {
	for side, photo := range p {
		tags := imagefile.Metadata{Taken: taken.Add(time.Duration(side) * 20 * time.Second), Make: "Plotsphere", Model: photos.SimulatedCamera}
		if err := imagefile.Save(paths[side], photo, tags); err != nil {
			return err
		}
	}
	return nil
}
