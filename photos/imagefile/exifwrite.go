package imagefile

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/rwcarlsen/goexif/tiff"
)

// emptyTIFF is a little-endian TIFF structure with one directory of no tags.
const emptyTIFF = "II*\x00\x08\x00\x00\x00\x00\x00\x00\x00\x00\x00"

var little = binary.LittleEndian

// tagWriter adds directories to the end of a little-endian TIFF structure.
type tagWriter struct {
	data    []byte
	entries [][]byte // of the directory in the making
}

// withTags returns a TIFF structure whose first directory has gained the metadata, and XMP if that is not empty.
func withTags(structure []byte, m Metadata, xmp []byte) []byte {
	w := tagWriter{data: structure}
	first := int(little.Uint32(structure[4:]))
	existing := bytes.Clone(structure[first+2:][:entryBytes*int(little.Uint16(structure[first:]))])
	var gps uint32
	if m.Disclose {
		if m.Position != nil {
			gps = w.gpsDirectory(m.Position)
		}
		w.text(tagSerial, m.Serial)
	}
	if !m.Taken.IsZero() {
		w.text(tagTaken, m.Taken.Format(timeLayout))
		w.text(tagSubSeconds, strings.TrimPrefix(m.Taken.Format(".999999"), "."))
		if m.Zoned {
			w.text(tagTakenOffset, m.Taken.Format(offsetLayout))
		}
	}
	if len(w.entries) > 0 {
		w.add(tagEXIF, tiff.DTLong, 1, little.AppendUint32(nil, w.directory()))
	}
	if gps > 0 {
		w.add(tagGPS, tiff.DTLong, 1, little.AppendUint32(nil, gps))
	}
	w.text(tagMake, m.Make)
	w.text(tagModel, m.Model)
	w.text(tagSoftware, "Plotsphere")
	if len(xmp) > 0 {
		w.add(tagXMP, tiff.DTByte, len(xmp), xmp)
	}
	w.entries = slices.AppendSeq(w.entries, slices.Chunk(existing, entryBytes))
	at := w.directory()
	little.PutUint32(w.data[4:], at)
	return w.data
}

func (w *tagWriter) text(id uint16, text string) {
	const longest = 255 // keeps the block within one JPEG segment
	if text = text[:min(len(text), longest)]; text != "" {
		w.add(id, tiff.DTAscii, len(text)+1, append([]byte(text), 0))
	}
}

func (w *tagWriter) add(id uint16, kind tiff.DataType, count int, value []byte) {
	entry := make([]byte, entryBytes)
	little.PutUint16(entry, id)
	little.PutUint16(entry[2:], uint16(kind))
	little.PutUint32(entry[4:], uint32(count))
	if len(value) > 4 {
		little.PutUint32(entry[8:], w.store(value))
	} else {
		copy(entry[8:], value)
	}
	w.entries = append(w.entries, entry)
}

// directory stores the entries added so far, and returns where.
func (w *tagWriter) directory() uint32 {
	slices.SortFunc(w.entries, func(a, b []byte) int { return cmp.Compare(little.Uint16(a), little.Uint16(b)) })
	count, noNext := little.AppendUint16(nil, uint16(len(w.entries))), make([]byte, 4)
	directory := slices.Concat(count, slices.Concat(w.entries...), noNext)
	w.entries = nil
	return w.store(directory)
}

// store appends a value at an even offset, and returns that.
func (w *tagWriter) store(value []byte) uint32 {
	w.data = append(w.data, make([]byte, len(w.data)%2)...)
	at := len(w.data)
	w.data = append(w.data, value...)
	return uint32(at)
}
