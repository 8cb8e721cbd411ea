package photos

import (
	"os"
	"path/filepath"
	"testing"

	"plotsphere/scene/render"
	"plotsphere/scene/species"
	"plotsphere/sphere/must"
)

func TestOwnModelOutlivesItsSource(t *testing.T) {
	project, _ := openNew(t)
	source := t.TempDir()
	mustDo(t, os.Mkdir(filepath.Join(source, "materials"), 0o755))
	mustDo(t, os.WriteFile(filepath.Join(source, "materials", "tree.mtl"), []byte("newmtl leaf\nKd 0 1 0\n"), 0o644))
	mustDo(t, os.WriteFile(filepath.Join(source, "tree.obj"), []byte("mtllib materials/tree.mtl\nusemtl leaf\nv -1 0 0\nv 1 0 0\nv 0 3 0\nf 1 2 3\n"), 0o644))
	mustDo(t, project.Apply(must.Get(project.StoreModel(species.Oak, filepath.Join(source, "tree.obj")))))
	mustDo(t, project.Save())
	mustDo(t, os.RemoveAll(source))
	if own := must.Get(Read(project.Dir)).Document().Dress(render.View{}, "").Models[species.Oak]; own == nil || len(own.Files) != 2 {
		t.Errorf("the model is %+v", own)
	}
	mustDo(t, project.Apply(must.Get(project.StoreModel(species.Oak, ""))))
	if len(project.Document().Models) > 0 {
		t.Error("the model was not taken back")
	}
}
