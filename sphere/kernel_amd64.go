//go:build !purego

package sphere

import "golang.org/x/sys/cpu"

//go:noescape
func drawAVX2(b *block)

func draw(b *block) {
	if cpu.X86.HasAVX2 {
		drawAVX2(b)
	} else {
		drawPortable(b)
	}
}
