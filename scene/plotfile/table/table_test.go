package table

import (
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func sheetOf(separator rune, cells ...string) *Sheet {
	sheet := &Sheet{Separator: separator}
	for i, cell := range cells {
		sheet.Rows = append(sheet.Rows, Row{i + 2, strings.Split(cell, "|")})
	}
	return sheet
}

func TestNumber(t *testing.T) {
	for cell, want := range map[string]float64{
		"12.5": 12.5, "12,5": 12.5, ".22": 0.22, "+3": 3, "−3": -3, "(3)": -3, "3-": -3, "1,5E+2": 150, "１２": 12, "23.6 cm": 23.6,
		"1,234.5": 1234.5, "1.234,5": 1234.5, "5 412 345,3": 5412345.3, "5'412'345": 5412345, "1.234.567": 1234567,
	} {
		if got := Number(cell); got != want {
			t.Errorf("%q is %g, not %g", cell, got, want)
		}
	}
	for _, cell := range []string{"", "NA", "NaN", "Inf", "0x10", "1_0", "12-15", "1.2.3", "3.6.2024", "ca. 5", "1e999", "12 5", "-", "<5", "1/2"} {
		if got := Number(cell); !math.IsNaN(got) {
			t.Errorf("%q is %g", cell, got)
		}
	}
}

func TestNumbersSurviveEitherMark(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := rapid.Float64Range(-1e7, 1e7).Draw(t, "value")
		cell := strconv.FormatFloat(value, rapid.SampledFrom([]byte("fe")).Draw(t, "format"), -1, 64)
		if Number(cell) != value || Number(strings.Replace(cell, ".", ",", 1)) != value {
			t.Fatalf("%s was misread", cell)
		}
	})
}

func TestThreeDigitsAfterAMark(t *testing.T) {
	for _, c := range []struct {
		sheet   *Sheet
		decimal string
		want    float64 // 0 for a refusal
	}{
		{sheetOf(',', "1.234", "5"), "", 1.234},
		{sheetOf(',', "1,234|2.5", "560|3.5"), "", 1234},
		{sheetOf(';', "1,234", "5,5"), "", 1.234},
		{sheetOf(';', "1,234|2,5", "5|3,5"), "", 1.234},
		{sheetOf(';', "1.234|1.200,5", "560|3,5"), "", 1234},
		{sheetOf(';', "1.234|2,5", "560|3,5"), "", 0},
		{sheetOf(';', "1.234|2,5", "560|3,5"), ",", 1234},
		{sheetOf('\t', "1,234", "560"), "", 0},
	} {
		got, err := c.sheet.Column(0, c.decimal)
		if (err != nil) != (c.want == 0) || err == nil && got.Values[0] != c.want {
			t.Errorf("%v gave %v, %v; want %g", c.sheet.Rows, got.Values, err, c.want)
		}
	}
}

func TestDates(t *testing.T) {
	for _, cells := range [][]string{
		{"2024-07-03"}, {"20240703"}, {"3.7.2024"}, {"03. 07. 24"}, {"45476"}, {"3-Jul-24"}, {"July 3rd, 2024"}, {"3. července 2024"},
		{"3 de julio de 2024"}, {"03/07/2024", "25/07/2024"}, {"7/3/2024", "7/25/2024"}, {"2024:07:03 00:00:00"}, {"2024-07-03T12:00 AM"},
	} {
		if dates, err := sheetOf(',', cells...).Dates(0, ""); err != nil || dates[0].Format("2006-01-02 15") != "2024-07-03 00" {
			t.Errorf("%v gave %v, %v", cells, dates, err)
		}
	}
	if dates, _ := sheetOf(',', "7/3/2024 2:30 PM", "31/2/2024").Dates(0, "mdy"); dates[0].Format("01-02 15:04") != "07-03 14:30" || !dates[1].IsZero() {
		t.Errorf("got %v", dates)
	}
	if _, err := sheetOf(',', "2024-01-01", "7/3/2024").Dates(0, ""); err == nil || !strings.Contains(err.Error(), "line 3") {
		t.Errorf("error %v", err)
	}
}

func TestPiecesSplitAsTheWholeDoes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{"1", "a", ",", ",", "\n", "\n", `"`, `"b"`, " "})).Draw(t, "text"), "")
		whole, wholeErr := split(t.Context(), text, ',', len(text))
		pieces, err := split(t.Context(), text, ',', rapid.IntRange(0, 8).Draw(t, "bytes"))
		if fmt.Sprint(err) != fmt.Sprint(wholeErr) || !reflect.DeepEqual(pieces, whole) {
			t.Fatalf("in pieces %v, %v; whole %v, %v", pieces, err, whole, wholeErr)
		}
	})
}
