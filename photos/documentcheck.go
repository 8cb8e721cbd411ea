package photos

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// check holds for every document that is opened or saved.
func (d *Document) check() error {
	names, ids := map[string]bool{}, map[string]bool{}
	for _, point := range d.Points {
		name := strings.ToLower(point.Name)
		switch {
		case strings.TrimSpace(name) == "":
			return errors.New("a photo point needs a name")
		case names[name]:
			return fmt.Errorf("two photo points are named %q", point.Name)
		case len(point.Visits) == 0:
			return fmt.Errorf("photo point %s has no visit", point.Name)
		}
		names[name] = true
		for _, visit := range point.Visits {
			if visit.ID == "" || ids[visit.ID] {
				return fmt.Errorf("a visit of %s has no id of its own", point.Name)
			}
			ids[visit.ID] = true
			if err := errors.Join(visit.Pose.check(), visit.check(), visit.Registration.check()); err != nil {
				return fmt.Errorf("photo point %s: %w", point.Name, err)
			}
		}
	}
	for form, own := range d.Models {
		if own == nil {
			return fmt.Errorf("the model of %s has no file", form)
		}
	}
	return errors.Join(d.Site.check(), d.Review.check(), d.Annotations.check(), d.Canopy.check(), checkPaths(d.files()...))
}

// files lists the paths that the document holds.
func (d *Document) files() (paths []string) {
	if d.Stand != nil {
		paths = append(paths, d.Stand.Trees, d.Stand.Terrain)
	}
	for _, own := range d.Models {
		paths = append(paths, own.File)
	}
	for _, point := range d.Points {
		for _, visit := range point.Visits {
			paths = append(paths, visit.Photos...)
		}
	}
	return paths
}

// Limits of a pose, in metres.
const (
	MinLensHeight = 0.01
	MaxLensHeight = 200
	maxCoordinate = 1e9
)

func (p Pose) check() error {
	within := func(value, limit float64) bool { return value >= -limit && value <= limit }
	switch {
	case !within(p.X, maxCoordinate) || !within(p.Y, maxCoordinate):
		return fmt.Errorf("%g, %g is not a position in metres", p.X, p.Y)
	case !(p.LensHeight >= MinLensHeight && p.LensHeight <= MaxLensHeight):
		return fmt.Errorf("the lens would be %.2f m above the ground; it must be %g to %d m", p.LensHeight, MinLensHeight, MaxLensHeight)
	case !within(p.Heading, 360) || !within(p.Pitch, 90) || !within(p.Roll, 180):
		return errors.New("the heading must be within 360 degrees, the pitch within 90 and the roll within 180")
	}
	return nil
}

func (c Capture) check() error {
	if len(c.Photos) > 2 || len(c.Photos) == 2 && c.Rig == nil {
		return errors.New("a visit has one sphere, or one or two fish-eye photos with a rig")
	}
	if c.Rig != nil {
		return errors.Join(c.Rig.Check(), c.Options.Check())
	}
	return nil
}

func checkPaths(paths ...string) error {
	for _, relative := range paths {
		if !filepath.IsLocal(filepath.FromSlash(relative)) {
			return fmt.Errorf("the path %q leads out of the project's folder", relative)
		}
	}
	return nil
}
