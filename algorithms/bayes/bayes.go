// Package bayes is the Naive Bayes classifier, as it is worked by hand and as
// Weka has it.
//
// A label's likelihood is a ratio of counts, and a number's comes from a normal
// distribution for each class. Rows without a class are passed over, and so is
// a missing value, in training and in prediction.
package bayes

import (
	"context"
	"errors"

	"hitung/data"
	"hitung/data/work"
)

// MaxCounts is the most pairs of a label and a class that a model holds.
const MaxCounts = 20_000_000

// The reasons why a model cannot be fitted.
var (
	ErrNoCases  = errors.New("bayes: no row has a class")
	ErrTooLarge = errors.New("bayes: too many labels and classes")
)

// Options choose the variant of the method.
type Options struct {
	// Laplace is added to the count of each label in each class.
	Laplace float64

	// Weka sets Laplace to 1 and adds 1 to each class's count too. Numbers are
	// rounded to their attribute's precision, and a deviation has the divisor n.
	Weka bool
}

// A Model holds the counts and the distributions of one training table.
type Model struct {
	Options
	Cases      int   // the rows that have a class
	Classes    []int // the rows of each class
	Attributes []Attribute

	texts []Text // see [Model.Reading]
}

// An Attribute sums up one feature, class by class.
type Attribute struct {
	Numeric bool
	Known   []int // the rows of each class that have a value

	// Values is the number of labels, and counts their rows, by label and then
	// class. Both are shifted by one, which gives missing cells a place.
	Values int
	counts []int32

	// Measured is each class's sample, and Overall that of all classes together.
	Measured []Normal
	Overall  Normal

	// Used is the distribution that gives each class's likelihood. It is nil for
	// a number that does not vary, which says nothing of the class and is passed over.
	Used []Normal

	// Narrowest is the class with the smallest deviation above 0, or -1.
	Narrowest int

	// Precision is the step to which Weka rounds, found from the Distinct values from Min to Max.
	Precision, Min, Max float64
	Distinct            int
}

// Fit counts and measures the features in each class of target, which holds labels.
func Fit(ctx context.Context, features []*data.Column, target *data.Column, o Options) (*Model, error) {
	if o.Weka {
		o.Laplace = 1
	}
	m := &Model{Options: o, Classes: target.Counts(), Attributes: make([]Attribute, len(features))}
	size := 0
	for _, c := range features {
		size += (len(c.Labels) + 1) * len(m.Classes)
	}
	if size > MaxCounts {
		return nil, ErrTooLarge
	}
	for _, rows := range m.Classes {
		m.Cases += rows
	}
	if m.Cases == 0 {
		return nil, ErrNoCases
	}
	ctx, meter := work.Begin(ctx, len(features))
	const cellsPerTask = 1 << 15
	err := work.Blocks(ctx, len(features), 1+cellsPerTask/target.Len(), func(lo, hi int) {
		for j := lo; j < hi; j++ {
			switch c := features[j]; {
			case c.Kind == data.Label:
				m.Attributes[j] = count(c, target)
			case o.Weka:
				m.Attributes[j] = measureLikeWeka(c.Numbers, target)
			default:
				m.Attributes[j] = measure(c.Numbers, target)
			}
			meter.Add(1)
		}
	})
	return m, err
}

func count(c, target *data.Column) Attribute {
	width := len(target.Labels) + 1
	counts, classes := make([]int32, (len(c.Labels)+1)*width), target.Codes[:len(c.Codes)]
	for row, code := range c.Codes {
		counts[int(code+1)*width+int(classes[row]+1)]++
	}
	a := Attribute{Known: make([]int, width-1), Values: len(c.Labels), counts: counts}
	for value := range a.Values {
		for class := range a.Known {
			a.Known[class] += a.Count(value, class)
		}
	}
	return a
}

// Count returns how many rows of a class have a label.
func (a *Attribute) Count(value, class int) int {
	return int(a.counts[(value+1)*(len(a.Known)+1)+class+1])
}

// Conditional returns P(value | class) = (count + laplace) / (known + laplace × values).
// Where that is 0/0, as the class has no known value, all labels are equally likely.
func (a *Attribute) Conditional(value, class int, laplace float64) float64 {
	return corrected(a.Count(value, class), a.Known[class], a.Values, laplace)
}

func corrected(count, known, values int, laplace float64) float64 {
	total := float64(known) + float64(laplace*float64(values))
	if total == 0 {
		return 1 / float64(values)
	}
	return (float64(count) + laplace) / total
}

// Prior returns P(class) = count / cases, or Weka's (count + 1) / (cases + classes).
func (m *Model) Prior(class int) float64 {
	if m.Weka {
		return float64(m.Classes[class]+1) / float64(m.Cases+len(m.Classes))
	}
	return float64(m.Classes[class]) / float64(m.Cases)
}
