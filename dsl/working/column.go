package working

import (
	"hitung/data"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A RowColumn is a number for each row of a table. On a small table it is a
// column of the worksheet. On a large one only the rows shown are worked out.
type RowColumn struct {
	Series *report.Series // nil on a large table
	Number func(row int) float64
	Define func(row int) report.Formula
	shown  QuantityCache[int]
}

// NewRowColumn makes a number for each row of t. With live, they are a column of its worksheet.
func NewRowColumn(t *value.Table, live bool, heading words.Text, number func(int) float64, define func(int) report.Formula) *RowColumn {
	c := &RowColumn{Number: number, Define: define, shown: QuantityCache[int]{}}
	if live {
		cells := value.Each(data.Sequence(t.Rows), number)
		c.Series = t.Beside(data.Numbers(words.InEnglish(heading), cells), define)
		c.Series.Heading = heading
	}
	return c
}

// Arrange puts columns side by side on their worksheet, the first of them
// offset places to the right of the scaled attributes.
func Arrange(offset int, columns ...*RowColumn) {
	for i, c := range columns {
		if c.Series != nil {
			c.Series.Rank += offset + i
		}
	}
}

// At returns a row's cell.
func (c *RowColumn) At(row int) report.Formula {
	if c.Series != nil {
		return c.Series.At(row)
	}
	return c.shown.Once(row, func() *report.Quantity { return report.Derive(report.Symbol{}, c.Define(row), c.Number(row)) })
}

// Across returns a row's cell in each of some columns.
func Across(columns []*RowColumn, row int) []report.Formula {
	return value.Each(columns, func(c *RowColumn) report.Formula { return c.At(row) })
}

// Named returns a row's cell with its formula, for an equation.
func (c *RowColumn) Named(name report.Symbol, row int) *report.Quantity {
	return report.Derive(name, report.Twin{Paper: c.Define(row), Sheet: c.At(row)}, c.Number(row))
}

// MaxClasses is the most whole numbers that are taken for classes.
const MaxClasses = 20

// NumbersOf returns the named column of t, which must hold numbers.
func NumbersOf(t *value.Table, name string) (*report.Series, error) {
	s := t.Of(name)
	if s.Column.Kind == data.Label && !s.Column.Blank() {
		return nil, value.NotNumbers(s.Column)
	}
	return s, nil
}
