package files

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"hitung/data"
)

// A worksheet is one sheet of a workbook of any kind.
type worksheet struct {
	name   string
	hidden bool
	read   func(context.Context, *sheetBuilder) error
}

// An opener lists the sheets of one kind of workbook.
type opener func(ctx context.Context, content []byte) ([]worksheet, error)

// readWorkbook reads the sheet that the options name, or else the first visible one that has data.
func readWorkbook(ctx context.Context, open opener, content []byte, o Options) (*data.Table, []Note, error) {
	sheets, err := open(ctx, content)
	if err != nil {
		return nil, nil, err
	}
	if o.Sheet != "" || o.SheetNumber != 0 {
		var names []string
		for i, s := range sheets {
			if i+1 == o.SheetNumber || strings.EqualFold(tidy(s.name), tidy(o.Sheet)) {
				return s.table(ctx, o)
			}
			names = append(names, s.name)
		}
		return nil, nil, &Error{Fault: NoSuchSheet, Text: cmp.Or(o.Sheet, strconv.Itoa(o.SheetNumber)), Names: names}
	}
	var full, covers []worksheet
	for _, s := range sheets {
		if s.hidden {
			continue
		}
		b := &sheetBuilder{peek: true}
		switch err := s.read(ctx, b); {
		case errors.Is(err, errHasData) && b.isContents(s.name):
			covers = append(covers, s)
		case errors.Is(err, errHasData):
			full = append(full, s)
		case err != nil && len(full) == 0:
			return nil, nil, err
		case len(b.rows) > 0:
			covers = append(covers, s)
		}
	}
	filled := slices.Concat(full, covers)
	if len(filled) == 0 {
		return nil, nil, &Error{Fault: Empty}
	}
	table, notes, err := filled[0].table(ctx, o)
	if len(filled) > 1 {
		n := Note{Change: ChoseSheet, Text: filled[0].name}
		for _, s := range filled[1:] {
			n.Names = append(n.Names, s.name)
		}
		notes = slices.Insert(notes, 0, n)
	}
	return table, notes, err
}

// ContentsTitles are the names, in English and Indonesian, of the sheet that lists the others in a workbook of working.
var ContentsTitles = [...]string{"Contents", "Daftar Isi"}

// isContents reports whether a sheet is named as a list of the others, and opens with that name.
func (b *sheetBuilder) isContents(name string) bool {
	return slices.Contains(ContentsTitles[:], name) && len(b.rows) > 0 && len(b.rows[0].cells) > 0 && b.rows[0].cells[0] == name
}

func (s worksheet) table(ctx context.Context, o Options) (*data.Table, []Note, error) {
	b := new(sheetBuilder)
	if err := s.read(ctx, b); err != nil {
		return nil, nil, err
	}
	slices.SortFunc(b.rows, func(a, b row) int { return a.line - b.line })
	if table := b.savedTable(o); table != nil {
		return table, nil, nil
	}
	notes := b.applyHidden(o.SkipHidden)
	if b.unsaved > 0 {
		notes = append(notes, Note{Change: NoResults, Count: b.unsaved})
	}
	g := &grid{head: b.rows, merged: b.merged, dates: b.dates}
	if text, separator := b.unsplitText(o.Separator); text != "" {
		var err error
		g, err = splitText(ctx, text, nil, separator, true)
		if err != nil {
			return nil, nil, err
		}
		notes = append(notes, Note{Change: SplitColumn, Text: string(separator)})
	}
	if o.SkipHidden && b.hiddenRows != nil {
		g.omit = func(line int) bool { return b.hiddenRows[line] }
	}
	table, more, err := g.table(ctx, o)
	notes = append(notes, more...)
	slices.SortStableFunc(notes, func(a, b Note) int { return cmp.Compare(a.Change, b.Change) })
	return table, notes, err
}

// savedTable returns a table that hitung saved, cell for cell: text is text, and
// none of the rules for other people's sheets apply. It returns nil for any other
// sheet, and if the options ask for some rule.
func (b *sheetBuilder) savedTable(o Options) *data.Table {
	asked := o.Header != FindHeader || o.HeaderLines != nil || o.Footer != nil || o.Missing != nil || o.Labels != nil || o.Numbers != nil
	if !b.saved || asked || len(b.rows) == 0 || b.rows[0].line != 1 || b.unbroken == 0 {
		return nil
	}
	names := b.rows[0].cells
	distinct := slices.Compact(slices.Sorted(slices.Values(names)))
	if distinct[0] == "" || len(distinct) < len(names) || b.unbroken > MaxSheetCells/len(names) {
		return nil
	}
	columns, cells := make([]*data.Column, len(names)), make([]data.Datum, b.unbroken-1)
	for j, name := range names {
		for i := range cells {
			cells[i] = data.Nil()
		}
		for _, r := range b.rows[1:] {
			if r.line <= b.unbroken && j < len(r.cells) && r.cells[j] != "" {
				cells[r.line-2] = savedDatum(r.cells[j])
			}
		}
		columns[j] = data.Collect(strings.Clone(strings.TrimPrefix(name, storedMark)), cells...)
		detach(columns[j].Labels)
		if dates := b.dates[j]; dates.hasAll(columns[j].Labels) {
			columns[j] = columns[j].MapToDates(dates.order, dates.at)
		}
		columns[j].Verbatim = o.NoDates
	}
	return data.NewTable(columns...)
}

func savedDatum(cell string) data.Datum {
	digits, isNumber := strings.CutPrefix(cell, storedMark)
	if !isNumber {
		return data.Text(cell)
	}
	x, _ := strconv.ParseFloat(digits, 64)
	return data.Num(x)
}

// unsplitText returns the sheet as text if each row is one cell with a separator
// in it, which is how Excel opens a CSV file from a region with another separator.
func (b *sheetBuilder) unsplitText(option rune) (string, rune) {
	for _, separator := range []rune{cmp.Or(option, ';'), cmp.Or(option, ',')} {
		isSplit := func(r row) bool { return len(r.cells) > 1 || !strings.ContainsRune(r.cells[0], separator) }
		if len(b.rows) < 2 || slices.ContainsFunc(b.rows, isSplit) {
			continue
		}
		var text strings.Builder
		line := 1
		for _, r := range b.rows {
			text.WriteString(strings.Repeat("\n", r.line-line) + r.cells[0])
			line = r.line
		}
		return text.String(), separator
	}
	return "", 0
}
