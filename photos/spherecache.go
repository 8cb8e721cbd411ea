package photos

import (
	"context"
	"runtime"
	"slices"
	"sync"

	"plotsphere/sphere"
)

// What stays in memory. Three 8K spheres take 540 MB with their reduced copies.
const (
	keptSpheres = 4
	keptPixels  = 3 * 8192 * 4096
)

// readers holds a token for each sphere that is being read. A decoder cannot be
// cancelled, so without a limit a quick run through the points would fill the memory.
var readers = make(chan struct{}, 2)

// sphereCache holds the spheres that were last looked at, the newest last.
type sphereCache struct {
	mu      sync.Mutex
	entries []keptSphere
}

type keptSphere struct {
	key     string
	picture *sphere.Picture
}

// get returns a kept sphere, or else reads and keeps it.
func (c *sphereCache) get(ctx context.Context, key string, read func() (*sphere.Picture, error)) (picture *sphere.Picture, err error) {
	if picture = c.find(key); picture == nil {
		select {
		case readers <- struct{}{}:
			defer func() { <-readers }()
		case <-ctx.Done():
			return nil, ctx.Err()
		}
		if picture, err = read(); err != nil {
			return nil, err
		}
	}
	c.keep(key, picture)
	return picture, nil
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
	if c.add(key, picture) {
		runtime.GC() // the next sphere then takes the old one's memory; left alone, the heap would double first
	}
}

func (c *sphereCache) add(key string, picture *sphere.Picture) (dropped bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.entries = append(slices.DeleteFunc(c.entries, func(e keptSphere) bool { return e.key == key }), keptSphere{key, picture})
	for len(c.entries) > keptSpheres || len(c.entries) > 1 && c.pixels() > keptPixels {
		c.entries, dropped = slices.Delete(c.entries, 0, 1), true
	}
	return dropped
}

func (c *sphereCache) pixels() (sum int) {
	for _, e := range c.entries {
		sum += e.picture.Pixels().Rect.Dx() * e.picture.Pixels().Rect.Dy()
	}
	return sum
}
