package photos

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"plotsphere/photos/register"
	"plotsphere/photos/tabular"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// picks places pairs on the map.
func (d *Document) picks(pairs []Pair, forest *scene.Forest) ([]register.Pick, error) {
	picks := make([]register.Pick, len(pairs))
	for i, pair := range pairs {
		picks[i] = register.Pick{Toward: pair.Toward(), Tree: -1}
		var err error
		if pair.Rod == "" {
			if picks[i].Tree, err = FindTree(forest.Census, pair.Tree); err != nil {
				return nil, err
			}
			continue
		}
		point, err := d.Point(pair.Rod)
		if err != nil {
			return nil, err
		}
		visit := point.Latest()
		if picks[i].Rod, picks[i].RodSD = visit.Pose.Local(d.Plot()), visit.prior(d.Plot()).Accuracy/2; d.Registered(visit) != nil {
			picks[i].RodSD = visit.Registration.PositionSD
		}
	}
	return picks, nil
}

// PairedPlaces returns where some pairs are on the map, or nothing if one is not on it.
func (d *Document) PairedPlaces(pairs []Pair, forest *scene.Forest) (places []plot.Point) {
	picks, _ := d.picks(pairs, forest)
	for _, pick := range picks {
		if pick.Tree >= 0 {
			pick.Rod = forest.Census.Trees[pick.Tree].Position()
		}
		places = append(places, pick.Rod)
	}
	return places
}

// Flipped returns pairs as they lie in their sphere's mirror image.
func Flipped(pairs []Pair) []Pair {
	flipped := slices.Clone(pairs)
	for i := range flipped {
		flipped[i].Azimuth = -flipped[i].Azimuth
	}
	return flipped
}

// Assistant fits one visit to a person's pairs, quickly enough to follow each click. It changes nothing.
type Assistant struct {
	Forest *scene.Forest // of the visit's census
	doc    *Document
	visit  Visit
	view   *register.View
}

// Assist finds the stems in a visit's sphere, as it is or flipped.
func (p *Project) Assist(ctx context.Context, visit *Visit, mirrored bool, progress work.Progress) (*Assistant, error) {
	doc := p.Document()
	t := trial{visit: visit.forRegistering(mirrored)}
	if err := p.look(ctx, &t, opticsOf(t.visit.Capture), progress); err != nil {
		return nil, err
	}
	return &Assistant{scene.New(doc.Plot(), doc.CensusOf(visit)), doc, t.visit, t.view}, nil
}

// Trial is what some pairs would give.
type Trial struct {
	Snapped []register.Snapped // for each pair
	Stems   []FittedStem       // for each pair, once there are enough
	Pose    *Pose              // nil if refused
	Fit     *register.Fit
	Refusal error
}

// Try fits the pose to some pairs.
func (a *Assistant) Try(ctx context.Context, pairs []Pair) Trial {
	picks, err := a.doc.picks(pairs, a.Forest)
	if err != nil {
		return Trial{Refusal: err}
	}
	help, err := a.view.Assisted(ctx, a.Forest, a.visit.prior(a.doc.Plot()), picks)
	trial := Trial{Snapped: help.Snapped, Stems: fittedStems(help.Residuals, a.Forest.Census), Fit: help.Fit, Refusal: err}
	if help.Fit != nil {
		trial.Pose = new(a.visit.Pose.fitted(help.Fit, a.doc.Plot()))
	}
	return trial
}

// Snap returns the edges of the stem under a click in the sphere's frame.
func (a *Assistant) Snap(toward sphere.Vec) register.Snapped { return a.view.Snap(toward) }

// snaps counts the pairs that found a stem of the right width.
func (t Trial) snaps() int {
	return len(slices.DeleteFunc(slices.Clone(t.Snapped), func(s register.Snapped) bool { return s.Left == s.Right }))
}

// ReadPairs gives attempts the pairs of a table with the columns point, tree, column and row, and drops the attempts that it has none for.
// Pairs are for a point's latest visit. A tree may be the name of the point at which a rod stands.
func (p *Project) ReadPairs(ctx context.Context, path string, attempts []Attempt) ([]Attempt, error) {
	sheet, err := tabular.Read(ctx, path, []tabular.Column{{Name: "point"}, {Name: "tree"}, {Name: "column"}, {Name: "row"}})
	if err != nil {
		return nil, err
	}
	if !sheet.Has("tree") || !sheet.Has("column") || !sheet.Has("row") || !sheet.Has("point") && len(attempts) > 1 {
		return nil, fmt.Errorf("%s needs the columns point, tree, column and row", path)
	}
	doc, columns, rows := p.Document(), sheet.Numbers("column"), sheet.Numbers("row")
	if err := sheet.Err(); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	pairs := map[string][]Pair{}
	for i := range sheet.Rows {
		only, _ := doc.Visit(attempts[0].Visit)
		point, err := doc.Point(cmp.Or(sheet.Text(i, "point"), only.Name))
		var pair Pair
		if err == nil {
			pair, err = p.readPair(ctx, point.Latest(), strings.TrimSpace(sheet.Text(i, "tree")), sphere.Pixel{X: columns[i], Y: rows[i]})
		}
		if err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", path, sheet.Rows[i].Line, err)
		}
		id := point.Latest().ID
		if slices.ContainsFunc(pairs[id], func(other Pair) bool { return other.Name() == pair.Name() }) {
			return nil, fmt.Errorf("%s, line %d: %s is paired twice at %s; keep one row", path, sheet.Rows[i].Line, pair.Name(), point.Name)
		}
		pairs[id] = append(pairs[id], pair)
	}
	attempts = slices.DeleteFunc(attempts, func(a Attempt) bool { return pairs[a.Visit] == nil })
	if len(attempts) == 0 {
		return nil, fmt.Errorf("%s has no pairs for the points to register; check its column point", path)
	}
	for i := range attempts {
		a := &attempts[i]
		if a.Pairs = pairs[a.Visit]; a.Mirrored {
			if a.Pairs, err = p.flipPairs(ctx, a.Visit, a.Pairs); err != nil {
				return nil, err
			}
		}
	}
	return attempts, nil
}

func (p *Project) readPair(ctx context.Context, visit *Visit, name string, at sphere.Pixel) (pair Pair, err error) {
	doc, capture := p.Document(), visit.Capture
	if len(capture.Photos) == 0 {
		return pair, errors.New("the point has no photo yet; add one first")
	}
	census := doc.CensusOf(visit)
	bare := func(id string) string { return strings.TrimLeft(id[strings.LastIndexByte(id, ' ')+1:], "0") }
	index, err := FindTree(census, name)
	if err == nil {
		pair.Tree = census.Trees[index].ID
	} else if point, missing := doc.Point(name); missing == nil && name != "" {
		pair.Rod = point.Name
	} else { // a spreadsheet drops leading zeros
		for _, tree := range census.Trees {
			if bare(tree.ID) == bare(wholeNumber(name)) && name != "" {
				if pair.Tree != "" {
					return pair, err
				}
				pair.Tree = tree.ID
			}
		}
		if pair.Tree == "" {
			return pair, err
		}
	}
	capture.Mirrored = false
	picture, err := p.Sphere(ctx, capture, nil)
	if err != nil {
		return pair, err
	}
	size := picture.Projection().Bounds()
	if math.IsNaN(at.X+at.Y) || !at.In(size) {
		return pair, fmt.Errorf("give a column and a row within the sphere's %d by %d pixels", size.X, size.Y)
	}
	toward, _ := picture.Projection().Direction(at) // every pixel of a sphere has one
	return pair.At(toward), nil
}

// flipPairs moves pairs into the flipped sphere, unless more of them are on stems of the right width as they are: then they were picked there.
func (p *Project) flipPairs(ctx context.Context, id string, pairs []Pair) ([]Pair, error) {
	_, visit := p.Document().Visit(id)
	assistant, err := p.Assist(ctx, visit, true, nil)
	if err != nil {
		return nil, err
	}
	flipped := Flipped(pairs)
	if asTheyAre := assistant.Try(ctx, pairs); asTheyAre.Refusal == nil && asTheyAre.snaps() > assistant.Try(ctx, flipped).snaps() {
		return pairs, nil
	}
	return flipped, nil
}
