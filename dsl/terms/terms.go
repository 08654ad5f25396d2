// Package terms is a tokenised column as formulas see it: its vocabulary, counts and TF-IDF weights, with their working.
package terms

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"hitung/algorithms/text"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Schemes are the choices of the option idf.
var Schemes = eval.Menu[text.Scheme]{
	{Name: "log10", Is: text.Log10}, {Name: "log10+1", Is: text.Log10PlusOne},
	{Name: "ln", Is: text.Ln}, {Name: "sklearn", Is: text.Sklearn},
}

// A Corpus is what was learned from a tokenised column.
type Corpus struct {
	*text.Vocabulary
	text.Weights
	Own   *Documents // the rows that it was learned from
	Found int        // how many different words those hold, of which the terms may be only the commonest

	target *report.Series // a row that lacks it was not learned from; may be nil

	// latest lets a prediction's table and its steps share their columns in a workbook.
	latest atomic.Pointer[Documents]

	mu   sync.Mutex // formulas may be asked for from several goroutines
	made working.QuantityCache[quantityKey]
}

type quantityKey struct {
	kind      string
	of        *Documents
	row, term int
}

// Learn learns from a tokenised column of t. With a target, it passes over the rows that lack one, which may be the cases to predict.
func Learn(ctx context.Context, t *value.Table, column string, tokens data.Tokens, target *report.Series) (*Corpus, error) {
	c := &Corpus{target: target, made: working.QuantityCache[quantityKey]{}}
	scan, err := text.NewScan(ctx, t.Column(column).AsLabels())
	if err != nil {
		return nil, err
	}
	all, err := scan.Learn(ctx, c.passesOver)
	if err != nil {
		return nil, err
	}
	c.Vocabulary, c.Found = all, len(all.Terms)
	if c.Found == 0 {
		return nil, noWords.Err(words.Raw(column))
	}
	if tokens.MaxWords > 0 {
		c.Vocabulary = all.Only(tokens.MaxWords)
	}
	c.Weights = c.Vocabulary.Weights(Schemes.Of(tokens.IDF))
	c.Own, err = c.count(ctx, t, t.Of(column), scan)
	return c, err
}

func (c *Corpus) passesOver(row int) bool { return c.target != nil && c.target.Column.IsMissing(row) }

// Name returns the name of the tokenised column.
func (c *Corpus) Name() string { return c.Own.Series.Column.Name }

// Title returns its heading.
func (c *Corpus) Title() words.Text { return c.Own.Series.Title() }

// Term writes a term.
func (c *Corpus) Term(term int) words.Text { return words.Raw(c.Terms[term]) }

// In counts the terms in other rows, which have the same column.
func (c *Corpus) In(ctx context.Context, t *value.Table) (*Documents, error) {
	if d := c.latest.Load(); d != nil && d.Table == t {
		return d, nil
	}
	scan, err := text.NewScan(ctx, t.Column(c.Name()).AsLabels())
	if err != nil {
		return nil, err
	}
	d, err := c.count(ctx, t, t.Of(c.Name()), scan)
	if err == nil {
		c.latest.Store(d)
	}
	return d, err
}

// once returns the same quantity each time for one key, so that a workbook works it out in one cell.
func (c *Corpus) once(key quantityKey, define func() *report.Quantity) *report.Quantity {
	c.mu.Lock()
	known := c.made[key]
	c.mu.Unlock()
	if known != nil {
		return known
	}
	made := define() // outside the lock, since it may ask for other quantities
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.made.Once(key, func() *report.Quantity { return made })
}

func (c *Corpus) symbol(base string, term int) report.Symbol {
	return report.Symbol{Base: words.Raw(base), Of: c.Term(term)}
}

// learnedRows is the condition that a row was learned from, if any was not.
func (c *Corpus) learnedRows() []report.Condition {
	if c.target == nil {
		return nil
	}
	return []report.Condition{c.target.Known()}
}

// N is the number of documents.
func (c *Corpus) N() report.Formula { return report.CountOf(float64(c.Documents), c.learnedRows()...) }

// Frequency is df, the number of documents that hold a term.
func (c *Corpus) Frequency(term int) *report.Quantity {
	return c.once(quantityKey{kind: "df", term: term}, func() *report.Quantity {
		df := float64(c.DF[term])
		if !c.Own.Live {
			return report.Define(c.symbol("df", term), report.Fixed(df))
		}
		holds := report.Condition{Series: c.Own.counts()[term], Is: compute.Gt, To: report.Int(0)}
		return report.Define(c.symbol("df", term), report.CountOf(df, append(c.learnedRows(), holds)...))
	})
}

// Ratio is what the idf is the logarithm of.
func (c *Corpus) Ratio(term int) report.Formula { return ratio(c.Scheme, c.N(), c.Frequency(term)) }

func ratio(s text.Scheme, n, df report.Formula) report.Formula {
	if s == text.Sklearn {
		return report.Div(report.Add(report.Int(1), n), report.Add(report.Int(1), df))
	}
	return report.Fraction{Top: n, Bottom: df}
}

func inverse(s text.Scheme, ratio report.Formula) report.Formula {
	log := report.Do(compute.Log10, ratio)
	if s == text.Ln || s == text.Sklearn {
		log = report.Do(compute.Ln, ratio)
	}
	if s == text.Log10PlusOne || s == text.Sklearn {
		return report.Add(log, report.Int(1))
	}
	return log
}

// Inverse is the idf of a term.
func (c *Corpus) Inverse(term int) *report.Quantity {
	return c.once(quantityKey{kind: "idf", term: term}, func() *report.Quantity {
		return report.Derive(c.symbol("idf", term), inverse(c.Scheme, c.Ratio(term)), c.IDF[term])
	})
}

// Occurrences is the count, already known, of a term in the training rows that meet a condition.
func (c *Corpus) Occurrences(term, count int, where report.Condition) report.Formula {
	if !c.Own.Live {
		return report.Fixed(float64(count))
	}
	return report.StatOf(compute.Sum, c.Own.counts()[term], float64(count), where)
}

// AllOccurrences is the same for all terms together.
func (c *Corpus) AllOccurrences(count int, where report.Condition) report.Formula {
	if !c.Own.Live {
		return report.Fixed(float64(count))
	}
	return report.StatOf(compute.Sum, c.Own.sizes(), float64(count), where)
}

// Shown lists at most n terms: all in their order, or else the commonest.
func (c *Corpus) Shown(n int) []int { return slices.Sorted(slices.Values(c.Commonest(n))) }

var noWords = words.Say("{0} has no words to learn from", "{0} tidak memuat kata yang dapat dipelajari")
