package photos

import (
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/sphere"
)

// DefaultLensHeight is assumed where nobody noted one, in metres.
const DefaultLensHeight = plotfile.DefaultLensHeight

// SimulatedCamera is the camera model that simulated photos are tagged with, so that they stay labelled in any project.
const SimulatedCamera = "Simulated fish-eye"

var errVisitGone = errors.New("the photo point no longer exists")

// NewVisit returns a visit without photos, waiting to be placed, in the middle of a plot.
func NewVisit(in *plot.Plot) Visit {
	middle := in.Table(plot.Bounds(in.Boundary).Center())
	pose := Pose{X: middle.X, Y: middle.Y, LensHeight: DefaultLensHeight, Source: Unplaced}
	return Visit{ID: strings.ToLower(rand.Text()[:10]), Pose: pose.tidy()}
}

// NextVisit returns a visit without photos for the point of that name. If the point exists, the
// visit stands where the last one did; the camera may face any way.
func (d *Document) NextVisit(name string) Visit {
	visit := NewVisit(d.Plot())
	if point, err := d.Point(strings.TrimSpace(name)); err == nil && strings.TrimSpace(name) != "" {
		visit.Pose = point.Latest().Pose.Turned(sphere.Pose{})
		visit.Pose.HeadingKnown = false
	}
	return visit
}

// StoreShot copies a shot's photos into the folder, and returns a visit with them, their date and
// what their tags say of the pose. A heading that the visit knows already stays.
func (p *Project) StoreShot(visit Visit, shot *Shot) (Visit, error) {
	visit.Capture = Capture{Options: shot.Options, Rig: shot.Rig, Simulated: shot.Metadata.Model == SimulatedCamera}
	for _, path := range shot.Paths {
		stored, sum, err := p.storePhoto(path)
		if err != nil {
			return visit, err
		}
		visit.Photos, visit.Checksums = append(visit.Photos, stored), append(visit.Checksums, sum)
	}
	p.cacheSphere(visit.Capture, shot)
	p.spheres.keep(visit.Key(), shot.Picture)
	// A day that a person noted, and which so has no time, beats a camera's clock, which is often unset.
	taken, noted := shot.Metadata.Taken, !visit.Taken.IsZero() && visit.Taken.Format(time.TimeOnly) == "00:00:00"
	if !taken.IsZero() && (!noted || taken.Format(time.DateOnly) == visit.Date()) {
		visit.Taken, visit.Zoned = taken, shot.Metadata.Zoned
	}
	if shot.Rig == nil {
		tagged := shot.Pose
		tagged.Heading -= p.Document().Plot().AxisBearing
		if visit.Pose.HeadingKnown || !shot.HeadingKnown {
			tagged.Heading = sphere.Degrees(visit.Pose.Heading)
		}
		visit.Pose = visit.Pose.Turned(tagged).tidy()
		visit.Pose.HeadingKnown = visit.Pose.HeadingKnown || shot.HeadingKnown
	}
	return visit, nil
}

// FreeName returns the first of P1, P2... that no point has.
func (d *Document) FreeName() string {
	for n := len(d.Points) + 1; ; n++ {
		name := fmt.Sprintf("P%d", n)
		if _, err := d.Point(name); err != nil {
			return name
		}
	}
}

// AddVisit returns the edit that adds a visit to the point of that name, which is new if there is none.
// An empty name is the next free one.
func AddVisit(name string, visit Visit) Edit {
	return Edit{Name: "add a photo point", Change: func(d *Document) error {
		name := strings.TrimSpace(name)
		if name == "" {
			name = d.FreeName()
		}
		point, err := d.Point(name)
		if err != nil {
			d.Points = append(d.Points, Point{Name: name})
			point = &d.Points[len(d.Points)-1]
		}
		point.Visits = append(point.Visits, visit)
		if !slices.ContainsFunc(point.Visits, func(v Visit) bool { return v.Taken.IsZero() }) {
			slices.SortStableFunc(point.Visits, func(a, b Visit) int { return a.Taken.Compare(b.Taken) })
		}
		return nil
	}}
}

func editVisit(name, id string, change func(*Document, *Point, *Visit) error) Edit {
	return Edit{Name: name, Change: func(d *Document) error {
		point, visit := d.Visit(id)
		if visit == nil {
			return errVisitGone
		}
		return change(d, point, visit)
	}}
}

// ReplacePhotos returns the edit that gives a visit what StoreShot returned for it.
// It fails if the visit's photos have changed since, and keeps a pose that has.
func ReplacePhotos(before, after Visit) Edit {
	return editVisit("change the photos", before.ID, func(_ *Document, _ *Point, visit *Visit) error {
		if visit.Key() != before.Key() {
			return errors.New("they were changed in the meantime; try again")
		}
		if visit.Pose != before.Pose {
			after.Pose = visit.Pose
		}
		*visit = after
		return nil
	})
}

// SetPose returns the edit that moves or turns a visit by hand.
func SetPose(id string, pose Pose) Edit {
	return editVisit("change the pose", id, func(_ *Document, _ *Point, visit *Visit) error {
		pose := pose.tidy()
		pose.HeadingKnown = pose.HeadingKnown || pose.Heading != visit.Pose.Heading
		if pose.Source != Unplaced || pose.X != visit.Pose.X || pose.Y != visit.Pose.Y {
			pose.Source = ByHand
		}
		visit.Pose = pose
		return nil
	})
}

// RenamePoint returns the edit that renames a visit's point.
func RenamePoint(id, name string) Edit {
	return editVisit("rename the photo point", id, func(_ *Document, point *Point, _ *Visit) error {
		point.Name = strings.TrimSpace(name)
		return nil
	})
}

// RemoveVisit returns the edit that removes a visit, and its point if that has no other. The photos stay in the folder.
func RemoveVisit(id string) Edit {
	return editVisit("remove the photo point", id, func(d *Document, point *Point, _ *Visit) error {
		point.Visits = slices.DeleteFunc(point.Visits, func(v Visit) bool { return v.ID == id })
		d.Points = slices.DeleteFunc(d.Points, func(p Point) bool { return len(p.Visits) == 0 })
		return nil
	})
}

// Restitched is ReplacePhotos for the same photos stitched another way. If the visit's tilt has
// been set, it is changed to make up for any new levelling, so that the photo stays where it was in the plot.
func Restitched(before, after Visit) Edit {
	if pose := before.Pose; before.Rig != nil && after.Rig != nil && before.Rig.FrontPose != after.Rig.FrontPose && (pose.Pitch != 0 || pose.Roll != 0) {
		plotFromFront := pose.Rotation().Mul(before.Rig.FrontPose.Rotation())
		after.Pose = pose.Turned(plotFromFront.Mul(after.Rig.FrontPose.Rotation().Inverse()).Pose()).tidy()
	}
	edit := ReplacePhotos(before, after)
	edit.Name = "change the stitch"
	return edit
}
