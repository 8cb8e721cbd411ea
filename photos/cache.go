package photos

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"github.com/disintegration/imaging"

	"plotsphere/photos/imagefile"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

const (
	cacheFolder = "cache"
	// A sphere's file in the cache starts with one of these.
	wholeSphere, spherePreview = "sphere", "preview"
	previewWidth               = 1536
)

// Key names a capture's sphere: captures with the same key have the same pixels.
func (c Capture) Key() string {
	content, _ := json.Marshal(c) // only numbers that are not finite fail, and check refuses those
	return fmt.Sprintf("%.8x", sha256.Sum256(content))
}

// PhotoPaths returns the places on disk of a capture's photos.
func (p *Project) PhotoPaths(c Capture) []string {
	var paths []string
	for _, photo := range c.Photos {
		paths = append(paths, p.Path(photo))
	}
	return paths
}

// fileKey names a capture's file in the cache, which is never mirrored.
func (c Capture) fileKey() string {
	c.Mirrored = false
	return c.Key()
}

func (p *Project) cachePath(kind, key string) string {
	return p.Path(cacheFolder + "/" + kind + "-" + key + ".jpg")
}

// Sphere returns the sphere of a capture that has photos. One that is not in the cache is stitched again with its rig.
func (p *Project) Sphere(ctx context.Context, c Capture, progress work.Progress) (*sphere.Picture, error) {
	return p.spheres.get(ctx, c.Key(), func() (*sphere.Picture, error) {
		picture, err := p.readSphere(ctx, c, progress)
		if err != nil {
			return nil, p.explainLoss(c, err)
		}
		if _, err := os.Stat(p.cachePath(spherePreview, c.fileKey())); err != nil {
			p.cachePreview(c, picture)
		}
		return c.facing(picture), nil
	})
}

// Preview returns a small copy of a capture's sphere, to look at while Sphere is at work; nil if the cache has none.
func (p *Project) Preview(c Capture) *sphere.Picture {
	if picture := p.cached(spherePreview, c); picture != nil {
		return c.facing(picture)
	}
	return nil
}

// facing returns the capture's sphere from the one in its files.
func (c Capture) facing(picture *sphere.Picture) *sphere.Picture {
	if c.Mirrored {
		return mirrored(picture)
	}
	return picture
}

// cached returns a picture of a capture from the cache; nil if it is missing or damaged.
func (p *Project) cached(kind string, c Capture) *sphere.Picture {
	photo, err := imagefile.Open(p.cachePath(kind, c.fileKey()))
	if err != nil {
		return nil
	}
	return sphere.NewPicture(photo.Pixels, sphere.NewEquirect(photo.Pixels.Rect.Size()))
}

// mirrored flips a sphere, or a part of one, left to right about the sphere's centre.
func mirrored(picture *sphere.Picture) *sphere.Picture {
	place, flipped := picture.Projection().(sphere.Equirect), imaging.FlipH(picture.Pixels())
	place.Offset.X = place.Full.X - place.Offset.X - float64(place.Size.X)
	return sphere.NewPicture((*image.RGBA)(flipped), place) // a sphere's pixels are opaque or empty, and so the same in both
}

func (p *Project) readSphere(ctx context.Context, c Capture, progress work.Progress) (*sphere.Picture, error) {
	paths := p.PhotoPaths(c)
	if c.Rig == nil {
		finished, err := imagefile.OpenSphere(paths[0])
		if err != nil {
			return nil, err
		}
		return finished.Picture, nil
	}
	if picture := p.cached(wholeSphere, c); picture != nil {
		return picture, nil
	}
	fisheyes, err := OpenFisheyes(ctx, paths, progress.Span(0, 0.3))
	if err != nil {
		return nil, err
	}
	stitched, err := fisheyes.Compose(ctx, *c.Rig, c.Options, progress.Span(0.3, 1))
	if err != nil {
		return nil, err
	}
	shot := stitched.Shot(paths, c.Options)
	p.cacheSphere(c, shot)
	return shot.Picture, nil
}

// cacheSphere saves a stitched sphere, and any sphere's preview, if it can; without the cache, the project is only slower.
func (p *Project) cacheSphere(c Capture, shot *Shot) {
	if c.Rig != nil && p.makeFolder(cacheFolder) == nil {
		_ = imagefile.Save(p.cachePath(wholeSphere, c.fileKey()), shot.Picture.Pixels(), shot.Metadata)
	}
	p.cachePreview(c, shot.Picture)
}

func (p *Project) cachePreview(c Capture, picture *sphere.Picture) {
	if picture.Pixels().Rect.Dx() < 2*previewWidth || p.makeFolder(cacheFolder) != nil { // a small sphere opens soon enough
		return
	}
	small := image.NewRGBA(image.Rect(0, 0, previewWidth, previewWidth/2))
	_ = picture.View(context.Background(), small, sphere.NewEquirect(small.Rect.Size()), sphere.Identity()) // never cancelled
	_ = imagefile.Save(p.cachePath(spherePreview, c.fileKey()), small, imagefile.Metadata{})
}

// pruneCache deletes the spheres that no visit uses any more.
func (p *Project) pruneCache() {
	for _, kind := range []string{wholeSphere, spherePreview} {
		used := map[string]bool{}
		for _, point := range p.Document().Points {
			for _, visit := range point.Visits {
				used[filepath.Base(p.cachePath(kind, visit.fileKey()))] = true
			}
		}
		p.discard(cacheFolder, func(name string) bool {
			ours, _ := filepath.Match(filepath.Base(p.cachePath(kind, "*")), name)
			return ours && !used[name]
		})
	}
}
