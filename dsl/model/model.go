// Package model says what a fitted model is, and gives every method its table entry and predict.
package model

import (
	"context"
	"slices"

	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/terms"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// Training is what a method learns from. A method such as k-means has no target. Rows that lack it are still among
// the rows, and a class or a label may have no rows: a method must allow for both.
type Training struct {
	Table *value.Table

	// Features and Target are the columns for the algorithm. Each holds numbers
	// or labels, and so does the target: see [Training.Numeric].
	Features []*data.Column
	Target   *data.Column

	// FeatureSeries and TargetSeries are the same columns for formulas to count
	// over. Their labels may be numbered differently: look them up by text.
	FeatureSeries []*report.Series
	TargetSeries  *report.Series

	Unused []string // without a target, the columns that were passed over

	// Texts are the tokenised columns, for a method that [Method.ReadsWords]. Any other
	// finds the TF-IDF weights of their words among the Features, after the other columns.
	Texts []*terms.Corpus

	inputs    []string
	weighted  func() (*Training, error)
	weighings []weighing
}

// A Method is a way of fitting models.
type Method struct {
	Name  string     // the function's
	Title words.Text // what a report calls the method, if that is not its Name

	Predicts Kind

	// Fit fits one with the options.
	Fit func(ctx context.Context, training *Training, options value.Options) (Fitted, error)

	// FitGrid, if not nil, fits one for each set of options more
	// cheaply than Fit would one by one.
	FitGrid func(ctx context.Context, training *Training, options []value.Options) ([]Fitted, error)

	// LikeWeka, if not nil, reports whether with these options the method follows
	// Weka. Its label columns then list every label of the table before any
	// split, as an ARFF header does, and not only those of the training rows.
	LikeWeka func(options value.Options) bool

	// ReadsWords, if not nil, reports whether with these options the method takes [Training.Texts] as they are.
	ReadsWords func(options value.Options) bool

	// Check returns the value to use for an option, or says why it will not do.
	Check func(option string, v value.Value) (value.Value, error)
}

// A Model is a fitted method that remembers its table and options, and so can be fitted again.
type Model struct {
	Fitted
	Method   *Method
	Options  value.Options
	Training *Training
	LeftOut  []string // the identifier columns that it did not use

	omitted omissions
}

// Train fits a model for a target column. With nil features it uses every other
// column that is an attribute.
func (m *Method) Train(ctx context.Context, t *value.Table, target string, features []string, options value.Options) (*Model, error) {
	kind, err := m.Predicts.settle(t.Column(target), options)
	if err != nil {
		return nil, err
	}
	model := &Model{Method: m, Options: options}
	if slices.Contains(features, target) {
		return nil, [...]words.Phrase{Classes: classAsFeature, Numbers: numberAsFeature}[kind].Err(words.Raw(target))
	}
	if features == nil {
		features, model.omitted = defaultFeatures(t, target)
		model.LeftOut = model.omitted.identifiers
	}
	if len(features) == 0 {
		problem := noFeatures.Err(words.Raw(target))
		if notes := model.omitted.notes(); notes != nil {
			problem.Hint(words.Join(" ", notes...))
		}
		return nil, problem
	}
	series := t.Of(target)
	if kind == Classes {
		series = t.Classes(target)
	}
	order := series.Column
	if !model.likeWeka() {
		order = order.Tidy()
	}
	if !data.Fits(t.Rows, len(order.Labels)) {
		most := min(data.MaxCells/max(t.Rows, 1), data.MaxColumns)
		return nil, tooManyClasses.Err(words.Raw(target), words.Int(len(order.Labels)), words.Int(most))
	}
	training, err := model.training(ctx, t, features, series, order)
	if err != nil {
		return nil, err
	}
	model.Training, err = m.suited(training, options)
	if err != nil {
		return nil, err
	}
	model.Fitted, err = m.Fit(ctx, model.Training, options)
	return model, err
}

func (m *Model) likeWeka() bool { return m.Method.LikeWeka != nil && m.Method.LikeWeka(m.Options) }

func (m *Model) training(
	ctx context.Context, t *value.Table, features []string, series *report.Series, target *data.Column,
) (*Training, error) {
	training := &Training{Table: t, Target: target, TargetSeries: series, inputs: features}
	for _, name := range features {
		s := t.Of(name)
		if s.Column.About.Tokens != nil {
			if err := training.addText(ctx, s.Column); err != nil {
				return nil, err
			}
			continue
		}
		if s.Column.Kind == data.Logical {
			s = t.Restate(s, s.Column.AsLabels())
		}
		c := s.Column
		if !m.likeWeka() {
			c = c.Tidy()
		}
		training.Features, training.FeatureSeries = append(training.Features, c), append(training.FeatureSeries, s)
	}
	return training, nil
}

// Names returns the names of the features.
func (t *Training) Names() []string { return data.NewTable(t.Features...).Names() }

// Inputs returns the names of the table's columns that are learned from: a tokenised column, and not its words.
func (t *Training) Inputs() []string {
	if t.inputs == nil {
		return t.Names()
	}
	return t.inputs
}

// ClassLabels returns the target's labels, if there are any.
func (t *Training) ClassLabels() []string {
	if t.Target == nil {
		return nil
	}
	return t.Target.Labels
}

// Fold divides the model's rows. It returns what to learn from, and the table of
// the test rows. Both keep the model's features and its list of classes.
func (m *Model) Fold(ctx context.Context, train, test []int, refit bool) (*Training, *value.Table, error) {
	trainPart, testPart, err := m.Training.Table.Divide(ctx, train, test, refit)
	if err != nil {
		return nil, nil, err
	}
	series, target := m.Training.TargetIn(trainPart)
	training, err := m.training(ctx, trainPart, m.Training.Inputs(), series, target)
	return training, testPart, err
}

// Refit fits the model again on training, once for each set of changed options.
func (m *Model) Refit(ctx context.Context, training *Training, changes ...value.Options) ([]*Model, error) {
	models, options := make([]*Model, len(changes)), make([]value.Options, len(changes))
	for i, change := range changes {
		options[i] = m.Options.With(change)
		suited, err := m.Method.suited(training, options[i])
		if err != nil {
			return nil, err
		}
		models[i] = &Model{Method: m.Method, Options: options[i], Training: suited, LeftOut: m.LeftOut, omitted: m.omitted}
	}
	if m.Method.FitGrid != nil {
		all, err := m.Method.FitGrid(ctx, models[0].Training, options)
		for i, c := range all {
			models[i].Fitted = c
		}
		return models, err
	}
	for _, model := range models {
		fitted, err := m.Method.Fit(ctx, model.Training, model.Options)
		if err != nil {
			return nil, err
		}
		model.Fitted = fitted
	}
	return models, nil
}

// Type implements value.Value.
func (m *Model) Type() words.Text { return words.AModel.With(words.Raw(m.Method.Name)) }

// LearnedFrom implements value.Predictor.
func (m *Model) LearnedFrom() *value.Table { return m.Training.Table }

// Supervised implements value.Predictor.
func (m *Model) Supervised() bool { return m.Training.Target != nil }

// Advice implements value.Adviser.
func (m *Model) Advice() words.Text {
	if own, ok := m.Fitted.(value.Adviser); ok {
		return own.Advice()
	}
	return modelComesLast
}

// Title names the model's method in a report.
func (m *Model) Title() words.Text {
	if m.Method.Title == nil {
		return words.Raw(m.Method.Name)
	}
	return m.Method.Title
}

// ColumnNotes says which columns the model left out, and which numbers it had to take for labels.
func (m *Model) ColumnNotes() []words.Text {
	notes := append(m.omitted.notes(), m.Training.textNotes()...)
	for _, name := range m.Training.Inputs() {
		if stray := m.Training.Table.Stray(name); stray != nil {
			stray.Unusable = false // it was asked for by name
			notes = append(notes, stray.Note())
		}
	}
	return notes
}

// Fields implements value.Record: the method's own, then those of every model with a target.
func (m *Model) Fields() []value.Field {
	if !m.Supervised() {
		return m.Fitted.Fields()
	}
	fields := append(m.Fitted.Fields(), value.FieldOf("features", value.Texts(m.Training.Inputs())))
	if m.Training.Numeric() {
		return fields
	}
	return append(fields, value.FieldOf("classes", value.Texts(m.Training.Target.Labels)))
}

// Steps implements value.Explainer, and says after the title which columns were left out and how words were weighed.
func (m *Model) Steps(ctx context.Context, detail value.Detail) ([]report.Block, error) {
	blocks, err := m.Fitted.Steps(ctx, detail)
	blocks = slices.Insert(blocks, min(1, len(blocks)), m.Training.weightSteps(detail)...)
	reasons := m.omitted.reasons()
	if err != nil || reasons == nil {
		return blocks, err
	}
	return slices.Insert(blocks, min(1, len(blocks)), report.Block(report.Paragraph{Text: words.Join(" ", reasons...)})), nil
}

// Plot implements value.Plotter if the method does.
func (m *Model) Plot(ctx context.Context) ([]report.Figure, error) {
	if p, ok := m.Fitted.(value.Plotter); ok {
		return p.Plot(ctx)
	}
	return nil, words.NoPicture.Err(m.Type())
}

// Knows counts the rows that the model was fitted to: those that were chosen
// from the same table as its own or, if they equal its own cell for cell, all.
// q and actual are the rows' features and target in the model's terms.
func (m *Model) Knows(rows *value.Table, q *value.Query, actual *data.Column) int {
	own, trained := m.Training.Table.Source()
	if other, tested := rows.Source(); own == other {
		known := make([]bool, own.Rows)
		for _, row := range trained {
			known[row] = true
		}
		return len(slices.DeleteFunc(tested, func(row int) bool { return !known[row] }))
	}
	same := func(a, b *data.Column) bool {
		return slices.Equal(a.Codes, b.Codes) && slices.Compare(a.Numbers, b.Numbers) == 0
	}
	if same(actual, m.Training.Target) && slices.EqualFunc(q.Features, m.Training.Features, same) && m.Training.hasTexts(q) {
		return rows.Rows
	}
	return 0
}

// Query prepares rows for the model.
func (m *Model) Query(ctx context.Context, rows *value.Table) (*value.Query, error) {
	return m.Training.Query(ctx, rows)
}

var (
	numberAsFeature = words.Say("{0} is what is predicted, so it cannot be a feature too", "{0} adalah yang diprediksi, sehingga tidak dapat sekaligus menjadi atribut")
	classAsFeature  = words.Say("{0} is the class, so it cannot be a feature too", "{0} adalah kelas, sehingga tidak dapat sekaligus menjadi atribut")
	noFeatures      = words.Say("there is no column to learn {0} from", "tidak ada kolom yang dapat dipakai untuk mempelajari {0}")
	tooManyClasses  = words.Say("{0} has {1} different values, which is past the limit of {2} classes in a table of this size", "{0} memiliki {1} nilai berbeda, melebihi batas {2} kelas untuk tabel sebesar ini")
	modelComesLast  = words.Say("Steps that work on the table go before the model, as in: data | bin(...) | c45(...)",
		"Langkah yang mengolah tabel ditulis sebelum model, misalnya: data | bin(...) | c45(...)")
)
