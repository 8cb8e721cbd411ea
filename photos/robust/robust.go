// Package robust holds the arithmetic of small fits whose data have outliers.
package robust

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// Equations is the normal equations of a small weighted least-squares problem.
type Equations struct {
	normal *mat.SymDense
	right  *mat.VecDense
}

// Add adds the equation that the unknowns, times the factors, sum to the value.
func (e *Equations) Add(value, weight float64, factors ...float64) {
	n := len(factors)
	if e.normal == nil {
		e.normal, e.right = mat.NewSymDense(n, nil), mat.NewVecDense(n, nil)
	}
	normal, right := e.normal.RawSymmetric().Data, e.right.RawVector().Data
	for i, f := range factors {
		right[i] += weight * f * value
		for j := i; j < n; j++ {
			normal[i*n+j] += weight * f * factors[j]
		}
	}
}

// Covariance is huge if the equations do not fix the unknowns.
func (e *Equations) Covariance() *mat.SymDense {
	n := e.right.Len()
	var factors mat.Cholesky
	inverse := mat.NewSymDense(n, nil)
	if !factors.Factorize(e.normal) {
		for i := range n {
			inverse.SetSym(i, i, 1e6)
		}
		return inverse
	}
	_ = factors.InverseTo(inverse) // it only warns of unknowns on very different scales
	return inverse
}

// Solve returns the unknowns.
func (e *Equations) Solve() []float64 {
	var solution mat.VecDense
	solution.MulVec(e.Covariance(), e.right)
	return solution.RawVector().Data
}

// Trust is the weight of a residual, in standard errors, where a few may be gross: that of Student's t.
func Trust(residual float64) float64 {
	const freedom = 4
	return (freedom + 1) / (freedom + residual*residual)
}

// Median returns the middle of at least one value.
func Median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[len(sorted)/2] + sorted[(len(sorted)-1)/2]) / 2
}

// Scatter estimates the standard deviation of residuals that may hold outliers. An expected one counts as a few of them.
func Scatter(residuals []float64, expected float64) float64 {
	const few, normalMedian = 4, 0.6745
	if len(residuals) == 0 {
		return expected
	}
	sizes := make([]float64, len(residuals))
	for i, r := range residuals {
		sizes[i] = math.Abs(r)
	}
	n, seen := float64(len(sizes)), Median(sizes)/normalMedian
	return math.Sqrt((n*seen*seen + few*expected*expected) / (n + few))
}

// Bell is the density of the normal distribution.
func Bell(x, sd float64) float64 { return math.Exp(-x*x/(2*sd*sd)) / (sd * math.Sqrt(2*math.Pi)) }
