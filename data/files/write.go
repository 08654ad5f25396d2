package files

import (
	"bytes"
	"context"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"hitung/data"
	"hitung/data/work"
)

// WriteCSV writes the table as delimited text.
//
// An apostrophe guards each label or name that a spreadsheet would run as a
// formula or that [Read] would take for a number, a date or a missing value, and the
// first name if Read would skip or misjudge a row. Read takes it off again. A byte order
// mark, without which Excel garbles them, is written if there are characters beyond ASCII.
func WriteCSV(ctx context.Context, w io.Writer, t *data.Table, dialect Dialect) error {
	t = withoutLogicals(t)
	return writeCSV(ctx, w, t, dialect, len(t.Columns) > 0 && wouldMisread(ctx, t, dialect))
}

// wouldMisread reports whether the table would not load back without a guard on its first name.
// The first rows, which decide the dialect and the layout, are tried; the rules that see all rows are asked.
func wouldMisread(ctx context.Context, t *data.Table, dialect Dialect) bool {
	first := t.Take(data.Sequence(min(t.Rows, sampleRows)))
	var text bytes.Buffer
	if writeCSV(ctx, &text, first, dialect, false) != nil {
		return true
	}
	loaded, _, err := Read(ctx, "", text.Bytes(), Options{})
	if err != nil || loaded.Rows != first.Rows || !slices.Equal(loaded.Names(), t.Names()) {
		return true
	}
	changes := func(c *data.Column) bool {
		code, _ := decimalAsDate(c.Tidy())
		return code != data.NoLabel || slices.ContainsFunc(c.Labels, func(label string) bool { return strings.HasPrefix(label, guard) })
	}
	copiesHeader := slices.Contains(t.Columns[0].Labels, t.Columns[0].Name)
	return copiesHeader || slices.ContainsFunc(t.Columns, changes) || len(findSums(newSieve(t), t)) > 0
}

func writeCSV(ctx context.Context, w io.Writer, t *data.Table, dialect Dialect, guardFirst bool) error {
	var header strings.Builder
	names, labels, plainText := t.Names(), make([][]string, len(t.Columns)), true
	for j, c := range t.Columns {
		if dialect.guards(c.Name) || isNumber(c.Name) || j == 0 && (guardFirst || strings.HasPrefix(c.Name, guard)) {
			names[j] = guard + c.Name
		}
		names[j], labels[j] = quoteCSV(names[j]), writtenLabels(c, dialect)
		plainText = plainText && isASCII(c.Name) && !slices.ContainsFunc(c.Labels, func(s string) bool { return !isASCII(s) })
	}
	if !plainText {
		header.WriteString("\ufeff")
	}
	if dialect.mustDeclare(t) {
		header.WriteString("sep=" + string(dialect.Separator) + "\n")
	}
	header.WriteString(strings.Join(names, string(dialect.Separator)) + "\n")

	return writeRows(ctx, w, header.String(), t, labels, dialect, func(row int) string {
		// It would pass for an empty row, a remark or a title.
		if count(t.Columns, func(c *data.Column) bool { return !c.IsMissing(row) }) < min(2, len(t.Columns)) {
			return "?"
		}
		return ""
	})
}

// writtenLabels returns the labels as they are written. If all that the column uses look like numbers or dates, all are guarded.
func writtenLabels(c *data.Column, dialect Dialect) []string {
	if c.IsDate() {
		return c.Labels
	}
	used := c.Tidy()
	if used.Declared {
		used = (&data.Column{Kind: data.Label, Codes: used.Codes, Labels: used.Labels}).Tidy()
	}
	numbers := !slices.ContainsFunc(used.Labels, func(s string) bool { return !isNumber(s) && !isAbsent(s) })
	dates := wouldBeDates(used.Labels)
	written := make([]string, len(c.Labels))
	for code, label := range c.Labels {
		if dialect.guards(label) || numbers && isNumber(label) || dates && data.LooksLikeDate(label) {
			label = guard + label
		}
		written[code] = quoteCSV(label)
	}
	return written
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf })
}

// quoteCSV also quotes for the separators that the file does not use, so that none is mistaken for its own.
func quoteCSV(text string) string {
	if !strings.ContainsAny(text, "\",;|\t\r\n") {
		return text
	}
	return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
}

// WriteARFF writes the table in Weka's format. Labels are declared in the
// column's order, so that Weka breaks ties as the models here do.
func WriteARFF(ctx context.Context, w io.Writer, t *data.Table, relation string) error {
	t = withoutLogicals(t)
	var header strings.Builder
	header.WriteString("@relation " + quoteARFF(relation) + "\n\n")
	labels := make([][]string, len(t.Columns))
	for j, c := range t.Columns {
		c = c.Tidy()
		t.Columns[j] = c
		var kind string
		kind, labels[j] = arffType(c)
		header.WriteString("@attribute " + quoteARFF(c.Name) + " " + kind + "\n")
	}
	header.WriteString("\n@data\n")
	return writeRows(ctx, w, header.String(), t, labels, Dialect{Separator: ','}, func(int) string { return "?" })
}

// arffType returns the type of a column, and its labels as they are written.
func arffType(c *data.Column) (kind string, labels []string) {
	timed := c.HasTimes()
	for code, label := range c.Labels {
		if timed {
			label = c.Label(int32(code)).Time().Format(time.DateTime)
		}
		labels = append(labels, quoteARFF(label))
	}
	switch {
	case timed:
		return `date "yyyy-MM-dd HH:mm:ss"`, labels
	case c.IsDate():
		return `date "yyyy-MM-dd"`, labels
	case c.Kind == data.Label:
		return "{" + strings.Join(labels, ",") + "}", labels
	}
	return "numeric", nil
}

var arffEscapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`, "\n", `\n`, "\r", `\r`, "\t", `\t`)

func quoteARFF(text string) string {
	special := func(r rune) bool { return r <= ' ' || r >= utf8.RuneSelf || strings.ContainsRune(`,'"%{}\?@`, r) }
	if text != "" && !strings.ContainsFunc(text, special) {
		return text
	}
	return "'" + arffEscapes.Replace(text) + "'"
}

// withoutLogicals returns a copy of the table in which true and false are labels.
func withoutLogicals(t *data.Table) *data.Table {
	columns := slices.Clone(t.Columns)
	for j, c := range columns {
		if c.Kind == data.Logical {
			columns[j] = c.AsLabels()
		}
	}
	return data.NewTable(columns...)
}

// appendNumber writes the fewest digits that read back as x. A long whole
// number takes an exponent, without which it would be read as a code.
func appendNumber(line []byte, x float64) []byte {
	if a := math.Abs(x); a >= 1e15 || a < 1e-9 && a > 0 {
		return strconv.AppendFloat(line, x, 'e', -1, 64)
	}
	return strconv.AppendFloat(line, x+0, 'f', -1, 64)
}

// writeRows writes the header, then each row. labels are each column's as they are written, and gap is what a row has for a missing value.
func writeRows(ctx context.Context, w io.Writer, header string, t *data.Table, labels [][]string, d Dialect, gap func(int) string) error {
	if _, err := io.WriteString(w, header); err != nil {
		return err
	}
	const cellsPerTask, tasks = 1 << 16, 16
	size := max(1, cellsPerTask/max(1, len(t.Columns)))
	ctx, meter := work.Begin(ctx, t.Rows)
	var texts [tasks][]byte
	for start := 0; start < t.Rows; start += size * tasks {
		count := min(size*tasks, t.Rows-start)
		err := work.Blocks(ctx, count, size, func(lo, hi int) {
			text := texts[lo/size][:0]
			for row := lo; row < hi; row++ {
				text = d.appendRow(text, t, start+row, labels, gap(start+row))
			}
			texts[lo/size] = text
		})
		if err != nil {
			return err
		}
		for _, text := range texts[:(count+size-1)/size] {
			if _, err := w.Write(text); err != nil {
				return err
			}
		}
		meter.Add(count)
	}
	return nil
}
