package photos

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/disintegration/imaging"

	"plotsphere/photos/imagefile"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

const (
	cacheFolder = "cache"
	keptSpheres = 4 // in memory; an 8K sphere takes 180 MB with its reduced copies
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

func (p *Project) cachePath(key string) string {
	return p.Path(cacheFolder + "/sphere-" + key + ".jpg")
}

// Sphere returns the sphere of a capture that has photos. One that is not in the cache is stitched again with its rig.
func (p *Project) Sphere(ctx context.Context, c Capture, progress work.Progress) (*sphere.Picture, error) {
	key := c.Key()
	picture := p.spheres.find(key)
	if picture == nil {
		var err error
		if picture, err = p.readSphere(ctx, c, progress); err != nil {
			return nil, err
		}
		if c.Mirrored {
			picture = mirrored(picture)
		}
	}
	p.spheres.keep(key, picture)
	return picture, nil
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
	if cached, err := imagefile.Open(p.cachePath(c.fileKey())); err == nil {
		return sphere.NewPicture(cached.Pixels, sphere.NewEquirect(cached.Pixels.Rect.Size())), nil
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

// cacheSphere saves a stitched sphere if it can; without the cache, the project is only slower.
func (p *Project) cacheSphere(c Capture, shot *Shot) {
	if c.Rig != nil && p.makeFolder(cacheFolder) == nil {
		_ = imagefile.Save(p.cachePath(c.fileKey()), shot.Picture.Pixels(), shot.Metadata)
	}
}

// pruneCache deletes the spheres that no visit uses any more. One that stays does no harm.
func (p *Project) pruneCache() {
	used := map[string]bool{}
	for _, point := range p.Document().Points {
		for _, visit := range point.Visits {
			used[filepath.Base(p.cachePath(visit.fileKey()))] = true
		}
	}
	entries, _ := os.ReadDir(p.Path(cacheFolder))
	for _, entry := range entries {
		if ours, _ := filepath.Match(filepath.Base(p.cachePath("*")), entry.Name()); ours && !used[entry.Name()] {
			_ = os.Remove(p.Path(cacheFolder + "/" + entry.Name()))
		}
	}
}

// sphereCache holds the spheres that were last looked at, the newest last.
type sphereCache struct {
	mu      sync.Mutex
	entries []keptSphere
}

type keptSphere struct {
	key     string
	picture *sphere.Picture
}

func (c *sphereCache) find(key string) *sphere.Picture {
	c.mu.Lock()
	defer c.mu.Unlock()
	if i := slices.IndexFunc(c.entries, func(e keptSphere) bool { return e.key == key }); i >= 0 {
		return c.entries[i].picture
	}
	return nil
}

func (c *sphereCache) keep(key string, picture *sphere.Picture) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = append(slices.DeleteFunc(c.entries, func(e keptSphere) bool { return e.key == key }), keptSphere{key, picture})
	c.entries = slices.Delete(c.entries, 0, max(0, len(c.entries)-keptSpheres))
}
