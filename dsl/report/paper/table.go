package paper

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"hitung/dsl/report"
	"hitung/dsl/report/typeset"
	"hitung/dsl/words"
)

// grid words a table's cells. It gives it no caption.
func (l *layer) grid(t *report.Table) Table {
	table := Table{Footer: l.say(t.Footer), Groups: l.groups(t), lang: l.style.Lang}
	for _, cells := range t.Rows {
		row := make([]Text, len(t.Header))
		for j := range row {
			if text := printable(typeset.Cell(cells[j], l.style)); text != "" {
				row[j] = Text{{Text: text, Bold: cells[j].Strong}}
			}
		}
		table.Rows = append(table.Rows, row)
	}
	for j, heading := range t.Header {
		column := Column{Heading: Words(l.say(heading))}
		if t.Numeric(j) {
			column.Align = Right
		}
		if column.Align == Right && l.style.HandIn {
			table.alignDecimals(t, j, l.style)
		}
		table.Columns = append(table.Columns, column)
	}
	return table
}

func (l *layer) groups(t *report.Table) (groups []Group) {
	covered := 0
	fill := func(to int) {
		for ; covered < to; covered++ {
			groups = append(groups, Group{Width: 1})
		}
	}
	for _, span := range t.Spans {
		if span.Width > 0 {
			fill(span.From)
			groups = append(groups, Group{l.say(span.Text), span.Width})
			covered += span.Width
		}
	}
	if covered > 0 {
		fill(len(t.Header))
	}
	return groups
}

// decimal matches a number. Its groups are the whole part, the decimals and any percent sign.
var decimal = regexp.MustCompile(`^([-−]?\d+)(?:[.,](\d+))?(%?)$`)

// alignDecimals gives the numbers of a column as many decimals as the longest has, so that their marks line up.
// It adds none past those that the style rounds to, where a 0 would not be true. Where a column
// mixes percentages with other numbers it lists several measures, and its whole numbers are counts.
func (t Table) alignDecimals(source *report.Table, column int, style words.Style) {
	numbers, most := map[int][]string{}, map[string]int{}
	for i, row := range t.Rows {
		_, isInt := source.Rows[i][column].Text.(words.Int)
		if parts := decimal.FindStringSubmatch(row[column].Plain()); parts != nil && !isInt {
			numbers[i], most[parts[3]] = parts, max(most[parts[3]], len(parts[2]))
		}
	}
	rounded := map[string]int{"": style.Digits, "%": style.Digits - 2}
	for i, parts := range numbers {
		whole, decimals, sign := parts[1], parts[2], parts[3]
		lacking := min(most[sign], rounded[sign]) - len(decimals)
		isCount := len(most) > 1 && decimals+sign == ""
		if lacking > 0 && !isCount {
			t.Rows[i][column][0].Text = style.Mark(whole+"."+decimals+strings.Repeat("0", lacking)) + sign
		}
	}
}

// digests returns one of each column as it reads, with its heading.
func (t Table) digests() []digest {
	all := make([]digest, len(t.Columns))
	for j, c := range t.Columns {
		hash := sha256.New()
		fmt.Fprintf(hash, "%q", c.Heading.Plain())
		for _, row := range t.Rows {
			fmt.Fprintf(hash, "%q", row[j].Plain())
		}
		all[j] = digest(hash.Sum(nil))
	}
	return all
}

// table lays out a table of working. One that several results restate, or a long one, is printed once.
func (l *layer) table(t *report.Table) Element {
	table := l.grid(t)
	if l.style.HandIn && (t.Recap || len(t.Rows) > longTable) {
		return l.once(table, t.Caption, fmt.Sprint(l.titled(t.Caption), table.digests()), nil)
	}
	table.Caption = l.caption(Tables, t.Caption)
	l.introduce(l.citation(table.Caption, t.Caption))
	return table
}

// once captions and introduces a table or, if an earlier one had the same key, refers to that in its place.
// Unless more is nil, it gives a further sentence about a table that is printed.
func (l *layer) once(t Table, caption words.Text, key string, more func(Caption) Text) Element {
	if first, printed := l.printed[key]; printed && !isOwn(caption) {
		l.list(first, caption)
		return Paragraph{Text: l.sentence(sameAsBefore, first, subject(caption))}
	}
	t.Caption = l.caption(Tables, caption)
	if t.Caption.Number != 0 {
		l.printed[key] = t.Caption
	}
	var further Text
	if more != nil {
		further = more(t.Caption)
	}
	l.introduce(l.citation(t.Caption, caption), further)
	return t
}

var sameAsBefore = words.Say("For {1}, see {0}.", "{1} dapat dilihat pada {0}.")
