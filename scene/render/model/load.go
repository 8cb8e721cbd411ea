package model

import (
	"bufio"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"plotsphere/scene/draw"
	"plotsphere/sphere/safefile"
)

// MaxTriangles is the size of the largest model.
const MaxTriangles = 200_000

// Load reads a whole tree from an AC3D (.ac) or Wavefront (.obj) file, with y upward, and its textures
// from beside it. Its unit does not matter: each tree stretches it to its own height and crown width.
func Load(path string) (*Model, error) {
	read := map[string]func(*lines, *builder) error{".ac": readAC3D, ".obj": readOBJ}[strings.ToLower(filepath.Ext(path))]
	if read == nil {
		return nil, fmt.Errorf("%s is not a tree model; export it as AC3D (.ac) or Wavefront (.obj)", path)
	}
	b := &builder{files: []string{path}, meshes: map[surface]*draw.Mesh{}, shared: map[sharedCorner]uint32{}}
	if err := readLines(path, func(in *lines) error { return read(in, b) }); err != nil {
		return nil, err
	}
	m, err := b.finish()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// lines reads a text file a line at a time, skipping empty ones.
type lines struct {
	scanner *bufio.Scanner
	number  int
	word    string   // the line's first
	rest    []string // its other words
}

func readLines(path string, read func(*lines) error) error {
	file, err := os.Open(path)
	if err != nil {
		return fmt.Errorf("cannot open %s: %w", path, safefile.Cause(err))
	}
	defer file.Close()
	in := &lines{scanner: bufio.NewScanner(file)}
	err = read(in)
	if in.scanner.Err() != nil {
		return fmt.Errorf("cannot read %s as text: %w", path, safefile.Cause(in.scanner.Err()))
	}
	if err != nil {
		return fmt.Errorf("%s, line %d: %w; export the model again", path, in.number, err)
	}
	return nil
}

func (l *lines) next() bool {
	for l.scanner.Scan() {
		l.number++
		if words := strings.Fields(strings.TrimPrefix(l.scanner.Text(), "\ufeff")); len(words) > 0 {
			l.word, l.rest = words[0], words[1:]
			return true
		}
	}
	return false
}

// name returns the rest of the line as a name, without quotes.
func (l *lines) name() string { return strings.Trim(strings.Join(l.rest, " "), `"`) }

// scan reads finite numbers from the first words.
func scan(words []string, into ...*float32) error {
	if len(words) < len(into) {
		return fmt.Errorf("%d numbers are needed here", len(into))
	}
	for i, number := range into {
		value, err := strconv.ParseFloat(words[i], 32)
		if err != nil || !(math.Abs(value) < 1e9) {
			return fmt.Errorf("%q is not a usable number", words[i])
		}
		*number = float32(value)
	}
	return nil
}
