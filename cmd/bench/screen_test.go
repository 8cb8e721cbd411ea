//go:build linux

package bench

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"plotsphere/sphere/must"
)

// screen is an X server of the benchmark's own. Its pixels are read from the file that it draws in, which costs it nothing.
type screen struct {
	b       *testing.B
	env     []string
	pixels  []byte // four bytes each
	stride  int
	program *exec.Cmd // the window that is open
}

func newScreen(b *testing.B) *screen {
	need(b, "Xvfb", "xvfb and libgl1-mesa-dri")
	need(b, "xdotool", "xdotool")
	home := b.TempDir()
	server := exec.Command("Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24", "-nolisten", "tcp", "-nocursor", "-noreset", "-fbdir", home)
	ready := must.Get(server.StdoutPipe())
	check(b, server.Start())
	b.Cleanup(func() {
		_ = server.Process.Signal(syscall.SIGTERM) // it then removes its socket
		_ = server.Wait()
	})
	var display int
	if _, err := fmt.Fscan(ready, &display); err != nil {
		b.Fatalf("Xvfb did not start: %v", err)
	}
	file := must.Get(os.Open(filepath.Join(home, "Xvfb_screen0")))
	defer file.Close()
	xwd := must.Get(syscall.Mmap(int(file.Fd()), 0, int(must.Get(file.Stat()).Size()), syscall.PROT_READ, syscall.MAP_SHARED))
	const headerSize, bytesPerLine, colourCount, colourSize = 0, 48, 76, 12 // in the XWD format
	field := func(at int) int { return int(binary.BigEndian.Uint32(xwd[at:])) }
	s := &screen{
		b: b, pixels: xwd[field(headerSize)+colourSize*field(colourCount):], stride: field(bytesPerLine),
		env: append(os.Environ(), fmt.Sprint("DISPLAY=:", display), "HOME="+home, "XDG_CONFIG_HOME="+home, "XDG_CACHE_HOME="+home),
	}
	b.Cleanup(func() {
		s.close()
		_ = syscall.Munmap(xwd)
	})
	return s
}

// open starts the window on a project, and films an area until all is at rest.
func (s *screen) open(project string, area image.Rectangle) film {
	s.close()
	s.program = command(s.b, "$window "+project)
	s.program.Env = s.env
	return s.film(area, func() { check(s.b, s.program.Start()) })
}

// close ends the program, and waits until its window has left the screen.
func (s *screen) close() {
	if s.program != nil && s.program.Process != nil {
		_ = s.program.Process.Kill()
		_ = s.program.Wait()
		time.Sleep(quiet)
	}
	s.program = nil
}

// start sends keys and mouse events, as xdotool's words, and returns what waits for the last of them.
func (s *screen) start(events string) (wait func()) {
	xdotool := command(s.b, "xdotool "+events)
	xdotool.Env = s.env
	check(s.b, xdotool.Start())
	return func() { check(s.b, xdotool.Wait()) }
}

// send sends events, and films an area from then until all is at rest.
func (s *screen) send(events string, area image.Rectangle) film {
	var wait func()
	defer func() { wait() }()
	return s.film(area, func() { wait = s.start(events) })
}

const (
	quiet    = 250 * time.Millisecond // for so long the picture must stay as it is, and the program sleep, to be at rest
	patience = 30 * time.Second
)

// film does something, and keeps every picture that an area shows from then until all is at rest.
func (s *screen) film(area image.Rectangle, act func()) film {
	f := film{area: area, shots: []shot{{pixels: s.grab(area, nil)}}}
	start, busy := time.Now(), time.Duration(0)
	act()
	for now := []byte(nil); time.Since(start) < patience; {
		before := len(f.shots)
		for from := time.Now(); time.Since(from) < quiet; time.Sleep(2 * time.Millisecond) {
			if now = s.grab(area, now[:0]); !bytes.Equal(now, f.last().pixels) {
				f.shots = append(f.shots, shot{time.Since(start), bytes.Clone(now)})
			}
		}
		running, waiting := s.processorTime()
		if len(f.shots) > 1 && len(f.shots) == before && running+waiting-busy < quiet/5 {
			return f
		}
		busy = running + waiting
	}
	s.b.Fatalf("in %v, %v changed %d times and did not come to rest; has the window's layout changed?", patience, area, len(f.shots)-1)
	return f
}

// grab appends an area's pixels, by rows.
func (s *screen) grab(area image.Rectangle, pixels []byte) []byte {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		pixels = append(pixels, s.pixels[y*s.stride+4*area.Min.X:][:4*area.Dx()]...)
	}
	return pixels
}

// processorTime returns how long the program's threads have run, and how long they have waited for a core.
func (s *screen) processorTime() (running, waiting time.Duration) {
	for _, path := range must.Get(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", s.program.Process.Pid))) {
		var ran, waited time.Duration
		content, _ := os.ReadFile(path) // a thread may have ended
		_, _ = fmt.Sscan(string(content), &ran, &waited)
		running, waiting = running+ran, waiting+waited
	}
	return running, waiting
}

// peakMemory returns the most that the program has had resident, in MB.
func (s *screen) peakMemory() (peak float64) {
	_, line, _ := strings.Cut(string(must.Get(os.ReadFile(fmt.Sprintf("/proc/%d/status", s.program.Process.Pid)))), "VmHWM:")
	must.Get(fmt.Sscan(line, &peak))
	return peak * 1024 / 1e6
}
