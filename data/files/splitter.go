package files

import (
	"bufio"
	"encoding/csv"
	"errors"
	"math/bits"
	"strings"
	"unicode"

	"hitung/data"
	"hitung/data/lanes"
)

// each visits the piece's records.
func (p piece) each(separator rune, visit func(row) error) error {
	for s := p.splitter(separator); s.start < len(s.text); {
		line := s.next
		if err := s.read(); err != nil {
			return err
		}
		if err := visit(row{line, s.cells}); err != nil {
			return err
		}
	}
	return nil
}

// A splitter cuts text into records. Fields are slices of the text unless something
// in them must be respelt. A record that is not plainly sound goes to encoding/csv.
type splitter struct {
	text        string
	start, next int // the position and the line of the record to come
	separator   byte
	cells       []string // used again for each record

	// stops has a bit for each separator, quote and line feed that is still to come in the window of text from base.
	stops uint64
	base  int

	kept     textArena
	spelling []byte
	source   strings.Reader
	buffer   bufio.Reader
	hard     *csv.Reader // reads buffer, which reads source
}

// window is how many bytes are searched at once.
const window = 64

func (p piece) splitter(separator rune) *splitter {
	s := &splitter{text: p.text, next: p.line, separator: byte(separator)}
	s.seek(0)
	return s
}

// read puts the next record in cells.
func (s *splitter) read() error {
	if s.split() {
		return nil
	}
	return s.readHard()
}

func (s *splitter) seek(start int) { s.start, s.base, s.stops = start, start, s.stopsFrom(start) }

// stopsFrom searches a window. The text is taken to end in line feeds.
func (s *splitter) stopsFrom(base int) uint64 {
	text := s.text[min(base, len(s.text)):]
	if len(text) < window {
		text += strings.Repeat("\n", window)
	}
	text = text[:window]
	separators := uint64(s.separator) * lanes.Ones
	in := func(w uint64) uint64 {
		low := w & lanes.Lows
		others := (low ^ separators + lanes.Lows) & (low ^ '"'*lanes.Ones + lanes.Lows) & (low ^ '\n'*lanes.Ones + lanes.Lows)
		return lanes.Bits(^(others | w) & lanes.Tops)
	}
	return in(lanes.Eight(text)) | in(lanes.Eight(text[8:16]))<<8 | in(lanes.Eight(text[16:24]))<<16 | in(lanes.Eight(text[24:32]))<<24 |
		in(lanes.Eight(text[32:40]))<<32 | in(lanes.Eight(text[40:48]))<<40 | in(lanes.Eight(text[48:56]))<<48 | in(lanes.Eight(text[56:64]))<<56
}

// nextStop takes the next stop.
func (s *splitter) nextStop() (at int, c byte) {
	for s.stops == 0 {
		s.base += window
		s.stops = s.stopsFrom(s.base)
	}
	at, s.stops = s.base+bits.TrailingZeros64(s.stops), s.stops&(s.stops-1)
	if at >= len(s.text) {
		return len(s.text), '\n'
	}
	return at, s.text[at]
}

// takeSimple adds the fields that end at a separator within the window, bare or in quotes with no stop
// inside, and returns where the next starts. It calls nothing, so that all it needs stays in registers.
func (s *splitter) takeSimple(start int) int {
	text, stops, base, separator := s.text, s.stops, s.base, s.separator
	cells, n := s.cells[:cap(s.cells)], len(s.cells)
	for ; stops != 0 && uint(n) < uint(len(cells)); stops &= stops - 1 {
		at := base + bits.TrailingZeros64(stops)
		if uint(at) >= uint(len(text)) {
			break
		}
		if text[at] == separator {
			cells[n], n, start = text[start:at], n+1, at+1
			continue
		}
		later := stops & (stops - 1)
		end := base + bits.TrailingZeros64(later)
		if at != start || text[at] != '"' || later&(later-1) == 0 || end+1 >= len(text) || text[end] != '"' || text[end+1] != separator {
			break
		}
		cells[n], n, start, stops = text[at+1:end], n+1, end+2, later&(later-1)
	}
	s.cells, s.stops = s.cells[:n], stops
	return start
}

// split reads the next record, and reports false unless each field is bare or is rightly wrapped in quotes.
func (s *splitter) split() bool {
	s.cells = s.cells[:0]
	start, breaks, plain := s.start, 0, true
	for {
		start = s.takeSimple(start)
		at, c := s.nextStop()
		cell := s.text[start:at]
		switch {
		case len(s.cells) >= data.MaxColumns, c == '"' && at > start:
			return false
		case c == '\n':
			cell = strings.TrimSuffix(cell, "\r")
		}
		for escaped := false; c == '"'; { // a doubled quote closes the field and opens it again
			for at, c = s.nextStop(); c != '"'; at, c = s.nextStop() {
				if at == len(s.text) {
					return false
				}
				if c == '\n' {
					breaks, plain, escaped = breaks+1, false, escaped || s.text[at-1] == '\r'
				}
			}
			end := at
			cell = s.text[start+1 : end]
			at, c = s.nextStop()
			switch {
			case at > end+1 && (c != '\n' || s.text[end+1:at] != "\r"):
				return false
			case c == '"':
				plain, escaped = false, true
			case escaped:
				cell = s.unescaped(cell)
			}
		}
		s.cells, start = append(s.cells, cell), at+1
		if c == '\n' {
			break
		}
	}
	if !plain && someOpenWithSpace(s.cells) { // which encoding/csv trims
		return false
	}
	s.start, s.next = start, s.next+1+breaks
	return true
}

func someOpenWithSpace(cells []string) bool {
	for _, cell := range cells {
		if cell != "" && !isGraphic(cell[0]) && strings.TrimLeftFunc(cell, unicode.IsSpace) != cell {
			return true
		}
	}
	return false
}

// unescaped returns the inside of a quoted field with each doubled quote single, and each line break a line feed.
func (s *splitter) unescaped(field string) string {
	spelling, n := append(s.spelling[:0], field...), 0
	for i := 0; i < len(field); i, n = i+1, n+1 {
		if c := field[i]; c == '"' || c == '\r' && strings.HasPrefix(field[i+1:], "\n") {
			i++
		}
		spelling[n] = field[i]
	}
	s.spelling = spelling
	return s.kept.keep("", spelling[:n])
}

// readHard reads one record with encoding/csv. A quote inside a bare field,
// as in 5" disk, is text; a quoted field that never closes is refused.
func (s *splitter) readHard() error {
	rest := s.text[s.start:]
	if line, _, _ := strings.Cut(rest, "\n"); !strings.Contains(line, `"`) { // only its length was in the way
		return &Error{Fault: TableTooLarge}
	}
	read := func(text string, lazy bool) ([]string, int, error) {
		s.source.Reset(text)
		s.buffer.Reset(&s.source)
		if s.hard == nil {
			s.hard = csv.NewReader(&s.buffer)
			s.hard.Comma, s.hard.TrimLeadingSpace = rune(s.separator), s.separator > ' '
			s.hard.ReuseRecord, s.hard.FieldsPerRecord = true, -1
		}
		s.hard.LazyQuotes = lazy
		before := s.hard.InputOffset()
		cells, err := s.hard.Read()
		return cells, int(s.hard.InputOffset() - before), err
	}
	cells, n, err := read(rest, false)
	if errors.Is(err, csv.ErrBareQuote) {
		cells, _, err = read(rest[:n], true)
	}
	switch {
	case err != nil:
		return &Error{Fault: OpenQuote, Line: s.next}
	case len(cells) > data.MaxColumns:
		return &Error{Fault: TableTooLarge}
	}
	s.cells, s.next = append(s.cells[:0], cells...), s.next+strings.Count(rest[:n], "\n")
	s.seek(s.start + n)
	return nil
}
