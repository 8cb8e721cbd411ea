package view

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"path/filepath"
	"strings"

	"plotsphere/photos/imagefile"
	"plotsphere/scene"
	"plotsphere/scene/render"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/sphere/safefile"
)

// Draw returns a picture of the sphere. What the sphere does not cover is transparent.
func (p Photo) Draw(ctx context.Context, framing Framing) (*image.RGBA, error) {
	camera, err := framing.Camera(sphere.Vec{})
	if err != nil {
		return nil, err
	}
	pixels := image.NewRGBA(image.Rectangle{Max: camera.Projection.Bounds()})
	return pixels, p.draw(ctx, pixels, camera)
}

// DrawVirtual returns what draws the panes' forest, with its rods, as Photo.Draw draws their photo.
// Each picture is overwritten by the painter's next, which reuses its ground and shadows.
func (p *Painter) DrawVirtual(panes Panes) func(context.Context, Framing) (*image.RGBA, error) {
	style := panes.Style
	style.Rods, style.ColourOnly = panes.RodPlaces(), true
	return func(ctx context.Context, framing Framing) (_ *image.RGBA, err error) {
		if style.Camera, err = framing.Camera(panes.Eye); err == nil {
			p.forest = nil
			err = render.Render(ctx, panes.Forest, style, &p.frame)
		}
		return p.frame.Image, err
	}
}

// SavePhoto writes a picture of a sphere. What the sphere does not cover is transparent, or black in a JPEG.
func SavePhoto(ctx context.Context, path string, photo Photo, framing Framing) error {
	pixels, err := photo.Draw(ctx, framing)
	if err != nil {
		return err
	}
	return imagefile.Save(path, pixels, framing.metadata(pixels.Rect.Size(), photo.TrueNorth))
}

// ForestFiles names the pictures that SaveForest writes.
type ForestFiles struct {
	Colour string
	IDs    string // optional; a pixel's 24-bit colour is the tree's row in the census, from 1
}

// Check refuses names that could not be written, or would overwrite an input.
func (f ForestFiles) Check(inputs ...string) error {
	if err := imagefile.CheckOutput(f.Colour, inputs...); err != nil || f.IDs == "" {
		return err
	}
	if !strings.EqualFold(filepath.Ext(f.IDs), ".png") {
		return fmt.Errorf("%s must be a .png file, which keeps the tree numbers exact", f.IDs)
	}
	if filepath.Clean(f.IDs) == filepath.Clean(f.Colour) {
		return errors.New("the picture and the tree numbers need a file each; give them different names")
	}
	return imagefile.CheckOutput(f.IDs, inputs...)
}

// SaveForest writes a picture of the forest from eye. style gives all of the view but its camera.
func SaveForest(ctx context.Context, files ForestFiles, forest *scene.Forest, style render.View, eye sphere.Vec, framing Framing) (err error) {
	if style.Camera, err = framing.Camera(eye); err != nil {
		return err
	}
	style.ColourOnly = files.IDs == ""
	var frame render.Frame
	if err := render.Render(ctx, forest, style, &frame); err != nil {
		return err
	}
	if err := imagefile.Save(files.Colour, frame.Image, framing.metadata(frame.Image.Rect.Size(), false)); err != nil || files.IDs == "" {
		return err
	}
	numbers := image.NewRGBA(frame.Image.Rect)
	for i, tree := range frame.Trees {
		copy(numbers.Pix[4*i:], []byte{byte(tree >> 16), byte(tree >> 8), byte(tree), 255})
	}
	return imagefile.Save(files.IDs, numbers, imagefile.Metadata{})
}

func isSVG(path string) bool { return strings.EqualFold(filepath.Ext(path), ".svg") }

// CheckDiagramOutput refuses a path that SaveDiagram could not write, or that is an input.
func CheckDiagramOutput(path string, inputs ...string) error {
	if isSVG(path) {
		return safefile.CheckOutput(path, inputs...)
	}
	return imagefile.CheckOutput(path, inputs...)
}

// SaveDiagram writes a drawing as SVG or as pixels, by the path's ending.
// Lines and text grow with a large picture, so that it looks the same on a page.
func SaveDiagram(path string, size image.Point, draw func(sketch.Canvas) error) error {
	if err := CheckSize(size); err != nil {
		return err
	}
	scale := pageScale(size)
	if isSVG(path) {
		return safefile.Write(path, func(w io.Writer) error { return sketch.WriteSVG(w, size, scale, draw) })
	}
	pixels := image.NewRGBA(image.Rectangle{Max: size})
	if err := draw(sketch.NewRaster(pixels, scale)); err != nil {
		return err
	}
	return imagefile.Save(path, pixels, imagefile.Metadata{})
}

// pageScale returns the device pixels to a logical one in a saved picture.
func pageScale(size image.Point) float64 { return max(1, float64(min(size.X, size.Y))/800) }

// SavePanes writes the panes as the window shows them.
func SavePanes(ctx context.Context, path string, panes Panes, size image.Point) error {
	if err := CheckSize(size); err != nil {
		return err
	}
	if _, err := (Framing{Projection: Perspective, Pose: panes.Look.Pose(), FOV: panes.Look.FOV}).Camera(panes.Eye); err != nil {
		return err
	}
	picture, err := new(Painter).Paint(ctx, panes, size, pageScale(size), false)
	if err != nil {
		return err
	}
	return imagefile.Save(path, picture.Image, imagefile.Metadata{})
}
