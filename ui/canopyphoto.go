package ui

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/canopy"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/prose"
	"plotsphere/photos/view"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
	"plotsphere/ui/viewport"
)

// photoCanopy is the dialog that measures the canopy in one photo, outside any project.
type photoCanopy struct {
	*skyView
	w       *Window
	paths   []string
	analyse func(context.Context, canopy.Upward, canopy.Grid) (*photos.SkyPhoto, error)

	upward    canopy.Upward
	threshold int
	photo     photos.SkyPhoto
	problem   string

	fisheye     *fyne.Container
	circle, top *field
	fov         *field
	lens        *widget.Select
}

// showCanopyOf measures a sphere or an upward fish-eye.
func (w *Window) showCanopyOf(path string) {
	w.showPhotoCanopy([]string{path}, func(ctx context.Context, upward canopy.Upward, grid canopy.Grid) (*photos.SkyPhoto, error) {
		return photos.AnalysePhoto(ctx, path, upward, grid, 0)
	})
}

// canopyOfShot measures the lone sphere that is open.
func (w *Window) canopyOfShot() {
	shot := w.shot
	w.showPhotoCanopy(shot.Paths, func(ctx context.Context, _ canopy.Upward, grid canopy.Grid) (*photos.SkyPhoto, error) {
		analysis, err := canopy.Analyse(ctx, photos.ShotSky(shot), grid, 0)
		return &photos.SkyPhoto{Path: shot.Paths[0], Analysis: analysis}, err
	})
}

func (w *Window) showPhotoCanopy(paths []string, analyse func(context.Context, canopy.Upward, canopy.Grid) (*photos.SkyPhoto, error)) {
	ctx, stop := context.WithCancel(w.ctx)
	unfocus := func() { w.Canvas().Unfocus() }
	p := &photoCanopy{skyView: newSkyView(w, viewport.New(ctx, w.post, fyne.NewSize(320, 240)), unfocus), w: w, paths: paths, analyse: analyse}
	p.pane.Input, p.sheet.PhotoCaption = p.input(), oneLine(filepath.Base(paths[0]))
	p.setThreshold = func(threshold int) { p.threshold = threshold; p.refresh() }
	p.setGrid = func(grid canopy.Grid) { p.grid = grid; p.measure() }
	p.newFisheyeForm(unfocus)
	var box *dialog.CustomDialog
	buttons := container.NewGridWithColumns(3, widget.NewButton("Table…", p.askToExport), widget.NewButton("Picture…", p.askForPicture), widget.NewButton("Close", func() { box.Hide() }))
	controls := container.NewVScroll(besideScrollBar(container.NewVBox(p.figures, p.gridForm, p.fisheye)))
	side := atLeastWide(sidebarWidth, container.NewBorder(nil, buttons, nil, nil, controls))
	box = dialog.NewCustomWithoutButtons("Canopy", container.NewBorder(nil, nil, nil, side, p.pane), w)
	box.SetOnClosed(func() {
		stop()
		w.jobs.cancel(measuringPhoto)
	})
	w.present(box)
	box.Resize(w.Canvas().Size().Subtract(fyne.NewSquareSize(8)))
	p.measure()
}

func (p *photoCanopy) newFisheyeForm(done func()) {
	p.circle = newField(func(text string) {
		var numbers []float64
		for part := range strings.FieldsSeq(strings.NewReplacer(",", " ", ";", " ").Replace(text)) {
			number, err := prose.Number(part)
			if err != nil {
				p.complain(err)
				return
			}
			numbers = append(numbers, number)
		}
		if len(numbers) != 3 && len(numbers) != 0 {
			p.complain(errors.New("write the circle as X, Y, RADIUS, or leave it empty to have it found"))
			return
		}
		numbers = append(numbers, 0, 0, 0)
		p.upward.Circle = stitch.Circle{X: numbers[0], Y: numbers[1], Radius: numbers[2]}
		p.measure()
	}, done)
	p.circle.PlaceHolder = "X, Y, RADIUS in pixels"
	p.fov = numberField(p.w.shell, done, func(degrees float64) { p.upward.FOV = degrees; p.measure() })
	p.top = numberField(p.w.shell, done, func(degrees float64) { p.upward.Top = degrees; p.measure() })
	p.lens = widget.NewSelect(sphere.LensNames(), func(name string) { p.upward.Lens = name; p.measure() })
	p.fisheye = container.New(layout.NewFormLayout(), widget.NewLabel("Lens"), p.lens, widget.NewLabel("Circle"), p.circle,
		widget.NewLabel("Across it (°)"), p.fov, widget.NewLabel("Top faces (°)"), p.top)
}

const measuringPhoto = "Measuring the photo's canopy"

func (p *photoCanopy) measure() {
	upward, grid := p.upward, p.grid
	p.sheet.Notice = measuringCanopy + "…"
	p.w.jobs.runThen(measuringPhoto, func(ctx context.Context, _ work.Progress) (func(), error) {
		photo, err := p.analyse(ctx, upward, grid)
		return func() {
			p.photo, p.problem = *photo, ""
			p.refresh()
		}, err
	}, p.complain)
	p.refresh()
}

// complain takes the figures away, which would not be those of the settings on show.
func (p *photoCanopy) complain(err error) {
	p.problem, p.sheet.Notice, p.photo.Analysis = err.Error(), "The canopy cannot be measured like this", nil
	p.refresh()
}

func (p *photoCanopy) refresh() {
	remarks := p.photo.Remarks
	if p.sheet.Photo = p.photo.Analysis; p.sheet.Photo != nil {
		p.sheet.Photo = p.sheet.Photo.WithThreshold(p.threshold)
	}
	found := cmp.Or(p.photo.Found, &canopy.Found{Lens: p.upward.Lens})
	if p.problem != "" {
		remarks = []string{p.problem}
	} else if found.CircleSource != "" {
		remarks = append([]string{found.String()}, remarks...)
	}
	p.showFigures(p.threshold != 0, true, nil, remarks)
	p.showGrid(p.grid, true)
	show(p.fisheye, p.photo.Found != nil || p.problem != "")
	if circle := cmp.Or(p.upward.Circle, found.Circle); circle.Radius != 0 {
		p.circle.show(fmt.Sprintf("%.0f, %.0f, %.0f", circle.X, circle.Y, circle.Radius))
	}
	p.fov.show(fmt.Sprint(cmp.Or(p.upward.FOV, 180)))
	p.top.show(fmt.Sprint(p.upward.Top))
	p.lens.Selected = cmp.Or(p.upward.Lens, found.Lens)
	p.lens.Refresh()
	p.pane.Paint(p.painter())
}

func (p *photoCanopy) askToExport() {
	overhead := photos.OverheadOf(filepath.Base(p.paths[0]), nil, "", p.sheet.Photo, nil)
	p.w.askToSaveTable(p.paths, canopyOffers(nil, func(context.Context) ([]photos.Overhead, error) { return []photos.Overhead{overhead}, nil })...)
}

func (p *photoCanopy) askForPicture() {
	sheet, path := p.sheet, newPathEntry(strings.TrimSuffix(p.paths[0], filepath.Ext(p.paths[0]))+"-canopy.png", ".png, .jpg or .tif")
	p.w.ask(question{title: "Export the picture", confirm: "Export", rows: []*widget.FormItem{path.row("File", path.inFolder(p.w))}, submit: func() error {
		target := path.path()
		err := imagefile.CheckOutput(target, p.paths...)
		if err == nil {
			p.w.write(target, func(ctx context.Context) error { return sheet.Save(ctx, target, view.CanopySheetSize) })
		}
		return err
	}})
}
