package ui

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	out "plotsphere/photos/export"
	"plotsphere/photos/prose"
	"plotsphere/photos/results"
	"plotsphere/sphere/work"
)

// resultActions lists the ways in which results leave the program.
func (w *Window) resultActions() []action {
	return []action{
		{"File", "Export levelled spheres…", keys{}, w.hasVisit, nil, w.askToExportSpheres},
		{"File", "Export tables…", keys{}, w.hasProject, nil, w.askToExportTables},
		{"File", "Export map layers…", keys{}, w.hasProject, nil, w.askToExportLayers},
		{"File", "Export the stand in 3D…", keys{}, w.hasTrees, nil, w.askToExportStand},
		{"File", "Write a report…", ctrl(fyne.KeyR), w.hasProject, nil, w.askForReport},
	}
}

// resultForm is a question about one kind of result, in the census on show.
type resultForm struct {
	title, note, suffix string // the suffix follows the project's name in the file's
	formats             []out.Format
	rows                []*widget.FormItem
	options             func(path string) (out.Options, error)
	chosen              func(out.Format) // optional
}

func (w *Window) results() results.Source {
	return results.Source{Project: w.project, Document: w.doc, Forest: w.placed, Inputs: w.inputs()}
}

func (w *Window) askForResult(form resultForm) {
	name := filepath.Join(w.lastFolder(), filepath.Base(w.project.Dir)+form.suffix)
	path := newPathEntry(name+form.formats[0].Endings[0], "")
	rows := []*widget.FormItem{path.row("File", path.inFolder(w.shell))}
	if len(form.formats) > 1 {
		rows = append(rows, widget.NewFormItem("Format", form.formatChoice(path)))
	}
	w.ask(question{title: form.title, note: form.note, confirm: "Write", rows: append(rows, form.rows...), submit: func() error {
		target := path.path()
		if !slices.ContainsFunc(form.formats, func(f out.Format) bool { return f.Takes(target) }) {
			return fmt.Errorf("end the file's name in %s", form.formats[0].Endings[0])
		}
		options, err := form.options(target)
		if err != nil {
			return err
		}
		job, err := out.Plan(w.results(), target, options)
		if err == nil {
			w.runExport(job)
		}
		return err
	}})
}

// formatChoice returns a list of the formats that keeps in step with the file's ending.
func (form resultForm) formatChoice(path pathEntry) *widget.Select {
	choice := &widget.Select{}
	for _, format := range form.formats {
		choice.Options = append(choice.Options, format.Title)
	}
	choice.OnChanged = func(string) {
		format := form.formats[choice.SelectedIndex()]
		if typed := path.path(); !format.Takes(typed) {
			path.SetText(strings.TrimSuffix(typed, filepath.Ext(typed)) + format.Endings[0])
		}
		if form.chosen != nil {
			form.chosen(format)
		}
	}
	path.OnChanged = func(string) {
		choice.SetSelectedIndex(slices.IndexFunc(form.formats, func(f out.Format) bool { return f.Takes(path.path()) })) // -1 changes nothing
	}
	choice.SetSelectedIndex(0)
	return choice
}

// runExport writes a job's files, after asking if one exists.
func (w *Window) runExport(job *out.Job) {
	w.replacing(job.Files[max(0, slices.IndexFunc(job.Files, exists))], func() {
		w.jobs.run("Writing "+filepath.Base(job.Files[0]), func(ctx context.Context, progress work.Progress) (func(), error) {
			return func() {
				if w.status.say(job.String()); out.Report.Takes(job.Files[0]) {
					w.offerReport(job.Files[0])
				}
				w.warn(job.Warnings)
			}, job.Run(ctx, progress)
		})
	})
}

func (w *Window) offerReport(path string) {
	w.either("The report is written", path+" is one file, which you can send or print as it is.", "Open it", "Close", func() {
		whole, _ := filepath.Abs(path) // it has just been written
		if err := w.app.OpenURL(&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(whole), "/")}); err != nil {
			w.fail(fmt.Errorf("no browser could be started (%w); open %s in one yourself", err, path))
		}
	}, nil)
}

func (w *Window) askForReport() {
	location := widget.NewCheck("Give map coordinates, and where the plot is", nil)
	note := "One page with the verdicts, their evidence and a tour. It opens in any browser, offline, and prints."
	for _, warning := range w.results().Warnings() { // before the wait, not after it
		note += "\n\n" + prose.Sentence(warning)
	}
	w.askForResult(resultForm{
		title: "Write a report", suffix: "-report", formats: []out.Format{out.Report},
		note:    note,
		rows:    []*widget.FormItem{widget.NewFormItem("Location", location)},
		options: func(string) (out.Options, error) { return out.Options{Location: location.Checked}, nil },
	})
}

func (w *Window) askToExportTables() {
	table := &widget.Select{Options: out.TableNames, Selected: out.TableNames[0]}
	w.askForResult(resultForm{
		title: "Export tables", suffix: "-tables", formats: []out.Format{out.Workbook, out.Archive, out.CSV},
		note:   "Trees, verdicts, proposed corrections, poses, annotations and measurements, with a dictionary of their columns.",
		rows:   []*widget.FormItem{widget.NewFormItem("One table", table)},
		chosen: func(f out.Format) { enable(table, f.Title == out.CSV.Title) },
		options: func(path string) (o out.Options, _ error) {
			if out.CSV.Takes(path) {
				o.Table = table.Selected
			}
			return o, nil
		},
	})
}

func (w *Window) askToExportLayers() {
	system := newEntry("", "None: the tree table's own coordinates. Or as EPSG:25832")
	w.askForResult(resultForm{
		title: "Export map layers", suffix: "-layers", formats: []out.Format{out.Layers},
		note:    "A GeoPackage for QGIS, with the trees, verdicts, photo points, lines of sight and displacement arrows.",
		rows:    []*widget.FormItem{widget.NewFormItem("Map grid", system)},
		options: func(string) (out.Options, error) { return out.Options{CRS: strings.TrimSpace(system.Text)}, nil },
	})
}

func (w *Window) askToExportStand() {
	marked := widget.NewCheck("With the walk's marks and fellings", nil)
	w.askForResult(resultForm{
		title: "Export the stand in 3D", formats: []out.Format{out.VRML, out.GLTF},
		note:    "The terrain and the trees, with a viewpoint and a range rod at each photo point, as one file.",
		rows:    []*widget.FormItem{widget.NewFormItem("Trees", marked)},
		options: func(string) (out.Options, error) { return out.Options{Marked: marked.Checked}, nil },
	})
}

func (w *Window) askToExportSpheres() {
	either := func(first, second string) *widget.RadioGroup {
		return &widget.RadioGroup{Options: []string{first, second}, Selected: first, Horizontal: true, Required: true}
	}
	second := func(group *widget.RadioGroup) bool { return group.Selected == group.Options[1] }
	point, _ := w.visit()
	points, kind, shape := either("This one", "All"), either("Photo", "Virtual forest"), either("Sphere", "Six cube faces")
	width, convergence := newEntry("", "As sharp as the photo"), newEntry("", "Degrees; tags the sphere with true north")
	location := widget.NewCheck("Keep the GPS position and the serial number", nil)
	w.askForResult(resultForm{
		title: "Export levelled spheres", suffix: "-sphere", formats: []out.Format{out.Pictures},
		note: "Level, with north in the middle, and tagged so that other viewers open them as spheres.",
		rows: []*widget.FormItem{
			widget.NewFormItem("Points", points), widget.NewFormItem("Picture", kind), widget.NewFormItem("As", shape),
			widget.NewFormItem("Width in pixels", width), widget.NewFormItem("Grid convergence", convergence), widget.NewFormItem("Location", location),
		},
		options: func(string) (o out.Options, err error) {
			o = out.Options{Point: point.Name, AllPoints: second(points), Virtual: second(kind), Cube: second(shape), Location: location.Checked}
			if text := strings.TrimSpace(width.Text); text != "" {
				if o.Width, err = strconv.Atoi(text); err != nil {
					return o, errors.New("the width is a whole number of pixels")
				}
			}
			o.Convergence, err = parseOptionalNumber(convergence.Text)
			return o, err
		},
	})
}
