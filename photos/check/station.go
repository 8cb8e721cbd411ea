package check

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"plotsphere/photos/stems"
	"plotsphere/scene"
	"plotsphere/scene/plot"
	"plotsphere/sphere"
	"plotsphere/sphere/work"
)

// Station is a registered photo.
type Station struct {
	Name          string
	Eye           sphere.Vec
	PlotFromPhoto sphere.Rotation
	Picture       func(context.Context, work.Progress) (*sphere.Picture, error)

	PositionSD       float64 // metres
	HeadingSD        sphere.Angle
	MapSD, TerrainSD float64      // metres by which the stems of its fit scatter sideways, and their feet up and down
	Leans            map[int]Lean // on the trees of its fit, by their index in the census
}

// Lean is how much a pose rests on one tree.
type Lean struct {
	Pull     sphere.Angle // how much farther to the right of its place the tree's stem would be, by the other trees alone
	Leverage float64      // from 0 to 1
}

// mostLeverage is the most that a pose may rest on a tree that it judges.
const mostLeverage = 0.6

// outlook is what one station sees, without its pixels.
type outlook struct {
	*Station
	terrain *plot.Terrain
	pixel   float64  // radians
	sights  []*sight // by rising azimuth
	clear   []*sight // those that are the best reading of their bark
	stand   []place  // the mapped stems within reach
	ground  groundMask
	logs    map[int][]float64 // by tree: how much like a lying stem the ground is, in each direction from its foot
	butts   map[int]float64   // by tree: how much like the butt of a stem its place is
	recall  float64           // the share of the stems in plain view that are found
}

// sight is a stem in one photo.
type sight struct {
	*stems.Stem
	low    stems.Section // near breast height
	rarity float64       // how much a match with it says: its confidence over the density of such stems
	claim  float64       // the likelihood ratio with which a stem explains it; 0 while none does
	mapped bool          // a mapped tree convincingly claims it
	best   *sight        // the best reading of the same bark; itself if it is that; nil if none is convincing
}

// place is a stem, real or supposed, as a station would see it. Angles are in radians.
type place struct {
	tree                   int
	distance               float64
	azimuth, width, breast float64
	near, ground           float64 // the distance to the near side of its foot, and the ground there, above the eye
}

// reach is how far stems are matched, in metres. Those out of range still explain what they cover.
const reach = 32

func (o *outlook) place(at plot.Point, diameter float64) place {
	sight := at.Sub(plot.Point{X: o.Eye.X, Y: o.Eye.Y})
	p := place{tree: -1, distance: max(math.Sqrt(sight.Dot(sight)), diameter), azimuth: math.Atan2(sight.X, sight.Y)}
	p.width, p.near = 2*math.Asin(diameter/2/p.distance), p.distance-stems.Flare*diameter/2
	p.breast = math.Atan((o.terrain.Elevation(at) + plot.BreastHeight - o.Eye.Z) / p.distance)
	p.ground = o.terrain.Elevation(at.Sub(sight.Mul(1-p.near/p.distance))) - o.Eye.Z
	return p
}

// elevation returns the angle at which a height above the place's foot is seen.
func (p place) elevation(height float64) float64 { return math.Atan((p.ground + height) / p.near) }

func (o *outlook) along(azimuth, distance float64) plot.Point {
	sin, cos := math.Sincos(azimuth)
	return plot.Point{X: o.Eye.X + distance*sin, Y: o.Eye.Y + distance*cos}
}

func wrap(radians float64) float64 { return radians - 2*math.Pi*math.Round(radians/(2*math.Pi)) }

func look(ctx context.Context, forest *scene.Forest, station *Station, settings Settings, progress work.Progress) (*outlook, error) {
	picture, err := station.Picture(ctx, progress)
	if err != nil {
		return nil, err
	}
	survey, err := stems.Find(ctx, picture, station.PlotFromPhoto)
	if err != nil {
		return nil, err
	}
	o := &outlook{Station: station, terrain: forest.Plot.Terrain, pixel: survey.Pixel().Radians(), logs: map[int][]float64{}, butts: map[int]float64{}}
	o.gather(survey)
	o.ground = o.maskGround(survey)
	for i := range forest.Near(o.along(0, 0), reach) {
		if tree := &forest.Census.Trees[i]; forest.Stands(i) {
			p := o.place(tree.Position(), tree.BreastDiameterCM()/100)
			p.tree = i
			o.stand = append(o.stand, p)
		}
	}
	found, plain := 2.0, 2.2 // a few stems prove no perfect photo
	for _, p := range o.stand {
		if p.distance > settings.Range {
			continue
		}
		ratio := o.match(p, o.MapSD).ratio
		if o.view(p).open > 0.7 {
			if plain++; ratio > 1 {
				found++
			}
		}
		if tree := &forest.Census.Trees[p.tree]; ratio < 5*convincing && o.TerrainSD < 0.35 { // on a poorer terrain, a log would be looked for in the wrong place
			o.logs[p.tree] = o.lyingStems(survey, tree.Position(), tree.BreastDiameterCM()/200)
		}
		o.butts[p.tree] = o.butt(survey, p)
	}
	o.recall = found / plain
	return o, nil
}

// gather turns a survey's stems into sights.
func (o *outlook) gather(survey *stems.Survey) {
	const second = 0.12 // how often the right reading is not the best one
	for i, stem := range slices.Concat(survey.Stems, survey.Others) {
		s := &sight{Stem: stem, low: stem.Breast()}
		s.rarity = stem.Confidence / survey.Density(stem.Middle().Width())
		if i < len(survey.Stems) {
			s.best, o.clear = s, append(o.clear, s)
		} else {
			s.rarity *= second
			most := s.low.Width() / 2
			for _, c := range o.clear {
				if s.low.Overlap(c.low) < -sphere.Degree {
					continue
				}
				if overlap := s.low.Overlap(c.At(s.low.Elevation)); overlap > most && c.Foot < s.low.Elevation {
					s.best, most = c, overlap
				}
			}
		}
		o.sights = append(o.sights, s)
	}
	slices.SortFunc(o.sights, func(a, b *sight) int { return cmp.Compare(a.azimuth(), b.azimuth()) })
}

func (s *sight) azimuth() float64 { return wrap(s.low.Centre().Radians()) }

// around calls visit for the sights within an angle of an azimuth.
func (o *outlook) around(azimuth, within float64, visit func(*sight)) {
	from, n := wrap(azimuth-within), len(o.sights)
	first := sort.Search(n, func(i int) bool { return o.sights[i].azimuth() >= from })
	for i := range n {
		s := o.sights[(first+i)%n]
		if math.Abs(wrap(s.azimuth()-azimuth)) > within {
			return
		}
		visit(s)
	}
}
