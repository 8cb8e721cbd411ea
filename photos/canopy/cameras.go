package canopy

import (
	"math"

	"plotsphere/photos/imagefile"
	"plotsphere/stitch"
)

// converters lists, by EXIF model, the cameras that take a fish-eye converter, with the horizon's radius at
// their full size as hemispheR 1.1.7 tabulates it. A canopy is exposed for the sky, which leaves no rim to see.
var converters = map[string]struct {
	width, radius float64
	lens          string
}{
	"E990": {2048, 686, "FC-E8"}, "E995": {2048, 731, "FC-E8"}, "E4500": {2272, 754, "FC-E8"}, "E5000": {2560, 735, "FC-E8"},
	"E5400": {2592, 622, "FC-E9"}, "E8400": {3264, 1001, "FC-E9"}, "E8700": {3264, 954, "FC-E9"},
}

// knownCamera returns the published circle of a photo's camera, unless the light in the photo belies it.
func knownCamera(photo *imagefile.Photo) (Found, bool) {
	camera, listed := converters[photo.Model]
	size := photo.Pixels.Rect.Size()
	if !listed || math.Abs(float64(size.X)/float64(size.Y)-4.0/3) > 0.01 {
		return Found{}, false
	}
	circle := stitch.Circle{X: float64(size.X) / 2, Y: float64(size.Y) / 2, Radius: camera.radius * float64(size.X) / camera.width}
	if lit, ok := enclose(outermostLight(photo.Pixels)); !ok || math.Abs(lit.Radius-circle.Radius) > 0.1*circle.Radius { // zoomed, or another lens
		return Found{}, false
	}
	return Found{circle, Published, camera.lens}, true
}
