// Package work holds what all long operations share: progress reports and a parallel loop.
package work

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// Progress receives the name of the current stage and the share of the whole operation
// that is done, from 0 to 1. It may be called from any goroutine. A nil Progress is silent.
type Progress func(stage string, done float64)

// Report calls p unless it is nil.
func (p Progress) Report(stage string, done float64) {
	if p != nil {
		p(stage, done)
	}
}

// Span returns the Progress for a step that takes p from one share to another.
func (p Progress) Span(from, to float64) Progress {
	return func(stage string, done float64) { p.Report(stage, from+(to-from)*done) }
}

// Each calls do for 0 to n-1 on all cores. It stops early, with the context's error, on cancellation.
func Each(ctx context.Context, n int, do func(i int)) error {
	var next atomic.Int64
	drain := func() {
		for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
			do(i)
		}
	}
	var helpers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		helpers.Go(drain)
	}
	drain()
	helpers.Wait()
	return ctx.Err()
}
