package prepare

import (
	"slices"
	"strconv"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/internal/lists"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var recodeEntry = &eval.Function{
	Name: "recode", Family: eval.FamilyPreparing,
	Help: words.Say(`Replaces each answer with its score or its new label. "likert5" and "likert4" know the usual words of agreement and satisfaction in Indonesian and English, and their abbreviations. When labels become numbers or numbers labels, an answer that is not listed is an error; otherwise it stays as it is.`,
		`Mengganti tiap jawaban dengan skor atau label barunya. "likert5" dan "likert4" mengenal kata-kata persetujuan dan kepuasan yang lazim dalam bahasa Indonesia dan Inggris, beserta singkatannya. Saat label diubah menjadi angka atau sebaliknya, jawaban yang tidak tercantum dianggap kesalahan; selain itu dibiarkan apa adanya.`),
	Example: `table(["q1", "q2"], ["Setuju", "SS"], ["Netral", "TS"]) | recode(q1, {"Setuju": 1, "Netral": 0}) | recode(q2, "likert5")`,
	Params: []eval.Param{eval.TableParam, eval.ColsParam, {Name: "map", Type: eval.Any, Role: eval.LabelMap,
		Choices: []string{"likert5", "likert4"},
		Help:    words.Say(`{"Baik": 0.75, ...}, or the name of a scale`, `{"Baik": 0.75, ...}, atau nama sebuah skala`)}},
	Call: recode,
}

var asLabelEntry = &eval.Function{
	Name: "as_label", Family: eval.FamilyPreparing,
	Help:    words.Say("Treats numbers that are codes as labels, so that a model gives each its own branch.", "Memperlakukan angka yang berupa kode sebagai label, sehingga model memberi tiap kode cabangnya sendiri."),
	Example: `dataset("stakeholders") | as_label(nomor)`,
	Params:  []eval.Param{eval.TableParam, eval.ColsParam},
	Call: func(c *eval.Call) (value.Value, error) {
		return eachColumn(c, nil, func(name string, _ *value.Table) (*value.Step, error) {
			return &value.Step{Verb: "as_label", Makes: name, Reads: []string{name},
				Apply: func(t *value.Table) (*data.Column, func(int) report.Formula, error) {
					s := t.Of(name)
					return s.Column.AsLabels().AsText(), func(row int) report.Formula { return report.Do(compute.AsLabel, s.At(row)) }, nil
				}}, nil
		})
	},
}

func recode(c *eval.Call) (value.Value, error) {
	columns := lists.Map(c.Texts("cols"), c.Table("table").Column)
	listed, isMap := c.Options["map"].(value.Map)
	if !isMap {
		recodings, err := likertRecodings(c.Options["map"], columns)
		if err != nil {
			return nil, c.At("map", err)
		}
		order := slices.Concat(value.Each(columns, func(c *data.Column) []data.Datum { return recodings[c.Name].order })...)
		return eachColumn(c, recoded(order), func(name string, t *value.Table) (*value.Step, error) {
			return recodings[name].step(name, t.Column(name).Kind), nil
		})
	}
	r, err := mapRecoding(listed)
	if lists.Every(columns, (*data.Column).IsDate) && err == nil {
		r, err = dateRecoding(listed, columns[0])
	}
	if err != nil {
		return nil, c.At("map", err)
	}
	if err := keysApart(listed, columns); err != nil {
		return nil, c.At("map", err)
	}
	// A key that changes nothing is harmless in a scale, but in a repair it is a slip.
	for _, key := range listed.Keys {
		holds := func(c *data.Column) bool { return c.Kind != data.Label || c.Find(key.String()) != data.NoLabel }
		if !slices.ContainsFunc(columns, holds) && !key.Missing && r.keeps(data.Label) {
			c.Note(words.Join(" ", recodeUnused.With(words.Quoted(key.String())), words.Suggest(key.String(), columns[0].Labels)))
		}
	}
	return eachColumn(c, recoded(r.order), func(name string, t *value.Table) (*value.Step, error) {
		return r.step(name, t.Column(name).Kind), nil
	})
}

// keysApart refuses keys that differ only in case and have different values, where a column cannot tell them apart.
func keysApart(m value.Map, columns []*data.Column) error {
	if !slices.ContainsFunc(columns, func(c *data.Column) bool { return !c.Declared }) {
		return nil
	}
	first := map[string]int{}
	for i, key := range m.Keys {
		id := data.Fold(key.String())
		if j, seen := first[id]; !seen {
			first[id] = i
		} else if a, b := m.Values[j].(value.Scalar), m.Values[i].(value.Scalar); data.Fold(a.String()) != data.Fold(b.String()) {
			return recodeSameKey.Err(words.Quoted(m.Keys[j].String()), words.Quoted(key.String()))
		}
	}
	return nil
}

// A recoding is a checked map or scale.
type recoding struct {
	code func(old data.Datum) (data.Datum, bool) // the new value of a cell, or false if it lists none

	order  []data.Datum // the old values that it lists, for display
	kind   data.Kind    // of the new values
	blanks bool         // every new value is missing, so a column keeps its kind
	strict bool         // whatever it does not list is an error
	lacks  func(column string, unlisted []string) error
}

// keeps reports whether a column of the given kind keeps the values that are not listed.
func (r recoding) keeps(kind data.Kind) bool { return !r.strict && (r.blanks || r.kind == kind) }

func mapRecoding(m value.Map) (recoding, error) {
	r := recoding{order: m.Keys, blanks: true}
	exact, folded := map[string]data.Datum{}, map[string]data.Datum{}
	var keys []string
	for i, key := range m.Keys {
		s, ok := m.Values[i].(value.Scalar)
		if !ok {
			return r, words.NotCells.Err(m.Values[i].Type())
		}
		if s.Kind == data.Logical {
			s = value.Text(s.String())
		}
		if !s.Missing && !r.blanks && s.Kind != r.kind {
			return r, recodeMixed.Err()
		}
		if !s.Missing {
			r.kind, r.blanks = s.Kind, false
		}
		exact[key.String()], folded[data.Fold(key.String())], keys = s.Datum, s.Datum, append(keys, key.String())
	}
	r.code = func(old data.Datum) (data.Datum, bool) {
		d, ok := exact[old.String()]
		if !ok {
			d, ok = folded[data.Fold(old.String())]
		}
		// A number among words that become numbers is a score already.
		if x, err := strconv.ParseFloat(old.Label, 64); !ok && err == nil && x-x == 0 && r.kind == data.Number && !r.blanks {
			return data.Num(x), true
		}
		return d, ok
	}
	r.lacks = func(column string, unlisted []string) error {
		return recodeLacks.Err(words.Raw(column), words.QuotedNames(unlisted)).
			Hint(words.Join(" ", words.Suggest(unlisted[0], keys), recodeLacksFix.With(words.Raw("{"+strconv.Quote(unlisted[0])+": ...}"))))
	}
	return r, nil
}

// dateRecoding is [mapRecoding] for dates, which the map and new rows may write as the column's file did.
func dateRecoding(m value.Map, dates *data.Column) (recoding, error) {
	read := func(d data.Datum) data.Datum {
		if date := dates.DateFor(d.Label); !date.Missing && data.LooksLikeDate(d.Label) {
			return date
		}
		return d
	}
	readValue := func(v value.Value) value.Value { return value.Scalar{Datum: read(v.(value.Scalar).Datum)} }
	r, err := mapRecoding(value.Map{Keys: lists.Map(m.Keys, read), Values: lists.Map(m.Values, readValue)})
	code := r.code
	r.code = func(old data.Datum) (data.Datum, bool) { return code(read(old)) }
	return r, err
}

// step recodes one column, which held cells of the given kind when the step was written.
func (r recoding) step(name string, was data.Kind) *value.Step {
	step := &value.Step{Verb: "recode", Makes: name, Reads: []string{name}}
	step.Apply = func(t *value.Table) (*data.Column, func(int) report.Formula, error) {
		s := t.Of(name)
		old, news, err := r.translate(s.Column)
		if err != nil {
			return nil, nil, err
		}
		rows := value.Each(old.Codes, func(code int32) int { return int(code) + 1 })
		return data.Collect(name, news...).Take(rows), func(row int) report.Formula { return r.formula(s.At(row), old, news) }, nil
	}
	step.Done = func(t *value.Table) bool {
		given := t.Column(name)
		_, _, err := r.translate(given)
		return !r.blanks && r.kind != was && given.Kind == r.kind && (err != nil || r.kind == data.Number)
	}
	return step
}

// translate returns c's distinct values as labels, and the new value of a
// missing cell followed by that of each label.
func (r recoding) translate(c *data.Column) (old *data.Column, news []data.Datum, err error) {
	if c.Kind == data.Logical {
		c = c.AsLabels()
	}
	old = c.AsLabels()
	// The first row of each label gives it back as the number that it was.
	olds := slices.Repeat([]data.Datum{data.Nil()}, len(old.Labels)+1)
	for row, code := range slices.Backward(old.Codes) {
		olds[code+1] = c.At(row)
	}
	var unlisted []string
	for _, d := range olds {
		now, ok := r.code(d)
		switch {
		case ok:
		case d.Missing || r.keeps(c.Kind):
			now = d
		default:
			unlisted = append(unlisted, d.String())
		}
		news = append(news, now)
	}
	if unlisted != nil {
		return nil, nil, r.lacks(c.Name, unlisted)
	}
	return old, news, nil
}

// formula is the chain of IFs that recodes a cell. It lists the map's own keys,
// and then any other spellings that the column holds.
func (r recoding) formula(ref report.Ref, old *data.Column, news []data.Datum) report.Formula {
	kind, cell := ref.Series.Column.Kind, report.Formula(ref)
	if kind == data.Logical {
		kind, cell = data.Label, report.Do(compute.AsLabel, ref)
	}
	f := cell
	if !r.keeps(kind) && (kind != data.Number || r.kind != data.Number) {
		f = report.Missing()
	}
	keys, seen := slices.Clone(r.order), map[string]bool{}
	if kind == data.Label && !r.keeps(kind) {
		for _, label := range old.Labels {
			if !slices.Contains(r.order, data.Text(label)) {
				keys = append(keys, data.Text(label))
			}
		}
	}
	for _, key := range slices.Backward(keys) {
		now, ok := r.code(key)
		if kind == data.Number {
			x, err := strconv.ParseFloat(key.String(), 64)
			key, ok = data.Num(x), ok && err == nil
		} else {
			key = data.Text(key.String())
		}
		if id := data.Fold(key.String()); ok && id != "" && (!seen[id] || old.Declared) {
			seen[id] = true
			f = report.If(report.Do(compute.Eq, cell, report.Const{Datum: key}), report.Const{Datum: now}, f)
		}
	}
	if !news[0].Missing {
		f = report.If(report.Do(compute.IsMissing, cell), report.Const{Datum: news[0]}, f)
	}
	return f
}

// maxCodes is how many distinct answers the table of codes lists.
const maxCodes = 60

// recoded explains recode: the table of codes, with the listed values first, and then each row.
func recoded(listed []data.Datum) value.Explanation {
	return func(out *value.Table, made []value.Made, detail value.Detail) []report.Block {
		type code struct {
			old, now data.Datum
			counts   []report.Formula
		}
		var answers data.Dictionary
		for _, d := range listed {
			answers.Code(d.String())
		}
		codes := map[int32]*code{}
		for _, m := range made {
			group, count := data.Groups(out.Rows, m.Before.Column)
			for _, rows := range data.Members(group, count) {
				old, now := m.Before.Column.At(rows[0]), m.After.Column.At(rows[0])
				if old.String() == now.String() && old.Kind == now.Kind || old.Missing && now.Missing {
					continue
				}
				id := answers.Code(old.String())
				if codes[id] == nil {
					codes[id] = &code{old: old, now: now}
				}
				codes[id].counts = append(codes[id].counts, report.CountOf(float64(len(rows)), m.Before.Is(old)))
			}
		}
		names := madeTitles(made)
		t := &report.Table{Caption: recodeCaption.With(names), Header: []words.Text{recodeAnswer, recodeCode, words.Count}}
		for id := data.NoLabel; int(id) < len(answers.Labels); id++ {
			if c := codes[id]; c != nil && len(t.Rows) < maxCodes {
				t.Add(report.Words(words.Cell(c.old)), report.Worth(report.Const{Datum: c.now}), report.Worth(report.Add(c.counts...)))
			}
		}
		if len(codes) > maxCodes {
			t.Footer = words.More.With(words.Int(len(codes) - maxCodes))
		}
		return append([]report.Block{working.Title(recodingTitle, names), t}, working.Conversions(out, made, detail)...)
	}
}

var (
	recodeLacks    = words.Say("{0} has {1}, which the map does not list", "{0} berisi {1}, yang tidak tercantum dalam peta nilai")
	recodeLacksFix = words.Say("Add it, as in {0}, with nil for no answer.", "Tambahkan, misalnya {0}, dengan nil untuk jawaban kosong.")
	recodeSameKey  = words.Say("{0} and {1} are one label, as capitals do not count, so they cannot get different values", "{0} dan {1} adalah label yang sama karena huruf besar dan kecil tidak dibedakan, jadi keduanya tidak dapat diberi nilai yang berbeda")
	recodeMixed    = words.Say("the new values must be all numbers or all labels", "nilai baru harus semuanya angka atau semuanya label")
	recodeUnused   = words.Say("No cell holds {0}.", "Tidak ada sel yang berisi {0}.")
	recodingTitle  = words.Say("Recoding {0}", "Pengodean {0}")
	recodeCaption  = words.Say("Codes for {0}", "Kode untuk {0}")
	recodeAnswer   = words.Say("Original value", "Nilai asal")
	recodeCode     = words.Say("New value", "Nilai baru")
)
