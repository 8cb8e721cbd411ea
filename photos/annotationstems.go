package photos

import (
	"context"
	"errors"

	"plotsphere/photos/calliper"
	"plotsphere/photos/measure"
	"plotsphere/photos/stems"
	"plotsphere/sphere"
)

// SnapStem returns the edges of the stem that a direction in the plot points at, at that elevation, and its foot
// if that is clear. The detector finds the stem, and the calliper measures it. The refusal is stems.ErrNoStem.
func (a *Annotated) SnapStem(ctx context.Context, picture *sphere.Picture, visit *Visit, toward sphere.Vec) ([]Vertex, error) {
	var hint calliper.Hint
	traced, err := stems.Snap(ctx, picture, visit.Pose.Rotation(), toward)
	if err == nil {
		hint = calliper.Hint{Width: traced.At(sphere.Elevation(toward)).Width(), Lean: traced.Lean(), Foot: traced.Foot}
	} else if !errors.Is(err, stems.ErrNoStem) {
		return nil, err
	}
	read, err := calliper.Measure(ctx, picture, visit.Pose.Rotation(), toward, hint)
	if err != nil {
		return nil, err
	}
	if traced == nil && !read.Seen {
		return nil, stems.ErrNoStem
	}
	edges := stems.Section{Elevation: sphere.Elevation(toward), Left: read.Left, Right: read.Right, SD: read.SD}
	return stemVertices(edges, Vertex{read.Foot, Foot, read.FootSD}, a.Station(visit)), nil
}

func tracedFoot(stem *stems.Stem) Vertex {
	return Vertex{sphere.Toward(stem.At(stem.Foot).Centre(), stem.Foot), Foot, stem.FootSD}
}

func edgeVertices(edges stems.Section) []Vertex {
	return []Vertex{{Toward: sphere.Toward(edges.Left, edges.Elevation), SD: edges.SD}, {Toward: sphere.Toward(edges.Right, edges.Elevation), SD: edges.SD}}
}

// stemVertices returns a stem's edges, and its foot if that is near and clear.
func stemVertices(edges stems.Section, foot Vertex, from measure.Station) []Vertex {
	const clearFoot = 0.6 * sphere.Degree
	if _, near := footRange(foot, from); near && foot.SD <= max(clearFoot, edges.Width()/4) && sphere.Elevation(foot.Toward) < edges.Elevation {
		return append(edgeVertices(edges), foot)
	}
	return edgeVertices(edges)
}

// footRange returns about how far off a foot is. A foot that would be far
// away is more likely the place where leaves start to hide the stem.
func footRange(foot Vertex, from measure.Station) (metres float64, near bool) {
	const farthest = 14              // metres
	from.SlopeSD, from.TiltSD = 0, 0 // a rough range will do
	reach, err := from.GroundRange(foot.Toward, foot.SD)
	return reach.Value, err == nil && reach.Value <= farthest
}
