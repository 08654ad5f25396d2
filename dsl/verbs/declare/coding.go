package declare

import (
	"slices"
	"strconv"
	"strings"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A coding gives each listed answer a new value: a category, or an item's score.
type coding struct {
	keys []data.Datum // the answers, as they are shown
	code func(old data.Datum) (data.Datum, bool)
}

// keyOf returns the form in which answers are matched: without regard to case and spaces, and 01 or 1.0 as 1.
func keyOf(d data.Datum) string {
	text := strings.Join(strings.Fields(d.String()), " ")
	if x, err := strconv.ParseFloat(text, 64); err == nil && value.Numeric(text) {
		return data.Exact(x)
	}
	return data.Fold(text)
}

// newCoding pairs answers with their new values. A new value also stands for itself, unless it is an answer too.
func newCoding(keys, values []data.Datum) (coding, error) {
	codes := map[string]data.Datum{}
	for i, key := range keys {
		if _, twice := codes[keyOf(key)]; twice {
			return coding{}, listedTwice.Err(words.Quoted(key.String()))
		}
		codes[keyOf(key)] = values[i]
	}
	for _, d := range values {
		if _, taken := codes[keyOf(d)]; !taken {
			codes[keyOf(d)] = d
		}
	}
	return coding{keys, func(old data.Datum) (data.Datum, bool) {
		d, ok := codes[keyOf(old)]
		return d, ok
	}}, nil
}

// singles returns the values of a list or a map, which must be plain.
func singles(items []value.Value) ([]data.Datum, error) {
	cells := make([]data.Datum, len(items))
	for i, item := range items {
		s, ok := item.(value.Scalar)
		if !ok {
			return nil, words.NotCells.Err(item.Type())
		}
		cells[i] = s.Datum
	}
	return cells, nil
}

// convert codes each distinct value once. collect makes a column of the new values.
func (c coding) convert(in *data.Column, collect func(news []data.Datum) *data.Column) value.Converted {
	old := in.AsLabels()
	// The first place is that of a missing cell.
	news, listed := make([]data.Datum, len(old.Labels)+1), make([]bool, len(old.Labels)+1)
	for i := range news {
		answer := data.Nil()
		if i > 0 {
			answer = data.Text(old.Labels[i-1])
		}
		news[i], listed[i] = c.code(answer)
		if !listed[i] {
			news[i], listed[i] = data.Nil(), i == 0
		}
	}
	var out value.Converted
	places, same := make([]int, old.Len()), true
	for row, code := range old.Codes {
		places[row] = int(code) + 1
		if !listed[code+1] {
			out.Outside = append(out.Outside, row)
		}
		same = same && (news[code+1].Missing && code == data.NoLabel || news[code+1] == in.At(row))
	}
	out.Cells = collect(news).Take(places)
	if !same {
		out.Formula = func(cell report.Formula, row int) report.Formula {
			return c.formula(cell, in.At(row), out.Cells.At(row))
		}
	}
	return out
}

// formula is the chain of IFs that codes a cell which holds own and becomes now.
func (c coding) formula(cell report.Formula, own, now data.Datum) report.Formula {
	if own.Kind != data.Number && own.Kind != data.Label {
		cell = report.Do(compute.AsLabel, cell)
	}
	choose := func(key, now data.Datum, otherwise report.Formula) report.Formula {
		test := report.Do(compute.Eq, cell, report.Text(key.String()))
		if key.Missing {
			return report.If(report.Do(compute.IsMissing, cell), report.Const{Datum: now}, otherwise)
		} else if own.Kind == data.Number {
			x, err := strconv.ParseFloat(key.String(), 64)
			if err != nil {
				return otherwise
			}
			test = report.Do(compute.Eq, cell, report.Num(x))
		}
		return report.If(test, report.Const{Datum: now}, otherwise)
	}
	if len(c.keys) > working.NestedChoices {
		return report.Twin{Paper: choose(own, now, report.Missing())}
	}
	var f report.Formula = report.Missing()
	spelledSo := func(key data.Datum) bool { return data.Fold(key.String()) == data.Fold(own.String()) }
	if !now.Missing && !slices.ContainsFunc(c.keys, spelledSo) {
		f = choose(own, now, f)
	}
	for _, key := range slices.Backward(c.keys) {
		if !key.Missing {
			coded, _ := c.code(key)
			f = choose(key, coded, f)
		}
	}
	if blank, ok := c.code(data.Nil()); ok && !blank.Missing {
		f = choose(data.Nil(), blank, f)
	}
	return f
}

// mend offers the answer that a refused one may be a slip for.
func (c coding) mend(refused data.Datum) words.Text {
	return words.SuggestQuoted(refused.String(), value.Each(c.keys, data.Datum.String))
}

// oneOf words what a coding admits.
func (c coding) oneOf() words.Text {
	keys := slices.DeleteFunc(slices.Clone(c.keys), func(key data.Datum) bool { return key.Missing })
	return words.Either(value.Each(keys, value.ShownCell)...)
}

// maxCodes is how many answers a table of codes lists.
const maxCodes = 60

// table lists the answers with their new values, under two headings.
func (c coding) table(caption, newHeading words.Text) *report.Table {
	t := &report.Table{Caption: caption, Header: []words.Text{answerHeading, newHeading}, Stub: 1}
	for _, key := range c.keys[:min(len(c.keys), maxCodes)] {
		now, _ := c.code(key)
		t.Add(report.Words(words.Cell(key)), report.Worth(report.Const{Datum: now}))
	}
	if len(c.keys) > maxCodes {
		t.Footer = words.More.With(words.Int(len(c.keys) - maxCodes))
	}
	return t
}

var (
	listedTwice   = words.Say("{0} is listed twice", "{0} tercantum dua kali")
	answerHeading = words.Say("Value in the data", "Nilai pada data")
)
