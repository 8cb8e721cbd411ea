package photos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"plotsphere/photos/canopy"
	"plotsphere/photos/imagefile"
	"plotsphere/stitch"
)

// SkyPhoto is a photo of the sky, outside any project.
type SkyPhoto struct {
	Path string
	*canopy.Analysis
	Found   *canopy.Found // nil for a sphere
	Remarks []string
}

// AnalysePhoto measures the sky in a sphere, a frame with two circles, or a single upward fish-eye.
// With a circle given, it is the last.
func AnalysePhoto(ctx context.Context, path string, upward canopy.Upward, grid canopy.Grid, threshold int) (*SkyPhoto, error) {
	if err := cmp.Or(grid.Check(), canopy.CheckThreshold(threshold)); err != nil {
		return nil, err
	}
	photo, err := imagefile.Open(path)
	if err != nil {
		return nil, err
	}
	result := &SkyPhoto{Path: path}
	sky, err := result.sky(ctx, photo, upward)
	if err == nil {
		result.Analysis, err = canopy.Analyse(ctx, sky, grid, threshold)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot measure the canopy in %s: %w", path, err)
	}
	return result, nil
}

func (s *SkyPhoto) sky(ctx context.Context, photo *imagefile.Photo, upward canopy.Upward) (canopy.Sky, error) {
	if upward.Circle == (stitch.Circle{}) {
		finished, err := photo.Sphere()
		if err == nil {
			if upward != (canopy.Upward{}) {
				s.Remarks = []string{"it is a finished sphere, so the lens, field of view and top that were given are not used"}
			}
			return ShotSky(&Shot{Sphere: finished}), nil
		}
		if errors.Is(err, imagefile.ErrUnstitched) {
			shot, err := OpenShot(ctx, []string{s.Path}, stitch.Options{Lens: upward.Lens}, nil)
			if err != nil {
				return canopy.Sky{}, err
			}
			s.Remarks = shot.Warnings()
			return ShotSky(shot), nil
		}
	}
	sky, found, err := upward.Sky(photo)
	s.Found, s.Remarks = &found, upward.Remarks(found)
	return sky, err
}

// ShotSky returns a lone sphere as its tags level it.
func ShotSky(shot *Shot) canopy.Sky {
	return canopy.Sky{Picture: shot.Picture, PlotFromPicture: shot.Pose.WorldFromCamera()}
}

// Overhead sums the photo's canopy up.
func (s *SkyPhoto) Overhead() Overhead {
	return OverheadOf(filepath.Base(s.Path), nil, "", s.Analysis, nil)
}
