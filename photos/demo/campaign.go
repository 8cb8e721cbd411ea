package demo

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"plotsphere/photos/simulated"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/scene/plotfile"
	"plotsphere/scene/render"
	"plotsphere/sphere"
	"plotsphere/sphere/safefile"
	"plotsphere/sphere/work"
	"plotsphere/stitch"
)

// Truth is what a simulated field day really was.
type Truth struct {
	Lens   string      `json:"lens"`
	FOV    float64     `json:"fov_deg"`
	Points []TruePoint `json:"points"`
	Trees  []TrueTree  `json:"trees"`
}

// TruePoint is where a photo was really taken.
type TruePoint struct {
	Name string  `json:"point"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
	Z    float64 `json:"z"`
	stitch.Pose
}

// TrueTree is a tree as it really is, or where the map puts one that does not stand.
type TrueTree struct {
	ID         string   `json:"id"`
	State      string   `json:"state"` // present, dead, absent, fallen, displaced, wrong_size or unmapped
	X          float64  `json:"x"`
	Y          float64  `json:"y"`
	DiameterCM float64  `json:"dbh_cm"`
	InViewFrom []string `json:"in_view_from"` // the points within 15 m that have no stem or thicket in front of it
}

// campaignLenses are taken in turn. One is a real lens's curve, which no ideal lens matches.
var campaignLenses = []struct {
	name string
	fov  float64
}{{"equidistant", 192}, {"equisolid", 190}, {"FC-E9", 187}, {"stereographic", 196}, {"FC-E8", 184}}

// FieldDay returns the forest that WriteCampaign photographs, the faulty map of it, and the answers.
func FieldDay(number uint64) (standing, mapped *scene.Forest, truth Truth) {
	day := newFieldDay(number)
	surveyed := *day.plot
	surveyed.Censuses, surveyed.MinDiameterCM = []plot.Census{{Trees: day.mapped}}, minDiameterCM
	surveyed.Latest().EstimateSizes()
	return scene.New(day.plot, &day.standing), scene.New(&surveyed, surveyed.Latest()), day.answers()
}

func (d *fieldDay) answers() Truth {
	truth := Truth{Trees: d.truth}
	for i, s := range d.stations {
		eye := d.plot.Above(s.at, s.lensHeight)
		truth.Points = append(truth.Points, TruePoint{fmt.Sprintf("P%d", i+1), eye.X, eye.Y, eye.Z, s.pose})
	}
	return truth
}

// WriteCampaign simulates a field day, another for each number, and writes it into a folder as a crew would bring it home:
// trees.csv, terrain.asc, points.csv and photos, with the usual errors and some planted faults. truth.json has the answers.
func WriteCampaign(ctx context.Context, dir string, number uint64, progress work.Progress) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; choose a new folder", dir)
	}
	if err := os.MkdirAll(filepath.Join(dir, "photos"), 0o755); err != nil {
		return fmt.Errorf("cannot make %s: %w", dir, safefile.Cause(err))
	}
	day := newFieldDay(number)
	random, truth, camera := day.random, day.answers(), camera
	optics := campaignLenses[number%uint64(len(campaignLenses))]
	truth.Lens, truth.FOV = optics.name, optics.fov
	camera.Lens, _ = sphere.LensNamed(optics.name) // all are known
	camera.FOV, camera.Diameter, camera.Offset, camera.Vignetting = sphere.Degrees(optics.fov), 1940, 0.02, 0.4
	forest := &simulated.Forest{Forest: scene.New(day.plot, &day.standing), Style: render.View{LeafOff: number%7 == 6, Light: render.Light{
		Sun:      sphere.Toward(sphere.Degrees(360*random.Float64()), sphere.Degrees(15+45*random.Float64())),
		Overcast: number%3 == 2, Mist: max(0, random.Float64()-0.6),
	}}}
	sheet := []byte("point,x,y,lens_height_m,heading_deg,front,back\n")
	for i, s := range day.stations {
		name := truth.Points[i].Name
		progress.Report("Photographing "+name, float64(i)/float64(len(day.stations)))
		paths := []string{filepath.Join(dir, "photos", name+"-front.jpg"), filepath.Join(dir, "photos", name+"-back.jpg")}
		if err := s.shoot(ctx, camera, forest, time.Date(2026, time.July, 14, 10, 12*i, 0, 0, time.UTC), paths); err != nil {
			return err
		}
		off, heading := 0.35, fmt.Sprintf("%.0f", sphere.Bearing(sphere.Degrees(s.pose.Heading+3*random.NormFloat64())).Degrees())
		if i == len(day.stations)-1 { // a GPS fix, and no compass
			off, heading = 1.6, ""
		}
		sheet = fmt.Appendf(sheet, "%s,%.1f,%.1f,%.1f,%s,%[1]s-front.jpg,%[1]s-back.jpg\n",
			name, s.at.X+off*random.NormFloat64(), s.at.Y+off*random.NormFloat64(), s.lensHeight+0.04*random.NormFloat64(), heading)
	}
	table := []byte("id,species,x,y,dbh_cm,height_m\n")
	for _, t := range day.mapped {
		table = fmt.Appendf(table, "%s,%s,%.2f,%.2f,%.1f,%.1f\n", t.ID, t.Species, t.X, t.Y, t.DiameterCM, t.Height)
	}
	for name, write := range map[string]func(io.Writer) error{
		"trees.csv":   func(w io.Writer) error { _, err := bytes.NewReader(table).WriteTo(w); return err },
		"points.csv":  func(w io.Writer) error { _, err := bytes.NewReader(sheet).WriteTo(w); return err },
		"terrain.asc": func(w io.Writer) error { return plotfile.WriteTerrain(w, day.plot.Terrain) },
		"truth.json":  func(w io.Writer) error { return json.NewEncoder(w).Encode(truth) },
	} {
		if err := safefile.Write(filepath.Join(dir, name), write); err != nil {
			return err
		}
	}
	return nil
}

func anywhere(random *rand.Rand) plot.Point {
	return plot.Point{X: side * random.Float64(), Y: side * random.Float64()}
}
