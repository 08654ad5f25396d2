package knn

import (
	"context"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"hitung/algorithms/knn"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/methods/space"
	"hitung/dsl/report"
	"hitung/dsl/terms"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A workbook holds every distance and rank as a formula for up to liveRows
// training rows and livePairs pairs of a training row and a test row.
const (
	liveRows  = 1000
	liveTests = 1000
	livePairs = 50_000
)

func (m *fitted) live(tests int) bool {
	rows := m.space.Table.Rows
	if slices.ContainsFunc(m.training.Texts, func(c *terms.Corpus) bool { return !c.Own.Live }) {
		return false
	}
	return rows <= liveRows && tests <= liveTests && rows*tests <= livePairs && len(m.space.Axes) <= space.LiveAttributes
}

// A search is some test rows, with those of their ballots that are live.
type search struct {
	*fitted
	*value.Query
	placed  func() []*report.Series
	ballots sync.Map // from a row to its *ballot
	tests   atomic.Pointer[vectors]
}

func (m *fitted) query(q *value.Query) *search {
	known := m.latest.Load()
	if known == nil || known.Query != q {
		known = &search{fitted: m, Query: q, placed: m.space.Coordinates(q.Table, q.Given)}
		m.latest.Store(known)
	}
	return known
}

// A ballot is the working for one test row.
type ballot struct {
	nearest        []knn.Neighbour // in order; all of them if the ballot is live
	distance, rank *working.RowColumn
	counts         []float64
	votes          []report.Formula // by class
	mean           *report.Quantity // in place of those two for a target of numbers
}

// A distanceWriter gives the formula of one test row's distance from a training row.
type distanceWriter func(row int) report.Formula

// find is [knn.Model.Nearest] for the given test rows, or for all if rows is nil.
func (q *search) find(ctx context.Context, rows []int, count int, visit func(i int, nearest []knn.Neighbour, write distanceWriter)) error {
	features := q.Features
	if rows == nil {
		rows = data.Sequence(q.Table.Rows)
	} else {
		features = data.NewTable(features...).Take(rows).Columns
	}
	if q.angles != nil {
		tests, err := q.vectors(ctx)
		if err != nil {
			return err
		}
		vector := func(i int) knn.Vector { return tests.at(rows[i]) }
		return q.angles.Nearest(ctx, len(rows), vector, count, func(i int, nearest []knn.Neighbour) {
			visit(i, nearest, func(row int) report.Formula { return q.angles.pair(tests, rows[i], row).distance() })
		})
	}
	points, err := q.space.Points(ctx, features)
	if err != nil {
		return err
	}
	return q.model.Nearest(ctx, points, count, func(i int, nearest []knn.Neighbour) {
		visit(i, nearest, func(row int) report.Formula {
			test, trained := report.Across(q.placed(), rows[i]), report.Across(q.space.Placed(), row)
			return q.space.WriteDistance(test, trained, points.At(i), q.model.Points.At(row))
		})
	})
}

// ballotsOf works out some test rows, each with at least count neighbours.
func (q *search) ballotsOf(ctx context.Context, rows []int, count int, live bool) ([]*ballot, error) {
	if len(rows) == 0 {
		return nil, nil
	}
	if live {
		count = len(q.model.Voters)
	}
	ballots := make([]*ballot, len(rows))
	return ballots, q.find(ctx, rows, count, func(i int, nearest []knn.Neighbour, write distanceWriter) {
		ballots[i] = q.ballot(rows[i], write, slices.Clone(nearest), live)
		if live {
			kept, _ := q.ballots.LoadOrStore(rows[i], ballots[i])
			ballots[i] = kept.(*ballot)
		}
	})
}

func (q *search) ballot(test int, write distanceWriter, nearest []knn.Neighbour, live bool) *ballot {
	b := &ballot{nearest: nearest}
	place := make(map[int]int, len(nearest))
	for i, n := range nearest {
		place[n.Row] = i
	}
	// column leaves the cell of a row without a class empty.
	column := func(heading words.Phrase, number func(place int) float64, define func(row int) report.Formula) *working.RowColumn {
		return working.NewRowColumn(q.space.Table, live, heading.With(words.Int(test+1)), func(row int) float64 {
			if i, ok := place[row]; ok {
				return number(i)
			}
			return math.NaN()
		}, func(row int) report.Formula {
			if _, ok := place[row]; ok {
				return define(row)
			}
			return report.Missing()
		})
	}
	b.distance = column(distanceTo, func(i int) float64 { return nearest[i].Distance }, func(row int) report.Formula {
		d := write(row)
		return report.Twin{Paper: d, Sheet: report.If(report.Do(compute.IsMissing, q.target.At(row)), report.Missing(), d)}
	})
	b.rank = column(rankFor, func(i int) float64 { return float64(i + 1) }, func(row int) report.Formula {
		i, all := place[row], b.distance.Series
		if !live {
			return report.Fixed(float64(i + 1))
		}
		// The rows down to this one that are no farther, and those below it that are nearer.
		later := 0
		for _, n := range nearest[:i] {
			if n.Row > row {
				later++
			}
		}
		above := report.CountOf(float64(i+1-later), report.Condition{Series: all, Is: compute.Le, To: all.At(row), Scores: true})
		below := report.CountOf(float64(later), report.Condition{Series: all, Is: compute.Lt, To: all.At(row), Scores: true})
		above.Rows, below.Rows = report.Rows{To: row + 1}, report.Rows{From: row + 1, To: all.Sheet.Rows}
		if row+1 == all.Sheet.Rows {
			return above
		}
		return report.Add(above, below)
	})
	working.Arrange(1+2*test, b.distance, b.rank)
	near := report.Condition{Series: b.rank.Series, Is: compute.Le, To: report.Int(q.model.K)}
	if q.training.Numeric() {
		b.mean = q.mean(nearest, near)
		return b
	}
	b.counts = q.model.Votes(nearest)
	for c, count := range b.counts {
		votes := report.Fixed(count)
		if live {
			votes = report.CountOf(count, near, q.target.Is(data.Text(q.model.Target.Labels[c])))
		}
		b.votes = append(b.votes, report.Derive(report.Symbol{}, votes, count))
	}
	return b
}

// liveBallots returns a function that gives the ballot of any row, or nil if a workbook cannot hold them all.
func (q *search) liveBallots() func() []*ballot {
	return sync.OnceValue(func() []*ballot {
		if !q.live(q.Table.Rows) {
			return nil
		}
		// The rows are few and have been placed before, so this is quick and cannot fail.
		ballots, _ := q.ballotsOf(context.Background(), data.Sequence(q.Table.Rows), 0, true)
		return ballots
	})
}

// Formulas implements model.LivePredictor.
func (m *fitted) Formulas(q *value.Query) (predicted func(row int) report.Formula, probability func(row, class int) report.Formula) {
	ballots, labels := m.query(q).liveBallots(), m.model.Target.Labels
	if m.training.Numeric() {
		return means(ballots), nil
	}
	columns := sync.OnceValue(func() (columns []*working.RowColumn) {
		for c, label := range labels {
			columns = append(columns, working.NewRowColumn(q.Table, true, votesFor.With(words.Raw(label)),
				func(row int) float64 { return ballots()[row].counts[c] }, func(row int) report.Formula { return ballots()[row].votes[c] }))
		}
		working.Arrange(1, columns...)
		return columns
	})
	votes := func(row int) []report.Formula { return working.Across(columns(), row) }
	predicted = func(row int) report.Formula {
		if ballots() == nil {
			return nil
		}
		return working.FirstAtExtreme(compute.RowMax, votes(row), func(c int) report.Formula { return report.Text(labels[c]) })
	}
	return predicted, func(row, class int) report.Formula {
		if ballots() == nil {
			return nil
		}
		return report.Div(columns()[class].At(row), report.Add(votes(row)...))
	}
}

var (
	distanceTo = words.Say("Distance to test row {0}", "Jarak ke data uji {0}")
	votesFor   = words.Say("Votes for {0}", "Suara untuk {0}")
	rankFor    = words.Say("Rank for test row {0}", "Urutan untuk data uji {0}")
)
