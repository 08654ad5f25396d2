package xlsx

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/internal/lists"
	"hitung/dsl/report"
)

var functions = map[compute.Op]string{
	compute.Abs: "ABS", compute.Sqrt: "SQRT", compute.Ln: "LN", compute.Log10: "LOG10", compute.Exp: "EXP", compute.Round: "ROUND",
	compute.CriticalT: "TINV",
	compute.Lower:     "LOWER", compute.Upper: "UPPER", compute.Trim: "TRIM", compute.Replace: "SUBSTITUTE",
	compute.RowMean: "AVERAGE", compute.RowMin: "MIN", compute.RowMax: "MAX",
}

func (c *compiler) operation(o report.Operation) expr {
	if o.Op != compute.If && o.Op != compute.Coalesce {
		defer func(numeric bool) { c.numeric = numeric }(c.numeric)
		c.numeric = false
	}
	switch {
	case o.Op.OnDates():
		return c.calendar(o)
	case o.Op.OnText():
		return c.onText(o)
	case o.Op <= compute.NormalCDF || o.Op == compute.RowSum:
		return c.arithmetic(o, lists.Map(o.Args, func(f report.Formula) expr { return asNumber(c.compile(f)) }))
	case o.Op.Compares():
		return c.compare(o.Op, o.Args[0], o.Args[1], c.compile(o.Args[0]), c.compile(o.Args[1]))
	case o.Op == compute.In:
		return c.member(o.Args[0], o.Args[1:])
	case o.Op <= compute.IsMissing:
		return c.logic(o)
	case o.Op <= compute.RowMax:
		return c.across(o.Op, o.Args)
	}
	args := lists.Map(o.Args, c.compile)
	label := c.asLabel(args[0])
	switch {
	case o.Op == compute.AsLabel || o.Op == compute.Replace && args[1].isNull():
		return label
	case o.Op == compute.Replace && args[2].isNull():
		return c.emptying(from(c.spell("SUBSTITUTE", label.text, c.asLabel(args[1]).text, `""`), atom, data.Label, label))
	case o.Op == compute.Replace:
		return c.call("SUBSTITUTE", data.Label, label, c.asLabel(args[1]), c.asLabel(args[2]))
	}
	return c.call(functions[o.Op], data.Label, label)
}

func (c *compiler) arithmetic(o report.Operation, args []expr) expr {
	x := args[0]
	switch o.Op {
	case compute.Add, compute.RowSum:
		if e, ok := c.products(o.Args); ok {
			return e
		}
		if cells := c.ranges(args); len(args) > 2 && len(cells) == 1 || len(args) > 8 && len(cells) < len(args)/2 {
			return c.whole("SUM", cells, args)
		}
		return infix("+", adding, args...)
	case compute.Sub:
		return c.net(o, infix("-", adding, args...))
	case compute.Mul:
		if cells := c.ranges(args); len(args) > 3 && len(cells) == 1 {
			return c.whole("PRODUCT", cells, args)
		}
		return infix("*", multiplying, args...)
	case compute.Div:
		return infix("/", multiplying, args...).failing(!isConstant(o.Args[1]) || o.Args[1].Value().Number == 0)
	case compute.Mod:
		return c.modulo(o, x, args[1]).failing(true)
	case compute.Pow:
		return c.power(o, x, args[1])
	case compute.Neg:
		return from("-"+x.in(atom), multiplying, data.Number, x)
	case compute.Log2:
		return c.call("LOG", data.Number, x, num(2)).failing(true)
	case compute.Floor:
		return c.floor(o.Args[0], x)
	case compute.Ceil:
		return c.compile(report.Do(compute.Neg, report.Do(compute.Floor, report.Do(compute.Neg, o.Args[0]))))
	case compute.NormalDensity, compute.NormalCDF:
		return c.call("NORMDIST", data.Number, append(args, constant(data.Truth(o.Op == compute.NormalCDF)))...).failing(true)
	}
	return c.call(functions[o.Op], data.Number, args...).failing(o.Op != compute.Abs && o.Op != compute.Round)
}

// net rounds a difference of two cells that cancel so far that their noise would show in it, as [data.Net] does.
func (c *compiler) net(o report.Operation, difference expr) expr {
	const sureDigits = 15
	isCalculation := func(f report.Formula) bool {
		_, ok := unwrap(f).(report.Operation)
		return ok
	}
	if len(o.Args) != 2 || slices.ContainsFunc(o.Args, isCalculation) {
		return difference
	}
	x, y := o.Args[0].Value().Number, o.Args[1].Value().Number
	if net := data.Net(x-y, x); net == 0 || !(math.Abs(net-(x-y)) > math.Abs(net)*data.Tolerance/10) {
		return difference
	}
	return c.call("ROUND", data.Number, difference, num(sureDigits-1-math.Floor(math.Log10(math.Abs(x)))))
}

// products spells a long sum of products, whose first factors are a row of cells and whose second are a column.
func (c *compiler) products(terms []report.Formula) (expr, bool) {
	const fewest = 6
	var row, column []expr
	for _, term := range terms {
		o, ok := unwrap(term).(report.Operation)
		if !ok || len(terms) < fewest || o.Op != compute.Mul || len(o.Args) != 2 {
			return null, false
		}
		for _, arg := range o.Args {
			if ref, ok := arg.(report.Ref); !ok || ref.Series.Column.Kind != data.Number || ref.Series.Column.HasMissing() {
				return null, false
			}
		}
		x, y := o.Args[0].(report.Ref), o.Args[1].(report.Ref)
		row = append(row, c.compile(x))
		column = append(column, c.reference(c.columns[y.Series].at(y.Row), true, data.Number, false))
	}
	across, down := c.ranges(row), c.ranges(column)
	if len(across)+len(down) > 2 || row[0].at.row != row[1].at.row || column[0].at.col != column[1].at.col {
		return null, false
	}
	e := c.whole("SUM", across, row)
	e.text = c.spell("SUMPRODUCT", c.spell("MMULT", across[0], down[0]))
	return e, true
}

// floor rounds down, except a number that is whole on paper.
func (c *compiler) floor(f report.Formula, x expr) expr {
	const decimals = 9
	switch value := f.Value().Number; {
	case c.isExact(f):
	case math.IsNaN(value) || math.Floor(data.Round(value, decimals)) == data.Floor(value):
		x = c.call("ROUND", data.Number, x, num(decimals))
	default:
		x = infix("+", adding, x, tightSlack(value))
	}
	return c.call("INT", data.Number, x)
}

// modulo avoids MOD for fractions, where it would make 0.1 of 0.3 mod 0.1.
func (c *compiler) modulo(o report.Operation, x, y expr) expr {
	if data.IsWhole(o.Args[0].Value().Number) && data.IsWhole(o.Args[1].Value().Number) {
		return c.call("MOD", data.Number, x, y)
	}
	return infix("-", adding, x, infix("*", multiplying, y, c.floor(report.Div(o.Args[0], o.Args[1]), infix("/", multiplying, x, y))))
}

func (c *compiler) power(o report.Operation, x, y expr) expr {
	exponent := o.Args[1].Value().Number
	if isConstant(o.Args[1]) && exponent > 0 && data.IsWhole(exponent) {
		return infix("^", raising, x, y)
	}
	// Spreadsheets take odd roots of negative numbers, and Excel has no 0^0.
	e := infix("^", raising, x, y).failing(true)
	switch base := o.Args[0].Value().Number; {
	case base < 0 && !data.IsWhole(exponent):
		return infix("^", raising, c.call("SQRT", data.Number, x), infix("*", multiplying, num(2), y)).failing(true)
	case base == 0 && exponent == 0:
		return c.call("IF", data.Number, infix("=", comparing, y, num(0)), num(1), e)
	}
	return e
}

func isConstant(f report.Formula) bool {
	switch f := unwrap(f).(type) {
	case report.Const:
		return true
	case report.Operation:
		return lists.Every(f.Args, isConstant)
	}
	return false
}

// ranges writes operands as a function's arguments, with neighbouring cells as one range.
func (c *compiler) ranges(args []expr) []string {
	var list []string
	for i := 0; i < len(args); {
		first, n := args[i].at, 1
		follows := func(down, right int) bool {
			return first.on != nil && i+n < len(args) && args[i+n].at == place{first.on, first.row + n*down, first.col + n*right}
		}
		down, right := 0, 1
		if follows(1, 0) {
			down, right = 1, 0
		}
		for follows(down, right) {
			n++
		}
		text := args[i].text
		if n > 1 {
			text += ":" + strings.TrimPrefix(args[i+n-1].text, c.prefix(first))
		}
		list, i = append(list, text), i+n
	}
	return list
}

// asNumber makes 1 or 0 of a logical value, which a spreadsheet would otherwise skip or set above every number.
func asNumber(e expr) expr {
	if e.kind == data.Logical {
		return infix("*", multiplying, e, num(1))
	}
	return e
}

// asLabel writes a value as [data.Datum.String] does, whatever the reader's decimal mark.
func (c *compiler) asLabel(e expr) expr {
	switch {
	case e.kind == data.Label || e.isNull():
		return e
	case e.kind == dateKind:
		return c.dateAsLabel(e)
	case e.kind == data.Logical:
		return c.call("IF", data.Label, e, literal("true"), literal("false"))
	}
	if x, err := strconv.ParseFloat(e.text, 64); err == nil {
		return literal(data.Exact(x))
	}
	return c.call("SUBSTITUTE", data.Label, e, literal(","), literal("."))
}
