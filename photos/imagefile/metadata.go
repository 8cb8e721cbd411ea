package imagefile

import (
	"bytes"
	"encoding/binary"
	"image"
	"io"
	"time"

	"github.com/disintegration/imaging"

	"plotsphere/sphere"
)

// Metadata is what a file says about its picture. What it does not say is zero.
// Save writes only the time, the make and model, and the Panorama, unless it is told to disclose more.
type Metadata struct {
	Size        image.Point
	Taken       time.Time // by the camera's clock, and in UTC unless Zoned
	Zoned       bool      // the file gives the clock's offset from UTC
	Make, Model string
	Serial      string
	Position    *Position
	Disclose    bool // Save also writes the serial number and the position
	Orientation Orientation
	Exposure    float64   // seconds times ISO/100 over the f-number squared: twice as much is twice as bright
	Panorama    *Panorama // the GPano tags
	// Curves holds the factory calibration of a twin-lens camera's front and back lens, as the
	// coefficients of angle, angle squared and so on, in radians.
	Curves [2][]float64
	Up     sphere.Vec // in the front lens's frame, from the camera's tilt sensor
}

// Orientation is the EXIF tag that says how stored pixels are turned for display, from 1 to 8.
type Orientation int

// Roll returns the roll of a camera that sets this tag; 0 for the mirrored ones, which no camera sets.
func (o Orientation) Roll() sphere.Angle {
	return map[Orientation]sphere.Angle{3: 180, 6: 90, 8: -90}[o] * sphere.Degree
}

func (o Orientation) apply(stored image.Image) image.Image {
	turns := map[Orientation]func(image.Image) *image.NRGBA{
		2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV,
		5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
	}
	if turn := turns[o]; turn != nil {
		return turn(stored)
	}
	return stored
}

// What each kind of metadata starts with, in a JPEG segment or a PNG text chunk.
const (
	jpegEXIF  = "Exif\x00\x00"
	jpegXMP   = "http://ns.adobe.com/xap/1.0/\x00"
	jpegGoPro = "GoPro\x00"
	pngXMP    = "XML:com.adobe.xmp\x00\x00\x00\x00\x00"
)

const (
	pngSignatureBytes = 8
	maxBlockBytes     = 1 << 20 // no tag or chunk of interest is larger
)

// readTags gathers the metadata that can be read. Damaged metadata never stops a photo from opening.
func readTags(file *io.SectionReader, format string, size image.Point) Metadata {
	m := Metadata{Size: size}
	switch format {
	case "jpeg":
		m.readJPEG(file)
	case "png":
		m.readPNG(file)
	case "tiff":
		m.readEXIF(file)
	}
	return m
}

func (m *Metadata) readJPEG(file *io.SectionReader) {
	for at := int64(2); ; {
		head := bytesAt(file, at, 4)
		if head == nil || head[0] != 0xff || head[1] == startOfScan {
			return
		}
		if head[1] == 0xff { // a fill byte
			at++
			continue
		}
		length := int64(binary.BigEndian.Uint16(head[2:]))
		if head[1] == app1 || head[1] == app6 {
			body := bytesAt(file, at+4, length-2)
			if block, ok := bytes.CutPrefix(body, []byte(jpegEXIF)); ok {
				m.readEXIF(section(block))
			} else if block, ok := bytes.CutPrefix(body, []byte(jpegXMP)); ok {
				m.readXMP(block)
			} else if block, ok := bytes.CutPrefix(body, []byte(jpegGoPro)); ok {
				m.readGoPro(block)
			}
		}
		at += 2 + length
	}
}

func (m *Metadata) readPNG(file *io.SectionReader) {
	for at := int64(pngSignatureBytes); ; {
		head := bytesAt(file, at, 8)
		if head == nil {
			return
		}
		length := int64(binary.BigEndian.Uint32(head))
		switch string(head[4:]) {
		case "eXIf":
			m.readEXIF(section(bytesAt(file, at+8, length)))
		case "iTXt":
			if block, ok := bytes.CutPrefix(bytesAt(file, at+8, length), []byte(pngXMP)); ok {
				m.readXMP(block)
			}
		case "IEND":
			return
		}
		at += 12 + length
	}
}

// bytesAt returns a stretch of a file, or nil if it is not all there or is unreasonably long.
func bytesAt(file *io.SectionReader, at, length int64) []byte {
	if length < 0 || length > maxBlockBytes || at+length > file.Size() {
		return nil
	}
	stretch := make([]byte, length)
	if n, _ := file.ReadAt(stretch, at); n < len(stretch) {
		return nil
	}
	return stretch
}

func section(block []byte) *io.SectionReader {
	return io.NewSectionReader(bytes.NewReader(block), 0, int64(len(block)))
}
