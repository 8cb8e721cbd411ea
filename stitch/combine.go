package stitch

import (
	"cmp"
	"math"
	"slices"

	"plotsphere/sphere"
	"plotsphere/sphere/robust"
)

// Suits reports whether two rigs have the same layout and photo sizes, as those of one camera do.
func (r *Rig) Suits(other *Rig) bool {
	return r.Layout == other.Layout && r.Front.size() == other.Front.size() && r.Back.size() == other.Back.size()
}

// Combine returns the rig that many pairs from one camera agree on: each measure is their median,
// so a poor pair does no harm. It uses the calibrated rigs that suit like, and returns false if there are none.
func Combine(rigs []Rig, like Rig) (Rig, bool) {
	rigs = slices.DeleteFunc(slices.Clone(rigs), func(r Rig) bool { return !r.Report.Calibrated || !r.Suits(&like) })
	if len(rigs) == 0 {
		return Rig{}, false
	}
	slices.SortFunc(rigs, func(a, b Rig) int { return cmp.Compare(a.FOV, b.FOV) })
	typical := rigs[len(rigs)/2] // gives the lens curve
	middle := func(measure func(*Rig) float64) float64 {
		values := make([]float64, len(rigs))
		for i := range rigs {
			values[i] = measure(&rigs[i])
		}
		return robust.Median(values)
	}
	combined := typical
	for i, value := range combined.measures() {
		*value = middle(func(r *Rig) float64 { return *r.measures()[i] })
	}
	// Only the roll can lie either side of a half turn.
	combined.BackPose.Roll = typical.BackPose.Roll + middle(func(r *Rig) float64 { return math.Remainder(r.BackPose.Roll-typical.BackPose.Roll, 360) })
	// Fitted curves differ a little from pair to pair; what they share is where the seam lies in the photo.
	lens, _ := combined.lens(Front) // a calibrated rig has one
	seam := middle(func(r *Rig) float64 {
		own, _ := r.lens(Front)
		return (r.Front.Radius + r.Back.Radius) * own.Radius(90*sphere.Degree) / own.Radius(sphere.Degrees(r.FOV/2))
	})
	combined.FOV = 2 * lens.Angle(lens.Radius(90*sphere.Degree)*(combined.Front.Radius+combined.Back.Radius)/seam).Degrees()
	combined.FrontPose, combined.Report = Pose{}, Report{Calibrated: true, SeamError: combined.Report.SeamError, LevelSource: Assumed}
	for _, r := range rigs {
		combined.Report.Matches += r.Report.Matches
	}
	combined.tidy()
	return combined, true
}

// measures lists the numbers that calibration finds.
func (r *Rig) measures() []*float64 {
	return []*float64{
		&r.FOV, &r.Front.X, &r.Front.Y, &r.Front.Radius, &r.Front.Rim, &r.Back.X, &r.Back.Y, &r.Back.Radius, &r.Back.Rim,
		&r.BackPose.Heading, &r.BackPose.Pitch, &r.BackPose.Roll, &r.FrontPose.Pitch, &r.FrontPose.Roll, &r.Report.SeamError,
	}
}

// tidy rounds away digits that mean nothing, so that a stored rig is readable.
func (r *Rig) tidy() {
	for _, value := range r.measures() {
		*value = math.Round(*value*1e4)/1e4 + 0 // adding zero turns -0 into 0
	}
}
