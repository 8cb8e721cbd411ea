package stitch

import (
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"plotsphere/sphere"
)

// Layout says how the two circles are stored.
type Layout string

// The layouts.
const (
	TwoFiles   Layout = "two files"
	SideBySide Layout = "side by side"
	Stacked    Layout = "stacked"
)

// PhotoError is a fault of one of the photos, so that the caller can name its file.
type PhotoError struct {
	Side Side
	Err  error
}

func (e *PhotoError) Error() string { return e.Err.Error() }
func (e *PhotoError) Unwrap() error { return e.Err }

// Camera is what the photos' files say about the camera. What they do not say is zero.
type Camera struct {
	Model  string
	Curves [2][]float64 // the factory calibration, as in Eye.Curve
	Up     sphere.Vec   // in the front lens's frame, from a tilt sensor
	Roll   sphere.Angle // a quarter or half turn that both photos are tagged with
}

// Capture is the pictures of both lenses. It is safe for concurrent use.
type Capture struct {
	Layout   Layout
	camera   Camera
	pictures [2]*sphere.Picture
	regions  [2]image.Rectangle // the part of its picture that belongs to each lens
}

// NewCapture takes the front and the back photo, or one frame with both circles.
// The pixels must start at (0, 0) and not change afterwards.
func NewCapture(camera Camera, photos ...*image.RGBA) (*Capture, error) {
	if len(photos) < 1 || len(photos) > 2 {
		return nil, errors.New("a sphere is made from two fish-eye photos, or from one frame with two circles")
	}
	c := &Capture{Layout: TwoFiles, camera: camera}
	for side, photo := range photos {
		size := photo.Rect.Size()
		// Stitching brings its own mappings, so the picture's projection is only nominal.
		c.pictures[side] = sphere.NewPicture(photo, sphere.NewFisheye(size, sphere.Inscribed(size), sphere.Equidistant, 180*sphere.Degree))
		c.regions[side] = photo.Rect
	}
	if len(photos) == 2 {
		return c, nil
	}
	c.pictures[Back] = c.pictures[Front]
	w, h := photos[0].Rect.Dx(), photos[0].Rect.Dy()
	c.Layout, c.regions = SideBySide, [2]image.Rectangle{image.Rect(0, 0, w/2, h), image.Rect(w/2, 0, w, h)}
	if h > w {
		c.Layout, c.regions = Stacked, [2]image.Rectangle{image.Rect(0, 0, w, h/2), image.Rect(0, h/2, w, h)}
	}
	return c, nil
}

// Picture returns the photo that holds one side's circle, and the part of it that belongs to that side.
func (c *Capture) Picture(side Side) (*sphere.Picture, image.Rectangle) {
	return c.pictures[side], c.regions[side]
}

// HasTwoCircles tells a frame with both fish-eye circles from a finished sphere or a single fish-eye.
func HasTwoCircles(frame *image.RGBA) bool {
	c, err := NewCapture(Camera{}, frame)
	if err == nil {
		_, err = c.findCircles()
	}
	return err == nil
}

// FindCircle returns the circle of a photo that holds one fish-eye picture.
func FindCircle(photo *image.RGBA) (Circle, bool) { return photoPart{photo, photo.Rect}.findCircle() }

// Overlap reports whether two upright fish-eye photos show the same things round their rims.
// It is quick, and needs circles only 400 pixels across.
func Overlap(ctx context.Context, front, back *image.RGBA) bool {
	c, err := NewCapture(Camera{}, front, back)
	if err != nil {
		return false
	}
	rig, err := c.nominalRig(Options{})
	if err != nil {
		return false
	}
	r, p, err := rimTextures(ctx, c, rig)
	return err == nil && len(agreeing(sightRims(ctx, r, p, attempts[0]), r.nearness(sphere.Vec{Z: 1}))) > 0
}

// fitted returns a rig from other photos at the scale of these, which must have the same shape.
func (c *Capture) fitted(rig Rig) (Rig, error) {
	if err := rig.Check(); err != nil {
		return rig, err
	}
	if rig.Layout != c.Layout {
		return rig, &PhotoError{Front, fmt.Errorf("its layout is %s, but the rig's is %s; use a rig of this camera", c.Layout, rig.Layout)}
	}
	for _, side := range sides {
		eye, size := rig.Eye(side), c.pictures[side].Pixels().Rect.Size()
		scale := float64(size.X) / float64(eye.Width)
		if math.Abs(float64(eye.Height)*scale-float64(size.Y)) > 1+scale {
			return rig, &PhotoError{side, fmt.Errorf("it is %d by %d pixels, another shape than the rig's %d by %d; use a rig of this camera and format",
				size.X, size.Y, eye.Width, eye.Height)}
		}
		*eye = Eye{size.X, size.Y, Circle{eye.X * scale, eye.Y * scale, eye.Radius * scale}, eye.Rim * scale, eye.Curve}
	}
	return rig, nil
}
