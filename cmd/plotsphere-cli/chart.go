package main

import (
	"image"

	"plotsphere/photos/view"
	"plotsphere/scene/diagram"
	"plotsphere/scene/sketch"
)

var chartSize = image.Pt(900, 420)

func saveChart(path string, chart diagram.Chart) error {
	if path == "" {
		return nil
	}
	return view.SaveDiagram(path, chartSize, func(canvas sketch.Canvas) error {
		chart.Draw(canvas, diagram.Light)
		return nil
	})
}

func checkChart(path string, inputs ...string) error {
	if path == "" {
		return nil
	}
	return view.CheckDiagramOutput(path, inputs...)
}
