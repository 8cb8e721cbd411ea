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
	huffmanTables   = 0xc4
	firstRestart    = 0xd0
	endOfImage      = 0xd9
	startOfScan     = 0xda
	quantisers      = 0xdb
	restartInterval = 0xdd
	app1            = 0xe1
	app6            = 0xe6
)

// JPEG returns a picture as a file without metadata, at a quality from 1 to 100.
func JPEG(pixels *image.RGBA, quality int) ([]byte, error) {
	pieces, err := encodeJPEGAt(pixels, Metadata{}, quality)
	return slices.Concat(pieces...), err
}

func encodeJPEG(pixels *image.RGBA, m Metadata) ([][]byte, error) {
	return encodeJPEGAt(pixels, m, jpegQuality)
}

// encodeJPEGAt writes a baseline JPEG with the header and tables that image/jpeg would. The scan is
// written here, three times as fast and on all cores, since it is otherwise the slowest step of a stitch.
func encodeJPEGAt(pixels *image.RGBA, m Metadata, quality int) ([][]byte, error) {
	size := pixels.Rect.Size()
	if max(size.X, size.Y) > math.MaxUint16 || pixels.Rect.Empty() {
		return nil, errors.New("a JPEG has 1 to 65535 pixels a side; use .png or .tif")
	}
	var model bytes.Buffer
	if err := imaging.Encode(&model, image.NewRGBA(image.Rect(0, 0, 1, 1)), imaging.JPEG, imaging.JPEGQuality(quality)); err != nil {
		return nil, err
	}
	frame := segmentOf(model.Bytes(), startOfFrame)
	binary.BigEndian.PutUint32(frame[1:], uint32(size.Y<<16|size.X))
	steps, codes := segmentOf(model.Bytes(), quantisers), segmentOf(model.Bytes(), huffmanTables)
	pieces := [][]byte{model.Bytes()[:2], segment(app1, []byte(jpegEXIF), withTags([]byte(emptyTIFF), m, nil))}
	if xmp := m.Panorama.xmp(size); xmp != nil {
		pieces = append(pieces, segment(app1, []byte(jpegXMP), xmp))
	}
	pieces = append(pieces, segment(quantisers, steps), segment(startOfFrame, frame), segment(huffmanTables, codes),
		segment(restartInterval, binary.BigEndian.AppendUint16(nil, uint16((size.X+unitSide-1)/unitSide))),
		segment(startOfScan, segmentOf(model.Bytes(), startOfScan)))

	// A restart marker after each row of units makes the rows independent.
	tables, rows := readTables(steps, codes), make([][]byte, (size.Y+unitSide-1)/unitSide)
	_ = work.Each(context.Background(), len(rows), func(i int) { // never cancelled
		marker := firstRestart + byte(i%8)
		if i == len(rows)-1 {
			marker = endOfImage
		}
		rows[i] = append(tables.encodeRow(pixels, i*unitSide), 0xff, marker)
	})
	return append(pieces, rows...), nil
}

// segmentOf returns the content of a segment that image/jpeg always writes.
func segmentOf(file []byte, marker byte) []byte {
	for file = file[2:]; ; {
		end := 2 + int(binary.BigEndian.Uint16(file[2:]))
		if file[1] == marker {
			return file[4:end]
		}
		file = file[end:]
	}
}

func segment(marker byte, parts ...[]byte) []byte {
	content := slices.Concat(parts...)
	return append(binary.BigEndian.AppendUint16([]byte{0xff, marker}, uint16(len(content)+2)), content...)
}
