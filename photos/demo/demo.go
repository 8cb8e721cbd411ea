// Package demo generates the demo project: a simulated stand, photographed by a simulated fish-eye camera.
package demo

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"plotsphere/photos"
	"plotsphere/photos/simulated"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// station is where the camera was set up, never quite level.
type station struct {
	at         plot.Point
	lensHeight float64
	pose       stitch.Pose
}

// camera is turned by hand for the second photo, a little off, and exposes that a little longer.
var camera = simulated.Camera{
	Lens: sphere.Equidistant, FOV: 190 * sphere.Degree, Diameter: 1760, Stops: 0.25,
	Turn: sphere.Pose{Heading: 180.7 * sphere.Degree, Pitch: -0.4 * sphere.Degree, Roll: 0.5 * sphere.Degree},
}

// shoot writes the front and the back photo.
func (s station) shoot(ctx context.Context, camera simulated.Camera, forest *simulated.Forest, taken time.Time, paths []string) error {
	pair, err := camera.Shoot(ctx, forest, forest.Plot.Above(s.at, s.lensHeight), s.pose.Rotation())
	if err != nil {
		return err
	}
	return pair.Save(paths, taken)
}

var stations = []station{
	{plot.Point{X: 15, Y: 14}, 1.5, stitch.Pose{Heading: 42, Pitch: 1.2, Roll: -0.8}},
	{plot.Point{X: 27, Y: 21}, 1.6, stitch.Pose{Heading: 305, Pitch: -1.5, Roll: 1.1}},
	{plot.Point{X: 21, Y: 33}, 1.5, stitch.Pose{Heading: 118, Pitch: 0.6, Roll: 1.9}},
	{plot.Point{X: 37, Y: 34}, 1.4, stitch.Pose{Heading: 228, Pitch: -0.9, Roll: -1.4}},
}

// Write makes the demo project in a new or empty folder. Its photos go through the same stitcher as real ones.
func Write(ctx context.Context, dir string, progress work.Progress) error {
	return photos.Create(dir, func(project *photos.Project) error {
		stand := Plot()
		edit, err := project.StoreStand("generate the stand", nil, stand, plotfile.Options{})
		if err != nil {
			return err
		}
		if err := project.Apply(edit); err != nil {
			return err
		}
		card, err := os.MkdirTemp("", "plotsphere-demo")
		if err != nil {
			return err
		}
		defer os.RemoveAll(card)
		forest := &simulated.Forest{Forest: scene.New(stand, withFaults(stand.Latest()))}
		for i, s := range stations {
			name, share := fmt.Sprintf("P%d", i+1), 1/float64(len(stations))
			paths := []string{filepath.Join(card, name+"-front.jpg"), filepath.Join(card, name+"-back.jpg")}
			taken := time.Date(censusYears[len(censusYears)-1], time.June, 18, 10, 12*i, 0, 0, time.UTC)
			progress.Report("Photographing "+name, float64(i)*share)
			if err := s.shoot(ctx, camera, forest, taken, paths); err != nil {
				return err
			}
			if err := addPoint(ctx, project, name, s, paths, progress.Span((float64(i)+0.8)*share, float64(i+1)*share)); err != nil {
				return err
			}
		}
		return nil
	})
}

func addPoint(ctx context.Context, project *photos.Project, name string, s station, paths []string, progress work.Progress) error {
	shot, err := photos.OpenShot(ctx, paths, stitch.Options{Lens: sphere.Equidistant.Name, Level: stitch.LevelNone}, progress)
	if err != nil {
		return err
	}
	visit := photos.NewVisit(project.Document().Plot())
	visit.Pose = photos.Pose{X: s.at.X, Y: s.at.Y, LensHeight: s.lensHeight, Pose: s.pose, HeadingKnown: true, Source: photos.FromSimulation}
	if visit, err = project.StoreShot(visit, shot); err != nil {
		return err
	}
	return project.Apply(photos.AddVisit(name, visit))
}
