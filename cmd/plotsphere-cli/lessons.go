package main

import (
	"errors"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/studio"
	"plotsphere/photos/studio/course"
	"plotsphere/sphere/safefile"
)

func lessonsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lessons [FILE...]",
		Short: "Check that lessons can be followed to their end, and draw their figures",
		Long:  "Follow every step of some lesson files, or of the built-in lessons, as its solution says. A step that cannot be done is an error.",
		Example: "  plotsphere-cli lessons --copy mine\n  plotsphere-cli lessons mine/9-canopy.toml\n" +
			"  plotsphere-cli lessons --figures slides --photo front.jpg --photo back.jpg",
	}
	figures := cmd.Flags().String("figures", "", "write the figure that each step ends with into a new or empty `DIR`")
	copies := cmd.Flags().String("copy", "", "only write the built-in lessons' files into `DIR`, to start your own from")
	sources := cmd.Flags().StringArray("photo", nil, "use this `FILE` in place of the demo forest: a sphere, a project, or twice for a pair")
	request := addSlideFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if *copies != "" {
			if err := os.CopyFS(*copies, course.Files()); err != nil {
				return fmt.Errorf("cannot copy the lessons into %s: %w; choose a new folder", *copies, safefile.Cause(err))
			}
			return printResult(cmd, written{*copies})
		}
		lessons := make([]*course.Lesson, len(args))
		for i, path := range args {
			if lessons[i], err = course.Read(path); err != nil {
				return err
			}
		}
		if len(args) == 0 {
			lessons = course.BuiltIn()
		}
		save, err := figureSaver(*figures, request)
		if err != nil {
			return err
		}
		if request.Source, err = openStudioSource(cmd, *sources); err != nil {
			return err
		}
		progress, done := showProgress(cmd)
		remarks, err := course.Rehearse(cmd.Context(), lessons, *request, save, progress)
		if done(); err != nil {
			return err
		}
		if len(remarks) > 0 {
			return errors.New("not every step can be followed:\n  " + strings.Join(remarks, "\n  "))
		}
		var result lessonsResult
		for _, lesson := range lessons {
			result.Lessons = append(result.Lessons, lessonResult{lesson.Name, lesson.Title, len(lesson.Steps)})
		}
		return printResult(cmd, result)
	}
	return cmd
}

// figureSaver returns what writes a step's figure into a folder. Without one, the figures may as well be small.
func figureSaver(dir string, request *studio.Request) (func(*course.Lesson, int, *image.RGBA) error, error) {
	if dir == "" {
		request.Size = studio.SlideSize.Div(4)
		return nil, nil
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return nil, fmt.Errorf("%s is not empty; choose a new or empty folder for the figures", dir)
	}
	return func(lesson *course.Lesson, step int, figure *image.RGBA) error {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return fmt.Errorf("cannot make %s: %w", dir, safefile.Cause(err))
		}
		return imagefile.Save(filepath.Join(dir, fmt.Sprintf("%s-%02d.png", lesson.Name, step+1)), figure, imagefile.Metadata{})
	}, studio.CheckSize(request.Size)
}

type lessonResult struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	Steps int    `json:"steps"`
}

type lessonsResult struct {
	Lessons []lessonResult `json:"lessons"`
}

func (r lessonsResult) String() string {
	var text strings.Builder
	for _, lesson := range r.Lessons {
		fmt.Fprintf(&text, "%-14s %s (%s)\n", lesson.Name, lesson.Title, photos.Counted(lesson.Steps, "step"))
	}
	return text.String() + "Every step can be followed."
}
