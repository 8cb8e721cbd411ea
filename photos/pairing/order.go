package pairing

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"time"

	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

const (
	bracketGap = 10 * time.Second // at most, between the exposures of a bracket
	pairGap    = 5 * time.Minute  // at most, between the halves of a pair, or before a retake
)

// view is the shot that stands for one aim of the camera, and when the camera was so aimed.
// The times are zero if the order had to be taken from the names.
type view struct {
	*shot
	from, to time.Time
}

// views puts one camera's shots in order, and reduces each run of the same view to one shot:
// the last take, and of its bracket the middle exposure.
func (t *Table) views(shots []*shot) (views []view) {
	timed := !slices.ContainsFunc(shots, func(s *shot) bool { return s.Taken.IsZero() })
	if timed {
		slices.SortStableFunc(shots, func(a, b *shot) int { return a.Taken.Compare(b.Taken) })
	} else if shots[0].circles < 2 && len(shots) > 1 {
		t.note("some photos have no capture time, so they were paired in file order")
	}
	gap := func(i int) time.Duration {
		if !timed {
			return 0
		}
		return shots[i].Taken.Sub(shots[i-1].Taken)
	}
	for start := 0; start < len(shots); {
		take, end := start, start+1 // of the last take
		for ; end < len(shots) && gap(end) <= pairGap && shots[end].sameView(shots[end-1]); end++ {
			if gap(end) <= bracketGap && !slices.ContainsFunc(shots[take:end], shots[end].exposedLike) {
				continue
			}
			if shots[end].circles == 2 { // a frame shifts no pairs, so each take gets its sphere
				break
			}
			take = end
		}
		v := view{shot: t.middleExposure(shots[take:end])}
		if timed {
			v.from, v.to = shots[start].Taken, shots[end-1].Taken
		}
		for _, earlier := range shots[start:take] {
			t.skipRetaken(earlier, v.shot)
		}
		views, start = append(views, v), end
	}
	return views
}

func (s *shot) exposedLike(other *shot) bool { return math.Abs(s.stopsOver(other)) < 0.25 }

func (t *Table) skipRetaken(earlier, retake *shot) {
	t.skip(earlier, "taken again as "+filepath.Base(retake.path))
}

func (t *Table) middleExposure(bracket []*shot) *shot {
	sorted := slices.SortedFunc(slices.Values(bracket), func(a, b *shot) int { return cmp.Compare(a.stopsOver(b), 0) })
	middle := sorted[(len(sorted)-1)/2] // of two, the darker, which keeps the sky
	for _, s := range bracket {
		if s != middle {
			t.skip(s, "another exposure of "+filepath.Base(middle.path))
		}
	}
	return middle
}

// pairInOrder pairs neighbouring views so that as many pairs as possible overlap and are close in
// time. A view whose other half is missing is left out, and shifts nothing.
func (t *Table) pairInOrder(ctx context.Context, views []view) {
	overlaps := make([]bool, len(views)) // with the next view
	if work.Each(ctx, len(views)-1, func(i int) { overlaps[i] = stitch.Overlap(ctx, views[i].small, views[i+1].small) }) != nil {
		return // cancelled, which Folder reports
	}
	const overlapWorth = 8 // more than any two pairs are worth by their times alone
	// best[i] is the worth of the best pairing of the views from i on.
	best, pairs := make([]float64, len(views)+1), make([]bool, len(views))
	for i := len(views) - 2; i >= 0; i-- {
		worth := math.Log(float64(pairGap+bracketGap) / float64(views[i+1].from.Sub(views[i].to)+bracketGap))
		if overlaps[i] {
			worth = max(worth, 0) + overlapWorth
		} else if overlaps[i+1] || i > 0 && overlaps[i-1] {
			worth = 0 // one of them belongs to its other neighbour
		}
		pairs[i] = worth > 0 && worth+best[i+2] >= best[i+1]
		if best[i] = best[i+1]; pairs[i] {
			best[i] = worth + best[i+2]
		}
	}
	// Front, back and the front again is one pair with a retake, whichever two lie closest in time.
	retaken := func(i int) bool {
		return i+2 < len(views) && views[i].sameView(views[i+2].shot) && views[i+2].from.Sub(views[i].to) <= pairGap
	}
	for i := 0; i < len(views); {
		switch {
		case retaken(i) && (pairs[i] && !pairs[i+2] || !pairs[i] && pairs[i+1]):
			t.skipRetaken(views[i].shot, views[i+2].shot)
			t.add(doubt(views[i+1], views[i+2], overlaps[i+1]), views[i+2].shot, views[i+1].shot)
			i += 3
		case pairs[i]:
			t.add(doubt(views[i], views[i+1], overlaps[i]), views[i].shot, views[i+1].shot)
			i += 2
		default:
			t.skip(views[i].shot, "its other half is missing")
			i++
		}
	}
}

func doubt(first, second view, overlap bool) string {
	if gap := second.from.Sub(first.to); gap > pairGap {
		return fmt.Sprintf("the halves were taken %.0f minutes apart", gap.Minutes())
	}
	if !overlap {
		return "no overlap was seen at a first look"
	}
	return ""
}
