package photos

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"plotsphere/photos/imagefile"
	"plotsphere/photos/pairing"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere/work"
)

// card finds the photos that a field sheet names.
type card struct {
	folders []string // to look in, the likeliest first
	photos  []string // in them
}

// card lists the survey's folder with its subfolders, as a camera makes them; or else the field sheet's own, and "photos" beside it.
func (s Survey) card(ctx context.Context) (c card, err error) {
	if s.Photos != "" {
		c.folders = []string{s.Photos}
		c.photos, err = pairing.PhotosIn(ctx, s.Photos)
		return c, err
	}
	beside := filepath.Dir(s.FieldSheet)
	c.folders = []string{beside, filepath.Join(beside, "photos")}
	c.photos, _ = pairing.PhotosIn(ctx, c.folders[1]) // there need be no such folder
	entries, _ := os.ReadDir(beside)
	for _, entry := range entries {
		if imagefile.IsPhoto(entry.Name()) {
			c.photos = append(c.photos, filepath.Join(beside, entry.Name()))
		}
	}
	return c, ctx.Err()
}

// photosOf returns the files that a row of the field sheet names.
func (c card) photosOf(row plotfile.FieldPoint) (paths []string, err error) {
	for _, name := range []string{row.Front, row.Back} {
		if name == "" {
			continue
		}
		switch found := c.find(filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))); len(found) {
		case 0:
			return nil, fmt.Errorf("photo point %s names %s, which is not in %s; correct the name, or give the folder that holds it", row.Name, name, strings.Join(c.folders, " or "))
		case 1:
			paths = append(paths, found[0])
		default:
			return nil, fmt.Errorf("photo point %s names %s, which may be %s or %s; write its subfolder and its ending too", row.Name, name, found[0], found[1])
		}
	}
	return paths, nil
}

// find finds a photo as people note it: with or without its folder or ending, in any letter case, or by its frame number alone.
func (c card) find(name string) []string {
	for _, folder := range c.folders {
		exact := name
		if !filepath.IsAbs(name) {
			exact = filepath.Join(folder, name)
		}
		if info, err := os.Stat(exact); err == nil && info.Mode().IsRegular() {
			return []string{exact}
		}
	}
	wanted := filepath.Base(name)
	stem := func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) }
	found := where(c.photos, func(path string) bool {
		return strings.EqualFold(filepath.Base(path), wanted) || strings.EqualFold(stem(path), wanted)
	})
	if number, err := strconv.Atoi(wanted); err == nil && number >= 0 && len(found) == 0 {
		found = where(c.photos, func(path string) bool { return frameNumber(stem(path)) == number })
	}
	for _, folder := range slices.Concat([]string{filepath.Dir(name)}, c.folders) { // the subfolder that was noted, or else none
		suffix := string(filepath.Separator) + strings.ToLower(filepath.Clean(folder))
		if in := where(found, func(path string) bool {
			return strings.HasSuffix(string(filepath.Separator)+strings.ToLower(filepath.Dir(path)), suffix)
		}); len(in) > 0 {
			return in
		}
	}
	return found
}

func where(paths []string, keep func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !keep(path) })
}

// frameNumber returns the number that a name such as DSCN0101 ends in, or -1.
func frameNumber(name string) int {
	number, err := strconv.Atoi(name[len(strings.TrimRight(name, "0123456789")):])
	if err != nil {
		return -1
	}
	return number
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
		found := strings.Join(append([]string{Counted(len(captures), "capture")}, warnings[:min(len(warnings), 3)]...), "; ")
		return nil, nil, fmt.Errorf("%s has %d photo points but names no photos, and %s holds %s; add the columns front and back", s.FieldSheet, len(planned), s.Photos, found)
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
