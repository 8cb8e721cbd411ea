//go:build !amd64 || purego

package sphere

func draw(b *block) { drawPortable(b) }
