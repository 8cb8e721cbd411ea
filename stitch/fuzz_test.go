package stitch

import (
	"encoding/json"
	"image"
	"testing"

	"plotsphere/sphere/must"
	"plotsphere/stitch/testcamera"
)

// FuzzRig stitches with whatever a rig file may hold.
func FuzzRig(f *testing.F) {
	lens := testcamera.Lens{Size: image.Pt(64, 64), X: 32, Y: 32, Radius: 30, FOV: 190}
	c := must.Get(NewCapture(Camera{}, lens.Shoot(testcamera.World{}), lens.Turned().Shoot(testcamera.World{})))
	eye := Eye{Width: 64, Height: 64, Circle: Circle{32, 32, 30}, Rim: 1}
	rig := Rig{Layout: TwoFiles, Lens: "equisolid", FOV: 190, Front: eye, Back: eye, BackPose: Pose{181, 1, 2}}
	f.Add(must.Get(json.Marshal(rig)))
	rig.Front.Curve, rig.FrontPose = []float64{1, 0, -0.02}, Pose{0, 80, 10}
	f.Add(must.Get(json.Marshal(rig)))
	rig.Front.Curve = []float64{1e-320}
	f.Add(must.Get(json.Marshal(rig)))
	f.Fuzz(func(t *testing.T, file []byte) {
		var rig Rig
		if json.Unmarshal(file, &rig) != nil {
			return
		}
		if pixels, err := Compose(t.Context(), c, rig, Options{Width: MinWidth}, nil); err == nil && pixels.Rect.Dx() != MinWidth {
			t.Errorf("the sphere is %v", pixels.Rect)
		}
	})
}
