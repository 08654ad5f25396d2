package value

import (
	"cmp"
	"slices"
	"sync"

	"hitung/data"
	"hitung/data/work"
	"hitung/dsl/report"
	"hitung/dsl/words"
)

// A Grouping divides a table's rows by the cells of some of its columns.
type Grouping struct {
	Group []int32 // each row's group; nil if some rows are in none
	Count int
	Keys  []*report.Series

	// Members gives each group's rows. They are listed when first asked for, as sums and counts need no list.
	Members func() [][]int
	sizes   func() []int32
}

// NewGrouping makes the Grouping in which each row has the given group.
func NewGrouping(group []int32, count int, keys []*report.Series) *Grouping {
	return &Grouping{
		Group: group, Count: count, Keys: keys,
		Members: sync.OnceValue(func() [][]int { return data.Members(group, count) }),
		sizes:   sync.OnceValue(func() []int32 { return data.Sizes(group, count) }),
	}
}

// Within returns the same groups with only the rows that are kept.
func (g *Grouping) Within(kept []bool) *Grouping {
	members := Each(g.Members(), func(rows []int) []int {
		return slices.DeleteFunc(slices.Clone(rows), func(row int) bool { return !kept[row] })
	})
	sizes := Each(members, func(rows []int) int32 { return int32(len(rows)) })
	return &Grouping{Count: g.Count, Keys: g.Keys, Members: func() [][]int { return members }, sizes: func() []int32 { return sizes }}
}

// GroupBy divides t's rows by the named columns, in order of first appearance. Without names, all are one group.
func (t *Table) GroupBy(names ...string) *Grouping {
	return t.grouping(data.Groups, names)
}

// ListedBy is [Table.GroupBy] with categories in their own order, as a table lists them.
func (t *Table) ListedBy(names ...string) *Grouping { return t.grouping(data.OrderedGroups, names) }

func (t *Table) grouping(divide func(int, ...*data.Column) ([]int32, int), names []string) *Grouping {
	group, count := divide(t.Rows, Each(names, t.Column)...)
	return NewGrouping(group, count, Each(names, t.Of))
}

// Levels is [Table.ListedBy] for one column, with numbers and dates rising and missing values last.
func (t *Table) Levels(name string) *Grouping {
	g := t.ListedBy(name)
	c := t.Column(name)
	slices.SortStableFunc(g.Members(), func(a, b []int) int {
		x, y := c.At(a[0]), c.At(b[0])
		switch {
		case x.Missing:
			return 1
		case y.Missing:
			return -1
		case c.IsDate():
			return cmp.Compare(x.Label, y.Label)
		}
		return cmp.Compare(x.Number, y.Number)
	})
	for group, rows := range g.Members() {
		for _, row := range rows {
			g.Group[row] = int32(group)
		}
	}
	return g
}

// Firsts returns the first row of each group that has any.
func (g *Grouping) Firsts() []int {
	first := work.Filled(g.Count, -1)
	for row, group := range slices.Backward(g.Group) {
		first[group] = row
	}
	for group := 0; g.Group == nil && group < g.Count; group++ {
		if rows := g.Members()[group]; len(rows) > 0 {
			first[group] = rows[0]
		}
	}
	return slices.DeleteFunc(first, func(row int) bool { return row < 0 })
}

// Where returns the conditions that the rows of a group meet. A nil Grouping has none.
func (g *Grouping) Where(group int) []report.Condition {
	if g == nil {
		return nil
	}
	return Each(g.Keys, func(key *report.Series) report.Condition { return key.Is(key.Column.At(g.Members()[group][0])) })
}

// GroupName says which rows meet the conditions of [Grouping.Where], as in "class = A; year = 2".
func GroupName(where []report.Condition) words.Text {
	stated := func(c report.Condition) words.Text {
		return words.Join(" = ", c.Series.Title(), words.Cell(c.To.Value()))
	}
	return words.Join("; ", Each(where, stated)...)
}

// members is Members, or for a nil Grouping one group of all rows, which is nil.
func (g *Grouping) members() [][]int {
	if g == nil {
		return [][]int{nil}
	}
	return g.Members()
}

// of returns the group of each row of t, which may be another table than the one divided, or -1 for keys that no group has.
func (g *Grouping) of(t *Table) ([]int, error) {
	groups := work.Make[int](t.Rows)
	if g == nil || len(g.Keys) == 0 {
		return groups, nil
	}
	if !slices.ContainsFunc(g.Keys, func(key *report.Series) bool { return t.Column(key.Column.Name) != key.Column }) {
		for row, group := range g.Group {
			groups[row] = int(group)
		}
		return groups, nil
	}
	// With one row of each group above t's, the known groups keep their numbers.
	firsts := g.Firsts()
	keys := make([]*data.Column, len(g.Keys))
	for i, key := range g.Keys {
		own := t.Column(key.Column.Name)
		if own == nil {
			return nil, words.NoColumn.Err(words.Raw(key.Column.Name))
		}
		keys[i] = data.Stack(key.Column.Take(firsts), own)
	}
	stacked, _ := data.Groups(len(firsts)+t.Rows, keys...)
	for row, group := range stacked[len(firsts):] {
		groups[row] = int(group)
		if groups[row] >= len(firsts) {
			groups[row] = -1
		}
	}
	return groups, nil
}
