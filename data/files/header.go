package files

import (
	"slices"
	"strings"

	"hitung/data"
)

// A sample is the first rows of a grid and the columns in which the table lies.
type sample struct {
	rows     []row
	lo, hi   int
	merged   map[int][]area // by their top line
	verdicts map[int]verdict
}

func (s *sample) filled(i int) []int { return s.rows[i].filled(s.lo, s.hi) }

// skipTitles returns the position of the first row that is not a title. A
// title is narrower than the table, and is one cell, or is a "name: value"
// pair, or is followed by an empty line or by a wider row that is surely the header.
func (s *sample) skipTitles() int {
	counts := make([]int, len(s.rows))
	for i := range s.rows {
		counts[i] = len(s.filled(i))
	}
	width := max(median(counts), median(counts[len(counts)/2:]), 1)
	for i, r := range s.rows[:len(s.rows)-1] {
		filled := s.filled(i)
		switch {
		case len(filled) == 0:
		case s.hi-s.lo == 1 && s.rows[i+1].apartFrom(r) && s.judge(i+1) == surelyNames:
		case len(filled) > 1 && len(filled) <= 4 && strings.HasPrefix(r.at(filled[1]), ":") && !strings.HasPrefix(r.cells[0], guard):
		case len(filled) >= width, s.headerEnd(i) > i+1:
			return i
		case len(filled) == 1 && (width > 2 || filled[0] == s.lo):
		case strings.HasSuffix(r.at(filled[0]), ":"), len(filled) > 1 && strings.HasPrefix(r.at(filled[1]), ":"):
		case s.narrowUntilHeader(i, counts, width):
		default:
			return i
		}
	}
	return slices.Index(counts, slices.Max(counts))
}

// narrowUntilHeader reports whether the narrow rows from i lead to a row as
// wide as the table that is surely a header, or may be one and stands apart.
func (s *sample) narrowUntilHeader(i int, counts []int, width int) bool {
	for k := i + 1; k < min(len(s.rows), i+12); k++ {
		if counts[k] >= width || s.headerEnd(k) > k+1 {
			verdict := s.judge(k)
			apart := s.rows[k].apartFrom(s.rows[k-1]) || 2*counts[i] <= width
			return counts[k] < width || verdict == surelyNames || verdict != looksLikeData && apart && s.judge(i) != surelyNames
		}
	}
	return false
}

// mostTiers is how many rows a header may have.
const mostTiers = 4

// tiersEnd returns the position after a header of three rows or more whose merges were lost, such as
// indicator, year and period. Only its top row may name the first column, and its last names the numbers below.
func (s *sample) tiersEnd(top int) (end int, found bool) {
	end = top + 1
	for end < len(s.rows) && s.rows[end].at(s.lo) == "" && !s.rows[end].apartFrom(s.rows[end-1]) && end-top <= mostTiers {
		end++
	}
	for end-top > 2 && s.isSubheading(end-1) && !s.givesUnits(end-1) {
		end--
	}
	if end-top < 3 || end-top > mostTiers || end == len(s.rows) || s.judge(end-1) < numberNames {
		return 0, false
	}
	isName := func(cell string) bool {
		x, found := plain(cell, 0)
		return found == 0 || data.IsYear(x)
	}
	for i := top + 1; i < end-1; i++ {
		if !s.all(i, isName) {
			return 0, false
		}
	}
	return end, slices.ContainsFunc(s.filled(end-1), func(j int) bool { return s.rows[top].at(j) == "" })
}

// stubName returns the name that a BPS table gives its first column. It stands alone on a
// row, above the table's title, which stands over the second column.
func (s *sample) stubName(top int) string {
	i := top - 1
	for i >= 0 && slices.Equal(s.filled(i), []int{s.lo + 1}) {
		i--
	}
	if i < 0 || i == top-1 || !slices.Equal(s.filled(i), []int{s.lo}) || s.rows[i+1].apartFrom(s.rows[i]) {
		return ""
	}
	return shown(s.rows[i].at(s.lo))
}

// headerEnd returns the position after a header that starts at top. It has
// several rows if cells are merged down from the first, or if the first holds
// parents over the names in the second, as a merged header does once saved as text.
func (s *sample) headerEnd(top int) int {
	parent, bottom, across := s.rows[top], 0, false
	for _, a := range s.merged[parent.line] {
		if a.left >= s.lo && a.left < s.hi {
			bottom, across = max(bottom, a.bottom), across || a.right > a.left
		}
	}
	parents, end := s.filled(top), top+1
	if len(parents) < 2 || end == len(s.rows) {
		return end
	}
	if bottom > parent.line {
		for end < min(len(s.rows), top+mostTiers) && s.rows[end].line <= bottom {
			end++
		}
		return end
	}
	if end, found := s.tiersEnd(top); found {
		return end
	}
	child := s.rows[end]
	spans, alone := 0, 0
	for _, j := range parents {
		if child.at(j) == "" {
			alone++
		} else if parent.at(j+1) == "" && child.at(j+1) != "" {
			spans++
		}
	}
	if child.apartFrom(parent) || spans == 0 || alone == 0 && spans < 2 && !across {
		return end
	}
	switch s.judge(end) {
	case surelyNames, numberNames:
		return end + 1
	case maybeNames:
		if across || alone > 0 && alone+spans == len(parents) && s.recurring(end) == 0 {
			return end + 1
		}
	}
	return end
}

// names joins the header's rows. A parent reaches over the columns that it is merged with or,
// without merges, over those that have names below it, up to the next parent of its own row or a higher one.
func (s *sample) names(top, end int) []string {
	width := s.hi
	for _, r := range s.rows[top:end] {
		width = max(width, len(r.cells))
	}
	names, opened := make([]string, width), make([]bool, width)
	for i := top; i < end; i++ {
		r, reach := s.rows[i], map[int]int{}
		for _, a := range s.merged[r.line] {
			reach[a.left] = a.right
		}
		spreadsOver := func(j int) bool {
			return len(reach) == 0 && slices.ContainsFunc(s.rows[i+1:end], func(below row) bool { return below.at(j) != "" })
		}
		parent, until, spreads := "", 0, false
		for j := range names {
			switch {
			case r.at(j) != "":
				parent, until, spreads, opened[j] = r.name(j), reach[j], spreadsOver(j), true
			case j > until && (!spreads || opened[j] || !spreadsOver(j)):
				parent, spreads = "", false
			}
			if names[j] == "" {
				names[j] = parent
			} else if parent != "" && parent != names[j] {
				names[j] += " " + parent
			}
		}
	}
	return names
}

// name returns a cell of a header as it is meant.
func (r row) name(column int) string {
	if literal, guarded := unguardName(r.cells[column], column); guarded {
		return literal
	}
	return shown(r.at(column))
}

// A verdict says how much a row looks like the names of the columns below it.
type verdict uint8

const (
	looksLikeData verdict = iota
	maybeNames            // nothing speaks against it
	numberNames           // years, or numbers that count the columns
	surelyNames           // a word stands over a column of numbers
)

func (s *sample) judge(i int) verdict {
	if s.verdicts == nil {
		s.verdicts = map[int]verdict{}
	}
	if _, known := s.verdicts[i]; !known {
		s.verdicts[i] = s.weigh(i)
	}
	return s.verdicts[i]
}

func (s *sample) weigh(i int) verdict {
	r, filled := s.rows[i], s.filled(i)
	// A guard on the first name marks a header, but a guarded code is more likely data.
	if name, guarded := unguardName(r.cells[0], 0); guarded {
		if _, found := plain(name, 0); !found.any(code) || len(s.rows) == i+1 || !strings.HasPrefix(s.rows[i+1].at(0), guard+"0") {
			return surelyNames
		}
	}
	var numbers []float64
	years, overNumbers := true, false
	for _, j := range filled {
		name := r.at(j)
		x, found, _ := parseNumber(name, 0)
		mostlyNumbers, mostlyYears := s.below(i, j)
		switch {
		case !mostlyNumbers || isGap(name):
		case !found.any(numeric):
			return surelyNames
		default:
			numbers, overNumbers, years = append(numbers, x), true, years && data.IsYear(x) && !mostlyYears
		}
	}
	recurring := s.recurring(i)
	switch {
	case overNumbers && years, countsColumns(numbers) && (len(numbers) > 3 || recurring < len(numbers)):
		return numberNames
	case overNumbers, recurring == len(filled), recurring > 1 && 2*recurring >= len(filled):
		return looksLikeData
	}
	return maybeNames
}

// below tells what most of the cells under row i are in a column.
func (s *sample) below(i, column int) (mostlyNumbers, mostlyYears bool) {
	cells, numbers, years := 0, 0, 0
	for _, r := range s.rows[i+1:] {
		text := r.at(column)
		x, found, _ := parseNumber(text, 0)
		if found == 0 && isGap(text) {
			continue
		}
		cells++
		if found != 0 {
			numbers++
		}
		if data.IsYear(x) {
			years++
		}
	}
	return 2*numbers > cells, 2*years >= cells
}

// recurring counts the cells of row i that come again in their own column.
func (s *sample) recurring(i int) int {
	return count(s.filled(i), func(j int) bool {
		name := s.rows[i].at(j)
		return slices.ContainsFunc(s.rows[i+1:], func(r row) bool { return strings.EqualFold(r.at(j), name) })
	})
}

func isGap(text string) bool {
	return text == "" || slices.Contains(missingMarks, text) || isAbsent(text)
}

// countsColumns reports whether numbers go 1, 2, 3 or 0, 1, 2, starting again at will.
func countsColumns(numbers []float64) bool {
	if len(numbers) < 3 || numbers[0] != 0 && numbers[0] != 1 || numbers[2] != numbers[0]+2 {
		return false
	}
	for k := 1; k < len(numbers); k++ {
		if numbers[k] != numbers[k-1]+1 && (numbers[k] != 1 || numbers[k-1] < 2 || k == len(numbers)-1) {
			return false
		}
	}
	return true
}

// fieldCount returns how many fields a line may have: as many as the header,
// or more if most lines end in spare separators.
func (s *sample) fieldCount(top, end int) int {
	fields := 0
	for _, r := range s.rows[top:max(end, top+1)] {
		fields = max(fields, len(r.cells))
	}
	spare, longest := 0, fields
	for _, r := range s.rows[end:] {
		if len(r.cells) > fields && len(r.filled(fields, len(r.cells))) == 0 {
			spare, longest = spare+1, max(longest, len(r.cells))
		}
	}
	if 2*spare > len(s.rows)-end {
		return longest
	}
	return fields
}

// tooManyFields explains a header that seems to be missing because the real
// one, being shorter than every line, was taken for a title.
func (s *sample) tooManyFields(top int, separator rune) *Error {
	if top == 0 || separator == 0 {
		return nil
	}
	if want, r := len(s.rows[top-1].cells), s.rows[top]; want > 1 && want < len(r.cells) {
		return &Error{Fault: TooManyFields, Line: r.line, Count: len(r.cells), Want: want, Text: string(separator)}
	}
	return nil
}
