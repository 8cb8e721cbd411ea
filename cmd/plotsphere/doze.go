package main

import (
	"sync"
	"time"

	"fyne.io/fyne/v2"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// dozer saves a battery. Fyne looks for input 60 times a second, which costs about 1% of a core.
// While nothing happens, the dozer holds the main thread in the window system's own wait, which any input ends at once.
type dozer struct {
	mutex   sync.Mutex
	pending int // calls to do that have not run yet
	waiting bool
}

// do is fyne.Do, and ends a wait.
func (d *dozer) do(f func()) {
	d.mutex.Lock()
	if d.pending++; d.waiting {
		glfw.PostEmptyEvent()
	}
	d.mutex.Unlock()
	fyne.Do(func() {
		d.mutex.Lock()
		d.pending--
		d.mutex.Unlock()
		f()
	})
}

// run dozes for as long as the program lasts. A wait holds up Fyne's own animations and timers, so waits start as short as a frame.
func (d *dozer) run() {
	const awake, shortest, longest = time.Second, 15 * time.Millisecond, 400 * time.Millisecond
	defer func() { _ = recover() }() // once Fyne has stopped, it runs the wait here, and GLFW panics
	for {
		time.Sleep(awake)
		for start, quiet := time.Now(), true; quiet; {
			quiet = false // Fyne drops the call while it stops
			fyne.DoAndWait(func() { quiet = d.wait(min(shortest+time.Since(start)/6, longest)) })
		}
	}
}

// wait handles input on the main thread for some time, and reports whether nothing happened.
func (d *dozer) wait(limit time.Duration) (quiet bool) {
	setWaiting := func(waiting bool) bool {
		d.mutex.Lock()
		defer d.mutex.Unlock()
		d.waiting = waiting && d.pending == 0
		return d.waiting
	}
	if !setWaiting(true) {
		return false
	}
	defer setWaiting(false)
	start := time.Now()
	glfw.WaitEventsTimeout(limit.Seconds())
	return time.Since(start) > limit-2*time.Millisecond
}
