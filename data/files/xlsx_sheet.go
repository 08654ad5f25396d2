package files

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"

	"hitung/data/lanes"
)

// An xlsxSheet is a worksheet while it is read.
type xlsxSheet struct {
	book          *xlsxBook
	builder       *sheetBuilder
	line, column  int // of the last cell, both from 1
	value, inline []byte
	kept          textArena
}

func (x *xlsxSheet) readTag(s *xmlScanner) {
	if !s.opens {
		return
	}
	b := x.builder
	switch string(s.name) {
	case "c":
		x.readCell(s)
		x.readUsualCells(s)
	case "row":
		x.openRow(s)
		x.readUsualCells(s)
	case "col":
		if s.flag("hidden") {
			b.hideColumns(s.whole([]byte(s.attribute("min")))-1, s.whole([]byte(s.attribute("max")))-1)
		}
	case "pane":
		b.saved = x.book.own && s.attribute("ySplit") == "1"
	case "mergeCell":
		from, to, _ := bytes.Cut([]byte(s.attribute("ref")), []byte(":"))
		left, top := cutColumn(from)
		right, bottom := cutColumn(to)
		if left > 0 && right >= left {
			b.merged = append(b.merged, area{s.whole(top), s.whole(bottom), left - 1, right - 1})
		}
	}
}

func (x *xlsxSheet) openRow(s *xmlScanner) {
	x.line, x.column = x.line+1, 0
	hidden := false
	for name, value, ok := s.nextAttribute(); ok; name, value, ok = s.nextAttribute() {
		switch string(name) {
		case "r":
			x.line = s.whole(value)
		case "hidden":
			hidden = isTrue(string(value))
		}
	}
	b := x.builder
	if hidden {
		b.hideRow(x.line)
	}
	if b.saved && x.line == b.unbroken+1 {
		b.unbroken++
	}
}

// cutColumn takes the letters off a reference such as AB12, and returns their column, from 1.
func cutColumn(reference []byte) (column int, line []byte) {
	const mostLetters = 4 // one more than any column has
	i := 0
	for ; i < min(len(reference), mostLetters) && reference[i]|0x20-'a' < 26; i++ {
		column = 26*column + int(reference[i]|0x20-'a') + 1
	}
	return column, reference[i:]
}

// A valueType says what the value of an .xlsx cell is.
type valueType uint8

const (
	numberValue valueType = iota
	sharedValue           // the position of a shared string
	truthValue
	dateValue // in ISO 8601
	textValue // or an error's name
)

func typeOfValue(name []byte) valueType {
	switch string(name) {
	case "", "n":
		return numberValue
	case "s":
		return sharedValue
	case "b":
		return truthValue
	case "d":
		return dateValue
	}
	return textValue
}

func (x *xlsxSheet) readCell(s *xmlScanner) {
	x.column++
	kind, style := numberValue, 0
	for name, value, ok := s.nextAttribute(); ok; name, value, ok = s.nextAttribute() {
		switch string(name) {
		case "r":
			x.column, _ = cutColumn(value)
		case "s":
			style = s.whole(value)
		case "t":
			kind = typeOfValue(value)
		}
	}
	if s.closes {
		return
	}
	x.value, x.inline = x.value[:0], x.inline[:0]
	formula := false
	for depth := s.depth; s.inside(depth); {
		switch {
		case !s.opens && string(s.name) == "v":
			x.value = s.appendText(x.value, s.before)
		case !s.opens && string(s.name) == "t":
			x.inline = s.appendText(x.inline, s.before)
		case s.opening("is"):
			x.inline = appendRuns(x.inline, s)
		case s.opening("f"):
			formula = true
		}
	}
	x.setCell(s, kind, style, x.value, x.inline, formula)
}

func (x *xlsxSheet) setCell(s *xmlScanner, kind valueType, style int, value, inline []byte, formula bool) {
	var cell string
	switch {
	case len(inline) > 0 && (kind == textValue || len(value) == 0): // of a value and a string, the type says which counts
		cell = unescaped(x.kept.keep("", inline))
	case len(value) > 0:
		cell = x.cell(s, kind, style, value)
	case formula && kind != textValue:
		x.builder.unsaved++
	}
	s.stop(x.builder.set(x.line, x.column-1, cell))
}

// cell returns what a value stands for.
func (x *xlsxSheet) cell(s *xmlScanner, kind valueType, style int, value []byte) string {
	saved := x.builder.saved
	switch kind {
	case textValue:
		return unescaped(x.kept.keep("", value))
	case sharedValue:
		i := s.whole(value)
		if i >= len(x.book.strings) {
			s.fail()
			return ""
		}
		return x.book.strings[i]
	case truthValue:
		if saved {
			return strconv.FormatBool(isTrue(string(value)))
		}
		return truth(isTrue(string(value)))
	case dateValue:
		return x.book.styles.format(style).isoCell(string(value))
	}
	format := x.book.styles.format(style)
	if saved && format.kind != dateFormat {
		format = &numberFormat{kind: exactFormat}
	}
	cell, ok := format.writtenCell(bytes.TrimSpace(value), &x.kept)
	if !ok {
		s.fail()
	}
	return cell
}

// readUsualCells reads on while cells are spelt just as Excel, LibreOffice and openpyxl
// spell nearly all, which is several times as fast as going through their tags.
func (x *xlsxSheet) readUsualCells(s *xmlScanner) {
	for s.err == nil && s.depth > 0 {
		m := markup(s.window)
		if !m.skip(`<c r="`) {
			return
		}
		column, rest := cutColumn(m)
		m = rest
		m.digits()
		style, kind := 0, numberValue
		if m.skip(`" s="`) {
			style = m.digits()
		}
		if m.skip(`" t="`) {
			kind = typeOfValue(m.text('"'))
		}
		var value, inline []byte
		sound := m.skip(`"/>`)
		switch {
		case sound:
		case m.skip(`"><v>`):
			value = m.text('<')
			sound = m.skip(`</v></c>`)
		case m.skip(`"><is><t>`):
			inline = m.text('<')
			sound = m.skip(`</t></is></c>`)
		}
		if !sound {
			return
		}
		s.window, x.column = m, column
		x.setCell(s, kind, style, value, inline, false)
	}
}

// markup is XML that is read from the left.
type markup []byte

func (m *markup) skip(prefix string) bool {
	if len(*m) < len(prefix) || string((*m)[:len(prefix)]) != prefix {
		return false
	}
	*m = (*m)[len(prefix):]
	return true
}

// digits reads a short whole number.
func (m *markup) digits() (n int) {
	const most = 8
	rest, i := *m, 0
	for ; i < min(len(rest), most) && rest[i]-'0' <= 9; i++ {
		n = 10*n + int(rest[i]-'0')
	}
	*m = rest[i:]
	return n
}

// text reads up to a character, or to the first entity or byte that is not ASCII.
func (m *markup) text(end byte) []byte {
	rest, i := *m, 0
	for ; i+8 <= len(rest); i += 8 {
		w := binary.LittleEndian.Uint64(rest[i:])
		if stops := lanes.Equal(w, end) | lanes.Equal(w, '&') | w&lanes.Tops; stops != 0 {
			i += bits.TrailingZeros64(stops) / 8
			break
		}
	}
	*m = rest[i:]
	return rest[:i]
}
