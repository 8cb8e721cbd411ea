package photos

import (
	"context"
	"errors"

	"plotsphere/photos/calliper"
	"plotsphere/photos/measure"
	"plotsphere/photos/stems"
	"plotsphere/sphere"
)

// SnapStem returns the edges of the stem that a direction in the plot points at, at that
// elevation, and its foot if that is clear. The refusal is stems.ErrNoStem.
func (a *Annotated) SnapStem(ctx context.Context, picture *sphere.Picture, visit *Visit, toward sphere.Vec) ([]Vertex, error) {
	traced, err := stems.Snap(ctx, picture, visit.Pose.Rotation(), toward)
	if err != nil && !errors.Is(err, stems.ErrNoStem) {
		return nil, err
	}
	return readStem(ctx, picture, visit.Pose.Rotation(), toward, traced, a.Station(visit))
}

// readStem measures a stem with the calliper. The detector's trace, if there is one, is its hint, and stands in
// for it on a crooked stem, which no smooth curve fits.
func readStem(ctx context.Context, picture *sphere.Picture, plotFromPhoto sphere.Rotation, toward sphere.Vec, traced *stems.Stem, from measure.Station) ([]Vertex, error) {
	var hint calliper.Hint
	var edges stems.Section
	if traced != nil {
		edges = traced.At(sphere.Elevation(toward))
		hint = calliper.Hint{Width: edges.Width(), Lean: traced.Lean(), Foot: traced.Foot}
	}
	read, err := calliper.Measure(ctx, picture, plotFromPhoto, toward, hint)
	if err != nil {
		return nil, err
	}
	if traced == nil && read.Clarity < calliper.Clear {
		return nil, stems.ErrNoStem
	}
	if traced != nil && read.Clarity < calliper.Plain {
		read.SD = max(read.SD, (read.Right-read.Left-edges.Width()).Abs()/3)
	}
	if read.Clarity >= calliper.Faint {
		edges = stems.Section{Elevation: sphere.Elevation(toward), Left: read.Left, Right: read.Right}
	}
	edges.SD = read.SD
	feet := []Vertex{{read.Foot, Foot, read.FootSD}}
	if traced != nil && edges.Width() > 0.75*hint.Width { // or else its foot may be a neighbour's
		feet = append(feet, tracedFoot(traced))
	}
	return stemVertices(edges, from, feet...), nil
}

func tracedFoot(stem *stems.Stem) Vertex {
	return Vertex{sphere.Toward(stem.At(stem.Foot).Centre(), stem.Foot), Foot, stem.FootSD}
}

// stemVertices returns a stem's edges and the lowest of its possible feet that is clear, since what hides a foot raises it.
func stemVertices(edges stems.Section, from measure.Station, feet ...Vertex) []Vertex {
	const clearFoot = 0.6 * sphere.Degree
	vertices := []Vertex{{Toward: sphere.Toward(edges.Left, edges.Elevation), SD: edges.SD}, {Toward: sphere.Toward(edges.Right, edges.Elevation), SD: edges.SD}}
	lowest := edges.Elevation
	for _, foot := range feet {
		if _, near := footRange(foot, from); near && foot.SD <= max(clearFoot, edges.Width()/4) && sphere.Elevation(foot.Toward) < lowest {
			vertices, lowest = append(vertices[:2], foot), sphere.Elevation(foot.Toward)
		}
	}
	return vertices
}

// footRange returns about how far off a foot is. A foot that would be far
// away is more likely the place where leaves start to hide the stem.
func footRange(foot Vertex, from measure.Station) (metres float64, near bool) {
	const farthest = 14              // metres
	from.SlopeSD, from.TiltSD = 0, 0 // a rough range will do
	reach, err := from.GroundRange(foot.Toward, foot.SD)
	return reach.Value, err == nil && reach.Value <= farthest
}
