package logistic

import (
	"context"
	"slices"
	"sync"

	"hitung/algorithms/linear"
	"hitung/algorithms/logistic"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/methods/coding"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/report/figure"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Predict implements model.Fitted. A class that had no training rows has probability 0.
func (m *fitted) Predict(ctx context.Context, q *value.Query) (*model.Prediction, error) {
	return m.predict(ctx, q.Features)
}

func (m *fitted) predict(ctx context.Context, columns []*data.Column) (*model.Prediction, error) {
	z, err := m.Scores(ctx, m.B, columns)
	if err != nil {
		return nil, m.worded(err)
	}
	p := m.training.Room(len(z[0]))
	own, all := make([]float64, len(m.Classes)), make([]float64, len(p.Probability))
	for row := range z[0] {
		logistic.Chances(own, z, row)
		for class, code := range m.Classes {
			all[code] = own[class]
		}
		p.Set(row, all, false)
	}
	return p, nil
}

// A forecast is the working of a query's rows.
type forecast struct {
	query *value.Query
	*design
	*scores
}

func (m *fitted) forecast(ctx context.Context, q *value.Query) (*forecast, error) {
	if known := m.latest.Load(); known != nil && known.query == q {
		return known, nil
	}
	d := m.designOf(q.Table, q.Features, q.Given)
	s, err := d.score(ctx, m.finalB(), nil)
	if err != nil {
		return nil, err
	}
	f := &forecast{q, d, s}
	m.latest.Store(f)
	return f, nil
}

// chance returns a row's probability of a class, numbered as in the target.
func (f *forecast) chance(row, code int) report.Formula {
	if class := slices.Index(f.Classes, int32(code)); class >= 0 {
		return f.p[class].At(row)
	}
	return report.Int(0)
}

// winner returns the formula of a row's class, or nil if there are too many to choose among.
func (f *forecast) winner(row int) report.Formula {
	labels := f.training.Target.Labels
	chances := value.Each(data.Sequence(len(labels)), func(code int) report.Formula { return f.chance(row, code) })
	return working.FirstAtExtreme(compute.RowMax, chances, func(code int) report.Formula { return report.Text(labels[code]) })
}

// Formulas implements model.LivePredictor.
func (m *fitted) Formulas(q *value.Query) (predicted func(row int) report.Formula, probability func(row, class int) report.Formula) {
	if !m.isLive(q.Table.Rows) {
		return nil, nil
	}
	worked := sync.OnceValue(func() *forecast {
		// The rows are few and have been predicted before, so this is quick and cannot fail.
		f, _ := m.forecast(context.Background(), q)
		return f
	})
	predicted = func(row int) report.Formula { return worked().winner(row) }
	return predicted, func(row, code int) report.Formula { return worked().chance(row, code) }
}

// ExplainRows implements model.RowExplainer.
func (m *fitted) ExplainRows(ctx context.Context, q *value.Query, rows []int) ([]report.Block, error) {
	f, err := m.forecast(ctx, q)
	if err != nil {
		return nil, err
	}
	p, err := m.predict(ctx, data.NewTable(q.Features...).Take(rows).Columns)
	if err != nil {
		return nil, err
	}
	blocks := []report.Block{working.Section(modelHeading), m.summary(), m.coefficientTable(), m.generalForm()}
	for i, row := range rows {
		if err := value.Showable(blocks); err != nil {
			return nil, err
		}
		blocks = append(blocks, working.Section(words.Join(": ", words.TestData, q.RowName(row))))
		blocks = append(blocks, f.terms(row)...)
		best := p.Class[i]
		found := report.Say(classFound, words.Raw(m.training.Target.Labels[best]), words.Num(p.Probability[best][i]))
		blocks = append(blocks, m.equations(f.scores, row), found.As(report.Finding))
	}
	return blocks, ctx.Err()
}

// terms shows the number that a row has for each term, and says what stands for a value that it lacks.
func (f *forecast) terms(row int) (blocks []report.Block) {
	t := &report.Table{Caption: termsCaption.With(f.query.RowName(row)), Header: []words.Text{coding.Heading, words.Value, words.Raw("x")}}
	for j, term := range f.Terms {
		if j == 0 {
			continue
		}
		given := f.query.Given[term.Column]
		if f.columns[term.Column].IsMissing(row) && term.Column != f.Terms[j-1].Column {
			blocks = append(blocks, report.Say(standsIn, given.Title(), f.standIn(term)))
		}
		if len(f.Terms) <= writtenTerms || f.x[j].Number(row) != 0 {
			t.Add(report.Words(f.names.Title(term)), report.Worth(given.At(row)), report.Worth(f.x[j].At(row)))
		}
	}
	if len(f.Terms) > writtenTerms {
		t.Footer = zerosLeftOut
	}
	return append(blocks, t)
}

func (m *fitted) standIn(t linear.Term) words.Text {
	if t.Label == data.NoLabel {
		return theMean.With(words.Num(m.Columns[t.Column].Mean))
	}
	return theMode.With(words.Raw(m.training.Features[t.Column].Labels[m.Columns[t.Column].Mode]))
}

// checkedCells is the most terms of all rows that are worked out for a check.
const checkedCells = 200_000

// Customary implements model.Tabulator with each row's logits, probabilities and class.
func (m *fitted) Customary(ctx context.Context, q *value.Query) (*value.Table, error) {
	if q.Table.Rows == 0 || q.Table.Rows*len(m.B) > checkedCells {
		return nil, nil
	}
	f, err := m.forecast(ctx, q)
	if err != nil {
		return nil, err
	}
	r := &working.Results{}
	for row := range q.Table.Rows {
		cells := []working.ResultCell{working.Result("row", words.No, false, report.Int(row+1))}
		for logit, z := range f.z {
			cells = append(cells, working.Result(m.plainOfClass("z", logit), words.Raw(m.plainOfClass("logit", logit)), false, z.At(row)))
		}
		for class, p := range f.p {
			name := "P(" + m.class(class) + ")"
			heading := words.Raw(name)
			if m.binary() && class == 1 {
				heading = "p"
			}
			cells = append(cells, working.Result(name, heading, false, p.At(row)))
		}
		r.Put(append(cells, working.Result("predicted", words.Predicted, false, f.winner(row)))...)
	}
	return r.Table(words.PredictCaption), nil
}

// Plot implements value.Plotter with each training row's probability against its logit, by its true class.
func (m *fitted) Plot(ctx context.Context) ([]report.Figure, error) {
	z, err := m.Scores(ctx, m.B, m.training.Features)
	if err != nil {
		return nil, m.worded(err)
	}
	var panels figure.Panels
	p := make([]float64, len(m.Classes))
	for logit := range min(m.Logits(), figure.MaxPanels) {
		groups := value.Each(data.Sequence(len(p)), func(class int) figure.Points { return figure.Points{Name: words.Raw(m.class(class))} })
		for row, code := range m.training.Target.Codes {
			if class := slices.Index(m.Classes, code); class >= 0 {
				logistic.Chances(p, z, row)
				groups[class].X, groups[class].Y = append(groups[class].X, z[logit][row]), append(groups[class].Y, p[logit+1])
			}
		}
		panels = append(panels, figure.Scatter{
			X: figure.Axis{Title: words.Raw(m.plainOfClass("z", logit))}, Y: figure.Axis{Title: words.Raw("P(" + m.class(logit+1) + ")")},
			Groups: groups, Legend: m.training.TargetSeries.Title(),
		})
	}
	if m.binary() {
		return []report.Figure{{Caption: curveCaption, Picture: panels[0]}}, nil
	}
	return []report.Figure{{Caption: curveCaption, Picture: append(panels, make(figure.Panels, m.Logits()-len(panels))...)}}, nil
}

var (
	termsCaption = words.Say("The variables of {0}", "Nilai Variabel {0}")
	zerosLeftOut = words.Say("The other variables are 0.", "Variabel lainnya bernilai 0.")
	standsIn     = words.Say("{0} is missing here or new to the model, so it counts as {1}.", "{0} kosong atau belum dikenal model, sehingga diganti {1}.")
	theMean      = words.Say("the training mean, {0}", "rata-rata data latih, yaitu {0}")
	theMode      = words.Say("the commonest training label, {0}", "label terbanyak pada data latih, yaitu {0}")
	classFound   = words.Say("The predicted class is {0}, whose probability of {1} is the highest.",
		"Kelas prediksinya adalah {0}, dengan probabilitas tertinggi sebesar {1}.")
	curveCaption = words.Say("The probability of each training row against its logit", "Probabilitas Tiap Data Latih terhadap Logitnya")
)
