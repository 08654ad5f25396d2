package files

import (
	"cmp"
	"slices"
	"strings"

	"hitung/data/work"
)

// A spelling is delimited text and its separator. Text in a rarer dialect is spelt again as
// ordinary CSV, line for line, so that one fast splitter serves all and the lines keep their numbers.
type spelling struct {
	piece
	separator rune
	notes     []Note
	counted   *census
}

// census returns that of the text as it is spelt now.
func (s *spelling) census() *census {
	if s.counted == nil || s.counted.text != s.text {
		s.counted = takeCensus(s.text)
	}
	return s.counted
}

// sampleBytes of a text decide how it is split.
const sampleBytes = 1 << 15

// sample returns the first lines, cut wherever a line ends.
func (s *spelling) sample() string {
	text := strings.TrimLeft(s.text, "\r\n")
	if end := strings.IndexByte(text[min(len(text), sampleBytes):], '\n'); end >= 0 {
		return text[:sampleBytes+end]
	}
	return text
}

// respell brings the text to the ordinary dialect. option is the separator that the
// user gave, or 0. A file that is named as a CSV needs more proof that spaces separate its fields.
func (s *spelling) respell(option rune, namedCSV bool) {
	if option == DoubleColon {
		s.splitAt(separatedBy("::"), 0)
	}
	if opensWithGuard(s.text) || option == DoubleColon {
		return
	}
	switch {
	case option == 0 && s.splitAtColons():
	case (option == 0 || option == ' ') && s.splitAtSpaces(option == ' ', namedCSV):
	case s.separator == '\t' && s.splitAtTabs():
	default:
		restored := option != ';' && s.unwrap(';', ',')
		if !restored && option != ',' {
			s.unwrap(',', ';')
		}
		s.dropSingleQuotes()
	}
}

// opensWithGuard reports whether the first name has a guard, and not an opening quote.
func opensWithGuard(text string) bool {
	if !strings.HasPrefix(text, guard) {
		return strings.HasPrefix(text, `"`+guard)
	}
	name, rest, closed := unquote(firstLine(text))
	spansFields := strings.ContainsAny(strings.ReplaceAll(name, ", ", ""), ",;\t")
	return !closed || spansFields || strings.HasPrefix(text, guard+guard) || rest != "" && !strings.ContainsAny(rest[:1], ",;\t| ")
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return strings.TrimSuffix(line, "\r")
}

// linesPerMisfit says how many lines may have another number of fields than the rest: one in ten.
const linesPerMisfit = 10

// fitWidth returns how many of the first rows are titles, if the others are a table: two rows
// or more, nearly all of one width. Its header may be one field short, as R writes it.
func fitWidth(rows [][]string) (titles, width int, fits bool) {
	if len(rows) < 2 {
		return 0, 0, false
	}
	widths := make([]int, len(rows))
	for i, cells := range rows {
		widths[i] = len(cells)
	}
	width = median(widths[len(widths)/2:])
	titles = slices.Index(widths, width)
	misfits := count(widths[titles:], func(w int) bool { return w != width })
	if titles > 0 && widths[titles-1] == width-1 && (width > 2 || titles == 1) {
		titles--
	}
	return titles, width, width > 1 && titles <= mostTitles && len(rows)-titles > 1 && linesPerMisfit*misfits <= len(rows)
}

// splitAt spells the text with tabs between the lexer's fields. The first lines, which are titles, stay whole.
func (s *spelling) splitAt(l lexer, titles int) {
	text := newText(len(s.text))
	for line := range strings.Lines(s.text) {
		cells, _ := l.fields(line)
		if titles > 0 && !isBlank(line) {
			cells, titles = []string{tidy(line)}, titles-1
		}
		writeFields(text, cells, '\t')
	}
	s.text, s.separator = text.String(), '\t'
}

// newText makes room for a text of about that size.
func newText(size int) *strings.Builder {
	work.Claim(size)
	text := new(strings.Builder)
	text.Grow(size + 1)
	return text
}

func writeFields(text *strings.Builder, cells []string, separator rune) {
	for j, cell := range cells {
		if j > 0 {
			text.WriteRune(separator)
		}
		text.WriteString(quoteCSV(cell))
	}
	text.WriteByte('\n')
}

// splitAtColons takes :: for the separator if it splits the lines evenly, and no commoner one splits the first.
// The titles in a MovieLens file have commas and its genres bars, but not the same number on each line.
func (s *spelling) splitAtColons() bool {
	sample, l := s.sample(), separatedBy("::")
	if !strings.Contains(firstLine(sample), "::") {
		return false
	}
	titles, width, fits := fitWidth(l.rows(sample))
	_, otherWidth, otherFits := fitWidth(separatedBy(string(s.separator)).rows(sample))
	if !fits || otherFits && otherWidth >= width {
		return false
	}
	s.splitAt(l, titles)
	return true
}

// unwrap undoes what a spreadsheet does to a file with the inner separator when it expects the
// outer one: it saves each line as one cell, in quotes if need be, and pads it to the widest row.
func (s *spelling) unwrap(outer, inner rune) bool {
	sample := s.sample()
	first := firstLine(sample)
	if !strings.ContainsRune(first, inner) {
		return false
	}
	quote := s.census().firstQuote()
	wrapped := quote == 0 || quote > 0 && s.text[quote-1] == '\n'
	if !wrapped && !strings.HasSuffix(first, string(outer)) {
		return false
	}
	text, spilt, ok := unwrapped(sample, outer)
	titles, _, fits := fitWidth(separatedBy(string(inner)).rows(text))
	// Decimal commas spill over on most lines, but semicolons that do so are the file's own.
	if !ok || !fits || titles > 0 || outer == ';' && 2*spilt >= strings.Count(text, "\n") || isNumber(firstLine(text)) {
		return false
	}
	if len(sample) < len(s.text) {
		text, _, ok = unwrapped(s.text, outer)
	}
	if !ok || len(text) > len(s.text) {
		return false
	}
	s.text, s.separator = text, inner
	s.notes = append(s.notes, Note{Change: Unwrapped, Text: string(outer)})
	return true
}

// unwrapped joins the cells of each record again, and counts those that had spilt over into a second cell.
func unwrapped(text string, outer rune) (_ string, spilt int, ok bool) {
	lines := newText(len(text))
	all := strings.HasPrefix(text, `"`)
	for s := (piece{text: text}).splitter(outer); s.start < len(text); {
		record := text[s.start:]
		if s.read() != nil {
			return "", 0, false
		}
		cells := s.cells
		line := strings.TrimRight(strings.Join(cells, string(outer)), string(outer))
		if len(line) > len(cells[0]) {
			spilt++
		}
		if record[0] == '"' && !all && !strings.ContainsAny(line, "\"\n"+string(outer)) { // its quotes are its own, as a remark's are
			line = `"` + line + `"`
		}
		lines.WriteString(line + "\n")
	}
	return lines.String(), spilt, true
}

// dropSingleQuotes takes off Weka's quotes, if every one that opens a field also closes it.
func (s *spelling) dropSingleQuotes() {
	quote := s.census().firstApostrophe()
	if quote < 0 {
		return
	}
	before := strings.TrimRight(s.text[:quote], " ")
	if before != "" && !strings.ContainsAny(before[len(before)-1:], "\n"+string(s.separator)) {
		return
	}
	text := newText(len(s.text))
	l, width := separatedBy(string(s.separator)), 0
	for line := range strings.Lines(s.text) {
		cells, sound := l.fields(line)
		if !sound || len(cells) < width && !isBlank(line) {
			return
		}
		width = cmp.Or(width, len(cells))
		writeFields(text, cells, s.separator)
	}
	example := firstLine(s.text[quote:])
	_, rest, closed := unquote(example)
	if closed {
		s.text = text.String()
		s.notes = append(s.notes, Note{Change: SingleQuotes, Text: example[:len(example)-len(rest)]})
	}
}
