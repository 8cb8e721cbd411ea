//go:build linux

package bench

import (
	"fmt"
	"image"
	"strings"
	"testing"
	"time"
)

// Places on the screen, when the window has its first size and no window manager moves it.
var (
	photoPane  = image.Rect(60, 400, 444, 400+cellSide)
	forestPane = photoPane.Add(image.Pt(500, 0))
	bothPanes  = photoPane.Union(forestPane)
	figure     = image.Rect(850, 200, 1330, 201) // in the teaching studio
)

const (
	overPhoto  = "mousemove 250 200 " // without a window manager, keys go to the window under the pointer
	overSlider = "mousemove 660 613 " // the field of view of the studio's camera
)

// BenchmarkWindow drives the real window under Xvfb, and times it by the pixels on the screen.
func BenchmarkWindow(b *testing.B) {
	b.Run("open demo", func(b *testing.B) { opening(b, "$demo") })
	b.Run("open 40 points", func(b *testing.B) { opening(b, "$project8K") })
	b.Run("travel campaign", func(b *testing.B) { travelling(b, "$campaign", 5) })
	b.Run("travel 40 8K spheres", func(b *testing.B) { travelling(b, "$project8K", points-1) })
	b.Run("drag", dragging)
	b.Run("idle", idling)
	b.Run("studio slider", sliding)
}

// opening times the first picture of the forest from the launch, and that of the photo.
func opening(b *testing.B, project string) {
	const launches = 5
	s := newScreen(b)
	s.open(project, bothPanes) // the driver keeps its shaders for the next time
	var forest, photo waits
	for b.Loop() {
		for range launches {
			f := s.open(project, bothPanes)
			first, _ := f.arrival(b, forestPane)
			forest = append(forest, first)
			first, _ = f.arrival(b, photoPane)
			photo = append(photo, first)
		}
	}
	forest.report(b)
	b.ReportMetric(milliseconds(photo.median()), "photo-ms")
}

// travelling times the photo's first picture from the key, on the first visit to each point.
func travelling(b *testing.B, project string, steps int) {
	s := newScreen(b)
	var firsts, sharps waits
	for b.Loop() {
		s.open(project, bothPanes)
		s.start(overPhoto)()
		for range steps {
			first, sharp := s.send("key bracketright", bothPanes).arrival(b, photoPane)
			firsts, sharps = append(firsts, first), append(sharps, sharp)
		}
	}
	firsts.report(b)
	b.ReportMetric(milliseconds(sharps.median()), "sharp-ms")
	b.ReportMetric(s.peakMemory(), "peak-MB")
}

// dragging turns both panes to and fro at about 120 events a second, and times the frames.
func dragging(b *testing.B) {
	const moves, span = 400, 800
	events := "mousemove 100 200 mousedown 1 "
	for i := range moves {
		events += fmt.Sprintf("mousemove %d %d sleep 0.008 ", 100+min(4*i, 2*span-4*i), 200+i%50)
	}
	s := newScreen(b)
	s.open("$campaign", bothPanes)
	row := forestPane // one row changes at once, where a taller area may be caught half drawn
	row.Max.Y = row.Min.Y + 1
	var gaps waits
	var total time.Duration
	for b.Loop() {
		shots := s.send(events+"mouseup 1", row).shots
		shots = shots[1 : len(shots)-1] // the last is the sharp one at rest
		for i := range len(shots) - 1 {
			gaps = append(gaps, shots[i+1].at-shots[i].at)
		}
		total += shots[len(shots)-1].at - shots[0].at
	}
	gaps.report(b)
	b.ReportMetric(float64(len(gaps))/total.Seconds(), "fps")
}

func idling(b *testing.B) {
	s := newScreen(b)
	s.open("$campaign", bothPanes)
	time.Sleep(2 * time.Second)
	before, _ := s.processorTime()
	for b.Loop() {
		time.Sleep(10 * time.Second)
	}
	after, _ := s.processorTime()
	b.ReportMetric(0, "ns/op") // which leaves it out
	b.ReportMetric(100*float64(after-before)/float64(b.Elapsed()), "%-of-a-core")
}

// sliding times a step of a slider in the teaching studio, from the key to the first change in its figure.
func sliding(b *testing.B) {
	const steps, pagesToCamera = 10, 7
	s := newScreen(b)
	s.open("$demo", bothPanes)
	s.send(overPhoto+"key ctrl+l", figure)
	s.send("mousemove 700 120 key"+strings.Repeat(" Next", pagesToCamera), figure)
	s.send(overSlider+"click 1", figure)
	var times waits
	for b.Loop() {
		for range steps {
			times = append(times, s.send("key Right", figure).shots[1].at)
		}
	}
	times.report(b)
}
