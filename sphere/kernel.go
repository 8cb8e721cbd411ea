package sphere

import "encoding/binary"

// The kernel's source coordinates are 16.16 fixed point, with whole numbers at pixel centres.
const (
	fixedBits   = 16
	fixedOne    = 1 << fixedBits
	acrossBits  = 6 // the horizontal weight; with 7, the AVX2 byte multiply would overflow
	roundAcross = 1 << (fixedBits - acrossBits - 1)
	kernelWidth = 8 // pixels a step
)

// ramp is one source coordinate over a block: at + x*right + y*down + x*y*twist.
type ramp struct{ at, right, down, twist int32 }

// block is one call of the kernel. kernel_amd64.s reads its fields.
type block struct {
	dst, src             []byte
	dstStride, srcStride int
	width, height        int // width is a multiple of kernelWidth
	u, v                 ramp
	keep                 int32 // the share of dst's old colour that stays, in 1/32768
}

// drawPortable is the Go twin of the AVX2 kernel, and gives the same bytes.
// Every source coordinate must have its right and lower neighbours inside src.
func drawPortable(b *block) {
	for y := range int32(b.height) {
		u, du := b.u.at+y*b.u.down, b.u.right+y*b.u.twist
		v, dv := b.v.at+y*b.v.down, b.v.right+y*b.v.twist
		row := b.dst[int(y)*b.dstStride:][:4*b.width]
		for ; len(row) >= 4; row, u, v = row[4:], u+du, v+dv {
			at := int(v>>fixedBits)*b.srcStride + 4*int(u>>fixedBits)
			top, bottom := binary.LittleEndian.Uint64(b.src[at:]), binary.LittleEndian.Uint64(b.src[at+b.srcStride:])
			c := bilinear(uint32(top), uint32(top>>32), uint32(bottom), uint32(bottom>>32), u, v)
			if b.keep != 0 {
				c = mix(c, binary.LittleEndian.Uint32(row), b.keep)
			}
			binary.LittleEndian.PutUint32(row, c)
		}
	}
}

// bilinear weighs four RGBA pixels by the fractions of u and v.
func bilinear(topLeft, topRight, bottomLeft, bottomRight uint32, u, v int32) uint32 {
	const lanes = 0x0000ffff0000ffff
	right, down := uint64(u>>(fixedBits-acrossBits)&(1<<acrossBits-1)), uint64(v>>1&0x7fff)
	top := spread(topLeft)*(1<<acrossBits-right) + spread(topRight)*right
	bottom := spread(bottomLeft)*(1<<acrossBits-right) + spread(bottomRight)*right
	// Rounding twice, by 15 bits and then by acrossBits, is what the vector instructions do.
	const round = (1<<14 + 1<<(14+acrossBits)) * (1<<32 + 1)
	even := (top&lanes*(1<<15-down) + bottom&lanes*down + round) >> (15 + acrossBits)
	odd := (top>>16&lanes*(1<<15-down) + bottom>>16&lanes*down + round) >> (15 + acrossBits)
	both := even&0xff000000ff | odd&0xff000000ff<<16
	return uint32(both | both>>24)
}

// spread puts a pixel's four bytes into 16-bit lanes, in the order red, blue, green, alpha.
func spread(c uint32) uint64 { return uint64(c&0x00ff00ff) | uint64(c&0xff00ff00)<<24 }

// mix moves each channel of c towards other by share/32768.
func mix(c, other uint32, share int32) (mixed uint32) {
	for shift := 0; shift < 32; shift += 8 {
		from, to := int32(c>>shift&0xff), int32(other>>shift&0xff)
		mixed |= uint32(from+((to-from)*share+1<<14)>>15) << shift
	}
	return mixed
}
