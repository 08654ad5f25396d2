package files

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strconv"
	"unicode/utf8"

	"hitung/data/work"
)

// An xmlScanner goes through the tags of a workbook's XML without allocating, since
// encoding/xml takes several times as long as all the rest of loading a sheet.
// It drops namespace prefixes, and checks only that every element is closed.
type xmlScanner struct {
	// The current tag. The slices hold until the next call of next.
	name          []byte
	opens, closes bool // both are true of <a/>
	attributes    []byte
	before        []byte // the markup since the tag before: see appendText
	depth         int    // how many elements are open after it

	ctx    context.Context
	source io.Reader // nil once the window holds the end
	buffer []byte
	window []byte // what has been read and not yet scanned
	tags   int
	err    error
}

func scanXML(ctx context.Context, source io.Reader) *xmlScanner {
	return &xmlScanner{ctx: ctx, source: source}
}

// next moves to the next tag. It returns false when the outermost element has closed, or on an error.
func (s *xmlScanner) next() bool {
	const tagsBetweenChecks = 1 << 12
	if s.tags%tagsBetweenChecks == 0 && s.err == nil {
		s.err = s.ctx.Err()
	}
	if s.err != nil {
		return false
	}
	if s.tags > 0 && s.depth <= 0 {
		s.checkSum()
		return false
	}
	for !s.cutTag() {
		if !s.fill() {
			return false
		}
	}
	s.tags++
	if s.opens {
		s.depth++
	}
	if s.closes {
		s.depth--
	}
	return true
}

// checkSum reads on to the end, where an archive compares a part with its checksum.
func (s *xmlScanner) checkSum() {
	if s.source == nil {
		return
	}
	if _, err := io.Copy(io.Discard, s.source); err != nil {
		s.fail()
	}
}

// fail stops the scan, for content that no sound workbook has.
func (s *xmlScanner) fail() { s.stop(&Error{Fault: Damaged}) }

// stop ends the scan with err, if that is the first error.
func (s *xmlScanner) stop(err error) {
	if s.err == nil {
		s.err = err
	}
}

// fill reads at least as much again as the window holds, so that a long text is searched only a few times.
func (s *xmlScanner) fill() bool {
	const leastBuffer = 64 << 10
	if s.source == nil {
		s.fail()
		return false
	}
	if err := s.ctx.Err(); err != nil {
		s.stop(err)
		return false
	}
	if size := max(leastBuffer, 2*len(s.window)); size > len(s.buffer) {
		s.buffer = work.Make[byte](size)
	}
	end := copy(s.buffer, s.window)
	for end < len(s.buffer) && s.source != nil {
		n, err := s.source.Read(s.buffer[end:])
		end += n
		if errors.Is(err, io.EOF) {
			s.source = nil
		} else if err != nil {
			s.fail()
			return false
		}
	}
	s.window = s.buffer[:end]
	return true
}

// cutTag takes the next tag off the window, if all of it is there.
func (s *xmlScanner) cutTag() bool {
	w := s.window
	start := tagStart(w)
	if start < 0 {
		return false
	}
	i := start + 1
	isEnd := w[i] == '/'
	if isEnd {
		i++
	}
	name := i
	for ; i < len(w) && w[i] > ' ' && w[i] != '>' && w[i] != '/'; i++ {
		if w[i] == ':' {
			name = i + 1
		}
	}
	attributes := i
	for ; i < len(w) && w[i] != '>'; i++ {
		if quote := w[i]; quote == '"' || quote == '\'' {
			i++
			for i < len(w) && w[i] != quote {
				i++
			}
		}
	}
	if i >= len(w) {
		return false
	}
	s.before, s.name, s.attributes, s.window = w[:start], w[name:attributes], w[attributes:i], w[i+1:]
	s.opens, s.closes = !isEnd, isEnd || w[i-1] == '/'
	return true
}

// tagStart returns the position of the first tag, or -1 if more must be read to find one.
func tagStart(markup []byte) int {
	for i := 0; i+1 < len(markup); {
		switch {
		case markup[i] != '<':
			i++
		case markup[i+1] != '!' && markup[i+1] != '?':
			return i
		default:
			_, rest, whole := cutAside(markup[i:])
			if !whole {
				return -1
			}
			i = len(markup) - len(rest)
		}
	}
	return -1
}

// cutAside takes a CDATA section, a comment or a declaration off the front of markup. Only the first has text.
func cutAside(markup []byte) (text, rest []byte, whole bool) {
	if section, ok := bytes.CutPrefix(markup, []byte("<![CDATA[")); ok {
		return bytes.Cut(section, []byte("]]>"))
	}
	end := ">"
	if bytes.HasPrefix(markup, []byte("<!--")) {
		end = "-->"
	}
	_, rest, whole = bytes.Cut(markup, []byte(end))
	return nil, rest, whole
}

// opening reports whether the tag opens an element of that name.
func (s *xmlScanner) opening(name string) bool { return s.opens && string(s.name) == name }

// inside moves to the next tag within the element that left depth elements open, and returns false at its end tag.
func (s *xmlScanner) inside(depth int) bool { return s.next() && s.depth >= depth }

// skip passes over the element that has just opened.
func (s *xmlScanner) skip() {
	if s.closes {
		return
	}
	for depth := s.depth; s.inside(depth); {
	}
}

// nextAttribute takes the next attribute off the tag. The value is as written.
func (s *xmlScanner) nextAttribute() (name, value []byte, ok bool) {
	list := s.attributes
	i, from, to := 0, 0, 0
	for ; i < len(list) && list[i] != '"' && list[i] != '\''; i++ {
		if c := list[i]; c > ' ' && c != '=' && c != ':' {
			if to < i {
				from = i
			}
			to = i + 1
		}
	}
	end := i + 1
	for end < len(list) && list[end] != list[i] {
		end++
	}
	if end >= len(list) {
		return nil, nil, false
	}
	s.attributes = list[end+1:]
	return list[from:to], list[i+1 : end], true
}

// attribute returns the text of the named attribute, or "" if the tag has none.
func (s *xmlScanner) attribute(wanted string) string {
	all := s.attributes
	defer func() { s.attributes = all }()
	for name, value, ok := s.nextAttribute(); ok; name, value, ok = s.nextAttribute() {
		if string(name) == wanted {
			return string(s.appendText(nil, value))
		}
	}
	return ""
}

// flag reports whether the named attribute is true.
func (s *xmlScanner) flag(name string) bool { return isTrue(s.attribute(name)) }

func isTrue(value string) bool { return value == "1" || value == "true" }

// whole reads a count or a position, and fails the scan at anything else.
func (s *xmlScanner) whole(digits []byte) int {
	const mostDigits = 9 // so that it fits any int
	digits = bytes.TrimSpace(digits)
	n := 0
	for _, c := range digits {
		if c-'0' > 9 || len(digits) > mostDigits {
			s.fail()
			return 0
		}
		n = 10*n + int(c-'0')
	}
	return n
}

var xmlEntities = map[string]rune{"amp": '&', "lt": '<', "gt": '>', "quot": '"', "apos": '\''}

// appendText appends the text that markup without tags stands for.
func (s *xmlScanner) appendText(text, markup []byte) []byte {
	if !utf8.Valid(markup) {
		s.fail()
		return text
	}
	for len(markup) > 0 {
		i := 0
		for i < len(markup) && markup[i] != '&' && markup[i] != '<' {
			i++
		}
		text, markup = append(text, markup[:i]...), markup[i:]
		switch {
		case len(markup) == 0:
		case markup[0] == '<':
			section, rest, _ := cutAside(markup)
			text, markup = append(text, section...), rest
		default:
			entity, rest, _ := bytes.Cut(markup[1:], []byte(";"))
			text, markup = utf8.AppendRune(text, s.character(entity)), rest
		}
	}
	return text
}

func (s *xmlScanner) character(entity []byte) rune {
	if r, ok := xmlEntities[string(entity)]; ok {
		return r
	}
	digits, numbered := bytes.CutPrefix(entity, []byte("#"))
	base := 10
	if hex, ok := bytes.CutPrefix(digits, []byte("x")); ok {
		digits, base = hex, 16
	}
	code, err := strconv.ParseUint(string(digits), base, 21)
	if !numbered || err != nil {
		s.fail()
	}
	return rune(code)
}
