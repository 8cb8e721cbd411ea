package main

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/photos/export"
	"plotsphere/photos/results"
	"plotsphere/scene"
	"plotsphere/scene/plotfile"
)

func exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export PROJECT|TREES -o OUT",
		Short: "Write tables, map layers, levelled spheres, or the stand in VRML97 or glTF",
		Long:  "Write results for other programs. The ending of OUT names the format:\n",
		Example: "  plotsphere-cli export plot -o verdicts.csv --table verdicts\n" +
			"  plotsphere-cli export plot -o sphere.jpg --all-points\n" +
			"  plotsphere-cli export trees.csv --terrain terrain.asc -o stand.wrl",
		Args: cobra.ExactArgs(1),
	}
	for _, format := range export.Formats {
		cmd.Long += fmt.Sprintf("\n  %-6s %s", format.Endings[0], format.Title)
	}
	var o export.Options
	output, flags := addOutputFlag(cmd, "the file to write"), cmd.Flags()
	flags.StringVar(&o.Table, "table", "", "the `NAME` of a .csv file's table: "+strings.Join(export.TableNames, ", ")+" (default trees)")
	flags.StringVar(&o.CRS, "crs", "", "the layers' map grid, as `EPSG:CODE` (default: the tree table's coordinates, in no named system)")
	flags.BoolVar(&o.Marked, "marked", false, "show the project's marks and fellings in the stand")
	flags.StringVar(&o.Point, "point", "", "the picture's photo point, by `NAME` (default: the first)")
	flags.BoolVar(&o.AllPoints, "all-points", false, "a picture of every point, as OUT-POINT")
	flags.BoolVar(&o.Virtual, "virtual", false, "the virtual sphere that matches the photo")
	flags.BoolVar(&o.Cube, "cube", false, "six cube faces, as OUT-front, -right, -back, -left, -top and -bottom")
	flags.IntVar(&o.Width, "width", 0, "of a sphere or a cube's face, in `PIXELS` (default: as sharp as the photo)")
	flags.Func("convergence", "grid north, in `DEGREES` east of true north; with it a sphere is tagged with its heading", optionalNumber(&o.Convergence))
	flags.BoolVar(&o.Location, "location", false, "keep a photo's GPS position and its camera's serial number")
	exclusive(cmd, "point", "all-points")
	imports := addImportFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		source, err := imports.open(cmd, args[0])
		if err != nil {
			return err
		}
		return runExport(cmd, source, *output, o)
	}
	return cmd
}

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report PROJECT -o REPORT.html",
		Short: "Write one page with the verdicts, the evidence and a tour, which opens offline",
		Args:  cobra.ExactArgs(1),
	}
	var o export.Options
	output, flags := addOutputFlag(cmd, "the page to write: .html"), cmd.Flags()
	census := flags.String("census", "", "the census's `LABEL` (default: that of the newest photo)")
	flags.IntVar(&o.Width, "width", 0, "of the tour's spheres, in `PIXELS` (default: what keeps the page under 25 MB)")
	flags.BoolVar(&o.Location, "location", false, "give map coordinates and the plot's place on Earth, not metres from its own origin")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !export.Report.Takes(*output) {
			return fmt.Errorf("cannot write a report as %s; end its name in .html, and print it from a browser for a PDF", *output)
		}
		project, err := photos.Read(args[0])
		if err != nil {
			return err
		}
		source, err := results.Of(project, cmp.Or(*census, project.Document().CensusToCheck().Label))
		if err != nil {
			return err
		}
		return runExport(cmd, source, *output, o)
	}
	return cmd
}

// exported is the result of an export, which may be several files.
type exported struct {
	Output string `json:"output"`
	*export.Job
}

func runExport(cmd *cobra.Command, source results.Source, path string, o export.Options) error {
	job, err := export.Plan(source, path, o)
	if err != nil {
		return err
	}
	progress, done := showProgress(cmd)
	err = job.Run(cmd.Context(), progress)
	if done(); err != nil {
		return err
	}
	warn(cmd, job.Warnings)
	return printResult(cmd, exported{path, job})
}

// open returns a project, or a tree table with an empty document.
func (f *importFlags) open(cmd *cobra.Command, path string) (results.Source, error) {
	if !photos.IsProject(path) {
		read, err := f.read(cmd, path)
		if err != nil {
			return results.Source{}, err
		}
		return results.Source{Document: &photos.Document{}, Forest: scene.New(read.Plot, read.Census), Inputs: []string{path, f.terrain}}, nil
	}
	if f.terrain != "" || !reflect.DeepEqual(f.options, plotfile.Options{Census: f.options.Census}) {
		return results.Source{}, fmt.Errorf("%s is a project, whose trees are imported already; of the import options, give only --census", path)
	}
	project, err := photos.Read(path)
	if err != nil {
		return results.Source{}, err
	}
	return results.Of(project, f.options.Census)
}
