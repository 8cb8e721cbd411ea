package ambience

import (
	"encoding/binary"
	"math"
	"math/cmplx"
	"testing"

	"gonum.org/v1/gonum/dsp/fourier"
	"gonum.org/v1/gonum/floats"
)

// loudestPitch returns the strongest frequency above 1 kHz in a stretch of sound, and its amplitude.
func loudestPitch(samples []float64) (hertz, amplitude float64) {
	for i, c := range fourier.NewFFT(len(samples)).Coefficients(nil, samples) {
		if f, a := float64(i)*SampleRate/float64(len(samples)), 2*cmplx.Abs(c)/float64(len(samples)); f > 1000 && a > amplitude {
			hertz, amplitude = f, a
		}
	}
	return hertz, amplitude
}

func TestWindIsQuietAndBirdsSingOverIt(t *testing.T) {
	frames := make([][Channels]int16, 4*SampleRate)
	if err := binary.Read(NewStream(1), binary.LittleEndian, frames); err != nil {
		t.Fatal(err)
	}
	mono := make([]float64, len(frames))
	for i, frame := range frames {
		mono[i] = (float64(frame[0]) + float64(frame[1])) / math.MaxInt16
	}
	between := func(from, to float64) []float64 { return mono[int(from*SampleRate):int(to*SampleRate)] }
	wind := between(2.5, 2.6)
	if level := floats.Norm(wind, 2) / math.Sqrt(float64(len(wind))); level < 0.01 || level > 0.1 {
		t.Errorf("the wind's level is %.3f", level)
	}
	_, hiss := loudestPitch(wind)
	if pitch, amplitude := loudestPitch(between(3.5, 3.6)); math.Abs(pitch-4520) > 100 || amplitude < 5*hiss {
		t.Errorf("the tit sings at %.0f Hz and %.4f, over a hiss of %.4f", pitch, amplitude, hiss)
	}
}
