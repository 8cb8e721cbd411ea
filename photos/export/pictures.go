package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"plotsphere/photos"
	"plotsphere/photos/imagefile"
	"plotsphere/photos/view"
	world "plotsphere/scene/export"
	"plotsphere/sphere"
	"plotsphere/sphere/safefile"
	"plotsphere/sphere/work"
)

// shot is one file of a point's pictures.
type shot struct {
	path string
	pose sphere.Pose // from north
}

var unfitForNames = regexp.MustCompile(`[^\pL\pN._-]+`)

// suffixed returns a path with a word added to its name.
func suffixed(path, word string) string {
	ending := filepath.Ext(path)
	return strings.TrimSuffix(path, ending) + "-" + unfitForNames.ReplaceAllString(word, "_") + ending
}

func shotsOf(path string, cube bool) (shots []shot) {
	if !cube {
		return []shot{{path: path}}
	}
	for _, face := range world.CubeFaces {
		shots = append(shots, shot{suffixed(path, face.Name), face.Pose})
	}
	return shots
}

// framing returns how a shot is taken, for a sphere of that width and a north at that heading in the plot.
func (s shot) framing(o Options, sphereWidth int, north sphere.Angle) view.Framing {
	s.pose.Heading += north
	if o.Cube {
		side := cmp.Or(o.Width, sphereWidth/4)
		return view.Framing{Projection: view.Perspective, Size: image.Pt(side, side), Pose: s.pose, FOV: 90 * sphere.Degree}
	}
	height := (cmp.Or(o.Width, sphereWidth) + 1) / 2
	return view.Framing{Projection: view.Equirect, Size: image.Pt(2*height, height), Pose: s.pose}
}

// chosenPoints returns the points whose pictures are asked for.
func (s source) chosenPoints() ([]photos.Point, error) {
	if s.Project == nil {
		return nil, errors.New("a tree table has no photo points; draw it with render, or export a project")
	}
	point, err := s.Document.Point(s.Point)
	if err != nil {
		return nil, err
	}
	points := []photos.Point{*point}
	if s.AllPoints {
		points = slices.Clone(s.Document.Points)
	}
	points = slices.DeleteFunc(points, func(p photos.Point) bool { return !s.Virtual && len(p.Latest().Photos) == 0 })
	if len(points) == 0 {
		return nil, fmt.Errorf("%s has no photo yet; add one, or export the virtual sphere", point.Name)
	}
	return points, nil
}

func (s source) planPictures(path string) (*Job, error) {
	if s.Width < 0 {
		return nil, fmt.Errorf("a picture cannot be %d pixels wide; give a width above 0", s.Width)
	}
	points, err := s.chosenPoints()
	if err = cmp.Or(err, view.CheckSize(shot{}.framing(s.Options, 4, 0).Size)); err != nil {
		return nil, err
	}
	job, shots, taken := &Job{}, make([][]shot, len(points)), map[string]string{}
	for i, point := range points {
		own := path
		if s.AllPoints {
			own = suffixed(path, point.Name)
		}
		if other, clash := taken[strings.ToLower(own)]; clash {
			return nil, fmt.Errorf("points %s and %s would both be written to %s; rename one, or export them one by one", other, point.Name, own)
		}
		taken[strings.ToLower(own)], shots[i] = point.Name, shotsOf(own, s.Cube)
		for _, shot := range shots[i] {
			job.Files = append(job.Files, shot.path)
		}
	}
	job.Run = func(ctx context.Context, progress work.Progress) error {
		var painter view.Painter
		return safefile.Together(filepath.Dir(path), func(write safefile.Writer) error {
			for i, point := range points {
				progress.Report("Drawing "+point.Name, float64(i)/float64(len(points)))
				if err := s.savePictures(ctx, write, &painter, point.Latest(), shots[i]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return job, nil
}

// north returns the heading in the plot of true north, or else of the nearest to it that is known.
func (s source) north() (heading sphere.Angle, isTrue bool) {
	heading = -s.Forest.Plot.AxisBearing
	if stand := s.Document.Stand; stand != nil {
		s.Convergence = cmp.Or(s.Convergence, stand.Import.ConvergenceDeg)
	}
	if s.Convergence == nil {
		return heading, false
	}
	return heading - sphere.Degrees(*s.Convergence), true
}

// savePictures writes a visit's photo or virtual sphere, level and with north in the middle. The two have the same size.
func (s source) savePictures(ctx context.Context, write safefile.Writer, painter *view.Painter, visit *photos.Visit, shots []shot) (err error) {
	panes := view.AtVisit(s.Document, visit.ID, s.marked(s.Forest))
	panes.Style = s.Document.Dress(panes.Style, visit.ID)
	width, metadata := view.Equirect.DefaultSize().X, imagefile.Metadata{}
	if len(visit.Photos) > 0 && (!s.Virtual || s.Width == 0) {
		if panes.Photo.Picture, err = s.Project.Sphere(ctx, visit.Capture, nil); err != nil {
			return err
		}
		width = int(panes.Photo.Picture.Projection().(sphere.Equirect).Full.X)
	}
	draw := painter.DrawVirtual(panes)
	if !s.Virtual {
		draw = panes.Photo.Draw
		if metadata, err = imagefile.ReadMetadata(s.Project.Path(visit.Photos[0])); err != nil {
			return err
		}
		metadata.Taken, metadata.Zoned, metadata.Panorama, metadata.Disclose = visit.Taken, visit.Zoned, nil, s.Location
	}
	north, isTrue := s.north()
	if !s.Cube {
		metadata.Panorama = &imagefile.Panorama{HeadingKnown: isTrue && (s.Virtual || visit.Pose.HeadingKnown)}
	}
	for _, shot := range shots {
		pixels, err := draw(ctx, shot.framing(s.Options, width, north))
		if err == nil {
			err = imagefile.SaveWith(write, shot.path, pixels, metadata)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
