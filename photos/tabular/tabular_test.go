package tabular

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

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
