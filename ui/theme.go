package ui

import (
	_ "embed" // for the icon
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"plotsphere/scene/diagram"
)

// themeKey is the preference that holds one of themeChoices; anything else follows the system.
const themeKey = "theme"

var themeChoices = map[string]fyne.ThemeVariant{"Light": theme.VariantLight, "Dark": theme.VariantDark}

//go:embed plotsphere.svg
var iconSVG []byte

var icon = fyne.NewStaticResource("plotsphere.svg", iconSVG)

// instrument is Fyne's theme made denser and calmer, so that the pictures dominate.
type instrument struct {
	fyne.Theme
	choice string
}

func newTheme(choice string) fyne.Theme { return instrument{theme.DefaultTheme(), choice} }

// colours holds each colour in the dark and in the light theme.
var colours = map[fyne.ThemeColorName][2]color.NRGBA{
	theme.ColorNameBackground:          {{30, 34, 35, 255}, {245, 245, 242, 255}},
	theme.ColorNameMenuBackground:      {{40, 45, 46, 255}, {253, 253, 251, 255}},
	theme.ColorNameOverlayBackground:   {{36, 41, 42, 255}, {250, 250, 248, 255}},
	theme.ColorNameHeaderBackground:    {{36, 41, 42, 255}, {236, 237, 232, 255}},
	theme.ColorNameInputBackground:     {{22, 25, 26, 255}, {255, 255, 255, 255}},
	theme.ColorNameInputBorder:         {{100, 109, 109, 255}, {160, 164, 157, 255}}, // it is all that shows of an unticked box
	theme.ColorNameButton:              {{52, 58, 59, 255}, {228, 230, 224, 255}},
	theme.ColorNameDisabledButton:      {{38, 43, 44, 255}, {238, 239, 235, 255}},
	theme.ColorNameSeparator:           {{50, 56, 57, 255}, {220, 222, 216, 255}},
	theme.ColorNameForeground:          {{228, 232, 229, 255}, {30, 36, 33, 255}},
	theme.ColorNameDisabled:            {{140, 150, 148, 255}, {112, 120, 115, 255}},
	theme.ColorNamePlaceHolder:         {{140, 150, 148, 255}, {112, 120, 115, 255}},
	theme.ColorNamePrimary:             {{88, 190, 148, 255}, {31, 111, 84, 255}},
	theme.ColorNameHyperlink:           {{88, 190, 148, 255}, {31, 111, 84, 255}},
	theme.ColorNameForegroundOnPrimary: {{14, 28, 22, 255}, {255, 255, 255, 255}},
	theme.ColorNameError:               {{255, 140, 125, 255}, {180, 35, 25, 255}},
	theme.ColorNameFocus:               {{88, 190, 148, 60}, {31, 111, 84, 44}},
	theme.ColorNameSelection:           {{88, 190, 148, 70}, {31, 111, 84, 56}},
}

func (t instrument) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	if chosen, ok := themeChoices[t.choice]; ok {
		variant = chosen
	}
	pair, own := colours[name]
	if !own {
		return t.Theme.Color(name, variant)
	}
	c := pair[0]
	if variant == theme.VariantLight {
		c = pair[1]
	}
	if name == theme.ColorNameForeground {
		// Fyne draws menu shortcuts with the low byte of 0.95 of this alpha, which from 0xffff is all but invisible.
		return color.RGBA64{uint16(c.R) * 0x101, uint16(c.G) * 0x101, uint16(c.B) * 0x101, 0xff8c}
	}
	return c
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText: 13, theme.SizeNameCaptionText: 11, theme.SizeNameSubHeadingText: 16, theme.SizeNameHeadingText: 30,
	theme.SizeNamePadding: 3, theme.SizeNameInnerPadding: 5, theme.SizeNameInlineIcon: 17, theme.SizeNameLineSpacing: 3,
	theme.SizeNameInputRadius: 3, theme.SizeNameSelectionRadius: 2, theme.SizeNameScrollBar: 10,
}

func (t instrument) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return t.Theme.Size(name)
}

// palette returns the diagram colours that suit the theme in use.
func palette() diagram.Palette {
	if theme.Color(theme.ColorNameBackground) == color.Color(colours[theme.ColorNameBackground][0]) {
		return diagram.Dark
	}
	return diagram.Light
}

func (w *Window) setTheme(choice string) {
	w.app.Preferences().SetString(themeKey, choice)
	w.app.Settings().SetTheme(newTheme(choice))
}
