package photos

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"plotsphere/photos/imagefile"
	"plotsphere/sphere/safefile"
	"plotsphere/sphere/work"
)

// lastGoodName is a second copy of the document, written after each save.
const lastGoodName = ".last-good.json"

// ErrRecoverable is the cause when a document is damaged or missing, and Recover can bring the last good one back.
var ErrRecoverable = errors.New("the last good copy can be recovered")

func (p *Project) lastGood() ([]byte, bool) {
	content, err := os.ReadFile(p.Path(lastGoodName))
	if err == nil {
		_, err = decodeDocument(content)
	}
	return content, err == nil
}

// Recover replaces a damaged document with the copy that was last saved. It returns where it has
// kept the damaged one, or "" if that was missing. A document that opens is left alone.
func Recover(path string) (kept string, err error) {
	p, err := lock(path)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, p.lock.Unlock()) }()
	if err := p.load(); err == nil {
		return "", fmt.Errorf("%s is not damaged, so there is nothing to recover", path)
	} else if !errors.Is(err, ErrRecoverable) {
		return "", err
	}
	if damaged, err := os.ReadFile(p.Path(DocumentName)); err == nil {
		if kept, err = p.store(".", "damaged.json", damaged); err != nil {
			return "", err
		}
		kept = p.Path(kept)
	}
	content, _ := p.lastGood()
	return kept, safefile.WriteBytes(p.Path(DocumentName), content)
}

// sweep deletes what a writer that was killed has left half written. One that stays does no harm.
func (p *Project) sweep() {
	for _, folder := range []string{".", "plot", "photos", cacheFolder} {
		entries, _ := os.ReadDir(p.Path(folder))
		for _, entry := range entries {
			if strings.HasPrefix(entry.Name(), safefile.UnfinishedPrefix) {
				_ = os.Remove(p.Path(folder + "/" + entry.Name()))
			}
		}
	}
}

func checksum(content []byte) string { return fmt.Sprintf("%.16x", sha256.Sum256(content)) }

// MissingPhotos returns the photos that the document names and the folder lacks: their checksums, by path.
func (p *Project) MissingPhotos() map[string]string {
	missing := map[string]string{}
	for _, point := range p.Document().Points {
		for _, visit := range point.Visits {
			for i, photo := range visit.Photos {
				if _, err := os.Stat(p.Path(photo)); errors.Is(err, fs.ErrNotExist) && i < len(visit.Checksums) {
					missing[photo] = visit.Checksums[i]
				}
			}
		}
	}
	return missing
}

// Relink looks through a folder and its subfolders for the missing photos, and copies them back.
// It knows them by their content, so a renamed photo is found and another with the same name is not taken.
func (p *Project) Relink(ctx context.Context, folder string, progress work.Progress) (found int, err error) {
	if !p.Writable() {
		return 0, fmt.Errorf("cannot add photos to %s: %w", p.Dir, ErrReadOnly)
	}
	if _, err := os.ReadDir(folder); err != nil {
		return 0, fmt.Errorf("cannot look in %s: %w", folder, safefile.Cause(err))
	}
	missing := p.MissingPhotos()
	wanted := len(missing)
	err = filepath.WalkDir(folder, func(path string, entry fs.DirEntry, _ error) error {
		if len(missing) == 0 {
			return fs.SkipAll
		}
		if entry == nil || !entry.Type().IsRegular() || !imagefile.IsPhoto(path) {
			return ctx.Err()
		}
		progress.Report("Looking at "+entry.Name(), 1-float64(len(missing))/float64(wanted))
		content, _ := os.ReadFile(path) // a file that cannot be read matches nothing
		sum := checksum(content)
		for photo, want := range missing {
			if want == sum {
				if _, err := p.store(filepath.ToSlash(filepath.Dir(photo)), filepath.Base(photo), content); err != nil {
					return err
				}
				delete(missing, photo)
			}
		}
		return ctx.Err()
	})
	return wanted - len(missing), err
}
