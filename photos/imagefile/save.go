package imagefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/png"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/disintegration/imaging"

	"plotsphere/sphere/safefile"
)

// An encoder returns a file's content in pieces.
type encoder func(pixels *image.RGBA, m Metadata) ([][]byte, error)

func encoderFor(path string) (encoder, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".jpg", ".jpeg":
		return encodeJPEG, nil
	case ".png":
		return encodePNG, nil
	case ".tif", ".tiff":
		return encodeTIFF, nil
	}
	return nil, fmt.Errorf("cannot write %s: its ending names no picture format; use .jpg, .png or .tif", path)
}

// CheckOutput refuses a picture's path that Save could not write, or that is one of the inputs.
// Call it before the work starts.
func CheckOutput(path string, inputs ...string) error {
	if _, err := encoderFor(path); err != nil {
		return err
	}
	return safefile.CheckOutput(path, inputs...)
}

// Save writes a JPEG, PNG or TIFF file, as the path's ending says, in one step or not at all.
// Transparent pixels are black in a JPEG.
func Save(path string, pixels *image.RGBA, m Metadata) error {
	return SaveWith(safefile.Write, path, pixels, m)
}

// SaveWith is Save for one of several files that are written together.
func SaveWith(write safefile.Writer, path string, pixels *image.RGBA, m Metadata) error {
	encode, err := encoderFor(path)
	if err != nil {
		return err
	}
	return write(path, func(w io.Writer) error {
		pieces, err := encode(pixels, m)
		if err == nil {
			_, err = w.Write(slices.Concat(pieces...))
		}
		return err
	})
}

func encodePNG(pixels *image.RGBA, m Metadata) ([][]byte, error) {
	var file bytes.Buffer
	if err := imaging.Encode(&file, pixels, imaging.PNG, imaging.PNGCompressionLevel(png.BestSpeed)); err != nil {
		return nil, err
	}
	chunk := func(kind string, content []byte) []byte {
		c := slices.Concat(binary.BigEndian.AppendUint32(nil, uint32(len(content))), []byte(kind), content)
		return binary.BigEndian.AppendUint32(c, crc32.ChecksumIEEE(c[4:]))
	}
	const headerChunkBytes = 25
	pieces := [][]byte{file.Next(pngSignatureBytes + headerChunkBytes), chunk("eXIf", withTags([]byte(emptyTIFF), m, nil))}
	if xmp := m.Panorama.xmp(pixels.Rect.Size()); xmp != nil {
		pieces = append(pieces, chunk("iTXt", append([]byte(pngXMP), xmp...)))
	}
	return append(pieces, file.Bytes()), nil
}

func encodeTIFF(pixels *image.RGBA, m Metadata) ([][]byte, error) {
	var file bytes.Buffer
	if err := imaging.Encode(&file, pixels, imaging.TIFF); err != nil {
		return nil, err
	}
	return [][]byte{withTags(file.Bytes(), m, m.Panorama.xmp(pixels.Rect.Size()))}, nil
}
