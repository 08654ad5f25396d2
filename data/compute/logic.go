package compute

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/work"
)

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

func logic(op Op, rows int, args []*data.Column) []float64 {
	switch {
	case op.Compares():
		return compare(op, rows, args[0], args[1])
	case op == In:
		return member(Spread(args[0], rows), args[1:])
	}
	first := operandOf(args[0])
	return inBlocks(rows, func(out []float64, lo int) {
		for i := range out {
			out[i] = first.at(lo + i)
			if op == Not {
				out[i] = 1 - out[i]
			}
		}
		// One false settles "and", and one true "or", even beside a missing value.
		decisive := truth(op == Or)
		for _, arg := range args[1:] {
			b := operandOf(arg)
			for i, x := range out {
				if y := b.at(lo + i); y == decisive || math.IsNaN(y) && x != decisive {
					out[i] = y
				}
			}
		}
	})
}

// Holds reports whether a comparison is true of two values whose order, as
// [data.Order] gives it, is sign.
func (op Op) Holds(sign int) bool {
	switch op {
	case Eq:
		return sign == 0
	case Ne:
		return sign != 0
	case Lt:
		return sign < 0
	case Le:
		return sign <= 0
	case Gt:
		return sign > 0
	}
	return sign >= 0
}

func compare(op Op, rows int, a, b *data.Column) []float64 {
	if a.IsDate() && b.IsDate() {
		a, b = moments(a), moments(b)
	}
	if a.Kind == data.Label || b.Kind == data.Label {
		return compareLabels(op, rows, a.AsLabels(), b.AsLabels())
	}
	x, y := operandOf(a), operandOf(b)
	verdict := [3]float64{truth(op.Holds(-1)), truth(op.Holds(0)), truth(op.Holds(1))}
	return inBlocks(rows, func(out []float64, lo int) {
		for i := range out {
			if p, q := x.at(lo+i), y.at(lo+i); math.IsNaN(p) || math.IsNaN(q) {
				out[i] = math.NaN()
			} else {
				out[i] = verdict[data.Order(p, q)+1]
			}
		}
	})
}

// compareLabels knows only equal and unequal.
func compareLabels(op Op, rows int, a, b *data.Column) []float64 {
	if b.Declared {
		a, b = b, a
	}
	inA := EqualLabels(a, b)
	return inBlocks(rows, func(out []float64, lo int) {
		for i := range out {
			left, right := a.Codes[min(lo+i, len(a.Codes)-1)], b.Codes[min(lo+i, len(b.Codes)-1)]
			if left == data.NoLabel || right == data.NoLabel {
				out[i] = math.NaN()
			} else {
				out[i] = truth((left == inA[right]) == (op == Eq))
			}
		}
	})
}

// EqualLabels returns, for each of b's labels, the code of the one of a's that equals it, or NoLabel.
func EqualLabels(a, b *data.Column) []int32 {
	inA := b.CodesIn(a)
	if a.Declared && !b.Declared {
		for i, label := range b.Labels {
			// An ARFF file's TRUE still answers to the word true.
			if inA[i] != data.NoLabel && a.Labels[inA[i]] != label && label != "true" && label != "false" {
				inA[i] = data.NoLabel
			}
		}
	}
	return inA
}

// member tests each cell of x against single values; a nil among them admits a missing cell.
func member(x *data.Column, values []*data.Column) []float64 {
	var numbers []float64
	missing := math.NaN()
	labels := &data.Column{Kind: data.Label}
	for _, v := range values {
		switch {
		case v.IsMissing(0):
			missing = 1
		case x.Kind == data.Label:
			labels.Labels = append(labels.Labels, v.At(0).String())
		case v.Kind != data.Label:
			numbers = append(numbers, v.Numbers[0])
		}
	}
	slices.Sort(numbers)
	hit := make([]bool, len(x.Labels))
	for _, code := range EqualLabels(x, labels) {
		if code != data.NoLabel {
			hit[code] = true
		}
	}
	out := work.Make[float64](x.Len())
	for row := range out {
		switch {
		case x.IsMissing(row):
			out[row] = missing
		case x.Kind == data.Label:
			out[row] = truth(hit[x.Codes[row]])
		default:
			_, found := slices.BinarySearchFunc(numbers, x.Numbers[row], data.Order)
			out[row] = truth(found)
		}
	}
	return out
}

func choice(op Op, rows int, args []*data.Column) *data.Column {
	if op == If {
		return pick(rows, operandOf(args[0]), args[1], args[2])
	}
	x := Spread(args[0], rows)
	missing := &data.Column{Kind: data.Logical, Numbers: work.Make[float64](rows)}
	for row := range rows {
		missing.Numbers[row] = truth(x.IsMissing(row))
	}
	if op == IsMissing {
		return missing
	}
	return pick(rows, operandOf(missing), args[1], x)
}

// pick takes each cell from yes or no. If either holds labels, the result does.
func pick(rows int, condition operand, yes, no *data.Column) *data.Column {
	if yes.Kind != data.Label && no.Kind != data.Label {
		a, b := operandOf(yes), operandOf(no)
		kind := yes.Kind
		if yes.Blank() {
			kind = no.Kind
		}
		return &data.Column{Kind: kind, Numbers: inBlocks(rows, func(out []float64, lo int) {
			for i := range out {
				switch condition.at(lo + i) {
				case 1:
					out[i] = a.at(lo + i)
				case 0:
					out[i] = b.at(lo + i)
				default:
					out[i] = math.NaN()
				}
			}
		})}
	}
	yes, no = yes.AsLabels(), no.AsLabels()
	base, other, fromBase := no, yes, 0.0
	if yes.Declared && !no.Declared {
		base, other, fromBase = yes, no, 1
	}
	out := &data.Column{Kind: data.Label, Labels: slices.Clone(base.Labels), Declared: base.Declared, Codes: work.Make[int32](rows)}
	if (yes.IsDate() || yes.Blank()) && (no.IsDate() || no.Blank()) {
		out.Dates = cmp.Or(yes.Dates, no.Dates)
	}
	inBase := other.AsText().CodesIn(base.AsText())
	for i, code := range inBase {
		if code == data.NoLabel {
			inBase[i] = int32(len(out.Labels))
			out.Labels = append(out.Labels, other.Labels[i])
		}
	}
	kept, brought := Spread(base, rows).Codes, Spread(other, rows).Codes
	for row := range rows {
		switch c := condition.at(row); {
		case c == fromBase:
			out.Codes[row] = kept[row]
		case math.IsNaN(c) || brought[row] == data.NoLabel:
			out.Codes[row] = data.NoLabel
		default:
			out.Codes[row] = inBase[brought[row]]
		}
	}
	return out
}

func text(op Op, args []*data.Column) *data.Column {
	labels := args[0].AsLabels().AsText()
	switch op {
	case Lower:
		return rewritten(labels, strings.ToLower)
	case Upper:
		return rewritten(labels, strings.ToUpper)
	case Trim:
		return rewritten(labels, func(s string) string { return strings.Join(strings.Fields(s), " ") })
	case Replace:
		old, with := args[1].At(0).String(), args[2].At(0).String()
		if old == "" {
			return labels
		}
		return rewritten(labels, func(s string) string { return strings.ReplaceAll(s, old, with) })
	}
	return labels
}

// rewritten is [data.Column.MapLabels] on several cores.
func rewritten(c *data.Column, rewrite func(string) string) *data.Column {
	texts := work.Make[string](len(c.Labels))
	work.Pass(len(texts), block, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			texts[i] = rewrite(c.Labels[i])
		}
	})
	return data.LabelsOver(c.Name, texts).ForRows(c.Codes)
}
