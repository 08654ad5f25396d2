package dates

import (
	"cmp"
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/verbs/declare"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var dateEntry = &eval.Function{
	Name: "date", Family: eval.FamilyDescribing, Cellwise: true,
	Help: words.Say("Makes a date of a text, or of a year, a month and a day. Dates can be sorted and compared, b - a is the days between two, and a + 7 is a week later. Models leave out a column so declared: derive a number from it.",
		"Membuat tanggal dari teks, atau dari tahun, bulan, dan hari. Tanggal dapat diurutkan dan dibandingkan, b - a adalah selisih harinya, dan a + 7 adalah sepekan sesudahnya. Model tidak memakai kolom yang dinyatakan demikian: turunkan angka darinya."),
	Example: `table(["Lahir"], ["1/2/2003"], ["5/11/2002"]) | derive(lahir = date(Lahir, order = "dmy"), hari = date(2024, 3, 9) - lahir)`,
	Params: []eval.Param{
		{Name: "x", Type: eval.Cells,
			Help: words.Say("text or a column of dates as written; or the year", "teks atau kolom berisi tulisan tanggal; atau tahunnya")},
		{Name: "month", Type: eval.Cells, Optional: true, Help: words.Say("the month, after a year", "bulan, setelah tahun")},
		{Name: "day", Type: eval.Cells, Optional: true,
			Help: words.Say("the day, after a year and a month", "hari, setelah tahun dan bulan")},
		{Name: "order", Type: eval.Choice, Optional: true, Choices: []string{"dmy", "mdy", "ymd"},
			Help: words.Say("the order of day, month and year, where the text does not show it", "urutan hari (d), bulan (m), dan tahun (y), jika tidak tampak dari teksnya")},
		declare.TitleParam, declare.OutsideParam,
	},
	Call: date,
}

func date(c *eval.Call) (value.Value, error) {
	d := declare.New(c, data.Label)
	d.Dates, d.Wants, d.About.Role = data.YMD, aDate, data.Identifier
	switch {
	case c.Has("month") && c.Has("day"):
		return fromNumbers(c, d)
	case c.Has("month") || c.Has("day"):
		return nil, oneOrThree.Err().Hint(syntax.Instead("date(" + c.Source("x") + `, order = "dmy")`))
	}
	x, order := c.Expr("x"), data.OrderNamed(c.Text("order"))
	if order == data.NoOrder {
		found, err := orderOf(x, c.Scope())
		if err != nil {
			return nil, c.At("x", err)
		}
		order = found
	} else {
		d.Wants = aDateInOrder.With(orderNames[order])
		d.Mend = func(refused data.Datum) words.Text { return otherOrder(refused.String(), order) }
	}
	d.Dates = cmp.Or(order, d.Dates)
	named := report.Text(data.DateOrders[d.Dates-1])
	d.Convert = func(in *data.Column) (value.Converted, error) {
		out := converted(in, in.AsDates(order))
		if !in.IsDate() {
			out.Formula = func(cell report.Formula, row int) report.Formula {
				read := report.Do(compute.AsDate, cell, named)
				if want := out.Cells.At(row); read.Value().Label != want.Label {
					return report.FixedCell(want)
				}
				return read
			}
		}
		return out, nil
	}
	return value.Declare(d, x)
}

func converted(in, dates *data.Column) value.Converted {
	return value.Converted{Cells: dates, Outside: working.Emptied(in, dates)}
}

// orderOf finds the order from those cells of x that look like dates. It is NoOrder if there are none.
func orderOf(x *value.Expr, t *value.Table) (data.DateOrder, error) {
	var cells *data.Column
	var err error
	if single, ok := x.Single(); ok {
		cells = data.Collect("", single.Datum)
	} else {
		cells, err = x.Cells(t)
	}
	if err != nil {
		return data.NoOrder, err
	}
	if cells.IsDate() {
		return cells.Dates, nil
	}
	isOther := func(label string) bool { return !data.LooksLikeDate(label) }
	labels := slices.DeleteFunc(slices.Clone(cells.Labels), isOther)
	reading := data.ReadDates(labels)
	switch {
	case reading.Verdict == data.NotDates, reading.Verdict == data.ClearDates:
		return reading.Order, nil
	case reading.Verdict == data.FaultyDates && !slices.ContainsFunc(labels, isUnclear):
		return data.NoOrder, nil
	}
	return data.NoOrder, value.Undatable(x.Source(), reading)
}

func isUnclear(label string) bool {
	return data.ReadDates([]string{label}).Verdict == data.UnclearDates
}

// otherOrder offers the order in which a refused text is a date, if there is one.
func otherOrder(text string, tried data.DateOrder) words.Text {
	if reading := data.ReadDates([]string{text}); reading.Verdict == data.ClearDates && reading.Order != tried {
		return readsOtherwise.With(words.Quoted(text), words.Quoted(data.DateOrders[reading.Order-1]))
	}
	return nil
}

// fromNumbers checks the three numbers joined as 2024-2-30, so that a refusal can quote them.
func fromNumbers(c *eval.Call, d *value.Declaration) (value.Value, error) {
	var parts []*value.Expr
	for _, name := range []string{"x", "month", "day"} {
		number, err := c.Expr(name).AsNumber()
		if err != nil {
			return nil, c.At(name, err)
		}
		parts = append(parts, value.Constant(value.Text("-")), number)
	}
	joined, err := value.Operate(compute.Concat, parts[1:]...)
	if err != nil {
		return nil, err
	}
	d.Mend = func(refused data.Datum) words.Text {
		if opensWithYear(refused.Label) {
			return nil
		}
		return yearFirst
	}
	d.Convert = func(in *data.Column) (value.Converted, error) {
		if in.IsDate() {
			return value.Converted{Cells: in}, nil
		}
		out := converted(in, in.AsLabels().MapToDates(data.YMD, fullDate))
		out.Formula = func(cell report.Formula, row int) report.Formula {
			if o, ok := cell.(report.Operation); ok && !out.Cells.IsMissing(row) {
				return report.Do(compute.MakeDate, o.Args[1], o.Args[3], o.Args[5])
			}
			return report.FixedCell(out.Cells.At(row))
		}
		return out, nil
	}
	source := c.Source("x") + ", " + c.Source("month") + ", " + c.Source("day")
	return value.Declare(d, joined.Typed(func() string { return source }))
}

func opensWithYear(text string) bool { return strings.IndexByte(text, '-') == len("2024") }

// fullDate reads a date that opens with all four digits of its year.
func fullDate(text string) data.Datum {
	if !opensWithYear(text) {
		return data.Nil()
	}
	return data.ParseDate(text, data.YMD)
}

var (
	aDate        = words.Say("a date", "tanggal")
	aDateInOrder = words.Say("a date in the order {0}", "tanggal dengan urutan {0}")
	orderNames   = [...]words.Phrase{
		data.YMD: words.Say("year, month, day", "tahun, bulan, hari"),
		data.DMY: words.Say("day, month, year", "hari, bulan, tahun"),
		data.MDY: words.Say("month, day, year", "bulan, hari, tahun"),
	}
	readsOtherwise = words.Say("{0} can be read with order = {1}.", "{0} dapat dibaca dengan order = {1}.")
	yearFirst      = words.Say("The year comes first, in four digits: date(2024, 3, 9).", "Tahun ditulis lebih dahulu, dengan empat angka: date(2024, 3, 9).")
	oneOrThree     = words.Say("date takes one text, or a year, a month and a day", "date memerlukan satu teks, atau tahun, bulan, dan hari")
)
