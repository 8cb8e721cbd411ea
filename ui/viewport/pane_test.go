package viewport

import (
	"context"
	"errors"
	"image"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
)

func TestFollowerIsShownWithTheLeadersFrameOrFailure(t *testing.T) {
	test.NewTempApp(t)
	posted := make(chan func())
	newPane := func() *Pane {
		p := New(t.Context(), func(f func()) { posted <- f }, fyne.NewSize(8, 8))
		p.Resize(fyne.NewSize(8, 8))
		p.generate(8, 8)
		return p
	}
	leader, follower := newPane(), newPane()
	follower.Follow(leader)
	for _, failure := range []error{nil, errors.New("no frame")} {
		release, picture, shown := make(chan struct{}), image.NewRGBA(image.Rect(0, 0, 8, 8)), 0
		leader.Paint(func(context.Context, Request) (Frame, error) {
			<-release
			return Frame{Image: picture}, failure
		})
		follower.Paint(func(context.Context, Request) (Frame, error) {
			return Frame{Image: picture, Shown: func() { shown++ }}, nil
		})
		if (<-posted)(); shown != 0 {
			t.Error("the follower did not wait")
		}
		close(release)
		if (<-posted)(); shown != 1 || (leader.shown == picture) != (failure == nil) {
			t.Errorf("after the error %v, the follower was shown %d times", failure, shown)
		}
	}
}
