package model

import (
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"plotsphere/scene/draw"
)

// objFile is what a Wavefront file has defined so far.
type objFile struct {
	positions []draw.Vec
	places    [][2]float32 // in the texture
	surfaces  map[string]surface
}

func readOBJ(in *lines, b *builder) (err error) {
	file, current := objFile{surfaces: map[string]surface{}}, unpainted
	for err == nil && in.next() {
		switch in.word {
		case "v":
			var p draw.Vec
			err = scan(in.rest, &p.X, &p.Y, &p.Z)
			file.positions = append(file.positions, p)
		case "vt":
			var place [2]float32
			err = scan(append(in.rest, "0"), &place[0], &place[1])
			file.places = append(file.places, place)
		case "mtllib":
			if err = readLines(b.locate(in.name()), file.readMaterials); errors.Is(err, fs.ErrNotExist) {
				err = fmt.Errorf("its materials, %s, are not beside it", in.name())
			}
		case "usemtl":
			var known bool
			if current, known = file.surfaces[in.name()]; !known {
				current = unpainted
			}
		case "f":
			var polygon []corner
			if polygon, err = file.polygon(in.rest); err == nil {
				err = b.add(current, polygon)
			}
		}
	}
	return err
}

// polygon reads corners written as position, position/place or position/place/normal.
func (f *objFile) polygon(words []string) (polygon []corner, err error) {
	for _, word := range words {
		if strings.HasPrefix(word, "#") {
			break
		}
		numbers := append(strings.Split(word, "/"), "")
		var place [2]float32
		position, err := numbered(f.positions, numbers[0])
		if err == nil && numbers[1] != "" {
			place, err = numbered(f.places, numbers[1])
		}
		if err != nil {
			return nil, err
		}
		polygon = append(polygon, corner{position, place[0], place[1]})
	}
	return polygon, nil
}

// numbered returns an item by its number: from 1, or back from the last if negative.
func numbered[T any](items []T, word string) (item T, err error) {
	number, _ := strconv.Atoi(word) // 0, which names nothing, if it is no number
	if number < 0 {
		number += len(items) + 1
	}
	if number < 1 || number > len(items) {
		return item, fmt.Errorf("there is no vertex %q", word)
	}
	return items[number-1], nil
}

func (f *objFile) readMaterials(in *lines) (err error) {
	var name string
	for err == nil && in.next() {
		s := f.surfaces[name]
		switch in.word {
		case "newmtl":
			name, s = in.name(), unpainted
		case "Kd":
			err = scan(in.rest, &s.colour.R, &s.colour.G, &s.colour.B)
		case "map_Kd":
			s.texture = mapName(in)
		case "map_d":
			s.mask = mapName(in)
		}
		f.surfaces[name] = s
	}
	return err
}

// mapName returns a texture's file name, which may hold spaces unless options come before it.
func mapName(in *lines) string {
	if strings.HasPrefix(in.name(), "-") {
		return in.rest[len(in.rest)-1]
	}
	return in.name()
}
