package files

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"hitung/data/work"
)

// decode returns content as text whose lines end in a line feed. UTF-8 is not
// copied, so whatever outlives the reading must be cloned. counted is the census of its [records].
func decode(content []byte, counted *census, name string) (string, error) {
	decoder := encoding.UTF8Validator
	if name != "" {
		e, err := htmlindex.Get(name)
		if err != nil {
			return "", &Error{Fault: UnknownEncoding, Text: name}
		}
		if e != unicode.UTF8 {
			decoder = e.NewDecoder()
		}
	}
	clean := name == "" && !counted.faulty.Load()
	if !clean && (name != "" || !utf8.Valid(content)) {
		work.Claim(3 * len(content)) // the decoder's buffer grows by copying
		decoded, n, err := transform.Bytes(unicode.BOMOverride(decoder), content)
		if err != nil && bytes.IndexByte(content, 0) < 0 {
			return "", &Error{Fault: NotUTF8, Line: 1 + bytes.Count(content[:n], []byte{'\n'})}
		}
		if err == nil {
			content = decoded
		}
	}
	text := asText(content)
	if !clean && strings.IndexByte(text, 0) >= 0 {
		return "", &Error{Fault: Foreign}
	}
	if start := text[:min(len(text), 1<<16)]; strings.Count(start, "\r") > 2*strings.Count(start, "\n") {
		work.Claim(2 * len(text))
		text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	}
	return text, nil
}

// asText returns content, which it does not copy, without a byte order mark.
func asText(content []byte) string {
	return strings.TrimPrefix(unsafe.String(unsafe.SliceData(content), len(content)), "\ufeff")
}

// records returns a text without the line ends and the end-of-file mark that close it.
func records(text string) string { return strings.TrimRight(text, "\r\n\x1a") }

// A piece is some whole records of a text, and the number of its first line.
type piece struct {
	text string
	line int
}

// blockBytes bounds the size of the pieces that are read in parallel.
var blockBytes = 4 << 20

// cut removes and returns the records that start within the first n bytes.
// A record ends at a line feed with an even count of quotes before it. If
// there is none for a long way, a quote is astray and any line feed will do.
// count gives the marks among the first bytes of a text.
func (p *piece) cut(n int, count func(text string, n int) marks) (piece, error) {
	lineEnd := func(from int) int {
		if i := strings.IndexByte(p.text[from:], '\n'); i >= 0 {
			return from + i + 1
		}
		return len(p.text)
	}
	n = min(n, len(p.text))
	first := lineEnd(n)
	if first-n > MaxLineBytes {
		return piece{}, &Error{Fault: LineTooLong, Line: p.line + strings.Count(p.text[:n], "\n")}
	}
	end, counted := first, count(p.text, first)
	for quotes := counted.quotes; quotes%2 == 1; {
		next := lineEnd(end)
		if next == end || next-first > 1<<18 {
			end = first
			break
		}
		quotes, end = quotes+strings.Count(p.text[end:next], `"`), next
	}
	front := piece{p.text[:end], p.line}
	p.text, p.line = p.text[end:], p.line+counted.lines+strings.Count(p.text[first:end], "\n")
	return front, nil
}

// splitText makes a grid of delimited text. The separator is found if it is 0. counted, if not nil, may spare a second census.
func splitText(ctx context.Context, text string, counted *census, separator rune, namedCSV bool) (*grid, error) {
	s := &spelling{piece: piece{records(text), 1}, counted: counted}
	if m := separatorLine.FindStringSubmatch(s.text[:min(len(s.text), 1<<10)]); m != nil {
		s.piece = piece{s.text[len(m[0]):], 2}
		if named := []rune(m[1])[0]; ValidSeparator(named) {
			separator = cmp.Or(separator, named)
		}
	}
	start := piece{strings.TrimLeft(s.text, "\r\n"), 1}
	sample, err := start.cut(sampleBytes, func(text string, n int) marks { return marksIn(text[:n]) })
	if err != nil {
		return nil, err
	}
	s.separator = separator
	if separator == 0 {
		s.separator = findSeparator(sample)
	}
	s.respell(separator, namedCSV)
	return s.grid(ctx)
}

// grid cuts the text into its first rows, blocks that are read later, and its last rows.
func (s *spelling) grid(ctx context.Context) (*grid, error) {
	g, rest := &grid{separator: s.separator, notes: s.notes}, s.piece
	census := s.census()
	keep := func(rows *[]row, n int) error {
		p, err := rest.cut(n, census.opening)
		if err != nil {
			return err
		}
		return cmp.Or(ctx.Err(), p.each(g.separator, func(r row) error {
			if !r.isEmpty() {
				*rows = append(*rows, row{r.line, slices.Clone(r.cells)})
			} else if len(r.cells) > 1 {
				g.empty++
			}
			return nil
		}))
	}
	// A short text is held whole, so that a second table is found wherever it starts.
	for short := len(s.text) < blockBytes/16; rest.text != "" && (short || len(g.head) < sampleRows); {
		if err := keep(&g.head, 1<<14); err != nil {
			return nil, err
		}
	}
	// The blocks shrink towards the end, so that no core is left with a long one alone.
	for ending := tailBytes(rest.text); len(rest.text) > ending; {
		size := min(max(len(rest.text)/4, blockBytes/8), blockBytes)
		p, err := rest.cut(min(size, len(rest.text)-ending), census.opening)
		if err != nil {
			return nil, err
		}
		most := rest.line - p.line // no more than are needed, or the columns must be closed up afterwards
		if !strings.HasSuffix(p.text, "\n") {
			most++
		}
		g.middle = append(g.middle, block{most: most, text: p.text, each: func(b *batch, visit func(row) error) error {
			return p.eachAfter(&b.cells, g.separator, visit)
		}})
	}
	for rest.text != "" {
		if err := keep(g.last(), blockBytes); err != nil {
			return nil, err
		}
	}
	_, second, _ := strings.Cut(s.sample(), "\n")
	g.quoted = strings.HasPrefix(s.text, `"`) && strings.HasPrefix(second, `"`)
	return g, nil
}

// tailBytes returns the length of the end of text that holds its last filled lines.
func tailBytes(text string) int {
	start := len(strings.TrimRight(text, ",;\t \r\n"))
	for range sampleRows {
		start = max(0, strings.LastIndexByte(text[:start], '\n'))
	}
	return len(text) - start
}
