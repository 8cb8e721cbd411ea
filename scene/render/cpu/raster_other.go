//go:build !amd64 || purego

package cpu

func fill(t *tile, p *patch) { fillPortable(t, p) }
