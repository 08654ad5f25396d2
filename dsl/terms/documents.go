package terms

import (
	"context"
	"slices"
	"strings"
	"sync"

	"hitung/algorithms/text"
	"hitung/data"
	"hitung/data/compute"
	"hitung/data/work"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A workbook counts words with formulas, in a column for each term, for up to liveTerms terms and liveCells such cells.
const (
	liveTerms = 500
	liveCells = 50_000
)

// Documents are the rows of a table, counted in the terms of a corpus.
type Documents struct {
	Corpus *Corpus
	Table  *value.Table
	Series *report.Series // the tokenised column
	Bags   text.Bags
	Live   bool // a workbook has formulas for the counts

	// The columns of a workbook, made when first asked for.
	counts func() []*report.Series // by term
	sizes  func() *report.Series
}

func (c *Corpus) count(ctx context.Context, t *value.Table, s *report.Series, scan *text.Scan) (*Documents, error) {
	bags, err := c.Count(ctx, scan)
	d := &Documents{Corpus: c, Table: t, Series: s, Bags: bags, Live: len(c.Terms) <= liveTerms && len(c.Terms)*t.Rows <= liveCells}
	d.counts, d.sizes = sync.OnceValue(d.makeCounts), sync.OnceValue(d.makeSizes)
	return d, err
}

// makeCounts brackets each word, so that none is found inside another, and counts
// a term by how much longer the text grows when a sign is put after each occurrence.
func (d *Documents) makeCounts() []*report.Series {
	bracket := func(row int) report.Formula {
		between := report.Do(compute.Replace, d.Series.At(row), report.Text(" "), report.Text("]["))
		allOptional := report.Text(strings.Repeat(string(compute.Optional), 3))
		return report.Do(compute.Concat, allOptional, report.Text("["), between, report.Text("]"))
	}
	cells := value.Each(data.Sequence(d.Table.Rows), func(row int) data.Datum { return bracket(row).Value() })
	bracketed := d.Table.Beside(data.Collect(d.Corpus.Name()+" [ ]", cells...), bracket)
	columns := make([]*report.Series, len(d.Corpus.Terms))
	for term, word := range d.Corpus.Terms {
		tf := func(row int) float64 { return float64(d.Bags.TF(row, term)) }
		column := working.NewRowColumn(d.Table, true, words.Raw("tf("+word+")"), tf, func(row int) report.Formula {
			signed := report.Do(compute.Replace, bracketed.At(row), report.Text("["+word+"]"), report.Text("["+word+"]+"))
			growth := report.Sub(report.Do(compute.Length, signed), report.Do(compute.Length, bracketed.At(row)))
			return report.Twin{Paper: report.Num(tf(row)), Sheet: growth}
		})
		working.Arrange(1+term, column)
		columns[term] = column.Series
	}
	return columns
}

func (d *Documents) makeSizes() *report.Series {
	size := func(row int) (sum float64) {
		for _, e := range d.Bags[row] {
			sum += float64(e.Count)
		}
		return sum
	}
	column := working.NewRowColumn(d.Table, true, sizeHeading.With(d.Series.Title()), size, func(row int) report.Formula {
		return report.Add(report.Across(d.counts(), row)...)
	})
	working.Arrange(1+len(d.Corpus.Terms), column)
	return column.Series
}

// TF is how often a term occurs in a row.
func (d *Documents) TF(row, term int) report.Formula {
	if d.Live {
		return d.counts()[term].At(row)
	}
	return report.Fixed(float64(d.Bags.TF(row, term)))
}

// Product is tf × idf.
func (d *Documents) Product(row, term int) report.Formula {
	return report.Mul(d.TF(row, term), d.Corpus.Inverse(term))
}

// Length is √Σ(tf × idf)² of a row.
func (d *Documents) Length(row int) *report.Quantity {
	return d.Corpus.once(quantityKey{kind: "length", of: d, row: row}, func() *report.Quantity {
		squares := value.Each(d.Bags[row], func(e text.Entry) report.Formula { return report.Square(d.Product(row, int(e.Term))) })
		name := report.Symbol{Base: words.Join("", words.Raw("|"), d.Name(row), words.Raw("|"))}
		return report.Derive(name, report.Do(compute.Sqrt, report.Add(squares...)), d.Corpus.Length(d.Bags[row]))
	})
}

// Weight is the weight of a term in a row.
func (d *Documents) Weight(row, term int) *report.Quantity {
	return d.Corpus.once(quantityKey{"weight", d, row, term}, func() *report.Quantity {
		is, weight := d.Product(row, term), 0.0
		if i := slices.IndexFunc(d.Bags[row], func(e text.Entry) bool { return int(e.Term) == term }); i >= 0 {
			weight = d.Corpus.Of(d.Bags[row])[i]
		}
		if d.Corpus.Scheme == text.Sklearn && len(d.Bags[row]) > 0 {
			is = report.Div(is, d.Length(row))
		}
		return report.Derive(report.Symbol{Base: words.Raw("W"), Sub: d.Name(row), Of: d.Corpus.Term(term)}, is, weight)
	})
}

// Name is what a row is called: D1 among those learned from, and Q1 among others.
func (d *Documents) Name(row int) words.Text {
	letter := words.Raw("Q")
	if d == d.Corpus.Own {
		letter = "D"
	}
	return words.Join("", letter, words.Int(row+1))
}

// Unknown lists the words of a row that are not terms, each once.
func (d *Documents) Unknown(row int) []string {
	var unknown data.Dictionary
	for word := range strings.FieldsSeq(d.Series.Column.At(row).Label) {
		if !d.Corpus.Has(word) {
			unknown.Code(word)
		}
	}
	return unknown.Labels
}

// Columns returns the weights of some terms as columns of the given names, on the sheet of the rows.
func (d *Documents) Columns(terms []int, names []string) []*report.Series {
	columns, byTerm := make([]*report.Series, len(terms)), make([][]float64, len(d.Corpus.Terms))
	for j, term := range terms {
		var define func(row int) report.Formula
		if d.Live {
			define = func(row int) report.Formula { return d.Weight(row, term).Is }
		}
		byTerm[term] = work.Make[float64](d.Table.Rows)
		columns[j] = d.Table.Beside(data.Numbers(names[j], byTerm[term]), define)
		columns[j].Rank += len(d.Corpus.Terms) + 2
	}
	for row, bag := range d.Bags {
		for i, weight := range d.Corpus.Of(bag) {
			if cells := byTerm[bag[i].Term]; cells != nil {
				cells[row] = weight
			}
		}
	}
	return columns
}

var sizeHeading = words.Say("Words in {0}", "Jumlah kata {0}")
