// Package species holds the 30 tree forms and everything that depends on the form.
package species

// Form is one of SIBYLA's 30 tree forms, by SIBYLA's number.
type Form int

// The forms.
const (
	NorwaySpruce Form = iota + 1
	BlueSpruce
	SilverFir
	GrandFir
	ScotsPine
	WeymouthPine
	CembraPine
	Larch
	DouglasFir
	Yew
	Beech
	Oak
	Hornbeam
	Maple
	Ash
	Elm
	Lime
	Robinia
	Birch
	Poplar
	Aspen
	Willow
	Alder
	Cherry
	Rowan
	Walnut
	Chestnut
	Plane
	DeadConifer
	DeadBroadleaf
)

// FormCount is the number of forms; they run from 1 to FormCount.
const FormCount = int(DeadBroadleaf)

var formNames = [FormCount + 1]string{"",
	"Norway spruce", "Blue spruce", "Silver fir", "Grand fir", "Scots pine", "Weymouth pine", "Cembra pine",
	"Larch", "Douglas fir", "Yew", "Beech", "Oak", "Hornbeam", "Maple", "Ash", "Elm", "Lime", "Robinia",
	"Birch", "Poplar", "Aspen", "Willow", "Alder", "Cherry", "Rowan", "Walnut", "Chestnut", "Plane",
	"Dead conifer", "Dead broadleaf",
}

// String returns the form's English name.
func (f Form) String() string { return formNames[f] }

// Conifer reports whether the form has, or had, needles.
func (f Form) Conifer() bool { return f <= Yew || f == DeadConifer }

// Dead returns the form that a standing dead tree of this form is drawn with.
func (f Form) Dead() Form {
	if f.Conifer() {
		return DeadConifer
	}
	return DeadBroadleaf
}
