package main

import (
	"image"
	"path/filepath"
	"testing"

	"github.com/disintegration/imaging"
)

func TestFormsDrawsADifferentTreeInEachCell(t *testing.T) {
	output := filepath.Join(t.TempDir(), "forms.png")
	refuse(t, "--scale", "forms", "-o", output, "--scale", "99")
	succeed(t, "forms", "-o", output, "--scale", "1")
	sheet, err := imaging.Open(output)
	if err != nil {
		t.Fatal(err)
	}
	size, cells := sheet.Bounds().Size(), map[string]bool{}
	for i := range 30 {
		corner := image.Pt(i%3*size.X/3+40, i/3*size.Y/10+70)
		cells[string(imaging.Crop(sheet, image.Rectangle{corner, corner.Add(image.Pt(60, 60))}).Pix)] = true
	}
	if len(cells) != 30 {
		t.Errorf("the sheet has %d different cells", len(cells))
	}
}
