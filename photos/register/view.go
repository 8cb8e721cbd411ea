// Package register finds the pose of a sphere in a stem map, by itself or from pairs that a person picked.
// It reports how well, and refuses where it cannot tell. docs/checking.md describes the method.
package register

import (
	"context"
	"math"
	"slices"

	"plotsphere/photos/stems"
	"plotsphere/sphere"
	"plotsphere/sphere/robust"
)

// View is the stems of one sphere, in a frame that is nearly level and has the sphere's heading. It holds no pixels.
type View struct {
	viewFromPhoto sphere.Rotation
	statedUp      sphere.Vec   // by the guess
	optics        *Optics      // in the view's frame; nil if the lens curve is trusted
	survey        stems.Survey // only its stems, for Under
	sightings     []sighting
	best          int     // so many of them, the first, are the best readings of their bark
	pixel         float64 // radians
	mirrored      bool    // the sightings are the mirror image of the photo
}

// sighting is one stem of a view.
type sighting struct {
	left, right ray // its edges at about breast height
	top, foot   ray // on its axis: higher up, and where it meets the ground
	footSD      float64
	section     stems.Section // of those edges, as it was found
	hasEdges    bool          // false for a click that snapped to nothing: then left and right are the click
	logWidth    float64       // of its width in radians
	length      float64       // radians
	confidence  float64
	rarity      float64 // its weight, over the stems that the view has per radian and per unit of log width
}

// Look finds the stems of a sphere. The rotation is a guess at its pose, of which only the tilt is used.
// Optics is nil unless the lens curve is to be fitted.
func Look(ctx context.Context, picture *sphere.Picture, guess sphere.Rotation, optics *Optics) (*View, error) {
	tilt := guess.Pose()
	tilt.Heading = 0
	viewFromPhoto := tilt.WorldFromCamera()
	for range 3 {
		survey, err := stems.Glance(ctx, picture, viewFromPhoto)
		if err != nil {
			return nil, err
		}
		up, sd := newView(survey, viewFromPhoto, nil).up(Curve{})
		off := up.Angle(sphere.Vec{Z: 1})
		if off < 2*sd {
			break
		}
		if viewFromPhoto = levelling(up).Mul(viewFromPhoto); off < 4*sphere.Degree {
			break
		}
	}
	survey, err := stems.Find(ctx, picture, viewFromPhoto)
	if err != nil {
		return nil, err
	}
	v := newView(survey, viewFromPhoto, optics)
	v.statedUp = viewFromPhoto.Apply(guess[2])
	return v, nil
}

func newView(survey *stems.Survey, viewFromPhoto sphere.Rotation, optics *Optics) *View {
	v := &View{viewFromPhoto: viewFromPhoto, survey: stems.Survey{Stems: survey.Stems, Others: survey.Others}, pixel: survey.Pixel().Radians()}
	if optics != nil {
		v.optics = &Optics{viewFromPhoto.Apply(optics.Axis), optics.Lens}
	}
	add := func(s sighting, weight float64) {
		s.rarity = weight / survey.Density(s.section.Width())
		v.sightings = append(v.sightings, s)
	}
	for _, stem := range survey.Stems {
		add(v.sight(stem), stem.Weight())
	}
	v.best = len(v.sightings)
	// Light and twigs split real bark, so a wide stem's right reading is often not the best one.
	const wide, likely, second = 1.5 * sphere.Degree, 0.4, 0.3
	for _, stem := range survey.Others {
		if stem.Middle().Width() < wide || stem.Confidence < likely {
			continue
		}
		s := v.sight(stem)
		if !slices.ContainsFunc(v.sightings, func(o sighting) bool {
			return math.Abs(o.logWidth-s.logWidth) < 0.15 && o.section.Overlap(s.section) > 0.7*s.section.Width()
		}) {
			add(s, second*stem.Weight())
		}
	}
	return v
}

func (v *View) sight(stem *stems.Stem) sighting {
	low := stem.Breast()
	top := stem.At(max(stem.High-low.Width(), low.Elevation+sphere.Degree))
	toward := func(azimuth, elevation sphere.Angle) ray { return newRay(sphere.Toward(azimuth, elevation), v.optics) }
	return sighting{
		left: toward(low.Left, low.Elevation), right: toward(low.Right, low.Elevation),
		top: toward(top.Centre(), top.Elevation), foot: toward(stem.At(stem.Foot).Centre(), stem.Foot), footSD: stem.FootSD.Radians(),
		section: low, hasEdges: true, logWidth: math.Log(low.Width().Radians()), length: (top.Elevation - low.Elevation).Radians(), confidence: stem.Confidence,
	}
}

// ownCurve returns the curve that leaves the view as it is.
func (v *View) ownCurve() Curve {
	if v.optics == nil {
		return Curve{}
	}
	return CurveOf(v.optics.Lens)
}

func (s sighting) mirrored() sighting {
	s.left, s.right, s.top, s.foot = s.right.mirrored(), s.left.mirrored(), s.top.mirrored(), s.foot.mirrored()
	return s
}

func (v *View) mirror() *View {
	flipped := *v
	flipped.mirrored, flipped.sightings = true, make([]sighting, len(v.sightings))
	flipped.statedUp.X = -v.statedUp.X
	for i, s := range v.sightings {
		flipped.sightings[i] = s.mirrored()
	}
	return &flipped
}

// up returns the direction that the stems grow in on the whole, and its standard error.
func (v *View) up(curve Curve) (sphere.Vec, sphere.Angle) {
	const usualTilt, usualLean, sharedLean = 0.15, 0.035, 0.004 // radians
	normals, weights, leans := make([]sphere.Vec, v.best), make([]float64, v.best), make([]float64, v.best)
	for i, s := range v.sightings[:v.best] {
		normals[i] = s.left.under(curve).Add(s.right.under(curve)).Cross(s.top.under(curve)).Normalize()
		weights[i] = s.confidence * s.length * s.length / (s.length*s.length + 0.02) // a short trace's lean is mostly noise
	}
	up, spread := sphere.Vec{Z: 1}, usualTilt
	var system robust.Equations
	for range 8 {
		system = robust.Equations{}
		system.Add(0, 1/(usualTilt*usualTilt), 1, 0)
		system.Add(0, 1/(usualTilt*usualTilt), 0, 1)
		for i, n := range normals {
			leans[i] = n.Dot(up)
			system.Add(-n.Z, weights[i]*robust.Trust(leans[i]/spread)/(spread*spread), n.X, n.Y)
		}
		solution := system.Solve()
		up, spread = sphere.Vec{X: solution[0], Y: solution[1], Z: 1}.Normalize(), robust.Scatter(leans, usualLean)
	}
	covariance := system.Covariance()
	return up, sphere.Angle(math.Sqrt((covariance.At(0, 0)+covariance.At(1, 1))/2 + sharedLean*sharedLean))
}

// levelling returns the least rotation that makes a direction point straight up.
func levelling(up sphere.Vec) sphere.Rotation {
	return turn(up.Cross(sphere.Vec{Z: 1}), up.Angle(sphere.Vec{Z: 1}))
}

// turn is sphere.About for an axis of any length.
func turn(axis sphere.Vec, angle sphere.Angle) sphere.Rotation {
	if axis.Norm() == 0 {
		return sphere.Identity()
	}
	return sphere.About(axis.Normalize(), angle)
}
