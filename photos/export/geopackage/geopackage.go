// Package geopackage writes map layers as a GeoPackage, the file that QGIS and GDAL open as it is.
package geopackage

import (
	"context"
	"database/sql"
	_ "embed" // for the schema
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	_ "modernc.org/sqlite" // registers the driver

	"plotsphere/photos/tabular"
	"plotsphere/scene/plot"
)

//go:embed schema.sql
var schema string

// Kind is a kind of geometry, by its number in well-known binary.
type Kind uint32

// The kinds of geometry.
const (
	Point Kind = iota + 1
	Line
	Polygon
)

// Layer is a table with a shape for each row.
type Layer struct {
	tabular.Table
	Kind   Kind
	Shapes [][]plot.Point // a polygon's is not closed
	Style  string         // as QML, for QGIS
}

// Local is the system of metres on a plane that is placed nowhere on Earth.
const Local = -1

// Write writes layers whose coordinates are in a system: an EPSG code, or Local.
func Write(ctx context.Context, w io.Writer, system int, layers []Layer) (err error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	conn, err := db.Conn(ctx) // each connection has a memory of its own
	if err != nil {
		return err
	}
	defer conn.Close()
	if err := fill(ctx, conn, system, layers); err != nil {
		return err
	}
	return conn.Raw(func(driver any) error {
		content, err := driver.(interface{ Serialize() ([]byte, error) }).Serialize()
		if err == nil {
			_, err = w.Write(content)
		}
		return err
	})
}

func fill(ctx context.Context, conn *sql.Conn, system int, layers []Layer) error {
	setUp := schema + "BEGIN;"
	if system != Local { // readers look the code up, and need the definition only for one that they do not know
		setUp += fmt.Sprintf(`INSERT INTO gpkg_spatial_ref_sys VALUES ('EPSG:%d', %[1]d, 'EPSG', %[1]d, 'LOCAL_CS["EPSG:%[1]d",UNIT["metre",1]]', NULL);`, system)
	}
	_, err := conn.ExecContext(ctx, setUp)
	for i := 0; i < len(layers) && err == nil; i++ {
		err = layers[i].insert(ctx, conn, system)
	}
	if err == nil {
		_, err = conn.ExecContext(ctx, "COMMIT")
	}
	return err
}

// insert adds the layer. Its name and its columns' are the program's own; all that users wrote goes in as values.
func (l *Layer) insert(ctx context.Context, conn *sql.Conn, system int) error {
	kind := [...]string{Point: "POINT", Line: "LINESTRING", Polygon: "POLYGON"}[l.Kind]
	columns := "fid INTEGER PRIMARY KEY AUTOINCREMENT NOT NULL, geom " + kind
	for i, column := range l.Columns {
		columns += fmt.Sprintf(", %q %s", column.Name, map[bool]string{true: "DOUBLE", false: "TEXT"}[l.Numeric(i)])
	}
	extent := "NULL, NULL, NULL, NULL"
	if box := plot.Bounds(slices.Concat(l.Shapes...)); !box.IsEmpty() {
		extent = fmt.Sprintf("%v, %v, %v, %v", box.X.Lo, box.Y.Lo, box.X.Hi, box.Y.Hi)
	}
	if _, err := conn.ExecContext(ctx, fmt.Sprintf(`CREATE TABLE %[1]q (%[2]s);
		INSERT INTO gpkg_contents (table_name, identifier, data_type, srs_id, min_x, min_y, max_x, max_y) VALUES ('%[1]s', '%[1]s', 'features', %[3]d, %[4]s);
		INSERT INTO gpkg_geometry_columns VALUES ('%[1]s', 'geom', '%[5]s', %[3]d, 0, 0);
		INSERT INTO layer_styles (f_table_name, styleName, styleQML) VALUES ('%[1]s', '%[1]s', ?)`, l.Name, columns, system, extent, kind), l.Style); err != nil {
		return err
	}
	add, err := conn.PrepareContext(ctx, fmt.Sprintf("INSERT INTO %q VALUES (NULL, ?%s)", l.Name, strings.Repeat(", ?", len(l.Columns))))
	if err != nil {
		return err
	}
	defer add.Close()
	for i := 0; i < len(l.Rows) && err == nil; i++ {
		if err = ctx.Err(); err == nil { // watching the context in the driver would cost a goroutine a row
			_, err = add.Exec(tabular.Values([]any{l.Kind.encode(l.Shapes[i], system)}, l.Rows[i])...)
		}
	}
	return err
}

// encode returns a shape as little-endian well-known binary, after GeoPackage's header.
func (k Kind) encode(shape []plot.Point, system int) []byte {
	order := binary.LittleEndian
	blob := order.AppendUint32([]byte{'G', 'P', 0, 1}, uint32(system))
	blob = order.AppendUint32(append(blob, 1), uint32(k))
	if k == Polygon {
		blob, shape = order.AppendUint32(blob, 1), slices.Concat(shape, shape[:1])
	}
	if k != Point {
		blob = order.AppendUint32(blob, uint32(len(shape)))
	}
	for _, p := range shape {
		blob = order.AppendUint64(order.AppendUint64(blob, math.Float64bits(p.X)), math.Float64bits(p.Y))
	}
	return blob
}
