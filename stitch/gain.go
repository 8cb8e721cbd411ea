package stitch

import (
	"math"
	"sync"
)

// gain is a change of red, green and blue, in stops of linear light.
type gain [3]float64

// linear turns an sRGB code into linear light, from 0 to 1.
func linear(code float64) float64 {
	if code /= 255; code <= 0.04045 {
		return code / 12.92
	}
	return math.Pow((code+0.055)/1.055, 2.4)
}

func encoded(light float64) float64 {
	if light <= 0.0031308 {
		return 255 * 12.92 * light
	}
	return 255 * (1.055*math.Pow(light, 1/2.4) - 0.055)
}

var lightOf = sync.OnceValue(func() *[256]float64 {
	var table [256]float64
	for code := range table {
		table[code] = linear(float64(code))
	}
	return &table
})

// Gains are applied through a table with this many rows, over a range of stops either way.
const (
	gainSteps = 512
	gainRange = 3
)

// gainTable holds each code after each gain.
var gainTable = sync.OnceValue(func() *[gainSteps * 256]uint8 {
	const samples = 4096
	var codes [samples + 1]uint8 // by the square root of light, which is close to the code
	for i := range codes {
		codes[i] = uint8(math.Round(encoded(float64(i*i) / (samples * samples))))
	}
	var table [gainSteps * 256]uint8
	for step := range gainSteps {
		factor := math.Exp2(float64(step-gainSteps/2) * 2 * gainRange / gainSteps)
		for code, light := range lightOf() {
			if factor < 1 { // what was burnt out is brighter than its code says, so it stays white
				light *= factor + (1-factor)*float64(smoothStep(float32(code-225)/30))
			} else { // highlights roll off, so that a bright sky is not burnt out
				light = rollOff(light*factor, factor)
			}
			table[step*256+code] = codes[int(math.Sqrt(min(light, 1))*samples+0.5)]
		}
	}
	return &table
})

// rollOff bends light from 0 to most into the range 0 to 1, leaving all but the highlights as they are.
func rollOff(light, most float64) float64 {
	knee := max(0.7, 2-most)
	if light <= knee {
		return light
	}
	over := (light - knee) / (1 - knee)
	return knee + (1-knee)*over/(1+over*(1-(1-knee)/(most-knee)))
}

// gainStep returns the place of a gain among the table's rows, to be rounded down.
func gainStep(stops float64) float64 {
	return min(max(stops*gainSteps/(2*gainRange)+gainSteps/2+0.5, 0), gainSteps-1)
}

// apply changes a run of pixels.
func (g gain) apply(pixels []uint8) {
	for channel, stops := range g {
		codes := gainTable()[int(gainStep(stops))*256:]
		for i := channel; i < len(pixels); i += 4 {
			pixels[i] = codes[pixels[i]]
		}
	}
}
