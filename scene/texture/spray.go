package texture

import (
	"sync"

	"plotsphere/scene/draw"
	"plotsphere/scene/species"
)

// perForm returns a function that paints each form's texture once.
func perForm(paint func(species.Form) *draw.Texture) func(species.Form) *draw.Texture {
	var painted [species.FormCount + 1]func() *draw.Texture
	for form := range painted {
		painted[form] = sync.OnceValue(func() *draw.Texture { return paint(species.Form(form)) })
	}
	return func(form species.Form) *draw.Texture { return painted[form]() }
}

// The sprays at the tips of a crown's branches. Each grows upward from the middle of the lower edge.
var (
	// Spray returns a form's twigs in leaf.
	Spray = perForm(func(form species.Form) *draw.Texture { return paintSpray(form, form.Look().Leaf) })
	// Twigs returns a form's twigs in winter.
	Twigs = perForm(func(form species.Form) *draw.Texture { return paintSpray(form, species.Leaf{}) })
)

const spraySide = 256

// sprayPainter paints twigs, and keeps their leaves to paint over them.
type sprayPainter struct {
	*canvas
	foliage species.Leaf
	wood    draw.Colour
	fork    float32 // the angle of side shoots
	spread  float32 // the length of the lowest side shoots, as a share of their twig
	buds    []bud
}

// bud is a place on a twig that bears foliage.
type bud struct {
	point
	angle   float32
	share   float32 // of the way along its twig
	outward float32 // 0 at the spray's base, 1 at its far edge
}

func paintSpray(form species.Form, foliage species.Leaf) *draw.Texture {
	look := form.Look()
	s := sprayPainter{canvas: newCanvas(spraySide, int(form)), foliage: foliage, fork: 0.8, spread: 0.76}
	s.wood = draw.ColourOf(look.Bark.Colour).Mix(draw.Colour{R: 0.24, G: 0.19, B: 0.14}, 0.65)
	shoots := 8
	switch {
	case look.Habit.Droop > 0.7: // hanging twigs run side by side
		s.fork, s.spread = 0.5, 0.62
	case foliage.Shape == species.Bristles || foliage.Shape == species.Combs:
		shoots, s.spread = 15, 0.66
	}
	s.twig(point{spraySide / 2, 0}, s.between(-0.08, 0.08), 0.9*spraySide, shoots, 2)
	s.random.Shuffle(len(s.buds), func(a, b int) { s.buds[a], s.buds[b] = s.buds[b], s.buds[a] })
	for i, b := range s.buds {
		// Those painted first lie deepest, and the young growth at the edge is lightest.
		light := 0.62 + 0.4*float32(i)/float32(len(s.buds)) + 0.2*b.outward
		s.sprout(b, s.vary(draw.ColourOf(foliage.Colour).Mul(light), 0.18))
	}
	if foliage.Fruit.A != 0 {
		s.fruit(s.buds[:3], form.Conifer() && form != species.Yew)
	}
	return draw.NewCutout(s.Level)
}

// twig paints a twig with side shoots to left and right in turn, and theirs to a depth.
func (s *sprayPainter) twig(base point, angle, length float32, shoots, depth int) {
	const budGap, margin = 11, 16
	for length > budGap && !s.holds(base.step(angle, length), margin) {
		length *= 0.9
	}
	steps, side, made := int(length/budGap)+1, float32(s.random.IntN(2)*2-1), 0
	s.stalk(base, angle, s.between(-0.25, 0.25), length, 1+length/90, steps, s.wood, func(p point, angle, share float32) {
		if depth < 2 || share > 0.5 {
			s.buds = append(s.buds, bud{p, angle, share, p.y / spraySide})
		}
		for ; depth > 0 && float32(made)+0.9 < share*float32(shoots+1) && made < shoots; made++ {
			side = -side
			shoot := length * s.spread * (1 - 0.7*share) * s.between(0.55, 1.15)
			s.twig(p, angle+side*s.fork*s.between(0.8, 1.2), shoot, int(shoot*float32(shoots)/250), depth-1)
		}
	})
}

// sprout paints the foliage of one bud.
func (s *sprayPainter) sprout(b bud, colour draw.Colour) {
	size := float32(s.foliage.Size)
	needles := func(count int, back, fan, length float32) {
		for range count {
			s.blade(b.step(b.angle, -s.between(0, back)), b.angle+s.between(-fan, fan), length*size*s.between(0.7, 1), 1.4, even, s.vary(colour, 0.12))
		}
	}
	switch s.foliage.Shape {
	case species.Bare:
		s.blade(b.point, b.angle+s.between(-0.8, 0.8), s.between(5, 14), 0.8, even, s.wood)
	case species.Bristles:
		needles(22, 11, 1.1, 6)
	case species.Combs:
		for i := range 10 {
			s.blade(b.step(b.angle, -float32(i)*1.1), b.angle+float32(i%2*2-1)*1.15, 5*size, 1.7, even, colour)
		}
	case species.Brushes:
		if b.share > 0.66 {
			needles(20, 10, 1.2, 20)
		}
	case species.Rosettes:
		needles(18, 6, 3.1, 7.5)
	default:
		for _, side := range []float32{-1, 1} {
			if length := 18 * size * s.between(0.75, 1.15); s.random.Float32()*size < 0.72 && s.holds(b.point, length/2) {
				s.leaf(s.foliage.Shape, b.point, b.angle+side*s.between(0.3, 1.1), length, s.vary(colour, 0.08))
			}
		}
	}
}

// fruit paints a cone, or a bunch of berries, at each of some buds.
func (s *sprayPainter) fruit(buds []bud, cones bool) {
	colour := draw.ColourOf(s.foliage.Fruit)
	for _, b := range buds {
		if cones {
			s.blade(b.point, b.angle, 15, 5, round, colour)
			continue
		}
		for range 8 {
			s.blade(b.step(s.between(0, 7), s.between(0, 5)), 0, 3.5, 3.5, round, s.vary(colour, 0.15))
		}
	}
}
