package files

import (
	"bytes"
	"cmp"
	"context"
	"regexp"
	"slices"
	"strings"
)

// odsManifest is the part that every OpenDocument file has.
const odsManifest = "META-INF/manifest.xml"

// listODS lists the sheets of an OpenDocument spreadsheet, which all stand in one part.
func listODS(ctx context.Context, parts archive) ([]worksheet, error) {
	err := parts.scan(ctx, odsManifest, func(s *xmlScanner) {
		if s.opening("encryption-data") {
			s.stop(&Error{Fault: Encrypted})
		}
	})
	if err != nil {
		return nil, err
	}
	content, err := parts.unpack("content.xml")
	if err != nil {
		return nil, err
	}
	var (
		sheets       []worksheet
		style        string
		hiddenStyles = map[string]bool{}
		spreadsheet  bool
	)
	s := &xmlScanner{ctx: ctx, window: content}
	for rest := s.window; s.next(); rest = s.window {
		switch {
		case s.opening("style"):
			style = s.attribute("name")
		case s.opening("table-properties"):
			hiddenStyles[style] = s.attribute("display") == "false"
		case s.opening("spreadsheet"):
			spreadsheet = true
		case s.opening("dde-links"): // their tables are no sheets
			s.skip()
		case s.opening("table") && spreadsheet:
			read := func(ctx context.Context, b *sheetBuilder) error {
				return (&odsSheet{builder: b, line: 1}).read(&xmlScanner{ctx: ctx, window: rest})
			}
			sheets = append(sheets, worksheet{s.attribute("name"), hiddenStyles[s.attribute("style-name")], read})
			s.skip()
		}
	}
	if s.err == nil && !spreadsheet {
		return nil, &Error{Fault: Foreign}
	}
	return sheets, s.err
}

// An odsSheet is a sheet while it is read. Its rows, columns and cells each say how often they
// repeat, and the empty ones often fill the whole sheet: those are counted and never made.
type odsSheet struct {
	builder *sheetBuilder
	line    int // of the next row
	columns int // how many have been declared
	text    []byte
	kept    textArena
}

func (o *odsSheet) read(s *xmlScanner) error {
	for s.next() {
		switch {
		case s.opening("table-row"):
			o.readRow(s)
		case s.opening("table-column"):
			first := o.columns
			o.columns = advance(first, repeats(s, "number-columns-repeated"))
			if isCollapsed(s) {
				o.builder.hideColumns(first, o.columns-1)
			}
		case s.opening("shapes"):
			s.skip()
		}
	}
	return s.err
}

func repeats(s *xmlScanner, attribute string) int {
	return max(1, s.whole([]byte(s.attribute(attribute))))
}

// advance adds repeats to a position, which stops just outside every sheet and so cannot overflow.
func advance(position, repeats int) int { return min(position+repeats, maxSheetRows+1) }

// isCollapsed reports whether a row or column was hidden, by hand or by a filter.
func isCollapsed(s *xmlScanner) bool {
	return cmp.Or(s.attribute("visibility"), "visible") != "visible"
}

func (o *odsSheet) readRow(s *xmlScanner) {
	b, line := o.builder, o.line
	count, hidden := repeats(s, "number-rows-repeated"), isCollapsed(s)
	o.line = advance(line, count)
	if s.closes {
		return
	}
	rows, column := len(b.rows), 0
	for depth := s.depth; s.inside(depth); {
		if s.opening("table-cell") || s.opening("covered-table-cell") {
			column = o.readCell(s, line, column)
		}
	}
	if len(b.rows) == rows || s.err != nil {
		return
	}
	s.stop(b.repeatRow(count - 1))
	for i := 0; hidden && i < count && s.err == nil; i++ {
		b.hideRow(line + i)
	}
}

// An odsCell is a cell's attributes.
type odsCell struct {
	kind, value           []byte
	repeats, down, across int
	formula, failed       bool
}

// readCell reads a cell and its repeats, and returns the column after them.
func (o *odsSheet) readCell(s *xmlScanner, line, column int) int {
	c := odsCell{repeats: 1, down: 1, across: 1}
	for name, value, ok := s.nextAttribute(); ok; name, value, ok = s.nextAttribute() {
		switch string(name) {
		case "value-type": // LibreOffice adds a second, which alone tells of an error
			c.kind, c.failed = value, c.failed || string(value) == "error"
		case "value", "date-value", "time-value", "boolean-value", "string-value":
			c.value = value
		case "formula":
			c.formula = true
		case "number-columns-repeated":
			c.repeats = max(1, s.whole(value))
		case "number-rows-spanned":
			c.down = max(1, s.whole(value))
		case "number-columns-spanned":
			c.across = max(1, s.whole(value))
		}
	}
	b := o.builder
	if c.down > 1 || c.across > 1 {
		b.merged = append(b.merged, area{line, advance(line, c.down-1), column, advance(column, c.across-1)})
	}
	o.readParagraphs(s)
	cell := o.cell(s, c)
	if cell == "" && c.formula && c.kind == nil {
		b.unsaved++
	}
	for i := 0; i < c.repeats && s.err == nil && !isBlank(cell); i++ {
		s.stop(b.set(line, column+i, cell))
	}
	return advance(column, c.repeats)
}

// readParagraphs reads the text that the cell shows, without its comments and pictures.
func (o *odsSheet) readParagraphs(s *xmlScanner) {
	o.text = o.text[:0]
	if s.closes {
		return
	}
	for cell := s.depth; s.inside(cell); {
		if !s.opening("p") || s.closes {
			s.skip()
			continue
		}
		if len(o.text) > 0 {
			o.text = append(o.text, '\n')
		}
		for paragraph := s.depth; s.depth >= paragraph && s.next(); {
			o.text = s.appendText(o.text, s.before)
			if s.opening("s") || s.opening("tab") || s.opening("line-break") {
				o.text = append(o.text, ' ') // one stands for any number, as a label's spaces are tidied
			}
		}
	}
}

var truthWords = []string{"TRUE", "FALSE", "BENAR", "SALAH"}

// dateField finds the parts of a date as it is shown.
var dateField = regexp.MustCompile(`\d+|\pL+`)

func (o *odsSheet) cell(s *xmlScanner, c odsCell) string {
	const fieldsOfADay = 3
	var format numberFormat
	switch kind := string(c.kind); {
	case c.failed && !bytes.HasPrefix(o.text, []byte("#")): // such as Err:502
		return "#VALUE!"
	case kind == "boolean", kind == "float" && slices.Contains(truthWords, string(o.text)): // the second is how LibreOffice keeps Excel's
		return truth(isTrue(string(c.value)))
	case kind == "date" && (len(o.text) == 0 || len(dateField.FindAll(o.text, fieldsOfADay)) == fieldsOfADay):
		date := string(s.appendText(nil, c.value))
		if len(o.text) > 0 && !bytes.Contains(o.text, []byte(":")) {
			date, _, _ = strings.Cut(date, "T") // its time is not shown
		}
		return format.isoCell(date)
	case kind == "percentage":
		format.kind = percentFormat
	case kind == "float" && len(o.text) > 1 && o.text[0] == '0' && strings.TrimFunc(string(o.text), isDigit) == "":
		format = numberFormat{kind: paddedFormat, width: len(o.text)}
	case kind == "float", kind == "currency":
	case len(o.text) == 0:
		return string(s.appendText(nil, c.value))
	default: // text, a time, or part of a date such as its month
		return o.kept.keep("", o.text)
	}
	if len(c.value) == 0 {
		return o.kept.keep("", o.text)
	}
	cell, ok := format.writtenCell(c.value, &o.kept)
	if !ok {
		s.fail()
	}
	return cell
}
