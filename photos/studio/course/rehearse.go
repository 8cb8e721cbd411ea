package course

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"plotsphere/photos/studio"
	"plotsphere/sphere/work"
)

// Rehearse follows lessons to their ends on the request's source, and returns a remark on each step that cannot be done
// or is done before it begins. It passes the figure that each step ends with to solved, which may be nil.
func Rehearse(ctx context.Context, lessons []*Lesson, r studio.Request, solved func(lesson *Lesson, step int, figure *image.RGBA) error,
	progress work.Progress) (remarks []string, err error) {
	var painter studio.Painter
	for n, lesson := range lessons {
		for i := range lesson.Steps {
			progress.Report(lesson.Title, (float64(n)+float64(i)/float64(len(lesson.Steps)))/float64(len(lessons)))
			step := &lesson.Steps[i]
			var views [2]View
			var picture *studio.Picture
			for at, state := range [2]studio.State{step.Start, step.Solution} {
				r.State = state
				// Readings are exact in a hurry too, if there are any.
				if picture, err = painter.Paint(ctx, r, true, nil); err == nil && picture.Rough && (len(picture.Readings) == 0 || solved != nil) {
					picture, err = painter.Paint(ctx, r, false, nil)
				}
				if err != nil {
					return nil, err
				}
				views[at] = View{state, picture.Readings}
			}
			if fault := step.fault(views[0], views[1]); fault != "" {
				remarks = append(remarks, fmt.Sprintf("%s, step %d: %s", lesson.Name, i+1, fault))
			}
			if solved != nil {
				if err := solved(lesson, i, picture.Image); err != nil {
					return nil, err
				}
			}
		}
	}
	return remarks, nil
}

func (s *Step) fault(start, end View) string {
	switch {
	case s.Reached(start):
		return "its goal is met before the student does anything"
	case len(s.goal) > 0 && !s.Reached(end):
		text := "its solution does not reach its goal"
		for _, b := range s.goal {
			if value, _ := b.valueIn(end); !b.holds(value) {
				text += fmt.Sprintf(": %s is %.4g", cmp.Or(string(b.reading), studio.Settings[b.key].Name), value)
			}
		}
		return text
	case len(s.goal) == 0 && !s.Accepts(s.Answer(end), end):
		return "the figure does not give what it asks for"
	}
	return ""
}
