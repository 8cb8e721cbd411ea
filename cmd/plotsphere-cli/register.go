package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"plotsphere/photos"
	"plotsphere/stitch"
)

func registerCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "register PROJECT",
		Short: "Fit each photo's pose to the stem map",
		Long: "Fit each photo's position, height, heading and tilt to the stem map. A photo that does not fit beyond doubt is refused:\n" +
			"it keeps the field sheet's pose, and gives no verdicts. Pair four or more of its stems with --pairs.",
		Example: "  plotsphere-cli register plot7\n  plotsphere-cli register plot7 --point P3 --pairs pairs.csv",
		Args:    cobra.ExactArgs(1),
	}
	flags := cmd.Flags()
	point := flags.String("point", "", "register only the point with this `NAME`")
	pairs := flags.String("pairs", "", "a `FILE` with the columns point, tree, column and row: stems picked in the spheres")
	mirror := flags.Bool("mirror", false, "the photos are mirrored, so flip them; --mirror=false flips them back")
	forget := flags.Bool("automatic", false, "forget the pairs that were picked earlier")
	exclusive(cmd, "pairs", "automatic")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		var attempts []photos.Attempt
		doc, err := editProject(args[0], true, func(project *photos.Project) (_ []photos.Edit, err error) {
			if attempts, err = project.Document().Attempts(*point); err != nil {
				return nil, err
			}
			for i, a := range attempts {
				if flipped := flags.Changed("mirror") && a.Mirrored != *mirror; flipped || *forget {
					attempts[i] = photos.Attempt{Visit: a.Visit, Mirrored: a.Mirrored != flipped}
				}
			}
			if *pairs != "" {
				if attempts, err = project.ReadPairs(cmd.Context(), *pairs, attempts); err != nil {
					return nil, err
				}
			}
			progress, done := showProgress(cmd)
			defer done()
			edit, err := project.Register(cmd.Context(), attempts, progress)
			return []photos.Edit{edit}, err
		})
		if err != nil {
			return err
		}
		result := registerResult{Points: []registeredPoint{}}
		for _, attempt := range attempts {
			result.Points = append(result.Points, describeRegistration(doc, attempt.Visit))
		}
		return printResult(cmd, result)
	}
	return cmd
}

type registerResult struct {
	Points []registeredPoint `json:"points"`
}

// registeredPoint is the pose of the front lens, or of a finished sphere's centre.
type registeredPoint struct {
	Point      string  `json:"point"`
	Date       string  `json:"date,omitempty"`
	Registered bool    `json:"registered"`
	Reason     string  `json:"reason,omitempty"`
	X          float64 `json:"x"`
	Y          float64 `json:"y"`
	Z          float64 `json:"z"`
	stitch.Pose
	PositionSD *float64            `json:"position_sd_m"`
	HeightSD   float64             `json:"height_sd_m,omitempty"`
	HeadingSD  float64             `json:"heading_sd_deg,omitempty"`
	TiltSD     float64             `json:"tilt_sd_deg,omitempty"`
	Mirrored   bool                `json:"mirrored,omitempty"`
	Lens       string              `json:"lens,omitempty"`
	Stems      []photos.FittedStem `json:"stems,omitempty"`

	leftOut float64
}

func describeRegistration(doc *photos.Document, id string) registeredPoint {
	point, visit := doc.Visit(id)
	p := registeredPoint{
		Point: point.Name, Date: visit.Date(), Reason: doc.Refused(visit), Mirrored: visit.Mirrored,
		X: visit.Pose.X, Y: visit.Pose.Y, Z: visit.Pose.Eye(doc.Plot()).Z, Pose: visit.Pose.Pose,
	}
	if rig := visit.Rig; rig != nil {
		front := rig.FrontPose
		if visit.Mirrored {
			front.Heading, front.Roll = -front.Heading, -front.Roll
		}
		if p.Lens = rig.Lens; front != (stitch.Pose{}) {
			p.Pose = visit.Pose.Turned(visit.Pose.Rotation().Mul(front.Rotation()).Pose()).Pose
		}
	}
	if r := doc.Registered(visit); r != nil {
		p.Registered, p.Stems, p.leftOut = true, r.Stems, r.LeftOutMiss()
		p.PositionSD, p.HeightSD, p.HeadingSD, p.TiltSD = &r.PositionSD, r.HeightSD, r.HeadingSD, r.TiltSD
	} else if r := visit.Registration; r != nil && r.FitsFlipped {
		p.Reason += fmt.Sprintf(" (--mirror=%t flips the photo)", !visit.Mirrored)
	}
	return p
}

func (r registerResult) String() string {
	var lines []string
	for _, p := range r.Points {
		if !p.Registered {
			lines = append(lines, fmt.Sprintf("%s is not registered: %s", p.Point, p.Reason))
			continue
		}
		lines = append(lines, fmt.Sprintf("%s: %.2f, %.2f ±%.2f m, heading %.2f ±%.2f°, from %d stems that miss by %.2f m when left out",
			p.Point, p.X, p.Y, *p.PositionSD, p.Heading, p.HeadingSD, len(p.Stems), p.leftOut))
	}
	return strings.Join(lines, "\n")
}
