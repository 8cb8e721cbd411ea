package network

// matrix is a view of some values: element (i, j) is values[i*down+j*across].
type matrix struct {
	values       []float32
	down, across int
}

func rowsOf(values []float32, down int) matrix { return matrix{values, down, 1} }

func (m matrix) transposed() matrix { return matrix{m.values, m.across, m.down} }

// The size of the piece of a product that a kernel makes at once.
const tileRows, tileColumns = 4, 16

// addProduct adds a (rows by inner) times b (inner by columns) to c. Rows and columns are whole tiles,
// and the rows of b and c are contiguous. The rows of c may overlap.
func addProduct(c, a, b matrix, rows, inner, columns int) {
	_ = a.values[(rows-1)*a.down+(inner-1)*a.across] // the assembly checks no bounds
	_ = b.values[(inner-1)*b.down+columns-1]
	_ = c.values[(rows-1)*c.down+columns-1]
	for j := 0; j < columns; j += tileColumns {
		for i := 0; i < rows; i += tileRows {
			addTile(c.values[i*c.down+j:], a.values[i*a.down:], b.values[j:], c.down, a.down, a.across, b.down, inner)
		}
	}
}

func addTilePortable(c, a, b []float32, cDown, aDown, aAcross, bDown, inner int) {
	for i := 0; i < tileRows; i += 2 {
		for j := 0; j < tileColumns; j += 4 {
			var u0, u1, u2, u3, l0, l1, l2, l3 float32
			for k := range inner {
				upper, lower, row := a[i*aDown+k*aAcross], a[(i+1)*aDown+k*aAcross], (*[4]float32)(b[k*bDown+j:])
				u0, u1, u2, u3 = u0+upper*row[0], u1+upper*row[1], u2+upper*row[2], u3+upper*row[3]
				l0, l1, l2, l3 = l0+lower*row[0], l1+lower*row[1], l2+lower*row[2], l3+lower*row[3]
			}
			u, l := (*[4]float32)(c[i*cDown+j:]), (*[4]float32)(c[(i+1)*cDown+j:])
			u[0], u[1], u[2], u[3] = u[0]+u0, u[1]+u1, u[2]+u2, u[3]+u3
			l[0], l[1], l[2], l[3] = l[0]+l0, l[1]+l1, l[2]+l2, l[3]+l3
		}
	}
}
