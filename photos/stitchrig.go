package photos

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"plotsphere/sphere/safefile"
	"plotsphere/stitch"
)

const rigFormat = 1

// rigFile is a rig as it is saved for use on other photos.
type rigFile struct {
	Format int `json:"plotsphere_rig"`
	stitch.Rig
}

// SaveRig writes a rig as JSON.
func SaveRig(path string, rig stitch.Rig) error {
	return safefile.Write(path, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(rigFile{rigFormat, rig})
	})
}

// LoadRig reads a rig that SaveRig wrote.
func LoadRig(path string) (*stitch.Rig, error) {
	var file rigFile
	content, err := os.ReadFile(path)
	switch {
	case err != nil:
	case json.Unmarshal(content, &file) != nil || file.Format < 1:
		err = errors.New("it is not a saved rig; save one while stitching a pair")
	case file.Format > rigFormat:
		err = errors.New("it was saved by a newer Plotsphere; update this one")
	default:
		err = file.Check()
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", path, safefile.Cause(err))
	}
	return &file.Rig, nil
}
