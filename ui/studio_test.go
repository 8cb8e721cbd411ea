package ui

import (
	"image"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"plotsphere/photos/imagefile"
	"plotsphere/photos/studio"
	"plotsphere/stitch/testcamera"
)

const ownLesson = `title = "Turning"
faultless = true
set = { figure = "camera" }
[[step]]
task = "Turn too far."
goal = { cost_deg = "1.9 to 2.1" }
solution = { turn = 2 }
[[step]]
set = { tilt = 3 }
task = "How far out?"
ask = "cost_deg"
within = 0.1
`

func TestStudioLeadsThroughOwnLessonOnOwnPhoto(t *testing.T) {
	dir, h := t.TempDir(), newHarness(t)
	lesson, photo := filepath.Join(dir, "turning.toml"), filepath.Join(dir, "sphere.jpg")
	if err := os.WriteFile(lesson, []byte(ownLesson), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := imagefile.Save(photo, testcamera.World{}.Sphere(512), imagefile.Metadata{}); err != nil {
		t.Fatal(err)
	}
	h.choose("Teaching studio")
	w := h.studio
	t.Cleanup(w.Close)
	button := func(text string) *widget.Button { return h.button(w.lessons.card.Content, text) }
	w.open([]string{photo})
	w.lessons.open(lesson)
	h.until("the files", func() bool { return len(w.jobs.running) == 0 })
	w.Canvas().Capture()
	h.until("the figure", func() bool { return w.picture != nil })
	if w.lessons.card.Next(); !button("Next").Disabled() || w.state[studio.Tilt] != 0 {
		t.Fatal("a step can be left before it is done")
	}

	within[*studioSlider](w.controls.settings[studio.Turn].content)[0].SetValue(-2)
	h.until("the check", func() bool { return !button("Next").Disabled() })
	test.Tap(button("Next"))
	h.until("the next figure", func() bool { return w.picture.Readings["cost_deg"] > 2.5 })
	entry := within[*widget.Entry](w.lessons.card.Content)[0]
	if entry.OnSubmitted("2"); !button("Finish").Disabled() {
		t.Error("a wrong answer is accepted")
	}
	entry.OnSubmitted("3,0°")
	test.Tap(button("Finish"))
	w.lessons.begin(w.lessons.all[len(w.lessons.all)-1])
	if w.press(fyne.KeyPageDown); w.state[studio.Turn] != 2 || w.state[studio.Tilt] != 0 {
		t.Errorf("Page Down on a step that is not done gives %v", w.state)
	}
	w.lessons.showList()
	if w.lessons.following() || !slices.Contains(w.app.Preferences().StringList(finishedKey), "Turning") {
		t.Error("the lesson is not finished")
	}

	w.askToExport()
	slide, dialog := filepath.Join(dir, "slide.png"), w.Canvas().Overlays().Top()
	name := within[*dialogEntry](dialog)[0]
	name.SetText(slide)
	name.OnSubmitted("")
	h.until("the export", func() bool { return len(w.jobs.running) == 0 })
	if written, err := imagefile.ReadMetadata(slide); err != nil || written.Size != image.Pt(1920, 1080) {
		t.Errorf("the slide is %v: %v", written.Size, err)
	}
}
