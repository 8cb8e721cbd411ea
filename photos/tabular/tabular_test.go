package tabular

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"plotsphere/sphere/must"

	"pgregory.net/rapid"
)

var columns = []Column{{Name: "note"}, {Name: "range_m", Unit: "m"}}

func TestEmptyIsNotZeroAndTextStaysText(t *testing.T) {
	table := Table{Columns: columns, Rows: [][]Cell{{Text("007"), Number(-0.001, 2)}, {Text(`"}`), Number(math.NaN(), 2)}}}
	got, err := json.Marshal(table)
	if want := `[{"note":"007","range_m":0.00},{"note":"\"}","range_m":null}]`; err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestAnyNoteComesBackAndIsNoFormula(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table.csv")
	rapid.Check(t, func(t *rapid.T) {
		note := strings.TrimSpace(rapid.StringMatching(`[=+@a-cé0-9;,"\t -]{0,12}`).Draw(t, "note"))
		if err := (Table{Columns: columns, Rows: [][]Cell{{Text(note), Number(-1.234, 3)}}}).Save(path); err != nil {
			t.Fatal(err)
		}
		sheet, err := Read(t.Context(), path, columns)
		if err != nil || sheet.Text(0, "note") != note || sheet.Numbers("range_m")[0] != -1.234 || strings.HasPrefix(sheet.Rows[0].Cells[0], "=") {
			t.Fatalf("read %+v, %v", sheet, err)
		}
	})
}

func TestReadTakesWhatASpreadsheetSaves(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table.csv")
	if err := os.WriteFile(path, []byte("Plot 7\r\n\r\nRange (m);NOTE\r\n4,125;a, b\r\n;;\r\nNA;\r\nfar;\r\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	sheet, err := Read(t.Context(), path, columns)
	if err != nil {
		t.Fatal(err)
	}
	if ranges := sheet.Numbers("range_m"); ranges[0] != 4.125 || !math.IsNaN(ranges[1]) || sheet.Text(0, "note") != "a, b" || sheet.Text(0, "tree") != "" {
		t.Errorf("read %v from %+v", ranges, sheet)
	}
	if err := sheet.Err(); err == nil || !strings.Contains(err.Error(), `line 7 has "far"`) {
		t.Errorf("the word in a column of numbers gave %v", err)
	}
}

func TestUnitsAndTotalsRoundTheDataAreNoData(t *testing.T) {
	path := filepath.Join(t.TempDir(), "table.csv")
	read := func(text string) (*Sheet, []float64) {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		sheet := must.Get(Read(t.Context(), path, columns))
		return sheet, sheet.Numbers("range_m")
	}
	if sheet, ranges := read("note,range\n,(m)\nmean tree,7.5 m\nb,2\nTotal,9.5\nMean,4.75\n"); !slices.Equal(ranges, []float64{7.5, 2}) || sheet.Err() != nil {
		t.Errorf("read %v, %v", ranges, sheet.Err())
	}
	if sheet, ranges := read("note,range\n-,-\na,980\nb,990.5\nc,\"1,001\"\n"); !slices.Equal(ranges, []float64{980, 990.5, 1001}) || sheet.Err() != nil {
		t.Errorf("a thousands mark gave %v, %v", ranges, sheet.Err())
	}
	if sheet, ranges := read("note,range\na,980\nc,\"1,001\"\n"); sheet.Err() == nil {
		t.Errorf("a mark that may be either gave %v", ranges)
	}
	for _, text := range []string{"note,range\na,750 cm\n", "note,range\n,cm\na,750\n"} {
		if sheet, ranges := read(text); sheet.Err() == nil || !strings.Contains(sheet.Err().Error(), "number of m") {
			t.Errorf("centimetres gave %v, %v", ranges, sheet.Err())
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("Plot 7\npoint;tree;Range (m);date\n;;m;\nP1;\"007\";4,5 m;1.2.2024\nTotal;;4,5;\n")
	path := filepath.Join(f.TempDir(), "table.csv")
	f.Fuzz(func(t *testing.T, text string) {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
		sheet, err := Read(t.Context(), path, []Column{{Name: "point"}, {Name: "tree"}, {Name: "range_m", Unit: "m"}, {Name: "date"}})
		if err != nil {
			return
		}
		ranges, dates := sheet.Numbers("range_m"), sheet.Times("date")
		for row := range sheet.Rows {
			if sheet.Err() == nil && (math.IsInf(ranges[row], 0) || sheet.Text(row, "date") == "" && !dates[row].IsZero()) {
				t.Errorf("row %v gave %g and %v", sheet.Rows[row], ranges[row], dates[row])
			}
		}
	})
}
