// Package linear holds what linear and logistic regression share: the coding of columns as terms, and sums of products over rows.
//
// Its results have the same bits on every system.
package linear

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"

	"hitung/data"
	"hitung/data/work"
)

// largest bounds the size of a number, so that sums of squares stay finite.
const largest = 1e100

// TooLarge is the error for a column, counted from 0, with a number past 1e100.
type TooLarge int

func (TooLarge) Error() string { return "linear: a number is too large" }

// A Coding is how a column becomes numbers.
type Coding struct {
	Missing   int     // how many training cells are missing
	Mean      float64 // stands for a missing number
	Mode      int32   // the commonest label, which stands for a missing one
	Reference int32   // the label that has no dummy
}

func (c Coding) number(x float64) float64 {
	if math.IsNaN(x) {
		return c.Mean
	}
	return x
}

// Label returns the code that stands for a cell's.
func (c Coding) Label(code int32) int32 {
	if code == data.NoLabel {
		return c.Mode
	}
	return code
}

// A Term is what a coefficient multiplies: a column of numbers, or the dummy that is 1 for one label of a column.
type Term struct {
	Column int   // -1 for the constant
	Label  int32 // NoLabel unless it is a dummy

	Mean, SD float64 // over the training rows, with the divisor n
}

// A Redundant term is a constant plus multiples of some others, which may be none.
type Redundant struct {
	Term
	Of []Term
}

// A Design is training rows as terms.
type Design struct {
	Features []*data.Column
	Rows     int
	Columns  []Coding
	Terms    []Term      // the constant first
	Dropped  []Redundant // terms that would add nothing to those before them
}

// X returns a term's number in a row of some columns.
func (d *Design) X(t Term, columns []*data.Column, row int) float64 {
	switch {
	case t.Column < 0:
		return 1
	case t.Label == data.NoLabel:
		return d.Columns[t.Column].number(columns[t.Column].Numbers[row])
	case d.Columns[t.Column].Label(columns[t.Column].Codes[row]) == t.Label:
		return 1
	}
	return 0
}

// Levels returns the codes of the labels that occur in c: in a category's own order, and otherwise by number or alphabet.
func Levels(c *data.Column) []int32 { return levelsOf(c, c.Counts()) }

func levelsOf(c *data.Column, counts []int) (codes []int32) {
	numbers, folded := make([]float64, len(c.Labels)), make([]string, len(c.Labels))
	for code, count := range counts {
		if count > 0 {
			codes = append(codes, int32(code))
			numbers[code], _ = strconv.ParseFloat(c.Labels[code], 64) // 0 for a word
			folded[code] = data.Fold(c.Labels[code])
		}
	}
	if !c.Ordered() {
		slices.SortStableFunc(codes, func(a, b int32) int {
			return cmp.Or(cmp.Compare(numbers[a], numbers[b]), cmp.Compare(folded[a], folded[b]))
		})
	}
	return codes
}

// Code learns each column's coding and lists the terms.
func Code(ctx context.Context, features []*data.Column) (*Design, error) {
	d := &Design{Features: features, Rows: features[0].Len(), Columns: make([]Coding, len(features))}
	terms := make([][]Term, len(d.Features))
	err := work.Each(ctx, len(terms), func(j int) (err error) {
		if d.Features[j].Kind == data.Label {
			terms[j] = d.codeLabels(j)
		} else {
			terms[j], err = d.codeNumbers(j)
		}
		return err
	})
	d.Terms = []Term{{Column: -1, Label: data.NoLabel}}
	for j, own := range terms {
		if own == nil {
			d.Dropped = append(d.Dropped, Redundant{Term: Term{Column: j, Label: data.NoLabel}})
		}
		d.Terms = append(d.Terms, own...)
	}
	return d, err
}

func (d *Design) codeLabels(j int) (terms []Term) {
	counts, c := d.Features[j].Counts(), &d.Columns[j]
	levels := levelsOf(d.Features[j], counts)
	c.Missing = d.Rows
	for _, count := range counts {
		c.Missing -= count
	}
	if len(levels) < 2 {
		return nil
	}
	c.Reference, c.Mode = levels[0], slices.MaxFunc(levels, func(a, b int32) int { return counts[a] - counts[b] })
	counts[c.Mode] += c.Missing
	for _, code := range levels[1:] {
		share := float64(counts[code]) / float64(d.Rows)
		terms = append(terms, Term{Column: j, Label: code, Mean: share, SD: math.Sqrt(share * (1 - share))})
	}
	return terms
}

func (d *Design) codeNumbers(j int) ([]Term, error) {
	t, known, err := Describe(d.Features[j].Numbers)
	if err != nil {
		return nil, TooLarge(j)
	}
	d.Columns[j] = Coding{Missing: d.Rows - known, Mean: t.Mean}
	if t.SD == 0 {
		return nil, nil
	}
	t.Column, t.Label = j, data.NoLabel
	return []Term{t}, nil
}

// Describe measures some numbers as a term, whose SD is 0 if they do not vary, and counts those that are not missing.
func Describe(numbers []float64) (t Term, known int, err error) {
	rows := float64(len(numbers))
	sum, squares := moments(numbers)
	if math.IsNaN(squares) {
		numbers = slices.DeleteFunc(slices.Clone(numbers), math.IsNaN)
		sum, squares = moments(numbers)
	}
	if len(numbers) == 0 {
		return t, 0, nil
	}
	first, shift := numbers[0], sum/float64(len(numbers))
	isLarge := func(x float64) bool { return math.Abs(x) > largest }
	if mayBe := math.Abs(first)+math.Sqrt(squares) > largest; mayBe && slices.ContainsFunc(numbers, isLarge) {
		return t, 0, TooLarge(-1)
	}
	t.Mean = first + shift
	if slices.ContainsFunc(numbers, func(x float64) bool { return !data.Same(x, first) && math.Abs(x-first) >= 1/largest }) {
		t.SD = math.Sqrt((squares - float64(shift*sum)) / rows)
	}
	return t, len(numbers), nil
}

// moments returns the sum of some numbers and of their squares. Measured from the first, they have no large offset to spoil those.
func moments(numbers []float64) (sum, squares float64) {
	var room [blockRows]float64
	ones := slices.Repeat([]float64{1}, blockRows)
	for block := range slices.Chunk(numbers, blockRows) {
		shifted := room[:copy(room[:], block)]
		floats.AddConst(-numbers[0], shifted)
		sum, squares = sum+Dot(shifted, ones[:len(block)]), squares+Dot(shifted, shifted)
	}
	return sum, squares
}

// collinear is the share of a term's sum of squares that must be left when the terms before it have explained what they can.
const collinear = 1e-10

// Reduce drops the terms that follow from earlier ones, given a multiple of X′X whose rows are stride long.
// It returns the places that the others had.
func (d *Design) Reduce(products []float64, stride int) (kept []int) {
	const negligible = 1e-6
	root := Factor(products, stride, len(d.Terms), collinear)
	for j, t := range d.Terms {
		if root[j][j] > 0 {
			kept = append(kept, j)
			continue
		}
		redundant := Redundant{Term: t}
		for i, multiple := range root[:j].back(slices.Clone(root[j][:j])) {
			if math.Abs(multiple)*d.Terms[i].SD > negligible*t.SD {
				redundant.Of = append(redundant.Of, d.Terms[i])
			}
		}
		d.Dropped = append(d.Dropped, redundant)
	}
	d.Terms = data.At(d.Terms, kept)
	return kept
}

// Combine returns Σ b x for each row of columns that match those of training. It stops short if the context ends.
func (d *Design) Combine(ctx context.Context, b []float64, columns []*data.Column) []float64 {
	z := slices.Repeat(b[:1], columns[0].Len())
	for j := 1; j < len(d.Terms) && ctx.Err() == nil; {
		column := d.Terms[j].Column
		c, coding := columns[column], d.Columns[column]
		if d.Terms[j].Label == data.NoLabel {
			for row, x := range c.Numbers {
				z[row] += float64(b[j] * coding.number(x))
			}
			j++
			continue
		}
		byLabel := make([]float64, len(c.Labels))
		for ; j < len(d.Terms) && d.Terms[j].Column == column; j++ {
			byLabel[d.Terms[j].Label] = b[j]
		}
		for row, code := range c.Codes {
			z[row] += byLabel[coding.Label(code)]
		}
	}
	return z
}
