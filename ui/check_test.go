package ui

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"plotsphere/photos/check"
	"plotsphere/photos/view"
	"plotsphere/scene/render"
)

func TestAPersonGivesVerdictsWithoutACheck(t *testing.T) {
	h := newHarness(t, smallProject(t))
	c := h.stage.check
	h.choose("Check")
	h.click(render.Stem, 1)
	h.press(fyne.KeyA)
	if decided := c.verdicts().Of(1); decided.Final() != check.Absent || decided.Decision.By != h.observer() || len(c.verdicts().Queue()) != 1 {
		t.Fatalf("the clicked tree became %+v", decided)
	}
	for key, layout := range map[fyne.KeyName]view.Layout{fyne.Key3: view.Swipe, fyne.Key5: view.Blend, fyne.Key2: view.PhotoOnly} {
		if h.press(key); h.stage.pictured.Layout != layout {
			t.Errorf("%s shows layout %d", key, h.stage.pictured.Layout)
		}
	}
	if h.press(fyne.KeyBackspace); len(c.verdicts().Cases) != 0 {
		t.Error("the decision was not withdrawn")
	}
	if h.choose("Undo"); c.verdicts().Of(1).Final() != check.Absent {
		t.Error("Undo did not bring it back")
	}
}

func TestARunningCheckSaysSoAndCannotBeStartedAgain(t *testing.T) {
	h := newHarness(t, smallProject(t))
	c := h.stage.check
	if c.runCheck(check.Defaults); c.canCheck() || !strings.Contains(c.tally(0), "meanwhile") {
		t.Errorf("the check can be started again, and the panel says %q", c.tally(0))
	}
	h.until("the check", c.canCheck)
	if text := c.tally(0); !strings.Contains(text, "3 unchecked") {
		t.Errorf("afterwards it says %q", text)
	}
}
