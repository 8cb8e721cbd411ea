package imagefile

import (
	"math"

	"github.com/rwcarlsen/goexif/tiff"
)

// Position is where a camera's receiver placed it, in degrees north and east.
type Position struct{ Latitude, Longitude float64 }

// The tags of the GPS directory. Each angle follows its hemisphere's letter.
const (
	tagGPSVersion   = 0
	tagGPSLatitude  = 2
	tagGPSLongitude = 4
)

var gpsTags = []uint16{tagGPSLatitude - 1, tagGPSLatitude, tagGPSLongitude - 1, tagGPSLongitude}

// position returns the GPS position, or nil if it is missing or damaged.
func (t tags) position() *Position {
	angle := func(id uint16, negative string) (degrees float64) {
		if t[id] == nil || t[id].Count != 3 {
			return math.NaN()
		}
		for i, unit := range []float64{1, 60, 3600} {
			above, below, _ := t[id].Rat2(i) // 0/0 for a tag of another type
			degrees += float64(above) / float64(below) / unit
		}
		if t.text(id-1) == negative {
			return -degrees
		}
		return degrees
	}
	if p := (Position{angle(tagGPSLatitude, "S"), angle(tagGPSLongitude, "W")}); math.Abs(p.Latitude) <= 90 && math.Abs(p.Longitude) <= 180 {
		return &p
	}
	return nil
}

// gpsDirectory stores a position, and returns where.
func (w *tagWriter) gpsDirectory(p *Position) uint32 {
	angle := func(id uint16, degrees float64, positive, negative string) {
		w.text(id-1, map[bool]string{true: positive, false: negative}[degrees >= 0])
		const second = 10_000
		parts := uint64(math.Round(math.Abs(degrees) * 3600 * second))
		var value []byte
		for _, number := range []uint64{parts / (3600 * second), 1, parts / (60 * second) % 60, 1, parts % (60 * second), second} {
			value = little.AppendUint32(value, uint32(number))
		}
		w.add(id, tiff.DTRational, 3, value)
	}
	w.add(tagGPSVersion, tiff.DTByte, 4, []byte{2, 3, 0, 0})
	angle(tagGPSLatitude, p.Latitude, "N", "S")
	angle(tagGPSLongitude, p.Longitude, "E", "W")
	return w.directory()
}
