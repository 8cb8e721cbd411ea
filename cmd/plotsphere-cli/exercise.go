package main

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"plotsphere/photos/studio/exercise"
	"plotsphere/photos/tabular"
)

func exerciseCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "exercise DIR --seed N",
		Short: "Make a project with planted faults for students, and its answer key",
		Args:  cobra.ExactArgs(1),
	}
	seed := cmd.Flags().Uint64("seed", 0, "the `NUMBER` that decides the forest and its faults; keep it from the students")
	keyPath := cmd.Flags().String("key", "", "the answer key to write, a `FILE` outside the project (default DIR-key.json)")
	cobra.CheckErr(cmd.MarkFlagRequired("seed"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		path := cmp.Or(*keyPath, exercise.KeyBeside(args[0]))
		progress, done := showProgress(cmd)
		key, err := exercise.Make(cmd.Context(), args[0], path, *seed, progress)
		if done(); err != nil {
			return err
		}
		return printResult(cmd, exerciseResult{args[0], path, key.Table()})
	}
	return cmd
}

type exerciseResult struct {
	Project string        `json:"project"`
	Key     string        `json:"key"`
	Faults  tabular.Table `json:"faults"`
}

func (r exerciseResult) String() string {
	return fmt.Sprintf("%s\n\nHand out %s, which has these %d faults, and keep %s.", r.Faults, r.Project, len(r.Faults.Rows), r.Key)
}

func gradeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "grade PROJECT... --key FILE",
		Short:   "Grade students' verdicts against an exercise's key",
		Long:    "Grade projects, or folders of them. One that cannot be graded gets a warning, and a row without points.",
		Example: "  plotsphere-cli grade handed-in --key week3-key.json -o marks.csv",
		Args:    cobra.MinimumNArgs(1),
	}
	keyPath := cmd.Flags().String("key", "", "the answer key, a `FILE`")
	output := addTableOutput(cmd)
	cobra.CheckErr(cmd.MarkFlagRequired("key"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		key, err := exercise.ReadKey(*keyPath)
		if err != nil {
			return err
		}
		class, err := key.MarkClass(cmd.Context(), args, nil)
		if err = cmp.Or(err, output.check(append(class.Files(), *keyPath)...)); err != nil {
			return err
		}
		warn(cmd, class.Failures())
		result := gradeResult{Marks: class.Table()}
		if len(class) == 1 {
			answers := class[0].Table()
			result.Answers, result.summary = &answers, class[0].String()
		}
		if err := output.save(result.Marks); err != nil {
			return err
		}
		return printResult(cmd, result)
	}
	return cmd
}

type gradeResult struct {
	Marks   tabular.Table  `json:"marks"`
	Answers *tabular.Table `json:"answers,omitempty"` // of a single project
	summary string
}

func (r gradeResult) String() string {
	if r.Answers == nil {
		return r.Marks.String()
	}
	return r.Answers.String() + "\n\n" + r.summary
}
