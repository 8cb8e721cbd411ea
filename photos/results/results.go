// Package results gathers what a project has found, for its report and its exports.
package results

import (
	"cmp"
	"context"
	"fmt"

	"plotsphere/photos"
	"plotsphere/photos/tabular"
	"plotsphere/scene"
)

// Source is what results are taken from.
type Source struct {
	Project  *photos.Project  // nil for a tree table alone
	Document *photos.Document // as it was when the results were asked for; empty for a table
	Forest   *scene.Forest    // the census, without marks
	Inputs   []string         // the files that must not be overwritten
}

// Of returns the source for a project as it is now, and one of its censuses: the latest for an empty label.
func Of(project *photos.Project, census string) (Source, error) {
	doc := project.Document()
	forest, err := doc.Forest(census)
	return Source{project, doc, forest, project.Files()}, err
}

// Verdicts returns the stored verdicts on the census.
func (s Source) Verdicts() *photos.Verdicts { return s.Document.Verdicts(s.Forest.Census) }

// Warnings says why verdicts that a reader may expect are missing.
func (s Source) Warnings() []string {
	switch v, review := s.Verdicts(), s.Document.Review; {
	case v.Stale:
		return []string{"the photos' verdicts are left out, since the photos, their poses or the stand have changed; check the census again"}
	case !v.Checked && review != nil && review.Inputs != "":
		return []string{fmt.Sprintf("the photos' verdicts are on census %s, so they are left out; choose that census to have them", review.Census)}
	case !v.Checked && len(s.Document.Points) > 0:
		return []string{"the photos have given no verdicts yet; register them and check the census first"}
	}
	return nil
}

// TableNames lists the tables.
var TableNames = []string{"trees", "verdicts", "proposals", "poses", "annotations", "measurements", "angle_counts"}

// Tables returns some tables by their names, in that order.
func (s Source) Tables(ctx context.Context, names ...string) (tables []tabular.Table, err error) {
	annotated := s.Document.Annotated()
	for _, name := range names {
		var table tabular.Table
		switch name {
		case "trees":
			table, err = s.treeTable()
		case "verdicts":
			table = s.Verdicts().Table()
		case "proposals":
			table = s.Verdicts().ProposalTable()
		case "poses":
			table = s.Document.PoseTable()
		case "annotations":
			table = photos.AnnotationTable(annotated.Select(photos.Filter{}))
		case "measurements":
			table = annotated.MeasurementTable(annotated.Select(photos.Filter{}))
		case "angle_counts":
			table = photos.AngleCountTable(annotated.CountAngles(s.Document.Drawn().Factor, s.Forest.Census))
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return nil, err
		}
		table.Name = name
		tables = append(tables, table)
	}
	return tables, nil
}
