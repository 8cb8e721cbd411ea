//go:build linux

package bench

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"syscall"
	"testing"
	"time"
)

const (
	fusion = "$corpus/fisheyes/fusion-forest1-a.jpg $corpus/fisheyes/fusion-forest1-b.jpg "
	scbi   = "$corpus/plots/scbi_2008_utm.csv "
)

// timed runs a command in an empty folder, and returns its time and its peak memory in MB.
// An input named as project is copied there first, so that the command may change it.
func timed(b *testing.B, line, project string) (took time.Duration, peak float64) {
	process := command(b, line)
	process.Dir = b.TempDir()
	defer os.RemoveAll(process.Dir)
	if project != "" {
		check(b, os.CopyFS(process.Dir, os.DirFS(input(b, project))))
	}
	// Linux starts a child's peak at its parent's, which making the inputs has raised.
	debug.FreeOSMemory()
	check(b, os.WriteFile("/proc/self/clear_refs", []byte("5"), 0))
	start := time.Now()
	run(b, process)
	return time.Since(start), float64(process.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) * 1024 / 1e6
}

// BenchmarkCommand times what a user waits for at a prompt, start-up and files included.
func BenchmarkCommand(b *testing.B) {
	for _, c := range []struct{ name, words, project string }{
		{"start-up", "--version", ""},
		{"stitch 60 Mpixel", "stitch $frontLarge $backLarge -o out.jpg", ""},
		{"stitch 6 pairs", "stitch $corpus/campaign/photos -o out", ""},
		{"new 40 pairs", "new out" + stand + "--points $sheet40 --photos $corpus/campaign/photos", ""},
		{"demo", "demo out", ""},
		{"view", "view $corpus/spheres/mossy-forest.jpg --size 1920x1080 -o out.jpg", ""},
		{"trees campaign", "trees $corpus/campaign/trees.csv", ""},
		{"trees SCBI", "trees " + scbi, ""},
		{"trees SCBI x10", "trees $tenfold", ""},
		{"render campaign", "render $corpus/campaign/trees.csv -o out.jpg", ""},
		{"render SCBI", "render " + scbi + "--terrain $corpus/plots/terrain_scbi_elev.csv -o out.jpg", ""},
		{"crown map SCBI", "render " + scbi + "--projection crowns -o out.png", ""},
		{"register 6 points", "register .", "campaign"},
		{"check 6 points", "check .", "registered"},
		{"canopy photo", "canopy $corpus/canopy/chestnut.jpg", ""},
		{"canopy 6 points", "canopy $checked", ""},
		{"report", "report $checked -o out.html", ""},
		{"export xlsx", "export $checked -o out.xlsx", ""},
		{"export gpkg", "export $checked -o out.gpkg", ""},
		{"export VRML97", "export $checked -o out.wrl", ""},
		{"export glTF", "export $checked -o out.glb", ""},
		{"export sphere", "export $checked -o out.jpg", ""},
	} {
		b.Run(c.name, func(b *testing.B) {
			var times waits
			var peak float64
			for command(b, "$cli "+c.words); b.Loop(); { // which makes the inputs first
				took, used := timed(b, "$cli "+c.words, c.project)
				times, peak = append(times, took), max(peak, used)
			}
			b.ReportMetric(float64(times.median()), "ns/op")
			b.ReportMetric(peak, "peak-MB")
		})
	}
}

// beside times a command and a peer in turn, so that both meet the same load on the machine.
func beside(b *testing.B, line string, peer func() (time.Duration, float64)) {
	var own, other waits
	var ownPeak, otherPeak float64
	for command(b, line); b.Loop(); { // which makes the inputs first
		took, used := timed(b, line, "")
		own, ownPeak = append(own, took), max(ownPeak, used)
		took, used = peer()
		other, otherPeak = append(other, took), max(otherPeak, used)
	}
	b.ReportMetric(float64(own.median()), "ns/op")
	b.ReportMetric(ownPeak, "peak-MB")
	b.ReportMetric(milliseconds(other.median()), "peer-ms")
	b.ReportMetric(otherPeak, "peer-peak-MB")
	b.ReportMetric(float64(other.median())/float64(own.median()), "times-as-fast")
}

// BenchmarkBesideStitchers stitches a real pair to 5120 pixels. A script that comes with the corpus runs and times the peers.
func BenchmarkBesideStitchers(b *testing.B) {
	for _, peer := range []string{"ffmpeg", "hugin"} {
		b.Run(peer, func(b *testing.B) {
			beside(b, "$cli stitch "+fusion+"--width 5120 -o out.jpg", func() (time.Duration, float64) {
				script := command(b, "$corpus/../tools/peer-stitch "+peer+" "+fusion+"out.jpg --circle 1352,1312,1312 --fov 187.6 --width 5120")
				script.Dir = folder
				said, err := script.Output()
				if err != nil {
					b.Skipf("%s cannot run here: %v", peer, err)
				}
				var figures map[string]float64
				check(b, json.Unmarshal(said, &figures))
				return time.Duration(figures["seconds"] * 1e9), figures["peak_mb"] * 1024 * 1024 / 1e6
			})
		})
	}
}

// BenchmarkBesideR reads and sums up SCBI's table. R is told the layout, and only places and sums up the trees.
func BenchmarkBesideR(b *testing.B) {
	need(b, "Rscript", "r-base-core")
	for _, reader := range [][2]string{{"data.table", "fread"}, {"utils", "read.csv"}} {
		b.Run(reader[1], func(b *testing.B) {
			if exec.CommandContext(b.Context(), "Rscript", "-e", "library("+reader[0]+")").Run() != nil {
				b.Skipf("needs R's package %s", reader[0])
			}
			script := fmt.Sprintf("t<-%s::%s(commandArgs(TRUE));t<-t[t[['DBH_mm']]>0,];with(t,cat(nrow(t),mean(DBH_mm),"+
				"range(quadrat%%/%%100*20+lx),range(quadrat%%%%100*20+ly),tapply(DBH_mm^2,spcode,sum)))", reader[0], reader[1])
			beside(b, "$cli trees "+scbi, func() (time.Duration, float64) { return timed(b, "Rscript -e "+script+" "+scbi, "") })
		})
	}
}
