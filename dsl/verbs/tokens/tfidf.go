package tokens

import (
	"context"
	"slices"
	"strconv"

	"hitung/algorithms/text"
	"hitung/data"
	"hitung/data/work"
	"hitung/dsl/check"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/terms"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var tfidfEntry = &eval.Function{
	Name: "tfidf", Family: eval.FamilyPreparing, Aliases: []string{"tf_idf", "pembobotan", "tfidfvectorizer"},
	Help: words.Say("Lists the TF-IDF weight of each word in each row of a tokenised column. Use steps for the customary table. A model needs only tokenize: it learns the weights itself, from its training rows.",
		"Menampilkan bobot TF-IDF tiap kata pada tiap baris kolom hasil tokenize. Gunakan steps untuk tabel yang lazim. Model cukup diberi hasil tokenize, karena model menghitung sendiri bobotnya dari data latih."),
	Example: `table(["ulasan"], ["barang bagus, bagus sekali"], ["barang rusak"]) | tokenize(ulasan) | tfidf(ulasan)`,
	Tables:  map[string]string{"": "row term tf df idf weight"},
	Params: []eval.Param{
		eval.TableParam, {Name: "col", Type: eval.Column, Help: words.Say("a column made by tokenize", "kolom hasil tokenize")}, idfParam,
	},
	Call: tfidf,
}

func tfidf(c *eval.Call) (value.Value, error) {
	t, name := c.Table("table"), c.Text("col")
	if t.Column(name).About.Tokens == nil {
		return nil, c.At("col", notTokenised.Err(words.Raw(name)).Hint(tokenizeFirst.With(words.Raw(syntax.Quote(name)))))
	}
	tokens := *t.Column(name).About.Tokens
	if c.Given("idf") {
		tokens.IDF = c.Text("idf")
	}
	corpus, err := terms.Learn(c.Ctx, t, name, tokens, nil)
	if err != nil {
		return nil, err
	}
	out, err := listing(c.Ctx, corpus)
	if err != nil {
		return nil, err
	}
	out.Caption, out.View = terms.WeightsCaption, weighting{corpus: corpus}
	out.Working = func(_ context.Context, detail value.Detail) ([]report.Block, error) {
		return append([]report.Block{working.Title(terms.WeightsHeading, corpus.Title())}, corpus.Steps(detail)...), nil
	}
	return out, nil
}

// listing has a line for each term of each document.
func listing(ctx context.Context, c *terms.Corpus) (*value.Table, error) {
	const columns = 6
	lines, d, starts := 0, c.Own, make([]int, len(c.Own.Bags))
	for row, bag := range d.Bags {
		starts[row] = lines
		lines += len(bag)
	}
	if !data.Fits(lines, columns) {
		return nil, value.TooLarge(lines, columns)
	}
	numbers := func() []float64 { return work.Make[float64](lines) }
	rows, codes, tf, df, idf, weights := numbers(), work.Make[int32](lines), numbers(), numbers(), numbers(), numbers()
	const linesPerTask = 1 << 18
	err := work.Blocks(ctx, len(d.Bags), 1+linesPerTask/(1+lines/len(d.Bags)), func(lo, hi int) {
		for row := lo; row < hi; row++ {
			for i, e := range d.Bags[row] {
				line := starts[row] + i
				rows[line], codes[line], tf[line] = float64(row+1), e.Term, float64(e.Count)
				df[line], idf[line] = float64(c.DF[e.Term]), c.IDF[e.Term]
			}
			copy(weights[starts[row]:], c.Of(d.Bags[row]))
		}
	})
	if err != nil {
		return nil, err
	}
	worked := func(name string, cells []float64, formula func(row, term int) report.Formula) *report.Series {
		return &report.Series{Column: data.Numbers(name, cells), Define: func(line int) report.Formula {
			if !d.Live {
				return report.Fixed(cells[line])
			}
			return formula(int(rows[line])-1, int(codes[line]))
		}}
	}
	return value.Assemble(terms.WeightsCaption, lines,
		&report.Series{Column: data.Numbers("row", rows)},
		&report.Series{Column: &data.Column{Name: "term", Kind: data.Label, Codes: codes, Labels: c.Terms, Verbatim: true}},
		worked("tf", tf, d.TF),
		worked("df", df, func(_, term int) report.Formula { return c.Frequency(term) }),
		worked("idf", idf, func(_, term int) report.Formula { return c.Inverse(term) }),
		worked("weight", weights, func(row, term int) report.Formula { return d.Weight(row, term) })), nil
}

// weighting is the view of tfidf's table.
type weighting struct {
	value.Blocks
	corpus *terms.Corpus
}

// Plot implements value.Plotter.
func (w weighting) Plot(context.Context) ([]report.Figure, error) {
	return []report.Figure{w.corpus.Plot()}, nil
}

// checkedCells is the most pairs of a term and a document in a table that was worked by hand.
const checkedCells = 100_000

// Answers implements check.Checkable with the customary tables, which have a row for each term. A column
// headed D1 holds counts or weights; one of each may be given as "tf D1" and "W D1".
func (w weighting) Answers(context.Context, *data.Table) ([]check.Answers, error) {
	c := w.corpus
	if len(c.Terms)*c.Documents > checkedCells {
		return nil, nil
	}
	return []check.Answers{w.layout([]string{""}, nil), w.layout(nil, []string{""})}, nil
}

// layout lists the answers, with further prefixes by which a document's column is one of counts or of weights.
func (w weighting) layout(counts, weights []string) check.Answers {
	c := w.corpus
	a := check.Answers{Keys: []check.Heading{check.Named(terms.TermHeading, "kata,word,token,istilah")}, Columns: []check.Heading{
		check.Named(words.Raw("df"), ""), check.Named(words.Raw("N/df"), "D/df"), check.Named(words.Raw("idf"), "log(N/df),log(D/df)"),
	}}
	for row := range c.Documents {
		a.Columns = append(a.Columns, documentHeading(row, slices.Concat([]string{"tf "}, counts)),
			documentHeading(row, slices.Concat([]string{"W ", "tf-idf ", "bobot ", "weight "}, weights)))
	}
	for term := range c.Terms {
		line := check.Line{Key: [][]words.Text{{c.Term(term)}}, Cells: []report.Formula{c.Frequency(term), c.Ratio(term), c.Inverse(term)}}
		for row := range c.Documents {
			line.Cells = append(line.Cells, c.Own.TF(row, term), c.Own.Weight(row, term))
		}
		line.Slips = w.slips(term)
		a.Lines = append(a.Lines, line)
	}
	return a
}

func documentHeading(row int, prefixes []string) (h check.Heading) {
	for _, prefix := range prefixes {
		for _, document := range []string{"D", "dok ", "dokumen ", "doc ", "document "} {
			h.Names = append(h.Names, words.Raw(prefix+document+strconv.Itoa(row+1)))
		}
	}
	return h
}

// slips lists what the usual mistakes give in a term's line of [weighting.layout].
func (w weighting) slips(term int) (slips []check.Slip) {
	const dfColumn, idfColumn, firstDocument = 0, 2, 3
	c, occurrences := w.corpus, 0.0
	add := func(column int, gives float64, cause string, says words.Text) {
		slips = append(slips, check.Slip{Column: column, Gives: report.Num(gives), Cause: cause, Says: says})
	}
	otherIDFs := func(column int, tf float64) {
		for _, other := range terms.Schemes {
			if other.Is != c.Scheme && (column == idfColumn || other.Is != text.Sklearn) {
				add(column, tf*other.Is.IDF(c.Documents, c.DF[term]), "logarithm", otherIDF.With(words.Quoted(other.Name)))
			}
		}
	}
	otherIDFs(idfColumn, 1)
	for row := range c.Own.Bags {
		if tf := float64(c.Own.Bags.TF(row, term)); tf > 0 {
			occurrences += tf
			add(firstDocument+2*row, 1, "count", countedOnce)
			otherIDFs(firstDocument+2*row+1, tf)
		}
	}
	add(dfColumn, occurrences, "count", countedOccurrences)
	return slips
}

var (
	notTokenised       = words.Say("{0} has not been cut into words", "{0} belum dipecah menjadi kata")
	tokenizeFirst      = words.Say("Put this first: | tokenize({0})", "Tambahkan sebelumnya: | tokenize({0})")
	countedOccurrences = words.Say("df counts the documents that hold the term, not its occurrences", "df menghitung dokumen yang memuat term, bukan jumlah kemunculannya")
	countedOnce        = words.Say("tf counts every occurrence in the document", "tf menghitung setiap kemunculan dalam dokumen")
	otherIDF           = words.Say("this is what idf = {0} gives", "ini hasil dari idf = {0}")
)
