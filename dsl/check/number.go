package check

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/report"
	"hitung/dsl/value"
)

// leastDecimals is how many decimals a typed number is taken to have at least: 0 is not 0.42.
const leastDecimals = 2

// A reading is a number as a student wrote it.
type reading struct {
	x        float64
	decimals int // negative for a fraction, which must be exact
}

// readings returns each side of a cell such as 0.75, "75%" or "3/4 = 0,75", or nil if it is no number.
func readings(d data.Datum) []reading {
	if d.Missing {
		return nil
	}
	var all []reading
	for side := range strings.SplitSeq(plainKey(strings.ReplaceAll(d.String(), "−", "-")), "=") {
		side, percent := strings.CutSuffix(side, "%")
		top, bottom, fraction := strings.Cut(side, "/")
		x, err := strconv.ParseFloat(top, 64)
		mantissa, exponent, _ := strings.Cut(top, "e")
		_, decimals, _ := strings.Cut(mantissa, ".")
		shift, _ := strconv.Atoi(exponent)
		r := reading{x, max(len(decimals)-shift, leastDecimals)}
		if fraction && err == nil {
			x, err = strconv.ParseFloat(bottom, 64)
			r = reading{r.x / x, -1}
		} else if percent {
			r = reading{x / 100, len(decimals) + 2}
		}
		if err != nil || r.x-r.x != 0 {
			return nil
		}
		all = append(all, r)
	}
	return all
}

// asWritten returns a number as text if loading took something from it that counts here: zeros at
// the end of its decimals, or a percent sign, unless the right value is in percent too.
func asWritten(d data.Datum, written string, right float64) data.Datum {
	text := data.Text(plainKey(written))
	digits, percent := strings.CutSuffix(text.Label, "%")
	sides := readings(data.Text(digits))
	if d.Kind != data.Number || len(sides) != 1 || !data.Equal(sides[0].x, d.Number) {
		return d
	}
	if percent && math.Abs(right) <= 1 && !sides[0].agrees(right) {
		return text
	}
	if strings.Contains(digits, ".") && strings.HasSuffix(digits, "0") && sides[0].decimals > 0 {
		return data.Text(digits)
	}
	return d
}

// agrees reports whether the true value rounds or cuts off to the reading.
func (r reading) agrees(truth float64) bool {
	if data.Equal(r.x, truth) || r.decimals < 0 {
		return data.Equal(r.x, truth)
	}
	unit := math.Pow10(r.decimals)
	cut := math.Copysign(compute.One(compute.Floor, data.Num(math.Abs(truth)*unit)).Number/unit, truth)
	return data.Equal(r.x, data.Round(truth, r.decimals)) || data.Equal(r.x, cut)
}

// verdicts are the words for true and for false.
var verdicts = map[bool][]string{
	true:  {"true", "yes", "ya", "benar", "valid", "1"},
	false: {"false", "no", "tidak", "salah", "tidakvalid", "notvalid", "invalid", "0"},
}

// same reports whether what the student typed is right.
func same(mine, right data.Datum, percent bool) bool {
	switch {
	case mine.Missing || right.Missing:
		return mine.Missing == right.Missing
	case mine == right:
		return true
	case right.Kind == data.Logical:
		return slices.Contains(verdicts[right.Number == 1], plainKey(mine.String()))
	case right.IsDate: // where the order cannot be told, the student meant the one that is right
		readsRight := func(order string) bool { return data.ParseDate(mine.String(), data.OrderNamed(order)) == right }
		return slices.ContainsFunc(data.DateOrders, readsRight)
	case right.Kind == data.Label && mine.IsDate:
		return same(right, mine, percent)
	case right.Kind == data.Label:
		return plainKey(mine.String()) == plainKey(right.Label)
	}
	sides := readings(mine)
	return sides != nil && !slices.ContainsFunc(sides, func(r reading) bool {
		return !r.agrees(right.Number) && (!percent || !r.agrees(100*right.Number))
	})
}

// A retrial evaluates formulas again as a student may have.
type retrial struct {
	theirs map[report.Formula]data.Datum // their values for quantities and cells
	log    compute.Op                    // what they took for log2
	seen   map[report.Formula]data.Datum
}

// named reports whether f is something that a table's cell can hold, and so a key for a map.
func named(f report.Formula) bool {
	switch f.(type) {
	case *report.Quantity, report.Ref:
		return true
	}
	return false
}

// definition returns the formula behind a quantity or a cell, or nil if it is data.
func definition(f report.Formula) report.Formula {
	switch f := f.(type) {
	case *report.Quantity:
		return f.Is
	case report.Ref:
		if f.Series.Define == nil {
			return nil
		}
		return f.Series.Define(f.Row)
	}
	return f
}

// cell returns the student's value for a named formula, or else evaluates what is behind it, once.
func (r retrial) cell(f report.Formula) data.Datum {
	if d, ok := r.theirs[f]; ok {
		return d
	}
	if d, ok := r.seen[f]; ok {
		return d
	}
	r.seen[f] = f.Value()
	if behind := definition(f); behind != nil {
		r.seen[f] = r.value(behind)
	}
	return r.seen[f]
}

func (r retrial) value(f report.Formula) data.Datum {
	switch f := f.(type) {
	case *report.Quantity, report.Ref:
		return r.cell(f)
	case report.Twin:
		// The workbook's form allows for other numbers, where paper's has only the terms that apply.
		if _, general := f.Sheet.(report.Operation); general {
			return r.value(f.Sheet)
		}
		return r.value(f.Paper)
	case report.Bracket:
		return r.value(f.Of)
	case report.Fraction:
		return r.value(report.Div(f.Top, f.Bottom))
	case report.Operation:
		args := value.Each(f.Args, r.value)
		if f.Op == compute.Log2 {
			return compute.One(r.log, args...)
		}
		return compute.One(f.Op, args...)
	}
	return f.Value()
}

// working returns the calculation to show for a cell: it looks past copies and
// references to the first formula with anything in it.
func working(f report.Formula) report.Formula {
	for named(f) {
		behind := definition(f)
		if behind == nil {
			break
		}
		f = behind
	}
	return f
}
