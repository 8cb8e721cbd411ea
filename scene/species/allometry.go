package species

import (
	"math"

	"gonum.org/v1/gonum/stat"
)

// Throughout, d is a diameter at breast height in centimetres, above 0, and h a height in metres.

// BreastHeight is where diameters are measured, in metres above the foot.
const BreastHeight = 1.3

// model holds the coefficients of one of SILVA's species groups
// (Pretzsch, Biber and Dursky 2002, as tabulated in ForestElementsR).
type model struct {
	width [4]float64
	base  [3]float64
	shape [2]float64 // of Sloboda's height curve
	mean  [3]float64 // of the mean tree's height, for a stand with no measured height
}

var (
	coniferMean   = [3]float64{43.714, 0.036559, 1.4605}
	pineMean      = [3]float64{30.641, 0.042135, 1.0220}
	broadleafMean = [3]float64{42.239, 0.033815, 1.01}

	spruceModel   = model{[4]float64{0.2195468, 0.2545099, 0.0089831, -0.6735075}, [3]float64{-0.044335314, -0.882286309, -0.000406657}, [2]float64{0.183, 5.688}, coniferMean}
	firModel      = model{[4]float64{-0.120509, 0.506778, -0.000109304, -0.6735075}, [3]float64{0.140922103, -0.847990405, -0.004243013}, [2]float64{0.079, 3.992}, coniferMean}
	pineModel     = model{[4]float64{-0.5514693, 0.6468246, -0.006249, -0.1904089}, [3]float64{0.375985098, -0.99631904, -0.021818679}, [2]float64{0.290, 1.607}, pineMean}
	larchModel    = model{[4]float64{-0.092425, 0.312609, 0.013118, -0.28252}, [3]float64{-0.174140748, -0.658091657, 0}, [2]float64{0.074, 3.692}, coniferMean}
	douglasModel  = model{[4]float64{-0.016447612, 0.461230795, 0.002075752, -0.381657784}, [3]float64{0.4311211, -1.052579055, -0.007959102}, [2]float64{0.240, 6.033}, coniferMean}
	beechModel    = model{[4]float64{0.5856485, 0.4298499, -0.003455, -0.3238132}, [3]float64{-0.547810406, -0.109422187, -0.00229606}, [2]float64{0.032, 6.040}, broadleafMean}
	oakModel      = model{[4]float64{0.3737197, 0.11682201, 0.028402, -0.9340003}, [3]float64{-0.996669988, -0.204336712, 0.003233856}, [2]float64{0.102, 3.387}, broadleafMean}
	hardwoodModel = model{[4]float64{0.339905, 0.326561, 0.01446, -0.041266}, [3]float64{-0.438043298, -0.176715031, 0}, [2]float64{0.122, 5.040}, broadleafMean}
	softwoodModel = model{[4]float64{-0.348892257, 0.555716907, 0, -0.411329113}, [3]float64{-0.560388422, -0.289926907, -0.005405143}, [2]float64{0.032, 4.240}, broadleafMean}
)

func (f Form) model() *model {
	switch f {
	case SilverFir, GrandFir:
		return &firModel
	case ScotsPine, WeymouthPine, CembraPine:
		return &pineModel
	case Larch:
		return &larchModel
	case DouglasFir:
		return &douglasModel
	case Beech:
		return &beechModel
	case Oak:
		return &oakModel
	case Poplar, Aspen, Willow, Alder:
		return &softwoodModel
	}
	if f.Conifer() {
		return &spruceModel
	}
	return &hardwoodModel
}

// CrownDiameter returns SILVA's crown width in metres.
func (f Form) CrownDiameter(d, h float64) float64 {
	a := &f.model().width
	return math.Exp(a[0] + a[1]*math.Log(d) + a[2]*h + a[3]*math.Log(h/d))
}

// CrownBase returns SILVA's height of the crown's base in metres, from 0 to h.
func (f Form) CrownBase(d, h float64) float64 {
	b := &f.model().base
	return max(0, h*(1-math.Exp(b[0]+b[1]*h/d+b[2]*d)))
}

// TypicalHeight returns the published height of a stand's mean tree of diameter d.
func (f Form) TypicalHeight(d float64) float64 {
	m := &f.model().mean
	return BreastHeight + m[0]*math.Pow(1-math.Exp(-m[1]*d), m[2])
}

// HeightInStand returns Sloboda's height for a tree in an even-aged stand with the given mean tree.
func (f Form) HeightInStand(d, meanD, meanH float64) float64 {
	k := &f.model().shape
	return BreastHeight + (meanH-BreastHeight)*math.Exp(k[0]*(1-meanD/d)+k[1]*(1/meanD-1/d))
}

// HeightCurve is Näslund's curve, h = 1.3 + (d / (A + B d))².
type HeightCurve struct{ A, B float64 }

// FitHeightCurve fits the curve to measured trees taller than breast height. It reports false
// if they are too few, or give a curve that does not rise to a tree's height.
func FitHeightCurve(diameters, heights []float64) (HeightCurve, bool) {
	const fewest, tallest = 5, 130
	if len(diameters) < fewest {
		return HeightCurve{}, false
	}
	linear := make([]float64, len(diameters))
	for i, d := range diameters {
		linear[i] = d / math.Sqrt(heights[i]-BreastHeight)
	}
	a, b := stat.LinearRegression(diameters, linear, nil, false)
	return HeightCurve{a, b}, a > 0 && b > 1/math.Sqrt(tallest)
}

// Height returns the curve's height for a diameter.
func (c HeightCurve) Height(d float64) float64 {
	root := d / (c.A + c.B*d)
	return BreastHeight + root*root
}
