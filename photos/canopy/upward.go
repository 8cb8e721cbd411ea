package canopy

import (
	"cmp"
	"fmt"

	"plotsphere/photos/imagefile"
	"plotsphere/sphere"
	"plotsphere/stitch"
)

// Upward says how a single fish-eye photo of the sky was taken. The zero value finds out what it can.
type Upward struct {
	Circle stitch.Circle // in the pixels as stored
	Lens   string
	FOV    float64 // degrees across the circle; 180 if 0
	Top    float64 // the bearing, in degrees, that the top of the picture faces
}

// Found is how an upward photo was read.
type Found struct {
	Circle       stitch.Circle `json:"circle"`
	CircleSource CircleSource  `json:"circle_source"`
	Lens         string        `json:"lens"`
}

// String gives the circle as --circle takes it, and says where it came from.
func (f Found) String() string {
	return fmt.Sprintf("circle %.0f,%.0f,%.0f (%s), %s lens", f.Circle.X, f.Circle.Y, f.Circle.Radius, f.CircleSource, f.Lens)
}

// LookingUp is the rotation of a camera that points at the zenith with a bearing at the top
// of its picture. With north there, east is on the left.
func LookingUp(top sphere.Angle) sphere.Rotation {
	return sphere.Pose{Heading: top + 180*sphere.Degree, Pitch: 90 * sphere.Degree}.WorldFromCamera()
}

// Sky places a photo under the sky.
func (u Upward) Sky(photo *imagefile.Photo) (Sky, Found, error) {
	found := Found{u.Circle, Given, u.Lens}
	known, isKnown := knownCamera(photo)
	if u.Circle == (stitch.Circle{}) {
		var err error
		if found.Circle, found.CircleSource = known.Circle, known.CircleSource; !isKnown {
			if found.Circle, found.CircleSource, err = findCircle(photo.Pixels); err != nil {
				return Sky{}, found, err
			}
		}
	}
	lens, err := sphere.LensNamed(cmp.Or(u.Lens, known.Lens, sphere.Equidistant.Name))
	if err != nil {
		return Sky{}, found, err
	}
	found.Lens = lens.Name
	size, fov := photo.Pixels.Rect.Size(), cmp.Or(u.FOV, 180)
	circle := sphere.Circle{Centre: sphere.Pixel{X: found.Circle.X, Y: found.Circle.Y}, Radius: found.Circle.Radius}
	switch {
	case !circle.Centre.In(size) || !(circle.Radius >= leastRadius && circle.Radius <= float64(size.X+size.Y)):
		return Sky{}, found, fmt.Errorf("the circle does not fit its %d by %d pixels; give X,Y,RADIUS in those", size.X, size.Y)
	case !(fov >= 10 && sphere.Degrees(fov) <= lens.MaxFOV):
		return Sky{}, found, fmt.Errorf("the %s lens cannot span %g degrees; give 10 to %.0f", lens.Name, fov, lens.MaxFOV.Degrees())
	}
	projection := sphere.NewFisheye(size, circle, lens, sphere.Degrees(fov))
	return Sky{sphere.NewPicture(photo.Pixels, projection), LookingUp(sphere.Degrees(u.Top))}, found, nil
}

// Remarks says what had to be assumed about a photo.
func (u Upward) Remarks(found Found) (remarks []string) {
	if found.CircleSource == FromGaps {
		remarks = append(remarks, "the rim is too dark to see, so the circle was drawn round the outermost light; give it if it is known")
	}
	if u.Lens == "" && found.Lens == sphere.Equidistant.Name {
		remarks = append(remarks, "the lens is taken to be equidistant; name it if it is known")
	}
	return remarks
}
