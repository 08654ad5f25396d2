package value

import (
	"context"
	"maps"
	"slices"

	"hitung/data"
	"hitung/dsl/report"
)

// KeepOnly returns the named columns. What is handed in of the result holds no cell of the others.
func (t *Table) KeepOnly(names []string) *Table { return t.Pick(names, names).dropping() }

// Select is [Table.KeepOnly], except that the working of an earlier step still shows the attributes that it read.
func (t *Table) Select(names []string) *Table {
	return t.pick(picked{from: names, to: names, selected: true}).dropping()
}

// dropping records, in the columns of a table that has just been picked, those that it left behind. It returns t.
func (t *Table) dropping() *Table {
	gone := t.earlierNames(nil)
	if len(gone) == 0 {
		return t
	}
	dropped := t.from.versions(gone)
	for i, s := range t.Series {
		t.Series[i] = s.Without(dropped)
	}
	return t
}

// earlierNames takes columns that are dropped after t. It returns what the table
// before t calls them, with any that t itself drops.
func (t *Table) earlierNames(gone map[string]bool) map[string]bool {
	p, ok := t.stage.(picked)
	if !ok {
		return gone
	}
	earlier := map[string]bool{}
	for _, name := range t.from.Names() {
		earlier[name] = true
	}
	for i, name := range p.from {
		if !gone[p.to[i]] {
			delete(earlier, name)
		}
	}
	return earlier
}

// versions returns the named columns of t, and each as it was in every table before.
func (t *Table) versions(names map[string]bool) *report.Dropped {
	all := &report.Dropped{}
	for ; t != nil; t = t.from {
		for _, s := range t.Series {
			if names[s.Column.Name] {
				all.Columns = append(all.Columns, s)
			}
		}
		if p, ok := t.stage.(picked); ok {
			names = renamed(names, p.to, p.from)
		}
	}
	return all
}

// renamed returns a set of names with each of from changed to its partner in to.
func renamed(names map[string]bool, from, to []string) map[string]bool {
	changed := map[string]bool{}
	maps.Copy(changed, names)
	for _, name := range from {
		delete(changed, name)
	}
	for i, name := range from {
		if names[name] {
			changed[to[i]] = true
		}
	}
	return changed
}

// Remaining returns some, which is rows of whole, without the labels that only the other rows had.
// Listed labels keep their order, and those that no row ever had stay.
func (t *Table) Remaining(whole, some *data.Column) *data.Column {
	if !some.ListsLabels() || t.uncut {
		return some.Tidy()
	}
	had, has := usedLabels(whole), usedLabels(some)
	if slices.Equal(had, has) {
		return some
	}
	codes := slices.Repeat([]int32{data.NoLabel}, len(some.Labels))
	var labels []string
	for code, label := range some.Labels {
		if has[code] || !had[code] {
			codes[code] = int32(len(labels))
			labels = append(labels, label)
		}
	}
	remaining := *some
	remaining.Codes, remaining.Labels = some.Renumber(codes, labels).Codes, labels
	return &remaining
}

func usedLabels(c *data.Column) []bool {
	return Each(c.Counts(), func(rows int) bool { return rows > 0 })
}

type uncutKey struct{}

// Uncut returns a context in which working withholds nothing. It is for a run that nobody sees:
// the one that is compared with what an earlier release showed.
func Uncut(ctx context.Context) context.Context { return context.WithValue(ctx, uncutKey{}, true) }

// IsUncut reports whether working must include what it would otherwise leave out of its blocks.
func IsUncut(ctx context.Context) bool { return ctx.Value(uncutKey{}) != nil }
