package table

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"plotsphere/sphere/work"
)

// Split cuts text into rows, at the separator that sets the most numbers free.
func Split(ctx context.Context, text string) (*Sheet, error) {
	separator := separator(text)
	if separator == ' ' {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	const pieceBytes = 1 << 18
	return split(ctx, text, separator, pieceBytes)
}

// piece is a run of whole lines, which one core splits.
type piece struct {
	Sheet
	text      string
	above     int  // lines
	multiline bool // a quoted cell goes on past the end of a line
	err       error
}

func split(ctx context.Context, text string, separator rune, pieceBytes int) (*Sheet, error) {
	rows := make([]Row, strings.Count(text, "\n")+1)
	var pieces []piece
	for rest, above := text, 0; rest != ""; {
		end := min(pieceBytes, len(rest))
		line, _, found := strings.Cut(rest[end:], "\n")
		if end += len(line); found {
			end++
		}
		pieces = append(pieces, piece{Sheet: Sheet{Separator: separator, Rows: rows[above:above]}, text: rest[:end], above: above})
		rest, above = rest[end:], above+strings.Count(rest[:end], "\n")
	}
	if err := work.Each(ctx, len(pieces), func(i int) { pieces[i].err = pieces[i].read(ctx) }); err != nil {
		return nil, err
	}
	if len(pieces) > 1 && slices.ContainsFunc(pieces, func(p piece) bool { return p.multiline }) { // it may have been cut in two
		return split(ctx, text, separator, len(text))
	}
	sheet, err := &Sheet{Separator: separator, Rows: rows[:0]}, error(nil)
	for _, p := range pieces {
		sheet.Rows, err = append(sheet.Rows, p.Rows...), cmp.Or(err, p.err)
	}
	return sheet, err
}

func (p *piece) read(ctx context.Context) error {
	in := csv.NewReader(strings.NewReader(p.text))
	in.Comma, in.FieldsPerRecord, in.LazyQuotes, in.TrimLeadingSpace = p.Separator, -1, true, p.Separator != '\t'
	for ctx.Err() == nil {
		cells, err := in.Read()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		line, _ := in.FieldPos(0)
		if lastLine, _ := in.FieldPos(len(cells) - 1); lastLine > line || strings.Contains(cells[len(cells)-1], "\n") {
			if p.multiline = true; swallowsRows(cells, p.Separator) {
				return fmt.Errorf("line %d opens a quotation mark that runs into the rows below; close or remove it", p.above+line)
			}
		}
		switch last := &cells[len(cells)-1]; {
		case p.Separator == ' ' && *last == "":
			cells = cells[:len(cells)-1]
		case p.Separator != ',': // a spreadsheet that took the file for comma-separated pads it with commas
			*last = strings.TrimRight(*last, ",")
		}
		p.add(p.above+line, cells)
	}
	return nil
}

// swallowsRows reports whether a cell of several lines holds what look like rows of the table.
func swallowsRows(cells []string, separator rune) bool {
	for _, cell := range cells {
		if _, rest, ok := strings.Cut(cell, "\n"); ok {
			for line := range strings.Lines(rest) {
				if CountNumbers(strings.Split(line, string(separator))) >= 3 {
					return true
				}
			}
		}
	}
	return false
}

func separator(text string) rune {
	const sampleLines = 300
	var lines []string
	for line := range strings.Lines(text) {
		if lines = append(lines, line); len(lines) == sampleLines {
			break
		}
	}
	best, most := ',', 0.0
	for _, candidate := range "\t;,| " {
		score := separatorScore(lines, candidate)
		if score > most {
			best, most = candidate, score
		}
	}
	return best
}

// separatorScore counts the numbers that a separator sets free, and trebles that if it also
// cuts a line of names into as many cells as a line of numbers.
func separatorScore(lines []string, separator rune) (score float64) {
	names, data := map[int]bool{}, map[int]bool{} // by their count of cells
	for _, line := range lines {
		cells := strings.Split(strings.ReplaceAll(line, `"`, ""), string(separator))
		if separator == ' ' {
			cells = strings.Fields(line)
		}
		if len(cells) < 2 {
			continue
		}
		numbers := CountNumbers(cells)
		score += float64(numbers) + 0.01 // the little settles a table with no numbers
		if numbers == 0 {
			names[len(cells)] = true
		} else if numbers > 1 {
			data[len(cells)] = true
		}
	}
	if separator == ' ' { // spaces also stand beside other separators, and in titles
		return score / 1.5
	}
	for count := range names {
		if data[count] && count > 2 {
			return 3 * score
		}
	}
	return score
}
