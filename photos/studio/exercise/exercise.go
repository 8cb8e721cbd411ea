// Package exercise makes a project with planted faults for students to find, and marks their verdicts against its key.
package exercise

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"plotsphere/photos"
	"plotsphere/photos/demo"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere/safefile"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// CheckPlaces refuses a project's folder and a key's file that Make could not use.
func CheckPlaces(dir, keyPath string) error {
	project, errProject := filepath.Abs(dir)
	key, errKey := filepath.Abs(keyPath)
	if within, err := filepath.Rel(project, key); errors.Join(errProject, errKey, err) == nil && filepath.IsLocal(within) {
		return fmt.Errorf("the key %s would be handed out with the project; put it outside %s", keyPath, dir)
	}
	if _, err := os.Lstat(keyPath); err == nil {
		return fmt.Errorf("%s exists already, and may be another exercise's key; choose another name", keyPath)
	}
	if err := photos.CheckNewFolder(dir); err != nil {
		return err
	}
	return safefile.CheckOutput(keyPath)
}

// Make writes the exercise of a seed: a project in a new or empty folder, and its key. The photos have their true poses,
// so that students can judge by eye at once. Nothing in the project gives the seed or the answers away.
func Make(ctx context.Context, dir, keyPath string, seed uint64, progress work.Progress) (*Key, error) {
	if err := CheckPlaces(dir, keyPath); err != nil {
		return nil, err
	}
	card, err := os.MkdirTemp("", "plotsphere-exercise")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(card)
	if err := demo.WriteCampaign(ctx, card, seed, progress.Span(0, 0.7)); err != nil {
		return nil, err
	}
	key := &Key{Format: keyFormat, Seed: seed}
	if err := readJSON(filepath.Join(card, "truth.json"), &key.Truth); err != nil {
		return nil, err
	}
	read, err := plotfile.Read(ctx, filepath.Join(card, "trees.csv"), filepath.Join(card, "terrain.asc"), plotfile.Options{}, nil)
	if err != nil {
		return nil, err
	}
	_, mapped, _ := demo.FieldDay(seed)
	read.Plot.Name, read.Plot.Boundary, read.Plot.MinDiameterCM = "Simulated exercise", mapped.Plot.Boundary, mapped.Plot.MinDiameterCM
	key.renumber(read.Plot.Latest())
	return key, photos.Create(dir, func(project *photos.Project) error {
		if err := key.fill(ctx, project, read.Plot, filepath.Join(card, "photos"), progress.Span(0.7, 1)); err != nil {
			return err
		}
		return key.save(keyPath)
	})
}

// renumber numbers the mapped trees from south to north, so that no id betrays a fault, and gives the unmapped ones names.
func (k *Key) renumber(census *plot.Census) {
	slices.SortFunc(census.Trees, func(a, b plot.Tree) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) })
	ids := map[string]string{}
	for i := range census.Trees {
		tree := &census.Trees[i]
		ids[tree.ID] = fmt.Sprintf("%03d", i+1)
		tree.ID = ids[tree.ID]
	}
	for i := range k.Trees {
		k.Trees[i].ID = cmp.Or(ids[k.Trees[i].ID], fmt.Sprintf("unmapped %d", i+1))
	}
	slices.SortFunc(k.Trees, func(a, b demo.TrueTree) int { return cmp.Compare(a.ID, b.ID) })
}

func (k *Key) fill(ctx context.Context, project *photos.Project, stand *plot.Plot, card string, progress work.Progress) error {
	edit, err := project.StoreStand("import the trees", nil, stand, plotfile.Options{})
	edits := []photos.Edit{edit}
	for i := 0; i < len(k.Points) && err == nil; i++ {
		point := k.Points[i]
		progress.Report("Stitching "+point.Name, float64(i)/float64(len(k.Points)))
		paths := []string{filepath.Join(card, point.Name+"-front.jpg"), filepath.Join(card, point.Name+"-back.jpg")}
		var shot *photos.Shot
		if shot, err = photos.OpenShot(ctx, paths, stitch.Options{Lens: k.Lens, Level: stitch.LevelNone}, nil); err != nil {
			break
		}
		visit, height := photos.NewVisit(stand), point.Z-stand.Terrain.Elevation(plot.Point{X: point.X, Y: point.Y})
		visit.Pose = photos.Pose{X: point.X, Y: point.Y, LensHeight: height, Pose: point.Pose, HeadingKnown: true, Source: photos.FromSimulation}
		visit, err = project.StoreShot(visit, shot)
		edits = append(edits, photos.AddVisit(point.Name, visit))
	}
	if err != nil {
		return err
	}
	return project.Apply(photos.Together("set the exercise", edits...))
}
