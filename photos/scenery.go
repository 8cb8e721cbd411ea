package photos

import (
	"cmp"
	"fmt"
	"math"
	"time"

	"plotsphere/scene/render"
	"plotsphere/scene/render/model"
	"plotsphere/scene/species"
	"plotsphere/sphere"
)

// Site is where on Earth the plot lies. It only places the sun, so a tenth of a degree is close enough.
type Site struct {
	Latitude  float64 `json:"latitude_deg"`  // north is positive
	Longitude float64 `json:"longitude_deg"` // east is positive
}

func (s *Site) check() error {
	if s != nil && !(math.Abs(s.Latitude) <= 90 && math.Abs(s.Longitude) <= 180) {
		return fmt.Errorf("%g, %g is not a latitude and longitude in degrees", s.Latitude, s.Longitude)
	}
	return nil
}

// SetSite returns the edit that sets the plot's place on Earth, or forgets it for nil.
func SetSite(site *Site) Edit {
	return Edit{Name: "set the plot's location", Change: func(d *Document) error {
		d.Site = site
		return nil
	}}
}

// Sun returns the direction in the plot of the sun at a time. A time that is not zoned is read as the local mean time.
func (s Site) Sun(at time.Time, zoned bool, axisBearing sphere.Angle) sphere.Vec {
	if !zoned {
		at = at.Add(-time.Duration(s.Longitude / 15 * float64(time.Hour)))
	}
	return sphere.About(sphere.Vec{Z: 1}, axisBearing).Apply(render.SunAt(at, sphere.Degrees(s.Latitude), sphere.Degrees(s.Longitude)))
}

// Dress adds to a view what the project knows: its own tree models, and the sun of a visit's photo, unless the view has its own.
// Without a site, or with a clock that says night, the light stays as it is.
func (d *Document) Dress(style render.View, visitID string) render.View {
	if _, visit := d.Visit(visitID); visit != nil && d.Site != nil && !visit.Taken.IsZero() {
		if sun := d.Site.Sun(visit.Taken, visit.Zoned, d.Plot().AxisBearing); sun.Z > 0 {
			style.Light.Sun = cmp.Or(style.Light.Sun, sun)
		}
	}
	style.Models = map[species.Form]*model.Model{}
	for form, own := range d.Models {
		style.Models[form] = own.loaded
	}
	return style
}
