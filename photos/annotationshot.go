package photos

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"plotsphere/sphere/safefile"
)

// ShotFolder returns where the project of a lone sphere is kept by default: beside its photo.
func ShotFolder(shot *Shot) string {
	whole, _ := filepath.Abs(shot.Paths[0]) // it has just been read
	return strings.TrimSuffix(whole, filepath.Ext(whole)) + "-annotations"
}

// KeepShot makes sure of a project in a folder that has a lone sphere as a photo point, so that it can
// be annotated, and returns the id of that visit. A project that has the same photos is left as it is.
func KeepShot(dir string, shot *Shot) (visitID string, err error) {
	add := func(project *Project) error {
		visit, err := project.StoreShot(NewVisit(project.Document().Plot()), shot)
		if visitID = visit.ID; err != nil {
			return err
		}
		return project.Apply(AddVisit("", visit))
	}
	existing, err := Read(dir)
	if err != nil {
		if _, missing := os.Stat(filepath.Join(dir, DocumentName)); missing != nil {
			err = Create(dir, add)
		}
		return visitID, err
	}
	var sums []string
	for _, path := range shot.Paths {
		content, err := os.ReadFile(path)
		if err != nil {
			return "", fmt.Errorf("cannot read %s: %w", path, safefile.Cause(err))
		}
		sums = append(sums, checksum(content))
	}
	if in, held := existing.Document().holders().of(&Annotation{Photos: sums}); held {
		return in.visit.ID, nil
	}
	project, err := Open(dir)
	if err != nil {
		return "", err
	}
	err = add(project)
	return visitID, cmp.Or(err, project.Close())
}
