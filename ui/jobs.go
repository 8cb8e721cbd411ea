package ui

import (
	"context"
	"slices"
	"sync"
	"time"

	"plotsphere/sphere/work"
)

// task is the body of a job. It runs off the UI thread, so it may use only what it captured.
// The function that it returns, if any, runs on the UI thread after success; a refresh follows.
type task func(ctx context.Context, progress work.Progress) (done func(), err error)

// jobs runs long work in the background, with progress and a Cancel button in the status bar.
type jobs struct {
	w       *shell
	running []*job          // the newest, which the status bar shows, last
	bodies  *sync.WaitGroup // counts cancelled jobs too, until they have returned
}

type job struct {
	title, stage string
	done         float64
	visible      bool // a job that ends at once is never shown
	stop         context.CancelFunc
}

// run starts a job, in place of any that has the same title. A failure is shown to the user.
func (j *jobs) run(title string, body task) { j.runThen(title, body, j.w.fail) }

// runThen is run with a failure, or the user's cancelling, passed to failed.
func (j *jobs) runThen(title string, body task, failed func(error)) {
	const shownAfter = 150 * time.Millisecond
	j.cancel(title)
	ctx, stop := context.WithCancel(j.w.ctx)
	started := &job{title: title, stop: stop}
	j.running = append(j.running, started)
	reveal := time.AfterFunc(shownAfter, func() { j.w.post(func() { started.visible = true; j.show() }) })
	j.bodies.Go(func() {
		done, err := body(ctx, j.reporter(started))
		reveal.Stop()
		j.w.post(func() {
			defer stop()
			if !j.remove(started) { // replaced, or its project was closed
				return
			}
			if err != nil {
				failed(err)
			} else if done != nil {
				done()
			}
			j.w.changed()
		})
	})
}

// reporter passes progress to the UI thread, but only changes that can be seen.
func (j *jobs) reporter(to *job) work.Progress {
	var mu sync.Mutex
	var lastStage string
	var lastDone float64
	return func(stage string, done float64) {
		mu.Lock()
		defer mu.Unlock()
		if stage != lastStage || done-lastDone >= 0.01 {
			lastStage, lastDone = stage, done
			j.w.post(func() { to.stage, to.done = stage, done; j.show() })
		}
	}
}

func (j *jobs) remove(ended *job) (found bool) {
	at := slices.Index(j.running, ended)
	if at >= 0 {
		j.running = slices.Delete(j.running, at, at+1)
		j.show()
	}
	return at >= 0
}

// cancel stops the job with that title, and drops its result.
func (j *jobs) cancel(title string) {
	if at := slices.IndexFunc(j.running, func(r *job) bool { return r.title == title }); at >= 0 {
		j.running[at].stop()
		j.remove(j.running[at])
	}
}

// has reports whether a job with one of some titles is running.
func (j *jobs) has(titles ...string) bool {
	return slices.ContainsFunc(j.running, func(r *job) bool { return slices.Contains(titles, r.title) })
}

func (j *jobs) cancelAll() {
	for len(j.running) > 0 {
		j.cancel(j.running[0].title)
	}
}

func (j *jobs) show() {
	for _, latest := range slices.Backward(j.running) {
		if latest.visible {
			j.w.working(latest)
			return
		}
	}
	j.w.working(nil)
}
