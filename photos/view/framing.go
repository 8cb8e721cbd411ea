// Package view makes the pictures that people look at: the photo beside the forest, and single
// pictures of either in any projection. The window and the command line both draw through it.
package view

import (
	"cmp"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"plotsphere/photos/imagefile"
	"plotsphere/sphere"
)

// Projection names a kind of picture.
type Projection string

// The kinds of picture. The last two are diagrams of a stand, not a camera's projections.
const (
	Perspective Projection = "perspective"
	Equirect    Projection = "equirect"
	Fisheye     Projection = "fisheye"
	Schematic   Projection = "schematic"
	Crowns      Projection = "crowns"
)

// Diagram reports whether the picture is a drawing of the stand.
func (p Projection) Diagram() bool { return p == Schematic || p == Crowns }

// DefaultSize returns a size that suits the projection.
func (p Projection) DefaultSize() image.Point {
	switch p {
	case Equirect:
		return image.Pt(4096, 2048)
	case Fisheye:
		return image.Pt(1600, 1600)
	case Schematic, Crowns:
		return image.Pt(1600, 1200)
	default:
		return image.Pt(1600, 900)
	}
}

// Framing is how a picture is taken. A zero size, field of view or lens is the projection's default.
type Framing struct {
	Projection Projection
	Size       image.Point
	Pose       sphere.Pose
	FOV        sphere.Angle // horizontal, or across a fish-eye's circle
	Lens       string
}

// DefaultFOV is the horizontal field of view of a perspective picture.
const DefaultFOV = 75 * sphere.Degree

// ParseSize reads a size such as 1920x1080.
func ParseSize(text string) (size image.Point, err error) {
	width, height, _ := strings.Cut(strings.NewReplacer(" ", "", "X", "x", "×", "x").Replace(text), "x")
	if size.X, err = strconv.Atoi(width); err == nil {
		size.Y, err = strconv.Atoi(height)
	}
	if err != nil {
		return size, fmt.Errorf("%q is not a size; write it as 1920x1080", text)
	}
	return size, CheckSize(size)
}

// CheckSize refuses a picture that is empty or too large.
func CheckSize(size image.Point) error {
	const longestSide = 32000
	if min(size.X, size.Y) < 1 || max(size.X, size.Y) > longestSide || size.X*size.Y > imagefile.MaxPixels {
		return fmt.Errorf("a picture cannot be %dx%d; keep it to %d pixels a side and %d Mpixel", size.X, size.Y, longestSide, imagefile.MaxPixels/1_000_000)
	}
	return nil
}

// Camera returns the camera that takes the picture from a position.
func (f Framing) Camera(position sphere.Vec) (sphere.Camera, error) {
	camera := sphere.Camera{Position: position, PlotFromCamera: f.Pose.WorldFromCamera()}
	size := cmp.Or(f.Size, f.Projection.DefaultSize())
	if err := CheckSize(size); err != nil {
		return camera, err
	}
	if sum := position.Norm() + camera.PlotFromCamera[0].Norm(); math.IsNaN(sum) || math.IsInf(sum, 0) {
		return camera, fmt.Errorf("the camera's position and angles must be numbers")
	}
	switch f.Projection {
	case Perspective:
		fov := cmp.Or(f.FOV, DefaultFOV)
		camera.Projection = sphere.NewPerspective(size, fov)
		return camera, checkFOV(fov, 175*sphere.Degree, "a perspective picture")
	case Equirect:
		camera.Projection = sphere.NewEquirect(size)
		return camera, nil
	case Fisheye:
		lens, err := sphere.LensNamed(cmp.Or(f.Lens, sphere.Equidistant.Name))
		if err != nil {
			return camera, err
		}
		fov := cmp.Or(f.FOV, 180*sphere.Degree)
		camera.Projection = sphere.NewFisheye(size, sphere.Inscribed(size), lens, fov)
		return camera, checkFOV(fov, lens.MaxFOV, "the lens "+lens.Name)
	default:
		return camera, fmt.Errorf("there is no projection %q here; choose perspective, equirect or fisheye", f.Projection)
	}
}

func checkFOV(fov, widest sphere.Angle, of string) error {
	if !(fov >= 0.1*sphere.Degree && fov <= widest+1e-9) {
		return fmt.Errorf("%s cannot span %.4g degrees; give a field of view of 0.1 to %.0f", of, fov.Degrees(), widest.Degrees())
	}
	return nil
}

// metadata tags a whole equirectangular picture as a sphere, so that other viewers open it as one.
func (f Framing) metadata(size image.Point, trueNorth bool) imagefile.Metadata {
	if f.Projection != Equirect || size.X != 2*size.Y {
		return imagefile.Metadata{}
	}
	return imagefile.Metadata{Panorama: &imagefile.Panorama{Pose: f.Pose, HeadingKnown: trueNorth}}
}
