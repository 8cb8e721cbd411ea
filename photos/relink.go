package photos

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"plotsphere/photos/pairing"
	"plotsphere/sphere/work"
)

// ErrPhotoLost is the cause when the project's copy of a photo is missing or damaged, and Relink can bring it back.
var ErrPhotoLost = errors.New("it can be copied back from the original")

// Checksums holds the checksums of some of a project's photos, by their paths in the document.
type Checksums map[string]string

func (c Checksums) add(capture Capture) {
	for i, sum := range capture.Checksums[:min(len(capture.Checksums), len(capture.Photos))] {
		c[capture.Photos[i]] = sum
	}
}

func (d *Document) checksums() Checksums {
	all := Checksums{}
	for _, point := range d.Points {
		for _, visit := range point.Visits {
			all.add(visit.Capture)
		}
	}
	return all
}

// MissingPhotos returns the photos that the document names and the folder lacks. It reads none, and so is quick.
func (p *Project) MissingPhotos() Checksums {
	missing := p.Document().checksums()
	maps.DeleteFunc(missing, func(photo, _ string) bool {
		_, err := os.Stat(p.Path(photo))
		return !errors.Is(err, fs.ErrNotExist)
	})
	return missing
}

// LostPhotos returns the photos that are missing, or are no longer as they were stored.
func (p *Project) LostPhotos(ctx context.Context, progress work.Progress) (Checksums, error) {
	lost := p.Document().checksums()
	photos := slices.Sorted(maps.Keys(lost))
	for i := 0; i < len(photos) && ctx.Err() == nil; i++ {
		if progress.Report("Looking at the project's photos", float64(i)/float64(len(photos))); !p.lost(photos[i], lost[photos[i]]) {
			delete(lost, photos[i])
		}
	}
	return lost, ctx.Err()
}

func (p *Project) lost(photo, sum string) bool {
	content, err := os.ReadFile(p.Path(photo))
	return errors.Is(err, fs.ErrNotExist) || err == nil && checksum(content) != sum
}

// explainLoss replaces a failure to read a capture with its cause, if that is a lost photo.
func (p *Project) explainLoss(c Capture, err error) error {
	stored := Checksums{}
	stored.add(c)
	for _, photo := range c.Photos {
		if sum, known := stored[photo]; known && !errors.Is(err, context.Canceled) && p.lost(photo, sum) {
			return fmt.Errorf("%s is missing or damaged, but %w", p.Path(photo), ErrPhotoLost)
		}
	}
	return err
}

// Relink looks through a folder and its subfolders for lost photos, copies them back, and returns those that it did not find.
// It knows them by their content, so a renamed photo is found and another with the same name is not taken.
func (p *Project) Relink(ctx context.Context, lost Checksums, folder string, progress work.Progress) (left Checksums, err error) {
	if !p.Writable() {
		return lost, fmt.Errorf("cannot add photos to %s: %w", p.Dir, ErrReadOnly)
	}
	candidates, err := pairing.PhotosIn(ctx, folder)
	left = maps.Clone(lost)
	for i := 0; i < len(candidates) && len(left) > 0 && err == nil; i++ {
		progress.Report("Looking at "+filepath.Base(candidates[i]), float64(i)/float64(len(candidates)))
		content, _ := os.ReadFile(candidates[i]) // a file that cannot be read matches nothing
		sum := checksum(content)
		for photo, want := range left {
			if want != sum {
				continue
			}
			if err := p.restore(photo, content); err != nil {
				return left, err
			}
			delete(left, photo)
		}
		err = ctx.Err()
	}
	return left, err
}

// restore puts a photo back, and keeps what stood in its place beside it.
func (p *Project) restore(photo string, content []byte) error {
	folder, name := path.Dir(photo), path.Base(photo)
	if damaged, err := os.ReadFile(p.Path(photo)); err == nil {
		if _, err := p.store(folder, "damaged-"+name, damaged); err != nil {
			return err
		}
		p.discard(folder, func(other string) bool { return other == name })
	}
	_, err := p.store(folder, name, content)
	return err
}
