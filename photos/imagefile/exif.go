package imagefile

import (
	"cmp"
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/rwcarlsen/goexif/tiff"
)

// The TIFF and EXIF tags in use.
const (
	tagMake         = 0x010f
	tagModel        = 0x0110
	tagOrientation  = 0x0112
	tagSoftware     = 0x0131
	tagXMP          = 0x02bc
	tagExposureTime = 0x829a
	tagFNumber      = 0x829d
	tagEXIF         = 0x8769
	tagGPS          = 0x8825
	tagISO          = 0x8827
	tagTaken        = 0x9003
	tagDigitised    = 0x9004
	tagTakenOffset  = 0x9011
	tagSubSeconds   = 0x9291
	tagSerial       = 0xa431
)

var wantedTags = []uint16{
	tagMake, tagModel, tagOrientation, tagXMP, tagExposureTime, tagFNumber, tagEXIF, tagGPS, tagISO,
	tagTaken, tagDigitised, tagTakenOffset, tagSubSeconds, tagSerial,
}

const (
	entryBytes   = 12 // of a tag in its directory
	timeLayout   = "2006:01:02 15:04:05"
	offsetLayout = "-07:00"
)

// tags holds the wanted tags of a file by number.
type tags map[uint16]*tiff.Tag

// readEXIF reads a TIFF structure: the EXIF block of a JPEG or PNG, or a whole TIFF file.
func (m *Metadata) readEXIF(block *io.SectionReader) {
	head := bytesAt(block, 0, 8)
	if head == nil {
		return
	}
	var order binary.ByteOrder = binary.LittleEndian
	if head[0] == 'M' {
		order = binary.BigEndian
	}
	t := tags{}
	t.readDirectory(block, order, int64(order.Uint32(head[4:])), wantedTags)
	if at := t.number(tagEXIF); at > 0 {
		t.readDirectory(block, order, int64(at), wantedTags)
	}
	if at := t.number(tagGPS); at > 0 {
		t.readDirectory(block, order, int64(at), gpsTags)
		m.Position = t.position()
	}
	m.Make, m.Model, m.Serial = t.text(tagMake), t.text(tagModel), t.text(tagSerial)
	m.Orientation = Orientation(t.number(tagOrientation))
	m.Taken, m.Zoned = t.taken()
	fNumber := cmp.Or(t.number(tagFNumber), 1)
	m.Exposure = t.number(tagExposureTime) * cmp.Or(t.number(tagISO), 100) / 100 / (fNumber * fNumber)
	if xmp := t[tagXMP]; xmp != nil {
		m.readXMP(xmp.Val)
	}
}

// readDirectory is the guard in front of goexif, which on its own follows cycles of directories,
// allocates whatever a count claims, and drops every tag for one bad one.
// It is given one tag at a time, each wanted once and of a count that has been checked.
func (t tags) readDirectory(block *io.SectionReader, order binary.ByteOrder, at int64, wanted []uint16) {
	count := bytesAt(block, at, 2)
	if count == nil {
		return
	}
	tried := map[uint16]bool{}
	for i := range int64(order.Uint16(count)) {
		start := at + 2 + i*entryBytes
		entry := bytesAt(block, start, entryBytes)
		if entry == nil {
			return
		}
		id, values := order.Uint16(entry), int64(order.Uint32(entry[4:]))
		if tried[id] || !slices.Contains(wanted, id) || values > min(block.Size(), maxBlockBytes) {
			continue
		}
		tried[id] = true
		if _, err := block.Seek(start, io.SeekStart); err != nil {
			return
		}
		if tag, err := tiff.DecodeTag(block, order); err == nil {
			t[id] = tag
		}
	}
}

func (t tags) text(id uint16) string {
	if t[id] == nil {
		return ""
	}
	text, _ := t[id].StringVal() // empty for a tag of another type
	return strings.TrimSpace(strings.ToValidUTF8(text, ""))
}

// number returns a tag's first value, or 0 if it has none.
func (t tags) number(id uint16) float64 {
	if t[id] == nil {
		return 0
	}
	if whole, err := t[id].Int64(0); err == nil {
		return float64(whole)
	}
	if above, below, err := t[id].Rat2(0); err == nil && below != 0 {
		return float64(above) / float64(below)
	}
	return 0
}

// taken returns the capture time with its fraction of a second, and whether its zone is known.
func (t tags) taken() (time.Time, bool) {
	zone := time.UTC
	offset, err := time.Parse(offsetLayout, t.text(tagTakenOffset))
	zoned := err == nil
	if zoned {
		_, seconds := offset.Zone()
		zone = time.FixedZone("", seconds)
	}
	// Some programs write dates with hyphens, slashes or a T.
	spelling := strings.NewReplacer("-", ":", "/", ":", "T", " ")
	for _, id := range []uint16{tagTaken, tagDigitised} {
		text := spelling.Replace(t.text(id))
		if taken, err := time.ParseInLocation(timeLayout, text[:min(len(text), len(timeLayout))], zone); err == nil {
			fraction, _ := time.ParseDuration("0." + t.text(tagSubSeconds) + "s") // 0 if absent
			return taken.Add(fraction), zoned
		}
	}
	return time.Time{}, false
}
