package ui

import (
	"fmt"
	"slices"

	"plotsphere/photos"
	"plotsphere/photos/view"
	"plotsphere/scene/sketch"
	"plotsphere/sphere"
)

// hold is an annotation that is being dragged.
type hold struct {
	vertices []photos.Vertex // as they were
	vertex   int             // or view.WholeFigure
	offset   sketch.Point    // from the pointer to the vertex, or to the pane's own place of the pointer
	from     sphere.Vec      // where the pointer took hold
}

// grab takes hold of the selected annotation. Others stay put, so that looking around never moves one.
func (a *annotateMode) grab(at sketch.Point) {
	a.drags, a.held = a.drags+1, nil
	picked, vertex := a.pick(at)
	if picked == nil || picked.ID != a.chosenID || !a.w.editable() || a.extending {
		return
	}
	aim, _ := a.aim()
	place := a.picture.InPane(at)
	a.held = &hold{vertices: picked.Vertices, vertex: vertex, from: aim.Direction(place)}
	if vertex != view.WholeFigure {
		place, _ = aim.Place(picked.Vertices[vertex].Toward)
	}
	a.held.offset = place.Sub(at)
}

func (a *annotateMode) drag(from, to sketch.Point) {
	aim, shown := a.aim()
	if a.held == nil || !shown {
		a.dragLook(a.layout, from, to)
		return
	}
	moved, reached := slices.Clone(a.held.vertices), a.vertexAt(aim, to.Add(a.held.offset))
	if vertex := a.held.vertex; vertex != view.WholeFigure {
		moved[vertex].Toward, moved[vertex].SD = reached.Toward, reached.SD
	} else if axis := a.held.from.Cross(reached.Toward); axis.Norm() > 0 {
		turn := sphere.About(axis.Normalize(), a.held.from.Angle(reached.Toward))
		for i := range moved {
			moved[i].Toward, moved[i].SD = turn.Apply(moved[i].Toward), max(moved[i].SD, reached.SD)
		}
	}
	a.reshape("move the annotation", fmt.Sprint("drag ", a.drags), moved)
}

// reshape gives the selected annotation other vertices.
func (a *annotateMode) reshape(name, gesture string, vertices []photos.Vertex) {
	_, visit := a.w.visit()
	a.change(name, gesture, func(one *photos.Annotation) { one.Spots = visit.Placer().Spots(one, vertices) })
}

func (a *annotateMode) markPart(stem *photos.Placed) {
	a.pointer.Part = a.part
	others := slices.DeleteFunc(slices.Clone(stem.Vertices), func(v photos.Vertex) bool { return v.Part == a.part })
	a.part = ""
	a.reshape("mark a part of the tree", "", append(others, a.pointer))
}

// addOrRemoveVertex removes a vertex that the shape can spare, or puts the pointer in where that lengthens the outline least.
func (a *annotateMode) addOrRemoveVertex(p *photos.Placed, vertex int) {
	vertices := slices.Clone(p.Vertices)
	if vertex != view.WholeFigure {
		if len(vertices) > p.Shape.Corners() && (p.Shape != photos.StemShape || vertices[vertex].Part != "") {
			a.reshape("remove the vertex", "", slices.Delete(vertices, vertex, vertex+1))
		}
		return
	}
	sides := map[photos.Shape]int{photos.LineShape: len(vertices) - 1, photos.AreaShape: len(vertices)}[p.Shape]
	after, least := -1, 2*sphere.FullTurn
	for i := range sides {
		from, to := vertices[i].Toward, vertices[(i+1)%len(vertices)].Toward
		if detour := from.Angle(a.pointer.Toward) + to.Angle(a.pointer.Toward) - from.Angle(to); detour < least {
			after, least = i, detour
		}
	}
	if after >= 0 {
		a.reshape("add the vertex", "", slices.Insert(vertices, after+1, a.pointer))
	}
}
