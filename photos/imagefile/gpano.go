package imagefile

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image"
	"math"
	"strconv"
	"strings"

	"plotsphere/sphere"
)

const gpanoNamespace = "http://ns.google.com/photos/1.0/panorama/"

// Panorama is what the GPano tags say about an equirectangular picture. The zero value is a whole, level sphere.
type Panorama struct {
	Full         image.Point     // the whole sphere's size; zero if the picture is the whole sphere
	Crop         image.Rectangle // the picture's place within it
	Pose         sphere.Pose     // of the sphere's centre
	HeadingKnown bool            // the heading is from true north
}

// readXMP reads the GPano values, which may be attributes or elements.
func (m *Metadata) readXMP(packet []byte) {
	values := map[string]string{}
	decoder := xml.NewDecoder(bytes.NewReader(packet))
	var element xml.Name
	for token, err := decoder.Token(); err == nil; token, err = decoder.Token() {
		switch token := token.(type) {
		case xml.StartElement:
			element = token.Name
			for _, attribute := range token.Attr {
				if attribute.Name.Space == gpanoNamespace {
					values[attribute.Name.Local] = attribute.Value
				}
			}
		case xml.CharData:
			if element.Space == gpanoNamespace {
				values[element.Local] = string(token)
			}
		case xml.EndElement:
			element = xml.Name{}
		}
	}
	if projection := strings.TrimSpace(values["ProjectionType"]); len(values) > 0 &&
		(projection == "" || strings.EqualFold(projection, "equirectangular")) {
		m.Panorama = newPanorama(values)
	}
}

func newPanorama(values map[string]string) *Panorama {
	number := func(name string) (float64, bool) {
		value, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(values[name]), ",", ".", 1), 64)
		if err != nil || !(math.Abs(value) < 1e9) {
			return 0, false
		}
		return value, true
	}
	point := func(x, y string) image.Point {
		across, _ := number(x + "Pixels")
		down, _ := number(y + "Pixels")
		return image.Pt(int(math.Round(across)), int(math.Round(down)))
	}
	heading, known := number("PoseHeadingDegrees")
	pitch, _ := number("PosePitchDegrees")
	roll, _ := number("PoseRollDegrees")
	p := &Panorama{
		Pose:         sphere.Pose{Heading: sphere.Degrees(heading), Pitch: sphere.Degrees(pitch), Roll: sphere.Degrees(roll)},
		HeadingKnown: known,
	}
	full, size := point("FullPanoWidth", "FullPanoHeight"), point("CroppedAreaImageWidth", "CroppedAreaImageHeight")
	if size.X > 0 && size.Y > 0 && size.X <= full.X && size.Y <= full.Y {
		p.Full, p.Crop = full, image.Rectangle{Max: size}.Add(point("CroppedAreaLeft", "CroppedAreaTop"))
	}
	return p
}

// projection places a picture of that size on the sphere. Tags left from before a resize are
// rescaled; it returns false if they are of another shape than the picture.
func (p *Panorama) projection(size image.Point) (sphere.Equirect, bool) {
	if p == nil || p.Crop.Empty() {
		return sphere.Equirect{}, false
	}
	x, y := float64(size.X)/float64(p.Crop.Dx()), float64(size.Y)/float64(p.Crop.Dy())
	return sphere.Equirect{
		Size:   size,
		Full:   sphere.Pixel{X: float64(p.Full.X) * x, Y: float64(p.Full.Y) * y},
		Offset: sphere.Pixel{X: float64(p.Crop.Min.X) * x, Y: float64(p.Crop.Min.Y) * y},
	}, math.Abs(y/x-1) <= 0.01+1/float64(size.Y)
}

// xmp returns the packet for a picture of that size, or nothing for a nil Panorama.
func (p *Panorama) xmp(size image.Point) []byte {
	if p == nil {
		return nil
	}
	place, ok := p.projection(size)
	if !ok {
		place = sphere.NewEquirect(size)
	}
	var tags strings.Builder
	tag := func(name string, value float64, decimals int) {
		fmt.Fprintf(&tags, "\n GPano:%s=\"%.*f\"", name, decimals, value)
	}
	tag("FullPanoWidthPixels", place.Full.X, 0)
	tag("FullPanoHeightPixels", place.Full.Y, 0)
	tag("CroppedAreaImageWidthPixels", float64(size.X), 0)
	tag("CroppedAreaImageHeightPixels", float64(size.Y), 0)
	tag("CroppedAreaLeftPixels", place.Offset.X, 0)
	tag("CroppedAreaTopPixels", place.Offset.Y, 0)
	if p.HeadingKnown {
		tag("PoseHeadingDegrees", sphere.Bearing(p.Pose.Heading).Degrees(), 4)
	}
	if p.Pose.Pitch != 0 || p.Pose.Roll != 0 {
		tag("PosePitchDegrees", p.Pose.Pitch.Degrees(), 4)
		tag("PoseRollDegrees", p.Pose.Roll.Degrees(), 4)
	}
	return fmt.Appendf(nil, `<?xpacket begin="%s" id="W5M0MpCehiHzreSzNTczkc9d"?>
<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
<rdf:Description rdf:about="" xmlns:GPano="%s"
 GPano:ProjectionType="equirectangular"
 GPano:UsePanoramaViewer="True"%s/>
</rdf:RDF></x:xmpmeta>
<?xpacket end="w"?>`, "\ufeff", gpanoNamespace, &tags)
}
