package files

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"hitung/data"
)

// A Dialect is a way of writing delimited text.
type Dialect struct {
	Separator byte

	// DecimalComma is for Excel under Indonesian regional settings. As no other program
	// is meant to read the file, every label that Excel would convert is guarded as well.
	DecimalComma bool
}

// appendRow writes a line of a table.
func (d Dialect) appendRow(line []byte, t *data.Table, row int, labels [][]string, gap string) []byte {
	for j, c := range t.Columns {
		switch {
		case c.IsMissing(row):
			line = append(line, gap...)
		case c.Kind == data.Label:
			line = append(line, labels[j][c.Codes[row]]...)
		case d.DecimalComma:
			line = appendWithComma(line, c.Numbers[row], len(t.Columns))
		default:
			line = appendNumber(line, c.Numbers[row])
		}
		line = append(line, d.Separator)
	}
	return append(line[:len(line)-1], '\n')
}

// appendWithComma writes a number of a table with that many columns.
func appendWithComma(line []byte, x float64, columns int) []byte {
	start := len(line)
	line = appendNumber(line, x)
	point := bytes.IndexByte(line[start:], '.')
	if point < 0 {
		return line
	}
	line[start+point] = ','
	if _, found := plain(string(line[start:]), 0); found.any(unsure) {
		line = append(line, '0') // 1,2340 cannot be taken for 1234
	}
	if columns == 1 { // no separator shows that the comma is not one
		return append(slices.Insert(line, start, '"'), '"')
	}
	return line
}

// guards reports whether a label or a name is guarded wherever it stands.
func (d Dialect) guards(text string) bool {
	return mustGuard(text) || d.DecimalComma && convertible(text)
}

// convertible reports whether a spreadsheet would turn a text into a number, a date or a time: 007, 5%, 1-2, 3 Mei, 10:30.
func convertible(text string) bool {
	if !strings.ContainsFunc(text, isDigit) {
		return false
	}
	if _, found, unit := parseNumber(text, 0); found != 0 && !strings.ContainsFunc(unit, unicode.IsLetter) {
		return true
	}
	between := func(r rune) bool { return isDigit(r) || strings.ContainsRune(" .,:/-()", r) }
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), between) {
		if !slices.Contains(dateWords, word) {
			return false
		}
	}
	return true
}

// Where a formula would start in a label that is cut at semicolons, or at commas.
var (
	formulaAfterSemicolon = regexp.MustCompile(`;"?[=+@-]\S|[\r\n]"?=`)
	formulaAfterComma     = regexp.MustCompile(`,"?[=+@-]\S|[\r\n]"?=`)
)

// mustDeclare reports whether the file has to open with a sep= line. A spreadsheet that is set for
// the other separator sees no quotes in mid-line, and would cut a formula out of a label like a;=1+1;b.
func (d Dialect) mustDeclare(t *data.Table) bool {
	formula := map[byte]*regexp.Regexp{',': formulaAfterSemicolon, ';': formulaAfterComma}[d.Separator]
	if formula == nil {
		return false
	}
	hides := func(text string) bool { return strings.ContainsAny(text, "=+@-") && formula.MatchString(text) }
	return slices.ContainsFunc(t.Columns, func(c *data.Column) bool { return hides(c.Name) || slices.ContainsFunc(c.Tidy().Labels, hides) })
}
