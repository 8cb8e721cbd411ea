package imagefile

import (
	"errors"
	"fmt"
	"math"

	"plotsphere/sphere"
	"plotsphere/stitch"
)

// ErrUnstitched is the cause when a file opened as a sphere holds two fish-eye circles.
var ErrUnstitched = errors.New("it holds two fish-eye circles; stitch it first")

// Sphere is a finished sphere, or a part of one.
type Sphere struct {
	Picture      *sphere.Picture
	Pose         sphere.Pose // of the sphere's centre, from the GPano tags
	HeadingKnown bool
	Metadata     Metadata
}

// OpenSphere reads an equirectangular picture.
func OpenSphere(path string) (*Sphere, error) {
	photo, err := Open(path)
	if err != nil {
		return nil, err
	}
	return photo.Sphere()
}

// Sphere places the photo on the sphere by its GPano tags or, without them, by its shape.
// The pixels decide whether it is stitched, since some cameras tag their raw frames as panoramas.
func (p *Photo) Sphere() (*Sphere, error) {
	if stitch.HasTwoCircles(p.Pixels) {
		return nil, fmt.Errorf("%s is not a sphere: %w", p.path, ErrUnstitched)
	}
	pixels := toRGBA(p.Orientation.apply(p.Pixels))
	size := pixels.Rect.Size()
	projection, ok := p.Panorama.projection(size)
	if !ok {
		if math.Abs(float64(size.X)/float64(size.Y)-2) > 0.02 {
			return nil, fmt.Errorf("%s is not a sphere: it is %d by %d pixels, not twice as wide as high, and no GPano tags place it; "+
				"if it is a fish-eye photo, stitch it with its other half", p.path, size.X, size.Y)
		}
		projection = sphere.NewEquirect(size)
	}
	opened := &Sphere{Picture: sphere.NewPicture(pixels, projection), Metadata: p.Metadata}
	if p.Panorama != nil {
		opened.Pose, opened.HeadingKnown = p.Panorama.Pose, p.Panorama.HeadingKnown
	}
	return opened, nil
}
