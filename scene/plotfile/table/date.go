package table

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"plotsphere/scene/words"
)

// monthNames holds how each month's name starts, in the languages of the headers.
// Czech July stands before June, whose name it starts with.
var monthNames = []struct {
	month  int
	starts string
}{
	{1, "jan ene led"}, {2, "feb fev uno"}, {3, "mar mrz bre"}, {4, "apr avr abr dub"}, {5, "may mai maj kve"},
	{7, "jul juil cervenec cervence"}, {6, "jun juin cerv"}, {8, "aug aou ago srp"}, {9, "sep zar"},
	{10, "oct okt rij"}, {11, "nov lis"}, {12, "dec dez dic pro"},
}

var clockPattern = regexp.MustCompile(`(?i)[T ,]+(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([ap]m)? ?(?:Z|UTC|[-+]\d\d:?\d\d)?$`)

// Dates reads a column of dates, each with its time of day if it has one, as the clock showed it.
// A cell that is no date gives the zero time. A date such as 01/02/2024 follows order if that is
// "dmy" or "mdy", and else the other dates; if they do not settle it, it is an error.
func (s *Sheet) Dates(column int, order string) ([]time.Time, error) {
	dayFirst, monthFirst := make([]time.Time, len(s.Rows)), make([]time.Time, len(s.Rows))
	doubt, votes := -1, 0
	for i := range s.Rows {
		dayFirst[i], monthFirst[i] = parseDate(s.Rows[i].Cell(column))
		switch {
		case dayFirst[i].Equal(monthFirst[i]):
		case monthFirst[i].IsZero():
			votes++
		case dayFirst[i].IsZero():
			votes--
		case doubt < 0:
			doubt = i
		}
	}
	switch {
	case order == "dmy" || order == "" && votes > 0:
		return dayFirst, nil
	case order == "mdy" || votes < 0 || doubt < 0:
		return monthFirst, nil
	}
	return nil, fmt.Errorf("line %d: the date %s may have its day or its month first; say which with --dates dmy or --dates mdy",
		s.Rows[doubt].Line, s.Rows[doubt].Cell(column))
}

// Year returns the year of a date, or a year that stands alone, or else 0.
func Year(cell string) int {
	if year, err := strconv.Atoi(cell); err == nil && year >= 1800 && year < 2300 {
		return year
	}
	dayFirst, monthFirst := parseDate(cell)
	for _, date := range []time.Time{dayFirst, monthFirst} {
		if !date.IsZero() {
			return date.Year()
		}
	}
	return 0
}

// parseDate returns a cell's two readings, which are the same if the cell shows its order.
func parseDate(cell string) (dayFirst, monthFirst time.Time) {
	if serial := Number(cell); serial > 10_000 && serial < 80_000 { // a spreadsheet's count of days
		date, _ := excelize.ExcelDateToTime(serial, false) // it fails only below 0
		return date, date
	}
	cell, clock := cutClock(cell)
	if len(cell) == 8 && strings.Trim(cell, "0123456789") == "" {
		cell = cell[:4] + "-" + cell[4:6] + "-" + cell[6:]
	}
	var numbers []int
	month := 0
	for _, word := range words.Split(cell) {
		if number, err := strconv.Atoi(word); err == nil {
			numbers = append(numbers, number)
		} else if named := monthNamed(word); named > 0 {
			month = named
		}
	}
	switch {
	case month > 0 && len(numbers) == 2:
		if numbers[0] > 31 {
			slices.Reverse(numbers)
		}
		dayFirst = date(numbers[1], month, numbers[0], clock)
	case len(numbers) != 3:
	case numbers[0] > 31:
		dayFirst = date(numbers[0], numbers[1], numbers[2], clock)
	case strings.Contains(cell, "."): // no country writes month.day.year
		dayFirst = date(numbers[2], numbers[1], numbers[0], clock)
	default:
		return date(numbers[2], numbers[1], numbers[0], clock), date(numbers[2], numbers[0], numbers[1], clock)
	}
	return dayFirst, dayFirst
}

func cutClock(cell string) (day string, clock time.Duration) {
	match := clockPattern.FindStringSubmatch(cell)
	if match == nil {
		return cell, 0
	}
	var parts [3]int
	for i := range parts {
		parts[i], _ = strconv.Atoi(match[i+1]) // seconds may be absent
	}
	if half := strings.ToLower(match[4]); half != "" {
		if parts[0] %= 12; half == "pm" {
			parts[0] += 12
		}
	}
	return strings.TrimSuffix(cell, match[0]), time.Duration(parts[0]*3600+parts[1]*60+parts[2]) * time.Second
}

func monthNamed(word string) int {
	for _, names := range monthNames {
		for start := range strings.FieldsSeq(names.starts) {
			if strings.HasPrefix(word, start) {
				return names.month
			}
		}
	}
	return 0
}

// date returns the zero time for a day that does not exist. Two digits are a year from 1969 to 2068.
func date(year, month, day int, clock time.Duration) time.Time {
	if year < 100 {
		year = 1969 + (year+31)%100
	}
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if t.Day() != day || int(t.Month()) != month || year < 1800 || year >= 2300 {
		return time.Time{}
	}
	return t.Add(clock)
}
