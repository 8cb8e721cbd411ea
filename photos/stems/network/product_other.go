//go:build !(amd64 || arm64) || purego

package network

func addTile(c, a, b []float32, cDown, aDown, aAcross, bDown, inner int) {
	addTilePortable(c, a, b, cDown, aDown, aAcross, bDown, inner)
}
