package rules

import (
	"slices"
	"strings"
	"unicode"

	"hitung/data"
)

// The marks between the items of a list. The strong ones never stand within a name, as a comma may.
const (
	strongMarks = ";|"
	allMarks    = "," + strongMarks
)

// appendItems appends the names that a cell lists between some marks. A mark within brackets
// separates nothing, and nor does the decimal comma of a name such as "Aqua 1,5 L".
func appendItems(items []string, cell, marks string) []string {
	var isMark [256]bool
	for _, mark := range []byte(marks) {
		isMark[mark] = true
	}
	if marks != "" {
		cell = unwrapped(cell)
	}
	start, depth, lastClosing := 0, 0, strings.LastIndexByte(cell, ')')
	for i, c := range []byte(cell) {
		switch {
		case c == '(' && i < lastClosing:
			depth++
		case c == ')':
			depth = max(0, depth-1)
		case isMark[c] && depth == 0 && !isDecimalComma(cell[start:], i-start):
			items, start = appendName(items, cell[start:i]), i+1
		}
	}
	return appendName(items, cell[start:])
}

// unwrapped returns a list without the brackets around it, or the full stop after it.
func unwrapped(cell string) string {
	cell = strings.TrimSuffix(strings.TrimSpace(cell), ".")
	for _, pair := range [...]string{"{}", "[]", "()"} {
		if len(cell) > 1 && cell[0] == pair[0] && strings.IndexByte(cell, pair[1]) == len(cell)-1 {
			return cell[1 : len(cell)-1]
		}
	}
	return cell
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// isDecimalComma reports whether the mark at a position is a comma within a number that follows a word.
func isDecimalComma(name string, at int) bool {
	between := name[at] == ',' && at > 0 && at+1 < len(name) && isDigit(name[at-1]) && isDigit(name[at+1])
	return between && strings.ContainsFunc(name[:at], unicode.IsLetter)
}

// appendName appends a name without its stray spaces and quotes, unless nothing is left of it.
func appendName(items []string, name string) []string {
	name = strings.TrimSpace(name)
	if n := len(name); n > 1 && name[0] == name[n-1] && (name[0] == '\'' || name[0] == '"') {
		name = strings.TrimSpace(name[1 : n-1])
	}
	if strings.ContainsFunc(name, unicode.IsSpace) {
		name = strings.Join(strings.Fields(name), " ")
	}
	if name == "" || name == "-" {
		return items
	}
	return append(items, name)
}

// commas is the evidence on whether the commas of some cells separate items.
type commas struct {
	cells   int    // that have a comma and no strong mark
	strong  int    // the cells that list several items between strong marks
	example string // a part of a cell with a comma in it
	proven  bool   // each piece of such a part is an item elsewhere
}

func weighCommas(cells []string) (c commas) {
	var alone data.Dictionary
	var parts []string
	var pieces [][]string
	for _, cell := range cells {
		parts = appendItems(parts[:0], cell, strongMarks)
		before := len(pieces)
		for _, part := range parts {
			if listed := appendItems(nil, part, allMarks); len(listed) > 1 {
				pieces, c.example = append(pieces, listed), part
			} else if listed != nil {
				alone.Code(listed[0])
			}
		}
		if len(parts) > 1 {
			c.strong++
		} else if len(pieces) > before {
			c.cells++
		}
	}
	isNew := func(piece string) bool { return alone.Find(piece) == data.NoLabel }
	c.proven = slices.ContainsFunc(pieces, func(listed []string) bool { return !slices.ContainsFunc(listed, isNew) })
	return c
}

func hasStrongMark(cell string) bool { return strings.ContainsAny(cell, strongMarks) }
