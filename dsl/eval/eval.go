package eval

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// Place gives an error the position of a node, unless it has one or is an interrupt.
func Place(n *syntax.Node, err error) error {
	_, placed := errors.AsType[*syntax.Error](err)
	if placed || err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	problem := &words.Problem{What: words.Explain(err)}
	errors.As(err, &problem)
	elsewhere, _ := errors.AsType[Elsewhere](err)
	return &syntax.Error{At: n.Own(), Problem: problem, Inside: elsewhere.Place, Cause: err}
}

// ownError returns err if it has a place in the running statement, and otherwise nil.
func ownError(err error) *syntax.Error {
	if placed, ok := errors.AsType[*syntax.Error](err); ok && placed.During == nil {
		return placed
	}
	return nil
}

// Statement returns the value of a statement's expression, or nil if it only has an effect.
func (e *Evaluator) Statement(s *syntax.Statement) (value.Value, error) {
	if f := e.effectOf(s); f != nil {
		v, err := e.call(f, s.Value, nil)
		return v, withDecimalHint(Place(s.Value, err))
	}
	v, err := e.Value(s.Value)
	return v, withDecimalHint(err)
}

// effectOf returns the function that a statement calls for its effect, or nil.
func (e *Evaluator) effectOf(s *syntax.Statement) *Function {
	if s.Name != "" || s.Value.Kind != syntax.Call {
		return nil
	}
	if f := e.Find(s.Value.Name); f != nil && f.Effect {
		return f
	}
	return nil
}

// withDecimalHint adds the likely cause to an error about code that holds something like 0,5.
func withDecimalHint(err error) error {
	if placed := ownError(err); placed != nil {
		if hint := syntax.DecimalComma(placed.At.Widened()); hint != nil {
			placed.Problem = &words.Problem{What: placed.What, Fix: hint}
		}
	}
	return err
}

// Value evaluates an expression outside any table.
func (e *Evaluator) Value(n *syntax.Node) (value.Value, error) {
	v, err := e.Eval(n, nil)
	if x, ok := v.(*value.Expr); ok && err == nil {
		single, _ := x.Single()
		if single.Missing && x.Undefined(data.Collect("", single.Datum)) > 0 {
			e.Note(undefinedResult.With(words.Raw(n.Text())))
		}
		return single, nil
	}
	return v, err
}

// Eval evaluates an expression among the columns of scope, which may be nil. A
// calculation comes back as a *value.Expr, not yet carried out.
func (e *Evaluator) Eval(n *syntax.Node, scope *value.Table) (value.Value, error) {
	if err := e.Ctx.Err(); err != nil {
		return nil, err
	}
	v, err := e.eval(n, scope)
	if err != nil {
		return nil, Place(n, err)
	}
	if x, ok := v.(*value.Expr); ok {
		return x.Typed(n.Text), nil
	}
	e.recall(n, v)
	return v, nil
}

// Cells evaluates an expression that must give a value for each row.
func (e *Evaluator) Cells(n *syntax.Node, scope *value.Table) (*value.Expr, error) {
	v, err := e.Eval(n, scope)
	if err != nil {
		return nil, err
	}
	x, err := AsCells(v)
	if _, list := v.(value.List); list {
		err = words.NotCells.Err(v.Type()).Hint(notCellsFix)
	} else if _, table := v.(*value.Table); table && scope == nil {
		err = words.NotCells.Err(v.Type()).Hint(words.PipeKey)
	}
	return x, Place(n, err)
}

// AsCells returns a calculation or a single value as an expression.
func AsCells(v value.Value) (*value.Expr, error) {
	switch v := v.(type) {
	case *value.Expr:
		return v, nil
	case value.Scalar:
		return value.Constant(v), nil
	}
	return nil, words.NotCells.Err(v.Type())
}

// settled carries out a calculation that depends on no table.
func settled(v value.Value) value.Value {
	if x, ok := v.(*value.Expr); ok {
		if single, ok := x.Single(); ok {
			return single
		}
	}
	return v
}

func (e *Evaluator) eval(n *syntax.Node, scope *value.Table) (value.Value, error) {
	switch n.Kind {
	case syntax.Literal:
		return value.Scalar{Datum: n.Datum}, nil
	case syntax.Name:
		return e.name(n, scope)
	case syntax.List:
		return e.list(n.Args, scope)
	case syntax.Map:
		return e.mapping(n, scope)
	case syntax.Unary, syntax.Binary:
		return e.operator(n, scope)
	case syntax.Call:
		f := e.Find(n.Name)
		if f == nil {
			return nil, n.Head.Fail(noFunction.Err(words.Raw(n.Name)).Hint(e.Known().Instead(n.Name)))
		}
		if f.Effect {
			return nil, n.Head.Fail(effectInside.Err(words.Raw(f.Name)).Hint(f.ForExample()))
		}
		return e.call(f, n, scope)
	}
	if a, _ := e.argumentCalled(n.Args[0].Name); a.columns && n.Kind == syntax.Index && n.Args[0].Kind == syntax.Name {
		return e.oneColumn(a, n, scope)
	}
	of, err := e.Value(n.Args[0])
	if err != nil {
		return nil, err
	}
	if n.Kind == syntax.Index {
		return e.index(of, n.Args[1])
	}
	v, err := e.fields(of, n.Name, n.Quoted)
	if problem, ok := errors.AsType[*words.Problem](err); ok {
		return nil, n.Head.Fail(problem)
	}
	return v, err
}

// name finds a column, or else a variable and then the fields after its dots.
func (e *Evaluator) name(n *syntax.Node, scope *value.Table) (value.Value, error) {
	if v, err := e.inBody(n, scope); v != nil || err != nil {
		return v, err
	}
	if scope != nil {
		if c := scope.Column(n.Name); c != nil {
			return value.ColumnOf(c), nil
		}
	}
	for end := len(n.Name); end > 0; end = strings.LastIndexByte(n.Name[:end], '.') {
		v, err := e.Lookup(n.Name[:end])
		switch {
		case err != nil:
			return nil, err
		case v != nil && end == len(n.Name):
			return v, nil
		case v != nil:
			return e.fields(v, n.Name[end+1:], false)
		case n.Quoted:
			return nil, e.unknownName(n.Name, scope)
		}
	}
	return nil, e.unknownName(n.Name, scope)
}

// fields follows a path such as "train.rows". A field's own name may hold dots.
func (e *Evaluator) fields(v value.Value, path string, quoted bool) (value.Value, error) {
	record, ok := v.(value.Record)
	first, _, _ := strings.Cut(path, ".")
	if !ok {
		return nil, noFields.Err(v.Type(), words.Raw(first))
	}
	all := record.Fields()
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
		i := slices.IndexFunc(all, func(f value.Field) bool { return f.Name == path[:end] })
		if i < 0 || quoted && end < len(path) {
			continue
		}
		field, err := all[i].Read(e.Ctx)
		if err != nil {
			return nil, err
		}
		if refusal, refused := field.(value.Refusal); refused {
			return nil, refusal.Problem
		}
		if end == len(path) {
			return field, nil
		}
		return e.fields(field, path[end+1:], false)
	}
	return nil, noField.Err(v.Type(), words.Raw(first)).Hint(e.fieldHint(v, first, all))
}

func (e *Evaluator) index(of value.Value, n *syntax.Node) (value.Value, error) {
	v, err := e.Value(n)
	if err != nil {
		return nil, err
	}
	at, _ := v.(value.Scalar)
	if list, ok := of.(value.List); ok {
		if at.Kind != data.Number || !data.IsWhole(at.Number) || at.Number < 1 || at.Number > float64(len(list)) {
			return nil, Place(n, badPosition.Err(v.Type(), words.Int(len(list))))
		}
		return list[int(at.Number)-1], nil
	}
	if _, isMap := of.(value.Map); at.Kind != data.Label && !isMap {
		return nil, notIndexable.Err(of.Type()).Hint(notIndexableFix)
	}
	return e.fields(of, at.String(), true)
}

func (e *Evaluator) list(items []*syntax.Node, scope *value.Table) (value.List, error) {
	list, tally := value.List{}, value.Tally{}
	for _, item := range items {
		v, err := e.Eval(item, scope)
		if err != nil {
			return nil, err
		}
		if err := tally.Add(v); err != nil {
			return nil, err
		}
		if run, ok := v.(value.List); ok && item.Kind == syntax.Binary {
			list = append(list, run...) // [1..3, 7] is four numbers
		} else {
			list = append(list, settled(v))
		}
	}
	return list, nil
}

func (e *Evaluator) mapping(n *syntax.Node, scope *value.Table) (value.Value, error) {
	var m value.Map
	seen, tally := map[string]bool{}, value.Tally{}
	for i := 0; i < len(n.Args); i += 2 {
		k, err := e.Value(n.Args[i])
		if err != nil {
			return nil, err
		}
		key, ok := k.(value.Scalar)
		if !ok {
			return nil, Place(n.Args[i], words.NotCells.Err(k.Type()))
		}
		if seen[key.String()] {
			return nil, Place(n.Args[i], words.RepeatedKey.Err(words.Raw(n.Args[i].Text())))
		}
		v, err := e.Eval(n.Args[i+1], scope)
		if placed := unknownAt(n.Args[i+1], err); placed != nil && unexplained(placed) {
			placed.Fix = labelNeedsQuotes.With(words.Quoted(n.Args[i+1].Name))
		}
		if placed := ownError(err); placed != nil {
			placed.Problem = &words.Problem{What: words.Join(": ", words.Cell(key.Datum), placed.What), Fix: placed.Fix}
		}
		if err != nil {
			return nil, err
		}
		if err := tally.Add(v); err != nil {
			return nil, err
		}
		seen[key.String()], m.Keys, m.Values = true, append(m.Keys, key.Datum), append(m.Values, settled(v))
	}
	if len(m.Values) > 0 {
		if member, ok := m.Values[0].(value.Member); ok {
			return member.Gather(m)
		}
	}
	return m, nil
}

var binaryOperators = map[string]compute.Op{
	"+": compute.Add, "-": compute.Sub, "*": compute.Mul, "/": compute.Div, "%": compute.Mod, "^": compute.Pow, "**": compute.Pow,
	"==": compute.Eq, "!=": compute.Ne, "<": compute.Lt, "<=": compute.Le, ">": compute.Gt, ">=": compute.Ge, "in": compute.In,
	"and": compute.And, "&&": compute.And, "or": compute.Or, "||": compute.Or, "??": compute.Coalesce,
	"contains": compute.Contains, "startsWith": compute.StartsWith, "endsWith": compute.EndsWith, "matches": compute.Matches,
}

var unaryOperators = map[string]compute.Op{"-": compute.Neg, "+": compute.Add, "not": compute.Not}

func (e *Evaluator) operator(n *syntax.Node, scope *value.Table) (value.Value, error) {
	if n.Name == ".." {
		return e.span(n, scope)
	}
	op, operands := binaryOperators[n.Name], n.Args
	if n.Kind == syntax.Unary {
		op = unaryOperators[n.Name]
	}
	if op == compute.In {
		operands = n.Args[:1]
	}
	if err := quotedColumn(op, n, scope); err != nil {
		return nil, err
	}
	var args []*value.Expr
	for _, operand := range operands {
		x, err := e.Cells(operand, scope)
		if err != nil {
			return nil, unquoted(err, op, args, operand)
		}
		args = append(args, x)
	}
	if _, column := args[0].Column(); op == compute.Neg && column && args[0].Kind() == data.Label {
		return nil, negatedRange.Err().Hint(syntax.Instead("drop(" + args[0].Source() + ")"))
	}
	if op == compute.In {
		return e.membership(args[0], n.Args[1], scope)
	}
	return value.Operate(op, args...)
}

func (e *Evaluator) membership(x *value.Expr, n *syntax.Node, scope *value.Table) (value.Value, error) {
	v, err := e.Value(n)
	if ownError(err) != nil && scope != nil {
		if cells, err := e.Cells(n, scope); err == nil {
			return nil, Place(n, inNeedsList.Err(cells.Type()).Hint(syntax.Instead(n.Text()+" contains "+x.Source())))
		}
	}
	if err != nil {
		return nil, err
	}
	list, ok := v.(value.List)
	if !ok {
		return nil, Place(n, inNeedsList.Err(v.Type()).Hint(words.ForExample.With(words.Raw(x.Source()+` in ["a", "b"]`))))
	}
	args := []*value.Expr{x}
	for _, item := range list {
		arg, err := AsCells(item)
		if err != nil {
			return nil, Place(n, err)
		}
		args = append(args, arg)
	}
	return value.Operate(compute.In, args...)
}

// span evaluates a..b: whole numbers, or the columns from a to b.
func (e *Evaluator) span(n *syntax.Node, scope *value.Table) (value.Value, error) {
	var ends [2]int
	numbers := 0
	for i, end := range n.Args {
		v, err := e.Eval(end, scope)
		if err != nil {
			return nil, err
		}
		if s, ok := settled(v).(value.Scalar); ok && s.Kind == data.Number && data.IsWhole(s.Number) && math.Abs(s.Number) < maxWhole {
			ends[i], numbers = int(s.Number), numbers+1
			continue
		}
		if x, ok := v.(*value.Expr); ok {
			if _, negated := x.Negation(); negated {
				return nil, negatedRange.Err().Hint(syntax.Instead("drop(" + n.Text()[1:] + ")"))
			}
		}
		if s, ok := v.(value.Scalar); scope == nil || ok && s.Kind != data.Label {
			return nil, Place(end, badRange.Err())
		}
		names, err := ColumnNames(v, scope)
		if err != nil || len(names) != 1 {
			return nil, Place(end, errors.Join(err, badRange.Err()))
		}
		ends[i] = scope.Index(names[0])
	}
	switch from, to := ends[0], ends[1]; {
	case numbers == 1:
		return nil, badRange.Err()
	case from > to:
		return nil, backwardRange.Err().Hint(syntax.Instead(n.Args[1].Text() + ".." + n.Args[0].Text()))
	case to-from >= value.MaxList:
		return nil, words.ListTooLong.Err(words.Int(value.MaxList))
	}
	list := make(value.List, ends[1]-ends[0]+1)
	for i := range list {
		if numbers == 2 {
			list[i] = value.Int(ends[0] + i)
		} else {
			list[i] = value.ColumnOf(scope.Columns[ends[0]+i])
		}
	}
	return list, nil
}

var (
	effectInside    = words.Say("{0} gives no value, so it must be a statement of its own", "{0} tidak menghasilkan nilai, jadi harus berdiri sebagai pernyataan sendiri")
	noFields        = words.Say("{0} has no fields, so there is no .{1}", "{0} tidak memiliki bagian, jadi tidak ada .{1}")
	noField         = words.Say("{0} has no field {1}", "{0} tidak memiliki bagian {1}")
	badPosition     = words.Say("{0} is not a position in this list, which counts from 1 to {1}", "{0} bukan posisi dalam daftar ini, yang dihitung dari 1 sampai {1}")
	notIndexable    = words.Say("{0} has no positions to pick with [ ]", "{0} tidak memiliki posisi yang dapat dipilih dengan [ ]")
	notIndexableFix = words.Say("Choose a table's rows with filter or head, and its columns with select.", "Pilih baris tabel dengan filter atau head, dan kolomnya dengan select.")
	notCellsFix     = words.Say("To combine several columns in each row, use row_mean or row_sum.", "Untuk menggabungkan beberapa kolom pada tiap baris, gunakan row_mean atau row_sum.")
	inNeedsList     = words.Say("in needs a list after it, not {0}", "in harus diikuti sebuah daftar, bukan {0}")
	badRange        = words.Say("a range runs between two columns, as in q1..q5, or two whole numbers, as in 1..5", "rentang ditulis di antara dua kolom, misalnya q1..q5, atau dua bilangan bulat, misalnya 1..5")
	backwardRange   = words.Say("this range runs backwards", "urutan rentang ini terbalik")
	negatedRange    = words.Say("a minus does not leave columns out", "tanda minus tidak membuang kolom")
	undefinedResult = words.Say("{0} has no value (a division by zero, or the like), so it is missing.",
		"{0} tidak terdefinisi (pembagian dengan nol atau sejenisnya), sehingga nilainya kosong.")
)
