package stitch

import (
	"context"
	"image"
	"math"
	"sync"

	"plotsphere/sphere/work"
)

// strip is the logarithm of the brightness that one lens sees of the ring, in which a change of
// exposure is only an offset. It is NaN beyond the lens's reach.
type strip struct {
	raster
	width, height int
	values        []float32
}

// logBrightness is indexed by red plus twice green plus blue.
var logBrightness = sync.OnceValue(func() *[1021]float32 {
	var table [1021]float32
	for sum := range table {
		table[sum] = float32(math.Log((float64(sum)/4 + 2*darkLevel) / 128))
	}
	return &table
})

func newStrip(g raster, band *image.RGBA) *strip {
	s := &strip{g, band.Rect.Dx(), band.Rect.Dy(), make([]float32, len(band.Pix)/4)}
	table, unseen := logBrightness(), float32(math.NaN())
	for i := range s.values {
		if p := band.Pix[4*i:][:4]; p[3] == 0 {
			s.values[i] = unseen
		} else {
			s.values[i] = table[int(p[0])+2*int(p[1])+int(p[2])]
		}
	}
	return s
}

// pair is the front and the back lens's strip.
type pair [2]*strip

func (r *ring) strips(ctx context.Context, c *Capture, g raster) (pair, error) {
	bands, err := r.unwrap(ctx, c, g, nil)
	if err != nil {
		return pair{}, err
	}
	var p pair
	err = work.Each(ctx, len(p), func(side int) { p[side] = newStrip(g, bands[side]) })
	return p, err
}

// textures returns strips from which all that changes slowly along the ring has been taken out.
// That removes vignetting and the rim itself, which would otherwise match each other.
func (r *ring) textures(ctx context.Context, c *Capture, g raster) (pair, error) {
	p, err := r.strips(ctx, c, g)
	if err != nil {
		return p, err
	}
	radius := 2 * g.scale
	return p, work.Each(ctx, len(p), func(side int) {
		s := p[side]
		sums, counts := make([]float32, s.width+1), make([]float32, s.width+1)
		for y := range s.height {
			row := s.row(y)
			for x, value := range row {
				if sums[x+1], counts[x+1] = sums[x], counts[x]; !isNaN(value) {
					sums[x+1], counts[x+1] = sums[x]+value, counts[x]+1
				}
			}
			for x := range row {
				from, to := max(x-radius, 0), min(x+radius+1, s.width)
				row[x] -= (sums[to] - sums[from]) / (counts[to] - counts[from])
			}
		}
	})
}

func (s *strip) row(y int) []float32 { return s.values[y*s.width:][:s.width] }

func isNaN(value float32) bool { return math.IsNaN(float64(value)) }

// correlation is the normalised correlation of two windows of texture, over the rows that both have.
// corner and other are the windows' first pixels; size.X is a multiple of 4.
func (s *strip) correlation(corner image.Point, with *strip, other, size image.Point) (score float64, rows int) {
	var product, own, theirs float32
	for y := max(0, -corner.Y, -other.Y); y < min(size.Y, s.height-corner.Y, with.height-other.Y); y++ {
		a, b := s.row(corner.Y + y)[corner.X:][:size.X], with.row(other.Y + y)[other.X:][:size.X]
		if isNaN(a[0] + b[0]) {
			continue
		}
		var ab, aa, bb float32
		for ; len(a) >= 4 && len(b) >= 4; a, b = a[4:], b[4:] {
			ab += a[0]*b[0] + a[1]*b[1] + (a[2]*b[2] + a[3]*b[3])
			aa += a[0]*a[0] + a[1]*a[1] + (a[2]*a[2] + a[3]*a[3])
			bb += b[0]*b[0] + b[1]*b[1] + (b[2]*b[2] + b[3]*b[3])
		}
		if !isNaN(ab) {
			product, own, theirs, rows = product+ab, own+aa, theirs+bb, rows+1
		}
		if rows == 2 && (product < 0 || product*product < 0.15*0.15*own*theirs) {
			return 0, rows // most windows of a search end here
		}
	}
	noise := float32(rows*size.X)*noiseLevel*noiseLevel + 1e-9
	return float64(product) / math.Sqrt(float64((own+noise)*(theirs+noise))), rows
}

// noiseLevel is the contrast below which texture is taken for noise, as a difference of logarithms.
const noiseLevel = 0.008

// search returns the shift in pixels, within shifts, at which a window is best found in another
// strip, and its correlation there. Shifts go round the ring.
func (s *strip) search(window image.Rectangle, in *strip, shifts image.Rectangle) (best image.Point, score float64) {
	const fewestRows = 3
	turn, start := 360*s.scale, rasterPadding*s.scale/2
	var strongest float64
	for dy := shifts.Min.Y; dy <= shifts.Max.Y; dy++ {
		for dx := shifts.Min.X; dx <= shifts.Max.X; dx++ {
			other := image.Pt((window.Min.X+dx-start+turn)%turn+start, window.Min.Y+dy)
			correlation, rows := s.correlation(window.Min, in, other, window.Size())
			// Over few rows a high correlation is more often chance.
			if strength := correlation * math.Sqrt(float64(rows)); rows >= fewestRows && strength > strongest {
				best, score, strongest = image.Pt(dx, dy), correlation, strength
			}
		}
	}
	return best, score
}
