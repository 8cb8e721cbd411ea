package course

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"plotsphere/photos/studio"
	"plotsphere/scene/diagram"
)

func rehearse(t *testing.T, lessons ...*Lesson) string {
	t.Helper()
	request := studio.Request{Source: studio.DemoSource(), Size: studio.SlideSize.Div(4), Palette: diagram.Light}
	remarks, err := Rehearse(t.Context(), lessons, request, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(remarks, "\n")
}

func TestBuiltInLessonsCanBeFollowed(t *testing.T) {
	if remarks := rehearse(t, BuiltIn()...); remarks != "" || len(BuiltIn()) != 8 {
		t.Errorf("of %d lessons:\n%s", len(BuiltIn()), remarks)
	}
}

const head = "title = 'Turning'\nfaultless = true\nset = { figure = 'Camera' }\n[[step]]\ntask = 'Do it.'\n"

func mustParse(t *testing.T, step string) *Lesson {
	t.Helper()
	lesson, err := parse("own", head+step)
	if err != nil {
		t.Fatal(err)
	}
	return lesson
}

func TestRehearsalNamesStepsThatCannotBeDone(t *testing.T) {
	remarks := rehearse(t, mustParse(t, "goal = { cost_deg = '3 to 4' }\nsolution = { turn = 1.5 }\n"+
		"[[step]]\ntask = 'Again.'\ngoal = { turn = '-1 to 1' }\nsolution = { turn = 1 }"))
	if want := "own, step 1: its solution does not reach its goal: cost_deg is 1.5\nown, step 2: its goal is met before"; !strings.HasPrefix(remarks, want) {
		t.Errorf("got %q, want %q", remarks, want)
	}
}

func TestTypedAnswers(t *testing.T) {
	step := mustParse(t, "ask = 'on_seam_cm'\nwithin = 0.5").Steps[0]
	view := View{Readings: map[studio.Reading]float64{"on_seam_cm": -13.44}}
	for answer, want := range map[string]bool{"-13.4": true, "−13,2 cm": true, "-13": true, "13.4": false, "-14": false, "": false, "NaN": false} {
		if step.Accepts(answer, view) != want {
			t.Errorf("%q is taken as %v", answer, !want)
		}
	}
	if step.Accepts("0", View{}) {
		t.Error("an answer is accepted while the figure shows no number")
	}
}

func TestFaultyFilesNameTheirFault(t *testing.T) {
	for step, cause := range map[string]string{
		"":                                   "step 1: it needs exactly one check",
		"goal = { turn = 2 }":                "needs a solution",
		"gaol = { turn = 2 }":                `"step.gaol" is not a field`,
		"choices = ['a', 'b']\nanswer = 'c'": "none of its choices",
		"ask = 'flow'\nwithin = 1":           "this figure's readings, [cost_deg",
		"ask = 'cost_deg'":                   "needs within",
		"set = { turn = 40.5 }":              `turn cannot be "40.5"; give -5 to 5°`,
		"goal = {turn='3 to 2'}\nsolution={turn=2}": "the smaller number first",
		"text = 'unfinished":                        "line 6",
	} {
		path := filepath.Join(t.TempDir(), "own.toml")
		if err := os.WriteFile(path, []byte("\ufeff"+head+step), 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := Read(path); err == nil || !strings.Contains(err.Error(), cause) || !strings.Contains(err.Error(), path) {
			t.Errorf("%q gives %v, want %q", step, err, cause)
		}
	}
}

func TestAcceptedSettingsAreInRange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := rapid.SampledFrom(studio.Settings[:]).Draw(t, "setting").Name
		text := rapid.OneOf(rapid.StringMatching(`-?[0-9]{1,3}(\.[0-9])?`), rapid.SampledFrom([]string{"nan", "inf", "true", "[1]", "'on'", "'flow'", "{a=1}"})).Draw(t, "value")
		lesson, err := parse("own", head+"choices = ['a']\nanswer = 'a'\nset = { "+name+" = "+text+" }")
		for key, setting := range studio.Settings {
			if err == nil && !(lesson.Steps[0].Start[key] >= setting.Min && lesson.Steps[0].Start[key] <= setting.Max) {
				t.Fatalf("%s is %g", setting.Name, lesson.Steps[0].Start[key])
			}
		}
	})
}
