package logistic

import (
	"context"
	"slices"

	"hitung/algorithms/linear"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/check"
	"hitung/dsl/methods/coding"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Answers implements check.Checkable with the coefficient table, the coefficients of each iteration, and the rows of the first ones.
func (m *fitted) Answers(ctx context.Context, _ *data.Table) ([]check.Answers, error) {
	layouts := []check.Answers{m.coefficientAnswers()}
	if !m.writtenOut() {
		return layouts, nil
	}
	d := m.designOf(m.training.Table, m.training.Features, m.training.FeatureSeries)
	iterations, err := d.iterate(ctx)
	if err != nil {
		return nil, err
	}
	layouts = append(layouts, m.historyAnswers(iterations))
	if d.live {
		layouts = append(layouts, rowAnswers(iterations))
	}
	return layouts, nil
}

// termKey lists the ways of naming the term at a place.
func (m *fitted) termKey(j int, t linear.Term) []words.Text {
	return append(m.names.Key(t), words.Join("", words.Raw("b"), words.Int(j)), words.Raw(xName(j)))
}

func (m *fitted) coefficientAnswers() check.Answers {
	a := check.Answers{
		Keys: []check.Heading{check.Named(coding.Heading, "term,atribut,attribute")},
		Columns: []check.Heading{
			check.Named(bHeading, "koefisien,coefficient,beta"), check.Named(seHeading, "std error,galat baku"),
			check.Named(waldHeading, ""),
			check.Named(sigHeading, "p,p value"), check.Named(oddsHeading, "or,odds ratio"),
		},
	}
	if !m.binary() {
		a.Keys, a.Parts, a.Outline = slices.Insert(a.Keys, 0, check.Named(words.Class, "")), 1, true
	}
	for i, e := range m.estimates() {
		key := [][]words.Text{working.OneKey(words.Raw(m.class(e.logit + 1))), m.termKey(i%len(m.Terms), e.Term)}
		cells := []report.Formula{e.b, e.se, e.wald, e.p, e.odds}
		slips := []check.Slip{
			{Column: 2, Gives: report.Div(e.b, e.se), Cause: "unsquared", Says: unsquared},
			{Column: 0, Gives: report.Do(compute.Neg, e.b), Cause: "sign", Says: otherClass},
		}
		key = key[len(key)-len(a.Keys):]
		a.Lines = append(a.Lines, check.Line{Key: key, Cells: cells, Slips: slips, Optional: len(m.Terms) > listedTerms})
	}
	return a
}

func (m *fitted) historyAnswers(worked []*iteration) check.Answers {
	a := check.Answers{Keys: []check.Heading{check.Named(iterationHeading, "")}}
	for i, e := range m.estimates() {
		a.Columns = append(a.Columns, check.Heading{Names: working.OneKey(words.Raw(m.plainSymbol("b", i)), m.qualified(e))})
	}
	a.Columns = append(a.Columns, check.Named(devianceHeading, "-2LL,deviance"))
	for n, it := range m.History {
		cells := value.Each(it.B, report.Fixed)
		if 0 < n && n <= len(worked) {
			cells = working.FormulasOf(worked[n-1].next)
		}
		key := [][]words.Text{working.OneKey(words.Int(n))}
		a.Lines = append(a.Lines, check.Line{Key: key, Cells: append(cells, report.Fixed(it.Deviance)), Optional: true})
	}
	return a
}

// slips are the usual ones in a row's first logit and its probability, which stand in the given columns.
func (m *fitted) slips(s *scores, b []*report.Quantity, row, zColumn, pColumn int) []check.Slip {
	z := s.z[0].At(row)
	slips := []check.Slip{{Column: zColumn, Gives: report.Sub(s.z[0].Define(row), b[0]), Cause: "constant", Says: noConstant}}
	if m.binary() {
		slips = append(slips, check.Slip{Column: pColumn, Gives: sigmoid(z), Cause: "sign", Says: noMinus})
	}
	return slips
}

// Diagnose implements model.Diagnoser.
func (m *fitted) Diagnose(ctx context.Context, q *value.Query, a check.Answers) error {
	f, err := m.forecast(ctx, q)
	if err != nil {
		return err
	}
	column := func(name string) int {
		return slices.IndexFunc(a.Columns, func(h check.Heading) bool { return words.InEnglish(h.Names[0]) == name })
	}
	z, p := column(m.plainOfClass("z", 0)), column("P("+m.class(1)+")")
	for row := range a.Lines {
		a.Lines[row].Slips = m.slips(f.scores, m.finalB(), row, z, p)
	}
	return nil
}

func rowAnswers(worked []*iteration) check.Answers {
	number := check.Named(iterationHeading, "")
	number.Absent = "1"
	a := check.Answers{Keys: []check.Heading{number, check.Named(words.No, "data,data ke,nomor,row,baris")}, Parts: 1, Outline: true}
	for _, it := range worked {
		var columns []*working.RowColumn
		a.Columns = nil
		for logit := range it.Logits() {
			names, own := it.columnsOf(logit)
			for _, name := range names {
				a.Columns = append(a.Columns, check.Named(words.Raw(name), ""))
			}
			columns = append(columns, own...)
		}
		for row := range it.table.Rows {
			a.Lines = append(a.Lines, check.Line{
				Slips:    it.slips(it.scores, it.b, row, 1, 2),
				Key:      [][]words.Text{working.OneKey(words.Int(it.number)), working.OneKey(words.Int(row + 1))},
				Cells:    working.Across(columns, row),
				Optional: it.table.Rows > working.SmallTable || it.training.Target.IsMissing(row),
			})
		}
	}
	return a
}

var (
	unsquared  = words.Say("B / S.E. was not squared", "B / S.E. belum dikuadratkan")
	otherClass = words.Say("the sign is reversed: the other class or label was counted as 1", "tandanya terbalik: kelas atau label yang lain diberi nilai 1")
	noConstant = words.Say("the constant was left out", "konstanta belum ditambahkan")
	noMinus    = words.Say("the minus in e^(−z) was left out", "tanda minus pada e^(−z) terlewat")
)
