package photos

import (
	"encoding/json"
	"image"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"plotsphere/photos/imagefile"
	"plotsphere/sphere/must"
)

func FuzzDocument(f *testing.F) {
	f.Add([]byte(`{"format": 1, "name": "a", "points": [{"name": "P", "visits": [{"id": "v", "pose": {"lens_height_m": 1}, "photos": ["a.jpg"]}]}]}`))
	released := must.Get(Read("../testdata/format-1")).Document()
	released.Points, released.Review.Findings = released.Points[:1], released.Review.Findings[:2] // a small seed is mutated to more effect
	released.Points[0].Latest().Registration.Stems = nil
	f.Add(must.Get(json.Marshal(released)))
	f.Fuzz(func(t *testing.T, content []byte) {
		doc, err := decodeDocument(content)
		if err != nil {
			return
		}
		if _, err := decodeDocument(must.Get(doc.encode())); err != nil {
			t.Errorf("a document that opened does not open after a save: %v", err)
		}
		for _, path := range append(doc.files(), slices.Collect(maps.Keys(doc.checksums()))...) {
			if !strings.HasPrefix((&Project{Dir: "inside"}).Path(path), "inside") {
				t.Errorf("%q leads out of the folder", path)
			}
		}
		if doc.Stand != nil {
			doc.Stand.plot = bareGround
		}
		doc.PoseTable()
		doc.Verdicts(doc.Plot().Latest()).Table()
		AnnotationTable(doc.Annotated().Select(Filter{}))
	})
}

func FuzzPairs(f *testing.F) {
	f.Add("point,tree,column,row\nP1,37,100,60\nP1,P2,\"10,5\",60 px\nTotal,,1,2\n")
	project := must.Get(Read("../testdata/format-1"))
	project.Dir, project.Document().Points[0].Latest().Capture = f.TempDir(), Capture{Photos: []string{"sphere.png"}}
	path := project.Path("pairs.csv")
	if err := imagefile.Save(project.Path("sphere.png"), image.NewRGBA(image.Rect(0, 0, 256, 128)), imagefile.Metadata{}); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		mustDo(t, os.WriteFile(path, []byte(text), 0o644))
		attempts, _ := project.ReadPairs(t.Context(), path, must.Get(project.Document().Attempts("")))
		for _, attempt := range attempts {
			for _, pair := range attempt.Pairs {
				if pair.Name() == "" || !(math.Abs(pair.Toward().Norm()-1) < 1e-6) {
					t.Errorf("read the pair %+v", pair)
				}
			}
		}
	})
}
