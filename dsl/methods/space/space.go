// Package space is the scaling and the distances that methods share, with their working.
package space

import (
	"context"
	"errors"
	"slices"
	"sync"

	"hitung/algorithms/distance"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// A Space is a [distance.Space] as formulas see it.
type Space struct {
	*distance.Space
	Table   *value.Table     // the rows that it was learned from
	Columns []*report.Series // their attributes

	stats  []axisStats
	Placed func() []*report.Series // the same columns as coordinates
}

// axisStats are the numbers that an axis learned.
type axisStats struct{ min, max, mean, sd *report.Quantity }

// Learn learns the scaling that the options ask for, and places the training rows by it.
func Learn(ctx context.Context, training *model.Training, o value.Options) (*Space, distance.Points, error) {
	learned, err := distance.Learn(ctx, training.Features, scalings.Of(o.Text("scale")), metrics.Of(o.Text("distance")))
	s := &Space{Space: learned, Table: training.Table, Columns: training.FeatureSeries}
	if err != nil {
		return nil, distance.Points{}, s.worded(err)
	}
	for j, a := range s.Axes {
		stat := func(stat compute.Stat, name words.Text, x float64) *report.Quantity {
			return report.Derive(report.Symbol{Base: name, Of: s.Columns[j].Title()}, report.StatOf(stat, s.Columns[j], x), x)
		}
		s.stats = append(s.stats, axisStats{
			stat(compute.Min, words.Minimum, a.Min), stat(compute.Max, words.Maximum, a.Max),
			stat(compute.Mean, words.MeanOf, a.Mean), stat(compute.SD, words.Raw("sd"), a.Unit),
		})
	}
	s.Placed = s.Coordinates(s.Table, s.Columns)
	points, err := s.Points(ctx, training.Features)
	return s, points, err
}

// Points places some rows, given as columns like those that the space was learned from.
func (s *Space) Points(ctx context.Context, features []*data.Column) (distance.Points, error) {
	points, err := s.Place(ctx, features)
	return points, s.worded(err)
}

func (s *Space) worded(err error) error {
	if column, ok := errors.AsType[distance.TooLarge](err); ok {
		return tooLarge.Err(s.Columns[column].Title())
	}
	return err
}

// MetricName names the distance within a sentence.
func (s *Space) MetricName() words.Text {
	return [...]words.Text{distance.Euclidean: euclidean, distance.Manhattan: manhattan}[s.Metric]
}

// HasNumbers reports whether any attribute holds numbers, and so could be scaled.
func (s *Space) HasNumbers() bool { return s.Labels < len(s.Axes) }

// Scaled reports whether any attribute is scaled.
func (s *Space) Scaled() bool { return s.HasNumbers() && s.Scaling != distance.None }

// ScalingName names the scaling within a sentence.
func (s *Space) ScalingName() words.Text {
	if !s.Scaled() {
		return unscaled
	}
	return [...]words.Text{distance.MinMax: minMax, distance.ZScore: zScore}[s.Scaling]
}

// where lists the columns that pass a test.
func (s *Space) where(test func(j int, a distance.Axis) bool) []*report.Series {
	passed := value.Which(len(s.Axes), func(j int) bool { return test(j, s.Axes[j]) })
	return value.Each(passed, func(j int) *report.Series { return s.Columns[j] })
}

// ruler returns the origin and the unit of a scaled column.
func (s *Space) ruler(j int) (origin, unit report.Formula) {
	if s.Scaling == distance.ZScore {
		return s.stats[j].mean, s.stats[j].sd
	}
	return s.stats[j].min, report.Sub(s.stats[j].max, s.stats[j].min)
}

// WriteScaled returns the coordinate of x, a number of column j.
func (s *Space) WriteScaled(j int, x report.Formula) report.Formula {
	if s.Axes[j].Unit == 0 {
		return report.Int(0)
	}
	filled := report.Twin{Paper: x, Sheet: report.Do(compute.Coalesce, x, s.stats[j].mean)}
	if x.Value().Missing {
		filled.Paper = s.stats[j].mean
	}
	if s.Scaling == distance.None {
		return filled
	}
	origin, unit := s.ruler(j)
	return report.Div(report.Sub(filled, origin), unit)
}

// WriteUnscaled returns the number of column j whose coordinate is z.
func (s *Space) WriteUnscaled(j int, z report.Formula) report.Formula {
	switch {
	case s.Scaling == distance.None:
		return z
	case s.Axes[j].Unit == 0:
		return s.stats[j].min
	}
	origin, unit := s.ruler(j)
	return report.Add(report.Mul(z, unit), origin)
}

// Coordinates returns the coordinates of the attributes of t, made once when first asked for. Labels stay as they are.
func (s *Space) Coordinates(t *value.Table, columns []*report.Series) func() []*report.Series {
	heading := scaledColumn
	if s.Scaling == distance.None {
		heading = filledColumn
	}
	return sync.OnceValue(func() []*report.Series {
		placed := slices.Clone(columns)
		for j, given := range columns {
			if s.Axes[j].Label {
				continue
			}
			scaled := data.Numbers(given.Column.Name+"_scaled", make([]float64, t.Rows))
			for row := range t.Rows {
				scaled.Numbers[row] = s.Axes[j].Scale(given.Column.At(row).Number)
			}
			placed[j] = t.Beside(scaled, func(row int) report.Formula { return s.WriteScaled(j, given.At(row)) })
			placed[j].Heading = heading.With(given.Title())
		}
		return placed
	})
}

// WriteDistance writes out the distance between two points, given as formulas by
// column and, for the codes of their labels, as the algorithm has them.
func (s *Space) WriteDistance(a, b []report.Formula, p, q []float64) report.Formula {
	terms := make([]report.Formula, len(a))
	for j, axis := range s.Axes {
		difference := report.Sub(a[j], b[j])
		if axis.Label {
			paper := report.Num(s.Term(axis.Slot, p[axis.Slot]-q[axis.Slot]))
			sheet := report.If(report.Do(compute.Eq, a[j], b[j]), report.Int(0), report.Int(1))
			for _, label := range []report.Formula{b[j], a[j]} {
				sheet = report.If(report.Do(compute.IsMissing, label), report.Int(1), sheet)
			}
			// A worksheet cannot tell labels apart by case.
			difference = paper
			if sheet.Value() == paper.Datum {
				difference = report.Twin{Paper: paper, Sheet: sheet}
			}
		}
		terms[j] = s.writeTerm(difference)
	}
	return s.writeLength(report.Add(terms...))
}

// writeTerm is what a difference adds to a sum, and writeLength the distance that the sum stands for.
func (s *Space) writeTerm(difference report.Formula) report.Formula {
	if s.Metric == distance.Manhattan {
		return report.Do(compute.Abs, difference)
	}
	return report.Square(difference)
}

func (s *Space) writeLength(sum report.Formula) report.Formula {
	if s.Metric == distance.Manhattan {
		return sum
	}
	return report.Do(compute.Sqrt, sum)
}

// DistanceName makes the symbol d(a, b).
func DistanceName(a, b words.Text) report.Symbol {
	return report.Symbol{Base: words.Raw("d"), Of: words.Func(func(s words.Style) string {
		if s.Lang == words.Indonesian {
			return a.In(s) + "; " + b.In(s)
		}
		return a.In(s) + ", " + b.In(s)
	})}
}

const (
	LiveAttributes = 100       // the most attributes for which a workbook gets a whole column of distances
	ListedValues   = 2_000_000 // the most lines or distances that a table of distances lists
)

var (
	metrics  = eval.Menu[distance.Metric]{{Name: "euclidean", Is: distance.Euclidean}, {Name: "manhattan", Is: distance.Manhattan}}
	scalings = eval.Menu[distance.Scaling]{
		{Name: "minmax", Is: distance.MinMax}, {Name: "zscore", Is: distance.ZScore}, {Name: "none", Is: distance.None},
	}
)

// The options that [Learn] reads.
var (
	DistanceParam = eval.Param{Name: "distance", Type: eval.Choice, Choices: metrics.Names(), Default: `"euclidean"`,
		Help: words.Say("the root of the sum of squared differences, or the sum of absolute differences", "akar dari jumlah kuadrat selisih, atau jumlah selisih mutlak")}
	ScaleParam = eval.Param{Name: "scale", Type: eval.Choice, Choices: scalings.Names(), Default: `"minmax"`,
		Help: words.Say("how numbers are scaled before distances are measured", "cara normalisasi angka sebelum jarak dihitung")}
)

var (
	euclidean    = words.Say("Euclidean distance", "jarak Euclidean")
	manhattan    = words.Say("Manhattan distance", "jarak Manhattan")
	minMax       = words.Say("min-max scaling", "setelah normalisasi min-max")
	zScore       = words.Say("z-score scaling", "setelah normalisasi z-score")
	unscaled     = words.Say("no scaling", "tanpa normalisasi")
	scaledColumn = words.Say("{0} (scaled)", "{0} (normalisasi)")
	filledColumn = words.Say("{0} (filled)", "{0} (terisi)")
	tooLarge     = words.Say("{0} has a number too large to measure distances with; the limit is 1e100, before and after scaling",
		"{0} berisi angka yang terlalu besar untuk menghitung jarak; batasnya 1e100, sebelum maupun sesudah normalisasi")
)
