package course

import (
	"io/fs"
	"testing"

	"plotsphere/photos/studio"
	"plotsphere/sphere/must"
)

func FuzzLesson(f *testing.F) {
	for _, name := range must.Get(fs.Glob(Files(), "*")) {
		f.Add(string(must.Get(fs.ReadFile(Files(), name))))
	}
	f.Add("title='a'\n[[step]]\ntask='b'\nask='zoom'\nwithin=1\nset={case=2,lens='equisolid'}")
	f.Add("title='a'\n[[step]]\ntask='b'\nchoices=['', 'c']")
	f.Fuzz(func(t *testing.T, content string) {
		lesson, err := parse("fuzzed", content)
		if err != nil {
			return
		}
		for _, step := range lesson.Steps {
			for key, setting := range studio.Settings {
				for _, value := range []float64{step.Start[key], step.Solution[key]} {
					if !(value >= setting.Min && value <= setting.Max) || setting.Format(value) == "" {
						t.Errorf("%s is %g", setting.Name, value)
					}
				}
			}
			if view := (View{State: step.Start}); len(step.Choices) > 0 && (step.Answer(view) == "" || !step.Accepts(step.Answer(view), view)) {
				t.Errorf("Show me cannot answer %q", step.Choices)
			}
		}
	})
}
