package photos

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"plotsphere/sphere/must"
)

// drawnProject returns a document with one annotation of each shape.
func drawnProject(f *testing.F) *Document {
	p, foot := keep(f, loneSphere(f)), vertexAt(0, -20)
	foot.Part = Foot
	drawIn(f, p, StemShape, vertexAt(359, 0), vertexAt(1, 0), foot)
	drawIn(f, p, PointShape, vertexAt(10, 20))
	drawIn(f, p, LineShape, vertexAt(10, -20), vertexAt(20, -30))
	drawIn(f, p, AreaShape, vertexAt(0, 70), vertexAt(120, 70), vertexAt(240, 70))
	return p.Document()
}

// mergeAndUse checks that whatever a merge accepts can be stored, measured, exported and merged again.
func mergeAndUse(t *testing.T, mine *Document, theirs *Annotations) {
	for _, prefer := range Preferences {
		merged := *mine
		if merged.Annotations, _ = mine.Merge(theirs, prefer); merged.Annotations.check() != nil {
			if len(theirs.Labels)+len(theirs.List) < 400 { // more could overfill the vocabulary, which Apply refuses
				t.Fatalf("preferring %s: %v", prefer, merged.Annotations.check())
			}
			return
		}
		annotated := merged.Annotated()
		all := annotated.Select(Filter{})
		must.Get(json.Marshal([]any{merged.Annotations, AnnotationTable(all), annotated.MeasurementTable(all), AngleCountTable(annotated.CountAngles(4, nil))}))
		if _, again := merged.Merge(theirs, prefer); again.Added > 0 {
			t.Fatalf("preferring %s, the same merge again gave %v", prefer, &again)
		}
	}
}

func FuzzAnnotationTable(f *testing.F) {
	doc, path := drawnProject(f), filepath.Join(f.TempDir(), "table.csv")
	annotated := doc.Annotated()
	mustDo(f, AnnotationTable(annotated.Select(Filter{})).Save(path))
	f.Add(must.Get(os.ReadFile(path)))
	f.Add([]byte("Nests\n\nLabel;Bearing (°);Elevation;taped range;time\nNest;271,5;30;4,5;2031-06-18\n"))
	f.Add([]byte("shape,vertices_deg,label,tree\nstem,10/0 12/0 foot:11/-15 top:11/60,stem,7\narea,1/-20 30/-20 15/-40,regeneration,\n"))
	f.Fuzz(func(t *testing.T, content []byte) {
		mustDo(t, os.WriteFile(path, content, 0o644))
		if theirs, err := ReadAnnotations(t.Context(), path, doc); err == nil {
			mergeAndUse(t, doc, theirs)
		}
	})
}

// A colleague's project is checked as it is read, and then merged.
func FuzzColleaguesAnnotations(f *testing.F) {
	doc := drawnProject(f)
	f.Add(must.Get(json.Marshal(doc.Annotations)))
	f.Add([]byte(`{"labels":[{"name":"nest","key":"1"}],"basal_area_factor":2,"deleted":["a"],"list":[
		{"id":"a","shape":"point","label":"NEST","photos":["x","y"],"spots":[{"photo":2,"x_px":3,"y_px":4,"sd_deg":1}]}]}`))
	f.Fuzz(func(t *testing.T, content []byte) {
		var theirs Annotations
		if json.Unmarshal(content, &theirs) != nil || theirs.check() != nil {
			return
		}
		for _, one := range theirs.List { // a seed's ids and checksums are of another run
			if len(one.Photos[0]) > 8 {
				one.Photos[0] = doc.Points[0].Latest().Checksums[0]
			}
		}
		mergeAndUse(t, doc, &theirs)
	})
}
