package simulated

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os/exec"
	"path/filepath"
	"testing"

	"plotsphere/photos/imagefile"
	"plotsphere/sphere"
	"plotsphere/stitch"
)

const spotRadius = 2.5 // degrees

// spots returns directions all over the sphere, 20 degrees or more apart.
func spots() (all []sphere.Vec) {
	for elevation := -70.0; elevation <= 70; elevation += 20 {
		count := math.Floor(17 * math.Cos(elevation*math.Pi/180))
		for i := range int(count) {
			all = append(all, sphere.Toward(sphere.Degrees(elevation/3+360*float64(i)/count), sphere.Degrees(elevation)))
		}
	}
	return all
}

// spotted returns a black sphere with a soft white disc at each spot.
func spotted(width int) Backdrop {
	pixels := image.NewRGBA(image.Rect(0, 0, width, width/2))
	for i := 3; i < len(pixels.Pix); i += 4 {
		pixels.Pix[i] = 255
	}
	projection := sphere.NewEquirect(pixels.Rect.Size())
	for _, spot := range spots() {
		at, _ := projection.Pixel(spot)
		for y := int(at.Y) - width/120; y <= int(at.Y)+width/120; y++ {
			for x := int(at.X) - width/40; x <= int(at.X)+width/40; x++ {
				d, _ := projection.Direction(sphere.Pixel{X: float64(x) + 0.5, Y: float64(y) + 0.5})
				if off := d.Angle(spot).Degrees() / spotRadius; off < 1 {
					pixels.Set((x+width)%width, y, color.Gray{uint8(240 * (1 - off*off))})
				}
			}
		}
	}
	return Backdrop{Picture: sphere.NewPicture(pixels, projection), PictureFromPlot: sphere.Identity(), Radius: 3}
}

// centroid returns the middle of the light round a place.
func centroid(photo *image.RGBA, near sphere.Pixel, reach int) sphere.Pixel {
	var x, y, total float64
	for row := int(near.Y) - reach; row <= int(near.Y)+reach; row++ {
		for column := int(near.X) - reach; column <= int(near.X)+reach; column++ {
			light := float64(photo.RGBAAt(column, row).G)
			x, y, total = x+light*(float64(column)+0.5), y+light*(float64(row)+0.5), total+light
		}
	}
	return sphere.Pixel{X: x / total, Y: y / total}
}

func TestPhotosAgreeWithFFmpeg(t *testing.T) {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		t.Skip("ffmpeg is not installed")
	}
	// v360 stretches its source by a pixel, which is up to 0.022 degrees at this width.
	const width, diameter, tolerance = 8192, 880, 0.05
	world, source := spotted(width), filepath.Join(t.TempDir(), "spots.jpg")
	if err := imagefile.Save(source, world.Picture.Pixels(), imagefile.Metadata{}); err != nil {
		t.Fatal(err)
	}
	for _, trial := range []struct {
		format string
		lens   sphere.Lens
		side   stitch.Side
	}{{"fisheye", sphere.Equidistant, stitch.Back}, {"equisolid", sphere.Equisolid, stitch.Front}, {"sg", sphere.Stereographic, stitch.Back}} {
		camera := Camera{Lens: trial.lens, FOV: 190 * sphere.Degree, Diameter: diameter, Turn: sphere.Pose{Heading: 177 * sphere.Degree}}
		front := sphere.Pose{Heading: 25 * sphere.Degree, Pitch: 6 * sphere.Degree, Roll: -4 * sphere.Degree}.WorldFromCamera()
		pair, err := camera.Shoot(t.Context(), world, sphere.Vec{}, front)
		if err != nil {
			t.Fatal(err)
		}
		placed, output := camera.Placed(trial.side, sphere.Vec{}, front), filepath.Join(t.TempDir(), "v360.png")
		pose := placed.PlotFromCamera.Pose()
		filter := fmt.Sprintf("format=gray,v360=e:%s:h_fov=190:v_fov=190:w=%d:h=%[2]d:yaw=%f:pitch=%f:roll=%f",
			trial.format, diameter, pose.Heading.Normalized().Degrees(), pose.Pitch.Degrees(), pose.Roll.Degrees())
		if said, err := exec.CommandContext(t.Context(), "ffmpeg", "-v", "error", "-i", source, "-vf", filter, output).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, said)
		}
		theirs, err := imagefile.Open(output)
		if err != nil {
			t.Fatal(err)
		}
		border, lens := pair[0].Rect.Size().Sub(theirs.Pixels.Rect.Size()).Div(2), camera.Fisheye()
		worst, count := 0.0, 0
		for _, spot := range spots() {
			if at, _ := placed.Project(spot); spot.Angle(placed.PlotFromCamera.Apply(sphere.Vec{Y: 1})) < 92*sphere.Degree {
				const reach = 26 // pixels
				ours := centroid(pair[trial.side], at, reach)
				other := centroid(theirs.Pixels, sphere.Pixel{X: at.X - float64(border.X), Y: at.Y - float64(border.Y)}, reach)
				apart := lens.Ray(ours).Angle(lens.Ray(sphere.Pixel{X: other.X + float64(border.X), Y: other.Y + float64(border.Y)}))
				worst, count = max(worst, apart.Degrees()), count+1
			}
		}
		t.Logf("%s: %d spots, at worst %.4f degrees apart", trial.lens.Name, count, worst)
		if !(worst <= tolerance) || count < 40 {
			t.Errorf("%s: %d spots are up to %.4f degrees from ffmpeg's", trial.lens.Name, count, worst)
		}
	}
}

func TestOffsetLensSeesNearThingsFurtherBack(t *testing.T) {
	camera := Camera{Lens: sphere.Equidistant, FOV: 200 * sphere.Degree, Diameter: 880, Offset: 0.15}
	world, spot := spotted(2048), spots()[45]
	pair, err := camera.Shoot(t.Context(), world, sphere.Vec{}, sphere.Facing(spot.Cross(sphere.Vec{Z: 1})).WorldFromCamera())
	if err != nil {
		t.Fatal(err)
	}
	placed := camera.Placed(stitch.Front, sphere.Vec{}, sphere.Facing(spot.Cross(sphere.Vec{Z: 1})).WorldFromCamera())
	near, _ := placed.Project(spot.Mul(world.Radius))
	got, want := camera.Fisheye().Ray(centroid(pair[stitch.Front], near, 26)).Angle(sphere.Vec{Y: 1}).Degrees(), 90+math.Atan(0.15/3)*180/math.Pi
	if !(math.Abs(got-want) < 0.05) {
		t.Errorf("a spot 3 m to the side is %.2f degrees off the axis, want %.2f", got, want)
	}
}

func TestExposureAndVignetting(t *testing.T) {
	grey := image.NewRGBA(image.Rect(0, 0, 64, 32))
	for i := range grey.Pix {
		grey.Pix[i] = 100
	}
	camera := Camera{Lens: sphere.Equidistant, FOV: 190 * sphere.Degree, Diameter: 440, Stops: 1, Vignetting: 1}
	world := Backdrop{Picture: sphere.NewPicture(grey, sphere.NewEquirect(grey.Rect.Size())), PictureFromPlot: sphere.Identity(), Radius: 3}
	pair, err := camera.Shoot(t.Context(), world, sphere.Vec{}, sphere.Identity())
	if err != nil {
		t.Fatal(err)
	}
	// A stop is a factor of 1.37 in the codes.
	for _, want := range []struct{ side, x, code int }{{0, 240, 100}, {1, 240, 137}, {0, 459, 73}, {1, 459, 100}, {1, 470, 0}} {
		if got := pair[want.side].RGBAAt(want.x, 225); math.Abs(float64(int(got.G)-want.code)) > 1 || got.A != 255 {
			t.Errorf("photo %d has %v in column %d, want a code of %d", want.side, got, want.x, want.code)
		}
	}
}
