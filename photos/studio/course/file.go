package course

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"

	"plotsphere/photos/prose"
	"plotsphere/photos/studio"
	"plotsphere/sphere/safefile"
)

//go:embed lessons/*.toml
var builtIn embed.FS

// Files returns the built-in lessons' files, which a lecturer's own can start from.
func Files() fs.FS {
	files, _ := fs.Sub(builtIn, "lessons") // the name is valid
	return files
}

// BuiltIn returns the lessons that come with the program, in their order.
func BuiltIn() (lessons []*Lesson) {
	names, _ := fs.Glob(Files(), "*") // the pattern is valid
	for _, name := range names {
		lesson, err := read(Files(), name)
		if err != nil {
			panic(err) // they are compiled in, and tested
		}
		lessons = append(lessons, lesson)
	}
	return lessons
}

// Read reads a lesson file.
func Read(path string) (*Lesson, error) {
	lesson, err := read(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	if err != nil {
		return nil, fmt.Errorf("cannot use the lesson %s: %w", path, safefile.Cause(err))
	}
	return lesson, nil
}

func read(folder fs.FS, name string) (*Lesson, error) {
	const largest = 1 << 20
	if info, err := fs.Stat(folder, name); err == nil && info.Size() > largest {
		return nil, errors.New("it is over 1 MB, so it is no lesson; choose a .toml file")
	}
	content, err := fs.ReadFile(folder, name)
	if err != nil {
		return nil, err
	}
	return parse(strings.TrimSuffix(name, filepath.Ext(name)), string(content))
}

// value is a number or a word, as it was written.
type value string

func (v *value) UnmarshalText(text []byte) error {
	if *v = value(text); strings.HasSuffix(string(text), "000") && strings.Contains(string(text), ".") { // the decoder pads numbers
		*v = value(strings.TrimSuffix(strings.TrimRight(string(text), "0"), "."))
	}
	return nil
}

type values map[string]value

// setUp is how a lesson or a step changes the figure.
type setUp struct {
	Faultless bool
	Set       values
}

type stepFile struct {
	setUp
	Text, Task, Then string
	Goal, Solution   values
	Choices          []string
	Answer, Ask      string
	Within           float64
}

func parse(name, content string) (*Lesson, error) {
	var file struct {
		setUp
		Title string
		Step  []stepFile
	}
	found, err := toml.Decode(content, &file)
	switch {
	case err != nil:
		return nil, errors.New(strings.TrimPrefix(err.Error(), "toml: "))
	case len(found.Undecoded()) > 0:
		return nil, fmt.Errorf("%q is not a field of a lesson; check its spelling", found.Undecoded()[0].String())
	case file.Title == "" || len(file.Step) == 0:
		return nil, errors.New("it needs a title and at least one [[step]]")
	}
	start, err := file.applied(studio.Default())
	if err != nil {
		return nil, err
	}
	lesson := &Lesson{Name: name, Title: file.Title}
	for i, written := range file.Step {
		step, err := written.step(start)
		if err != nil {
			return nil, fmt.Errorf("step %d: %w", i+1, err)
		}
		lesson.Steps = append(lesson.Steps, step)
	}
	return lesson, nil
}

func (s setUp) applied(state studio.State) (studio.State, error) {
	if s.Faultless {
		state = state.Faultless()
	}
	for _, name := range slices.Sorted(maps.Keys(s.Set)) {
		if err := state.Set(name, string(s.Set[name])); err != nil {
			return state, err
		}
	}
	return state, nil
}

// flowing joins the lines of each paragraph.
func flowing(text string) string {
	paragraphs := strings.Split(strings.ReplaceAll(strings.TrimSpace(text), "\r", ""), "\n\n")
	for i, paragraph := range paragraphs {
		paragraphs[i] = strings.Join(strings.Fields(paragraph), " ")
	}
	return strings.Join(paragraphs, "\n\n")
}

func (f stepFile) check() error {
	kinds := slices.DeleteFunc([]bool{len(f.Goal) > 0, len(f.Choices) > 0, f.Ask != ""}, func(given bool) bool { return !given })
	switch {
	case f.Task == "":
		return errors.New("it has no task; say what the student should do")
	case len(kinds) != 1:
		return errors.New("it needs exactly one check: a goal, choices or ask")
	case len(f.Goal) > 0 && len(f.Solution) == 0:
		return errors.New("its goal needs a solution: the settings that reach it")
	case len(f.Choices) > 0 && (f.Answer == "" || !slices.Contains(f.Choices, f.Answer)):
		return fmt.Errorf("the answer %q is none of its choices; copy the right one exactly", f.Answer)
	case f.Ask != "" && !(f.Within > 0):
		return errors.New("ask needs within: how far off the answer may be, above 0")
	}
	return nil
}

func (f stepFile) step(lessonStart studio.State) (s Step, err error) {
	s = Step{Text: flowing(f.Text), Task: flowing(f.Task), Then: flowing(f.Then), Choices: f.Choices, answer: f.Answer}
	if s.Start, err = f.applied(lessonStart); err != nil {
		return s, err
	}
	if s.Solution, err = (setUp{Set: f.Solution}).applied(s.Start); cmp.Or(err, f.check()) != nil {
		return s, cmp.Or(err, f.check())
	}
	for _, name := range slices.Sorted(maps.Keys(f.Goal)) {
		b, err := quantity(name, s.Solution)
		if err == nil {
			err = b.parse(name, string(f.Goal[name]))
		}
		if err != nil {
			return s, err
		}
		s.goal = append(s.goal, b)
	}
	if f.Ask != "" {
		b, err := quantity(f.Ask, s.Start)
		b.low, b.high, s.ask = -f.Within, f.Within, &b
		return s, err
	}
	return s, nil
}

// quantity finds a setting, or a reading of the figure that a state shows.
func quantity(name string, in studio.State) (bounds, error) {
	if slices.Contains(in.Figure().Readings, studio.Reading(name)) {
		return bounds{reading: studio.Reading(name)}, nil
	}
	key, err := studio.KeyNamed(name)
	if err != nil && len(in.Figure().Readings) > 0 {
		err = fmt.Errorf("%w; or one of this figure's readings, %s", err, in.Figure().Readings)
	}
	return bounds{key: key}, err
}

// parse reads one value, or "LOW to HIGH".
func (b *bounds) parse(name, text string) (err error) {
	low, high, isRange := strings.Cut(text, " to ")
	if !isRange && b.reading == "" {
		b.low, err = studio.Settings[b.key].Parse(text)
		b.high = b.low
		return err
	}
	var errHigh error
	b.low, err = prose.Number(low)
	b.high, errHigh = prose.Number(cmp.Or(high, low))
	if err != nil || errHigh != nil || b.low > b.high {
		return fmt.Errorf(`the goal for %s cannot be %q; write a range such as "85 to 95", the smaller number first`, name, text)
	}
	return nil
}
