package photos

import (
	"context"
	"fmt"
	"path/filepath"

	"plotsphere/photos/pairing"
	"plotsphere/scene/plot"
	"plotsphere/sphere/work"
)

// Restitched is ReplacePhotos for the same photos stitched another way. If the visit's tilt has
// been set, it is changed to make up for any new levelling, so that the photo stays where it was in the plot.
func Restitched(before, after Visit) Edit {
	if pose := before.Pose; before.Rig != nil && after.Rig != nil && before.Rig.FrontPose != after.Rig.FrontPose && (pose.Pitch != 0 || pose.Roll != 0) {
		plotFromFront := pose.Rotation().Mul(before.Rig.FrontPose.Rotation())
		after.Pose = pose.Turned(plotFromFront.Mul(after.Rig.FrontPose.Rotation().Inverse()).Pose()).tidy()
	}
	edit := ReplacePhotos(before, after)
	edit.Name = "change the stitch"
	return edit
}

// pairFolder gives the folder's captures, in the order taken, to a sheet that names no photos, or makes new points of them.
func (s Survey) pairFolder(ctx context.Context, planned []plannedVisit, in *plot.Plot, progress work.Progress) ([]plannedVisit, []string, error) {
	table, err := pairing.Folder(ctx, s.Photos, progress)
	if err != nil {
		return nil, nil, err
	}
	captures, warnings := table.Captures, table.Notes
	if len(captures) == 0 {
		captures = table.Spheres
	}
	for _, skipped := range table.Skipped {
		if len(table.Captures) > 0 || skipped.Reason != pairing.Finished {
			warnings = append(warnings, fmt.Sprintf("%s is left out: %s", filepath.Base(skipped.Path), skipped.Reason))
		}
	}
	switch {
	case len(captures) == 0:
		return nil, nil, fmt.Errorf("%s holds no fish-eye pair and no sphere; name the photos in a field sheet, or choose another folder", s.Photos)
	case len(planned) == 0:
		for range captures {
			planned = append(planned, plannedVisit{visit: NewVisit(in)})
		}
	case len(planned) != len(captures):
		return nil, nil, fmt.Errorf("%s has %d photo points but names no photos, and %s holds %d captures; add the columns front and back",
			s.FieldSheet, len(planned), s.Photos, len(captures))
	default:
		warnings = append(warnings, fmt.Sprintf("%s names no photos, so its rows were given the captures in the order taken", s.FieldSheet))
	}
	for i, capture := range captures {
		if planned[i].photos = capture.Paths; capture.Doubt != "" {
			warnings = append(warnings, fmt.Sprintf("%s may have the wrong partner: %s", filepath.Base(capture.Paths[0]), capture.Doubt))
		}
	}
	return planned, warnings, nil
}
