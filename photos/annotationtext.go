package photos

import (
	"fmt"
	"strconv"
	"strings"

	"plotsphere/sphere"
)

// In a table, vertices stand in one cell with spaces between, each as [PART:]NUMBER/NUMBER[/NUMBER][~SD].

// checksumPrefix keeps a spreadsheet from taking a checksum for a number.
const checksumPrefix = "sha256:"

// importedSD is assumed for a direction that another program gave, in degrees.
const importedSD = 0.1

func named(part StemPart, text string) string {
	if part == "" {
		return text
	}
	return string(part) + ":" + text
}

func formatVertices(vertices []Vertex) string {
	items := make([]string, len(vertices))
	for i, v := range vertices {
		items[i] = named(v.Part, fmt.Sprintf("%.3f/%.3f", sphere.Bearing(sphere.Azimuth(v.Toward)).Degrees(), sphere.Elevation(v.Toward).Degrees()))
	}
	return strings.Join(items, " ")
}

func formatSpots(spots []Spot) string {
	items := make([]string, len(spots))
	for i, s := range spots {
		if items[i] = named(s.Part, fmt.Sprintf("%g/%g~%g", s.Longitude, s.Latitude, s.SD)); s.Photo > 0 {
			items[i] = named(s.Part, fmt.Sprintf("%d/%g/%g~%g", s.Photo, s.X, s.Y, s.SD))
		}
	}
	return strings.Join(items, " ")
}

// parseSpots reads what formatSpots or formatVertices wrote. Annotation.check judges the numbers.
func parseSpots(text string) (spots []Spot, err error) {
	for item := range strings.FieldsSeq(text) {
		spot, rest := Spot{SD: importedSD}, strings.ReplaceAll(item, ",", ".")
		if part, after, has := strings.Cut(rest, ":"); has {
			spot.Part, rest = StemPart(strings.ToLower(part)), after
		}
		place, sd, hasSD := strings.Cut(rest, "~")
		var photo float64
		fields, into := strings.Split(place, "/"), []*float64{&spot.Longitude, &spot.Latitude}
		if len(fields) == 3 {
			into = []*float64{&photo, &spot.X, &spot.Y}
		}
		if hasSD {
			fields, into = append(fields, sd), append(into, &spot.SD)
		}
		for i := range into {
			if *into[i], err = strconv.ParseFloat(fields[min(i, len(fields)-1)], 64); err != nil || len(fields) != len(into) {
				return nil, fmt.Errorf("%q is no vertex; write each as bearing/elevation", item)
			}
		}
		spot.Photo = int(photo)
		spots = append(spots, spot)
	}
	return spots, nil
}
