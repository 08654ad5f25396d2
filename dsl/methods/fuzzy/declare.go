package fuzzy

import (
	"context"
	"math"
	"slices"
	"strconv"

	"hitung/algorithms/fuzzy"
	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// maxTerms is the most terms that one attribute may have.
const maxTerms = 50

// A membership is one membership function, as zmf and its kin give it.
type membership struct {
	fuzzy.Shape
	shownVariables
}

// A termList is the terms of one attribute: a partition, or a map of membership functions.
type termList struct {
	terms fuzzy.Terms
	shownVariables
}

// A termSet is the terms of several attributes: a map of term lists, or a terms file.
type termSet struct{ shownVariables }

// shownVariables shows, plots and explains all three.
type shownVariables []*variable

func (shown shownVariables) Show() []report.Block {
	blocks := []report.Block{parameterTable(shown), curveFigure(shown...)}
	if len(shown) == 1 && len(shown[0].terms) == 1 { // one term alone is not meant as a sample space
		return blocks
	}
	return append(blocks, sampleSpace(shown, func(int) []float64 { return nil })...)
}

func (shown shownVariables) Plot(context.Context) ([]report.Figure, error) {
	return []report.Figure{curveFigure(shown...)}, nil
}

func (*membership) Type() words.Text { return aFunction }
func (*termList) Type() words.Text   { return aTermList }
func (*termSet) Type() words.Text    { return aTermSet }

func membershipOf(s fuzzy.Shape) *membership {
	return &membership{s, termListOf(fuzzy.Terms{{Name: families[s.Kind].name, Shape: s}}).shownVariables}
}

func termListOf(terms fuzzy.Terms) *termList {
	return &termList{terms, shownVariables{newVariable("x", terms)}}
}

func (m *membership) Fields() []value.Field {
	var parameters value.List
	for _, p := range m.P[:m.Kind.Parameters()] {
		if math.IsInf(p, 0) {
			p = math.NaN()
		}
		parameters = append(parameters, value.Number(p))
	}
	return []value.Field{value.FieldOf("shape", value.Text(families[m.Kind].name)), value.FieldOf("parameters", parameters)}
}

func (l *termList) Fields() []value.Field {
	return value.Each(l.terms, func(term fuzzy.Term) value.Field { return value.FieldOf(term.Name, membershipOf(term.Shape)) })
}

func (s *termSet) Fields() []value.Field {
	return value.Each(s.shownVariables, func(v *variable) value.Field {
		return value.FieldOf(v.name, &termList{v.terms, shownVariables{v}})
	})
}

// Gather implements value.Member: a map of membership functions is a term list.
func (*membership) Gather(m value.Map) (value.Value, error) {
	var terms fuzzy.Terms
	for i, key := range m.Keys {
		function, ok := m.Values[i].(*membership)
		if !ok {
			return nil, notAFunction.Err(words.Cell(key), m.Values[i].Type()).Hint(words.ForExample.With(words.Raw("trimf(60, 90, 120)")))
		}
		terms = append(terms, fuzzy.Term{Name: key.String(), Shape: function.Shape})
	}
	return termListOf(terms), checkTermNames(terms)
}

func checkTermNames(terms fuzzy.Terms) error {
	if len(terms) > maxTerms {
		return tooManyTerms.Err(words.Int(len(terms)), words.Int(maxTerms))
	}
	var names data.Dictionary
	for i, term := range terms {
		if term.Name == "" {
			return unnamedTerm.Err()
		}
		if int(names.Code(term.Name)) < i {
			return words.RepeatedKey.Err(words.Quoted(term.Name))
		}
	}
	return nil
}

// Gather implements value.Member: a map of term lists is a term set.
func (*termList) Gather(m value.Map) (value.Value, error) {
	set := &termSet{}
	for i, key := range m.Keys {
		v := m.Values[i]
		if inner, ok := v.(value.Map); ok && len(inner.Keys) > 0 {
			_, err := new(membership).Gather(inner)
			return nil, within(words.Cell(key), err)
		}
		list, ok := v.(*termList)
		if !ok {
			return nil, notTerms.Err(words.Cell(key), v.Type()).Hint(words.ForExample.With(words.Raw(exampleTerms)))
		}
		set.shownVariables = append(set.shownVariables, newVariable(key.String(), list.terms))
	}
	return set, nil
}

const exampleTerms = `terms = {GLUN: {low: zmf(90, 110), high: smf(90, 110)}}`

// within says where a problem is: "GLUN: ...".
func within(place words.Text, err error) error {
	if problem, ok := err.(*words.Problem); ok { //nolint:errorlint // only a bare problem can be reworded
		return &words.Problem{What: words.Join(": ", place, problem.What), Fix: problem.Fix}
	}
	return err
}

// asTermSet accepts a term set, or a table that is laid out as a terms file. nil is no terms.
func asTermSet(v value.Value) (*termSet, error) {
	switch v := v.(type) {
	case nil:
		return &termSet{}, nil
	case *termSet:
		return v, nil
	case *value.Table:
		return readTerms(v.Table)
	case value.Scalar:
		if v.Kind == data.Label {
			return nil, loadTerms.Err().Hint(words.WriteInstead.With(words.Raw("load(" + strconv.Quote(v.Label) + ")")))
		}
	case value.Map:
		gathered, err := new(termList).Gather(v)
		set, _ := gathered.(*termSet)
		return set, err
	}
	return nil, wantTerms.Err(v.Type()).Hint(words.ForExample.With(words.Raw(exampleTerms)))
}

// of returns the terms of a column under the column's own spelling, or nil.
func (s *termSet) of(column string) *variable {
	var folded *variable
	for _, v := range s.shownVariables {
		if v.name == column {
			return v
		}
		if folded == nil && data.Fold(v.name) == data.Fold(column) {
			folded = newVariable(column, v.terms)
		}
	}
	return folded
}

// strangers lists the attributes that t has no column for.
func (s *termSet) strangers(t *value.Table) (names []string) {
	columns := map[string]bool{}
	for _, name := range t.Names() {
		columns[data.Fold(name)] = true
	}
	for _, v := range s.shownVariables {
		if !columns[data.Fold(v.name)] {
			names = append(names, v.name)
		}
	}
	return names
}

// A termsFile is the columns of a table of terms, by their folded names.
type termsFile map[string]*data.Column

func newTermsFile(t *data.Table) (termsFile, error) {
	file := termsFile{}
	for _, c := range slices.Backward(t.Columns) { // so that the first of two namesakes counts
		file[data.Fold(c.Name)] = c
	}
	for _, name := range []string{"attribute", "term", "shape", "a", "b"} { // c and d may be left out
		if file[name] == nil {
			return nil, fileColumn.Err(words.Raw(name)).Hint(fileLayout)
		}
	}
	for _, name := range parameterNames {
		if c := file[name]; c != nil && c.Kind != data.Number && !c.Blank() {
			return nil, value.NotNumbers(c)
		}
	}
	if t.Rows == 0 || t.Rows > data.MaxColumns {
		return nil, fileRows.Err(words.Int(t.Rows), words.Int(data.MaxColumns))
	}
	return file, nil
}

func (f termsFile) text(column string, row int) string { return f[column].At(row).String() }

func (f termsFile) shape(row int) (fuzzy.Shape, error) {
	kind, err := kindNamed(f.text("shape", row))
	if err != nil {
		return fuzzy.Shape{}, err
	}
	parameters := slices.Repeat([]float64{math.NaN()}, len(parameterNames))
	for i, name := range parameterNames {
		if c := f[name]; c != nil {
			parameters[i] = c.At(row).Number
		}
	}
	return newShape(kind, parameters)
}

// readTerms reads a table that is laid out as a terms file. An empty attribute is that of the row above.
func readTerms(t *data.Table) (*termSet, error) {
	file, err := newTermsFile(t)
	if err != nil {
		return nil, err
	}
	var attributes data.Dictionary
	var terms []fuzzy.Terms
	at := data.NoLabel
	for row := range t.Rows {
		attribute, term := file.text("attribute", row), file.text("term", row)
		if attribute != "" {
			at = attributes.Code(attribute)
		}
		if at == data.NoLabel {
			return nil, within(words.RowNumber.With(words.Int(row+1)), unnamedTerm.Err())
		}
		shape, err := file.shape(row)
		if err != nil {
			return nil, within(words.Join(": ", words.Raw(attributes.Labels[at]), words.Raw(term)), err)
		}
		if int(at) == len(terms) {
			terms = append(terms, nil)
		}
		terms[at] = append(terms[at], fuzzy.Term{Name: term, Shape: shape})
	}
	set := &termSet{}
	for i, name := range attributes.Labels {
		if err := checkTermNames(terms[i]); err != nil {
			return nil, within(words.Raw(name), err)
		}
		set.shownVariables = append(set.shownVariables, newVariable(name, terms[i]))
	}
	return set, nil
}

var (
	aFunction    = words.Say("a membership function", "sebuah fungsi keanggotaan")
	aTermList    = words.Say("terms without an attribute", "himpunan fuzzy tanpa atribut")
	aTermSet     = words.Say("a set of terms", "kumpulan himpunan fuzzy")
	notAFunction = words.Say("the term {0} needs a membership function, but got {1}", "himpunan {0} memerlukan fungsi keanggotaan, tetapi yang diberikan {1}")
	notTerms     = words.Say("{0} needs named terms or a partition, but got {1}", "{0} memerlukan himpunan fuzzy yang diberi nama atau sebuah partition, tetapi yang diberikan {1}")
	wantTerms    = words.Say("terms must give each attribute its terms, or name a terms file, but got {0}", "terms harus berisi himpunan fuzzy tiap atribut atau nama berkasnya, tetapi yang diberikan {0}")
	loadTerms    = words.Say("a terms file must be loaded here", "di sini berkas himpunan fuzzy harus dibaca dengan load")
	tooManyTerms = words.Say("{0} terms are past the limit of {1} for one attribute", "{0} himpunan melebihi batas {1} untuk satu atribut")
	unnamedTerm  = words.Say("every term needs a name and an attribute", "setiap himpunan harus memiliki nama dan atribut")
	fileColumn   = words.Say("the table of terms has no column {0}", "tabel himpunan fuzzy tidak memiliki kolom {0}")
	fileLayout   = words.Say("Its first line must be attribute,term,shape,a,b,c,d and a row is like GLUN,low,zmf,65,75,,", "Baris pertamanya harus attribute,term,shape,a,b,c,d dan isinya seperti GLUN,rendah,zmf,65,75,,")
	fileRows     = words.Say("a table of terms needs 1 to {1} rows, but has {0}", "tabel himpunan fuzzy harus berisi 1 sampai {1} baris, tetapi berisi {0}")
)
