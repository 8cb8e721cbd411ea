// Package pairing sorts a folder of field photos into captures: the pairs and frames that each make one sphere.
package pairing

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"plotsphere/photos/imagefile"
	"plotsphere/scene/words"
	"plotsphere/sphere/safefile"
	"plotsphere/sphere/work"
)

// Table is how a folder was paired, for the user to confirm. Every photo is in a capture or is skipped.
type Table struct {
	Captures []Capture `json:"captures"`
	Skipped  []Skipped `json:"skipped"`
	Notes    []string  `json:"notes"`
	Spheres  []Capture `json:"-"` // the photos that were skipped as Finished
}

// Finished is the reason for skipping a photo that needs no stitching.
const Finished = "already a sphere"

// Capture is the photos of one sphere.
type Capture struct {
	Paths      []string      `json:"photos"` // front and back, or one frame with both circles
	Taken      time.Time     `json:"taken,omitzero"`
	Doubt      string        `json:"doubt,omitempty"` // why the user should look at it
	Thumbnails []*image.RGBA `json:"-"`               // one for each path
}

// Skipped is a photo that no capture uses.
type Skipped struct {
	Path   string `json:"photo"`
	Reason string `json:"reason"`
}

// Paths returns every photo in the table, used or skipped.
func (t *Table) Paths() (paths []string) {
	for _, capture := range t.Captures {
		paths = append(paths, capture.Paths...)
	}
	for _, skipped := range t.Skipped {
		paths = append(paths, skipped.Path)
	}
	return paths
}

// Folder pairs the photos in a folder and its subfolders, by their names, cameras, times and pictures.
func Folder(ctx context.Context, folder string, progress work.Progress) (*Table, error) {
	paths, err := PhotosIn(ctx, folder)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s holds no JPEG, PNG or TIFF photos; choose the folder that the camera wrote", folder)
	}
	shots, err := look(ctx, paths, progress.Span(0, 0.85))
	if err != nil {
		return nil, err
	}
	progress.Report("Pairing the photos", 0.85)
	t := &Table{Captures: []Capture{}, Skipped: []Skipped{}, Notes: []string{}}
	for _, group := range byCamera(t.pairByName(t.dropStrays(shots))) {
		views := t.views(group)
		if group[0].circles == 2 {
			for _, v := range views {
				t.add("", v.shot)
			}
		} else {
			t.pairInOrder(ctx, views)
		}
	}
	asTaken := func(a, b Capture) int { return cmp.Or(a.Taken.Compare(b.Taken), words.Compare(a.Paths[0], b.Paths[0])) }
	slices.SortFunc(t.Captures, asTaken)
	slices.SortFunc(t.Spheres, asTaken)
	slices.SortStableFunc(t.Skipped, func(a, b Skipped) int { return words.Compare(a.Path, b.Path) })
	return t, ctx.Err()
}

// PhotosIn lists the photos in a folder and its subfolders in the order of their names, leaving out hidden files and folders.
func PhotosIn(ctx context.Context, folder string) (paths []string, err error) {
	// The trailing separator makes the walk follow a folder that is itself a link.
	root := filepath.Clean(folder) + string(filepath.Separator)
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case path == root:
			return err
		case entry.IsDir() && (err != nil || strings.HasPrefix(entry.Name(), ".")):
			return filepath.SkipDir
		case !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && imagefile.IsPhoto(path):
			paths = append(paths, path)
		}
		return ctx.Err()
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read the folder %s: %w", folder, safefile.Cause(err))
	}
	slices.SortFunc(paths, words.Compare)
	return paths, nil
}

func (t *Table) skip(s *shot, reason string) { t.Skipped = append(t.Skipped, Skipped{s.path, reason}) }

func (t *Table) note(note string) {
	if !slices.Contains(t.Notes, note) {
		t.Notes = append(t.Notes, note)
	}
}

func (t *Table) add(doubt string, shots ...*shot) {
	const thumbnailSide = 160
	capture := Capture{Taken: shots[0].Taken, Doubt: doubt}
	for _, s := range shots {
		capture.Paths = append(capture.Paths, s.path)
		small := imagefile.Photo{Pixels: s.small, Metadata: s.Metadata}
		capture.Thumbnails = append(capture.Thumbnails, small.Thumbnail(thumbnailSide))
	}
	t.Captures = append(t.Captures, capture)
}

// dropStrays skips what cannot be half of a sphere, and returns the rest.
func (t *Table) dropStrays(shots []*shot) (kept []*shot) {
	var heights []int
	for _, s := range shots {
		if s.circles > 0 {
			heights = append(heights, min(s.Size.X, s.Size.Y))
		}
	}
	slices.Sort(heights)
	for _, s := range shots {
		switch {
		case s.failure != nil:
			t.skip(s, s.failure.Error())
		case s.finished:
			t.skip(s, Finished)
			t.Spheres = append(t.Spheres, Capture{Paths: []string{s.path}, Taken: s.Taken})
		case len(heights) == 0:
			t.note("no fish-eye circle was found in any photo; they need the circle's centre and radius")
			kept = append(kept, s)
		case 4*min(s.Size.X, s.Size.Y) <= heights[len(heights)*3/4]:
			t.skip(s, "a thumbnail")
		case s.circles == 0:
			t.skip(s, "not a fish-eye photo")
		default:
			kept = append(kept, s)
		}
	}
	return kept
}

// byCamera splits shots into those of one camera and format, keeping their order.
func byCamera(shots []*shot) (groups [][]*shot) {
	for _, s := range shots {
		i := slices.IndexFunc(groups, func(group []*shot) bool {
			first := group[0]
			return first.Make == s.Make && first.Model == s.Model && first.Serial == s.Serial &&
				first.Size.X*first.Size.Y == s.Size.X*s.Size.Y && first.circles == s.circles
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], s)
	}
	return groups
}
