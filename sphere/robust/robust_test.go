package robust

import (
	"math"
	"testing"
)

func TestEquationsFitALineAndItsErrors(t *testing.T) {
	var e Equations
	for _, p := range [][2]float64{{-1, 1}, {0, 2}, {1, 5}} {
		e.Add(p[1], 4, 1, p[0])
	}
	line, covariance := e.Solve(), e.Covariance()
	if math.Abs(line[0]-8.0/3)+math.Abs(line[1]-2)+math.Abs(covariance.At(0, 0)-1.0/12)+math.Abs(covariance.At(1, 1)-1.0/8) > 1e-12 {
		t.Errorf("the line is %v, with variances %g and %g", line, covariance.At(0, 0), covariance.At(1, 1))
	}
	var blind Equations
	if blind.Add(1, 1, 1, 0); blind.Covariance().At(1, 1) < 1e5 {
		t.Error("an unknown that nothing fixes has a small variance")
	}
	if solution := blind.SolveDamped(); math.Abs(solution[0]-1) > 1e-6 || solution[1] != 0 {
		t.Errorf("with one unknown free, the solution is %v", solution)
	}
}

func TestScatterIgnoresAnOutlier(t *testing.T) {
	if s := Scatter([]float64{0.6745, -0.6745, 0.6745, -0.6745, 1000}, 1); math.Abs(s-1) > 1e-9 {
		t.Errorf("the scatter is %g", s)
	}
}
