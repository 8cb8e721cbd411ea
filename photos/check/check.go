package check

import (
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

// Census returns a finding for each standing tree within range of a station, in the census's order, and then for each unmapped stem.
func Census(ctx context.Context, forest *scene.Forest, stations []Station, settings Settings, progress work.Progress) ([]Finding, error) {
	if err := settings.Check(); err != nil {
		return nil, err
	}
	var outlooks []*outlook
	for i := range stations {
		share := 1 / float64(len(stations)+1)
		progress.Report("Looking at point "+stations[i].Name, float64(i)*share)
		o, err := look(ctx, forest, stations[i], settings, progress.Span(float64(i)*share, float64(i+1)*share))
		if err != nil {
			return nil, err
		}
		outlooks = append(outlooks, o)
	}
	progress.Report("Crossing the bearings", float64(len(stations))/float64(len(stations)+1))
	return judge(ctx, forest, outlooks, settings)
}

func judge(ctx context.Context, forest *scene.Forest, outlooks []*outlook, settings Settings) ([]Finding, error) {
	introduce(outlooks)
	j := jury{forest: forest, settings: settings, outlooks: outlooks, mapped: map[int]*supposed{}, stems: map[int]*stem{}}
	if err := j.explain(ctx); err != nil {
		return nil, err
	}
	inRange := map[int]bool{}
	for _, o := range j.outlooks {
		for _, p := range o.stand {
			if s := j.stems[p.tree]; p.distance <= j.settings.Range || s != nil && j.inRange(s.At) {
				inRange[p.tree] = true
			}
		}
	}
	var findings []Finding
	for _, tree := range slices.Sorted(maps.Keys(inRange)) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if s := j.stems[tree]; s != nil {
			findings = append(findings, j.judgeStem(tree, s))
		} else {
			findings = append(findings, j.judgePlace(tree))
		}
	}
	for _, s := range j.strangers {
		if j.unmapped(s) {
			findings = append(findings, j.finding(-1, s, Unmapped, fmt.Sprintf("a stem of %.0f cm that the census lacks", s.DiameterCM)))
		}
	}
	return findings, nil
}

// jury turns the stems that were found into verdicts.
type jury struct {
	forest    *scene.Forest
	settings  Settings
	outlooks  []*outlook
	mapped    map[int]*supposed // each tree within reach, as it is mapped
	listed    []*supposed       // the same, in a fixed order
	stems     map[int]*stem     // by the mapped tree that each is taken for
	offMap    []*stem           // those that stand where none is mapped
	strangers []*stem           // those that are taken for none
}

func (j *jury) inRange(at plot.Point) bool {
	return slices.ContainsFunc(j.outlooks, func(o *outlook) bool { return o.along(0, 0).Sub(at).Norm() <= j.settings.Range })
}

// finding fills in which stations show a stem.
func (j *jury) finding(tree int, s *stem, verdict Verdict, reason string) Finding {
	f := Finding{Tree: tree, Verdict: verdict, Measured: &s.Estimate}
	clearest := math.Inf(-1)
	for _, e := range s.evidence {
		clarity := min(e.ratio/convincing, 1) / e.seen.distance
		if verdict == Displaced { // along the shift, photo and model look alike
			clarity *= 0.2 + math.Abs(s.At.Sub(j.forest.Census.Trees[tree].Position()).Normalize().Cross(s.At.Sub(e.along(0, 0)).Normalize()))
		}
		if clarity > clearest {
			f.Best, clearest = e.index, clarity
		}
		f.SeenFrom = append(f.SeenFrom, e.index)
	}
	f.Reason = reason + ", seen from " + j.names(f.SeenFrom)
	return f
}

func (j *jury) names(stations []int) string {
	const most = 6
	var names []string
	for _, station := range stations {
		names = append(names, j.outlooks[station].Name)
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most-1], ", "), len(names)-most+1)
	}
	return strings.Join(names, ", ")
}
