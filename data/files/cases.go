package files

import (
	"cmp"
	"context"
	"maps"
	"slices"
)

// readCases reads the rows under the header. If some turn out to be titles or
// totals, it reads the others again, since one such row can change what a
// column holds. closing are the rows already cut from the end.
func readCases(ctx context.Context, g *grid, l *layout, o Options, closing []row) (*body, error) {
	b := &body{grid: g, layout: l, options: o}
	if err := b.read(ctx); err != nil {
		return nil, err
	}
	ending := Note{Change: SkippedClosing, Count: len(closing)}
	if len(closing) > 0 {
		ending.Line, ending.Text = closing[0].line, l.opening(closing[0])
	}
	var notes []Note
	sift := o.Footer == nil && !b.isLiteral()
	skip := map[int]bool{}
	if sift {
		notes = b.findNonCases(skip, &ending)
	}
	if g.omit != nil {
		for row := range b.table.Rows {
			if line := b.tally.lineOf(row); g.omit(line) {
				skip[line] = true
			}
		}
	}
	if err := b.readWithout(ctx, skip); err != nil {
		return nil, err
	}
	if sift && g.omit != nil { // SUBTOTAL adds up only the rows that a filter shows
		notes = append(notes, b.findNonCases(skip, &ending)...)
		if err := b.readWithout(ctx, skip); err != nil {
			return nil, err
		}
	}
	if sift {
		notes = append(notes, b.doubtTotals(len(closing))...)
	}
	if ending.Count > 0 {
		notes = append(notes, ending)
	}
	b.notes = append(b.notes, notes...)
	if err := cmp.Or(b.checkDates(), b.doubt); err != nil {
		return nil, err
	}
	b.readDates()
	b.veil()
	return b, nil
}

// readWithout reads the rows again if more lines are to be skipped than were.
func (b *body) readWithout(ctx context.Context, skip map[int]bool) error {
	if len(skip) == len(b.skip) {
		return nil
	}
	*b = body{grid: b.grid, layout: b.layout, options: b.options, skip: maps.Clone(skip), grouping: b.signs() & (dotGroups | commaGroups)}
	return b.read(ctx)
}

// isLiteral reports whether a guard says that every row is a case, as it does in a file from [WriteCSV].
func (b *body) isLiteral() bool {
	return b.layout.guarded || slices.ContainsFunc(b.fields, func(f *field) bool { return f.guarded })
}

// findNonCases adds the lines of titles and totals to skip, and returns the notes on them.
// Those that end the table are added to the note on its ending.
func (b *body) findNonCases(skip map[int]bool, ending *Note) []Note {
	s := newSieve(b.table)
	s.titles = b.findTitles(s)
	sums := findSums(s, b.table)
	for _, row := range slices.Concat(s.titles, sums) {
		skip[b.tally.lineOf(row)] = true
	}
	end := s.rows
	for end > 0 && skip[b.tally.lineOf(end-1)] {
		end--
	}
	if end < s.rows {
		ending.Count, ending.Line, ending.Text = ending.Count+s.rows-end, b.tally.lineOf(end), s.label(end)
	}
	var notes []Note
	tell := func(change Change, rows []int) {
		if n, _ := slices.BinarySearch(rows, end); n > 0 {
			notes = append(notes, Note{Change: change, Count: n, Line: b.tally.lineOf(rows[0]), Text: s.label(rows[0])})
		}
	}
	tell(SkippedSections, s.titles)
	tell(SkippedSubtotals, sums)
	return notes
}

// doubtTotals tells of a closing row that claims to be a total and was kept. cut rows came after the grid's last.
func (b *body) doubtTotals(cut int) []Note {
	l, rows, skip := b.layout, *b.grid.last(), b.skip
	if len(rows) == 0 || skip[rows[len(rows)-1].line] {
		return nil
	}
	closing := rows[l.closingStart(rows):]
	claims := func(r row) bool { return totalRole(l.opening(r)) != noRole && slices.ContainsFunc(r.cells, isNumber) }
	i := slices.IndexFunc(closing, claims)
	if i < 0 || skip[closing[i].line] {
		return nil
	}
	return []Note{{Change: KeptClosing, Count: len(closing) - i + cut, Line: closing[i].line, Text: l.opening(closing[i])}}
}
