package files

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// A layout says where in a grid the table is.
type layout struct {
	start  int      // the position in the grid's head of the first row of data
	lo, hi int      // the table lies in these columns, of which some may be empty
	names  []string // by position in the grid; empty for an unnamed column
	fields int      // how many fields a line of text may have; 0 in a worksheet
	// header is the header row if no row of data could equal it, and otherwise has no cells.
	header  row
	heading []row // the rows that hold the names, unless copies of them are to be kept
	guarded bool  // the first name has a guard, which says that the file is to be read as it stands
	notes   []Note
}

// A run is a range of columns between empty ones.
type run struct {
	lo, hi      int
	first, last int // the positions of its first and last filled rows
}

// findRuns splits the columns at those that are empty. A row with one filled
// cell may be a title, which can stand anywhere and so joins nothing.
func findRuns(rows []row) []run {
	var used, usedAlone []bool
	for _, r := range rows {
		filled, marks := r.filled(0, len(r.cells)), &used
		if len(filled) == 1 {
			marks = &usedAlone
		}
		*marks = append(*marks, make([]bool, max(0, len(r.cells)-len(*marks)))...)
		for _, j := range filled {
			(*marks)[j] = true
		}
	}
	if used == nil {
		used = usedAlone
	}
	var runs []run
	for j, isUsed := range used {
		if isUsed && (j == 0 || !used[j-1]) {
			runs = append(runs, run{lo: j, first: -1})
		}
		if isUsed {
			runs[len(runs)-1].hi = j + 1
		}
	}
	for k := range runs {
		u := &runs[k]
		for i, r := range rows {
			if len(r.filled(u.lo, u.hi)) > 0 {
				u.last = i
				if u.first < 0 {
					u.first = i
				}
			}
		}
	}
	return runs
}

// mainRun returns the position of the table among the runs: the leftmost that
// is at least half as tall as the tallest, and has two columns if any such has.
func mainRun(runs []run) int {
	tallest := 0
	for _, u := range runs {
		tallest = max(tallest, u.last-u.first)
	}
	tall := func(u run) bool { return 2*(u.last-u.first) >= tallest }
	if k := slices.IndexFunc(runs, func(u run) bool { return tall(u) && u.hi-u.lo > 1 }); k >= 0 {
		return k
	}
	return slices.IndexFunc(runs, tall)
}

// findLayout finds the header and the table's columns from the first rows.
func findLayout(g *grid, o Options) (*layout, error) {
	rows, skipped := g.head, 0
	for _, line := range slices.Backward(o.HeaderLines) {
		skipped = slices.IndexFunc(rows, func(r row) bool { return r.line == line })
		if skipped < 0 {
			return nil, &Error{Fault: NoSuchLine, Line: line}
		}
	}
	rows = rows[skipped:min(len(rows), skipped+sampleRows)]
	runs := findRuns(rows)
	main := mainRun(runs)
	s := &sample{rows: rows, lo: runs[main].lo, hi: runs[main].hi, merged: map[int][]area{}}
	for _, a := range g.merged {
		s.merged[a.top] = append(s.merged[a.top], a)
	}
	l := &layout{lo: s.lo, hi: s.hi}

	var top, end int // the header is rows[top:end]
	switch {
	case len(o.HeaderLines) > 0:
		end = 1 + slices.IndexFunc(rows, func(r row) bool { return r.line == o.HeaderLines[len(o.HeaderLines)-1] })
		if end == 0 {
			return nil, &Error{Fault: NoSuchLine, Line: o.HeaderLines[len(o.HeaderLines)-1]}
		}
	case o.Header == NoHeader:
		top = s.skipTitles()
		end = top
	default:
		top = s.skipTitles()
		end = s.headerEnd(top)
	}
	if end == top+1 {
		verdict := s.judge(top)
		switch asked := o.Header == HasHeader || len(o.HeaderLines) > 0; {
		case verdict == surelyNames && o.Header != HasHeader && !strings.HasPrefix(rows[top].cells[0], guard):
			l.header = rows[top]
		case verdict == looksLikeData && !asked:
			return nil, cmp.Or(s.tooManyFields(top, g.separator), &Error{Fault: MissingHeader, Line: rows[top].line})
		case verdict == numberNames && !asked:
			l.notes = append(l.notes, Note{Change: NumberHeader, Line: rows[top].line})
		}
	}
	l.start, l.names = skipped+end, s.names(top, end)
	if end > top {
		_, l.guarded = unguardName(rows[top].cells[0], 0)
	}
	if o.Header == FindHeader && len(o.HeaderLines) == 0 && !l.guarded {
		l.names[l.lo] = cmp.Or(l.names[l.lo], s.stubName(top))
		l.skipSubheadings(s, top, end)
	}
	if o.Header != HasHeader {
		l.heading = rows[top:end]
	}
	l.widen(s, runs, main, top, o)
	if g.separator != 0 {
		l.fields = s.fieldCount(top, end)
		l.hi = max(l.lo+1, min(l.hi, l.fields))
	}
	l.names = append(l.names, make([]string, max(0, l.hi-len(l.names)))...)
	if top > 0 {
		l.notes = append(l.notes, Note{Change: SkippedTitle, Count: top, Line: rows[top].line})
	}
	if end-top > 1 && len(o.HeaderLines) == 0 {
		longest := slices.MaxFunc(l.names[l.lo:l.hi], func(a, b string) int { return strings.Count(a, " ") - strings.Count(b, " ") })
		l.notes = append(l.notes, Note{Change: JoinedHeader, Count: end - top, Line: rows[top].line, As: longest})
	}
	return l, nil
}

// skipSubheadings moves the table's start past the rows that remark on the header, which is s.rows[top:end].
func (l *layout) skipSubheadings(s *sample, top, end int) {
	count := s.subheadingEnd(end) - end
	if count == 0 {
		return
	}
	l.start += count
	first, header := s.rows[end], s.rows[top].line
	l.notes = append(l.notes, Note{Change: SkippedSubheading, Count: count, Line: first.line, Text: l.opening(first), Header: header})
}

// widen takes in the runs that are more of the same table behind a spacer
// column: they have new names on the header's row and end on the table's last.
func (l *layout) widen(s *sample, runs []run, main, top int, o Options) {
	bottom := l.closingStart(s.rows[:runs[main].last+1]) - 1
	taken := map[string]bool{}
	take := func(u run) {
		l.lo, l.hi = min(l.lo, u.lo), max(l.hi, u.hi)
		for _, j := range s.rows[top].filled(u.lo, u.hi) {
			taken[s.rows[top].at(j)] = true
		}
	}
	belongs := func(u run) bool {
		named := s.rows[top].filled(u.lo, u.hi)
		return o.Beside || len(named) > 0 && u.last >= bottom && u.last <= runs[main].last &&
			(o.Header == NoHeader || !slices.ContainsFunc(named, func(j int) bool { return taken[s.rows[top].at(j)] }))
	}
	take(runs[main])
	for k := main + 1; k < len(runs) && belongs(runs[k]); k++ {
		take(runs[k])
	}
	for k := main - 1; k >= 0 && belongs(runs[k]); k-- {
		take(runs[k])
	}
}

// uniqueNames names each unnamed field by its position, as V3, and numbers a
// name that is taken, as Nilai_2.
func uniqueNames(fields []*field) []Note {
	taken, next := map[string]bool{}, map[string]int{}
	for _, f := range fields {
		taken[f.name] = true
	}
	var notes []Note
	for k, f := range fields {
		was := f.name
		next[was]++
		if was != "" && next[was] == 1 {
			f.name = strings.Clone(was)
			continue
		}
		stem := cmp.Or(was, "V"+strconv.Itoa(k+1))
		for f.name = stem; taken[f.name]; next[stem]++ {
			f.name = stem + "_" + strconv.Itoa(max(2, next[stem]))
		}
		next[stem] = max(1, next[stem]-1)
		taken[f.name] = true
		notes = append(notes, Note{Change: NamedColumn, Column: f.name, Text: was})
	}
	return notes
}
