// Package imagefile reads and writes photos, spheres and their metadata.
package imagefile

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/disintegration/imaging"

	"plotsphere/sphere/safefile"
	"plotsphere/sphere/work"
)

// MaxPixels is the largest picture that is read or written.
const MaxPixels = 250_000_000

// Extensions lists the endings of the files that Open reads. An .insp file is a JPEG with a trailer.
var Extensions = []string{".jpg", ".jpeg", ".png", ".tif", ".tiff", ".insp"}

// IsPhoto reports whether a file's name has one of the Extensions, in any letter case.
func IsPhoto(path string) bool {
	return slices.Contains(Extensions, strings.ToLower(filepath.Ext(path)))
}

// Photo is a decoded file.
type Photo struct {
	// Pixels are as stored. The orientation tag is not applied, since a camera that
	// looks up or down sets it at random, while its circle stays put on the sensor.
	Pixels *image.RGBA
	Metadata

	path string // for messages
}

// Open reads a JPEG, PNG or TIFF file, whatever its name.
func Open(path string) (*Photo, error) {
	return read(path, func(file *io.SectionReader, metadata Metadata) (*Photo, error) {
		decoded, err := imaging.Decode(bufio.NewReaderSize(file, 1<<16))
		if err != nil {
			return nil, damaged(err)
		}
		return &Photo{toRGBA(decoded), metadata, path}, nil
	})
}

// ReadMetadata reads a file's size and tags without decoding its pixels.
func ReadMetadata(path string) (Metadata, error) {
	return read(path, func(_ *io.SectionReader, metadata Metadata) (Metadata, error) { return metadata, nil })
}

// Thumbnail returns the photo turned as its tag asks and reduced to fit a square of that side.
func (p *Photo) Thumbnail(side int) *image.RGBA {
	return toRGBA(p.Orientation.apply(Reduce(p.Pixels, side)))
}

// Reduce returns a copy of a picture that fits a square of that side.
func Reduce(pixels *image.RGBA, side int) *image.RGBA {
	return toRGBA(imaging.Fit(pixels, side, side, imaging.Box))
}

// read checks a file's header and hands the file to finish. Its errors name the file.
func read[T any](path string, finish func(*io.SectionReader, Metadata) (T, error)) (result T, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot read %s: %w", path, safefile.Cause(err))
		}
	}()
	file, err := os.Open(path)
	if err != nil {
		return result, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return result, err
	}
	if info.IsDir() {
		return result, errors.New("it is a folder; choose a photo in it")
	}
	metadata, err := readHeader(io.NewSectionReader(file, 0, info.Size()))
	if err != nil {
		return result, err
	}
	return finish(io.NewSectionReader(file, 0, info.Size()), metadata)
}

func readHeader(file *io.SectionReader) (Metadata, error) {
	config, format, err := image.DecodeConfig(file)
	switch {
	case errors.Is(err, image.ErrFormat):
		return Metadata{}, errors.New("it is damaged, or not a JPEG, PNG or TIFF picture; copy it again, or export it as one of those")
	case err != nil:
		return Metadata{}, damaged(err)
	case config.Width < 1 || config.Height < 1:
		return Metadata{}, damaged(errors.New("no pixels"))
	case float64(config.Width)*float64(config.Height) > MaxPixels:
		return Metadata{}, fmt.Errorf("it is %d by %d pixels, over the limit of %d Mpixel; reduce it first",
			config.Width, config.Height, MaxPixels/1_000_000)
	}
	return readTags(file, format, image.Pt(config.Width, config.Height)), nil
}

func damaged(cause error) error {
	return fmt.Errorf("it is cut short, damaged or of an unusual kind (%w); copy or export it again", cause)
}

// toRGBA converts a decoded picture on all cores.
func toRGBA(decoded image.Image) *image.RGBA {
	if pixels, ok := decoded.(*image.RGBA); ok {
		return pixels
	}
	const rows = 64
	pixels := image.NewRGBA(image.Rectangle{Max: decoded.Bounds().Size()})
	_ = work.Each(context.Background(), (pixels.Rect.Dy()+rows-1)/rows, func(i int) { // never cancelled
		band := image.Rect(0, i*rows, pixels.Rect.Dx(), (i+1)*rows)
		draw.Draw(pixels, band, decoded, decoded.Bounds().Min.Add(band.Min), draw.Src)
	})
	return pixels
}
