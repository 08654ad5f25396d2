package eval

import (
	"errors"
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// misplaced improves the error for an argument n that p cannot take, where the
// rest of the call shows what was meant.
func (c *Call) misplaced(p *Param, n *syntax.Node, err error) error {
	placed := ownError(err)
	if n == nil || placed == nil || c.node.Piped && n == c.node.Args[0] && placed.At.From != n.Own().From {
		return err
	}
	f, args, slip := c.Function, c.node.Args, c.slipIn(n)
	number := n.Kind == syntax.Literal && n.Datum.Kind == data.Number && n.Label == "" && p.Type == Columns
	switch {
	case c.swapped():
		placed.Fix = orderSwapped.With(words.Raw(args[1].Text() + " | " + f.Name + "(" + args[0].Text() + ")"))
	case n.Kind == syntax.Binary && n.Name == "==" && p.Type == Table && f.collects():
		placed.Problem = needsName.Err(words.Raw(f.Name)).Hint(asNamed(n))
	case slip != nil && p.Type == Columns:
		if slip.at == n && strings.Contains(slip.meant, ", ") {
			slip.meant = "[" + slip.meant + "]"
		}
		placed.At, placed.Problem = slip.at.Span, slip.problem.Hint(syntax.Instead(slip.meant))
	case number && f.SpareNumber != nil:
		placed.Fix = f.SpareNumber(n.Text())
	case n.Label == "" && p.Type < Column && f.Has(Features) && c.scope != nil && (c.namesColumns(n) || c.isColumn(n.Datum.Label)):
		placed.Fix = featuresInList.With(words.Raw(f.Name))
	case f.Effect && p.Type == Text && len(args) > 2 && args[len(args)-1].Datum.Kind == data.Label && n == args[1]:
		placed.Fix = severalInList.With(words.Raw(f.Name + "([" + joined(args[:2], ", ") + "], " + args[len(args)-1].Text() + ")"))
	}
	return err
}

// failing returns the one of a parameter's arguments that err is about, or nil if there are none.
func failing(nodes []*syntax.Node, err error) *syntax.Node {
	placed, ok := errors.AsType[*syntax.Error](err)
	for i, n := range slices.Backward(nodes) {
		if i == 0 || ok && placed.At.From >= n.From {
			return n
		}
	}
	return nil
}

// swapped reports whether the call's two arguments would do in the other order.
func (c *Call) swapped() bool {
	args, params := c.node.Args, c.Function.Params
	if len(args) != 2 || len(params) < 2 {
		return false
	}
	for i, n := range args {
		p := &params[1-i]
		if n.Label != "" || !isAtom(n) || p.Type >= Column || p.Rest != 0 {
			return false
		}
		v, err := c.Value(n)
		if err == nil {
			_, err = c.convert(p, v)
		}
		if err != nil {
			return false
		}
	}
	return true
}

// asNamed is the fix for a == b where a = b was meant.
func asNamed(n *syntax.Node) words.Text { return syntax.Instead(joined(n.Args, " = ")) }

// quotedColumn refuses "IPK" > 3 and "Status" == "Lulus", where a column's name in
// quotes would be plain text and the condition the same in every row.
func quotedColumn(op compute.Op, n *syntax.Node, scope *value.Table) error {
	for i, operand := range n.Args {
		name := operand.Datum.Label
		if scope == nil || operand.Kind != syntax.Literal || operand.Datum.Kind != data.Label || scope.Index(name) < 0 {
			continue
		}
		other := n.Args[len(n.Args)-1-i]
		takesText := slices.Contains([]compute.Op{compute.Eq, compute.Ne, compute.In, compute.Coalesce}, op)
		if op.Searches() && i == 1 { // what is sought may well be a column's name
			continue
		}
		if !takesText || other.Kind == syntax.Literal || other.Kind == syntax.List {
			return operand.Fail(quotedIsText.Err(words.Quoted(name)).Hint(syntax.Instead(syntax.Quote(name))))
		}
	}
	return nil
}

var (
	orderSwapped   = words.Say("The two are the wrong way round. Write: {0}", "Urutannya tertukar. Tulis: {0}")
	featuresInList = words.Say("The class comes first, and the attributes go in one list: {0}(class, features = [a, b])", "Kelas ditulis lebih dahulu, lalu semua atribut dalam satu daftar: {0}(kelas, features = [a, b])")
	severalInList  = words.Say("Several results go in one list: {0}", "Beberapa hasil ditulis dalam satu daftar: {0}")
	quotedIsText   = words.Say("in a calculation, {0} in quotes is plain text and not the column", "dalam perhitungan, {0} yang diberi tanda kutip dibaca sebagai teks, bukan sebagai kolom")
)
