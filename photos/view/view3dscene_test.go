package view

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"plotsphere/scene"
	"plotsphere/scene/export"
	"plotsphere/scene/render"
	"plotsphere/sphere"
	"plotsphere/sphere/must"
)

// BenchmarkBesideView3dscene times the campaign's forest from P1 at 960x720, and view3dscene on its VRML97 export.
// The peer runs on Xvfb, and so on llvmpipe. Its time is that between the first and the last of a run of unpacked screenshots.
func BenchmarkBesideView3dscene(b *testing.B) {
	const frames = 16
	project, _ := openCampaign(b)
	doc, size, dir := project.Document(), image.Pt(960, 720), b.TempDir()
	forest, eye := must.Get(doc.Forest("")), doc.Points[0].Latest().Pose.Eye(doc.Plot())
	world := export.World{Censuses: []*scene.Forest{forest}, Viewpoints: []export.Viewpoint{{Name: "P1", Eye: eye, Heading: 60 * sphere.Degree}}}
	var text bytes.Buffer
	if err := errors.Join(world.WriteVRML(b.Context(), &text, nil), os.WriteFile(filepath.Join(dir, "stand.wrl"), text.Bytes(), 0o600)); err != nil {
		b.Fatal(err)
	}
	peer := exec.CommandContext(b.Context(), "xvfb-run", "-a", "-s", "-screen 0 1600x1000x24 -nolisten tcp", "view3dscene", "stand.wrl",
		"--viewpoint", "P1", "--geometry", fmt.Sprintf("%dx%d", size.X, size.Y), "--screenshot-range", "0", "0.04", strconv.Itoa(frames+1), "@counter(1).bmp")
	peer.Dir, peer.Env = dir, append(os.Environ(), "XDG_CONFIG_HOME="+dir)
	if said, err := peer.CombinedOutput(); err != nil {
		b.Skipf("view3dscene cannot run here: %v: %s", err, said)
	}
	written := func(frame int) time.Time {
		return must.Get(os.Stat(filepath.Join(dir, fmt.Sprint(frame, ".bmp")))).ModTime()
	}
	peerSeconds := written(frames+1).Sub(written(1)).Seconds() / frames

	for _, state := range []string{"moving", "at rest", "1 sample"} {
		size := drawnSize(size, state == "moving")
		b.Run(state, func(b *testing.B) {
			var frame render.Frame
			view := render.View{Plants: true, Camera: sphere.Camera{
				Position: eye, PlotFromCamera: sphere.Pose{Heading: world.Viewpoints[0].Heading}.WorldFromCamera(),
				Projection: sphere.Perspective{Size: size, Focal: float64(size.Y) / 2 / math.Tan((55*sphere.Degree).Radians()/2)},
			}}
			if state == "1 sample" { // at full size, as the peer draws
				view.Quality = render.Fast
			}
			draw := func() {
				if err := render.Render(b.Context(), forest, view, &frame); err != nil {
					b.Fatal(err)
				}
			}
			for draw(); b.Loop(); {
				draw()
			}
			seconds := b.Elapsed().Seconds() / float64(b.N)
			b.ReportMetric(1/seconds, "fps")
			b.ReportMetric(1/peerSeconds, "peer-fps")
			b.ReportMetric(peerSeconds/seconds, "times-as-fast")
		})
	}
}
