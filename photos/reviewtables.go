package photos

import (
	"math"
	"slices"
	"strings"
	"time"

	"plotsphere/photos/check"
	"plotsphere/photos/tabular"
)

func (v *Verdicts) pointNames(visits ...string) string {
	var names []string
	for _, id := range visits {
		if point, _ := v.Doc.Visit(id); point != nil {
			names = append(names, point.Name)
		}
	}
	return strings.Join(names, ", ")
}

func caseFields() []tabular.Field[*Case] {
	decided := func(name, meaning string, text func(*Decision) string) tabular.Field[*Case] {
		return tabular.Words(name, meaning, func(c *Case) string {
			if c.Decision == nil {
				return ""
			}
			return text(c.Decision)
		})
	}
	mapped := func(name, unit, meaning string, decimals int, value func(Stem) float64) tabular.Field[*Case] {
		return tabular.Numbers(name, unit, meaning, decimals, func(c *Case) float64 { return valueIf(c.Index >= 0, value(c.Stem)) })
	}
	return []tabular.Field[*Case]{
		tabular.Words("id", "the tree's id; new 1 and so on for a stem that the census lacks", func(c *Case) string { return c.Name }),
		tabular.Words("verdict", "a person's verdict, or else the photos' suggestion", func(c *Case) string { return string(c.Final()) }),
		tabular.Words("suggested", "the verdict of the photos alone", func(c *Case) string { return string(c.Verdict) }),
		decided("decided_by", "who gave the verdict; empty while it is only a suggestion", func(d *Decision) string { return d.By }),
		decided("decided_at", "when, in UTC", func(d *Decision) string { return d.Time.Format(time.RFC3339) }),
		mapped("mapped_x_m", "m", "where the census has it", 2, func(s Stem) float64 { return s.X }),
		mapped("mapped_y_m", "m", "where the census has it", 2, func(s Stem) float64 { return s.Y }),
		mapped("mapped_dbh_cm", "cm", "its diameter in the census", 1, func(s Stem) float64 { return s.DiameterCM }),
	}
}

// Table lists every standing tree, and then the unmapped stems.
func (v *Verdicts) Table() tabular.Table {
	return tabular.Of("verdicts", append(caseFields(),
		tabular.Words("seen_from", "the points that show it, or show its place empty", func(c *Case) string { return v.pointNames(c.SeenFrom...) }),
		tabular.Words("best_point", "the point that shows it best", func(c *Case) string { return v.pointNames(c.Best) }),
		tabular.Words("reason", "why the photos suggest their verdict", func(c *Case) string { return c.Reason }),
	), v.All())
}

// ProposalTable lists the corrections that the verdicts call for. The census itself is never changed.
func (v *Verdicts) ProposalTable() tabular.Table {
	proposed := func(name, unit, meaning string, decimals int, not check.Verdict, value func(*Measured) float64) tabular.Field[*Case] {
		return tabular.Numbers(name, unit, meaning, decimals, func(c *Case) float64 {
			switch m := c.Proposal(); {
			case m != nil && c.Final() != not:
				return value(m)
			case m == nil && c.Index < 0: // a person found it
				return value(&Measured{c.Stem, math.NaN(), math.NaN()})
			}
			return math.NaN()
		})
	}
	return tabular.Of("proposals", append(caseFields(),
		proposed("x_m", "m", "the proposed place; empty if the mapped one stays", 2, check.WrongSize, func(m *Measured) float64 { return m.X }),
		proposed("y_m", "m", "the proposed place; empty if the mapped one stays", 2, check.WrongSize, func(m *Measured) float64 { return m.Y }),
		proposed("position_sd_m", "m", "the root mean square error of that place", 2, check.WrongSize, func(m *Measured) float64 { return m.PositionSD }),
		proposed("dbh_cm", "cm", "the proposed diameter; empty if the mapped one stays", 1, check.Displaced, func(m *Measured) float64 { return m.DiameterCM }),
		proposed("dbh_sd_cm", "cm", "its standard error", 1, check.Displaced, func(m *Measured) float64 { return m.DiameterSD }),
	), slices.DeleteFunc(slices.Clone(v.Cases), func(c *Case) bool { return !c.Final().Flagged() || c.Index < 0 && c.Final() != check.Unmapped }))
}

// PoseTable lists every visit's pose, with its errors if it is registered.
func (d *Document) PoseTable() tabular.Table {
	type row struct {
		point string
		*Visit
	}
	var rows []row
	for p := range d.Points {
		for v := range d.Points[p].Visits {
			rows = append(rows, row{d.Points[p].Name, &d.Points[p].Visits[v]})
		}
	}
	fitted := func(name, unit, meaning string, decimals int, value func(*Registration) float64) tabular.Field[row] {
		return tabular.Numbers(name, unit, meaning, decimals, func(r row) float64 {
			if registration := d.Registered(r.Visit); registration != nil {
				return value(registration)
			}
			return math.NaN()
		})
	}
	placed := func(name, meaning string, value func(row) float64) tabular.Field[row] {
		return tabular.Numbers(name, "m", meaning, 3, func(r row) float64 { return valueIf(r.Pose.Source != Unplaced, value(r)) })
	}
	return tabular.Of("poses", []tabular.Field[row]{
		tabular.Words("point", "the photo point", func(r row) string { return r.point }),
		tabular.Words("date", "of the visit", func(r row) string { return r.Date() }),
		tabular.Words("pose", "registered, or where else it comes from", func(r row) string {
			if d.Registered(r.Visit) != nil {
				return "registered"
			}
			return r.Pose.Origin()
		}),
		placed("x_m", "of the lens, in the tree table's coordinates", func(r row) float64 { return r.Pose.X }),
		placed("y_m", "of the lens, in the tree table's coordinates", func(r row) float64 { return r.Pose.Y }),
		placed("z_m", "the elevation of the lens", func(r row) float64 { return r.Pose.Eye(d.Plot()).Z }),
		tabular.Numbers("heading_deg", "deg", "of the sphere's centre, clockwise from +y", 2, func(r row) float64 { return valueIf(r.Pose.HeadingKnown, r.Pose.Heading) }),
		tabular.Numbers("pitch_deg", "deg", "of the sphere's centre, upward", 2, func(r row) float64 { return r.Pose.Pitch }),
		tabular.Numbers("roll_deg", "deg", "positive lowers the right side", 2, func(r row) float64 { return r.Pose.Roll }),
		fitted("position_sd_m", "m", "the root mean square of the horizontal error", 3, func(r *Registration) float64 { return r.PositionSD }),
		fitted("height_sd_m", "m", "the standard error of z", 3, func(r *Registration) float64 { return r.HeightSD }),
		fitted("heading_sd_deg", "deg", "its standard error", 2, func(r *Registration) float64 { return r.HeadingSD }),
		fitted("tilt_sd_deg", "deg", "the standard error of pitch and roll", 2, func(r *Registration) float64 { return r.TiltSD }),
		fitted("stems", "", "that the pose is fitted to", 0, func(r *Registration) float64 { return float64(len(r.Stems)) }),
		fitted("left_out_miss_m", "m", "the root mean square by which a stem misses, when the pose is fitted without it", 3, (*Registration).LeftOutMiss),
		tabular.Words("reason", "why it is not registered", func(r row) string { return d.Refused(r.Visit) }),
	}, rows)
}
