package compute

import (
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/stat/distuv"

	"hitung/data"
	"hitung/data/work"
)

// block is how many rows one core takes at a time: few enough to stay in its cache.
const block = 4096

// inBlocks fills a new list of numbers block by block.
func inBlocks(rows int, fill func(out []float64, lo int)) []float64 {
	out := work.Make[float64](rows)
	work.Pass(rows, block, func(lo, hi int) { fill(out[lo:hi], lo) })
	return out
}

func finite(x float64) float64 {
	if x-x != 0 {
		return math.NaN()
	}
	return x + 0 // turns -0 into 0
}

func arithmetic(op Op, rows int, args []*data.Column) []float64 {
	a := operandOf(args[0])
	return inBlocks(rows, func(out []float64, lo int) {
		if op == NormalDensity || op == NormalCDF {
			mean, sd := operandOf(args[1]), operandOf(args[2])
			for i := range out {
				out[i] = finite(normal(op, a.at(lo+i), mean.at(lo+i), sd.at(lo+i)))
			}
			return
		}
		for i := range out {
			out[i] = a.at(lo + i)
		}
		if f := unary[op]; f != nil {
			for i, x := range out {
				out[i] = finite(f(x))
			}
		}
		for _, arg := range args[1:] {
			combine(op, out, operandOf(arg), lo)
		}
	})
}

// combine applies op to each of out and its row of b. The commonest operations are spared a call for each cell.
func combine(op Op, out []float64, b operand, lo int) {
	switch op {
	case Add:
		for i, x := range out {
			out[i] = finite(data.Net(x+b.at(lo+i), x))
		}
	case Sub:
		for i, x := range out {
			out[i] = finite(data.Net(x-b.at(lo+i), x))
		}
	case Mul:
		for i, x := range out {
			out[i] = finite(x * b.at(lo+i))
		}
	case Div:
		for i, x := range out {
			out[i] = finite(x / b.at(lo+i))
		}
	default:
		f := binary(op)
		for i, x := range out {
			out[i] = finite(f(x, b.at(lo+i)))
		}
	}
}

func normal(op Op, x, mean, sd float64) float64 {
	z := (x - mean) / sd
	if op == NormalCDF {
		return math.Erfc(-z/math.Sqrt2) / 2
	}
	return math.Exp(-z*z/2) / (sd * math.Sqrt(2*math.Pi))
}

var unary = map[Op]func(float64) float64{
	Neg:   func(x float64) float64 { return -x },
	Abs:   math.Abs,
	Sqrt:  math.Sqrt,
	Ln:    math.Log,
	Log2:  math.Log2,
	Log10: math.Log10,
	Exp:   math.Exp,
	Floor: data.Floor,
	Ceil:  func(x float64) float64 { return -data.Floor(-x) },
}

// criticalT is the value of Student's t that is exceeded, in either direction, with the given probability.
func criticalT(level, df float64) float64 {
	if !(0 < level && level < 1 && df > 0) {
		return math.NaN()
	}
	return distuv.StudentsT{Sigma: 1, Nu: df}.Quantile(1 - level/2)
}

func binary(op Op) func(x, y float64) float64 {
	switch op {
	case Mod:
		return modulo
	case CriticalT:
		return criticalT
	}
	return func(x, y float64) float64 {
		switch {
		case math.IsNaN(x) || math.IsNaN(y):
			return math.NaN()
		case op == Pow:
			return math.Pow(x, y)
		}
		return data.Round(x, int(max(-400, min(y, 400))))
	}
}

func modulo(x, y float64) float64 {
	r := math.Mod(x, y)
	if r != 0 && (r < 0) != (y < 0) {
		r += y
	}
	switch {
	case data.IsWhole(x) && data.IsWhole(y):
		return r
	case data.Same(x, y*math.Round(x/y)):
		return 0
	}
	return data.Net(r, max(math.Abs(x), math.Abs(y)))
}

// Across is [Apply] for the row functions. It also reports whether it knows that no operand has a missing cell.
func Across(op Op, args ...*data.Column) (result *data.Column, isComplete bool) {
	cells := make([]operand, len(args))
	for i, c := range args {
		cells[i] = operandOf(c)
	}
	var hasGaps atomic.Bool
	numbers := inBlocks(rowsOf(args), func(out []float64, lo int) {
		if op == RowMin || op == RowMax {
			extremes(op, out, cells, lo)
		} else if signed := addUp(out, cells, lo); signed {
			net(out, cells, lo)
		}
		n, row := float64(len(cells)), make([]float64, 0, len(cells))
		if op != RowMean {
			n = 1
		}
		for i, whole := range out {
			if whole-whole == 0 {
				out[i] = whole / n
				continue
			}
			if !hasGaps.Load() {
				hasGaps.Store(true)
			}
			row = row[:0]
			for _, c := range cells {
				row = append(row, c.at(lo+i))
			}
			out[i] = math.NaN()
			if op != RowSum {
				out[i] = Of([...]Stat{Mean, Min, Max}[op-RowMean], appendKnown(row[:0], row))
			}
		}
	})
	return data.Numbers("", numbers), !hasGaps.Load()
}

// extremes finds the least or the greatest operand of each row, which is missing if any of them is.
func extremes(op Op, out []float64, cells []operand, lo int) {
	for i := range out {
		out[i] = cells[0].at(lo + i)
	}
	for _, c := range cells[1:] {
		for i, x := range out {
			if op == RowMin {
				out[i] = min(x, c.at(lo+i))
			} else {
				out[i] = max(x, c.at(lo+i))
			}
		}
	}
}

// net takes the noise out of sums whose terms cancel.
func net(sums []float64, cells []operand, lo int) {
	for i, sum := range sums {
		largest := 0.0
		for _, c := range cells {
			largest = max(largest, math.Abs(c.at(lo+i)))
		}
		sums[i] = data.Net(sum, largest)
	}
}

// addUp adds the operands into out from the left, five columns at a time to spare passes.
// It reports whether any cell has a minus sign, without which none can cancel.
func addUp(out []float64, cells []operand, lo int) bool {
	var signs uint64
	clear(out) // fresh memory that is read before it is written is mapped twice
	hi := lo + len(out)
	for ; len(cells) >= 5 && !slices.ContainsFunc(cells[:5], operand.single); cells = cells[5:] {
		a, b, c, d, e := cells[0].cells[lo:hi], cells[1].cells[lo:hi], cells[2].cells[lo:hi], cells[3].cells[lo:hi], cells[4].cells[lo:hi]
		a, b, c, d, e = a[:len(out)], b[:len(out)], c[:len(out)], d[:len(out)], e[:len(out)] // spares the bounds checks
		for i := range out {
			a, b, c, d, e := a[i], b[i], c[i], d[i], e[i]
			out[i] = out[i] + a + b + c + d + e
			signs |= math.Float64bits(a) | math.Float64bits(b) | math.Float64bits(c) | math.Float64bits(d) | math.Float64bits(e)
		}
	}
	for _, c := range cells {
		for i := range out {
			out[i] += c.at(lo + i)
			signs |= math.Float64bits(c.at(lo + i))
		}
	}
	return math.Signbit(math.Float64frombits(signs))
}
