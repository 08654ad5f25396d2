package tables

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"hitung/data"
	"hitung/data/compute"
	"hitung/data/profile"
	"hitung/data/work"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var describeEntry = &eval.Function{
	Name: "describe", Family: eval.FamilyTables,
	Help: words.Say("Gives each column's type, missing count and range or labels. It also points out near-duplicate labels, answers off the scale, values on very different scales, stray words among numbers, identifiers, free text, constant columns and duplicate rows, and changes nothing.",
		"Menampilkan tipe, banyaknya data kosong, serta rentang atau label setiap kolom. Fungsi ini juga menunjukkan label yang hampir sama, jawaban di luar skala, nilai dengan skala yang sangat berbeda, kata di antara angka, kolom identitas, teks bebas, kolom konstan, dan baris duplikat, tanpa mengubah apa pun."),
	Example: `dataset("stakeholders") | describe()`,
	Params:  []eval.Param{eval.TableParam},
	Call:    func(c *eval.Call) (value.Value, error) { return describeTable(c.Ctx, c.Table("table")) },
}

var describedStats = [...]compute.Stat{compute.Min, compute.Max, compute.Mean}

// A description is what describe knows of one column.
type description struct {
	profile.Column
	series  *report.Series
	role    data.Role
	stray   *value.Stray
	undated *words.Problem // why labels that look like dates are not
	stats   [len(describedStats)]data.Datum
}

// describeTable sums up a table in a row for each column, and says below what may be wrong with it.
func describeTable(ctx context.Context, t *value.Table) (value.Value, error) {
	all := make([]description, len(t.Columns))
	err := work.Each(ctx, len(all), func(j int) error {
		c := t.Columns[j]
		all[j] = description{series: t.Series[j], role: t.Role(c.Name), stray: t.Stray(c.Name)}
		if _, err := value.Chronological(syntax.Quote(c.Name), c); err != nil && !value.IsUndated(ctx) {
			all[j].undated, _ = errors.AsType[*words.Problem](err)
		}
		for k, stat := range describedStats {
			all[j].stats[k] = data.Nil()
			if c.Kind == data.Number || c.IsDate() {
				all[j].stats[k] = compute.Reduce(stat, c, nil)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	profiles, err := profile.Columns(ctx, t.Table, func(j int) bool {
		d := all[j]
		return d.role != data.Attribute || d.series.Column.Ordered() || d.stray != nil || d.undated != nil || d.series.Column.IsDate()
	})
	if err != nil {
		return nil, err
	}
	repeats, err := profile.Repeats(ctx, t.Table)
	if err != nil {
		return nil, err
	}

	names := []string{"column", "type", "missing", "min", "max", "mean", "labels", "findings"}
	cells := make([][]data.Datum, len(names))
	shown := &report.Table{
		Caption: describeCaption.With(words.TableSize.With(words.Int(t.Rows), words.Int(len(all)))),
		Header:  []words.Text{words.Column, describeType, describeMissing, describeMin, describeMax, words.Mean, describeLabels},
	}
	for j := range all {
		d := &all[j]
		d.Column = profiles[j]
		switch {
		case value.IsUncut(ctx): // release 0.1.0 found neither
			d.Codes, d.Zeros = nil, nil
		case d.series.Column.About.Stated || d.series.Definition != nil: // the script knows what its numbers are
			d.Codes = nil
		}
		c, labels := d.series.Column, d.labels()
		stats := d.stats
		if c.IsDate() { // min and max hold numbers, so the range of dates is given under labels
			stats[0], stats[1] = data.Nil(), data.Nil()
			labels = d.span()
		}
		row := slices.Concat([]data.Datum{data.Text(c.Name), data.Text(c.Type()), data.Num(float64(d.Missing))},
			stats[:], []data.Datum{data.Text(words.InEnglish(labels)), data.Text(d.findings())})
		for k, cell := range row {
			cells[k] = append(cells[k], cell)
		}
		if j < report.DocumentRows {
			shown.Add(append(d.figures(), report.Words(d.labels()))...)
		} else {
			shown.Footer = describeColumnsLeftOut.With(words.Int(j + 1 - report.DocumentRows))
		}
	}
	columns := make([]*data.Column, len(names))
	for k, name := range names {
		columns[k] = data.Collect(name, cells[k]...)
	}
	result := value.NewTable(describeSheet, data.NewTable(columns...))
	result.View = append(value.Blocks{shown}, describeRemarks(all, repeats)...)
	return result, nil
}

// figures returns the cells of the column's row, but for its labels.
func (d *description) figures() []report.Cell {
	c := d.series.Column
	kind := [...]words.Text{data.Number: describeNumber, data.Label: describeLabel, data.Logical: describeLogical}[c.Kind]
	if c.IsDate() {
		kind = describeDate
	}
	filled := report.StatOf(compute.Count, d.series, float64(c.Len()-d.Missing))
	cells := []report.Cell{report.Words(d.series.Title()), report.Words(kind), report.Worth(report.Sub(report.Int(c.Len()), filled))}
	for k, stat := range describedStats {
		var cell report.Cell
		if !d.stats[k].Missing {
			cell = report.Worth(report.Over{Stat: stat, Of: []*report.Series{d.series}, Result: d.stats[k]})
		}
		cells = append(cells, cell)
	}
	return cells
}

// span gives the first and the last of a column's dates.
func (d *description) span() words.Text {
	if d.stats[0].Missing {
		return words.Raw("")
	}
	return words.FromTo.With(words.Cell(d.stats[0]), words.Cell(d.stats[1]))
}

// labels lists the first labels with their counts.
func (d *description) labels() words.Text {
	if d.series.Column.Kind == data.Number || d.series.Column.IsDate() {
		return words.Raw("")
	}
	const most = 6
	c := d.series.Column.AsLabels()
	var items []words.Text
	more := 0
	for code, count := range d.Counts {
		switch {
		case count == 0 && !c.ListsLabels():
		case len(items) == most, d.role != data.Attribute && len(items) == 2:
			more++
		default:
			items = append(items, words.Raw(c.Labels[code]+" ("+strconv.Itoa(count)+")"))
		}
	}
	if more > 0 {
		items = append(items, words.More.With(words.Int(more)))
	}
	return words.Join(", ", items...)
}

func (d *description) blank() bool { return d.Missing > 0 && d.Missing == d.series.Column.Len() }

// isIdentifier is false of measurements that only a stray word has made into distinct labels.
func (d *description) isIdentifier() bool { return d.role == data.Identifier && d.stray == nil }

// findings names what was found in the column, for programs.
func (d *description) findings() string {
	var found []string
	add := func(is bool, name string) {
		if is {
			found = append(found, name)
		}
	}
	add(d.Twins != nil, "near_duplicate")
	add(d.OffScale != nil, "off_scale")
	add(d.Gap != nil, "mixed_scales")
	add(d.Zeros != nil, "zero")
	add(d.Codes != nil, "codes")
	add(d.stray != nil, "stray_word")
	add(d.undated != nil, "unread_dates")
	add(d.isIdentifier(), "identifier")
	add(d.role == data.FreeText, "text")
	add(d.Constant, "constant")
	add(d.blank(), "empty")
	return strings.Join(found, ", ")
}

// faults words what was found among the column's cells.
func (d *description) faults() []words.Text {
	c := d.series.Column
	name := words.Raw(working.Shortened(c.Name))
	var faults []words.Text
	if d.stray != nil {
		faults = append(faults, d.stray.Note())
	}
	if d.undated != nil {
		faults = append(faults, describeUndated.With(d.undated.What, d.undated.Fix))
	}
	if d.Twins != nil {
		label := func(code int) words.Text { return words.Quoted(c.Labels[code]) }
		pairs := working.FirstFew(d.Twins, func(t profile.Twin) words.Text {
			return describeTwin.With(label(t.Rare), words.Int(d.Counts[t.Rare]), label(t.Common), words.Int(d.Counts[t.Common]))
		})
		first := d.Twins[0]
		faults = append(faults, describeTwins.With(name, pairs, working.Respelling(c.Name, c.Labels[first.Rare], c.Labels[first.Common])))
	}
	if off := d.OffScale; off != nil {
		values := working.FirstFew(data.Sequence(len(off.Values)), func(i int) words.Text {
			return describeInRow.With(words.Exact(off.Values[i]), words.Int(off.Rows[i]+1))
		})
		faults = append(faults, describeOffScale.With(name, values, words.Num(off.Low), words.Num(off.High), words.Num(off.Step)))
	}
	if z := d.Zeros; z != nil {
		faults = append(faults, zerosFound(c, z))
	}
	if g := d.Gap; g != nil {
		span := func(r profile.Range) words.Text {
			if r.Low == r.High {
				return words.Num(r.Low)
			}
			return words.FromTo.With(words.Num(r.Low), words.Num(r.High))
		}
		faults = append(faults, describeGap.With(name,
			words.Int(g.Most.Count), span(g.Most), words.Int(g.Few.Count), span(g.Few), words.Int(g.Few.Row+1)))
	}
	return faults
}

func describeRemarks(all []description, repeats []profile.Repeat) []report.Block {
	const most = 50
	var items, identifiers, dates, texts, constant, blank []words.Text
	for _, d := range all {
		items = append(items, d.faults()...)
		name := words.Raw(working.Shortened(d.series.Column.Name))
		switch {
		case d.blank():
			blank = append(blank, name)
		case d.isIdentifier() && d.series.Column.IsDate():
			dates = append(dates, name)
		case d.isIdentifier():
			identifiers = append(identifiers, name)
		case d.role == data.FreeText:
			texts = append(texts, name)
		case d.Constant:
			constant = append(constant, name)
		}
	}
	if len(items) > most {
		items = append(items[:most], words.More.With(words.Int(len(items)-most)))
	}
	name := func(phrase words.Phrase, columns []words.Text) {
		if len(columns) > 0 {
			items = append(items, phrase.With(words.All(columns...), words.Int(len(columns))))
		}
	}
	items = append(items, codesFound(all)...)
	name(describeIdentifiers, identifiers)
	name(describeDates, dates)
	name(describeFreeText, texts)
	name(describeConstant, constant)
	name(describeBlank, blank)
	if len(repeats) > 0 {
		items = append(items, describeRepeats.With(words.Int(len(repeats)), working.FirstFew(repeats, func(r profile.Repeat) words.Text {
			return describeRepeat.With(words.Int(r.Row+1), words.Int(r.Of+1))
		})))
	}
	if len(items) == 0 {
		return []report.Block{report.Paragraph{Text: words.Hint(describeNothing)}}
	}
	lead := report.Paragraph{Text: words.Hint(describeFindings), Tone: report.Lead}
	return []report.Block{lead, report.List{Items: value.Each(items, words.Hint)}}
}

var (
	describeCaption        = words.Say("Summary of the data: {0}", "Ringkasan data: {0}")
	describeSheet          = words.Say("Summary", "Ringkasan")
	describeColumnsLeftOut = words.Say("{0} more {0|column is|columns are} not shown.", "{0} kolom lainnya tidak ditampilkan.")
	describeType           = words.Say("Type", "Tipe")
	describeMissing        = words.Say("Missing", "Data kosong")
	describeMin            = words.Say("Min", "Min")
	describeMax            = words.Say("Max", "Maks")
	describeLabels         = words.Say("Labels (count)", "Label (jumlah)")
	describeNumber         = words.Say("number", "angka")
	describeLabel          = words.Say("label", "label")
	describeDate           = words.Say("date", "tanggal")
	describeUndated        = words.Say("Read as labels: {0}. {1}", "Dibaca sebagai label: {0}. {1}")
	describeLogical        = words.Say("logical", "logika")
	describeFindings       = words.Say("Worth a look", "Perlu diperiksa")

	describeNothing = words.Say("Nothing unusual was found.", "Tidak ditemukan kejanggalan.")
	describeTwins   = words.Say("{0} has near-duplicate labels: {1}. If they are the same, join them with {2}.",
		"{0} memiliki label yang hampir sama: {1}. Jika memang sama, satukan dengan {2}.")
	describeTwin     = words.Say("{0} ({1}×) is like {2} ({3}×)", "{0} ({1}×) mirip {2} ({3}×)")
	describeOffScale = words.Say("{0} has {1}, off the scale that the other answers use: {2} to {3} in steps of {4}.",
		"{0} berisi {1}, di luar skala yang dipakai jawaban lain: {2} sampai {3} dengan selisih {4}.")
	describeInRow = words.Say("{0} in row {1}", "{0} di baris {1}")
	describeGap   = words.Say("{0} has values on very different scales: {1} of about {2}, and {3} of about {4}, first in row {5}. Check the unit and the decimal mark.",
		"{0} berisi nilai dengan skala yang sangat berbeda: {1} nilai sekitar {2} dan {3} nilai sekitar {4}, pertama di baris {5}. Periksa satuan dan tanda desimalnya.")
	describeIdentifiers = words.Say("{0} {1|is an identifier|are identifiers}, which models leave out.",
		"{0} adalah kolom identitas, yang tidak dipakai oleh model.")
	describeDates = words.Say("{0} {1|holds|hold} dates, which models leave out. Derive a number, such as a year or the days between two dates.",
		"{0} berisi tanggal, yang tidak dipakai oleh model. Turunkan angka darinya, misalnya tahun atau selisih hari.")
	describeFreeText = words.Say("{0} {1|is|are} free text, which models leave out.", "{0} berisi teks bebas, yang tidak dipakai oleh model.")
	describeConstant = words.Say("{0} {1|is|are} constant: one value in every row tells no classes apart.",
		"{0} bernilai konstan: nilai yang sama di semua baris tidak membedakan kelas.")
	describeBlank   = words.Say("{0} {1|has|have} no values.", "{0} tidak berisi nilai.")
	describeRepeats = words.Say("{0} duplicate {0|row|rows}: {1}. If {0|it was|they were} entered twice, remove {0|it|them} with distinct().",
		"{0} baris duplikat: {1}. Jika memang terinput dua kali, buang dengan distinct().")
	describeRepeat = words.Say("row {0} equals row {1}", "baris {0} sama dengan baris {1}")
)
