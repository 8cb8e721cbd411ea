package export

import (
	"encoding/hex"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/gonum/num/quat"

	"plotsphere/scene/draw"
	"plotsphere/sphere"
)

// numbers writes values to a tenth of a millimetre.
func numbers(values ...float32) string {
	var text []byte
	for _, value := range values {
		text = append(strconv.AppendFloat(text, math.Round(float64(value)*1e4)/1e4+0, 'f', -1, 32), ' ')
	}
	return string(text[:len(text)-1])
}

func vector(v sphere.Vec) string { return numbers(new(yUp(v))[:]...) }

func size(v sphere.Vec) string { return numbers(new(sizeYUp(v))[:]...) }

func colour(c draw.Colour) string { return numbers(min(c.R, 1), min(c.G, 1), min(c.B, 1)) }

// rotation writes a turn as an axis and an angle.
func rotation(q quat.Number) string {
	sine := math.Sqrt(q.Imag*q.Imag + q.Jmag*q.Jmag + q.Kmag*q.Kmag)
	if sine < 1e-9 {
		return "0 1 0 0"
	}
	return numbers(float32(q.Imag/sine), float32(q.Jmag/sine), float32(q.Kmag/sine), float32(2*math.Atan2(sine, q.Real)))
}

var escapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// text writes a string that nothing in it can end.
func text(s string) string {
	return `"` + escapes.Replace(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)) + `"`
}

// faceSet writes a mesh as a node. Viewers work out the normals, and only cards show from both sides.
func faceSet(mesh *draw.Mesh) string {
	vertices, corners := mesh.Triangles()
	var node strings.Builder
	list := func(start string, n int, item func(i int) string) {
		node.WriteString(start)
		for i := range n {
			node.WriteString([]string{"\n", " "}[min(i%8, 1)] + item(i))
		}
	}
	solid := strings.ToUpper(strconv.FormatBool(!mesh.Faces[0].Parallelogram))
	list("IndexedFaceSet { solid "+solid+" creaseAngle 1 coord Coordinate { point [", len(vertices), func(i int) string {
		return vector(vertices[i].Position.Double()) + ","
	})
	list(" ] }\ntexCoord TextureCoordinate { point [", len(vertices), func(i int) string { return numbers(vertices[i].U, vertices[i].V) + "," })
	list(" ] }\ncoordIndex [", len(corners)/3, func(i int) string { return fmt.Sprint(corners[3*i], corners[3*i+1], corners[3*i+2], -1) })
	return node.String() + " ] }"
}

// pixelTexture writes a texture into the file itself, in the one way that every VRML97 viewer reads.
func pixelTexture(m *draw.Material, texels int) string {
	picture, channels := pictureOf(m, texels), 3
	if m.Cutout {
		channels = 4
	}
	width, height := picture.Rect.Dx(), picture.Rect.Dy()
	node := fmt.Appendf(nil, "PixelTexture { image %d %d %d", width, height, channels)
	for y := height - 1; y >= 0; y-- {
		for x := range width {
			node = hex.AppendEncode(append(node, "\n "[min(x%32, 1)], '0', 'x'), picture.Pix[picture.PixOffset(x, y):][:channels])
		}
	}
	return string(node) + " }"
}
