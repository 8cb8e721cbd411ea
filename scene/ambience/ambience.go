// Package ambience synthesises the sound of a forest: wind in the crowns, and birds.
package ambience

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
)

// The stream's format. A frame is one signed 16-bit little-endian sample for each channel, left first.
const (
	SampleRate = 44100
	Channels   = 2
	frameBytes = 2 * Channels
)

// Stream is an endless, never repeating io.Reader of forest sound.
type Stream struct {
	random *rand.Rand
	frames int
	wind   [Channels]struct{ low, mid float64 }
	birds  []bird
}

// NewStream returns the sound for a seed.
func NewStream(seed uint64) *Stream {
	s := &Stream{random: rand.New(rand.NewPCG(seed, 0))}
	for i, song := range songs {
		s.birds = append(s.birds, bird{song: song, start: 0.5 + 3*float64(i), loudness: 1, pan: s.random.Float64()})
	}
	return s
}

// Read fills p with whole frames.
func (s *Stream) Read(p []byte) (int, error) {
	n := len(p) / frameBytes * frameBytes
	for frame := p[:n]; len(frame) > 0; frame = frame[frameBytes:] {
		now := float64(s.frames) / SampleRate
		s.frames++
		mix := s.rustle(now)
		for i := range s.birds {
			sample := s.birds[i].sing(now, s.random)
			mix[0] += sample * (1 - s.birds[i].pan)
			mix[1] += sample * s.birds[i].pan
		}
		fadeIn := min(now, 1)
		for channel, sample := range mix {
			binary.LittleEndian.PutUint16(frame[2*channel:], uint16(int16(math.Tanh(sample*fadeIn)*math.MaxInt16)))
		}
	}
	return n, nil
}

// rustle is noise through two low-pass filters: a steady rumble, and leaves that brighten in gusts.
func (s *Stream) rustle(now float64) (mix [Channels]float64) {
	gust := 0.5 + 0.3*math.Sin(now*0.41) + 0.2*math.Sin(now*0.97+1)
	for channel := range s.wind {
		wind, noise := &s.wind[channel], 2*s.random.Float64()-1
		wind.low += 0.012 * (noise - wind.low)
		wind.mid += (0.05 + 0.15*gust) * (noise - wind.mid)
		mix[channel] = 0.5*wind.low + 0.09*gust*gust*wind.mid
	}
	return mix
}

// song is a run of whistled notes.
type song struct {
	notes       int
	note, pause float64 // seconds
	pitch       float64 // Hz, of the first note
	sweep       float64 // octaves within a note
	fall        float64 // octaves from the first note to the last
	seesaw      float64 // octaves by which every second note is lower
	volume      float64
	rest        float64 // mean seconds between songs
}

var songs = []song{
	{notes: 14, note: 0.06, pause: 0.04, pitch: 5200, sweep: -0.35, fall: -0.7, volume: 0.12, rest: 9},          // a finch's falling trill
	{notes: 8, note: 0.11, pause: 0.09, pitch: 4600, sweep: -0.05, seesaw: 0.35, volume: 0.08, rest: 12},        // a tit's two notes
	{notes: 5, note: 0.2, pause: 0.07, pitch: 2100, sweep: 0.3, fall: 0.25, seesaw: 0.2, volume: 0.1, rest: 11}, // a thrush's fluting
	{notes: 2, note: 0.24, pause: 0.16, pitch: 660, sweep: -0.03, seesaw: 0.3, volume: 0.09, rest: 25},          // a far cuckoo
}

type bird struct {
	song
	start, phase, loudness, pan float64
}

func (b *bird) sing(now float64, random *rand.Rand) float64 {
	if now < b.start {
		return 0
	}
	index, part := math.Modf((now - b.start) / (b.note + b.pause))
	if int(index) >= b.notes {
		b.start, b.phase = now+b.rest*(0.4+1.2*random.Float64()), 0
		b.loudness, b.pan = 0.4+0.6*random.Float64(), random.Float64()
		return 0
	}
	if part *= (b.note + b.pause) / b.note; part > 1 {
		return 0
	}
	octaves := b.sweep*part + b.fall*index/float64(b.notes) - b.seesaw*math.Mod(index, 2)
	b.phase += 2 * math.Pi * b.pitch * math.Exp2(octaves) / SampleRate
	swell := math.Sin(math.Pi * part)
	return b.volume * b.loudness * swell * swell * math.Sin(b.phase)
}
