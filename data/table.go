// Package data holds the columnar table and the rules for numbers.
//
// A [Table] is a list of [Column] values of one length. Both are immutable
// once built, so tables share columns freely. A [Datum] is one cell. Numbers
// are compared with [Order] or [Compare], and shown with [Format], everywhere.
package data

import (
	"slices"
	"strconv"
	"sync/atomic"

	"hitung/data/work"
)

// MaxCells is the most cells that one table may hold.
const MaxCells = 100_000_000

// MaxColumns is the most columns that one table may hold, as in a worksheet.
const MaxColumns = 16_384

// Fits reports whether a table of this shape is within the limits.
func Fits(rows, columns int) bool {
	return columns <= MaxColumns && rows <= MaxCells/max(columns, 1)
}

// A Table is a list of columns with distinct names and Rows cells each.
type Table struct {
	Columns []*Column
	Rows    int

	lastFound atomic.Int32 // see [Table.Index]
}

// NewTable makes a table of columns that have one length.
func NewTable(columns ...*Column) *Table {
	t := &Table{Columns: columns}
	if len(columns) > 0 {
		t.Rows = columns[0].Len()
	}
	return t
}

// Index returns the position of the named column, or -1. Columns are mostly asked
// for in their order, so in a wide table the search starts where the last one ended.
func (t *Table) Index(name string) int {
	const wide = 128
	isNamed := func(c *Column) bool { return c.Name == name }
	if len(t.Columns) < wide {
		return slices.IndexFunc(t.Columns, isNamed)
	}
	start := min(int(t.lastFound.Load()), len(t.Columns))
	i := start + slices.IndexFunc(t.Columns[start:], isNamed)
	if i < start {
		i = slices.IndexFunc(t.Columns[:start], isNamed)
	}
	t.lastFound.Store(int32(max(i, 0)))
	return i
}

// Column returns the named column, or nil.
func (t *Table) Column(name string) *Column {
	if i := t.Index(name); i >= 0 {
		return t.Columns[i]
	}
	return nil
}

// Names returns the names of the columns in order.
func (t *Table) Names() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}

// UnusedName returns name, with a number after it if it is taken.
func UnusedName(name string, taken []string) string {
	unused := name
	for n := 2; slices.Contains(taken, unused); n++ {
		unused = name + "_" + strconv.Itoa(n)
	}
	return unused
}

// UnusedNames returns the names, with a number after each that is reserved.
func UnusedNames(names []string, reserved ...string) []string {
	unused := slices.Clone(names)
	for i, name := range names {
		if slices.Contains(reserved, name) {
			unused[i] = UnusedName(name, slices.Concat(unused, reserved))
		}
	}
	return unused
}

// Take returns the given rows, counted from 0. See [Column.Take].
func (t *Table) Take(rows []int) *Table {
	taken := &Table{Columns: make([]*Column, len(t.Columns)), Rows: len(rows)}
	for i, c := range t.Columns {
		taken.Columns[i] = c.Take(rows)
	}
	return taken
}

// Sequence returns the row positions 0, 1, ..., n-1.
func Sequence(n int) []int {
	rows := work.Make[int](n)
	work.Pass(n, cellsPerTask, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			rows[i] = i
		}
	})
	return rows
}

// At returns the items at the given positions.
func At[T any](items []T, positions []int) []T {
	some := work.Make[T](len(positions))
	work.Pass(len(positions), cellsPerTask, func(lo, hi int) {
		for i, position := range positions[lo:hi] {
			some[lo+i] = items[position]
		}
	})
	return some
}

// ColumnLetters names a column, counted from 0, as a spreadsheet does: A to Z, then AA.
func ColumnLetters(column int) string {
	const alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	if column < len(alphabet) {
		return alphabet[column : column+1]
	}
	return ColumnLetters(column/26-1) + ColumnLetters(column%26)
}
