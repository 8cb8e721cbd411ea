package photos

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"plotsphere/photos/register"
	"plotsphere/scene"
	"plotsphere/sphere/work"
)

// Attempt asks for one visit to be registered.
type Attempt struct {
	Visit    string // its id
	Mirrored bool   // the sphere is to be flipped; it stays as it was unless that registers
	// Pairs, in the sphere as Mirrored leaves it, make the attempt an assisted one.
	Pairs []Pair
}

// Attempts returns the attempts that register a point's visits, or all visits for an empty name, as they were last tried.
func (d *Document) Attempts(name string) (attempts []Attempt, err error) {
	named, err := d.Point(name)
	if err != nil {
		return nil, err
	}
	for p := range d.Points {
		for v := range d.Points[p].Visits {
			if visit := &d.Points[p].Visits[v]; name == "" || named == &d.Points[p] {
				attempts = append(attempts, Attempt{visit.ID, visit.Mirrored, PairsOf(visit)})
			}
		}
	}
	return attempts, nil
}

// Pending returns the attempts for the visits with photos whose registration, or refusal, is not current.
func (d *Document) Pending() []Attempt {
	attempts, _ := d.Attempts("") // with no points there are none
	return slices.DeleteFunc(attempts, func(a Attempt) bool {
		_, visit := d.Visit(a.Visit)
		return len(visit.Photos) == 0 || d.current(visit) != nil
	})
}

// trial is an attempt under way.
type trial struct {
	point  string
	before Visit // as the document has it
	visit  Visit // with the sphere that is being registered, and its pose before any fit
	pairs  []Pair
	forest *scene.Forest
	view   *register.View
	fit    *register.Fit
	err    error // why it is refused
}

// Register fits visits to the stem map of their own census, and returns the edit that records each pose or refusal.
// A lens curve that was only assumed is fitted too, and the photos are stitched again if it differs.
func (p *Project) Register(ctx context.Context, attempts []Attempt, progress work.Progress) (Edit, error) {
	doc := p.Document()
	if doc.Stand == nil {
		return Edit{}, fmt.Errorf("%s has no stem map to register to; import a tree table first", p.Dir)
	}
	const searching = 0.6 // of the work, if the lens turns out to be another
	forestOf := doc.forests()
	var trials []*trial
	for i, attempt := range attempts {
		point, visit := doc.Visit(attempt.Visit)
		if visit == nil {
			return Edit{}, errVisitGone
		}
		if len(visit.Photos) == 0 {
			continue
		}
		t := &trial{point: point.Name, before: *visit, visit: visit.forRegistering(attempt.Mirrored), pairs: attempt.Pairs, forest: forestOf(doc.CensusOf(visit))}
		step := progress.Span(searching*float64(i)/float64(len(attempts)), searching*float64(i+1)/float64(len(attempts)))
		if err := p.look(ctx, t, opticsOf(t.visit.Capture), step); err != nil {
			return Edit{}, err
		}
		if err := t.solve(ctx, doc); err != nil {
			return Edit{}, err
		}
		trials = append(trials, t)
	}
	if err := p.fitLenses(ctx, doc, trials, progress.Span(searching, 1)); err != nil {
		return Edit{}, err
	}
	return Edit{Name: "register", Change: func(d *Document) error {
		for _, t := range trials {
			_, visit := d.Visit(t.before.ID)
			if visit == nil || d.registrationInputs(visit) != doc.registrationInputs(&t.before) {
				return fmt.Errorf("%s or the stand was changed in the meantime; try again", t.point)
			}
			t.record(d, visit)
		}
		return nil
	}}, nil
}

func (v *Visit) forRegistering(mirrored bool) Visit {
	copied := *v
	if copied.Pose, copied.Mirrored = v.unfitted(), mirrored; mirrored != v.Mirrored {
		copied.Pose.Roll = -copied.Pose.Roll
	}
	return copied
}

func (p *Project) look(ctx context.Context, t *trial, optics *register.Optics, progress work.Progress) error {
	picture, err := p.Sphere(ctx, t.visit.Capture, progress.Span(0, 0.3))
	if err != nil {
		return err
	}
	progress.Report("Registering point "+t.point, 0.3)
	t.view, err = register.Look(ctx, picture, t.visit.Pose.Rotation(), optics)
	return err
}

// solve leaves a fit or a refusal in the trial. Its own error is only that of cancellation.
func (t *trial) solve(ctx context.Context, doc *Document) error {
	if len(t.pairs) == 0 {
		t.fit, t.err = t.view.Automatic(ctx, t.forest, t.visit.prior(doc.Plot()))
	} else {
		tried := (&Assistant{t.forest, doc, t.visit, t.view}).Try(ctx, t.pairs)
		t.fit, t.err = tried.Fit, tried.Refusal
	}
	return ctx.Err()
}

func (t *trial) record(d *Document, visit *Visit) {
	r := &Registration{Before: t.visit.Pose}
	if t.err != nil {
		r.Before, r.Refusal, r.FitsFlipped = t.before.unfitted(), t.err.Error(), errors.Is(t.err, register.ErrMirrored)
		if r.FitsFlipped && t.visit.Mirrored != visit.Mirrored {
			r.Refusal, r.FitsFlipped = "it fits only as it is, not flipped; register it so", false
		}
		if visit.Pose = r.Before; t.visit.Mirrored == visit.Mirrored {
			visit.Capture = t.visit.Capture
		}
	} else {
		visit.Capture, visit.Pose = t.visit.Capture, t.visit.Pose.fitted(t.fit, d.Plot())
		r.PositionSD, r.HeightSD = rounded(t.fit.PositionSD, 3), rounded(t.fit.HeightSD, 3)
		r.HeadingSD, r.TiltSD = rounded(t.fit.HeadingSD.Degrees(), 3), rounded(t.fit.TiltSD.Degrees(), 3)
		r.MapSD, r.TerrainSD, r.Evidence = rounded(t.fit.MapSD, 3), rounded(t.fit.TerrainSD, 3), rounded(t.fit.Evidence, 1)
		r.Stems = fittedStems(t.fit.Residuals, t.forest.Census)
	}
	if len(t.pairs) > 0 && visit.Mirrored == t.visit.Mirrored {
		r.Pairs, r.Sphere = slices.Clone(t.pairs), visit.Key()
	}
	r.Inputs = d.registrationInputs(visit)
	visit.Registration = r
}
