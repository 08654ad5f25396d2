package kmeans

import (
	"cmp"
	"context"
	"slices"

	"hitung/algorithms/distance"
	"hitung/algorithms/kmeans"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/methods/space"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A workbook holds every iteration as formulas, on a sheet of its own, if there are up
// to liveSheets and they take up to liveColumns columns and liveCells cells.
const (
	liveSheets  = 100
	liveColumns = 2000
	liveCells   = 200_000
)

func (m *fitted) live() bool {
	columns := (m.Model.K() + 2) * m.Model.Number
	return m.Model.Number <= liveSheets && columns <= liveColumns && columns*m.rows() <= liveCells && m.narrow()
}

// narrow reports whether the clusters and attributes are few enough for a row's formulas.
func (m *fitted) narrow() bool {
	return m.Model.K() <= working.NestedChoices && len(m.Space.Axes) <= space.LiveAttributes
}

// A centroidGrid is centroids as quantities, by cluster and then attribute.
type centroidGrid [][]report.Formula

func (m *fitted) grid(points distance.Points, is func(c, j int) report.Formula) centroidGrid {
	grid := make(centroidGrid, points.Len())
	for c := range grid {
		for j, x := range points.At(c) {
			grid[c] = append(grid[c], report.Derive(report.Symbol{Base: clusterName(c), Of: m.Space.Columns[j].Title()}, is(c, j), x))
		}
	}
	return grid
}

func (m *fitted) fixedCentroids(points distance.Points) centroidGrid {
	return m.grid(points, func(c, j int) report.Formula { return report.Fixed(points.At(c)[j]) })
}

func (m *fitted) startingCentroids() centroidGrid {
	return m.grid(m.Model.Start, func(c, j int) report.Formula {
		if m.Start.Rows != nil {
			return m.Space.Placed()[j].At(m.Start.Rows[c])
		}
		return m.Space.WriteScaled(j, m.Start.Values[j].At(c))
	})
}

// equations writes out each coordinate.
func (g centroidGrid) equations() report.Equations {
	coordinates := value.Each(slices.Concat(g...), func(f report.Formula) *report.Quantity { return f.(*report.Quantity) })
	return report.Work(report.Full, coordinates...)
}

func (m *fitted) centroidTable(caption words.Text, grid centroidGrid) *report.Table {
	t := &report.Table{Caption: caption, Header: append([]words.Text{centroidName}, value.Each(m.Space.Columns, (*report.Series).Title)...)}
	for c, centroid := range grid {
		t.Add(append([]report.Cell{report.Words(clusterName(c))}, value.Each(centroid, report.Worth)...)...)
	}
	return t
}

// An assignment is the distances of some rows from each centroid, and the nearest of them.
type assignment struct {
	distance         []*working.RowColumn // by cluster
	nearest, cluster *working.RowColumn
	measure          func(row int) []float64
}

// A placement is some rows with their coordinates, as formulas read them and as the algorithm does.
type placement struct {
	table  *value.Table
	placed []*report.Series
	points distance.Points
	live   bool
}

// assignment measures some rows from the centroids in grid and at.
func (m *fitted) assignment(rows placement, grid centroidGrid, at distance.Points) *assignment {
	t, placed, points, live := rows.table, rows.placed, rows.points, rows.live
	a := &assignment{measure: func(row int) []float64 {
		distances := make([]float64, len(grid))
		m.Space.Distances(distances, points.At(row), at)
		return distances
	}}
	for c := range grid {
		a.distance = append(a.distance, working.NewRowColumn(t, live, distanceTo.With(words.Int(c+1)),
			func(row int) float64 { return m.Space.Between(points.At(row), at.At(c)) },
			func(row int) report.Formula {
				return m.Space.WriteDistance(report.Across(placed, row), grid[c], nil, nil)
			}))
	}
	a.nearest = working.NewRowColumn(t, live, nearestDistance,
		func(row int) float64 { return slices.Min(a.measure(row)) },
		func(row int) report.Formula { return report.Do(compute.RowMin, working.Across(a.distance, row)...) })
	a.cluster = working.NewRowColumn(t, live, clusterHeading,
		func(row int) float64 { return float64(kmeans.Nearest(a.measure(row)) + 1) },
		func(row int) report.Formula {
			number := func(c int) report.Formula { return report.Int(c + 1) }
			nearest := working.FirstAtExtreme(compute.RowMin, working.Across(a.distance, row), number)
			return cmp.Or(nearest, report.Fixed(a.cluster.Number(row)))
		})
	working.Arrange(1, append(slices.Clone(a.distance), a.nearest, a.cluster)...)
	return a
}

// equations writes out a row's distance from each centroid.
func (a *assignment) equations(row int) report.Equations {
	var lines report.Equations
	for c, column := range a.distance {
		lines = append(lines, report.Work(report.Full, column.Named(space.DistanceName(words.Int(row+1), clusterName(c)), row))...)
	}
	return lines
}

// table is the customary table of some rows, with each one's least distance in bold.
func (a *assignment) table(caption words.Text, rows []int) *report.Table {
	t := &report.Table{Caption: caption, Header: []words.Text{words.No}}
	for c := range a.distance {
		t.Header = append(t.Header, distanceTo.With(words.Int(c+1)))
	}
	t.Header = append(t.Header, nearestDistance, clusterHeading)
	for _, row := range rows {
		cells, nearest := []report.Cell{report.Worth(report.Int(row + 1))}, kmeans.Nearest(a.measure(row))
		for c, column := range a.distance {
			cells = append(cells, report.Worth(column.At(row)).Bold(c == nearest))
		}
		t.Add(append(cells, report.Worth(a.nearest.At(row)), report.Worth(a.cluster.At(row)))...)
	}
	return t
}

// ties reports those of the rows that have more than one nearest centroid.
func (a *assignment) ties(rows []int) []report.Block {
	var said []words.Text
	for _, row := range rows {
		distances := a.measure(row)
		least := slices.Min(distances)
		tied := value.Which(len(distances), func(c int) bool { return data.Equal(distances[c], least) })
		if len(tied) > 1 {
			said = append(said, equallyNear.With(words.Int(row+1), words.All(value.Each(tied, clusterName)...)))
		}
	}
	if said == nil {
		return nil
	}
	return []report.Block{report.Paragraph{Text: words.Join(" ", said...), Tone: report.Caution}}
}

// A pass is the working of one iteration. Its Cluster is nil unless the model is live.
type pass struct {
	kmeans.Iteration
	*assignment
	members *report.Series // each row's cluster, refills included; nil unless live
	groups  [][]int        // the rows of each cluster; nil unless live
	after   centroidGrid
}

// pass works out an iteration that measures from the centroids in before. Earlier
// is each row's cluster so far, for its sheet; there is none in the first iteration, nor unless the model is live.
func (m *fitted) pass(it kmeans.Iteration, before centroidGrid, earlier ...*report.Series) *pass {
	t, placed, live := m.Space.Table, m.Space.Placed(), m.live()
	if live { // it has a sheet of its own, with the coordinates
		placed = value.Each(placed, value.Echo)
		t = value.Assemble(passTitle.With(words.Int(it.Number)), m.rows(), slices.Concat(earlier, placed)...)
	}
	p := &pass{Iteration: it, assignment: m.assignment(placement{t, placed, m.Model.Points, live}, before, it.Before)}
	if !live {
		p.Cluster, p.after = nil, m.fixedCentroids(it.After)
		return p
	}
	p.Cluster, p.members, p.groups = slices.Clone(it.Cluster), p.cluster.Series, data.Members(it.Cluster, len(before))
	if it.Refills != nil {
		p.members = clusterSeries(t, p.Cluster, func(row int) report.Formula {
			if slices.ContainsFunc(it.Refills, func(r kmeans.Refill) bool { return r.Row == row }) {
				return report.Fixed(float64(p.Cluster[row] + 1))
			}
			return p.cluster.At(row)
		})
		p.members.Heading, p.members.Rank = afterRefilling, p.cluster.Series.Rank+1
	}
	p.after = m.grid(it.After, func(c, j int) report.Formula {
		return working.MeanOver(placed[j], p.groups[c], it.After.At(c)[j], inCluster(p.members, c))
	})
	return p
}

func inCluster(members *report.Series, c int) report.Condition {
	return members.Is(data.Num(float64(c + 1)))
}

// livePasses works out every iteration, each from the centroids of the one before.
func (m *fitted) livePasses() []*pass {
	var passes []*pass
	var earlier []*report.Series
	before := m.first()
	// A live model is small, and only the context can fail.
	_ = m.Model.Replay(context.Background(), m.Model.Number, func(it kmeans.Iteration) {
		p := m.pass(it, before, earlier...)
		cluster := value.Echo(p.members)
		cluster.Heading, cluster.Legend = earlierCluster, true
		passes, before, earlier = append(passes, p), p.after, []*report.Series{cluster}
	})
	return passes
}

// passesAt works out the iterations with the given ascending numbers.
func (m *fitted) passesAt(ctx context.Context, numbers []int) ([]*pass, error) {
	if m.live() {
		return value.Each(numbers, func(number int) *pass { return m.passes()[number-1] }), nil
	}
	var passes []*pass
	visit := func(it kmeans.Iteration) {
		switch last := len(passes) - 1; {
		case !slices.Contains(numbers, it.Number):
		case it.Number == 1:
			passes = append(passes, m.pass(it, m.first()))
		case last >= 0 && passes[last].Number == it.Number-1:
			passes = append(passes, m.pass(it, passes[last].after))
		default:
			passes = append(passes, m.pass(it, m.fixedCentroids(it.Before)))
		}
	}
	// The model is its own last iteration, so only earlier ones are run again.
	earlier, _ := slices.BinarySearch(numbers, m.Model.Number)
	if earlier > 0 {
		if err := m.Model.Replay(ctx, numbers[earlier-1], visit); err != nil {
			return nil, err
		}
	}
	visit(m.Model.Iteration)
	return passes, nil
}

// lastPass returns the last iteration of a live model.
func (m *fitted) lastPass() *pass { return m.passes()[m.Model.Number-1] }

// members returns the final cluster of each row of a live model.
func (m *fitted) members() *report.Series { return m.lastPass().members }

// size returns the count of a cluster's final rows.
func (m *fitted) size(c int) report.Formula {
	if !m.live() {
		return report.Fixed(float64(m.Model.Sizes[c]))
	}
	return report.CountOf(float64(m.Model.Sizes[c]), inCluster(m.members(), c))
}

var (
	distanceTo      = words.Say("Distance to C{0}", "Jarak ke C{0}")
	nearestDistance = words.Say("Nearest distance", "Jarak Terdekat")
	earlierCluster  = words.Say("Cluster before", "Cluster Sebelumnya")
	afterRefilling  = words.Say("Cluster after refilling", "Cluster setelah diisi ulang")
	equallyNear     = words.Say("Row {0} is equally near {1}, and joins the first of them.", "Data {0} sama dekatnya dengan {1}, sehingga masuk ke cluster yang pertama.")
)
