package sphere

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os/exec"
	"testing"
	"time"
)

// startRemap starts OpenCV on the same views, and returns what times one lap of it, in nanoseconds a view.
// That gives 0 where the system's Python has no OpenCV.
func startRemap(b *testing.B, pitch float64, headings []float64) func() float64 {
	python := exec.CommandContext(b.Context(), "/usr/bin/python3", "testdata/remap.py", fmt.Sprint(pitch))
	for _, heading := range headings {
		python.Args = append(python.Args, fmt.Sprint(heading))
	}
	in, _ := python.StdinPipe() // these fail only if they are called twice
	out, _ := python.StdoutPipe()
	if python.Start() == nil {
		b.Cleanup(func() { _ = python.Wait() })
	}
	return func() (nanoseconds float64) {
		fmt.Fprintln(in)
		_, _ = fmt.Fscanln(out, &nanoseconds)
		return nanoseconds
	}
}

// BenchmarkBesideOpenCV times a 1920x1080 view of an 8K sphere, coordinates included, taking turns with OpenCV's remap.
func BenchmarkBesideOpenCV(b *testing.B) {
	const pitch = 15
	headings := []float64{10, 70, 130, 190, 250, 310}
	source := NewPicture(image.NewRGBA(image.Rect(0, 0, 8192, 4096)), NewEquirect(image.Pt(8192, 4096)))
	_, _ = rand.NewChaCha8([32]byte{}).Read(source.Pixels().Pix)
	dst := image.NewRGBA(image.Rect(0, 0, 1920, 1080))
	view := func() float64 {
		start := time.Now()
		for _, heading := range headings {
			pose := Pose{Heading: Degrees(heading), Pitch: pitch * Degree}
			if err := source.View(b.Context(), dst, NewPerspective(dst.Rect.Size(), 90*Degree), pose.WorldFromCamera()); err != nil {
				b.Fatal(err)
			}
		}
		return float64(time.Since(start)) / float64(len(headings))
	}
	remap := startRemap(b, pitch, headings)
	view() // makes the reduced copies
	remap()
	var own, peer float64
	for b.Loop() {
		own, peer = own+view(), peer+remap()
	}
	if b.ReportMetric(own/float64(b.N), "ns/op"); peer > 0 {
		b.ReportMetric(peer/float64(b.N)/1e6, "peer-ms")
		b.ReportMetric(peer/own, "times-as-fast")
	}
}
