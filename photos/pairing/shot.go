package pairing

import (
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"sync/atomic"

	"github.com/disintegration/imaging"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"plotsphere/photos/imagefile"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// shot is one file, and what a look at it showed.
type shot struct {
	path string
	imagefile.Metadata
	failure    error
	small      *image.RGBA
	circles    int
	finished   bool      // it is a sphere
	pattern    []float64 // of light and shade, of unit length
	brightness float64   // in stops, from the picture itself
}

// look reads every photo and keeps a small copy.
func look(ctx context.Context, paths []string, progress work.Progress) ([]*shot, error) {
	const smallSide = 640
	shots := make([]*shot, len(paths))
	var done atomic.Int64
	return shots, work.Each(ctx, len(paths), func(i int) {
		defer func() { progress.Report("Looking at the photos", float64(done.Add(1))/float64(len(paths))) }()
		photo, err := imagefile.Open(paths[i])
		if err != nil {
			shots[i] = &shot{path: paths[i], failure: errors.Unwrap(err)}
			return
		}
		s := &shot{path: paths[i], Metadata: photo.Metadata, small: imagefile.Reduce(photo.Pixels, smallSide)}
		inside := s.small.Rect
		if _, err := photo.Sphere(); errors.Is(err, imagefile.ErrUnstitched) {
			s.circles = 2
		} else if err == nil {
			s.finished = true
		} else if circle, found := stitch.FindCircle(photo.Pixels); found {
			scale := float64(s.small.Rect.Dx()) / float64(s.Size.X)
			half := int(circle.Radius * scale / math.Sqrt2)
			s.circles, inside = 1, image.Rect(-half, -half, half, half).Add(image.Pt(int(circle.X*scale), int(circle.Y*scale)))
		}
		s.describe(inside)
		shots[i] = s
	})
}

// describe measures the pattern and brightness of a part of the small copy. The pattern is coarse
// enough to outlast a nudge of the tripod. It holds only how the left differs from the right,
// since any photo is dark at the rim, and any forest light above.
func (s *shot) describe(part image.Rectangle) {
	const side = 20
	grey := imaging.Grayscale(imaging.Resize(s.small.SubImage(part), side, side, imaging.Linear))
	s.pattern = make([]float64, side*side)
	for i := range min(len(s.pattern), len(grey.Pix)/4) {
		s.pattern[i] = 2.2 * math.Log2(float64(grey.Pix[4*i])+8)
	}
	s.brightness = stat.Mean(s.pattern, nil)
	for y := range side {
		row := s.pattern[y*side:][:side]
		mirrored := slices.Clone(row)
		slices.Reverse(mirrored)
		floats.Sub(row, mirrored)
	}
	floats.Scale(1/(floats.Norm(s.pattern, 2)+0.5), s.pattern)
}

// sameView reports whether two shots look the same way from the same place.
func (s *shot) sameView(other *shot) bool { return floats.Dot(s.pattern, other.pattern) > 0.75 }

// stopsOver returns how much more exposure a shot had than another of the same view.
func (s *shot) stopsOver(other *shot) float64 {
	if s.Exposure > 0 && other.Exposure > 0 && s.Exposure != other.Exposure {
		return math.Log2(s.Exposure / other.Exposure)
	}
	return s.brightness - other.brightness
}
