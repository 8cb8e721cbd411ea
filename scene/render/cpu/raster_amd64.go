//go:build !purego

package cpu

import "golang.org/x/sys/cpu"

//go:noescape
func fillAVX2(t *tile, p *patch)

func fill(t *tile, p *patch) {
	if cpu.X86.HasAVX2 {
		fillAVX2(t, p)
	} else {
		fillPortable(t, p)
	}
}
