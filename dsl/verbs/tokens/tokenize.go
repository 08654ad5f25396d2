// Package tokens is the verbs tokenize and tfidf, which make text fit for a model.
package tokens

import (
	"context"
	"crypto/sha256"
	"fmt"

	"hitung/algorithms/text"
	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/terms"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Functions are the package's entries in the function table.
var Functions = eval.Quick([]*eval.Function{tokenizeEntry, tfidfEntry})

var idfParam = eval.Param{Name: "idf", Type: eval.Choice, Choices: terms.Schemes.Names(), Default: `"log10"`,
	Help: words.Say(`log10(N/df), that plus 1, ln(N/df), or the weights of scikit-learn's TfidfVectorizer`,
		`log10(N/df), nilai itu ditambah 1, ln(N/df), atau bobot TfidfVectorizer pada scikit-learn`)}

var tokenizeEntry = &eval.Function{
	Name: "tokenize", Family: eval.FamilyPreparing, Aliases: []string{"tokenise", "tokenisasi", "stemming", "stopwords", "word_tokenize"},
	Help: words.Say("Turns a column of text into words that a model can learn from. It removes links, mentions, digits and punctuation, and folds case; then, if asked, it replaces slang, removes stopwords and stems. Use steps for a table of each stage.",
		"Mengubah kolom teks menjadi kata-kata yang dapat dipelajari model. Tautan, mention, angka, dan tanda baca dibuang, lalu huruf dijadikan kecil; jika diminta, kata tidak baku diganti, stopword dibuang, dan kata diubah menjadi kata dasar. Gunakan steps untuk melihat tabel tiap tahap."),
	Example: `table(["ulasan"], ["Pengirimannya cepat dan barangnya BAGUS!"], ["Barang yg dikirim gk sesuai"]) | tokenize(ulasan, slang = {"gk": "tidak", "yg": "yang"}, stopwords = "id", stem = "id") | steps()`,
	Params: []eval.Param{
		eval.TableParam,
		{Name: "col", Type: eval.Column, Help: words.Say("the column of text", "kolom yang berisi teks")},
		{Name: "slang", Type: eval.Any, Optional: true, Help: words.Say(`{"gk": "tidak", ...}, or a table whose first two columns hold the same`,
			`{"gk": "tidak", ...}, atau tabel yang dua kolom pertamanya berisi pasangan seperti itu`)},
		{Name: "stopwords", Type: eval.Any, Default: "false", Choices: languages, Help: words.Say(
			`"id", "en", a table of words, or a list that may hold those too, as in ["id", "kak"]; negations are in neither language's list`,
			`"id", "en", tabel kata, atau daftar yang boleh memuat semua itu, misalnya ["id", "kak"]; kata ingkar tidak termasuk dalam daftar bawaan`)},
		{Name: "stem", Type: eval.Any, Default: "false", Choices: languages,
			Help: words.Say(`"id" or "en" for the Snowball stemmer of that language`, `"id" atau "en" untuk stemmer Snowball bahasa itu`)},
		{Name: "roots", Type: eval.Any, Optional: true, Help: words.Say(
			"a list or table of Indonesian root words; affixes then come off only down to one of them",
			"daftar atau tabel kata dasar bahasa Indonesia; imbuhan hanya dibuang jika hasilnya ada di daftar itu")},
		idfParam,
		{Name: "max_words", Type: eval.Whole, Range: eval.AtLeast(1), Optional: true, Help: words.Say(
			"a model or tfidf keeps only this many words: those in the most training rows",
			"model atau tfidf hanya memakai sebanyak ini kata, yaitu yang muncul di paling banyak data latih")},
	},
	Call: tokenize,
}

func tokenize(c *eval.Call) (value.Value, error) {
	t, name := c.Table("table"), c.Text("col")
	if column := t.Column(name); column.IsDate() || column.Kind != data.Label && !column.Blank() {
		return nil, c.At("col", notText.Err(words.Raw(name)))
	}
	r, err := recipeOf(c)
	if err != nil {
		return nil, err
	}
	tokens := &data.Tokens{IDF: c.Text("idf"), MaxWords: c.Int("max_words")}
	// The call's own rows are done here, where they can be interrupted. The step outlives the call's context.
	first, err := r.column(c.Ctx, t.Column(name), tokens)
	if err != nil {
		return nil, err
	}
	source := t.Column(name)
	step := &value.Step{Verb: "tokenize", Makes: name, Reads: []string{name}, Key: r.key()}
	step.Apply = func(t *value.Table) (*data.Column, func(int) report.Formula, error) {
		if t.Column(name) == source {
			return first, nil, nil
		}
		column, err := r.column(context.Background(), t.Column(name), tokens)
		return column, nil, err
	}
	out, err := t.Prepare(c.Ctx, r.explain, 1, func(int, *value.Table) (*value.Step, error) { return step, nil })
	if err != nil {
		return nil, err
	}
	if emptied := working.Emptied(source, first); emptied != nil {
		c.Note(noWordLeft.With(words.Raw(name), words.Int(len(emptied)), working.FirstFew(emptied, working.RowNumber)))
	}
	return out, nil
}

// key is the same for two recipes that do the same.
func (r *recipe) key() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Append(nil, r.Slang, r.Stopwords, r.language, r.roots)))
}

// column tokenises each different text of c once.
func (r *recipe) column(ctx context.Context, c *data.Column, tokens *data.Tokens) (*data.Column, error) {
	c = c.AsLabels()
	c = (&data.Column{Kind: data.Label, Codes: c.Codes, Labels: c.Labels}).Tidy()
	texts, err := r.All(ctx, c.Labels)
	if err != nil {
		return nil, err
	}
	distinct := data.Dictionary{MatchCase: true} // the case is folded already
	codes := value.Each(texts, distinct.Code)
	made := c.Renumber(codes, distinct.Labels)
	made.Verbatim, made.About = true, data.About{Role: data.Attribute, Stated: true, Tokens: tokens}
	return made, nil
}

// A recipe is a tokenizer with what its working says of it.
type recipe struct {
	text.Tokenizer
	language string // of the stemmer, if there is one
	roots    text.Roots
}

var (
	notText    = words.Say("tokenize needs a column of text, and {0} is not one", "tokenize memerlukan kolom teks, sedangkan {0} bukan teks")
	noWordLeft = words.Say("No word is left of {0} in {1|row|rows} {2}.", "Tidak ada kata yang tersisa dari {0} pada baris {2}.")
)
