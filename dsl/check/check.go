package check

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A cause is why a finding is one. Its name is the same in every language.
type cause string

const (
	wrong      cause = "wrong"
	blank      cause = "blank"
	missingRow cause = "missing row"
	extraRow   cause = "extra row"
	follows    cause = "follows"
	rounding   cause = "rounding"
	swapped    cause = "swapped"
	logarithm  cause = "logarithm"
	offTotal   cause = "total"
)

// A finding is one wrong cell, or one row too few or too many.
type finding struct {
	row     data.Datum
	rowText words.Text
	line    int
	column  int // -1 for a whole row
	mine    data.Datum
	written data.Datum // mine with any zeros or percent sign that it was typed with
	right   report.Formula
	cause   cause
	why     words.Text
}

func wholeRow(line int, c cause) finding {
	return finding{line: line, column: -1, mine: data.Nil(), cause: c}
}

// maxDiagnosed is how many wrong cells are looked into for their cause.
const maxDiagnosed = 2000

// Against lists what is wrong in mine.
func Against(ctx context.Context, layouts []Answers, mine *value.Table) (*value.Table, error) {
	r, err := bestReview(ctx, layouts, mine)
	if err != nil {
		return nil, err
	}
	return r.result(), nil
}

// bestReview checks mine against the layout that fits it best: the one that
// recognises most of its columns and, of those, finds least wrong.
func bestReview(ctx context.Context, layouts []Answers, mine *value.Table) (*review, error) {
	var best *review
	spelled := map[*data.Column]*data.Column{}
	for _, c := range mine.Columns {
		spelled[c] = mine.Spelled(c.Name)
	}
	for _, a := range layouts {
		p := pair(a, mine.Table)
		if !p.usable() || best != nil && p.matched() < best.matched() {
			continue
		}
		r := &review{pairing: p, spelled: spelled}
		r.align()
		r.compare(ctx)
		if best == nil || p.matched() > best.matched() || len(r.findings) < len(best.findings) {
			best = r
		}
	}
	if best == nil {
		return nil, cmp.Or(ctx.Err(), unrecognised(layouts, mine.Table))
	}
	best.diagnose(ctx)
	return best, ctx.Err()
}

func unrecognised(layouts []Answers, mine *data.Table) error {
	problem := unrecognisedText.Err(words.Names(mine.Names()))
	if len(layouts) == 0 {
		return problem
	}
	return problem.Hint(expectedText.With(usualNames(slices.Concat(layouts[0].Keys, layouts[0].headings()))))
}

// A review is a pairing and what was found in it.
type review struct {
	*pairing
	spelled  map[*data.Column]*data.Column // the student's columns as written, where that is known
	findings []finding
	checked  int // cells
}

func (r *review) compare(ctx context.Context) {
	for i, line := range r.Lines {
		if ctx.Err() != nil {
			return
		}
		if !r.begins(line) {
			continue
		}
		group, row := r.groupOf[i], r.rowOf[i]
		switch {
		case row >= 0:
			for j := range r.Columns {
				if r.Columns[j].Role != Shared {
					r.cell(i, j, row, len(r.Keys))
				}
			}
		case line.Optional:
		case r.Outline && r.rowsOf[group] == nil && (r.detailed() || !line.Total):
			if i == group {
				r.add(wholeRow(i, missingRow), len(r.Keys)-1)
			}
		case r.detailed():
			missing := wholeRow(i, missingRow)
			missing.why = line.Forgotten
			r.add(missing, len(r.Keys))
		}
		// A shared value is worked out from its group's lines, so it comes after them.
		if last := i+1 == len(r.Lines) || r.groupOf[i+1] != group; last && r.rowsOf[group] != nil {
			r.shared(group)
		}
	}
	for _, e := range r.extra {
		f := wholeRow(-1, extraRow)
		f.row, f.rowText = data.Num(float64(e.row+1)), words.Int(e.row+1)
		if e.key != nil && !r.Numbered {
			name := strings.Join(slices.DeleteFunc(slices.Clone(e.key), func(k string) bool { return k == "" }), " / ")
			f.row, f.rowText = data.Text(name), words.Raw(name)
		}
		r.findings = append(r.findings, f)
	}
}

// begins reports whether the student gave any of the part that a line is in.
func (r *review) begins(line Line) bool {
	undivided := len(r.Keys) == 0 || r.Parts == 0
	return undivided || slices.ContainsFunc(line.spelled(r.Parts), func(part string) bool { return r.begun[part] })
}

func (r *review) add(f finding, keys int) {
	f.row, f.rowText = r.name(f.line, keys)
	r.findings = append(r.findings, f)
}

// cell checks one of the student's cells, and names its line by the given number of keys.
func (r *review) cell(line, column, row, keys int) {
	right := r.Lines[line].Cells[column]
	if right == nil || r.columns[column] == nil {
		return
	}
	r.checked++
	mine := r.columns[column].At(row)
	written := mine
	if spelled := r.spelled[r.columns[column]]; spelled != nil && right.Value().Kind == data.Number {
		written = asWritten(mine, spelled.At(row).String(), right.Value().Number)
	}
	if same(written, right.Value(), r.Columns[column].Percent) || mine.Missing && r.Lines[line].Optional {
		return
	}
	f := finding{line: line, column: column, mine: mine, written: written, right: right, cause: wrong}
	if mine.Missing {
		f.cause = blank
	}
	r.add(f, keys)
}

// shared checks the values that a group has once, wherever in it they were typed.
func (r *review) shared(group int) {
	for j, c := range r.columns {
		if c == nil || r.Columns[j].Role != Shared {
			continue
		}
		var typed []data.Datum
		for _, row := range r.rowsOf[group] {
			if line := r.sharer(group, row); line != group {
				r.cell(line, j, row, len(r.Keys))
			} else if d := c.At(row); !d.Missing && !slices.Contains(typed, d) {
				typed = append(typed, d)
				r.cell(group, j, row, len(r.Keys)-1)
			}
		}
		if own := r.sharing(group); typed == nil && len(own) > 0 {
			r.cell(group, j, own[0], len(r.Keys)-1)
		}
	}
}

// sharer returns the line whose shared values belong in one of the student's rows of a group.
func (r *review) sharer(group, row int) int {
	for i := group; i < len(r.Lines) && r.groupOf[i] == group; i++ {
		if r.Lines[i].Rival && r.rowOf[i] == row {
			return i
		}
	}
	return group
}

// sharing returns the student's rows in which a line's shared values may stand.
func (r *review) sharing(line int) []int {
	if r.Lines[line].Rival {
		return []int{r.rowOf[line]}
	}
	group := r.groupOf[line]
	return slices.DeleteFunc(slices.Clone(r.rowsOf[group]), func(row int) bool { return r.sharer(group, row) != group })
}

// typed returns the student's number in a cell of a line.
func (r *review) typed(line, column int) (float64, bool) {
	c := r.columns[column]
	if c == nil {
		return 0, false
	}
	rows := []int{r.rowOf[line]}
	if r.Columns[column].Role == Shared {
		rows = r.sharing(line)
	}
	for _, row := range rows {
		if row < 0 {
			break
		}
		if d := c.At(row); d.Kind == data.Number && !d.Missing {
			return d.Number, true
		} else if sides := readings(d); sides != nil {
			return sides[len(sides)-1].x, true
		}
	}
	return 0, false
}

// diagnose looks for the slip behind each wrong cell.
func (r *review) diagnose(ctx context.Context) {
	if len(r.findings) == 0 {
		return
	}
	all, mistaken := map[report.Formula]data.Datum{}, map[report.Formula]data.Datum{}
	// A cell may be a copy of a quantity, which is what other formulas refer to.
	record := func(into map[report.Formula]data.Datum, f report.Formula, d data.Datum) {
		for ; named(f); f = definition(f) {
			into[f] = d
		}
	}
	for i, line := range r.Lines {
		if ctx.Err() != nil {
			return
		}
		for j, f := range line.Cells {
			if f == nil || f.Value().Kind != data.Number {
				continue
			}
			// Data that was copied exactly changes no retrial.
			if x, ok := r.typed(i, j); ok && (x != f.Value().Number || definition(f) != nil) {
				record(all, f, data.Num(x))
			}
		}
	}
	for _, f := range r.findings {
		if sides := readings(f.written); f.cause == wrong && sides != nil && f.right.Value().Kind == data.Number {
			record(mistaken, f.right, data.Num(sides[len(sides)-1].x))
		} else if f.cause == wrong && f.right.Value().Kind == data.Label {
			record(mistaken, f.right, f.mine)
			record(all, f.right, f.mine)
		}
	}
	for i := range r.findings[:min(len(r.findings), maxDiagnosed)] {
		if f := &r.findings[i]; f.cause == wrong {
			f.cause, f.why = r.slip(f, all, mistaken)
		}
	}
}

func (r *review) slip(f *finding, all, mistaken map[report.Formula]data.Datum) (cause, words.Text) {
	again := func(theirs map[report.Formula]data.Datum, log compute.Op) data.Datum {
		return retrial{theirs, log, map[report.Formula]data.Datum{}}.value(working(f.right))
	}
	gives := func(d data.Datum) bool { return !d.Missing && same(f.written, d, r.Columns[f.column].Percent) }
	if named(working(f.right)) {
		again = func(map[report.Formula]data.Datum, compute.Op) data.Datum { return f.right.Value() }
	}
	misled := again(mistaken, compute.Log2)
	if misled.String() != again(nil, compute.Log2).String() && (gives(misled) || gives(again(all, compute.Log2))) {
		return follows, followsText
	}
	if other := r.swappedWith(f); other != nil {
		return swapped, swappedText.With(words.Raw(r.columns[f.column].Name), words.Raw(other.Name))
	}
	switch {
	case gives(again(nil, compute.Ln)):
		return logarithm, naturalLog
	case gives(again(nil, compute.Log10)):
		return logarithm, commonLog
	case gives(again(all, compute.Log2)):
		return rounding, roundingText
	}
	for _, slip := range r.Lines[f.line].Slips {
		slipped := func(theirs map[report.Formula]data.Datum) data.Datum {
			return retrial{theirs, compute.Log2, map[report.Formula]data.Datum{}}.value(slip.Gives)
		}
		if slip.Column == f.column && (gives(slipped(nil)) || gives(slipped(all))) {
			return cause(slip.Cause), slip.Says
		}
	}
	if why := r.missesTotal(f); why != nil {
		return offTotal, why
	}
	return wrong, nil
}

// swappedWith returns the column whose value stands in the finding's cell, and whose cell holds the finding's.
func (r *review) swappedWith(f *finding) *data.Column {
	row := r.rowOf[f.line]
	for j, other := range r.columns {
		theirs := r.Lines[f.line].Cells[j]
		if j != f.column && other != nil && theirs != nil && row >= 0 && f.right.Value().Kind == data.Number &&
			same(f.mine, theirs.Value(), false) && same(other.At(row), f.right.Value(), false) {
			return other
		}
	}
	return nil
}

// missesTotal says which of the student's own totals a wrong count does not add up to.
func (r *review) missesTotal(f *finding) words.Text {
	if role := r.Columns[f.column].Role; role != Whole && role != Part {
		return nil
	}
	sum, whole, complete := 0.0, 0.0, slices.ContainsFunc(r.Columns, func(h Heading) bool { return h.Role == Whole })
	for j, h := range r.Columns {
		x, ok := r.typed(f.line, j)
		switch h.Role {
		case Part:
			sum, complete = sum+x, complete && ok
		case Whole:
			whole, complete = x, complete && ok
		}
	}
	if complete && !data.Equal(sum, whole) {
		return acrossText.With(words.Num(sum), words.Num(whole))
	}
	total, sum := f.line, 0.0
	for total >= 0 && !r.Lines[total].Total {
		total--
	}
	for i := r.groupOf[f.line]; i < len(r.Lines) && r.groupOf[i] == r.groupOf[f.line]; i++ {
		x, _ := r.typed(i, f.column)
		sum += x
	}
	if total >= 0 {
		if whole, ok := r.typed(total, f.column); ok && !data.Equal(sum, whole) {
			return downText.With(words.Num(sum), words.Num(whole))
		}
	}
	return nil
}

var (
	unrecognisedText = words.Say("the headings of your table, {0}, do not match those of the right one", "judul kolom tabel Anda, yaitu {0}, tidak cocok dengan tabel yang benar")
	expectedText     = words.Say("Use headings such as {0}; rename can change them.", "Gunakan judul seperti {0}; judul dapat diganti dengan rename.")
	followsText      = words.Say("follows from an earlier mistake", "akibat kesalahan sebelumnya")
	roundingText     = words.Say("worked from numbers rounded too early", "dihitung dari angka yang dibulatkan terlalu awal")
	swappedText      = words.Say("the columns {0} and {1} are swapped", "kolom {0} dan {1} tertukar")
	naturalLog       = words.Say("uses the natural logarithm, ln, in place of log base 2", "memakai logaritma natural, ln, bukan log basis 2")
	commonLog        = words.Say("uses the logarithm to base 10 in place of base 2", "memakai logaritma basis 10, bukan basis 2")
	acrossText       = words.Say("the class counts add up to {0}, not the total of {1}", "kasus semua kelas berjumlah {0}, padahal totalnya {1}")
	downText         = words.Say("this attribute's counts add up to {0}, not the total of {1}", "kasus atribut ini berjumlah {0}, padahal totalnya {1}")
)
