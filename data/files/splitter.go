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

// each visits the piece's records. The slice of cells is used again for the next.
func (p piece) each(separator rune, visit func(row) error) error {
	return p.eachAfter(new([]string), separator, visit)
}

// eachAfter is each, with the cells of a record in the spare capacity of a list, if that has any.
func (p piece) eachAfter(list *[]string, separator rune, visit func(row) error) error {
	for s := p.splitter(separator); s.start < len(s.text); {
		if cap(*list) > len(*list) {
			s.cells = (*list)[len(*list):]
		}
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

	cells   []string // used again for each record
	breaks  int      // how many line feeds they hold
	doubled bool     // one holds a quote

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
	low := in(lanes.Eight(text)) | in(lanes.Eight(text[8:16]))<<8 | in(lanes.Eight(text[16:24]))<<16 | in(lanes.Eight(text[24:32]))<<24
	top := in(lanes.Eight(text[32:])) | in(lanes.Eight(text[40:]))<<8 | in(lanes.Eight(text[48:]))<<16 | in(lanes.Eight(text[56:]))<<24
	return low | top<<32
}

// advance moves to the next window with a stop.
//
//go:noinline
func (s *splitter) advance() {
	for s.stops == 0 {
		s.base += window
		s.stops = s.stopsFrom(s.base)
	}
}

// nextStop takes the next stop, which is the end of the text at the latest.
func (s *splitter) nextStop() int {
	if s.stops == 0 {
		s.advance()
	}
	at := s.base + bits.TrailingZeros64(s.stops)
	s.stops &= s.stops - 1
	return at
}

// takeSimple adds the fields that end at a separator, bare or in quotes with no stop inside, and
// returns where the next starts. Its inner loop calls nothing, so that all it needs stays in registers.
func (s *splitter) takeSimple(start int) int {
	for {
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
			if text[at] != '"' || at != start || later&(later-1) == 0 {
				break
			}
			end := base + bits.TrailingZeros64(later)
			if end+1 >= len(text) || text[end] != '"' || text[end+1] != separator {
				break
			}
			cells[n], n, start, stops = text[at+1:end], n+1, end+2, later&(later-1)
		}
		s.cells, s.stops = s.cells[:n], stops
		if stops != 0 {
			return start
		}
		s.advance()
	}
}

// split reads the next record, and reports false unless each field is bare or is rightly wrapped in quotes.
func (s *splitter) split() bool {
	s.cells, s.breaks, s.doubled = s.cells[:0], 0, false
	for start := s.start; len(s.cells) < data.MaxColumns; {
		start = s.takeSimple(start)
		at := s.nextStop()
		cell := s.text[start:at]
		switch {
		case s.endsLine(at):
			cell = strings.TrimSuffix(cell, "\r")
		case s.text[at] != '"':
		case at > start:
			return false
		default:
			cell, at = s.takeQuoted(at + 1)
			if at < 0 {
				return false
			}
		}
		s.cells, start = append(s.cells, cell), at+1
		if !s.endsLine(at) {
			continue
		}
		if len(s.cells) > data.MaxColumns || (s.doubled || s.breaks > 0) && someOpenWithSpace(s.cells) { // which encoding/csv trims
			return false
		}
		s.start, s.next = start, s.next+1+s.breaks
		return true
	}
	return false
}

func (s *splitter) endsLine(at int) bool { return at == len(s.text) || s.text[at] == '\n' }

// takeQuoted reads the field that has opened with a quote before from. Within it, a doubled quote
// is one and a line break is a line feed. It returns the stop that ends it, or -1 if it is not sound.
func (s *splitter) takeQuoted(from int) (cell string, stop int) {
	text, spelling := s.text, s.spelling[:0]
	for {
		at := s.nextStop()
		switch {
		case at == len(text):
			return "", -1
		case text[at] == '\n':
			s.breaks++
			if text[at-1] == '\r' {
				spelling, from = append(append(spelling, text[from:at-1]...), '\n'), at+1
			}
		case text[at] == '"':
			stop = s.nextStop()
			switch {
			case stop > at+1 && (!s.endsLine(stop) || text[at+1:stop] != "\r"):
				return "", -1
			case stop < len(text) && text[stop] == '"':
				spelling, from, s.doubled = append(spelling, text[from:stop]...), stop+1, true
			case len(spelling) == 0:
				return text[from:at], stop
			default:
				s.spelling = append(spelling, text[from:at]...)
				return s.kept.keep("", s.spelling), stop
			}
		}
	}
}

func someOpenWithSpace(cells []string) bool {
	for _, cell := range cells {
		if cell != "" && !isGraphic(cell[0]) && strings.TrimLeftFunc(cell, unicode.IsSpace) != cell {
			return true
		}
	}
	return false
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
