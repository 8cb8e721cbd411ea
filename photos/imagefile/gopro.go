package imagefile

import (
	"encoding/binary"
	"math"

	"plotsphere/sphere"
)

// readGoPro reads a Fusion's lens curves and accelerometer from its GPMF block. Each record is a
// four-letter key, a type, an item size and a count. Records of type 0 hold further records,
// so stepping into those visits every one in order.
func (m *Metadata) readGoPro(block []byte) {
	const headBytes = 8
	var device string
	var bias sphere.Vec
	// The sensor's axes point left, back and up, whatever the stream's own label says.
	fromSensor := func(v []float64) sphere.Vec { return sphere.Vec{X: -v[0], Y: -v[1], Z: v[2]} }
	for len(block) >= headBytes {
		key, kind, length := string(block[:4]), block[4], int(block[5])*int(binary.BigEndian.Uint16(block[6:]))
		if block = block[headBytes:]; kind == 0 {
			continue
		}
		if length > len(block) {
			return
		}
		switch values := goProNumbers(kind, block[:length]); {
		case key == "DVID":
			device = string(block[:length])
		case key == "POLY" && device == "FRNT":
			m.Curves[0] = values
		case key == "POLY" && device == "BACK":
			m.Curves[1] = values
		case key == "ACLB" && len(values) >= 3:
			bias = fromSensor(values)
		case key == "ACCL" && len(values) >= 3:
			m.Up = fromSensor(values).Sub(bias).Normalize()
		}
		block = block[min(len(block), (length+3)&^3):]
	}
}

// goProNumbers returns a record's floating-point values, or none if any is not finite.
func goProNumbers(kind byte, record []byte) (values []float64) {
	for ; kind == 'd' && len(record) >= 8; record = record[8:] {
		values = append(values, math.Float64frombits(binary.BigEndian.Uint64(record)))
	}
	for ; kind == 'f' && len(record) >= 4; record = record[4:] {
		values = append(values, float64(math.Float32frombits(binary.BigEndian.Uint32(record))))
	}
	for _, value := range values {
		if !(math.Abs(value) < 1e9) {
			return nil
		}
	}
	return values
}
