package photos

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

var errNewerFormat = errors.New("use a newer Plotsphere")

func decodeDocument(content []byte) (*Document, error) {
	if len(content) == 0 {
		return nil, errors.New("it is empty or missing")
	}
	var version struct{ Format int }
	if err := json.Unmarshal(content, &version); err != nil {
		return nil, err
	}
	if version.Format > Format {
		return nil, fmt.Errorf("it has format %d, and this program reads up to %d; %w", version.Format, Format, errNewerFormat)
	}
	if version.Format < 1 {
		return nil, errors.New("it names no format")
	}
	var doc Document
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields() // the next save would drop them
	if err := decoder.Decode(&doc); err != nil {
		return nil, err
	}
	return &doc, doc.check()
}

func (d *Document) encode() ([]byte, error) {
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetIndent("", "  ")
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(d)
	return content.Bytes(), err
}
