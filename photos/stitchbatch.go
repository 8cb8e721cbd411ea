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
	"plotsphere/photos/safefile"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// Batch is a request to stitch every capture of a table into a folder.
type Batch struct {
	Table     *pairing.Table
	Folder    string // made if it is missing
	Extension string // of the spheres, such as ".jpg"
	Options   stitch.Options
}

// BatchResult is how one capture fared.
type BatchResult struct {
	Paths  []string
	Output string
	Rig    stitch.Rig
	Err    error // if it is not nil, nothing was written
}

// Stitch writes a sphere for each capture and returns the results, worst first. A capture that fails does
// not stop the rest, and one that cannot be calibrated gets the rig that the others agree on.
// If it is cancelled, it returns the results so far with the error.
func (b Batch) Stitch(ctx context.Context, progress work.Progress) (results []BatchResult, err error) {
	pending, err := b.plan()
	if err != nil {
		return nil, err
	}
	defer func() {
		slices.SortStableFunc(results, func(a, b BatchResult) int { return cmp.Compare(b.badness(), a.badness()) })
	}()
	var weak []BatchResult
	finish := func(r BatchResult, options stitch.Options, mayWait bool) {
		done, total := float64(len(results)), float64(len(pending))
		step := func(_ string, share float64) {
			progress.Report(fmt.Sprintf("Stitching %d of %d", len(results)+1, len(pending)), (done+share)/total)
		}
		var stitched *Stitched
		if stitched, r.Err = Stitch(ctx, r.Paths, options, step); r.Err == nil {
			if r.Rig = stitched.Rig; mayWait && !r.Rig.Report.Calibrated {
				weak = append(weak, r)
				return
			}
			r.Err = imagefile.Save(r.Output, stitched.Pixels, stitched.Metadata)
		}
		if r.Err == nil || ctx.Err() == nil {
			results = append(results, r)
		}
	}
	for _, r := range pending {
		finish(r, b.Options, b.Options.Rig == nil)
	}
	for _, r := range weak {
		options := b.Options
		if shared, ok := stitch.Combine(rigsOf(results), r.Rig); ok {
			options.Rig = &shared
		}
		finish(r, options, false)
	}
	return results, ctx.Err()
}

// plan names each sphere after its front photo, and checks all that can be checked before the work starts.
func (b Batch) plan() (pending []BatchResult, err error) {
	if err := b.Options.Check(); err != nil {
		return nil, err
	}
	if err := imagefile.CheckOutput("sphere" + b.Extension); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(b.Folder, 0o755); err != nil {
		return nil, fmt.Errorf("cannot make the folder %s: %w", b.Folder, safefile.Cause(err))
	}
	var inputs []string
	for _, capture := range b.Table.Captures {
		inputs = append(inputs, capture.Paths...)
	}
	taken := map[string]bool{}
	for _, capture := range b.Table.Captures {
		stem := strings.TrimSuffix(filepath.Base(capture.Paths[0]), filepath.Ext(capture.Paths[0])) + "-sphere"
		name := stem
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprint(stem, "-", n)
		}
		taken[strings.ToLower(name)] = true
		output := filepath.Join(b.Folder, name+b.Extension)
		if err := safefile.CheckOutput(output, inputs...); err != nil {
			return nil, err
		}
		pending = append(pending, BatchResult{Paths: capture.Paths, Output: output})
	}
	return pending, nil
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
