package model

import (
	"context"
	"slices"
	"sync"

	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/terms"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A method that does not read words gets a column of TF-IDF weights for each. Unless the script sets max_words, only
// the commonest get one: usualWords, as in Weka's StringToWordVector, or as many as fit usualWeights cells of 8 bytes.
const (
	usualWords   = 1000
	usualWeights = 10_000_000
)

// A weighing is the terms of one text that stand among the features.
type weighing struct {
	*terms.Corpus
	terms []int
	names []string // of their columns
}

// ReadsText reports whether a call of a method will learn from a tokenised column.
func ReadsText(t *value.Table, target string, features []string) bool {
	if features == nil {
		features = t.Names()
	}
	return slices.ContainsFunc(features, func(name string) bool { return name != target && t.Column(name).About.Tokens != nil })
}

// addText learns the words of a tokenised feature.
func (t *Training) addText(ctx context.Context, c *data.Column) error {
	corpus, err := terms.Learn(ctx, t.Table, c.Name, *c.About.Tokens, t.TargetSeries)
	t.Texts, t.weighted = append(t.Texts, corpus), sync.OnceValues(t.weigh)
	return err
}

// suited returns what the method learns from with the given options.
func (m *Method) suited(t *Training, options value.Options) (*Training, error) {
	if t.Texts == nil || m.ReadsWords != nil && m.ReadsWords(options) {
		return t, nil
	}
	return t.weighted()
}

// weigh returns the same rows with weights in place of texts.
func (t *Training) weigh() (*Training, error) {
	w := *t
	w.Texts, w.Features, w.FeatureSeries = nil, slices.Clone(t.Features), slices.Clone(t.FeatureSeries)
	for _, corpus := range t.Texts {
		count := len(corpus.Terms)
		if corpus.Own.Series.Column.About.Tokens.MaxWords == 0 {
			count = min(count, usualWords, max(1, usualWeights/t.Table.Rows/len(t.Texts)))
		}
		if columns := len(w.Features) + count; !data.Fits(t.Table.Rows, columns) {
			return nil, value.TooLarge(t.Table.Rows, columns).Hint(FewerWords)
		}
		text := weighing{Corpus: corpus, terms: corpus.Shown(count)}
		text.names = data.At(corpus.Terms, text.terms)
		for j, name := range text.names {
			if len(t.Texts) > 1 || t.Table.Index(name) >= 0 {
				text.names[j] = data.UnusedName(corpus.Name()+"_"+name, t.Table.Names())
			}
		}
		for _, s := range corpus.Own.Columns(text.terms, text.names) {
			w.Features, w.FeatureSeries = append(w.Features, s.Column), append(w.FeatureSeries, s)
		}
		w.weighings = append(w.weighings, text)
	}
	return &w, nil
}

// corpora lists the texts, whether the method reads their words or their weights.
func (t *Training) corpora() []*terms.Corpus {
	return append(value.Each(t.weighings, func(w weighing) *terms.Corpus { return w.Corpus }), t.Texts...)
}

// Query prepares rows for a model that learned from t. Its features match those of t.
func (t *Training) Query(ctx context.Context, rows *value.Table) (*value.Query, error) {
	plain := len(t.Features)
	for _, w := range t.weighings {
		plain -= len(w.terms)
	}
	wanted := slices.Clone(t.Features[:plain])
	for _, corpus := range t.corpora() {
		wanted = append(wanted, &data.Column{Name: corpus.Name(), Kind: data.Label})
	}
	q, err := t.Table.Query(ctx, rows, wanted)
	if err != nil {
		return nil, err
	}
	q.Features, q.Given = q.Features[:plain], q.Given[:plain]
	for _, w := range t.weighings {
		documents, err := w.In(ctx, q.Table)
		if err != nil {
			return nil, err
		}
		if columns := len(q.Features) + len(w.terms); !data.Fits(rows.Rows, columns) {
			return nil, value.TooLarge(rows.Rows, columns).Hint(FewerWords)
		}
		for _, s := range documents.Columns(w.terms, w.names) {
			q.Features, q.Given = append(q.Features, s.Column), append(q.Given, s)
		}
	}
	return q, nil
}

// Documents counts the words of the rows of q, for each of the Texts.
func (t *Training) Documents(ctx context.Context, q *value.Query) (all []*terms.Documents, err error) {
	all = make([]*terms.Documents, len(t.Texts))
	for i, corpus := range t.Texts {
		all[i], err = corpus.In(ctx, q.Table)
		if err != nil {
			return nil, err
		}
	}
	return all, nil
}

// hasTexts reports whether the rows of q have the very texts of the training rows.
func (t *Training) hasTexts(q *value.Query) bool {
	return !slices.ContainsFunc(t.Texts, func(c *terms.Corpus) bool {
		own := c.Own.Series.Column
		return !slices.Equal(value.Conform(q.Table.Column(c.Name()), own).Codes, own.Codes)
	})
}

// textNotes says which words got no column, and which free text was taken for labels.
func (t *Training) textNotes() (notes []words.Text) {
	for _, w := range t.weighings {
		if len(w.terms) < len(w.Terms) {
			notes = append(notes, words.Join(" ", w.Summary(), terms.OnlyCommonest.With(words.Int(len(w.terms))), chooseWords))
		}
	}
	for _, name := range t.Inputs() {
		if t.Table.Column(name).Kind == data.Label && t.Table.Role(name) == data.FreeText {
			notes = append(notes, words.Join(" ", textAsLabels.With(words.Raw(name)), tokenizeLine(name)))
		}
	}
	return notes
}

func tokenizeLine(column string) words.Text {
	return tokenizeFirst.With(words.Raw(syntax.Quote(column)))
}

// weightSteps works out the weights that stand among the features.
func (t *Training) weightSteps(detail value.Detail) (blocks []report.Block) {
	for _, w := range t.weighings {
		use := weightsAreFeatures.With(words.Int(len(w.terms)))
		if len(w.terms) < len(w.Terms) {
			use = words.Join(" ", terms.OnlyCommonest.With(words.Int(len(w.terms))), use)
		}
		heading := working.Section(terms.WeightsHeading.With(w.Title()))
		blocks = slices.Concat(blocks, []report.Block{heading}, w.Steps(detail), []report.Block{report.Paragraph{Text: use}})
	}
	return blocks
}

// rowWeights works out the same for some rows of q.
func (t *Training) rowWeights(ctx context.Context, q *value.Query, rows []int) (blocks []report.Block, err error) {
	for _, w := range t.weighings {
		documents, err := w.In(ctx, q.Table)
		if err != nil {
			return nil, err
		}
		blocks = append(blocks, report.Say(weighedAsTraining, w.Title()))
		for _, row := range rows {
			blocks = append(blocks, documents.RowSteps(row)...)
		}
	}
	return blocks, nil
}

var (
	// FewerWords is the hint when a text gives too many columns.
	FewerWords    = words.Say("Keep fewer words, as in tokenize(..., max_words = 500).", "Pakai lebih sedikit kata, misalnya tokenize(..., max_words = 500).")
	chooseWords   = words.Say("To choose how many, add max_words = ... to tokenize.", "Untuk menentukan jumlahnya, tambahkan max_words = ... pada tokenize.")
	textAsLabels  = words.Say("Each whole text in {0} is taken as a label of its own.", "Tiap teks utuh pada {0} dianggap label tersendiri.")
	tokenizeFirst = words.Say("To learn from the words of {0}, put this before the model: | tokenize({0})",
		"Agar kata-kata pada {0} dipelajari, tambahkan sebelum model: | tokenize({0})")
	weightsAreFeatures = words.Say("The weight of each term is an attribute of the model, which makes {0} {0|attribute|attributes}.",
		"Bobot tiap term menjadi satu atribut model, sehingga diperoleh {0} atribut.")
	weighedAsTraining = words.Say("The words of {0} are weighed with the idf of the training rows.", "Kata-kata pada {0} dibobot dengan idf dari data latih.")
)
