package demo

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"plotsphere/scene/plot"
	"plotsphere/scene/species"
)

const side = 50.0 // metres

var censusYears = []int{2006, 2016, 2026}

// ground is a slope of about 1 in 8 that rises to the north-east, with a shallow gully.
func ground(p plot.Point) float64 {
	gully := p.X - 0.4*p.Y - 16
	return 612 + 0.07*p.X + 0.1*p.Y + 0.45*math.Sin(p.X/9)*math.Cos(p.Y/13) - 0.8*math.Exp(-gully*gully/40)
}

func terrain(ground func(plot.Point) float64) *plot.Terrain {
	const step, beyond = 2, 70 // metres; the photos see the ground past the plot
	nodes := int(side+2*beyond)/step + 1
	t := &plot.Terrain{Corner: plot.Point{X: -beyond, Y: -beyond}, Step: step, Columns: nodes, Rows: nodes}
	for i := range nodes * nodes {
		at := t.Corner.Add(plot.Point{X: float64(i % nodes), Y: float64(i / nodes)}.Mul(step))
		t.Z = append(t.Z, round(ground(at), 0.01))
	}
	return t
}

func round(value, unit float64) float64 { return math.Round(value/unit) / math.Round(1/unit) }

// kind is a species of the stand. Its share changes from the foot of the slope to the top.
type kind struct {
	name      string
	form      species.Form
	low, high float64
}

var kinds = []kind{
	{"Fagus sylvatica", species.Beech, 42, 22}, {"Picea abies", species.NorwaySpruce, 10, 32},
	{"Abies alba", species.SilverFir, 6, 12}, {"Quercus petraea", species.Oak, 20, 4},
	{"Pinus sylvestris", species.ScotsPine, 4, 14}, {"Betula pendula", species.Birch, 10, 7},
	{"Larix decidua", species.Larch, 2, 7}, {"Acer pseudoplatanus", species.Maple, 6, 2},
}

func pickKind(random *rand.Rand, at plot.Point) kind {
	uphill, draw := (at.X+at.Y)/(2*side), 100*random.Float64()
	for _, k := range kinds {
		if draw -= k.low + (k.high-k.low)*uphill; draw < 0 {
			return k
		}
	}
	return kinds[0]
}

// life is a tree as it is in the last census, and how it came to be so.
type life struct {
	plot.Tree
	growth, slender float64 // cm of diameter a year; its height as a share of the usual one
	endedIn         int     // the first census year that finds it in its last status
}

// sow places trees from the thickest to the thinnest, each clear of its neighbours and of the photo points.
func sow(random *rand.Rand) []life {
	const trees = 128
	var lives []life
	for len(lives) < trees {
		rank := float64(len(lives)) / trees
		diameter := 8 + 58*math.Pow(1-rank, 1.7) + 2*random.Float64()
		at := plot.Point{X: round(side*random.Float64(), 0.01), Y: round(side*random.Float64(), 0.01)}
		crowded := slices.ContainsFunc(lives, func(l life) bool { return l.Position().Sub(at).Norm() < 0.9+(l.DiameterCM+diameter)/28 })
		inTheWay := slices.ContainsFunc(stations, func(s station) bool { return s.at.Sub(at).Norm() < 3 })
		if crowded || inTheWay {
			continue
		}
		k := pickKind(random, at)
		l := life{growth: 0.2 + diameter/200 + 0.15*random.Float64(), slender: 0.92 + 0.16*random.Float64()}
		l.Tree = plot.Tree{Species: k.name, Form: k.form, X: at.X, Y: at.Y, DiameterCM: diameter, DiameterHeight: plot.BreastHeight}
		if fate := random.Float64(); fate < 0.12 && diameter > 15 {
			l.Status, l.endedIn = []plot.Status{plot.Dead, plot.Stump}[random.IntN(2)], censusYears[1+random.IntN(2)]
		}
		lives = append(lives, l)
	}
	// Crews number trees strip by strip.
	slices.SortFunc(lives, func(a, b life) int { return int(100 * (math.Floor(a.Y/10)*side + a.X - math.Floor(b.Y/10)*side - b.X)) })
	return lives
}

// in returns the tree as a census finds it, or false while it is too thin to be mapped.
func (l life) in(year int) (plot.Tree, bool) {
	tree, lastGrew := l.Tree, censusYears[len(censusYears)-1]
	if l.endedIn != 0 {
		lastGrew = l.endedIn
	}
	if year < l.endedIn {
		tree.Status = plot.Living
	}
	tree.DiameterCM = round(l.DiameterCM-l.growth*float64(max(0, lastGrew-year)), 0.1)
	tree.Height = round(l.slender*tree.Form.TypicalHeight(max(tree.DiameterCM, minDiameterCM)), 0.1)
	tree.Estimated = plot.Estimated{CrownBase: true, CrownRadii: true}
	return tree, tree.DiameterCM >= minDiameterCM
}

const minDiameterCM = 7

// Plot returns the demo's stand: a mixed forest on a slope, in three censuses. It is the same every time.
func Plot() *plot.Plot {
	p := &plot.Plot{
		Name: "Simulated mixed stand", Terrain: terrain(ground), MinDiameterCM: minDiameterCM,
		Boundary: plot.Corners(plot.Bounds([]plot.Point{{}, {X: side, Y: side}})),
	}
	lives := sow(rand.New(rand.NewPCG(7, 7)))
	for _, year := range censusYears {
		census := plot.Census{Label: fmt.Sprint(year)}
		for i, l := range lives {
			if tree, mapped := l.in(year); mapped {
				tree.ID = fmt.Sprintf("%03d", i+1)
				census.Trees = append(census.Trees, tree)
			}
		}
		census.EstimateSizes()
		p.Censuses = append(p.Censuses, census)
	}
	return p
}
