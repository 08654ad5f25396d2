package files

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"hitung/data"
)

// A row is one line of a grid. Its cells are the file's own text, untrimmed.
// A number that a workbook stores as a number starts with storedMark.
type row struct {
	line  int
	cells []string
}

// storedMark opens a cell whose dot is decimal beyond doubt. No valid UTF-8 holds this byte.
const storedMark = "\xff"

// at returns the tidied text of a cell, which may lie past the row's end.
func (r row) at(column int) string {
	if column >= len(r.cells) {
		return ""
	}
	return tidy(r.cells[column])
}

// filled returns the positions, from lo up to hi, of the cells that hold something.
func (r row) filled(lo, hi int) []int {
	positions := make([]int, 0, max(0, min(hi, len(r.cells))-lo))
	for j := lo; j < min(hi, len(r.cells)); j++ {
		if !isBlank(r.cells[j]) {
			positions = append(positions, j)
		}
	}
	return positions
}

func (r row) isEmpty() bool {
	return !slices.ContainsFunc(r.cells, func(cell string) bool { return !isBlank(cell) })
}

// apartFrom reports whether an empty line lies between an earlier row, whose cells may hold line breaks, and r.
func (r row) apartFrom(earlier row) bool {
	return r.line > earlier.line+1+strings.Count(strings.Join(earlier.cells, ""), "\n")
}

// shown returns a cell as the user sees it.
func shown(cell string) string { return strings.TrimPrefix(tidy(cell), storedMark) }

// count returns how many of the items pass the test.
func count[T any](items []T, test func(T) bool) int {
	n := 0
	for _, item := range items {
		if test(item) {
			n++
		}
	}
	return n
}

func median[T cmp.Ordered](values []T) T { return slices.Sorted(slices.Values(values))[len(values)/2] }

// A block is a run of rows that can be read, and read again, apart from the others.
type block struct {
	most int // it has no more rows than this
	// each visits the rows in order. It may put a row's cells in the spare capacity of the batch, to save copying them.
	each func(b *batch, visit func(row) error) error
	text string // in which most cells lie, if there is one
}

// blocksOf makes blocks of rows that are already in memory.
func blocksOf(rows []row) []block {
	var blocks []block
	for part := range slices.Chunk(rows, 1<<15) {
		blocks = append(blocks, block{most: len(part), each: func(_ *batch, visit func(row) error) error {
			for _, r := range part {
				if err := visit(r); err != nil {
					return err
				}
			}
			return nil
		}})
	}
	return blocks
}

// An area is a merged cell: lines top to bottom and columns left to right, inclusive.
type area struct{ top, bottom, left, right int }

// A grid is a sheet or a text file as cells. The rules of layout look at its
// first and last rows only, so the middle of a long text is never held as rows.
type grid struct {
	head      []row   // without the empty rows; all rows, unless there is a middle
	middle    []block // may be empty
	tail      []row   // what follows the middle
	empty     int     // how many rows of empty cells were left out
	merged    []area
	dates     map[int]*shownDates // of a worksheet, by column
	separator rune                // 0 for a worksheet
	omit      func(line int) bool // if not nil, the rows that count in the layout and the totals, and are then left out
	quoted    bool                // its first two lines open with a quote
	notes     []Note              // on how the text was split
}

// sampleRows is how many of the first rows decide the layout.
const sampleRows = 200

// table applies the rules to the grid.
func (g *grid) table(ctx context.Context, o Options) (*data.Table, []Note, error) {
	if len(g.head) == 0 {
		return nil, nil, &Error{Fault: Empty}
	}
	if o.Header != NoHeader {
		g.addRowNames()
	}
	l, err := findLayout(g, o)
	if err != nil {
		return nil, nil, err
	}
	g.head = g.head[l.start:]
	notes := slices.Concat(g.notes, l.notes, g.fillMerged(l))

	last := g.last()
	var closing []row
	if o.Footer == nil {
		kept, below, told, err := l.cutBelow(g.head, *last, o.Below)
		if err != nil {
			return nil, nil, err
		}
		end := l.remarksStart(kept)
		*last, closing, notes = kept[:end], slices.Concat(kept[end:], below), append(notes, told...)
	} else {
		end := max(0, len(*last)-*o.Footer)
		*last, closing = (*last)[:end], (*last)[end:]
	}
	b, err := readCases(ctx, g, l, o, closing)
	if err != nil {
		return nil, nil, err
	}
	notes = append(notes, b.notes...)
	slices.SortStableFunc(notes, func(a, b Note) int { return cmp.Compare(a.Change, b.Change) })
	for i := range notes {
		n := &notes[i]
		n.Text, n.As = strings.Clone(strings.TrimPrefix(n.Text, storedMark)), strings.Clone(n.As)
	}
	return b.table, notes, nil
}

// last returns the list that holds the grid's last rows.
func (g *grid) last() *[]row {
	if len(g.middle) == 0 {
		return &g.head
	}
	return &g.tail
}

// fillMerged gives the value of a cell merged down the table to each of its rows.
func (g *grid) fillMerged(l *layout) []Note {
	count, budget := 0, MaxSheetCells // true merges do not overlap, so they never use it up
	for _, a := range g.merged {
		i, found := slices.BinarySearchFunc(g.head, a.top, func(r row, line int) int { return r.line - line })
		if !found || a.bottom == a.top || a.left < l.lo || a.left >= l.hi || g.head[i].at(a.left) == "" {
			continue
		}
		count++
		for k := i + 1; k < len(g.head) && g.head[k].line <= a.bottom && budget > 0; k++ {
			r := &g.head[k]
			short := max(0, a.left+1-len(r.cells))
			r.cells = append(r.cells, make([]string, short)...)
			r.cells[a.left] = g.head[i].cells[a.left]
			budget -= 1 + short
		}
	}
	return counter{count: count}.notes(FilledMerged)
}
