package table

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Numbers is a column of numbers.
type Numbers struct {
	Values []float64      // NaN where a cell is missing or unreadable
	Units  map[int]string // by row, what stands after a number, as in "23.6 cm"
}

// numeral is a number as it was typed, before its decimal mark is known.
type numeral struct {
	digits   string // with a sign, commas and points, and any exponent
	unit     string
	decimal  byte // the mark that the cell itself shows to be the decimal one, or 0
	doubtful byte // the mark in 1,234 or 1.234, which may be either kind, or 0
}

var (
	numeralPattern = regexp.MustCompile(`^([-+]?(?:\d{1,3}(?:[ '’]\d{3})+[.,]?\d*|[\d.,]*\d\.?)(?:[eE][-+]?\d+)?) ?([a-zA-Z°%"']{0,7})$`)
	groupedPattern = regexp.MustCompile(`^[-+]?\d{1,3}(?:(?:,\d{3})+(?:\.\d*)?|(?:\.\d{3})+(?:,\d*)?)$`)
	groupSpaces    = strings.NewReplacer(" ", "", "'", "", "’", "")
)

func scan(cell string) (n numeral, ok bool) {
	n.digits = cell
	marks, last, plain := survey(cell)
	if !plain {
		if !strings.ContainsFunc(cell, func(r rune) bool { return r >= '0' && r <= '9' || r >= '０' }) || cell[0]|0x20 >= 'a' && cell[0]|0x20 <= 'z' {
			return n, false
		}
		match := numeralPattern.FindStringSubmatch(leadingMinus(norm.NFKC.String(cell)))
		if match == nil {
			return n, false
		}
		n.digits, n.unit = groupSpaces.Replace(match[1]), match[2]
		marks, last, _ = survey(n.digits)
	}
	switch whole := strings.TrimLeft(n.digits[:max(last, 0)], "+-"); {
	case marks == 0:
	case marks > 1: // the first mark groups thousands, so the other is the decimal one
		n.decimal = otherMark(n.digits[strings.IndexAny(n.digits, ".,")])
		return n, groupedPattern.MatchString(n.digits)
	case len(n.digits)-last == 4 && len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0' && !strings.ContainsAny(n.digits[last:], "eE"):
		n.doubtful = n.digits[last]
	default:
		n.decimal = n.digits[last]
	}
	return n, true
}

// leadingMinus rewrites the other ways to show a negative number: −5, (5) and 5-.
func leadingMinus(cell string) string {
	if inner, ok := strings.CutSuffix(cell, ")"); ok && cell[0] == '(' {
		return "-" + inner[1:]
	}
	if number, ok := strings.CutSuffix(cell, "-"); ok {
		return "-" + number
	}
	return strings.Replace(cell, "−", "-", 1)
}

// survey counts a cell's commas and points, finds the last, and reports whether it has digits,
// and nothing else but those marks and a sign.
func survey(cell string) (marks, last int, plain bool) {
	last, plain = -1, true
	digits := false
	for i := range len(cell) {
		switch c := cell[i]; {
		case c >= '0' && c <= '9':
			digits = true
		case c == '.' || c == ',':
			marks, last = marks+1, i
		case c != '-' || i > 0:
			plain = false
		}
	}
	return marks, last, plain && digits
}

func otherMark(mark byte) byte { return '.' + ',' - mark }

// value reads the numeral with a decimal mark, which is 0 only if it has no mark at all.
func (n numeral) value(decimal byte) float64 {
	digits := n.digits
	if decimal == ',' {
		digits = strings.Replace(strings.ReplaceAll(digits, ".", ""), ",", ".", 1)
	} else if strings.IndexByte(digits, ',') >= 0 {
		digits = strings.ReplaceAll(digits, ",", "")
	}
	value, err := strconv.ParseFloat(digits, 64)
	if err != nil {
		return math.NaN()
	}
	return value
}

// IsNumber reports whether a cell is a number, with or without a unit.
func IsNumber(cell string) bool {
	_, ok := scan(cell)
	return ok
}

// CountNumbers returns how many of the cells are numbers.
func CountNumbers(cells []string) (count int) {
	for _, cell := range cells {
		if IsNumber(strings.TrimSpace(cell)) {
			count++
		}
	}
	return count
}

// Number reads a lone value, in which a single comma or point is the decimal mark. It is NaN if there is none.
func Number(cell string) float64 {
	n, ok := scan(strings.TrimSpace(cell))
	if !ok {
		return math.NaN()
	}
	return n.value(n.decimal | n.doubtful)
}

// tally counts the cells that show each mark to be the decimal one.
type tally struct{ points, commas int }

func (t *tally) add(mark byte) {
	switch mark {
	case '.':
		t.points++
	case ',':
		t.commas++
	}
}

// only returns the mark if just one was seen.
func (t tally) only() byte {
	switch {
	case t.points > 0 && t.commas == 0:
		return '.'
	case t.commas > 0 && t.points == 0:
		return ','
	}
	return 0
}

// Column reads a column of numbers. A value such as 1,234 follows decimal if that is "." or ",",
// and else what the rest of the table shows. If that shows nothing, it is an error.
func (s *Sheet) Column(column int, decimal string) (Numbers, error) {
	numbers := Numbers{Values: make([]float64, len(s.Rows)), Units: map[int]string{}}
	var certain, doubtful tally
	var doubts []int
	for i := range s.Rows {
		n, ok := scan(s.Rows[i].Cell(column))
		if !ok {
			numbers.Values[i] = math.NaN()
			continue
		}
		if n.unit != "" {
			numbers.Units[i] = n.unit
		}
		if n.doubtful != 0 {
			doubts = append(doubts, i)
		}
		certain.add(n.decimal)
		doubtful.add(n.doubtful)
		numbers.Values[i] = n.value(n.decimal | n.doubtful)
	}
	if len(doubts) == 0 {
		return numbers, nil
	}
	mark := s.decimalMark(decimal, certain, doubtful)
	if first := s.Rows[doubts[0]]; mark == 0 {
		return numbers, fmt.Errorf("line %d: %s may have a decimal mark or a thousands mark; say which is the decimal one with --decimal . or --decimal ,",
			first.Line, first.Cell(column))
	} else if mark != doubtful.only() {
		for _, i := range doubts {
			n, _ := scan(s.Rows[i].Cell(column))
			numbers.Values[i] = n.value(mark)
		}
	}
	return numbers, nil
}

// decimalMark settles a column's doubtful numbers, or returns 0.
func (s *Sheet) decimalMark(stated string, certain, doubtful tally) byte {
	typed := doubtful.only()
	switch {
	case stated != "":
		return stated[0]
	case typed != 0 && typed == certain.only(), typed != 0 && s.Separator == 0:
		return typed
	}
	var all, grouped tally
	for _, row := range s.Rows[:min(len(s.Rows), 2000)] {
		for _, cell := range row.Cells {
			if n, ok := scan(cell); ok {
				all.add(n.decimal)
				if marks, _, _ := survey(n.digits); marks > 1 {
					grouped.add(n.decimal)
				}
			}
		}
	}
	switch {
	case grouped.only() != 0:
		return grouped.only()
	case typed == all.only(), typed == '.' && all.commas == 0 && s.Separator != ';':
		return typed
	case certain == tally{} && doubtful.points+doubtful.commas > len(s.Rows)*9/10 && (all == tally{} || typed == '.'):
		return typed // a whole column given to the millimetre
	case typed == ',' && s.Separator == ',' && all.only() == '.':
		return '.'
	}
	return 0
}
