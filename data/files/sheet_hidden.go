package files

import (
	"cmp"
	"slices"

	"hitung/data"
)

func (b *sheetBuilder) hideRow(line int) {
	if b.hiddenRows == nil {
		b.hiddenRows = map[int]bool{}
	}
	if line <= maxSheetRows {
		b.hiddenRows[line] = true
	}
}

// hideColumns marks the columns from first to last, counted from 0.
func (b *sheetBuilder) hideColumns(first, last int) {
	b.hiddenColumns = append(b.hiddenColumns, [2]int{first, last})
}

// applyHidden tells of the hidden rows and columns that hold something. If skip is true it takes the
// columns out. The rows stay for [grid.omit], since the totals below may count them.
func (b *sheetBuilder) applyHidden(skip bool) []Note {
	rows, columns := Note{Change: KeptHiddenRows}, Note{Change: KeptHiddenColumns}
	width := 0
	for _, r := range b.rows {
		width = max(width, len(r.cells))
		if b.hiddenRows[r.line] {
			rows.Count, rows.Line = rows.Count+1, cmp.Or(rows.Line, r.line)
		}
	}
	hidden := b.hiddenOf(width)
	for j, filled := range b.filledAmong(hidden) {
		if filled {
			columns.Count, columns.Text = columns.Count+1, cmp.Or(columns.Text, data.ColumnLetters(j))
		}
	}
	if skip {
		rows.Change, columns.Change = SkippedHiddenRows, SkippedHiddenColumns
		b.dropColumns(hidden)
		b.rows = slices.DeleteFunc(b.rows, row.isEmpty)
	}
	return slices.DeleteFunc([]Note{rows, columns}, func(n Note) bool { return n.Count == 0 })
}

// hiddenOf says which of so many columns are hidden.
func (b *sheetBuilder) hiddenOf(width int) []bool {
	slices.SortFunc(b.hiddenColumns, func(a, b [2]int) int { return a[0] - b[0] })
	hidden, j := make([]bool, width), 0
	for _, span := range b.hiddenColumns {
		for j = max(j, span[0]); j <= span[1] && j < width; j++ {
			hidden[j] = true
		}
	}
	return hidden
}

// filledAmong says which of the chosen columns have a cell.
func (b *sheetBuilder) filledAmong(chosen []bool) []bool {
	if !slices.Contains(chosen, true) {
		return nil
	}
	filled := make([]bool, len(chosen))
	for _, r := range b.rows {
		for j, cell := range r.cells {
			filled[j] = filled[j] || chosen[j] && cell != ""
		}
	}
	return filled
}

// dropColumns closes the sheet up over the hidden columns, as the screen does.
func (b *sheetBuilder) dropColumns(hidden []bool) {
	visibleBefore := make([]int, len(hidden)+1)
	var visible []int
	for j, is := range hidden {
		if !is {
			visible = append(visible, j)
		}
		visibleBefore[j+1] = len(visible)
	}
	place := func(column int) int { return visibleBefore[min(column, len(hidden))] }
	var merged []area
	for _, a := range b.merged {
		left, right := place(a.left), place(a.right+1)-1
		if left > right {
			continue
		}
		merged = append(merged, area{a.top, a.bottom, left, right})
		// A merged cell still shows its text when its first column is hidden.
		i, found := slices.BinarySearchFunc(b.rows, a.top, func(r row, line int) int { return r.line - line })
		if found && hidden[a.left] && a.left < len(b.rows[i].cells) {
			r, to := &b.rows[i], visible[left]
			r.cells = append(r.cells, make([]string, max(0, to+1-len(r.cells)))...)
			r.cells[to] = r.cells[a.left]
		}
	}
	b.merged = merged
	dates := map[int]*shownDates{}
	for k, j := range visible {
		dates[k] = b.dates[j]
	}
	b.dates = dates
	for i, r := range b.rows {
		kept := r.cells[:place(len(r.cells))]
		for k := range kept {
			kept[k] = r.cells[visible[k]]
		}
		b.rows[i].cells = kept
	}
}
