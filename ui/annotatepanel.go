package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/prose"
)

// drawPanel has the tools, and the details of the selected annotation.
type drawPanel struct {
	*annotateMode
	tools             []*widget.Button
	next, label       *widget.Select
	tree, note, taped *field
	likely            *widget.Button
	parts             []*widget.Button
	nextRow, details  *fyne.Container
	level             *widget.Check
	remarks           *widget.Label
	controls          []fyne.Disableable
	inFields          *photos.Annotation
	typing            bool
}

func newDrawPanel(a *annotateMode) *panel {
	p, w := &drawPanel{annotateMode: a, remarks: smallPrint()}, a.w
	tools, buttons := container.NewGridWithColumns(len(drawingTools)), container.NewHBox()
	for _, tool := range drawingTools {
		p.tools = append(p.tools, widget.NewButton(tool.name, func() { a.setTool(tool.shape); w.focusStage() }))
		tools.Add(p.tools[len(p.tools)-1])
	}
	for _, tool := range partTools {
		p.parts = append(p.parts, widget.NewButton(tool.name, func() { a.askForPart(tool.part); w.refresh() }))
		buttons.Add(p.parts[len(p.parts)-1])
	}
	remove := widget.NewButton("Delete", func() { a.delete(); w.focusStage() })
	buttons.Objects = append(buttons.Objects, layout.NewSpacer(), remove)

	p.next = w.newChoice(func(i int) { a.label = w.doc.Drawn().Labels[i].Name })
	p.label = w.newChoice(func(i int) { a.relabel(w.doc.Drawn().Labels[i].Name) })
	p.tree = p.liveField("link the annotation", "its number, or any name", func(one *photos.Annotation, text string) { one.Tree = text })
	p.note = p.liveField("change the note", "", func(one *photos.Annotation, text string) { one.Note = text })
	p.taped = p.liveField("set the taped range", "level metres to its centre", func(one *photos.Annotation, text string) {
		if metres, err := prose.Number(cmp.Or(text, "0")); err == nil {
			one.Taped = metres
		} else {
			w.status.say(prose.Sentence(err.Error()))
		}
	})
	p.likely = &widget.Button{Text: "Likely", Icon: theme.MenuDropDownIcon(), IconPlacement: widget.ButtonIconTrailingText, OnTapped: p.offerLinks}
	p.level = widget.NewCheck("The ground is level: take ranges from feet", func(level bool) {
		if level != w.doc.Drawn().LevelGround {
			w.apply(photos.SetLevelGround(level))
			w.focusStage()
		}
	})
	p.controls = []fyne.Disableable{p.level, p.next, p.label, p.tree, p.note, p.taped, p.likely, remove}
	form := container.New(layout.NewFormLayout(), widget.NewLabel("Label"), p.label, widget.NewLabel("Tree"), container.NewBorder(nil, nil, nil, p.likely, p.tree),
		widget.NewLabel("Note"), p.note, widget.NewLabel("Tape"), p.taped)
	p.nextRow, p.details = container.NewBorder(nil, nil, widget.NewLabel("Draw as"), nil, p.next), container.NewVBox(widget.NewSeparator(), form, buttons, p.level)
	return &panel{"Draw", scrolling(tools, p.nextRow, p.details, p.remarks), p.refresh}
}

// liveField returns a field that is saved with every letter, and undone as a whole.
func (p *drawPanel) liveField(name, placeHolder string, set func(one *photos.Annotation, text string)) *field {
	f := newField(nil, p.w.focusStage)
	f.PlaceHolder = placeHolder
	f.OnChanged = func(text string) {
		if chosen := p.chosen(); chosen != nil && chosen.Annotation == p.inFields && text != f.shown {
			f.shown, p.typing = text, true
			p.change(name, name, func(one *photos.Annotation) { set(one, strings.TrimSpace(text)) })
			p.typing = false
		}
	}
	return f
}

func (p *drawPanel) offerLinks() {
	chosen, menu := p.chosen(), fyne.NewMenu("")
	for _, link := range p.likelyLinks(chosen) {
		menu.Items = append(menu.Items, fyne.NewMenuItem(oneLine(link.Description), func() {
			p.link(chosen, link)
			p.w.post(p.w.focusStage)
		}))
	}
	if len(menu.Items) == 0 {
		p.w.status.say("No tree of the census, and no stem marked from another placed point, lies in this direction")
		return
	}
	widget.ShowPopUpMenuAtRelativePosition(menu, p.w.Canvas(), fyne.NewPos(0, p.likely.Size().Height), p.likely)
}

func (p *drawPanel) refresh() {
	drawn, chosen := p.w.doc.Drawn(), p.chosen()
	var names []string
	for _, label := range drawn.Labels {
		names = append(names, oneLine(strings.TrimSpace(label.Key+"  "+label.Name)))
	}
	for i, tool := range drawingTools {
		emphasise(p.tools[i], tool.shape == p.tool, widget.MediumImportance)
		enable(p.tools[i], p.w.editable())
	}
	for _, control := range p.controls {
		enable(control, p.w.editable())
	}
	setChoice(p.next, names, drawn.LabelIndex(p.nextLabel()))
	show(p.nextRow, p.tool != "")
	if show(p.details, chosen != nil); chosen == nil {
		setText(p.remarks, p.overview())
		return
	}
	show(p.level, !p.w.doc.HasTerrain())
	p.level.SetChecked(drawn.LevelGround)
	setChoice(p.label, names, drawn.LabelIndex(chosen.Label))
	for i, tool := range partTools {
		show(p.parts[i], p.canMarkPart())
		emphasise(p.parts[i], tool.part == p.part, widget.MediumImportance)
	}
	taped := map[bool]string{true: fmt.Sprint(chosen.Taped)}[chosen.Taped > 0]
	for f, text := range map[*field]string{p.tree: chosen.Tree, p.note: chosen.Note, p.taped: taped} {
		if !p.typing && (p.w.Canvas().Focused() != f || chosen.Annotation != p.inFields) { // what is being typed stays as it is typed
			f.show(text)
		}
	}
	p.inFields = chosen.Annotation
	var lines []string
	for _, remark := range slices.Backward(p.all().Measure(chosen).Remarks) { // the particular first, since few lines fit
		lines = append(lines, prose.Sentence(remark))
	}
	setText(p.remarks, strings.Join(append(lines, signature(chosen)), "\n"))
}

// overview is what the panel says while nothing is selected.
func (p *drawPanel) overview() string {
	text := "Choose a tool and click in the photo; drag to look around. Z zooms to the source pixels, and G lifts the shadows."
	if all := len(p.all().All); all > 0 {
		here := len(p.all().Select(photos.Filter{Visit: cmp.Or(p.w.visitID, "none")}))
		text = fmt.Sprintf("This photo has %s, and the project %d. %s", photos.Counted(here, "annotation"), all, text)
	}
	if detached := len(p.all().Select(photos.Filter{Detached: true})); detached > 0 {
		text += fmt.Sprintf("\n\nNo visit has the photos of %s. They are kept in the list, and return with their photos.", photos.Counted(detached, "annotation"))
	}
	return text
}

func signature(p *photos.Placed) string {
	if p.Time.IsZero() {
		return p.Observer
	}
	return strings.TrimPrefix(p.Observer+", "+p.Time.Local().Format("2006-01-02 15:04"), ", ")
}

func describeAnnotation(p *photos.Placed) string {
	return strings.Join(slices.DeleteFunc([]string{p.Title(), p.Note, signature(p)}, func(part string) bool { return part == "" }), "  ·  ")
}
