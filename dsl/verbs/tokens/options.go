package tokens

import (
	"slices"
	"strings"
	"unicode"

	"hitung/algorithms/text"
	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var (
	languages = []string{"id", "en"}
	stemmers  = map[string]func(string) string{"id": text.StemIndonesian, "en": text.StemEnglish}
	stoplists = map[string]func() []string{"id": text.IndonesianStopwords, "en": text.EnglishStopwords}
)

func recipeOf(c *eval.Call) (*recipe, error) {
	r := &recipe{}
	for _, option := range []struct {
		name string
		read func(c *eval.Call, v value.Value) error
	}{{"slang", r.readSlang}, {"stopwords", r.readStopwords}, {"stem", r.readStem}, {"roots", r.readRoots}} {
		if v := c.Options[option.name]; v != nil && !isFalse(v) {
			if err := option.read(c, v); err != nil {
				return nil, c.At(option.name, err)
			}
		}
	}
	return r, nil
}

func isFalse(v value.Value) bool {
	s, ok := v.(value.Scalar)
	return ok && s.Datum == data.Truth(false)
}

// languageOf returns the language that v names, or nothing.
func languageOf(v value.Value) string {
	if s, ok := v.(value.Scalar); ok && slices.Contains(languages, data.Fold(s.Label)) {
		return data.Fold(s.Label)
	}
	return ""
}

// oneWord returns a listed word as it stands in a cleaned text, or false if cleaning would cut it up.
func oneWord(listed string) (string, bool) {
	word := text.Plain(listed)
	return word, word != "" && !strings.Contains(word, " ") && !strings.ContainsFunc(listed, unicode.IsDigit)
}

func (r *recipe) readSlang(c *eval.Call, v value.Value) error {
	pairs, err := pairsOf(v)
	r.Slang = map[string]string{}
	var unfit []string
	for _, pair := range pairs {
		word, ok := oneWord(pair[0])
		if _, listed := r.Slang[word]; ok && !listed {
			r.Slang[word] = text.Plain(pair[1])
		} else if !ok && pair[0] != "" {
			unfit = append(unfit, pair[0])
		}
	}
	if unfit != nil {
		c.Note(slangUnfit.With(working.FirstFew(unfit, func(word string) words.Text { return words.Quoted(word) })))
	}
	return err
}

func pairsOf(v value.Value) (pairs [][2]string, err error) {
	if t, ok := v.(*value.Table); ok {
		columns := textColumns(t)
		if len(columns) < 2 {
			return nil, slangColumns.Err()
		}
		for row := range t.Rows {
			pairs = append(pairs, [2]string{columns[0].At(row).String(), columns[1].At(row).String()})
		}
		return pairs, nil
	}
	m, ok := v.(value.Map)
	if !ok {
		return nil, notSlang.Err(v.Type())
	}
	for i, key := range m.Keys {
		standard, ok := m.Values[i].(value.Scalar)
		if !ok {
			return nil, notWords.Err(m.Values[i].Type())
		}
		pairs = append(pairs, [2]string{key.String(), standard.String()})
	}
	return pairs, nil
}

// textColumns passes over a column that numbers the rows.
func textColumns(t *value.Table) []*data.Column {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c *data.Column) bool { return c.Kind != data.Label })
}

// gather adds to a set the words of a list, or of a table's first column of text.
// builtIn gives the words that a language's name stands for.
func gather(set map[string]bool, v value.Value, builtIn map[string]func() []string) error {
	var listed []string
	switch v := v.(type) {
	case value.List:
		for _, item := range v {
			if err := gather(set, item, builtIn); err != nil {
				return err
			}
		}
	case *value.Table:
		columns := textColumns(v)
		if len(columns) == 0 {
			return noWordColumn.Err()
		}
		listed = columns[0].Tidy().Labels
	case value.Scalar:
		listed = []string{v.Label}
		if list := builtIn[languageOf(v)]; list != nil {
			listed = list()
		}
	default:
		return notWords.Err(v.Type())
	}
	for _, entry := range listed {
		if word, ok := oneWord(entry); ok {
			set[word] = true
		}
	}
	return nil
}

func (r *recipe) readStopwords(_ *eval.Call, v value.Value) error {
	if _, single := v.(value.Scalar); single && languageOf(v) == "" {
		return notStopwords.Err(v.Type()).Hint(loadFirst.With(words.Raw("stopwords")))
	}
	r.Stopwords = map[string]bool{}
	return gather(r.Stopwords, v, stoplists)
}

func (r *recipe) readStem(_ *eval.Call, v value.Value) error {
	r.language = languageOf(v)
	if r.language == "" {
		return notStemmer.Err(v.Type())
	}
	r.Stem = stemmers[r.language]
	return nil
}

func (r *recipe) readRoots(c *eval.Call, v value.Value) error {
	if _, single := v.(value.Scalar); single {
		return notWords.Err(v.Type()).Hint(loadFirst.With(words.Raw("roots")))
	}
	if c.Given("stem") && r.language != "id" {
		return rootsAreIndonesian.Err()
	}
	r.language, r.roots = "id", text.Roots{}
	r.Stem = r.roots.Stem
	return gather(r.roots, v, nil)
}

var (
	notSlang = words.Say(`slang needs a map such as {"gk": "tidak"} or a table, and this is {0}`,
		`slang memerlukan peta seperti {"gk": "tidak"} atau sebuah tabel, sedangkan ini {0}`)
	slangColumns = words.Say("a table of slang needs two columns of text: the word, and what replaces it",
		"tabel slang memerlukan dua kolom teks: kata tidak baku dan penggantinya")
	slangUnfit = words.Say("Slang is replaced word by word after cleaning, so these are never found: {0}.",
		"Kata tidak baku diganti satu per satu setelah cleaning, sehingga yang berikut tidak akan ditemukan: {0}.")
	notWords     = words.Say("a list or table of words is needed here, and this is {0}", "di sini diperlukan daftar atau tabel kata, sedangkan ini {0}")
	noWordColumn = words.Say("this table has no column of words", "tabel ini tidak memiliki kolom kata")
	notStopwords = words.Say(`stopwords needs "id", "en", a list, a table or false, and this is {0}`,
		`stopwords memerlukan "id", "en", daftar, tabel, atau false, sedangkan ini {0}`)
	loadFirst = words.Say(`For a file with a word on each line, write {0} = load("words.txt", header = false).`,
		`Untuk berkas berisi satu kata per baris, tulis {0} = load("kata.txt", header = false).`)
	notStemmer         = words.Say(`stem needs "id", "en" or false, and this is {0}`, `stem memerlukan "id", "en", atau false, sedangkan ini {0}`)
	rootsAreIndonesian = words.Say(`roots goes only with stem = "id"`, `roots hanya dapat dipakai dengan stem = "id"`)
)
