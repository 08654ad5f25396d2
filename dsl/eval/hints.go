package eval

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"hitung/data"
	"hitung/data/compute"
	"hitung/data/samples"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// An unknown is the error for a name that is neither a column nor a variable.
type unknown struct{ *words.Problem }

func (u unknown) Unwrap() error { return u.Problem }

func (e *Evaluator) unknownName(name string, scope *value.Table) error {
	variable, _, _ := strings.Cut(name, ".")
	problem := notDefined.Err(words.Raw(variable)).Hint(lastResort{notDefinedFix})
	if _, ok := samples.Find(name); ok {
		problem.Hint(syntax.Instead("dataset(" + strconv.Quote(name) + ")"))
	}
	near := words.Suggest(variable, e.Names())
	if scope != nil {
		problem = NoColumn(name, scope)
		if _, ok := words.Nearest(name, scope.Names()); ok {
			near = nil
		}
		for _, c := range scope.Columns {
			if code := c.Find(name); code != data.NoLabel && scope.Display() == nil && spelledOtherwise[data.Fold(name)] == "" {
				return unknown{problem.Hint(labelNeedsQuotes.With(words.Quoted(c.Labels[code])))}
			}
		}
	}
	if ours, ok := spelledOtherwise[data.Fold(name)]; ok {
		near = words.DidYouMean.With(words.Raw(ours))
	} else if near == nil && scope == nil && e.Known().Find(name) != nil {
		near = isAFunction.With(words.Raw(name))
	}
	return unknown{problem.Hint(near)}
}

// A lastResort is the fix that is given when nothing more apt is known.
type lastResort struct{ words.Text }

func unexplained(placed *syntax.Error) bool {
	_, ok := placed.Fix.(lastResort)
	return ok
}

// unknownAt returns the error if it says that the name n is unknown.
func unknownAt(n *syntax.Node, err error) *syntax.Error {
	if placed := ownError(err); placed != nil && n.Kind == syntax.Name && placed.At.From == n.From && errors.As(placed.Cause, &unknown{}) {
		return placed
	}
	return nil
}

// unquoted improves the error for outlook == suny, where a label lacks its quotes.
func unquoted(err error, op compute.Op, before []*value.Expr, n *syntax.Node) error {
	compared := (op == compute.Eq || op == compute.Ne) && len(before) == 1 && before[0].Kind() == data.Label
	if placed := unknownAt(n, err); placed != nil && compared && spelledOtherwise[data.Fold(n.Name)] == "" {
		placed.Fix = labelNeedsQuotes.With(words.Quoted(n.Name))
	}
	return err
}

// misread improves the error for an argument that lacks its quotes, or for a
// column where something else should have been.
func (c *Call) misread(p *Param, n *syntax.Node, err error) error {
	if n.Kind == syntax.List {
		for _, item := range n.Args {
			err = c.misread(p, item, err)
		}
	}
	placed := unknownAt(n, err)
	if placed == nil {
		return err
	}
	_, near := words.Nearest(n.Name, c.Names())
	flag, isFlag := translated(n.Name, flags)
	switch {
	case p.Type == Flag && isFlag:
		placed.Fix = syntax.Instead(p.Name + " = " + flag)
	case near || spelledOtherwise[data.Fold(n.Name)] != "":
	case p.Type == Text || p.Type == Choice || p.Type == Texts || p.Choices != nil || p.Type == Values:
		placed.Fix = textNeedsQuotes.With(words.Quoted(n.Name))
	case p.Type == Table && !c.node.Piped && (unexplained(placed) || c.lacksColumn()):
		placed.Fix = words.Join("\n", tableFirst, c.Function.ForExample())
	case (p.Type == Column || p.Type == Columns) && c.scope != nil:
		placed.Fix = columnHint(n.Name, c.scope)
	case c.isColumn(n.Name):
		placed.Problem = c.wrongArgument(p, value.ColumnOf(c.scope.Column(n.Name)))
	case (p.Type == Whole || p.Type == Number) && unexplained(placed):
		placed.Fix = inDigits.With(words.Raw(p.Name), words.Raw(n.Name))
	}
	return err
}

// lacksColumn reports whether the call's first argument must have been meant as
// the column that follows the table, as in c45(class).
func (c *Call) lacksColumn() bool {
	params := c.Function.Params
	return len(params) > 1 && params[1].Type == Column &&
		!slices.ContainsFunc(c.node.Args[1:], func(n *syntax.Node) bool { return n.Label == "" || n.Label == params[1].Name })
}

var flags = []string{"true", "false"}

// NotAModel is the error for a value that a function cannot use as its model.
func (c *Call) NotAModel(v value.Value) *words.Problem {
	return c.wrongArgument(&Param{Name: "model", Type: Model}, v)
}

func (c *Call) wrongArgument(p *Param, v value.Value) *words.Problem {
	problem := words.WrongArgument.Err(words.Raw(c.Function.Name), p.Wanted(), words.Raw(p.Name), v.Type())
	s, _ := v.(value.Scalar)
	adviser, advises := v.(value.Adviser)
	switch {
	case advises && (p.Type == Table || p.Type == Model):
		problem.Hint(adviser.Advice())
	case p.Type == Choice:
		if near, ok := meant(s.Label, p.Choices); ok {
			problem.Hint(words.DidYouMean.With(words.Quoted(near)))
		}
	case p.Type == Number && p.Range.Max == 1 && s.Number > 1 && s.Number <= 100:
		problem.Hint(asAShare.With(words.Raw(s.String()), words.Raw(data.Exact(s.Number/100))))
	case p.Type == Flag:
		if flag, ok := meant(s.Label, flags); ok {
			problem.Hint(syntax.Instead(p.Name + " = " + flag))
		}
	case p.Type == Number && s.Kind == data.Logical && p.Range.admits(s.Number):
		problem.Hint(syntax.Instead(p.Name + " = " + data.Exact(s.Number)))
	case p.Type == Table && s.Kind == data.Label && (path.Ext(s.Label) != "" || !c.Function.collects()):
		problem.Hint(syntax.Instead("load(" + strconv.Quote(s.Label) + ")"))
	case p.Type == Table || p.Type == Model:
		problem.Hint(c.wrongStage(p, v))
	}
	return problem
}

// wrongStage says what a pipe lacks, or has too early, when v arrives for a table or a model.
func (c *Call) wrongStage(p *Param, v value.Value) words.Text {
	name := words.Raw(c.Function.Name)
	switch v := v.(type) {
	case *value.Table:
		if slices.ContainsFunc(c.Library.signs(Prediction), func(column string) bool { return v.Index(column) >= 0 }) {
			return predictsItself.With(name)
		}
		return modelFirst.With(name)
	case value.Record:
		if !slices.ContainsFunc(v.Fields(), func(f value.Field) bool { return slices.Contains(c.Library.signs(TrainingPart), f.Name) }) {
			break
		}
		if p.Type == Model {
			return modelOfPart.With(name)
		}
		return pickAPart
	}
	return c.Function.ForExample()
}

// fieldHint says which step would give the field that v lacks, or else which fields it has.
func (e *Evaluator) fieldHint(v value.Value, field string, has []value.Field) words.Text {
	names := value.FieldNames(has)
	near := suggest(field, names)
	switch _, table := v.(*value.Table); {
	case supervised(v) && near == nil && suggest(field, e.Library.signs(Score)) != nil:
		return scoreByTesting
	case table && slices.Contains(slices.Concat(e.Library.signs(TrainingPart), e.Library.signs(TestPart)), field):
		return splitFirst.With(words.Raw(field))
	}
	return words.Join(" ", near, words.FieldsAre.With(words.Names(names)))
}

// ForExample is the hint that shows the function's example.
func (f *Function) ForExample() words.Text {
	if f.Own != nil {
		return usedAs.With(words.Raw(f.Signature()))
	}
	return words.ForExample.With(words.Raw(strings.ReplaceAll(f.Example, "\n", "\n    ")))
}

func (c *Call) missing(p *Param) error {
	f := c.Function
	if f.Own != nil {
		return c.node.Own().Fail(lacksArgument.Err(words.Raw(f.Name), words.Raw(p.Name)).Hint(f.ForExample()))
	}
	return c.node.Own().Fail(words.MissingArgument.Err(words.Raw(f.Name), words.Raw(p.Name), p.Wanted()).Hint(f.ForExample()))
}

func (c *Call) leftOver(n *syntax.Node) error {
	f := c.Function
	if slices.ContainsFunc(f.Params, func(p Param) bool { return p.Rest == Named }) {
		fix := syntax.Instead(f.Name + "(name = " + n.Text() + ")")
		if n.Kind == syntax.Binary && n.Name == "==" {
			fix = asNamed(n)
		}
		return n.Fail(needsName.Err(words.Raw(f.Name)).Hint(fix))
	}
	fix := f.ForExample()
	if f.Own == nil {
		fix = words.Join("\n", usedAs.With(words.Raw(f.Signature())), fix)
	}
	fix = cmp.Or(syntax.DecimalComma(c.node.Own()), fix)
	return n.Fail(tooManyArguments.Err(words.Raw(f.Name)).Hint(fix))
}

func (c *Call) unknownOption(arg *syntax.Node) *words.Problem {
	f := c.Function
	if f.Has(Condition) {
		return words.SingleEquals.Err().Hint(syntax.Instead(syntax.Quote(arg.Label) + " == " + arg.Text()))
	}
	return noOption(f, arg.Label, f.Options())
}

func noOption(f *Function, name string, options []string) *words.Problem {
	return noSuchOption.Err(words.Raw(f.Name), words.Raw(name)).Hint(usedAs.With(words.Raw(f.Signature()))).Hint(suggest(name, options))
}

var (
	notDefined       = words.Say("{0} is not defined", "{0} belum didefinisikan")
	notDefinedFix    = words.Say("Define it before it is used; in Jupyter, run that cell too. A column can be named only inside a verb such as derive or summarize.", "Definisikan dahulu sebelum dipakai; di Jupyter, jalankan juga selnya. Nama kolom hanya dapat dipakai di dalam fungsi seperti derive atau summarize.")
	isAFunction      = words.Say("{0} is a function, so it needs brackets: {0}(...)", "{0} adalah fungsi, jadi perlu tanda kurung: {0}(...)")
	labelNeedsQuotes = words.Say("A label goes in quotes: {0}", "Label ditulis dalam tanda kutip: {0}")
	textNeedsQuotes  = words.Say("Text goes in quotes: {0}", "Teks ditulis dalam tanda kutip: {0}")

	tooManyArguments = words.Say("this is one argument too many for {0}", "argumen ini berlebih untuk {0}")
	lacksArgument    = words.Say("{0} needs a value for {1}", "{0} memerlukan nilai untuk {1}")
	noSuchOption     = words.Say("{0} has no option {1}", "{0} tidak memiliki opsi {1}")
	needsName        = words.Say("{0} needs a name and a single = before this", "{0} memerlukan nama dan satu tanda = sebelum bagian ini")
	usedAs           = words.Say("It is used as {0}.", "Cara pakai: {0}.")
	asAShare         = words.Say("For {0}%, write {1}.", "Untuk {0}%, tulis {1}.")
	tableFirst       = words.Say("A table must come first. If this is one, run the cell that defines it.", "Tabel harus ditulis lebih dahulu. Jika ini nama tabel, jalankan sel yang mendefinisikannya.")
	pickAPart        = words.Say("A split holds two tables. Give it a name, as in parts = ... | split(0.8), and use parts.train or parts.test.", "Hasil split berisi dua tabel. Beri nama, misalnya bagian = ... | split(0.8), lalu pakai bagian.train (data latih) atau bagian.test (data uji).")

	modelFirst     = words.Say("Make a model first, as in: data | c45(class) | {0}(...)", "Buat modelnya terlebih dahulu, misalnya: data | c45(kelas) | {0}(...)")
	modelOfPart    = words.Say("Make a model from the training rows first, as in: parts.train | c45(class) | {0}(...)", "Buat model dari data latih terlebih dahulu, misalnya: bagian.train | c45(kelas) | {0}(...)")
	predictsItself = words.Say("{0} makes its own predictions, so leave predict out: model | {0}(...)", "{0} melakukan prediksi sendiri, jadi predict tidak diperlukan: model | {0}(...)")
	scoreByTesting = words.Say("A model is scored by testing it: model | evaluate(test) or model | crossval()", "Kinerja model diperoleh dengan mengujinya: model | evaluate(data_uji) atau model | crossval()")
	splitFirst     = words.Say("Split the table first: parts = ... | split(0.8), and then use parts.{0}.", "Bagi datanya terlebih dahulu: bagian = ... | split(0.8), lalu pakai bagian.{0}.")
	inDigits       = words.Say("{0} takes a number in digits. If {1} names one, run the cell that defines it.", "{0} diisi dengan angka. Jika {1} adalah nama sebuah angka, jalankan sel yang mendefinisikannya.")
)
