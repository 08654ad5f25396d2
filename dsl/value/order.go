package value

import (
	"slices"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/words"
)

// order returns the declared order of e's labels, or nil if it is no category.
func (e *Expr) order() []string {
	switch {
	case e.kind != data.Label:
		return nil
	case e.form == conversion:
		return e.declaration.About.Order
	case e.window != nil: // only a lag gives labels
		return e.args[0].order()
	case e.form == column:
		return e.cells.About.Order
	}
	return nil
}

// mirrored is each comparison with its two sides changed over.
var mirrored = map[compute.Op]compute.Op{compute.Lt: compute.Gt, compute.Le: compute.Ge, compute.Gt: compute.Lt, compute.Ge: compute.Le}

// compareCategories compares a category with one of its labels or with a category like it. The comparison
// is written as the labels for which it holds, so that it needs no order in new rows or in a workbook.
func compareCategories(op compute.Op, a, b *Expr) (*Expr, error) {
	if a.order() == nil {
		op, a, b = mirrored[op], b, a
	}
	order := a.order()
	bound, single := b.Single()
	if !single {
		if !slices.Equal(order, b.order()) {
			return nil, otherOrder.Err(words.Raw(a.Source()), words.Raw(b.Source()))
		}
		return Operate(op, a.position(), b.position())
	}
	place := (&data.Column{Labels: order}).Find(bound.String())
	if place == data.NoLabel {
		return nil, notACategory.Err(bound.Type(), words.Raw(a.Source())).
			Hint(words.Join(" ", words.SuggestQuoted(bound.String(), order), categoriesAre.With(words.QuotedNames(order))))
	}
	holds := Which(len(order), func(i int) bool { return op.Holds(data.Order(float64(i), float64(place))) })
	return a.among(data.At(order, holds)), nil
}

// among is the condition that e is one of some labels.
func (e *Expr) among(labels []string) *Expr {
	if len(labels) == 0 {
		return &Expr{form: operation, kind: data.Logical, op: compute.Ne, args: []*Expr{e, e}}
	}
	listed := Each(labels, func(label string) *Expr { return Constant(Text(label)) })
	return &Expr{form: operation, kind: data.Logical, op: compute.In, args: slices.Insert(listed, 0, e)}
}

// position is the place of a category's label in its order, counted from 1.
func (e *Expr) position() *Expr {
	order := e.order()
	place := Constant(Scalar{Datum: data.Nil()})
	for i, label := range slices.Backward(order) {
		is := &Expr{form: operation, kind: data.Logical, op: compute.Eq, args: []*Expr{e, Constant(Text(label))}}
		place = &Expr{form: operation, op: compute.If, args: []*Expr{is, Constant(Int(i + 1)), place}}
	}
	return place
}

var (
	otherOrder = words.Say("{0} is a category, and {1} is not one with the same labels in the same order",
		"{0} adalah kategori, sedangkan {1} bukan kategori dengan label dan urutan yang sama")
	notACategory  = words.Say("{0} is not one of the categories of {1}", "{0} bukan salah satu kategori {1}")
	categoriesAre = words.Say("From the lowest, they are {0}.", "Dari yang terendah, kategorinya adalah {0}.")
)
