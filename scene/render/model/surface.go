package model

import (
	"fmt"
	"image"
	"math/bits"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/disintegration/imaging"

	"plotsphere/scene/draw"
	"plotsphere/sphere/safefile"
)

// surface is a material as a file describes it.
type surface struct {
	colour        draw.Colour // counts only without a texture
	texture, mask string      // files; the mask is dark where the surface has holes
}

// unpainted is the surface of polygons that name none.
var unpainted = surface{colour: draw.Colour{R: 0.4, G: 0.52, B: 0.25}}

func (b *builder) material(s surface) (*draw.Material, error) {
	level := draw.Level{Width: 1, Height: 1, Texels: []uint32{draw.Pack(s.colour.Add(draw.White.Mul(0.02)), 1)}}
	if s.texture != "" {
		picture, err := b.readTexture(s.texture)
		if err != nil {
			return nil, err
		}
		if s.mask != "" && s.mask != s.texture {
			mask, err := b.readTexture(s.mask)
			if err != nil {
				return nil, err
			}
			mask = imaging.Resize(mask, picture.Rect.Dx(), picture.Rect.Dy(), imaging.Linear)
			for i := 0; i < len(mask.Pix); i += 4 {
				picture.Pix[i+3] = min(mask.Pix[i+1], mask.Pix[i+3])
			}
		}
		level = draw.LevelOf(picture)
	}
	if slices.ContainsFunc(level.Texels, func(texel uint32) bool { return texel>>31 == 0 }) {
		return &draw.Material{Texture: draw.NewCutout(level), Cutout: true, TwoSided: true}, nil
	}
	return &draw.Material{Texture: draw.NewTexture(level), TwoSided: true}, nil
}

// locate finds a file that the model names, and notes it. Exporters often keep the artist's own
// path, so a name that is not found within the model's folder is looked for beside the model.
func (b *builder) locate(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	folder := filepath.Dir(b.files[0])
	found := filepath.Join(folder, name)
	if _, err := os.Stat(found); err != nil || !filepath.IsLocal(name) {
		found = filepath.Join(folder, path.Base(name))
	}
	if !slices.Contains(b.files, found) {
		b.files = append(b.files, found)
	}
	return found
}

// readTexture reads a picture and brings its sides to powers of two.
func (b *builder) readTexture(name string) (*image.NRGBA, error) {
	const largestRead, largestKept = 8192, 512
	file, err := os.Open(b.locate(name))
	if err != nil {
		return nil, fmt.Errorf("cannot open its texture %s: %w; put it beside the model", name, safefile.Cause(err))
	}
	defer file.Close()
	size, _, err := image.DecodeConfig(file)
	if err != nil || max(size.Width, size.Height) > largestRead || min(size.Width, size.Height) < 1 {
		return nil, fmt.Errorf("cannot use its texture %s; save it as PNG or JPEG, at most %d pixels a side", name, largestRead)
	}
	picture, err := imaging.Open(file.Name())
	if err != nil {
		return nil, fmt.Errorf("its texture %s is damaged (%w); save it again", name, err)
	}
	side := func(pixels int) int { return min(1<<bits.Len(uint(pixels-1)), largestKept) }
	return imaging.Resize(picture, side(size.Width), side(size.Height), imaging.Linear), nil
}
