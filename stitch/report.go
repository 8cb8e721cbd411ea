package stitch

import (
	"fmt"
	"math"
	"slices"
)

// Report says how well a rig fits its photos.
type Report struct {
	Calibrated  bool     `json:"calibrated"` // false if the overlap was too poor to fit, and the rig is nominal
	Matches     int      `json:"matches"`
	SeamError   float64  `json:"seam_error_deg"` // the matches' median miss; 0 if not calibrated
	LevelSource Source   `json:"level_source"`
	Warnings    []string `json:"warnings,omitempty"`
}

// String sums the rig and its report up in one line.
func (r Rig) String() string {
	origin := map[Source]string{Assumed: " (assumed)", FromFile: " (from the file)", FromScene: " (from the scene)"}
	fit := "not calibrated"
	if r.Report.Calibrated {
		fit = fmt.Sprintf("seam error %.3f° over %d matches", r.Report.SeamError, r.Report.Matches)
	}
	return fmt.Sprintf("%s, %s lens%s, %.1f°, %s", r.Layout, r.Lens, origin[r.LensSource], r.FOV, fit)
}

func (r *Rig) warn(format string, values ...any) {
	r.Report.Warnings = append(r.Report.Warnings, fmt.Sprintf(format, values...))
}

func (r *Rig) warnUncalibrated(fovGiven bool) {
	used := fmt.Sprintf("%.4g° was assumed: check the seam, and give the field of view or a saved rig", r.FOV)
	if fovGiven {
		used = "the nominal rig was used as it is: check the seam"
	}
	r.warn("could not calibrate, since the photos overlap too little, show too little detail there, or are not a pair; %s", used)
}

// reported returns the rig of a convincing fit with its report.
func (f fit) reported() Rig {
	const poor = 0.3 // degrees
	rig := f.rig
	rig.Report = Report{Calibrated: true, Matches: len(f.inliers), SeamError: f.miss}
	if f.miss > poor {
		rig.warn("the halves disagree by %.2f° at the seam: something is very near the camera, or it moved; measure away from the seam", f.miss)
	}
	return rig
}

// heldTo is reported for a field of view that the user gave. One that is plainly wrong is not let bend the rest of the rig.
func (f fit) heldTo(fov float64, free freedom) Rig {
	const wrong = 0.5 // degrees
	fitted := f.rig.FOV
	if f.rig.FOV = fov; math.Abs(fov-fitted) <= wrong {
		free.fov, free.bend, free.stems, free.crowns = false, f.bent(), f.stems, true
		return fitRig(f.rig, slices.Concat(f.explained, f.rejected), free).reported()
	}
	rig := f.reported()
	rig.Report.SeamError += math.Abs(fov - fitted)
	rig.warn("the overlap suggests a field of view of %.1f°, not the %.1f° that was given; leave it out to have it fitted", fitted, fov)
	return rig
}

// reviewCoverage warns if the lenses leave a part of the sphere unseen.
func (r *Rig) reviewCoverage() {
	ring, widest := newRing(r).measured(0), 0.0
	for along := range 360 {
		from, to := ring.overlap(float64(along))
		widest = max(widest, from-to)
	}
	if widest > 0.2 {
		r.warn("the halves leave a gap up to %.1f° wide, which stays empty", widest)
	}
}
