package main

import (
	"cmp"

	"plotsphere/photos"
)

// editProject applies all the edits that plan returns, or none, and returns the document.
// Without changes it only reads, and so works beside an open window.
func editProject(path string, changes bool, plan func(*photos.Project) ([]photos.Edit, error)) (*photos.Document, error) {
	if !changes {
		project, err := photos.Read(path)
		if err != nil {
			return nil, err
		}
		return project.Document(), nil
	}
	project, err := photos.Open(path)
	if err != nil {
		return nil, err
	}
	edits, err := plan(project)
	if err == nil {
		err = project.Apply(photos.Together("change "+path, edits...))
	}
	return project.Document(), cmp.Or(err, project.Close())
}
