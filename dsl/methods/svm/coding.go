package svm

import (
	"context"
	"slices"

	"hitung/algorithms/distance"
	"hitung/algorithms/svm"
	"hitung/data"
	"hitung/data/compute"
	"hitung/data/work"
	"hitung/dsl/methods/space"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A coding turns rows into points: a scaled axis for each attribute of numbers, and a 0/1 axis for each value of a label.
type coding struct {
	training *model.Training
	space    *space.Space // of the numbers; nil if there are none
	numbers  []int        // which features those are
	first    []int        // by feature, its first axis
	axes     []axis
}

type axis struct {
	feature int
	number  int   // its place among the numbers, or -1
	code    int32 // of its label
}

func learnCoding(ctx context.Context, training *model.Training, o value.Options) (*coding, []svm.Point, error) {
	c := &coding{training: training}
	for j, feature := range training.Features {
		c.first = append(c.first, len(c.axes))
		if feature.Kind != data.Label {
			c.axes, c.numbers = append(c.axes, axis{feature: j, number: len(c.numbers)}), append(c.numbers, j)
		}
		for code := range feature.Labels {
			c.axes = append(c.axes, axis{feature: j, number: -1, code: int32(code)})
		}
	}
	if len(c.axes) == 0 {
		return nil, nil, noValues.Err()
	}
	if len(c.axes) > data.MaxColumns {
		return nil, nil, tooManyAxes.Err(words.Int(len(c.axes)), words.Int(data.MaxColumns))
	}
	var scaled distance.Points
	if c.numbers != nil {
		numbers := &model.Training{Table: training.Table}
		numbers.Features, numbers.FeatureSeries = data.At(training.Features, c.numbers), data.At(training.FeatureSeries, c.numbers)
		var err error
		c.space, scaled, err = space.Learn(ctx, numbers, o.With(value.Options{"distance": value.Text("euclidean")}))
		if err != nil {
			return nil, nil, err
		}
	}
	return c, c.join(training.Features, scaled), nil
}

// points places new rows.
func (c *coding) points(ctx context.Context, features []*data.Column) ([]svm.Point, error) {
	if c.space == nil {
		return c.join(features, distance.Points{}), nil
	}
	scaled, err := c.space.Points(ctx, data.At(features, c.numbers))
	if err != nil {
		return nil, err
	}
	return c.join(features, scaled), nil
}

// join makes points of the labels of some rows and their scaled numbers.
func (c *coding) join(features []*data.Column, scaled distance.Points) []svm.Point {
	const coordinateBytes = 16
	points := make([]svm.Point, features[0].Len())
	count := len(points) * (len(features) - len(c.numbers))
	for _, x := range scaled.Cells {
		if x != 0 {
			count++
		}
	}
	work.Claim(count * coordinateBytes)
	all := make(svm.Point, 0, count)
	for row := range points {
		start := len(all)
		for j, feature := range features {
			if feature.Kind == data.Label {
				if code := feature.Codes[row]; code != data.NoLabel {
					all = append(all, svm.Coordinate{Axis: c.first[j] + int(code), Value: 1})
				}
			} else if x := scaled.At(row)[c.axes[c.first[j]].number]; x != 0 {
				all = append(all, svm.Coordinate{Axis: c.first[j], Value: x})
			}
		}
		points[row] = all[start:]
	}
	return points
}

func (c *coding) label(a axis) string { return c.training.Features[a.feature].Labels[a.code] }

// name returns what an axis is called in a table of results, and title its heading.
func (c *coding) name(k int) string {
	a := c.axes[k]
	if a.number >= 0 {
		return c.training.Features[a.feature].Name
	}
	return c.training.Features[a.feature].Name + " = " + c.label(a)
}

func (c *coding) title(k int) words.Text {
	a := c.axes[k]
	if a.number >= 0 {
		return c.training.FeatureSeries[a.feature].Title()
	}
	return words.Join(" = ", c.training.FeatureSeries[a.feature].Title(), words.Raw(c.label(a)))
}

// A frame is the training rows or some test rows, as formulas see them.
type frame struct {
	*coding
	given  []*report.Series
	scaled func() []*report.Series
	points []svm.Point
}

// A spot is one row of a frame.
type spot struct {
	*frame
	row int
}

func (s spot) point() svm.Point { return s.points[s.row] }

// at returns a coordinate.
func (s spot) at(k int) report.Formula {
	a := s.axes[k]
	if a.number >= 0 {
		return s.scaled()[a.number].At(s.row)
	}
	paper, cell := report.Int(0), s.given[a.feature].At(s.row)
	if slices.ContainsFunc(s.point(), func(c svm.Coordinate) bool { return c.Axis == k }) {
		paper = report.Int(1)
	}
	sheet := report.If(report.Do(compute.Eq, cell, report.Text(s.label(a))), report.Int(1), report.Int(0))
	sheet = report.If(report.Do(compute.IsMissing, cell), report.Int(0), sheet)
	// A worksheet cannot tell labels apart by case.
	if sheet.Value() != paper.Datum {
		return paper
	}
	return report.Twin{Paper: paper, Sheet: sheet}
}

// codedSteps shows the 0/1 axes of some rows, a line for each axis.
func (f *frame) codedSteps(rows []int) []report.Block {
	const mostAxes = 60
	t := &report.Table{Caption: codedCaption, Header: append([]words.Text{words.Attribute}, value.Each(rows, pointName)...)}
	count := len(f.axes) - len(f.numbers)
	for k, a := range f.axes {
		if a.number < 0 && len(t.Rows) < mostAxes {
			cells := value.Each(rows, func(row int) report.Cell { return report.Worth(spot{f, row}.at(k)) })
			t.Add(append([]report.Cell{report.Words(f.title(k))}, cells...)...)
		}
	}
	if count == 0 {
		return nil
	}
	t.Footer = firstOf(len(t.Rows), count)
	return []report.Block{report.Say(labelsCoded), t}
}

// scalingSteps states the scaling and works it out for some training rows.
func (c *coding) scalingSteps(rows []int) []report.Block {
	if c.space == nil {
		return nil
	}
	return append([]report.Block{working.Section(space.ScalingHeading)}, c.space.ScalingSteps(rows)...)
}

var (
	noValues    = words.Say("every attribute is missing in every row", "semua atribut kosong di semua baris")
	tooManyAxes = words.Say("the attributes and the values of their labels make {0} columns, past the limit of {1}",
		"atribut beserta nilai labelnya menjadi {0} kolom, melebihi batas {1}")
	codedCaption = words.Say("Labels as numbers", "Hasil pengodean label")
	labelsCoded  = words.Say("Each value of a label is an attribute of its own: 1 in a row that has it, and 0 in any other. A missing or unknown label is 0 in all of them.",
		"Tiap nilai label menjadi atribut tersendiri (one-hot): 1 pada data yang memilikinya dan 0 pada data lain. Label yang kosong atau tidak dikenal bernilai 0 pada semuanya.")
)
