package imagefile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"math"
	"slices"

	"github.com/disintegration/imaging"

	"plotsphere/sphere/work"
)

const jpegQuality = 92

// JPEG markers.
const (
	startOfFrame    = 0xc0
	firstRestart    = 0xd0
	startOfScan     = 0xda
	restartInterval = 0xdd
	app1            = 0xe1
	app6            = 0xe6
)

// encodeJPEG encodes strips on all cores and joins them with restart markers,
// which gives the same pixels as encoding the picture whole.
func encodeJPEG(pixels *image.RGBA, m Metadata) ([][]byte, error) {
	const blockSide, stripBlocks = 16, 4
	const stripRows = blockSide * stripBlocks
	size := pixels.Rect.Size()
	if max(size.X, size.Y) > math.MaxUint16 || pixels.Rect.Empty() {
		return nil, errors.New("a JPEG has 1 to 65535 pixels a side; use .png or .tif")
	}
	strips := make([][]byte, (size.Y+stripRows-1)/stripRows)
	failures := make([]error, len(strips))
	_ = work.Each(context.Background(), len(strips), func(i int) { // never cancelled
		strip := bytes.NewBuffer(make([]byte, 0, size.X*stripRows/2))
		rows := image.Rect(0, i*stripRows, size.X, (i+1)*stripRows).Add(pixels.Rect.Min)
		failures[i] = imaging.Encode(strip, pixels.SubImage(rows), imaging.JPEG, imaging.JPEGQuality(jpegQuality))
		strips[i] = strip.Bytes()
	})
	if err := errors.Join(failures...); err != nil {
		return nil, err
	}
	first := strips[0]
	frame, _ := findSegment(first, startOfFrame)
	binary.BigEndian.PutUint16(first[frame+5:], uint16(size.Y))
	scan, data := findSegment(first, startOfScan)
	pieces := [][]byte{first[:2], segment(app1, []byte(jpegEXIF), withTags([]byte(emptyTIFF), m, nil))}
	if xmp := m.Panorama.xmp(size); xmp != nil {
		pieces = append(pieces, segment(app1, []byte(jpegXMP), xmp))
	}
	interval := binary.BigEndian.AppendUint16(nil, uint16((size.X+blockSide-1)/blockSide*stripBlocks))
	pieces = append(pieces, first[2:scan], segment(restartInterval, interval), first[scan:data])
	for i, strip := range strips {
		if i < len(strips)-1 {
			strip[len(strip)-1] = firstRestart + byte(i%8) // in place of the end marker
		}
		pieces = append(pieces, strip[data:])
	}
	return pieces, nil
}

// findSegment returns where a segment that the encoder always writes starts and ends.
func findSegment(file []byte, marker byte) (start, end int) {
	for start = 2; ; start = end {
		end = start + 2 + int(binary.BigEndian.Uint16(file[start+2:]))
		if file[start+1] == marker {
			return start, end
		}
	}
}

func segment(marker byte, parts ...[]byte) []byte {
	content := slices.Concat(parts...)
	return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(content)+2)), content...)
}
