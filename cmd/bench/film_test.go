//go:build linux

package bench

import (
	"image"
	"math"
	"slices"
	"testing"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// film is the pictures that an area of the screen showed. The first is from before the action.
type film struct {
	area  image.Rectangle
	shots []shot
}

type shot struct {
	at     time.Duration // from the action
	pixels []byte
}

func (f film) last() shot { return f.shots[len(f.shots)-1] }

// cellSide is the side of the squares in which a rough picture and a sharp one have about the same colour.
const cellSide = 24

// cells returns the mean green, of 255, of each square along a part of a film that is one square high.
func (f film) cells(s shot, part image.Rectangle) []float64 {
	means := make([]float64, part.Dx()/cellSide)
	for y := range cellSide {
		row := s.pixels[4*(y*f.area.Dx()+part.Min.X-f.area.Min.X):]
		for x := range len(means) * cellSide {
			means[x/cellSide] += float64(row[4*x+1]) / (cellSide * cellSide)
		}
	}
	return means
}

// arrival returns when a part of the area first showed what it ends with, however roughly, and when it last changed.
func (f film) arrival(b *testing.B, part image.Rectangle) (first, sharp time.Duration) {
	const alike, blank = 5, 2 // of 255
	final := f.cells(f.last(), part)
	since := func(tolerance float64) int {
		return slices.IndexFunc(f.shots, func(s shot) bool {
			return floats.Distance(f.cells(s, part), final, 1)/float64(len(final)) <= tolerance
		})
	}
	if since(alike) == 0 || stat.StdDev(final, nil) < blank {
		b.Fatalf("no new picture came at %v; has the window's layout changed?", part)
	}
	return f.shots[since(alike)].at, f.shots[since(0)].at
}

// waits is the times that one job took.
type waits []time.Duration

func (w waits) median() time.Duration { return slices.Sorted(slices.Values(w))[len(w)/2] }

// report gives the median as the benchmark's time, and the worst beside it.
func (w waits) report(b *testing.B) {
	b.ReportMetric(float64(w.median()), "ns/op")
	b.ReportMetric(milliseconds(slices.Max(w)), "worst-ms")
}

func milliseconds(d time.Duration) float64 { return math.Round(d.Seconds() * 1e3) }
