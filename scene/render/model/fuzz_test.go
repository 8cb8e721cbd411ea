package model

import (
	"math"
	"os"
	"path/filepath"
	"testing"
)

func FuzzLoad(f *testing.F) {
	f.Add("v -1 0 0\nv 1 0 0\nv 0 3 0\nvt 0 1\nf 1/1 2/1 -1/1\n", false)
	f.Add("mtllib tree.obj\nnewmtl a\nKd 0 1 0\nnewmtl b\nmap_Kd -s 1 leaf.png\nusemtl a\nv -1 0 0\nv 1 0 0\nv 0 3 0\nf 1 2 3\n", false) // its own materials
	f.Add("AC3Db\nMATERIAL \"m\" rgb 0 1 0\nOBJECT world\nkids 1\nOBJECT poly\nloc 0 1 0\nnumvert 3\n-1 0 0\n1 0 0\n0 3 0\n"+
		"numsurf 1\nSURF 0x20\nmat 0\nrefs 3\n0 0 0\n1 1 0\n2 0 1\nkids 0\n", true)
	f.Fuzz(func(t *testing.T, content string, ac3d bool) {
		path := filepath.Join(t.TempDir(), map[bool]string{false: "tree.obj", true: "tree.ac"}[ac3d])
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
		m, err := Load(path)
		if err != nil {
			return
		}
		for _, piece := range m.Pieces {
			for _, v := range piece.Mesh.Vertices {
				if sum := float64(v.Position.X + v.Position.Y + v.Position.Z); math.IsNaN(sum) || math.IsInf(sum, 0) {
					t.Fatalf("a vertex is at %v", v.Position)
				}
			}
		}
	})
}
