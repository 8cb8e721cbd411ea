// Package sound plays the forest's sound.
package sound

import (
	"errors"
	"sync"

	"github.com/ebitengine/oto/v3"

	"plotsphere/scene/ambience"
)

// ErrNoDevice says that the machine has nothing to play sound on.
var ErrNoDevice = errors.New("no sound device was found, so the forest stays silent")

// player opens the device on first use; a process can do that only once.
var player = sync.OnceValues(func() (*oto.Player, error) {
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: ambience.SampleRate, ChannelCount: ambience.Channels, Format: oto.FormatSignedInt16LE,
	})
	if err != nil {
		return nil, ErrNoDevice
	}
	if <-ready; device.Err() != nil { // a missing device shows only here
		return nil, ErrNoDevice
	}
	return device.NewPlayer(ambience.NewStream(1)), nil
})

// Set starts or stops the sound. The first call may take a moment, so keep it off the UI thread.
func Set(playing bool) error {
	p, err := player()
	if err != nil {
		return err
	}
	if playing {
		p.Play()
	} else {
		p.Pause()
	}
	return nil
}
