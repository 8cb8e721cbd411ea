// Package export writes a project's results for other programs, in the format that a file's ending names.
package export

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"plotsphere/photos"
	"plotsphere/photos/report"
	"plotsphere/photos/results"
	"plotsphere/scene"
	world "plotsphere/scene/export"
	"plotsphere/scene/plot"
	"plotsphere/scene/render"
	"plotsphere/sphere"
	"plotsphere/sphere/safefile"
	"plotsphere/sphere/work"
)

// Options holds the choices of every format. The zero value is each one's default.
type Options struct {
	Table string // which one a CSV file holds
	CRS   string // of a GeoPackage, such as EPSG:25832

	Marked bool // a 3D stand or a virtual sphere shows the project's marks and fellings

	Point       string
	AllPoints   bool
	Virtual     bool     // the virtual sphere in place of the photo
	Cube        bool     // six faces in place of the sphere
	Width       int      // of a sphere or a face
	Convergence *float64 // degrees by which grid north lies east of true north
	Location    bool     // a photo keeps its GPS position and its camera's serial number, and a report gives map coordinates
}

// Job is an export that has been checked, and not yet begun.
type Job struct {
	Files    []string                                                `json:"files"`
	Warnings []string                                                `json:"warnings,omitempty"`
	Run      func(ctx context.Context, progress work.Progress) error `json:"-"`
}

// String says what the job has written, once it has run.
func (j *Job) String() string {
	if len(j.Files) > 1 {
		return fmt.Sprintf("Wrote %d files, from %s to %s", len(j.Files), j.Files[0], filepath.Base(j.Files[len(j.Files)-1]))
	}
	return "Wrote " + j.Files[0]
}

// source is results with the choices of how to write them.
type source struct {
	results.Source
	Options
}

// Format is a kind of file.
type Format struct {
	Endings []string
	Title   string
	plan    func(s source, path string) (*Job, error)
}

// The formats.
var (
	Report   = Format{[]string{".html", ".htm"}, "The report", source.planReport}
	Workbook = Format{[]string{".xlsx"}, "All tables, as a workbook", source.planWorkbook}
	Archive  = Format{[]string{".zip"}, "All tables, as CSV files in an archive", source.planArchive}
	CSV      = Format{[]string{".csv"}, "One table, as CSV", source.planCSV}
	Layers   = Format{[]string{".gpkg"}, "Map layers, as a GeoPackage for QGIS", source.planLayers}
	VRML     = Format{[]string{".wrl"}, "VRML97, with all censuses, to walk and mark in", source.planVRML}
	GLTF     = Format{[]string{".glb"}, "glTF, for Blender and the web", source.planGLTF}
	Pictures = Format{[]string{".jpg", ".jpeg", ".png", ".tif", ".tiff"}, "A levelled sphere or cube faces; also .png and .tif", source.planPictures}

	Formats = []Format{Report, Workbook, Archive, CSV, Layers, VRML, GLTF, Pictures}
)

// Takes reports whether a path has one of the format's endings.
func (f Format) Takes(path string) bool {
	return slices.Contains(f.Endings, strings.ToLower(filepath.Ext(path)))
}

// Plan checks an export before any work is done.
func Plan(from results.Source, path string, o Options) (*Job, error) {
	var known []string
	for _, format := range Formats {
		if known = append(known, format.Endings[0]); !format.Takes(path) {
			continue
		}
		if o.Table != "" && !CSV.Takes(path) || o.CRS != "" && !Layers.Takes(path) || (o.Cube || o.Virtual || o.AllPoints || o.Point != "") && !Pictures.Takes(path) {
			return nil, fmt.Errorf("an option does not suit %s: a table is chosen for .csv, a coordinate system for .gpkg, and points for pictures", path)
		}
		job, err := format.plan(source{from, o}, path)
		for i := 0; err == nil && i < len(job.Files); i++ {
			err = safefile.CheckOutput(job.Files[i], from.Inputs...)
		}
		if err == nil && (Report.Takes(path) || Workbook.Takes(path) || Archive.Takes(path) || Layers.Takes(path) || o.Table != "") {
			job.Warnings = from.Warnings()
		}
		return job, err
	}
	if (Format{Endings: []string{".geojson", ".kml"}}).Takes(path) {
		return nil, fmt.Errorf("cannot write %s: that format holds longitude and latitude, and a plot is in metres; use .gpkg", path)
	}
	return nil, fmt.Errorf("cannot write %s: its ending names no format; use one of %s", path, strings.Join(known, ", "))
}

func (s source) planReport(path string) (*Job, error) {
	options := report.Options{Width: s.Width, Location: s.Location}
	return oneFile(path, func(ctx context.Context, w io.Writer, progress work.Progress) error {
		return report.Write(ctx, w, s.Source, options, progress)
	}), options.Check()
}

func (s source) planVRML(path string) (*Job, error) {
	return oneFile(path, func(ctx context.Context, w io.Writer, progress work.Progress) error {
		return s.world(s.Forest.Plot.Censuses).WriteVRML(ctx, w, progress)
	}), nil
}

func (s source) planGLTF(path string) (*Job, error) {
	return oneFile(path, func(ctx context.Context, w io.Writer, progress work.Progress) error {
		return s.world([]plot.Census{*s.Forest.Census}).WriteGLB(ctx, w, progress)
	}), nil
}

func oneFile(path string, write func(context.Context, io.Writer, work.Progress) error) *Job {
	return &Job{Files: []string{path}, Run: func(ctx context.Context, progress work.Progress) error {
		return safefile.Write(path, func(w io.Writer) error { return write(ctx, w, progress) })
	}}
}

// marked returns a forest with the project's marks and fellings, if they are asked for.
func (s source) marked(forest *scene.Forest) *scene.Forest {
	if s.Marked {
		return forest.With(s.Document.Scenarios[forest.Census.Label])
	}
	return forest
}

// world returns the stand in some censuses.
func (s source) world(censuses []plot.Census) *world.World {
	p := s.Forest.Plot
	w := &world.World{Name: cmp.Or(s.Document.Name, p.Name), Models: s.Document.Dress(render.View{}, "").Models}
	for i := range censuses {
		forest := s.Forest
		if census := &censuses[i]; census.Label == forest.Census.Label {
			w.Shown = i
		} else {
			forest = scene.New(p, census)
		}
		w.Censuses = append(w.Censuses, s.marked(forest))
	}
	for _, point := range s.Document.Points {
		if pose := point.Latest().Pose; pose.Source != photos.Unplaced {
			w.Viewpoints = append(w.Viewpoints, world.Viewpoint{Name: point.Name, Eye: pose.Eye(p), Heading: sphere.Degrees(pose.Heading)})
		}
	}
	return w
}
