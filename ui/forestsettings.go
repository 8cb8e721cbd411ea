package ui

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"fyne.io/fyne/v2/widget"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/prose"
	"plotsphere/scene/render"
	"plotsphere/scene/render/sheet"
	"plotsphere/scene/species"
	"plotsphere/sphere/work"
	"plotsphere/ui/sound"
)

// forestSettings is how the user wants the virtual forest to look. None of it is stored.
type forestSettings struct {
	detail                  render.Detail
	overcast, mist, leafOff bool

	// These belong to the walk: beside a photo, they would show what was never measured.
	plants, surroundings, wind, sound bool
}

// forestStyle returns the look of the forest for the walk, or for the comparison.
func (w *Window) forestStyle(walking bool) render.View {
	s := w.settings
	style := render.View{Detail: s.detail, LeafOff: s.leafOff, Light: render.Light{Overcast: s.overcast}}
	if s.mist {
		style.Light.Mist = 0.55
	}
	if walking {
		style.Plants, style.Surroundings = s.plants, s.surroundings
		if s.wind {
			style.Wind, style.Time = 0.7, w.stage.clock
		}
	}
	return w.doc.Dress(style, w.visitID)
}

// setSound starts or stops the forest's sound. A machine without a sound device only says so.
func (w *Window) setSound(on bool) {
	w.settings.sound = on
	w.jobs.runThen("Opening the sound device", func(context.Context, work.Progress) (func(), error) {
		return nil, sound.Set(on)
	}, func(err error) {
		w.settings.sound = false
		w.status.say(prose.Sentence(err.Error()))
	})
}

func (w *Window) askForSite() {
	latitude, longitude := newEntry("", "48.6 (south is negative)"), newEntry("", "19.1 (west is negative)")
	if site := w.doc.Site; site != nil {
		latitude.Text, longitude.Text = fmt.Sprint(site.Latitude), fmt.Sprint(site.Longitude)
	}
	w.ask(question{
		title: "Location", confirm: "Set",
		note: "With the plot's location, the virtual forest is lit by the sun of each photo's date and time. Leave both empty to remove it.",
		rows: []*widget.FormItem{widget.NewFormItem("Latitude °", latitude), widget.NewFormItem("Longitude °", longitude)},
		submit: func() (err error) {
			var site *photos.Site
			if strings.TrimSpace(latitude.Text+longitude.Text) != "" {
				site = new(photos.Site)
				if site.Latitude, err = prose.Number(latitude.Text); err != nil {
					return err
				}
				if site.Longitude, err = prose.Number(longitude.Text); err != nil {
					return err
				}
			}
			return w.project.Apply(photos.SetSite(site))
		},
	})
}

func (w *Window) askForModel() {
	form := &widget.Select{Options: formNames()}
	if form.SetSelectedIndex(0); w.selectedTree() != nil {
		form.SetSelectedIndex(int(w.selectedTree().Form) - 1)
	}
	file := newPathEntry("", "an .ac or .obj file; empty for the built-in tree")
	w.ask(question{
		title: "Your own tree model", confirm: "Use",
		note: "Every tree of the form is drawn with your AC3D or OBJ model, stretched to its height and crown width. The model is copied into the project.",
		rows: []*widget.FormItem{widget.NewFormItem("Form", form), file.row("Model", w.chooseFile(".ac", ".obj"))},
		submit: func() error {
			project, chosen, path := w.project, species.Form(form.SelectedIndex()+1), file.path()
			if err := mustExist(file); err != nil {
				return err
			}
			w.jobs.run("Loading the model of "+chosen.String(), func(context.Context, work.Progress) (func(), error) {
				edit, err := project.StoreModel(chosen, path)
				return func() { w.apply(edit) }, err
			})
			return nil
		},
	})
}

func (w *Window) askToSaveForms() {
	const scale = 2
	suggested := filepath.Join(w.lastFolder(), "tree-forms.jpg")
	w.askToSavePicture("Sheet of the tree forms", "A picture of the 30 tree forms at each level of detail.", suggested, func(ctx context.Context, path string) error {
		pixels, err := sheet.Draw(ctx, scale, nil)
		if err != nil {
			return err
		}
		return imagefile.Save(path, pixels, imagefile.Metadata{})
	})
}
