// Package studio draws the teaching figures: projections, a simulated camera with the cost of its
// mistakes, the stitch in stages, and a stand to check. docs/teaching.md describes them.
package studio

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"plotsphere/photos/prose"
	"plotsphere/photos/view"
	"plotsphere/sphere"
)

// Key names one setting.
type Key int

// The settings. Those from East on decide what the simulated camera's photos are.
const (
	Shown Key = iota
	Azimuth
	Elevation
	Graticule
	Circles
	Heading
	Pitch
	Zoom
	Flight
	Along
	Span
	Case
	East
	North
	Facing
	Lens
	FOV
	Turn
	Tilt
	Offset
	Exposure
	Vignetting
	keyCount
)

// State is all that a figure depends on, beside its source. A choice is held as its index.
type State [keyCount]float64

// Setting describes one number or choice, for the window, the command line and lessons alike.
type Setting struct {
	Name, Label, Unit       string
	Min, Max, Step, Default float64
	Choices                 []string // if it is a choice; then Min is 0
}

func choice(name, label, usual string, choices ...string) Setting {
	return Setting{name, label, "", 0, float64(len(choices) - 1), 1, float64(slices.Index(choices, usual)), choices}
}

// Settings is indexed by Key. The camera's defaults are those of careless, everyday use.
var Settings = [keyCount]Setting{
	Shown: choice("figure", "Figure", "projections", "projections", "fisheyes", "equirect", "inside", "cube", "planet", "outside",
		"camera", "circles", "unwarp", "matches", "exposure", "flow", "seam", "blend", "stand"),
	Azimuth:   {"azimuth", "Cursor's azimuth", "°", -180, 180, 1, 30, nil},
	Elevation: {"elevation", "Cursor's elevation", "°", -90, 90, 1, 10, nil},
	Graticule: choice("graticule", "Graticule", "off", "off", "on"),
	Circles:   choice("circles", "Distortion circles", "off", "off", "on"),
	Heading:   {"heading", "Heading", "°", -180, 180, 1, 30, nil},
	Pitch:     {"pitch", "Pitch", "°", -90, 90, 1, 10, nil},
	Zoom:      {"zoom", "Width of the view", "°", 10, 160, 1, 80, nil},
	Flight:    {"flight", "Flight", "%", 0, 100, 1, 0, nil},
	Along:     {"along", "Place on the seam", "°", -180, 180, 1, -8, nil},
	Span:      {"span", "Width of the close-up", "°", 10, 60, 1, 36, nil},
	Case:      {"case", "Case", "", 1, float64(len(cases)), 1, 1, nil},
	East:      {"east", "East", "%", 0, 100, 0.1, 40, nil},
	North:     {"north", "North", "%", 0, 100, 0.1, 53, nil},
	Facing:    {"facing", "Stem off the seam", "°", -180, 180, 1, 0, nil},
	// From the curve that stretches the rim most to the one that squeezes it most.
	Lens:       choice("lens", "Lens curve", assumedLens, "stereographic", assumedLens, "FC-E8", "FC-E9", "equisolid", "Sigma 4.5"),
	FOV:        {"fov", "Field of view", "°", 182, 202, 0.1, 191.5, nil},
	Turn:       {"turn", "Turn error", "°", -5, 5, 0.1, -1, nil},
	Tilt:       {"tilt", "Tilt", "°", -8, 8, 0.1, 0, nil},
	Offset:     {"offset", "Pivot offset", " cm", 0, 20, 0.5, 4, nil},
	Exposure:   {"exposure", "Exposure step", " EV", -2, 2, 0.1, 0.8, nil},
	Vignetting: {"vignetting", "Vignetting", " EV", 0, 2, 0.1, 0.5, nil},
}

// Default returns the state that the studio opens with.
func Default() (s State) {
	for key, setting := range Settings {
		s[key] = setting.Default
	}
	return s
}

// KeyNamed finds a setting.
func KeyNamed(name string) (Key, error) {
	var names []string
	for key, setting := range Settings {
		if names = append(names, setting.Name); strings.EqualFold(setting.Name, strings.TrimSpace(name)) {
			return Key(key), nil
		}
	}
	return 0, fmt.Errorf("there is no setting %q; choose one of %s", name, strings.Join(names, ", "))
}

// Parse reads one of the setting's values.
func (s Setting) Parse(text string) (float64, error) {
	value, err := prose.Number(text)
	if s.Choices != nil {
		value, err = float64(slices.IndexFunc(s.Choices, func(c string) bool { return strings.EqualFold(c, strings.TrimSpace(text)) })), nil
	}
	if err != nil || value < s.Min || value > s.Max {
		return 0, fmt.Errorf("%s cannot be %q; give %s", s.Name, text, s.Range())
	}
	return value, nil
}

// Range says which values the setting takes.
func (s Setting) Range() string {
	if s.Choices != nil {
		return "one of " + strings.Join(s.Choices, ", ")
	}
	return fmt.Sprintf("%g to %g%s", s.Min, s.Max, s.Unit)
}

// Format writes a value with its unit.
func (s Setting) Format(value float64) string {
	if s.Choices != nil {
		return s.Choices[int(value)]
	}
	if s.Step < 1 {
		return FormatNumber(value, 1) + s.Unit
	}
	return FormatNumber(value, 0) + s.Unit
}

// FormatNumber writes a value with a real minus sign, and none before a zero.
func FormatNumber(value float64, decimals int) string {
	scale := math.Pow10(decimals)
	return strings.Replace(strconv.FormatFloat(math.Round(value*scale)/scale+0, 'f', decimals, 64), "-", "−", 1)
}

// Set changes the setting with a name.
func (s *State) Set(name, text string) error {
	key, err := KeyNamed(name)
	if err != nil {
		return err
	}
	value, err := Settings[key].Parse(text)
	if err == nil {
		s[key] = value
	}
	return err
}

// With returns the state with one setting changed, and kept within its range.
func (s State) With(key Key, value float64) State {
	s[key] = min(max(value, Settings[key].Min), Settings[key].Max)
	return s
}

func (s State) without(keys ...Key) State {
	for _, key := range keys {
		s[key] = 0
	}
	return s
}

// photographic returns only the settings that the simulated photos depend on.
func (s State) photographic() State {
	clear(s[:East])
	return s
}

func (s State) angle(key Key) sphere.Angle { return sphere.Degrees(s[key]) }

func (s State) cursor() sphere.Vec { return sphere.Toward(s.angle(Azimuth), s.angle(Elevation)) }

func (s State) look() view.Look {
	return view.Look{Heading: s.angle(Heading), Pitch: s.angle(Pitch), FOV: s.angle(Zoom)}
}

func (s State) looking(look view.Look) State {
	s[Heading], s[Pitch] = look.Heading.Normalized().Degrees(), look.Pitch.Degrees()
	return s
}
