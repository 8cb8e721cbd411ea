package ui

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/prose"
	"plotsphere/scene"
	"plotsphere/scene/diagram"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/scene/sketch"
	"plotsphere/ui/viewport"
)

// importPreview shows what a reading gave: the map and the problems by line; or why it failed.
type importPreview struct {
	content  *fyne.Container
	close    context.CancelFunc
	headline *widget.Label
	failure  *widget.Label
	pane     *viewport.Pane
	sheet    diagramSheet[*plot.Census]
	list     *widget.List
	remarks  []remark
}

// remark is a line of the list: a note, or a problem and where it is.
type remark struct {
	where, text string
	problem     bool
}

func newImportPreview(w *Window) *importPreview {
	ctx, stop := context.WithCancel(w.ctx)
	p := &importPreview{
		close: stop, pane: viewport.New(ctx, w.post, fyne.NewSize(240, 160)),
		headline: &widget.Label{TextStyle: fyne.TextStyle{Bold: true}, Truncation: fyne.TextTruncateEllipsis},
		failure:  &widget.Label{Wrapping: fyne.TextWrapWord, Importance: widget.DangerImportance},
	}
	p.list = widget.NewList(func() int { return len(p.remarks) }, func() fyne.CanvasObject {
		where := &widget.Label{SizeName: theme.SizeNameCaptionText}
		return container.NewBorder(nil, nil, atLeastWide(84, where), nil, &widget.Label{SizeName: theme.SizeNameCaptionText, Wrapping: fyne.TextWrapWord})
	}, p.fill)
	p.list.OnSelected, p.list.HideSeparators = p.list.Unselect, true
	p.pane.Hide()
	split := container.NewVSplit(container.NewStack(p.pane, p.failure), p.list)
	split.Offset = 0.74
	p.content = container.NewBorder(p.headline, nil, nil, nil, split)
	return p
}

func (p *importPreview) fill(index int, row fyne.CanvasObject) {
	parts, r := row.(*fyne.Container).Objects, p.remarks[index]
	text, where := parts[0].(*widget.Label), parts[1].(*fyne.Container).Objects[1].(*widget.Label)
	if where.Importance = widget.LowImportance; r.problem {
		where.Importance = widget.DangerImportance
	}
	where.SetText(r.where)
	text.SetText(prose.Sentence(withoutOptions(r.text)))
	p.list.SetItemHeight(index, text.MinSize().Height)
}

func (p *importPreview) show(r importResult) {
	p.remarks = nil
	p.addProblems("Line", r.trees.Problems)
	var targets []diagram.Target
	if r.points != nil {
		for _, note := range r.points.Notes { // its own tab may never be opened
			p.remarks = append(p.remarks, remark{"Field sheet", note, false})
		}
		p.addProblems("Sheet line", r.points.Problems)
		for _, point := range r.points.Points {
			targets = append(targets, diagram.Target{Name: point.Name, At: point.Position})
		}
	}
	if p.remarks == nil && r.err == nil {
		p.remarks = []remark{{"", "no line has a problem", false}}
	}
	p.list.Refresh()
	p.list.ScrollToTop()
	show(p.pane, r.err == nil)
	show(p.failure, r.err != nil)
	if r.err != nil {
		p.explain(r.err)
		return
	}
	census := r.trees.Census
	size := plot.Bounds(census.Positions()).Size()
	headline := fmt.Sprintf("%d trees over %.0f × %.0f m  ·  mean living diameter %.1f cm", len(census.Trees), size.X, size.Y, r.summary.MeanDiameterCM)
	if census.Label != "" {
		headline = census.Label + "  ·  " + headline
	}
	if count := len(r.trees.Problems); count == 1 {
		headline += "  ·  1 problem"
	} else if count > 1 {
		headline += fmt.Sprintf("  ·  %d problems", count)
	}
	p.headline.SetText(headline)
	p.pane.Paint(p.painter(r.trees.Plot, census, targets))
}

func (p *importPreview) explain(err error) {
	p.headline.SetText("It cannot be imported like this")
	message := err.Error()
	if path, cause, ok := strings.Cut(message, ": "); ok && filepath.IsAbs(path) {
		message = filepath.Base(path) + ": " + cause
	}
	if plain := withoutOptions(message); plain != message {
		message = prose.Sentence(plain) + "\n\nChoose or confirm it on the left"
	}
	p.failure.SetText(prose.Sentence(message))
}

func (p *importPreview) addProblems(line string, problems []plotfile.Problem) {
	for _, problem := range problems {
		p.remarks = append(p.remarks, remark{fmt.Sprint(line, " ", problem.Line), problem.Message, true})
	}
}

func (p *importPreview) painter(of *plot.Plot, census *plot.Census, targets []diagram.Target) viewport.Painter {
	stand, marks := diagram.Stand{Palette: palette()}, diagram.Marks{Targets: targets}
	return func(ctx context.Context, request viewport.Request) (viewport.Frame, error) {
		if stand.Forest == nil {
			stand.Forest = scene.New(of, census)
		}
		view := diagram.FitMap(of, logicalSize(request), targets)
		return p.sheet.paint(request, census, stand, func(canvas sketch.Canvas, stand diagram.Stand) error {
			return stand.DrawCrowns(ctx, canvas, view, 0.3)
		}, func(canvas sketch.Canvas) { marks.Draw(canvas, view, stand.Palette) })
	}
}
