//go:build linux

// Package bench times the two programs from outside, as they are shipped. docs/speed.md gives the method.
package bench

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
	"plotsphere/sphere/must"
)

// folder holds the programs and the inputs, each made when a benchmark first asks for it.
var folder string

func TestMain(m *testing.M) {
	folder = must.Get(os.MkdirTemp("", "plotsphere-bench"))
	defer os.RemoveAll(folder)
	m.Run()
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// command prepares a line of words. In them, $name is the path of an input.
func command(b *testing.B, line string) *exec.Cmd {
	words := strings.Fields(line)
	for i, word := range words {
		words[i] = os.Expand(word, func(name string) string { return input(b, name) })
	}
	return exec.CommandContext(b.Context(), words[0], words[1:]...)
}

func run(b *testing.B, process *exec.Cmd) {
	b.Helper()
	if said, err := process.CombinedOutput(); err != nil {
		b.Fatalf("%s: %v: %s", process, err, said)
	}
}

// need skips the benchmark unless a program is installed.
func need(b *testing.B, program, debianPackage string) {
	b.Helper()
	if _, err := exec.LookPath(program); err != nil {
		b.Skipf("needs %s; on Debian, install %s", program, debianPackage)
	}
}

// stand is the options that give new the campaign's trees.
const stand = " --trees $corpus/campaign/trees.csv --terrain $corpus/campaign/terrain.asc "

// input returns the path of a program or an input, and makes it if that has not been done.
func input(b *testing.B, name string) string {
	if name == "corpus" {
		return must.Get(filepath.Abs(corpus.Path(b, "")))
	}
	path := filepath.Join(folder, name)
	if _, err := os.Stat(path); err == nil {
		return path
	}
	into := func(line string) *exec.Cmd {
		process := command(b, line)
		process.Args = append(process.Args, path)
		return process
	}
	switch name {
	case "cli":
		build := exec.CommandContext(b.Context(), "go", "build", "-o", path, "plotsphere/cmd/plotsphere-cli")
		build.Env = append(os.Environ(), "CGO_ENABLED=0")
		run(b, build)
	case "window":
		run(b, exec.CommandContext(b.Context(), "go", "build", "-o", path, "plotsphere/cmd/plotsphere"))
	case "demo":
		run(b, into("$cli demo"))
	case "campaign":
		run(b, into("$cli new"+stand+"--points $corpus/campaign/points.csv"))
	case "registered":
		check(b, os.CopyFS(path, os.DirFS(input(b, "campaign"))))
		run(b, into("$cli register"))
	case "checked":
		check(b, os.CopyFS(path, os.DirFS(input(b, "registered"))))
		run(b, into("$cli check"))
	case "project8K":
		run(b, into("$cli new"+stand+"--points $spheres8K/points.csv"))
	case "spheres8K":
		writeSpheres(b, path)
	case "sheet40":
		writeSheet(b, path, "front,back", func(i int) string { return fmt.Sprintf("DSCN%04d,DSCN%04d", 101+i%6*2, 102+i%6*2) })
	case "frontLarge":
		enlarge(b, "fisheyes/fusion-road-a.jpg", path, 5588)
	case "backLarge":
		enlarge(b, "fisheyes/fusion-road-b.jpg", path, 5588)
	case "tenfold":
		writeTenfold(b, path)
	default:
		b.Fatalf("there is no input named %s", name)
	}
	return path
}

// enlarge writes a photo of the corpus at another width.
func enlarge(b *testing.B, name, path string, width int) {
	photo := must.Get(imagefile.Open(corpus.Path(b, name)))
	check(b, imagefile.Save(path+".jpg", (*image.RGBA)(imaging.Resize(photo.Pixels, width, 0, imaging.Linear)), imagefile.Metadata{}))
	check(b, os.Rename(path+".jpg", path))
}

const points = 40

// writeSheet writes a field sheet whose points cover the campaign's plot.
func writeSheet(b *testing.B, path, photoColumns string, photos func(i int) string) {
	sheet := "point,x,y,heading_deg," + photoColumns + "\n"
	for i := range points {
		sheet += fmt.Sprintf("P%d,%d,%d,%d,%s\n", i+1, 5+i%8*5, 5+i/8*9, i*37%360, photos(i))
	}
	check(b, os.WriteFile(path, []byte(sheet), 0o600))
}

// writeSpheres writes a folder with an 8K sphere for each point, and its field sheet.
// The files differ in their last byte at least, or a project would keep those that are alike as one.
func writeSpheres(b *testing.B, dir string) {
	var contents [][]byte
	for _, name := range []string{"mossy-forest", "forest-slope", "hechingen"} {
		enlarge(b, "spheres/"+name+".jpg", dir+name, 8192)
		contents = append(contents, must.Get(os.ReadFile(dir+name)))
	}
	check(b, os.Mkdir(dir, 0o700))
	writeSheet(b, filepath.Join(dir, "points.csv"), "photo", func(i int) string {
		name := fmt.Sprint(i, ".jpg")
		check(b, os.WriteFile(filepath.Join(dir, name), append(contents[i%len(contents)], byte(i)), 0o600))
		return name
	})
}

// writeTenfold writes SCBI's table with each row ten times, under new ids.
func writeTenfold(b *testing.B, path string) {
	header, rows, _ := strings.Cut(string(must.Get(os.ReadFile(corpus.Path(b, "plots/scbi_2008_utm.csv")))), "\n")
	table := []byte(header + "\n")
	for repeat := range 10 {
		for row := range strings.Lines(rows) {
			table = fmt.Appendf(table, "%d-%s", repeat, row)
		}
	}
	check(b, os.WriteFile(path, table, 0o600))
}
