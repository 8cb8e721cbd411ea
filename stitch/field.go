package stitch

import "math"

// field is a value that varies over the ring. Its columns go once round and its rows are a degree apart.
type field struct {
	columns, rows int
	first         float64 // the across of the first row
	values        []float32
}

func newField(columns, rows int, first float64) field {
	return field{columns, rows, first, make([]float32, columns*rows)}
}

func (f *field) row(y int) []float32 { return f.values[y*f.columns:][:f.columns] }

// around returns the columns either side of along, and the share of the second.
func (f *field) around(along float64) (left, right int, share float32) {
	x := (along/360 - math.Floor(along/360)) * float64(f.columns)
	left = min(int(x), f.columns-1)
	if right = left + 1; right == f.columns {
		right = 0
	}
	return left, right, float32(x - float64(left))
}

// on interpolates a field of one row.
func (f *field) on(along float64) float64 {
	left, right, share := f.around(along)
	return float64(f.values[left] + (f.values[right]-f.values[left])*share)
}

// at interpolates a field of two rows or more. The first and last rows go on for ever.
func (f *field) at(s spot) float64 {
	left, right, share := f.around(s.along)
	y := min(max(s.across-f.first, 0), float64(f.rows-1))
	top := min(int(y), f.rows-2)
	above, below := f.row(top), f.row(top+1)
	a, b := above[left]+(above[right]-above[left])*share, below[left]+(below[right]-below[left])*share
	return float64(a + (b-a)*float32(y-float64(top)))
}

// blurRound smooths values that go once round, by two passes of a box of that radius.
func blurRound(values []float32, radius int) []float32 {
	n := len(values)
	for range 2 {
		blurred := make([]float32, n)
		var sum float64
		for i := -radius; i <= radius; i++ {
			sum += float64(values[(i+n)%n])
		}
		for i := range blurred {
			blurred[i] = float32(sum / float64(2*radius+1))
			sum += float64(values[(i+radius+1)%n] - values[(i-radius+n)%n])
		}
		values = blurred
	}
	return values
}

// fadeDistance is how far from the overlap a correction has died away, in degrees.
const fadeDistance = 30

// fadeOut carries a correction, given for each degree along a line, away from that line: row y of
// the result is y degrees off. It is split into bands an octave apart, and each band fades over
// a distance that suits its wavelength. So fine detail stays local, and a broad step leaves no edge.
func fadeOut(line []float32) field {
	f := newField(len(line), fadeDistance+1, 0)
	for radius := 1; ; radius *= 2 {
		distance := min(6*radius, fadeDistance)
		coarser := make([]float32, len(line))
		if distance < fadeDistance {
			coarser = blurRound(line, radius)
		}
		for y := range distance {
			share, row := 1-smoothStep(float32(y)/float32(distance)), f.row(y)
			for x := range row {
				row[x] += share * (line[x] - coarser[x])
			}
		}
		if line = coarser; distance == fadeDistance {
			return f
		}
	}
}

// smoothStep rises from 0 at 0 to 1 at 1, level at both ends.
func smoothStep(t float32) float32 {
	if t <= 0 {
		return 0
	}
	if t >= 1 {
		return 1
	}
	return t * t * (3 - 2*t)
}
