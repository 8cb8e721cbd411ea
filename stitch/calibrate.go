package stitch

import (
	"cmp"
	"context"

	"plotsphere/sphere/work"
)

// Calibrate finds the rig of a capture. If the overlap is too poor to fit, it returns
// the nominal rig with a report that says so.
func Calibrate(ctx context.Context, c *Capture, options Options, progress work.Progress) (Rig, error) {
	rig, _, err := calibrate(ctx, c, options, progress)
	return rig, err
}

// calibrate also returns the last fit, which is empty if no overlap was found.
func calibrate(ctx context.Context, c *Capture, options Options, progress work.Progress) (Rig, fit, error) {
	if err := options.Check(); err != nil {
		return Rig{}, fit{}, err
	}
	progress.Report("Finding the circles", 0)
	rig, err := c.nominalRig(options)
	if err != nil {
		return Rig{}, fit{}, err
	}
	// A field of view that was given is fitted all the same, so that a wrong one can be named.
	holdFOV := options.FOV != 0 || options.Rig != nil
	free := freedom{fov: true, turn: options.Back == nil, centres: options.Rig == nil && len(options.Circles) < 2}
	free.curve = !holdFOV && rig.LensSource == Assumed
	free.knownScale = !holdFOV && rig.Lens == factoryLens && rig.useFactoryScale()
	progress.Report("Matching the overlap", 0.2)
	free.nominal, free.twin = rig, c.Layout != TwoFiles || c.camera.known().fov != 0
	free.up, _ = c.camera.up()
	rough, found, err := findOverlap(ctx, c, rig, free)
	if err != nil {
		return Rig{}, fit{}, err
	}
	scene := newScene(ctx, c, &rough)
	up, source := scene.roughUp(&rough)
	var result fit
	if free.up = up; found {
		if result, err = measure(ctx, c, rough, free); err != nil {
			return Rig{}, fit{}, err
		}
	}
	switch {
	case !result.convincing():
		rig.warnUncalibrated(holdFOV)
	case holdFOV:
		rig = result.heldTo(rig.FOV, free)
	default:
		rig = result.reported()
	}
	progress.Report("Levelling", 0.9)
	scene.level(&rig, cmp.Or(options.Level, LevelAuto), up, source)
	rig.reviewCoverage()
	rig.tidy()
	return rig, result, ctx.Err()
}

// measure fits a rig that is roughly right to the overlap.
func measure(ctx context.Context, c *Capture, rig Rig, free freedom) (fit, error) {
	free.bend = true
	rough, err := searchMatches(ctx, c, &rig)
	result, matches := fitRig(rig, rough, free), rough
	free.crowns = true
	refine := func(rig Rig) {
		if result = (fit{}); err == nil && rig.Check() == nil {
			matches, err = refineMatches(ctx, c, &rig, rough)
			result = fitRig(rig, matches, free)
		}
	}
	refine(result.rig)
	if result.convincing() && result.bent() && free.curve {
		refine(result.rig.withBend(result.bend))
	}
	if free.bend = false; result.convincing() && !result.bent() {
		result = fitRig(result.rig, matches, free)
	}
	// Stems cost the fit its hold on the heading, so they are taken only where they explain far more.
	const clean = 0.025 // degrees
	if free.stems, free.bend = true, result.bent(); result.convincing() && result.miss > clean {
		if other := fitRig(result.rig, matches, free); other.convincing() && other.miss < result.miss/2 {
			result = other
		}
	}
	return result, err
}
