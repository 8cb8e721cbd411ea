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

// SolveDamped is Solve where the equations may leave some unknowns free. Those come out as 0.
// It is the last use of the equations.
func (e *Equations) SolveDamped() []float64 {
	n := e.right.Len()
	for i := range n {
		e.normal.SetSym(i, i, e.normal.At(i, i)*(1+1e-12)+1e-9)
	}
	var factors mat.Cholesky
	unknowns := mat.NewVecDense(n, nil)
	if factors.Factorize(e.normal) {
		_ = factors.SolveVecTo(unknowns, e.right) // it only warns of poor conditioning
	}
	return unknowns.RawVector().Data
}

// Trust is the weight of a residual, in standard errors, where a few may be gross: that of Student's t.
func Trust(residual float64) float64 {
	const freedom = 4
	return (freedom + 1) / (freedom + residual*residual)
}

// Median returns the middle of the values, or NaN for none.
func Median(values []float64) float64 {
	if len(values) == 0 {
		return math.NaN()
	}
	sorted := slices.Clone(values)
	slices.Sort(sorted)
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

// Crest returns how many steps from the middle of three values a parabola through them is highest.
func Crest(before, here, after float64) float64 {
	return (after - before) / (2 * (2*here - before - after))
}
