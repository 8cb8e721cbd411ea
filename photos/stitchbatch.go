package photos

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plotsphere/photos/imagefile"
	"plotsphere/photos/pairing"
	"plotsphere/sphere/safefile"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// Batch is a request to stitch many captures with the same options.
type Batch struct {
	Captures []pairing.Capture
	Options  stitch.Options
}

// BatchResult is how one capture fared.
type BatchResult struct {
	Index   int // among the batch's captures
	Paths   []string
	Options stitch.Options // the batch's, perhaps with the rig of the other captures
	Rig     stitch.Rig
	Output  string // from Batch.Save
	Visit   Visit  // from Batch.Store
	Err     error  // if it is not nil, nothing was kept
}

// Save writes each sphere into a folder, which is made if it is missing, with an ending such as ".jpg".
// It returns the results, the worst first; if it is cancelled or the disk is full, those so far come with the error.
func (b Batch) Save(ctx context.Context, folder, ending string, progress work.Progress) ([]BatchResult, error) {
	outputs, err := b.prepare(folder, ending)
	if err != nil {
		return nil, err
	}
	return b.run(ctx, progress, func(r *BatchResult, s *Stitched) error {
		r.Output = outputs[r.Index]
		return imagefile.Save(r.Output, s.Pixels, s.Metadata)
	})
}

// Store is Save into a project. AddPoints then puts the results into its document.
func (b Batch) Store(ctx context.Context, p *Project, progress work.Progress) ([]BatchResult, error) {
	return b.run(ctx, progress, func(r *BatchResult, s *Stitched) (err error) {
		r.Visit, err = p.StoreShot(NewVisit(p.Document().Plot()), s.Shot(r.Paths, r.Options))
		return err
	})
}

// AddPoints returns the edit that makes a photo point of each stored result, in the batch's order.
func AddPoints(results []BatchResult) Edit {
	var edits []Edit
	for _, r := range slices.SortedFunc(slices.Values(results), func(a, b BatchResult) int { return a.Index - b.Index }) {
		if r.Err == nil {
			edits = append(edits, AddVisit("", r.Visit))
		}
	}
	return Together("add a folder of photos", edits...)
}

// run stitches each capture and hands it to keep. One that fails does not stop the rest, unless the disk is full,
// and one that cannot be calibrated waits for the rig that the others agree on.
func (b Batch) run(ctx context.Context, progress work.Progress, keep func(*BatchResult, *Stitched) error) ([]BatchResult, error) {
	if err := b.Options.Check(); err != nil {
		return nil, err
	}
	var results, waiting []BatchResult
	var full error
	finish := func(r BatchResult, mayWait bool) {
		if full != nil {
			return
		}
		stage, done := fmt.Sprintf("Stitching %d of %d", len(results)+1, len(b.Captures)), float64(len(results))
		step := func(_ string, share float64) { progress.Report(stage, (done+share)/float64(len(b.Captures))) }
		var stitched *Stitched
		if stitched, r.Err = Stitch(ctx, r.Paths, r.Options, step); r.Err == nil {
			if r.Rig = stitched.Rig; mayWait && !r.Rig.Report.Calibrated {
				waiting = append(waiting, r)
				return
			}
			r.Err = keep(&r, stitched)
		}
		if safefile.DiskFull(r.Err) {
			full = fmt.Errorf("stopped after %d of %d captures: %w", len(results), len(b.Captures), r.Err)
		} else if r.Err == nil || ctx.Err() == nil {
			results = append(results, r)
		}
	}
	for i, capture := range b.Captures {
		finish(BatchResult{Index: i, Paths: capture.Paths, Options: b.Options}, b.Options.Rig == nil)
	}
	for _, r := range waiting {
		if shared, ok := stitch.Combine(rigsOf(results), r.Rig); ok {
			r.Options.Rig = &shared
		}
		finish(r, false)
	}
	slices.SortStableFunc(results, func(a, b BatchResult) int { return cmp.Compare(b.badness(), a.badness()) })
	return results, cmp.Or(full, ctx.Err())
}

// Outputs returns the files that Save would write: each sphere is named after its front photo.
func (b Batch) Outputs(folder, ending string) (outputs []string) {
	taken := map[string]bool{}
	for _, capture := range b.Captures {
		stem := strings.TrimSuffix(filepath.Base(capture.Paths[0]), filepath.Ext(capture.Paths[0])) + "-sphere"
		name := stem
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprint(stem, "-", n)
		}
		taken[strings.ToLower(name)] = true
		outputs = append(outputs, filepath.Join(folder, name+ending))
	}
	return outputs
}

// prepare returns the outputs, and makes sure that they can be written.
func (b Batch) prepare(folder, ending string) ([]string, error) {
	if err := cmp.Or(b.Options.Check(), imagefile.CheckOutput("sphere"+ending)); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, fmt.Errorf("cannot make the folder %s: %w", folder, safefile.Cause(err))
	}
	var inputs []string
	for _, capture := range b.Captures {
		inputs = append(inputs, capture.Paths...)
	}
	outputs := b.Outputs(folder, ending)
	for _, output := range outputs {
		if _, err := os.Stat(output); err == nil { // only then can it be an input
			if err := safefile.CheckOutput(output, inputs...); err != nil {
				return nil, err
			}
		}
	}
	return outputs, nil
}

func (r BatchResult) badness() float64 {
	switch {
	case r.Err != nil:
		return math.Inf(1)
	case !r.Rig.Report.Calibrated:
		return math.MaxFloat64
	}
	return r.Rig.Report.SeamError
}

func rigsOf(results []BatchResult) (rigs []stitch.Rig) {
	for _, r := range results {
		rigs = append(rigs, r.Rig)
	}
	return rigs
}

// SaveBatchRig saves the rig that the calibrated results of the most used camera agree on.
func SaveBatchRig(path string, results []BatchResult) error {
	rigs := rigsOf(results)
	var best stitch.Rig
	for _, like := range rigs {
		if rig, ok := stitch.Combine(rigs, like); ok && rig.Report.Matches > best.Report.Matches {
			best = rig
		}
	}
	if !best.Report.Calibrated {
		return fmt.Errorf("cannot write %s: no pair could be calibrated, so there is no rig to save", path)
	}
	return SaveRig(path, best)
}
