package plot

import (
	"cmp"
	"context"
	"math"
	"slices"

	"plotsphere/sphere"
	"plotsphere/sphere/robust"
	"plotsphere/sphere/work"
)

// Surface is smooth ground through scattered spot heights: at each place, a plane fitted to the nearest.
type Surface struct {
	spots   []sphere.Vec
	box     Box
	side    float64 // of a bucket
	columns int
	buckets [][]int32 // the spots in each, by rows
}

// NewSurface returns the surface through at least one spot.
func NewSurface(spots []sphere.Vec) *Surface {
	s := &Surface{spots: spots, box: emptyBox}
	for _, spot := range spots {
		s.box = s.box.AddPoint(Point{X: spot.X, Y: spot.Y})
	}
	size := s.box.Size()
	s.side = max(2*s.Spacing(), (size.X+size.Y)/float64(len(spots)))
	s.columns = int(size.X/s.side) + 1
	s.buckets = make([][]int32, s.columns*(int(size.Y/s.side)+1))
	for i, spot := range spots {
		column, row := s.bucket(Point{X: spot.X, Y: spot.Y})
		s.buckets[row*s.columns+column] = append(s.buckets[row*s.columns+column], int32(i))
	}
	return s
}

// Bounds returns the box of the spots.
func (s *Surface) Bounds() Box { return s.box }

// Spacing returns the typical distance between spots, in metres.
func (s *Surface) Spacing() float64 {
	size := s.box.Size()
	return math.Sqrt(max(size.X, 1) * max(size.Y, 1) / float64(len(s.spots)))
}

func (s *Surface) bucket(p Point) (column, row int) {
	p = s.box.ClampPoint(p).Sub(s.box.Lo())
	return int(p.X / s.side), int(p.Y / s.side)
}

type neighbour struct {
	spot    int32
	squared float64 // distance
}

const neighbours = 10

// nearest returns the spots nearest to a point, nearest first, searching rings of buckets outwards.
func (s *Surface) nearest(p Point, found []neighbour) []neighbour {
	column, row := s.bucket(p)
	rows := len(s.buckets) / s.columns
	beyond := p.Sub(s.box.ClampPoint(p)).Norm()
	for ring := range max(s.columns, rows) {
		if reach := float64(ring-1) * s.side; len(found) == neighbours && ring > 0 && found[neighbours-1].squared <= reach*reach+beyond*beyond {
			break
		}
		for y := max(row-ring, 0); y <= min(row+ring, rows-1); y++ {
			stride := 1
			if y != row-ring && y != row+ring {
				stride = 2 * ring
			}
			for x := column - ring; x <= column+ring; x += stride {
				if x >= 0 && x < s.columns {
					found = s.consider(p, s.buckets[y*s.columns+x], found)
				}
			}
		}
	}
	return found
}

func (s *Surface) consider(p Point, spots []int32, found []neighbour) []neighbour {
	for _, i := range spots {
		dx, dy := s.spots[i].X-p.X, s.spots[i].Y-p.Y
		next := neighbour{i, dx*dx + dy*dy}
		if len(found) < neighbours {
			found = append(found, next)
		} else if next.squared >= found[neighbours-1].squared {
			continue
		}
		at := len(found) - 1
		for ; at > 0 && found[at-1].squared > next.squared; at-- {
			found[at] = found[at-1]
		}
		found[at] = next
	}
	return found
}

// Elevation returns the height of the ground at a point.
func (s *Surface) Elevation(p Point) float64 {
	var room [neighbours]neighbour
	return s.plane(p, s.nearest(p, room[:0]))
}

// plane fits a plane to the spots, the nearer the more closely, and returns its height at a point.
func (s *Surface) plane(p Point, near []neighbour) float64 {
	edge := near[len(near)-1].squared*1.1 + 1e-6
	weight := func(n neighbour) float64 { // it falls to 0 at the edge, so that the surface has no steps
		fall := 1 - n.squared/edge
		return fall * fall / (n.squared + 0.02*edge)
	}
	var mean sphere.Vec
	var total float64
	for _, n := range near {
		mean, total = mean.Add(s.spots[n.spot].Mul(weight(n))), total+weight(n)
	}
	mean = mean.Mul(1 / total)
	var xx, xy, yy, xz, yz float64
	for _, n := range near {
		d, w := s.spots[n.spot].Sub(mean), weight(n)/total
		xx, xy, yy, xz, yz = xx+w*d.X*d.X, xy+w*d.X*d.Y, yy+w*d.Y*d.Y, xz+w*d.X*d.Z, yz+w*d.Y*d.Z
	}
	ridge := 0.01*(xx+yy) + 0.01 // spots on one line say nothing of the slope across it
	xx, yy = xx+ridge, yy+ridge
	slope := Point{X: xz*yy - yz*xy, Y: yz*xx - xz*xy}.Mul(1 / (xx*yy - xy*xy))
	away := p.Sub(Point{X: mean.X, Y: mean.Y})
	if limit := 3 * math.Sqrt(xx+yy); away.Norm() > limit { // a local slope does not hold far off
		away = away.Mul(limit / away.Norm())
	}
	return mean.Z + slope.Dot(away)
}

// Misses returns how many metres each spot lies above or below the ground that its neighbours show.
func (s *Surface) Misses(ctx context.Context) ([]float64, error) {
	misses := make([]float64, len(s.spots))
	if len(s.spots) < 5 {
		return misses, nil
	}
	return misses, work.Each(ctx, len(s.spots), func(i int) {
		var room, sorting [neighbours]neighbour
		at := Point{X: s.spots[i].X, Y: s.spots[i].Y}
		others := slices.DeleteFunc(s.nearest(at, room[:0]), func(n neighbour) bool { return int(n.spot) == i })
		// Neighbours may be wrong too: keep those that a slope of 45 degrees can join to the middle one.
		byHeight := append(sorting[:0], others...)
		slices.SortFunc(byHeight, func(a, b neighbour) int { return cmp.Compare(s.spots[a.spot].Z, s.spots[b.spot].Z) })
		middle := s.spots[byHeight[len(byHeight)/2].spot]
		others = slices.DeleteFunc(others, func(n neighbour) bool {
			d := s.spots[n.spot].Sub(middle)
			return math.Abs(d.Z) > 1+math.Hypot(d.X, d.Y)
		})
		misses[i] = math.Abs(s.spots[i].Z - s.plane(at, others))
	})
}

// Smoothed returns a coarser surface through the middle height of each square of about 16 spots.
func (s *Surface) Smoothed() *Surface {
	var medians []sphere.Vec
	rows := len(s.buckets) / s.columns
	for row := 0; row < rows; row += 2 {
		for column := 0; column < s.columns; column += 2 {
			var sum sphere.Vec
			var heights []float64
			for y := row; y < min(row+2, rows); y++ {
				for _, i := range slices.Concat(s.buckets[y*s.columns:][column:min(column+2, s.columns)]...) {
					sum, heights = sum.Add(s.spots[i]), append(heights, s.spots[i].Z)
				}
			}
			if n := float64(len(heights)); n > 0 {
				medians = append(medians, sphere.Vec{X: sum.X / n, Y: sum.Y / n, Z: robust.Median(heights)})
			}
		}
	}
	return NewSurface(medians)
}
