package check

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere/work"
)

var Debug = func(...any) {}

// Census returns a finding for each standing tree within range of a station, in the census's order, and then for each unmapped stem.
func Census(ctx context.Context, forest *scene.Forest, stations []Station, settings Settings, progress work.Progress) ([]Finding, error) {
	if err := settings.Check(); err != nil {
		return nil, err
	}
	j := jury{forest: forest, settings: settings, stems: map[int]*stem{}}
	for i := range stations {
		share := 1 / float64(len(stations)+1)
		progress.Report("Looking at "+stations[i].Name, float64(i)*share)
		o, err := look(ctx, forest, &stations[i], settings, progress.Span(float64(i)*share, float64(i+1)*share))
		if err != nil {
			return nil, err
		}
		j.outlooks = append(j.outlooks, o)
	}
	progress.Report("Crossing the bearings", float64(len(stations))/float64(len(stations)+1))
	found, err := explain(ctx, forest, j.outlooks, settings)
	if err != nil {
		return nil, err
	}
	strangers := j.identify(found)
	inRange := map[int]bool{}
	for _, o := range j.outlooks {
		for _, p := range o.stand {
			if s := j.stems[p.tree]; p.distance <= settings.Range || s != nil && j.inRange(s.At) {
				inRange[p.tree] = true
			}
		}
	}
	var findings []Finding
	for _, tree := range slices.Sorted(maps.Keys(inRange)) {
		if s := j.stems[tree]; s != nil {
			findings = append(findings, j.judgeStem(tree, s))
		} else {
			findings = append(findings, j.judgePlace(tree))
		}
	}
	for _, s := range strangers {
		if j.unmapped(s) {
			findings = append(findings, j.finding(-1, s, Unmapped, fmt.Sprintf("a stem of %.0f cm that the census lacks", s.DiameterCM)))
		}
	}
	return findings, nil
}

// jury turns the stems that were found into verdicts.
type jury struct {
	forest   *scene.Forest
	settings Settings
	outlooks []*outlook
	stems    map[int]*stem // by the mapped tree that each is taken for
}

// stem is one that was found, and measured.
type stem struct {
	*supposed
	Estimate
}

// firm reports whether a stem off the map is beyond reasonable doubt.
func (s *stem) firm() bool {
	if s.views() > 1 {
		return s.score > 4 && s.missed < 1.5
	}
	e := slices.MaxFunc(s.evidence, func(a, b evidence) int { return cmp.Compare(a.ratio, b.ratio) })
	return e.Confidence > 0.9 && e.best == e.sight && s.missed < 0.7 && s.score > 1
}

// identify gives each mapped tree its stem, and returns the stems that are left.
// A stem off the map belongs to a tree nearby that was not found at its place, if their sizes agree.
func (j *jury) identify(found []*supposed) (strangers []*stem) {
	type option struct {
		stem *stem
		tree int
		cost float64
	}
	var options []option
	for _, supposed := range found {
		s := &stem{supposed, supposed.measure()}
		if s.tree >= 0 {
			j.stems[s.tree] = s
			continue
		}
		strangers = append(strangers, s)
		for i := range j.forest.Near(s.At, searched) {
			tree := &j.forest.Census.Trees[i]
			apart, size := tree.Position().Sub(s.At).Norm(), math.Abs(math.Log(s.DiameterCM/tree.BreastDiameterCM()))
			if j.forest.Stands(i) && (apart < 0.5 || size < 0.12+1.5*s.DiameterSD/s.DiameterCM && s.firm()) {
				options = append(options, option{s, i, apart + 5*size})
			}
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
	for _, o := range options {
		// A tree that only one photo faintly bore out, and others miss, yields to a stem that several show.
		held := j.stems[o.tree]
		if at := slices.Index(strangers, o.stem); at >= 0 && (held == nil || held.tree >= 0 && held.views() < 2 && held.missed > 0.7 && o.stem.views() > 1) {
			j.stems[o.tree], strangers = o.stem, slices.Delete(strangers, at, at+1)
		}
	}
	return strangers
}

func (j *jury) inRange(at plot.Point) bool {
	return slices.ContainsFunc(j.outlooks, func(o *outlook) bool { return o.along(0, 0).Sub(at).Norm() <= j.settings.Range })
}

// unmapped reports whether a stem that no tree accounts for should be in the census.
func (j *jury) unmapped(s *stem) bool {
	in := j.forest.Plot
	for i := range j.forest.Near(s.At, 0.5+s.PositionSD) { // another reading of a mapped stem
		if j.forest.Stands(i) {
			return false
		}
	}
	ok := s.firm() && j.inRange(s.At) && s.PositionSD < 0.45 && in.Outside(s.At) <= 0 && s.DiameterCM-2*s.DiameterSD > in.MinDiameterCM
	if j.inRange(s.At) && in.Outside(s.At) <= 0 && s.DiameterCM > in.MinDiameterCM {
		Debug("stranger", s.At, ok, s.describe())
	}
	return ok
}

func (s *stem) describe() string {
	t := fmt.Sprintf("at %.1f,%.1f sd %.2f d %.0f±%.0f odds %.0f score %.1f missed %.1f", s.At.X, s.At.Y, s.PositionSD, s.DiameterCM, s.DiameterSD, s.odds, s.score, s.missed)
	for _, e := range s.evidence {
		p := e.place(s.at, s.diameter)
		d := e.miss(e.sight, p)
		t += fmt.Sprintf(" [%s %.0fm r%.0f c%.2f %v b%.2f w%.2f f%.2f/%.2f]", e.Name, p.distance, e.ratio, e.Confidence, e.best == e.sight, d.bearing*p.distance, d.width, d.foot, d.footSD)
	}
	return t
}

// finding fills in which stations show a stem.
func (j *jury) finding(tree int, s *stem, verdict Verdict, reason string) Finding {
	f := Finding{Tree: tree, Verdict: verdict, Measured: &s.Estimate}
	clearest := math.Inf(-1)
	for _, e := range s.evidence {
		if clarity := min(e.ratio/convincing, 1) / e.along(0, 0).Sub(s.At).Norm(); clarity > clearest {
			f.Best, clearest = e.index, clarity
		}
		f.SeenFrom = append(f.SeenFrom, e.index)
	}
	f.Reason = reason + ", seen from " + j.names(f.SeenFrom)
	return f
}

func (j *jury) names(stations []int) string {
	names := make([]string, len(stations))
	for i, station := range stations {
		names[i] = j.outlooks[station].Name
	}
	return strings.Join(names, ", ")
}
