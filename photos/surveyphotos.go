package photos

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"plotsphere/photos/imagefile"
	"plotsphere/scene/plotfile"
)

// findPhotos returns the files that a row of the field sheet names.
func (s Survey) findPhotos(row plotfile.FieldPoint) (paths []string, err error) {
	folders := []string{filepath.Dir(s.FieldSheet), filepath.Join(filepath.Dir(s.FieldSheet), "photos")}
	if s.Photos != "" {
		folders = []string{s.Photos}
	}
	for _, name := range []string{row.Front, row.Back} {
		if name == "" {
			continue
		}
		found := findPhoto(folders, filepath.FromSlash(strings.ReplaceAll(name, `\`, "/")))
		if len(found) != 1 {
			return nil, fmt.Errorf("%s: photo point %s names %s, and %s has %d such photos; correct the name, or give the folder that holds it",
				s.FieldSheet, row.Name, name, strings.Join(folders, " or "), len(found))
		}
		paths = append(paths, found[0])
	}
	return paths, nil
}

// findPhoto finds a photo as people note it: with or without its folder or ending, in any letter case.
func findPhoto(folders []string, name string) (found []string) {
	for _, folder := range folders {
		for _, exact := range []string{filepath.Join(folder, name), name} {
			if info, err := os.Stat(exact); err == nil && info.Mode().IsRegular() && (exact != name || filepath.IsAbs(name)) {
				return []string{exact}
			}
		}
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			file, wanted := entry.Name(), filepath.Base(name)
			if imagefile.IsPhoto(file) && (strings.EqualFold(file, wanted) || strings.EqualFold(strings.TrimSuffix(file, filepath.Ext(file)), wanted)) {
				found = append(found, filepath.Join(folder, file))
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found
}
