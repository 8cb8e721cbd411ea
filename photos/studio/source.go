package studio

import (
	"context"
	"fmt"
	"image"
	"path/filepath"
	"strings"

	"plotsphere/photos"
	"plotsphere/photos/demo"
	"plotsphere/photos/view"
	"plotsphere/scene"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// Source is what the figures are made of: a virtual forest, or someone's own photos. It never changes.
type Source struct {
	Name  string
	Files []string // that it was read from

	forest *scene.Forest
	photo  view.Photo // without a forest, what the simulated camera photographs
	pair   *stitched  // real fish-eye photos, if there are any
}

// stitched is two fish-eye photos and all that the stitcher made of them.
type stitched struct {
	capture *stitch.Capture
	stages  *stitch.Stages
	rig     stitch.Rig
	sphere  view.Photo // its plot's frame is the rig's sphere's
}

// DemoSource returns the forest that the studio opens with.
func DemoSource() *Source {
	stand := demo.Plot()
	return &Source{Name: "the demo forest", forest: scene.New(stand, stand.Latest())}
}

// Open reads a project's forest, a finished sphere, a frame with two circles or a fish-eye pair.
// With no paths it returns the demo's forest.
func Open(ctx context.Context, paths []string, progress work.Progress) (*Source, error) {
	if len(paths) == 0 {
		return DemoSource(), nil
	}
	if len(paths) == 1 && photos.IsProject(paths[0]) {
		project, err := photos.Read(paths[0])
		if err != nil {
			return nil, err
		}
		doc := project.Document()
		return &Source{Name: doc.Name, Files: project.Files(), forest: scene.New(doc.Plot(), doc.Plot().Latest())}, nil
	}
	var names []string
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	source := &Source{Name: strings.Join(names, ", "), Files: paths}
	finished, fisheyes, err := photos.OpenPhotos(ctx, paths, progress.Span(0, 0.3))
	if err != nil {
		return nil, err
	} else if finished != nil {
		finished.Pose.Heading = 0 // azimuths are from the picture's middle
		source.photo = view.PhotoOf(finished)
		return source, nil
	}
	if source.pair, err = stitchTraced(ctx, fisheyes.Capture, stitch.Options{}, progress.Span(0.3, 1)); err != nil {
		return nil, fmt.Errorf("cannot stitch %s: %w", strings.Join(paths, " and "), err)
	}
	source.photo = source.pair.sphere
	return source, nil
}

// Warnings returns what stitching the source's own photos had to say.
func (s *Source) Warnings() []string {
	if s.pair == nil {
		return nil
	}
	return s.pair.rig.Report.Warnings
}

func stitchTraced(ctx context.Context, capture *stitch.Capture, options stitch.Options, progress work.Progress) (*stitched, error) {
	const widest = 6144 // pixels; more than any figure shows
	stages, err := stitch.Trace(ctx, capture, options, progress.Span(0, 0.6))
	if err != nil {
		return nil, err
	}
	rig := stages.Joined.Rig()
	width := min(rig.SphereWidth(), widest)
	pixels := image.NewRGBA(image.Rect(0, 0, width, width/2))
	projection := sphere.NewEquirect(pixels.Rect.Size())
	err = stages.Joined.Draw(ctx, pixels, projection, sphere.Identity(), progress.Span(0.6, 1))
	return &stitched{capture, stages, rig, view.Photo{Picture: sphere.NewPicture(pixels, projection), PlotFromPhoto: sphere.Identity()}}, err
}
