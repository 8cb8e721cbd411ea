//go:build !purego

package network

import "golang.org/x/sys/cpu"

//go:noescape
func addTileFMA(c, a, b *float32, cDown, aDown, aAcross, bDown, inner int)

func addTile(c, a, b []float32, cDown, aDown, aAcross, bDown, inner int) {
	if cpu.X86.HasAVX2 && cpu.X86.HasFMA {
		addTileFMA(&c[0], &a[0], &b[0], cDown, aDown, aAcross, bDown, inner)
	} else {
		addTilePortable(c, a, b, cDown, aDown, aAcross, bDown, inner)
	}
}
