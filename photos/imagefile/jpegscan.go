package imagefile

import (
	"encoding/binary"
	"image"
	"math"
	"math/bits"
)

// unitSide is the side of a unit of a scan: four blocks of brightness, and one each of blue and red difference.
const unitSide = 16

type block [8][8]float32

// scanTables are the tables for brightness and for colour.
type scanTables [2]blockTables

type blockTables struct {
	scales [64]float32 // in zigzag order; they undo the transform's scaling and quantise in one
	dc, ac [256]uint32 // by symbol: the code, shifted over a byte that holds its length
}

// zigzag holds the place in a block, by rows, of each coefficient in the order that they are written.
var zigzag = func() (order [64]uint8) {
	next := 0
	for diagonal := range 15 {
		for step := range diagonal + 1 {
			x, y := step, diagonal-step
			if diagonal%2 == 1 {
				x, y = y, x
			}
			if x < 8 && y < 8 {
				order[next], next = uint8(8*y+x), next+1
			}
		}
	}
	return order
}()

// readTables takes the content of a JPEG's quantisation and Huffman segments.
func readTables(steps, codes []byte) *scanTables {
	var t scanTables
	gain := func(frequency uint8) float64 {
		if frequency == 0 {
			return 1
		}
		return math.Sqrt2 * math.Cos(float64(frequency)*math.Pi/16)
	}
	for ; len(steps) > 0; steps = steps[65:] {
		for i, at := range zigzag {
			t[steps[0]].scales[i] = float32(1 / (8 * gain(at%8) * gain(at/8) * float64(steps[1+i])))
		}
	}
	for len(codes) > 0 {
		table, counts, code := &t[codes[0]&15].dc, codes[1:17], uint32(0)
		if codes[0]>>4 == 1 {
			table = &t[codes[0]&15].ac
		}
		codes = codes[17:]
		for length, count := range counts {
			for _, symbol := range codes[:count] {
				table[symbol], code = code<<8|uint32(length+1), code+1
			}
			codes, code = codes[count:], code<<1
		}
	}
	return &t
}

// encodeRow returns the coded units whose top is that many pixels down.
func (t *scanTables) encodeRow(pixels *image.RGBA, top int) []byte {
	w := bitWriter{out: make([]byte, 0, pixels.Rect.Dx()*unitSide/2)}
	var blocks [6]block
	var previous [3]int32
	for left := 0; left < pixels.Rect.Dx(); left += unitSide {
		loadUnit(&blocks, pixels, left, top)
		for i := range blocks {
			channel := max(i-3, 0)
			blocks[i].transform()
			previous[channel] = w.writeBlock(&blocks[i], &t[min(channel, 1)], previous[channel])
		}
	}
	w.flush()
	w.write(0x7f, 7) // ones fill the last byte
	w.flush()
	return w.out
}

// loadUnit turns a unit's pixels into blocks. Past the picture's edge, the edge is repeated.
func loadUnit(blocks *[6]block, pixels *image.RGBA, left, top int) {
	var ragged [2][4 * unitSide]byte
	row := func(y int) *[4 * unitSide]byte {
		rest := pixels.Pix[min(top+y, pixels.Rect.Dy()-1)*pixels.Stride:][4*left : 4*pixels.Rect.Dx()]
		if len(rest) >= 4*unitSide {
			return (*[4 * unitSide]byte)(rest)
		}
		for x := range unitSide {
			copy(ragged[y%2][4*x:], rest[min(4*x, len(rest)-4):][:4])
		}
		return &ragged[y%2]
	}
	// One multiplication weighs red, green and blue, which are spread over lanes of 16 bits.
	spread := func(pixel []byte) uint64 {
		c := uint64(binary.LittleEndian.Uint32(pixel))
		return c&0xff00ff | c&0xff00<<24
	}
	brightness := func(c uint64) float32 { return float32(int32(c*(77<<32|29<<16|150)>>32&0xffff)-128*256) / 256 }
	for y := range 8 {
		above, below := row(2*y), row(2*y+1)
		for x := range 8 {
			a, b, c, d := spread(above[8*x:]), spread(above[8*x+4:]), spread(below[8*x:]), spread(below[8*x+4:])
			light, u, v := &blocks[y/4*2+x/4], 2*x&6, 2*y&6
			light[v][u], light[v][u+1], light[v+1][u], light[v+1][u+1] = brightness(a), brightness(b), brightness(c), brightness(d)
			sum := a + b + c + d
			red, blue, green := float32(int32(sum&0xffff)), float32(int32(sum>>16&0xffff)), float32(int32(sum>>32))
			blocks[4][y][x] = -0.168736/4*red - 0.331264/4*green + 0.5/4*blue
			blocks[5][y][x] = 0.5/4*red - 0.418688/4*green - 0.081312/4*blue
		}
	}
}

// transform is the cosine transform of Arai, Agui and Nakajima, whose results are left scaled.
func (b *block) transform() {
	var turned block
	b.transformRows(&turned)
	turned.transformRows(b)
}

// transformRows writes the transform of each row into a column.
func (b *block) transformRows(into *block) {
	const half, c2, c6 = math.Sqrt2 / 2, 0.9238795325, 0.3826834324 // the cosines of 4, 2 and 6 sixteenths of π
	for y := range b {
		r := &b[y]
		s0, s1, s2, s3 := r[0]+r[7], r[1]+r[6], r[2]+r[5], r[3]+r[4]
		d0, d1, d2, d3 := r[0]-r[7], r[1]-r[6], r[2]-r[5], r[3]-r[4]
		outer, inner, even := s0+s3, s1+s2, (s0-s3+s1-s2)*half
		into[0][y], into[4][y], into[2][y], into[6][y] = outer+inner, outer-inner, s0-s3+even, s0-s3-even
		low, middle, high := d3+d2, (d2+d1)*half, d1+d0
		p, q := c2*low-c6*high, c6*low+c2*high
		into[1][y], into[7][y], into[5][y], into[3][y] = d0+middle+q, d0+middle-q, d0-middle+p, d0-middle-p
	}
}

// bitWriter collects bits, the first in the highest place.
type bitWriter struct {
	out     []byte
	pending uint64
	count   uint32
}

// write adds up to 32 bits. No more than 32 may be pending.
func (w *bitWriter) write(value, length uint32) {
	w.pending, w.count = w.pending<<(length&63)|uint64(value), w.count+length
}

// flush moves the pending whole bytes out. A byte of ones is followed by a zero, or it would be a marker.
func (w *bitWriter) flush() {
	if word := uint32(w.pending >> ((w.count - 32) & 63)); w.count >= 32 && (^word-0x01010101)&word&0x80808080 == 0 {
		w.out, w.count = binary.BigEndian.AppendUint32(w.out, word), w.count-32
		return
	}
	for ; w.count >= 8; w.count -= 8 {
		next := byte(w.pending >> (w.count - 8))
		if w.out = append(w.out, next); next == 0xff {
			w.out = append(w.out, 0)
		}
	}
}

// writeValue writes the code for a run of zeros and a value's size, and then the value.
func (w *bitWriter) writeValue(codes *[256]uint32, zeros int, value int32) {
	sign := value >> 31
	size := uint32(bits.Len32(uint32(value ^ sign - sign)))
	code := codes[uint8(zeros<<4)|uint8(size)]
	if w.write(code>>8<<(size&31)|uint32(value+sign)&(1<<(size&31)-1), code&0xff+size); w.count >= 32 {
		w.flush()
	}
}

// writeBlock quantises and writes a transformed block, and returns its mean for the next one to start from.
func (w *bitWriter) writeBlock(b *block, t *blockTables, previous int32) int32 {
	const positive = 4096 // added so that truncating rounds
	var values [64]int32
	var nonZero uint64
	for i := 63; i >= 0; i-- {
		at := zigzag[i]
		values[i] = int32(b[at>>3&7][at&7]*t.scales[i]+(positive+0.5)) - positive
		nonZero = nonZero<<1 | uint64(uint32(values[i]|-values[i])>>31)
	}
	w.writeValue(&t.dc, 0, values[0]-previous)
	last := 0
	for nonZero &^= 1; nonZero != 0; nonZero &= nonZero - 1 {
		i := bits.TrailingZeros64(nonZero)
		for ; i-last > 16; last += 16 {
			w.writeValue(&t.ac, 15, 0)
		}
		w.writeValue(&t.ac, i-last-1, values[i&63])
		last = i
	}
	if last < 63 {
		w.writeValue(&t.ac, 0, 0)
	}
	return values[0]
}
