package photos

import (
	"context"
	"math"
	"slices"

	"plotsphere/photos/register"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// opticsOf returns the lenses of a capture whose curve neither the user nor the file gave, or else nil.
func opticsOf(c Capture) *register.Optics {
	rig := c.Rig
	if rig == nil || rig.LensSource != stitch.Assumed && rig.LensSource != stitch.FromScene {
		return nil
	}
	lens, err := sphere.LensNamed(rig.Lens)
	if err != nil || len(rig.Front.Curve) > 0 {
		lens = sphere.PolynomialLens(rig.Lens, sphere.Radian, rig.Front.Curve...)
	}
	axis := rig.FrontPose.Rotation().Apply(sphere.Vec{Y: 1})
	if c.Mirrored {
		axis.X = -axis.X
	}
	return &register.Optics{Axis: axis, Lens: lens}
}

// sameCamera reports whether two rigs cast circles of one size on photos of one size.
func sameCamera(a, b *stitch.Rig) bool {
	return a.Layout == b.Layout && a.Front.Width == b.Front.Width && a.Front.Height == b.Front.Height && math.Abs(a.Front.Radius/b.Front.Radius-1) < 0.015
}

// fitLenses pools the curve of each camera over its photos, and settles every trial on the curve of its own sphere.
func (p *Project) fitLenses(ctx context.Context, doc *Document, trials []*trial, progress work.Progress) error {
	const negligible, sameLens = 0.2 * sphere.Degree, 0.8 * sphere.Degree
	doubtful := slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return opticsOf(t.visit.Capture) == nil })
	found := map[*trial]*register.Fit{}
	for _, t := range doubtful {
		if t.fit != nil && t.fit.Evidence > 0 {
			found[t] = t.fit
		}
	}
	for i, t := range doubtful {
		var fits []*register.Fit
		for _, other := range doubtful {
			if fit := found[other]; fit != nil && sameCamera(t.visit.Rig, other.visit.Rig) && (found[t] == nil || fit.Curve.Apart(found[t].Curve) < sameLens) {
				fits = append(fits, fit)
			}
		}
		curve, sd := register.PoolCurves(fits)
		own := opticsOf(t.visit.Capture).Lens
		if tolerance := max(negligible, 3*sd); curve.Apart(register.CurveOf(own)) > tolerance && (found[t] != nil || len(t.pairs) == 0) {
			step := progress.Span(float64(i)/float64(len(doubtful)), float64(i+1)/float64(len(doubtful)))
			if err := p.restitch(ctx, t, withCurve(*t.visit.Rig, own, curve, tolerance), step); err != nil {
				return err
			}
			if found[t] == nil {
				if err := t.solve(ctx, doc); err != nil {
					return err
				}
			}
		}
		if found[t] != nil {
			t.fit, t.err = t.view.Refine(t.forest, t.visit.prior(doc.Plot()), t.fit)
		}
		t.view = nil
	}
	return ctx.Err()
}

// withCurve returns a rig with another lens curve and the same seam. A known lens is taken if one is within the tolerance.
func withCurve(rig stitch.Rig, own sphere.Lens, curve register.Curve, tolerance sphere.Angle) stitch.Rig {
	const seam = 90 * sphere.Degree
	coefficients := curve.Polynomial()
	lens := sphere.PolynomialLens("fitted", sphere.Radian, coefficients...)
	for _, name := range sphere.LensNames() {
		known, _ := sphere.LensNamed(name) // it is one of the names
		if apart := register.CurveOf(known).Apart(curve); apart < tolerance && known.MaxFOV.Degrees() > rig.FOV+5 {
			lens, coefficients, tolerance = known, nil, apart
		}
	}
	rim := own.Radius(sphere.Degrees(rig.FOV/2)) / own.Radius(seam)
	rig.Lens, rig.LensSource, rig.Front.Curve, rig.Back.Curve = lens.Name, stitch.FromScene, coefficients, coefficients
	rig.FOV = min(2*lens.Angle(rim*lens.Radius(seam)), lens.MaxFOV-sphere.Degree).Degrees()
	return rig
}

// restitch gives a trial the sphere of another rig. Its fit and its pairs stay on the same things in the photos.
func (p *Project) restitch(ctx context.Context, t *trial, rig stitch.Rig, progress work.Progress) error {
	options := t.visit.Options
	options.Rig, options.FOV, options.Circles = &rig, 0, nil
	paths, before := p.PhotoPaths(t.visit.Capture), t.visit.Placer()
	fisheyes, err := OpenFisheyes(ctx, paths, progress.Span(0, 0.2))
	if err != nil {
		return err
	}
	progress.Report("Stitching "+t.point+" with the fitted lens", 0.2)
	if rig, err = stitch.Calibrate(ctx, fisheyes.Capture, options, nil); err != nil {
		return fisheyes.blame(err)
	}
	rig.FrontPose, rig.Report.LevelSource = t.visit.Rig.FrontPose, t.visit.Rig.Report.LevelSource
	stitched, err := fisheyes.Compose(ctx, rig, t.visit.Options, nil)
	if err != nil {
		return err
	}
	t.visit.Rig, t.pairs = &rig, slices.Clone(t.pairs)
	for i, pair := range t.pairs {
		side, pixel, _ := before.optics.Source(before.unmirror(pair.Toward())) // in a gap, the lens's curve goes on
		toward, _ := rig.Optics().Direction(side, pixel)
		t.pairs[i] = pair.At(before.unmirror(toward))
	}
	shot := stitched.Shot(paths, t.visit.Options)
	p.cacheSphere(t.visit.Capture, shot)
	p.spheres.keep(t.visit.fileKey(), shot.Picture)
	return p.look(ctx, t, nil, progress.Span(0.6, 1))
}
