package typeset

import (
	"cmp"
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/words"
)

// Equation lays out an equation, without its remark, on one line.
func Equation(e report.Equation, style words.Style) Row {
	pieces := forms(e.Of, e.Show, style)
	if e.Of.Name.Base != nil {
		name := setter{style: style}.symbol(e.Of.Name)
		pieces = slices.Insert(pieces, 0, name)
		if len(pieces) > 2 && pieces[1].Plain() == name.Plain() {
			pieces = slices.Delete(pieces, 1, 2)
		}
	}
	return separated(infix("="), pieces)
}

// Cell returns what paper shows in a table's cell, as plain text.
func Cell(c report.Cell, style words.Style) string {
	if c.Text != nil || c.Formula == nil {
		return style.Say(c.Text)
	}
	q, ok := c.Formula.(*report.Quantity)
	if !ok {
		ref, isRef := c.Formula.(report.Ref)
		_, isConst := c.Formula.(report.Const)
		q = &report.Quantity{Is: c.Formula, Result: c.Formula.Value(), Percent: isRef && ref.Series.Percent}
		if (isRef || isConst) && q.Result.Missing {
			return "?"
		}
	}
	return separated(infix("="), forms(q, cmp.Or(c.Show, report.Result), style)).Plain()
}

// separated joins parts into one flat row, with a separator between them.
func separated(separator Token, parts []Math) Row {
	var pieces []Math
	for _, part := range parts {
		pieces = append(pieces, separator, part)
	}
	return spliced(pieces[min(1, len(pieces)):]...)
}

// forms lays out the chosen forms of a quantity, dropping repeats.
func forms(q *report.Quantity, show report.Show, style words.Style) []Math {
	var sides []Math
	add := func(m Math) {
		if len(sides) == 0 || !alike(sides[len(sides)-1], m) {
			sides = append(sides, m)
		}
	}
	numbers := setter{style: style}
	if show&report.Names != 0 {
		add(setter{style: style, names: true}.within(q.Is, adding))
	}
	if show&report.Numbers != 0 {
		add(numbers.within(q.Is, adding))
	}
	if show&report.Reduced != 0 && !q.Result.Missing {
		if f, ok := reduced(q.Is); ok {
			add(numbers.within(f, adding))
		}
	}
	if show&report.Result != 0 {
		result, _ := numbers.datum(q.Result, q.Percent)
		if q.Result.Missing {
			result = Token{words.Undefined.In(style), Word}
		}
		add(result)
	}
	return sides
}

// alike reports whether two formulas read the same, as the negation of 4 and the number -4 do.
func alike(a, b Math) bool {
	return strings.ReplaceAll(a.Plain(), "−", "-") == strings.ReplaceAll(b.Plain(), "−", "-")
}

// reduced returns the last step of a calculation: its outermost operation, with
// each operand worked out.
func reduced(f report.Formula) (report.Formula, bool) {
	switch f := f.(type) {
	case report.Twin:
		return reduced(f.Paper)
	case report.Bracket:
		return reduced(f.Of)
	case report.Fraction:
		return report.Fraction{Top: report.Const{Datum: f.Top.Value()}, Bottom: report.Const{Datum: f.Bottom.Value()}}, true
	case report.Operation:
		args := make([]report.Formula, len(f.Args))
		for i, arg := range f.Args {
			args[i] = report.Const{Datum: arg.Value()}
			if q, ok := arg.(*report.Quantity); ok {
				args[i] = q
			} else if k, ok := arg.(report.Const); ok {
				args[i] = k
			}
		}
		return report.Operation{Op: f.Op, Args: args}, f.Op != compute.If && f.Value().Kind == data.Number
	}
	return nil, false
}
