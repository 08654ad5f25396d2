package eval

import (
	"math"
	"slices"
	"strings"

	"hitung/data"
	"hitung/dsl/internal/lists"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// Check returns the value to use for one of f's options that does not choose
// columns, or says why it will not do. For nil, an optional one has no value.
func (f *Function) Check(option string, v value.Value) (value.Value, error) {
	plain := f.Settings()
	if !slices.Contains(plain, option) {
		return nil, noOption(f, option, plain)
	}
	if isNil(v) && f.Param(option).Optional {
		return nil, nil
	}
	c := &Call{Evaluator: &Evaluator{}, Function: f}
	return c.convert(f.Param(option), v)
}

// convert gives v the form that a parameter's accessor expects.
func (c *Call) convert(p *Param, v value.Value) (value.Value, error) {
	if p.isSeed() {
		v = asSeed(v)
	}
	s, single := v.(value.Scalar)
	single = single && !s.Missing
	ok, converted := true, v
	switch p.Type {
	case Table:
		_, ok = v.(*value.Table)
	case Model:
		ok = supervised(v)
	case Number, Whole:
		ok = single && s.Kind == data.Number && p.Range.admits(s.Number)
		if p.Type == Whole {
			whole := math.Round(s.Number)
			ok = ok && data.Same(s.Number, whole) && math.Abs(whole) <= maxWhole
			converted = value.Number(whole)
		}
	case Text:
		ok, converted = single, value.Text(s.String())
	case Choice:
		choice := data.Fold(s.Label)
		ok, converted = single && slices.Contains(p.Choices, choice), value.Text(choice)
	case Flag:
		ok = single && s.Kind == data.Logical
	case Numbers, Texts, Values:
		return c.convertEach(p, v)
	case Column, Columns:
		return c.convertColumns(p, v)
	case Cells:
		return AsCells(v)
	case Mixed:
		return settled(v), nil
	}
	if !ok {
		return nil, c.wrongArgument(p, v)
	}
	return converted, nil
}

func supervised(v value.Value) bool {
	model, ok := v.(value.Predictor)
	return ok && model.Supervised()
}

func (c *Call) convertEach(p *Param, v value.Value) (value.Value, error) {
	list, ok := v.(value.List)
	if !ok {
		list = value.List{v}
	}
	item := *p
	item.Type = map[Type]Type{Numbers: Number, Texts: Text}[p.Type]
	converted := make(value.List, len(list))
	for i, v := range list {
		one, err := c.convert(&item, v)
		if err != nil {
			return nil, c.wrongArgument(p, v)
		}
		converted[i] = one
	}
	return converted, nil
}

func (c *Call) convertColumns(p *Param, v value.Value) (value.Value, error) {
	if c.scope == nil {
		return nil, needsTable.Err(words.Raw(c.Function.Name), words.Raw(p.Name))
	}
	names, err := ColumnNames(v, c.scope)
	switch {
	case err != nil:
		return nil, err
	case len(names) == 0 || p.Type == Column && len(names) > 1:
		return nil, c.wrongArgument(p, v)
	case p.Type == Column:
		return value.Text(names[0]), nil
	}
	return value.Texts(names), nil
}

// ColumnNames returns the columns of t that v chooses, each once: a column, its
// name in quotes, or a list of such choices.
func ColumnNames(v value.Value, t *value.Table) ([]string, error) {
	var names []string
	seen := map[string]bool{}
	for _, item := range Leaves(v) {
		name, err := columnName(item, t)
		if err != nil {
			return names, err
		}
		if !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return names, nil
}

// Leaves returns the items of a list, with the lists among them opened, or else v alone. A map of columns counts as the list of them.
func Leaves(v value.Value) (all []value.Value) {
	if m, ok := v.(value.Map); ok && calculationsIn(m) != nil {
		v = value.List(m.Values)
	}
	list, ok := v.(value.List)
	if !ok {
		return []value.Value{v}
	}
	for _, item := range list {
		all = append(all, Leaves(item)...)
	}
	return all
}

func columnName(v value.Value, t *value.Table) (name string, err error) {
	problem := words.NotAColumn.Err(v.Type())
	switch v := v.(type) {
	case value.Scalar:
		name = v.Label
		if v.Kind == data.Label && t.Index(name) < 0 {
			return "", NoColumn(name, t)
		} else if v.Kind == data.Number && !v.Missing && data.IsWhole(v.Number) {
			problem.Hint(columnByNumber.With(words.Raw(v.String())))
		}
	case *value.Expr:
		name, _ = v.Column()
		if x, negated := v.Negation(); negated {
			problem.Hint(syntax.Instead("drop(" + x.Source() + ")"))
		} else {
			problem.Hint(deriveFirst.With(words.Raw(v.Source())))
		}
	}
	if name == "" {
		return "", problem
	}
	return name, nil
}

// NoColumn is the error for a column that t lacks, with the nearest that it has.
func NoColumn(name string, t *value.Table) *words.Problem {
	return words.NoColumn.Err(words.Raw(name)).Hint(columnHint(name, t))
}

func columnHint(name string, t *value.Table) words.Text {
	if i := slices.IndexFunc(t.Columns, func(c *data.Column) bool { return isTitleOf(c, name) }); i >= 0 {
		return titleOfColumn.With(words.Quoted(t.Columns[i].About.Title), words.Raw(syntax.Quote(t.Columns[i].Name)))
	}
	names := t.Names()
	near, ok := words.Nearest(name, names)
	if !ok {
		near, ok = words.Containing(name, names)
	}
	if ok {
		return words.DidYouMean.With(words.Raw(syntax.Quote(near)))
	}
	names = lists.Map(names, syntax.Quote)
	columns := words.ColumnsAre.With(words.Names(names))
	if t.Display() != nil {
		return words.Join("\n", resultsNotData, columns)
	}
	if i := slices.IndexFunc(t.Columns, func(c *data.Column) bool { return c.Find(name) != data.NoLabel }); i >= 0 {
		return labelOfColumn.With(words.Quoted(name), words.Raw(names[i]))
	}
	return columns
}

// isTitleOf reports whether a name is the title under which a column is shown, with or without its unit.
func isTitleOf(c *data.Column, name string) bool {
	return c.About.Title != "" && (strings.EqualFold(name, c.About.Title) || strings.EqualFold(name, c.Title()))
}

func (r Range) admits(x float64) bool {
	if r.Open {
		return r.Min < x && x < r.Max
	}
	return r == Range{} || r.Min <= x && x <= r.Max
}

// Wanted says in words what the parameter accepts.
func (p *Param) Wanted() words.Text {
	kind := [...]words.Text{
		Any: words.WantAny, Table: words.ATable, Model: wantModel, Number: words.WantNumber, Whole: wantWhole,
		Text: wantText, Choice: words.Either(words.Each[words.Quoted](p.Choices)...), Flag: wantFlag,
		Numbers: wantNumbers, Texts: wantTexts, Values: wantValues,
		Column: wantColumn, Columns: words.WantColumns, Cells: wantCells, Mixed: wantCells, Code: wantCells,
	}[p.Type]
	least, most := words.Raw(data.Exact(p.Range.Min)), words.Raw(data.Exact(p.Range.Max))
	switch {
	case p.isSeed():
		return wantSeed
	case p.Range == Range{}:
		return kind
	case p.Range.Open:
		return wantInside.With(kind, least, most)
	case p.Range.Max == maxWhole:
		return wantAtLeast.With(kind, least)
	}
	return wantBetween.With(kind, least, most)
}

var (
	needsTable     = words.Say("{0} can use {1} only with a table", "{0} hanya dapat memakai {1} bersama sebuah tabel")
	columnByNumber = words.Say("Column number {0} is written col({0}).", "Kolom ke-{0} ditulis col({0}).")
	deriveFirst    = words.Say("Make it a column first: derive(name = {0})", "Jadikan kolom terlebih dahulu: derive(nama = {0})")
	wantModel      = words.Say("a classification or regression model", "sebuah model klasifikasi atau regresi")
	wantWhole      = words.Say("a whole number", "sebuah bilangan bulat")
	wantText       = words.Say("text in quotes", "teks dalam tanda kutip")
	wantFlag       = words.Say("true or false", "true atau false")
	wantNumbers    = words.Say("a list of numbers", "daftar angka")
	wantTexts      = words.Say("a list of texts", "daftar teks")
	wantValues     = words.Say("a value or a list", "sebuah nilai atau daftar")
	wantColumn     = words.Say("one column", "satu kolom")
	wantCells      = words.Say("a column, a calculation or a value", "kolom, perhitungan, atau nilai")
	wantInside     = words.Say("{0} above {1} and below {2}", "{0} yang lebih dari {1} dan kurang dari {2}")
	wantAtLeast    = words.Say("{0} of at least {1}", "{0} yang tidak kurang dari {1}")
	wantBetween    = words.Say("{0} from {1} to {2}", "{0} dari {1} sampai {2}")

	titleOfColumn  = words.Say("{0} is only a title. In code, that column is {1}.", "{0} hanyalah judul. Di dalam kode, nama kolom itu {1}.")
	labelOfColumn  = words.Say("{0} is a value in the column {1}. Write the column's name.", "{0} adalah isi kolom {1}. Tulis nama kolomnya.")
	resultsNotData = words.Say("This table holds the results of the step before, not your data: start a new line from your data's name.",
		"Tabel ini berisi hasil langkah sebelumnya, bukan data Anda: mulailah baris baru dari nama data Anda.")
)
