package model

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"plotsphere/scene/draw"
)

var errCutShort = errors.New("the file ends too early")

// acFile is an AC3D file being read.
type acFile struct {
	*lines
	builder *builder
	palette []draw.Colour
}

// acObject is what an object has defined so far.
type acObject struct {
	parentFromOwn draw.Transform
	positions     []draw.Vec
	tiling        draw.Tiling
	surface       surface
	line          bool // the current surface is a line, not a polygon
}

func readAC3D(in *lines, b *builder) (err error) {
	if !in.next() || !strings.HasPrefix(in.word, "AC3D") {
		return errors.New("this is not an AC3D file")
	}
	f := acFile{lines: in, builder: b}
	for err == nil && in.next() {
		switch in.word {
		case "OBJECT":
			err = f.readObject(unmoved, 0)
		case "rgb", "MATERIAL": // the newer form of a material has a line for each part
			var c draw.Colour
			err = scan(in.rest[slices.Index(in.rest, "rgb")+1:], &c.R, &c.G, &c.B)
			f.palette = append(f.palette, c)
		}
	}
	return err
}

var unmoved = draw.Scaled(draw.Vec{}, draw.Vec{X: 1, Y: 1, Z: 1})

// readObject reads an object and its children, after its OBJECT line.
func (f *acFile) readObject(fileFromParent draw.Transform, depth int) error {
	const deepest = 100
	o := acObject{parentFromOwn: unmoved, tiling: draw.Once, surface: unpainted}
	for f.next() {
		if f.word != "kids" {
			if err := f.readPart(&o, &fileFromParent); err != nil {
				return err
			}
			continue
		}
		if depth == deepest {
			return errors.New("its objects are nested too deeply")
		}
		return f.repeat(func() error { return f.readObject(fileFromParent.Mul(o.parentFromOwn), depth+1) })
	}
	return errCutShort
}

func (f *acFile) readPart(o *acObject, fileFromParent *draw.Transform) error {
	switch m := &o.parentFromOwn; f.word {
	case "data":
		length, _ := strconv.Atoi(f.name())
		for ; length > 0 && f.scanner.Scan(); f.number++ {
			length -= len(f.scanner.Bytes()) + 1
		}
	case "texture":
		if o.surface.texture == "" { // later ones are further layers, each named after the file
			o.surface.texture, _, _ = strings.Cut(f.name(), `"`)
		}
	case "texrep":
		return scan(f.rest, &o.tiling.ScaleU, &o.tiling.ScaleV)
	case "texoff":
		return scan(f.rest, &o.tiling.ShiftU, &o.tiling.ShiftV)
	case "rot":
		return scan(f.rest, &m.X.X, &m.X.Y, &m.X.Z, &m.Y.X, &m.Y.Y, &m.Y.Z, &m.Z.X, &m.Z.Y, &m.Z.Z)
	case "loc":
		return scan(f.rest, &m.Origin.X, &m.Origin.Y, &m.Origin.Z)
	case "numvert":
		return f.repeat(func() error {
			var p draw.Vec
			err := scan(append([]string{f.word}, f.rest...), &p.X, &p.Y, &p.Z)
			o.positions = append(o.positions, fileFromParent.Point(m.Point(p)))
			return err
		})
	case "SURF":
		flags, _ := strconv.ParseUint(f.name(), 0, 32)
		o.line = flags&3 != 0
	case "mat":
		if i, err := strconv.Atoi(f.name()); err == nil && i >= 0 && i < len(f.palette) && o.surface.texture == "" {
			o.surface.colour = f.palette[i]
		}
	case "refs":
		return f.readPolygon(o)
	}
	return nil
}

func (f *acFile) readPolygon(o *acObject) error {
	var polygon []corner
	err := f.repeat(func() error {
		i, err := strconv.Atoi(f.word)
		if err != nil || i < 0 || i >= len(o.positions) {
			return fmt.Errorf("there is no vertex %q", f.word)
		}
		var u, v float32
		err = scan(f.rest, &u, &v)
		polygon = append(polygon, corner{o.positions[i], u*o.tiling.ScaleU + o.tiling.ShiftU, v*o.tiling.ScaleV + o.tiling.ShiftV})
		return err
	})
	if err != nil || o.line {
		return err
	}
	return f.builder.add(o.surface, polygon)
}

// repeat moves to the next line and calls read, as often as the current line says.
func (f *acFile) repeat(read func() error) error {
	count, err := strconv.Atoi(f.name())
	if err != nil {
		return fmt.Errorf("%q is not a count", f.name())
	}
	for ; count > 0 && err == nil; count-- {
		if !f.next() {
			return errCutShort
		}
		err = read()
	}
	return err
}
