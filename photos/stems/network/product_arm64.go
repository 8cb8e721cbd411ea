//go:build !purego

package network

//go:noescape
func addTileNEON(c, a, b *float32, cDown, aDown, aAcross, bDown, inner int)

func addTile(c, a, b []float32, cDown, aDown, aAcross, bDown, inner int) {
	addTileNEON(&c[0], &a[0], &b[0], cDown, aDown, aAcross, bDown, inner)
}
