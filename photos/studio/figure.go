package studio

// Figure is one kind of picture.
type Figure struct {
	Topic, Title string
	Controls     []Key     // the settings worth showing beside it
	Readings     []Reading // what it measures

	// still draws what stays as it is while the moving settings change, and is kept. live draws the rest. Either may be nil.
	still, live func(*sheet) error
	moving      []Key
}

// Reading names something that a figure measures and prints, so that a lesson can ask for it.
type Reading string

// The readings.
const (
	offAxis       Reading = "off_axis"
	lensesSeeing  Reading = "lenses"
	stretch       Reading = "stretch"
	costDegrees   Reading = "cost_deg"
	costOnSeam    Reading = "on_seam_cm"
	costOffSeam   Reading = "off_seam_cm"
	seamDoubled   Reading = "doubled_deg"
	stemDistance  Reading = "stem_distance"
	circleRadius  Reading = "radius"
	matchesUsed   Reading = "matches"
	fittedFOV     Reading = "fitted_fov"
	fittedStops   Reading = "fitted_exposure"
	flowHere      Reading = "flow"
	unmappedFound Reading = "unmapped_found"
)

func projectionFigure(title string, still, live func(*sheet) error, controls ...Key) Figure {
	return Figure{
		"Projections", title, append([]Key{Graticule, Circles}, controls...), []Reading{offAxis, lensesSeeing, stretch},
		still, live, []Key{Azimuth, Elevation, Heading, Pitch, Zoom, Flight},
	}
}

func stageFigure(title string, stage seamStage, readings ...Reading) Figure {
	return Figure{"Stitch", title, []Key{Along, Span}, readings, stage.drawStrip, stage.drawCloseUps, []Key{Along, Span}}
}

var figures = map[string]Figure{
	"projections": projectionFigure("All", (*sheet).drawOverview, (*sheet).drawOverviewInside, Zoom),
	"fisheyes":    projectionFigure("Fish-eyes", (*sheet).drawFisheyes, (*sheet).drawCursor),
	"equirect":    projectionFigure("Equirectangular", alone(2, (*sheet).equirect), (*sheet).drawCursor),
	"inside":      projectionFigure("Inside", nil, (*sheet).drawInside, Zoom),
	"cube":        projectionFigure("Cube", alone(4.0/3, (*sheet).cube), (*sheet).drawCursor),
	"planet":      projectionFigure("Planet", alone(1.25, (*sheet).planet), (*sheet).drawCursor),
	"outside":     projectionFigure("Outside", nil, (*sheet).drawOutside, Flight, Zoom),
	"camera": {
		Topic: "Camera", Title: "Camera", Controls: []Key{Lens, FOV, Turn, Tilt, Offset, Exposure, Vignetting, Facing},
		Readings: []Reading{costDegrees, costOnSeam, costOffSeam, seamDoubled, stemDistance}, live: (*sheet).drawCamera,
	},
	"circles":  {Topic: "Stitch", Title: "Circles", Readings: []Reading{circleRadius}, still: (*sheet).drawCircles},
	"unwarp":   {Topic: "Stitch", Title: "Unwarping", Controls: []Key{Graticule}, still: (*sheet).drawUnwarped},
	"matches":  stageFigure("Matches", matchStage, matchesUsed, fittedFOV),
	"exposure": stageFigure("Exposure", exposureStage, fittedStops),
	"flow":     stageFigure("Flow", flowStage, flowHere),
	"seam":     stageFigure("Seam", pathStage),
	"blend":    stageFigure("Blend", blendStage),
	"stand": {
		Topic: "Stand", Title: "Stand", Controls: []Key{Case}, Readings: []Reading{unmappedFound},
		still: (*sheet).drawStand, live: (*sheet).describeStand, moving: []Key{Azimuth, Elevation, Heading, Pitch},
	},
}

// Figure returns the figure that the state shows.
func (s State) Figure() Figure { return figures[Settings[Shown].Format(s[Shown])] }

// EachFigure returns the state with each figure in turn.
func (s State) EachFigure() []State {
	states := make([]State, len(Settings[Shown].Choices))
	for i := range states {
		states[i] = s.With(Shown, float64(i))
	}
	return states
}

// Paged returns the state with the next figure, or the one before.
func (s State) Paged(forward bool) State {
	if forward {
		return s.With(Shown, s[Shown]+1)
	}
	return s.With(Shown, s[Shown]-1)
}
