package stitch

import (
	"cmp"
	"fmt"
	"strings"

	"plotsphere/sphere"
)

// knownCamera is a twin-lens camera.
type knownCamera struct {
	model string  // a part of its name, in capitals
	fov   float64 // across the circle
	lens  string  // empty if its curve is not known; the field of view is then as if it were equidistant
}

var knownCameras = []knownCamera{{"FUSION", 211, "Fusion"}, {"SM-C200", 193, ""}, {"SM-R210", 193, ""}, {"THETA", 197, ""}, {"INSTA360", 200, ""}}

// known returns the zero value for a camera that is not known.
func (c Camera) known() knownCamera {
	for _, known := range knownCameras {
		if strings.Contains(strings.ToUpper(c.Model), known.model) {
			return known
		}
	}
	return knownCamera{}
}

// nominalRig is the rig that the options, the files and the circles give before the overlap is looked at.
func (c *Capture) nominalRig(options Options) (rig Rig, err error) {
	if options.Rig != nil {
		rig, err = c.fitted(*options.Rig)
		rig.FrontPose, rig.Report = Pose{}, Report{}
	} else {
		rig = c.camera.rig(c.Layout)
	}
	if err == nil && (options.Rig == nil || len(options.Circles) > 0) {
		err = c.placeCircles(&rig, options.Circles)
	}
	if err != nil {
		return rig, err
	}
	if options.Lens != "" {
		lens, _ := sphere.LensNamed(options.Lens) // checked with the options
		rig.Lens, rig.LensSource, rig.Front.Curve, rig.Back.Curve = lens.Name, Named, nil, nil
		rig.FOV = min(rig.FOV, lens.MaxFOV.Degrees())
	} else if options.Curve != nil {
		rig.Lens, rig.LensSource, rig.Front.Curve, rig.Back.Curve = fittedLens, FromScene, options.Curve, options.Curve
	}
	rig = rig.With(options)
	return rig, rig.Check()
}

// rig returns what is known of the camera's rig, which leaves out the circles.
func (c Camera) rig(layout Layout) Rig {
	rig := Rig{Layout: layout, Lens: sphere.Equidistant.Name, LensSource: Assumed, FOV: cmp.Or(c.known().fov, 180), BackPose: Pose{Heading: 180}}
	if lens := c.known().lens; lens != "" {
		rig.Lens, rig.LensSource = lens, FromFile
	}
	usable := func(curve []float64) bool {
		return sphere.PolynomialLens("", sphere.Radian, curve...).MaxFOV >= 200*sphere.Degree
	}
	if usable(c.Curves[Front]) && usable(c.Curves[Back]) {
		rig.Lens, rig.LensSource = factoryLens, FromFile
		rig.Front.Curve, rig.Back.Curve = c.Curves[Front], c.Curves[Back]
	}
	return rig
}

// placeCircles gives the rig the circles that the user gave, or else finds them.
func (c *Capture) placeCircles(rig *Rig, given []Circle) (err error) {
	var circles [2]Circle
	switch copy(circles[:], given) {
	case 0:
		circles, err = c.findCircles()
	case 1:
		if c.Layout != TwoFiles && given[0].centre().In(c.regions[Back]) { // the second half's circle was given
			circles[Front] = given[0].moved(c.regions[Back].Min.Mul(-1))
		}
		circles[Back] = circles[Front].moved(c.regions[Back].Min)
	}
	if err != nil {
		return err
	}
	for side, circle := range circles {
		size := c.pictures[side].Pixels().Rect.Size()
		if !circle.centre().In(c.pictures[side].Pixels().Rect) || circle.Radius > float64(max(size.X, size.Y)) {
			return &PhotoError{Side(side), fmt.Errorf("the circle %g,%g,%g does not lie on its %d by %d pixels; give the centre and radius in the photo's own pixels",
				circle.X, circle.Y, circle.Radius, size.X, size.Y)}
		}
		eye := rig.Eye(Side(side))
		*eye = Eye{size.X, size.Y, circle, c.part(Side(side)).rimWidth(circle), eye.Curve}
	}
	return nil
}
