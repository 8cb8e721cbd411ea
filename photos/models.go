package photos

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"plotsphere/scene/render/model"
	"plotsphere/scene/species"
	"plotsphere/sphere/safefile"
)

// TreeModel is a user's own AC3D or OBJ tree, copied into the project with its textures.
type TreeModel struct {
	File string `json:"file"`

	loaded *model.Model
}

// StoreModel copies a tree model into the folder, and returns the edit that draws a form with it.
// An empty path returns the form to the built-in tree.
func (p *Project) StoreModel(form species.Form, path string) (Edit, error) {
	edit := Edit{Name: "change the model of " + form.String(), Change: func(d *Document) error {
		delete(d.Models, form)
		return nil
	}}
	if path == "" {
		return edit, nil
	}
	original, err := model.Load(path)
	if err != nil {
		return Edit{}, err
	}
	stored := &TreeModel{}
	if stored.File, err = p.storeTogether("models", original.Files); err != nil {
		return Edit{}, err
	}
	if err := p.restoreModel(stored); err != nil {
		return Edit{}, err
	}
	edit.Change = func(d *Document) error {
		if d.Models == nil {
			d.Models = map[species.Form]*TreeModel{}
		}
		d.Models[form] = stored
		return nil
	}
	return edit, nil
}

// storeTogether copies files that name each other into a folder of their own, and returns the first one's path.
func (p *Project) storeTogether(parent string, paths []string) (first string, err error) {
	contents, digest := make([][]byte, len(paths)), sha256.New()
	for i, path := range paths {
		if contents[i], err = os.ReadFile(path); err != nil {
			return "", fmt.Errorf("cannot read %s: %w", path, safefile.Cause(err))
		}
		digest.Write(contents[i])
	}
	folder := fmt.Sprintf("%s/%.4x", parent, digest.Sum(nil))
	for i, path := range paths {
		stored, err := p.store(folder, filepath.Base(path), contents[i])
		if err != nil {
			return "", err
		}
		if stored != folder+"/"+filepath.Base(path) {
			return "", fmt.Errorf("%s uses two files named %s; rename one of them", paths[0], filepath.Base(path))
		}
	}
	return folder + "/" + filepath.Base(paths[0]), nil
}

func (p *Project) restoreModel(stored *TreeModel) (err error) {
	if stored.loaded, err = model.Load(p.Path(stored.File)); err != nil {
		return fmt.Errorf("the project's tree model is damaged: %w", err)
	}
	return nil
}
