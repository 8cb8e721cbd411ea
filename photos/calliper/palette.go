package calliper

import "math"

// patch is what a small piece of a row looks like.
type patch struct {
	surface   tone
	roughness float64 // the logarithm of its grain's contrast
}

// patch returns the look of some columns taken together.
func (r *row) patch(from, to int) patch {
	const noise = 1.5 // codes
	var rgb tone
	var grain float64
	for x, share := from, 1/float64(to-from); x < to; x++ {
		rgb, grain = rgb.Add(r.rgb[x].Mul(share)), grain+r.grain[x]*share
	}
	return patch{surface(rgb), math.Log((grain + noise) / (rgb.Y + darkness))}
}

// palette is samples of one kind of thing. Bark in sun and shade, or litter and herbs, are no single colour.
type palette []patch

// share returns about what share of the samples look like a patch.
func (samples palette) share(like patch) (sum float64) {
	const tolerance, roughnessWeight = 0.11, 0.05
	for _, sample := range samples {
		apart := like.surface.Sub(sample.surface).Norm2() + square(roughnessWeight*(like.roughness-sample.roughness))
		sum += 1 / square(square(1+apart/square(tolerance)))
	}
	return sum / float64(max(1, len(samples)))
}

// barkness returns 1 for a patch that is surely bark, and -1 for one that surely belongs to the surroundings.
func barkness(of patch, bark, surroundings palette) float64 {
	const rare = 0.002
	asBark, asOther := bark.share(of)+rare, 0.7*surroundings.share(of)+1.5*rare
	return (asBark - asOther) / (asBark + asOther)
}
