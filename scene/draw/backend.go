package draw

import "context"

// Backend draws lists.
type Backend interface {
	// Draw draws a list with 1 or 2 samples each way in a pixel. It keeps nothing of the target.
	Draw(ctx context.Context, list *List, samples int, target Target) error
}

// Target receives a picture, by rows. Any of its parts may be empty.
// With several samples a pixel, distances and tags are those of one of them,
// an eighth of a pixel right of the centre and a quarter above it.
type Target struct {
	Colour   []uint8   // opaque RGBA
	Distance []float32 // metres along the ray; +Inf for the sky
	Tags     []uint32
}

// Stagger returns how far even rows of samples lie to the left, and odd ones to the right, in samples.
// A pixel's four samples then lie in four columns, which smooths upright stems twice as well.
func Stagger(samples int) float32 { return float32(samples-1) / 4 }

// LevelBias returns the bias for a surface's colour. A texture's level is half the
// binary logarithm of the texels in one sample, plus the bias, rounded down.
func LevelBias(samples int) float32 { return 0.45 + 0.8*float32(samples-1) }

// HoleBias is the bias of the level that cuts a face's holes: one for the whole face, chosen half-way between B and C.
const HoleBias = 0.75
