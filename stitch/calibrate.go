package stitch

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"math"
	"strings"

	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Calibrate finds the rig of a capture. If the overlap is too poor to fit, it returns
// the nominal rig with a report that says so.
func Calibrate(ctx context.Context, c *Capture, options Options, progress work.Progress) (Rig, error) {
	if err := options.Check(); err != nil {
		return Rig{}, err
	}
	progress.Report("Finding the circles", 0)
	rig, err := c.nominalRig(options)
	if err != nil {
		return Rig{}, err
	}
	free := freedom{fov: options.FOV == 0 && options.Rig == nil, turn: options.Back == nil, centres: options.Rig == nil && len(options.Circles) < 2}
	free.knownScale = rig.LensSource == FromFile && free.fov && rig.useFactoryScale()
	progress.Report("Matching the overlap", 0.2)
	free.nominal, free.twin = rig, c.Layout != TwoFiles || c.camera.knownFOV() != 0
	free.up, _ = c.camera.up()
	rough, found, err := findOverlap(ctx, c, rig, free)
	if err != nil {
		return Rig{}, err
	}
	scene := newScene(ctx, c, &rough)
	up, source := scene.roughUp(&rough)
	var result fit
	var matches []match
	if free.up = up; found {
		if result, matches, err = measure(ctx, c, rough, free); err != nil {
			return Rig{}, err
		}
	}
	if result.convincing() {
		rig = result.rig
		rig.Report = Report{Calibrated: true, Matches: len(result.inliers), SeamError: result.miss}
		rig.reviewFit(matches, free)
	} else {
		used := fmt.Sprintf("%.4g° back to back was assumed: check the seam, and give the field of view or a saved rig", rig.FOV)
		if !free.fov {
			used = "the nominal rig was used as it is: check the seam"
		}
		rig.warn("could not calibrate, since the photos overlap too little, show too little detail there, or are not a pair; %s", used)
	}
	progress.Report("Levelling", 0.9)
	scene.level(&rig, cmp.Or(options.Level, LevelAuto), up, source)
	rig.reviewCoverage()
	rig.tidy()
	return rig, ctx.Err()
}

// measure fits a rig that is roughly right to the overlap.
func measure(ctx context.Context, c *Capture, rig Rig, free freedom) (fit, []match, error) {
	free.bend = true
	rough, err := searchMatches(ctx, c, &rig)
	result, matches := fitRig(rig, rough, free), rough
	refine := func(rig Rig) {
		if result = (fit{}); err == nil && rig.Check() == nil {
			matches, err = refineMatches(ctx, c, &rig, rough)
			result = fitRig(rig, matches, free)
		}
	}
	refine(result.rig)
	if result.convincing() && result.bent() && rig.LensSource == Assumed && free.fov {
		refine(result.rig.withBend(result.bend))
	}
	if free.bend = false; result.convincing() && !result.bent() {
		result = fitRig(result.rig, matches, free)
	}
	return result, matches, err
}

// knownCameras gives the field of view across the circle of twin-lens cameras, by a part of their model name.
var knownCameras = []struct {
	model string
	fov   float64
}{{"FUSION", 193}, {"SM-C200", 193}, {"SM-R210", 193}, {"THETA", 198}, {"INSTA360", 200}}

// knownFOV returns 0 for a camera that is not known.
func (c Camera) knownFOV() float64 {
	for _, known := range knownCameras {
		if strings.Contains(strings.ToUpper(c.Model), known.model) {
			return known.fov
		}
	}
	return 0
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
	rig := Rig{Layout: layout, Lens: sphere.Equidistant.Name, LensSource: Assumed, FOV: cmp.Or(c.knownFOV(), 180), BackPose: Pose{Heading: 180}}
	usable := func(curve []float64) bool {
		return sphere.PolynomialLens("", sphere.Radian, curve...).MaxFOV >= 200*sphere.Degree
	}
	if usable(c.Curves[Front]) && usable(c.Curves[Back]) {
		rig.Lens, rig.LensSource = cmp.Or(c.Model, "factory"), FromFile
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

func (c Circle) centre() image.Point { return image.Pt(int(c.X), int(c.Y)) }

func (c Circle) moved(by image.Point) Circle {
	return Circle{c.X + float64(by.X), c.Y + float64(by.Y), c.Radius}
}

func (r *Rig) warn(format string, values ...any) {
	r.Report.Warnings = append(r.Report.Warnings, fmt.Sprintf(format, values...))
}

// reviewFit warns of a poor fit, and of a field of view that was held against the overlap's evidence.
func (r *Rig) reviewFit(matches []match, free freedom) {
	const poorFit, wrongFOV = 0.25, 0.5 // degrees
	if !free.fov {
		free.fov = true
		if better := fitRig(*r, matches, free).rig.FOV; math.Abs(better-r.FOV) > wrongFOV {
			r.warn("the overlap suggests a field of view of %.1f°, not the %.1f° that was given; leave it out to have it fitted", better, r.FOV)
			return
		}
	}
	if r.Report.SeamError > poorFit {
		r.warn("the halves disagree by %.2f° at the seam: something is very near the camera, or it moved; measure away from the seam", r.Report.SeamError)
	}
}

// reviewCoverage warns if the lenses leave a part of the sphere unseen.
func (r *Rig) reviewCoverage() {
	ring, widest := newRing(r).measured(0), 0.0
	for along := range 360 {
		from, to := ring.overlap(float64(along))
		widest = max(widest, from-to)
	}
	if widest > 0.2 {
		r.warn("the halves leave a gap up to %.1f° wide, which stays empty", widest)
	}
}
