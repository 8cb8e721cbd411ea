package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/stitch"
)

type pointFlags struct {
	*cobra.Command
	pose        photos.Pose
	z           float64
	front, back string
	stitch      stitch.Options
	rename      string
	add, remove bool
}

const farOutside = 15 // metres; a photo from further out shows little of the plot

var poseOptions = []string{"at", "height", "z", "heading", "pitch", "roll"}

func pointCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "point PROJECT [NAME]",
		Short: "List the photo points, or add, place, turn, rename or remove one",
		Long:  "List a project's photo points. With a name and options, change that point's latest visit first.",
		Example: "  plotsphere-cli point plot7 P7 --add --front DSCN0113.JPG --back DSCN0114.JPG --at 12.5,40\n" +
			"  plotsphere-cli point plot7 P1 --heading 227.4 --roll 2.8",
		Args: cobra.RangeArgs(1, 2),
	}
	f, flags := &pointFlags{Command: cmd}, cmd.Flags()
	flags.BoolVar(&f.add, "add", false, "add the point, or another visit to it")
	flags.StringVar(&f.front, "front", "", "the front fish-eye photo, a frame with both circles, or a finished sphere: a `FILE`")
	flags.StringVar(&f.back, "back", "", "the back fish-eye photo, a `FILE`")
	flags.StringVar(&f.stitch.Lens, "lens", "", "the photos' lens curve, by `NAME`, as for stitch")
	flags.Func("at", "the place, `X,Y` in the tree table's coordinates", numbers(&f.pose.X, &f.pose.Y))
	flags.Func("height", "the lens above the ground, in `METRES`", numbers(&f.pose.LensHeight))
	flags.Func("z", "the lens's elevation on the terrain's scale, in `METRES`", numbers(&f.z))
	flags.Func("heading", "the bearing of the sphere's centre, in `DEGREES` from the plot's north", numbers(&f.pose.Heading))
	flags.Func("pitch", "`DEGREES` by which the sphere's centre is above the horizon", numbers(&f.pose.Pitch))
	flags.Func("roll", "`DEGREES` by which the camera's right side was lowered", numbers(&f.pose.Roll))
	flags.StringVar(&f.rename, "rename", "", "give the point this `NAME`")
	flags.BoolVar(&f.remove, "remove", false, "remove the point's latest visit, and the point if it has no other")
	exclusive(cmd, "height", "z")
	exclusive(cmd, "add", "remove")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		changes, name := f.add || f.remove || f.rename+f.front+f.back+f.stitch.Lens != "" || f.givesPose(), strings.Join(args[1:], "")
		if changes && name == "" {
			return errors.New("name the photo point to change, after the project")
		}
		var before *photos.Document
		doc, err := editProject(args[0], changes, func(project *photos.Project) ([]photos.Edit, error) {
			before = project.Document()
			return f.edits(project, name)
		})
		if err != nil {
			return err
		}
		if notice := photos.DetachedNotice(cmp.Or(before, doc), doc); notice != "" {
			warn(cmd, []string{notice})
		}
		if _, err := doc.Point(name); !changes && name != "" && err != nil {
			return err
		}
		return printResult(cmd, listPoints(doc))
	}
	return cmd
}

func (f *pointFlags) givesPose() bool { return slices.ContainsFunc(poseOptions, f.Flags().Changed) }

func (f *pointFlags) edits(project *photos.Project, name string) (edits []photos.Edit, err error) {
	doc := project.Document()
	visit := doc.NextVisit(name)
	if f.add {
		edits = append(edits, photos.AddVisit(name, visit))
	} else if point, err := doc.Point(name); err != nil {
		return nil, fmt.Errorf("%w, or give --add", err)
	} else {
		visit = *point.Latest()
	}
	if f.front+f.back+f.stitch.Lens != "" {
		before := visit
		if visit, err = f.storePhotos(project, visit); err != nil {
			return nil, err
		}
		edits = append(edits, photos.ReplacePhotos(before, visit))
	}
	if f.givesPose() {
		pose := f.changed(visit.Pose, doc)
		edits = append(edits, photos.SetPose(visit.ID, pose))
		if outside := doc.Plot().Outside(pose.Local(doc.Plot())); outside > farOutside && doc.Stand != nil {
			warn(f.Command, []string{fmt.Sprintf("%s now lies %.0f m outside the plot", name, outside)})
		}
	}
	if f.rename != "" {
		edits = append(edits, photos.RenamePoint(visit.ID, f.rename))
	}
	if f.remove {
		edits = append(edits, photos.RemoveVisit(visit.ID))
	}
	return edits, nil
}

// storePhotos stitches the photos that the options name; with a lens alone, the visit's own.
func (f *pointFlags) storePhotos(project *photos.Project, visit photos.Visit) (photos.Visit, error) {
	paths, options := project.PhotoPaths(visit.Capture), visit.Options
	if f.front != "" {
		paths, options = slices.DeleteFunc([]string{f.front, f.back}, func(path string) bool { return path == "" }), stitch.Options{}
	} else if f.back != "" || len(paths) == 0 {
		return visit, errors.New("give the front photo with --front")
	}
	options.Lens = cmp.Or(f.stitch.Lens, options.Lens)
	progress, done := showProgress(f.Command)
	shot, err := photos.OpenShot(f.Context(), paths, options, progress)
	if done(); err != nil {
		return visit, err
	}
	warn(f.Command, shot.Warnings())
	return project.StoreShot(visit, shot)
}

func (f *pointFlags) changed(pose photos.Pose, doc *photos.Document) photos.Pose {
	override(f.Command, "at", &pose.X, f.pose.X)
	override(f.Command, "at", &pose.Y, f.pose.Y)
	override(f.Command, "height", &pose.LensHeight, f.pose.LensHeight)
	override(f.Command, "z", &pose.LensHeight, f.z-doc.Plot().Terrain.Elevation(pose.Local(doc.Plot())))
	override(f.Command, "heading", &pose.Heading, f.pose.Heading)
	override(f.Command, "pitch", &pose.Pitch, f.pose.Pitch)
	override(f.Command, "roll", &pose.Roll, f.pose.Roll)
	pose.HeadingKnown = pose.HeadingKnown || f.Flags().Changed("heading")
	return pose
}

type pointRow struct {
	Point  string  `json:"point"`
	Date   string  `json:"date,omitempty"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Z      float64 `json:"z"`
	Height float64 `json:"lens_height_m"`
	stitch.Pose
	Source string   `json:"pose_source"`
	Photos []string `json:"photos"`
}

type pointsResult struct {
	Points []pointRow `json:"points"`
}

func listPoints(doc *photos.Document) pointsResult {
	result := pointsResult{[]pointRow{}}
	for _, point := range doc.Points {
		for _, visit := range point.Visits {
			pose := visit.Pose
			result.Points = append(result.Points, pointRow{
				point.Name, visit.Date(), pose.X, pose.Y, pose.Eye(doc.Plot()).Z, pose.LensHeight, pose.Pose, doc.PoseOrigin(&visit), append([]string{}, visit.Photos...),
			})
		}
	}
	return result
}

func (r pointsResult) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "point\tdate\tx\ty\tz\theading\tpitch\troll\tpose\tphotos")
	for _, p := range r.Points {
		fmt.Fprintf(table, "\n%s\t%s\t%.3f\t%.3f\t%.3f\t%.2f\t%.2f\t%.2f\t%s\t%s", p.Point, p.Date, p.X, p.Y, p.Z, p.Heading, p.Pitch, p.Roll, p.Source, strings.Join(p.Photos, " "))
	}
	_ = table.Flush() // a strings.Builder cannot fail
	return text.String()
}
