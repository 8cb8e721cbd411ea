package main

import (
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/disintegration/imaging"

	"plotsphere/photos/imagefile"
	"plotsphere/sphere/corpus"
)

// BenchmarkWholeProcess times what a user waits for at a prompt, start-up and files included.
func BenchmarkWholeProcess(b *testing.B) {
	in, dir := corpus.Path(b, "")+"/", b.TempDir()
	program := filepath.Join(dir, "plotsphere-cli")
	if out, err := exec.CommandContext(b.Context(), "go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, out)
	}
	b.Chdir(dir)
	writeLargeInputs(b, in)
	for _, c := range [][2]string{
		{"start-up", "--version"},
		{"stitch 14 Mpixel", "stitch @fisheyes/fusion-forest1-a.jpg @fisheyes/fusion-forest1-b.jpg --width 5120 -o out.jpg"},
		{"stitch 60 Mpixel", "stitch large-a.jpg large-b.jpg -o out.jpg"},
		{"stitch 6 pairs", "stitch @campaign/photos -o fresh"},
		{"view", "view @spheres/mossy-forest.jpg --size 1920x1080 -o out.jpg"},
		{"trees 137", "trees @campaign/trees.csv"},
		{"trees 40166", "trees @plots/scbi_2008_utm.csv"},
		{"render 137 trees", "render @campaign/trees.csv -o out.jpg"},
		{"render 40166 trees", "render @plots/scbi_2008_utm.csv --terrain @plots/terrain_scbi_elev.csv -o out.jpg"},
		{"crown map 40166 trees", "render @plots/scbi_2008_utm.csv --projection crowns -o out.png"},
		{"new 40 pairs", "new fresh --trees @campaign/trees.csv --terrain @campaign/terrain.asc --points forty.csv --photos @campaign/photos"},
	} {
		b.Run(c[0], func(b *testing.B) {
			args := strings.Fields(c[1])
			for i := range args {
				args[i] = strings.Replace(args[i], "@", in, 1)
			}
			timeProcess(b, program, args)
		})
	}
}

func timeProcess(b *testing.B, program string, args []string) {
	for b.Loop() {
		if err := os.RemoveAll("fresh"); err != nil {
			b.Fatal(err)
		}
		process := exec.CommandContext(b.Context(), program, args...)
		if out, err := process.CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, out)
		}
	}
}

// writeLargeInputs enlarges a real pair to 60 Mpixel, and writes a field sheet of 40 points.
func writeLargeInputs(b *testing.B, in string) {
	for _, side := range []string{"a", "b"} {
		photo, err := imagefile.Open(in + "fisheyes/fusion-road-" + side + ".jpg")
		if err == nil {
			err = imagefile.Save("large-"+side+".jpg", (*image.RGBA)(imaging.Resize(photo.Pixels, 5588, 0, imaging.Linear)), imagefile.Metadata{})
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	sheet := "point,x,y,front,back\n"
	for i := range 40 {
		sheet += fmt.Sprintf("P%d,%d,%d,DSCN%04d,DSCN%04d\n", i+1, 5+i%8*5, 5+i/8*9, 101+i%6*2, 102+i%6*2)
	}
	if err := os.WriteFile("forty.csv", []byte(sheet), 0o644); err != nil {
		b.Fatal(err)
	}
}
