package ui

import (
	"context"
	"image"
	"path/filepath"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/demo"
	"plotsphere/ui/viewport"
)

const tagline = "Stand inside a spherical photo of your plot, beside the virtual forest drawn from the same point."

// startPage is what the window shows while nothing is open.
type startPage struct {
	w       *Window
	content *fyne.Container
	recent  *fyne.Container
	listed  []string
	offers  *fyne.Container
	job     *jobView // in their place, while one of them is being carried out
}

func newStartPage(w *Window) *startPage {
	const width = 400
	s := &startPage{w: w, recent: container.NewVBox(), job: newJobView(width, container.NewVBox)}
	s.job.stage.Truncation = fyne.TextTruncateEllipsis
	logo := canvas.NewImageFromResource(icon)
	logo.FillMode = canvas.ImageFillContain
	logo.SetMinSize(fyne.NewSquareSize(46))
	title := &widget.Label{Text: "Plotsphere", SizeName: theme.SizeNameHeadingText, TextStyle: fyne.TextStyle{Bold: true}}
	offer := func(text string, picture fyne.Resource, importance widget.Importance, run func()) fyne.CanvasObject {
		button := &widget.Button{Text: text, Icon: picture, Importance: importance, Alignment: widget.ButtonAlignLeading, OnTapped: run}
		return container.NewGridWrap(fyne.NewSize(width, 36), button)
	}
	s.offers = container.NewVBox(
		offer("Open the demo", theme.MediaPlayIcon(), widget.HighImportance, w.openDemo),
		offer("New project…", theme.FolderNewIcon(), widget.MediumImportance, func() { w.askForProject("", "") }),
		offer("Open a project…", theme.FolderOpenIcon(), widget.MediumImportance, w.chooseProject),
		offer("Open photos: a fish-eye pair or a sphere…", theme.MediaPhotoIcon(), widget.MediumImportance, w.askForShot),
		offer("Stitch a folder of photos…", theme.GridIcon(), widget.MediumImportance, w.chooseFolderToPair),
		offer("Teaching studio: lessons and exercises", theme.HelpIcon(), widget.MediumImportance, w.openStudio),
		quietLabel("Or drop a project, photos or a tree table on this window."),
		s.recent,
	)
	column := container.NewVBox(container.NewHBox(logo, title), paragraph(tagline, width), widget.NewLabel(""), s.offers, s.job.content)
	picture := viewport.New(w.ctx, w.post, fyne.NewSize(100, 100))
	picture.Paint(func(ctx context.Context, request viewport.Request) (viewport.Frame, error) {
		if request.Hurry {
			request.Size = request.Size.Add(image.Pt(2, 2)).Div(3)
		}
		pixels, err := demo.Poster(ctx, request.Size)
		return viewport.Frame{Image: pixels, Rough: request.Hurry}, err
	})
	scroll := container.NewVScroll(container.NewVBox(layout.NewSpacer(), container.New(layout.NewCustomPaddedLayout(12, 12, 44, 44), column), layout.NewSpacer()))
	s.content = tightBorder(nil, nil, scroll, picture)
	return s
}

func (s *startPage) showJob(j *job) {
	if s.job.show(j); s.offers.Visible() != (j == nil) {
		show(s.offers, j == nil)
		s.content.Refresh()
	}
}

func (s *startPage) refresh() {
	recent := s.w.recentProjects()
	if slices.Equal(recent, s.listed) {
		return
	}
	s.listed = recent
	s.recent.Objects = []fyne.CanvasObject{widget.NewLabel(""), &widget.Label{Text: "Recent projects", TextStyle: fyne.TextStyle{Bold: true}}}
	for _, dir := range recent {
		link := &widget.Hyperlink{Text: filepath.Base(dir), Truncation: fyne.TextTruncateEllipsis, OnTapped: func() { s.w.openProject(dir, nil) }}
		place := quietLabel(filepath.Dir(dir))
		place.Truncation = fyne.TextTruncateEllipsis
		s.recent.Add(container.NewGridWithColumns(2, link, place))
	}
	s.content.Refresh()
}
