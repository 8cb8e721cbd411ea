package studio

import (
	"fmt"
	"image"
	"math"

	"github.com/golang/geo/r2"

	"plotsphere/scene/sketch"
	"plotsphere/sphere"
	"plotsphere/stitch"
)

// seamStage is one step of the stitcher: the whole seam as a strip, and a close-up before and after.
type seamStage struct {
	strip, before, after string // captions
	from, to             treatment
	// measure, if set, is shown in the strip in place of the photos. It returns 0 to 1.
	measure func(*stitched) func(sphere.Vec) (float64, bool)
	marks   func(marks pen, pair *stitched, after bool) // optional
	summary func(*sheet, *stitched) string
}

var (
	fitted = stitch.Steps{Fitted: true}
	toned  = stitch.Steps{Fitted: true, Toned: true}
	flowed = stitch.Steps{Fitted: true, Toned: true, Flowed: true}
	routed = stitch.Steps{Fitted: true, Toned: true, Flowed: true, Routed: true}
)

var matchStage = seamStage{
	strip: "Matches used (yellow) and set aside (blue)", before: "Before: the two places of each match", after: "After the fit: front in red, back in cyan",
	from: treatment{}, to: treatment{toned, redOnCyan},
	marks: pen.matches, summary: (*sheet).describeFit,
}

var exposureStage = seamStage{
	strip: "The seam with exposures matched", before: "Before: as exposed", after: "After: the lenses meet half way",
	from: treatment{fitted, cutAtSeam}, to: treatment{toned, cutAtSeam},
	summary: func(s *sheet, pair *stitched) string {
		exposure, vignetting := pair.stages.Tone()
		s.Readings[fittedStops] = exposure
		return fmt.Sprintf("Found: an exposure step of %s EV from front to back, and %s EV of vignetting.", signed(exposure), FormatNumber(vignetting, 1)) +
			s.truth("%s EV and %s EV", signed(s.State[Exposure]), FormatNumber(s.State[Vignetting], 1))
	},
}

var flowStage = seamStage{
	strip: "Flow, from none (black) to 4° (white)", before: "Before: near things are double", after: "After: each lens moved half way",
	from: treatment{toned, redOnCyan}, to: treatment{flowed, redOnCyan},
	measure: func(pair *stitched) func(sphere.Vec) (float64, bool) {
		return func(d sphere.Vec) (float64, bool) {
			shift, ok := pair.flowAt(d)
			return shift / 4, ok
		}
	},
	marks: pen.flow,
	summary: func(s *sheet, pair *stitched) string {
		s.Readings[flowHere], _ = pair.flowAt(pair.onSeam(s.State.angle(Along), 0))
		if !pair.rig.Report.Calibrated {
			return "Flow is left out, since the rig could not be fitted and it would follow chance likenesses."
		}
		return fmt.Sprintf("In the middle of the close-up the lenses disagree by %.1f°. Each yellow line joins their two views of one place.", s.Readings[flowHere])
	},
}

var pathStage = seamStage{
	strip: "Cost of cutting, from none (black) to high (white)", before: "Before: a straight cut", after: "After: the cheapest path",
	from: treatment{flowed, cutAtSeam}, to: treatment{routed, cutAtSeam},
	measure: func(pair *stitched) func(sphere.Vec) (float64, bool) {
		return func(d sphere.Vec) (float64, bool) {
			cost, ok := pair.stages.Cost(d)
			return cost / 80, ok
		}
	},
	marks: func(marks pen, pair *stitched, after bool) {
		path := pair.straightSeam()
		if after {
			path = pair.stages.Joined.Path()
		}
		marks.trace(path, dark, 3.5)
		marks.trace(path, blue, 1.8)
	},
	summary: func(*sheet, *stitched) string {
		return "The blue path goes once round the sphere, through the places where the two photos differ least."
	},
}

var blendStage = seamStage{
	strip: "Step in tone that is blended away, up to 0.3 EV (white)", before: "Before: a hard cut along the path", after: "After: the finished sphere",
	from: treatment{routed, cutAtSeam}, to: treatment{mix: finished},
	measure: func(pair *stitched) func(sphere.Vec) (float64, bool) {
		return func(d sphere.Vec) (float64, bool) { return math.Abs(pair.stages.Step(d)) / 0.3, true }
	},
	summary: func(*sheet, *stitched) string {
		return "Detail is mixed only within half a degree of the path. What is left of the step in tone fades out far more widely."
	},
}

const (
	stripShape = 14 // a strip's width over its height
	stripOrder = "left, ground, right, sky, left"
)

// strip returns a panel that shows the whole seam, with the front lens above. A click moves the close-up.
func (pair *stitched) strip(p panel) panel {
	width, height := float64(p.size().X), float64(p.size().Y)
	band := sphere.Equirect{Size: p.size(), Full: sphere.Pixel{X: width, Y: width / 2}, Offset: sphere.Pixel{Y: width/4 - height/2}}
	p.view = sphere.Camera{PlotFromCamera: pair.stages.SphereFromSeam(), Projection: band}
	p.point = func(s State, at sphere.Pixel) State {
		d, _ := band.Direction(at)
		return s.With(Along, sphere.Azimuth(d).Degrees())
	}
	return p
}

func (pair *stitched) onSeam(along, forward sphere.Angle) sphere.Vec {
	return pair.stages.SphereFromSeam().Apply(sphere.Toward(along, forward))
}

// facing returns the view of a place on the seam in which the seam is upright, and the sky is up on either side.
func (pair *stitched) facing(middle sphere.Vec, along float64) sphere.Rotation {
	right := pair.stages.SphereFromSeam().Apply(zenith).Mul(math.Copysign(1, math.Abs(along)-100))
	return sphere.Rotation{right, middle, right.Cross(middle)}.Inverse()
}

func (pair *stitched) straightSeam() []sphere.Vec {
	return circle(pair.stages.SphereFromSeam().Apply(zenith), 90*sphere.Degree)
}

// flowAt returns the flow's size in degrees.
func (pair *stitched) flowAt(d sphere.Vec) (float64, bool) {
	seen, ok := pair.stages.Flow(d)
	return seen[stitch.Front].Angle(seen[stitch.Back]).Degrees(), ok
}

func (s *sheet) stageBoxes() []r2.Rect {
	room := s.body().Size()
	shape := (room.X - gap) / 2 / (room.Y - 2*line - room.X/stripShape)
	return rows(s.body(), []float64{stripShape}, []float64{max(shape, 1), max(shape, 1)})
}

func (stage seamStage) drawStrip(s *sheet) error {
	pair, err := s.stitched()
	if err != nil {
		return err
	}
	p, shown := pair.strip(s.open(s.stageBoxes()[0], stage.strip+": "+stripOrder)), stage.to
	if shown.mix == redOnCyan {
		shown.mix = cutAtSeam
	}
	pixels, err := s.treat(pair, p.view, shown)
	if err == nil && stage.measure != nil {
		err = heat(s.ctx, pixels, p.view, stage.measure(pair))
	}
	if err != nil {
		return err
	}
	stage.place(s, p, pixels, pair, true)
	return nil
}

func (stage seamStage) place(s *sheet, p panel, pixels *image.RGBA, pair *stitched, after bool) {
	if s.place(p, pixels); stage.marks != nil {
		stage.marks(s.pen(p), pair, after)
	}
}

func (stage seamStage) drawCloseUps(s *sheet) error {
	pair, err := s.stitched()
	if err != nil {
		return err
	}
	strip, middle := s.pen(s.panels[0]), pair.onSeam(s.State.angle(Along), 0)
	at, _ := strip.at(middle)
	frame := r2.RectFromCenterSize(at, sketch.At(strip.Size().X*s.State[Span]/480, strip.Size().Y-3))
	sketch.Box(strip, frame, 2, sketch.Style{Line: dark, Width: 5})
	sketch.Box(strip, frame, 2, sketch.Style{Line: white, Width: 2.5})
	for i, box := range s.stageBoxes()[1:] {
		p := s.open(box, [...]string{stage.before, stage.after}[i])
		p.zoom = Span
		p.view = sphere.Camera{PlotFromCamera: pair.facing(middle, s.State[Along]), Projection: sphere.NewPerspective(p.size(), s.State.angle(Span))}
		pixels, err := s.treat(pair, p.view, [...]treatment{stage.from, stage.to}[i])
		if err != nil {
			return err
		}
		stage.place(s, p, pixels, pair, i == 1)
	}
	s.footer(stage.summary(s, pair))
	return nil
}

// truth adds what the simulated camera really did, and nothing for real photos.
func (s *sheet) truth(format string, values ...any) string {
	if s.Source.pair != nil {
		return ""
	}
	return " Truth: " + fmt.Sprintf(format, values...) + "."
}

func (s *sheet) describeFit(pair *stitched) string {
	rig := pair.rig
	s.Readings[matchesUsed], s.Readings[fittedFOV] = float64(rig.Report.Matches), rig.FOV
	if !rig.Report.Calibrated {
		return fmt.Sprintf("Too few matches agree, so nothing was fitted: a field of view of %.1f° is assumed.", rig.FOV)
	}
	turn := math.Remainder(rig.BackPose.Heading-180, 360)
	return fmt.Sprintf("%d matches give a field of view of %.1f° and a turn error of %s°.", rig.Report.Matches, rig.FOV, signed(turn)) +
		s.truth("%.1f° and %s°", s.State[FOV], signed(s.State[Turn]))
}

// matches joins the two places of each match, by the nominal rig or by the fitted one.
func (p pen) matches(pair *stitched, after bool) {
	optics, radius := pair.stages.Nominal.Optics(), min(p.Size().Y/45, 3.5)
	if after {
		optics = pair.rig.Optics()
	}
	for _, match := range pair.stages.Matches {
		front, _ := optics.Direction(stitch.Front, match.Pixels[stitch.Front])
		back, _ := optics.Direction(stitch.Back, match.Pixels[stitch.Back])
		colour := blue
		if match.Explained {
			colour = sketch.Selection
		}
		for _, run := range p.runs([]sphere.Vec{front, back}) {
			p.Polyline(run, sketch.Style{Line: colour, Width: 1.3})
			for _, end := range run {
				p.Disc(end, radius, sketch.Style{Fill: colour})
			}
		}
	}
}

// flow joins the two views of places all over the overlap, before they are moved together.
func (p pen) flow(pair *stitched, after bool) {
	for i := 0; i < 360 && !after; i++ {
		if seen, ok := pair.stages.Flow(pair.onSeam(sphere.Degrees(float64(i)), sphere.Degrees(2.5*float64(i%3-1)))); ok {
			p.trace(seen[:], sketch.Selection, 2)
		}
	}
}
