package kmeans

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hitung/algorithms/distance"
	"hitung/algorithms/kmeans"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/check"
	"hitung/dsl/methods/space"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// Answers implements check.Checkable with the tables of the iterations, their centroids, and the scaled rows.
func (m *fitted) Answers(ctx context.Context, mine *data.Table) ([]check.Answers, error) {
	if err := m.workable(); err != nil {
		return nil, err
	}
	iteration, keys := check.Named(iterationName, "iterasi ke"), m.Space.RowKeys(mine)
	var columns []check.Heading
	for c := range m.Model.K() {
		columns = append(columns, check.Named(distanceTo.With(words.Int(c+1)),
			strings.ReplaceAll("C*,d*,dC*,jarak C*,distance C*,centroid *,jarak ke centroid *,distance to centroid *", "*", strconv.Itoa(c+1))))
	}
	columns = append(columns, check.Named(nearestDistance, "nearest,terdekat,jarak terpendek,jarak minimum,minimum,min"))
	measured := slices.ContainsFunc(columns, func(h check.Heading) bool { return space.TypedUnder(h, mine) != nil })
	cluster := check.Named(clusterHeading, "klaster,kluster,kelompok")

	// Without a column of iterations, distances may be those of any early one. Clusters and centroids are the final ones.
	typed, numbers := space.TypedUnder(iteration, mine), []int{m.Model.Number}
	if typed == nil && measured {
		numbers, _ = m.iterationsFor(value.Detail{})
	}
	for _, name := range typed {
		if number, _ := strconv.Atoi(strings.TrimLeftFunc(name, unicode.IsLetter)); 1 <= number && number < m.Model.Number {
			numbers = append(numbers, number)
		}
	}
	slices.Sort(numbers)
	if len(numbers)*(len(keys.Rows)+len(m.Space.Axes))*m.Model.K() > space.CheckedValues {
		return nil, space.TooMuchToCheck.Err(words.Int(space.CheckedValues))
	}
	passes, err := m.passesAt(ctx, numbers)
	if err != nil {
		return nil, err
	}
	groups := [][]*pass{passes}
	if typed == nil {
		groups = slices.Collect(slices.Chunk(passes, 1))
	}
	var layouts []check.Answers
	for _, group := range groups {
		iteration.Absent = strconv.Itoa(group[0].Number)
		a := check.Answers{Columns: append(slices.Clip(columns), cluster)}
		if keys.Keyed {
			a.Keys, a.Parts = []check.Heading{iteration, keys.Heading}, 1
		}
		for _, p := range group {
			a.Lines = append(a.Lines, p.answers(keys, len(a.Keys), clusterPrefix(space.TypedUnder(cluster, mine)))...)
		}
		layouts = append(layouts, a)
	}
	iteration.Absent = strconv.Itoa(m.Model.Number)
	scaled, err := m.Space.ScaledAnswers(mine)
	// A table of centroids has no row numbers, and must not pass for the first rows of the data.
	if space.TypedUnder(centroidHeading, mine) != nil && !keys.Keyed {
		scaled = nil
	}
	return slices.Concat(layouts, m.centroidAnswers(iteration, passes), scaled), err
}

// clusterPrefix returns what the student writes before a cluster's number.
func clusterPrefix(typed []string) string {
	for _, prefix := range []string{"Cluster ", "Klaster ", "C"} {
		if typed != nil && strings.HasPrefix(typed[0], data.Fold(strings.TrimSpace(prefix))) {
			return prefix
		}
	}
	return ""
}

func (p *pass) key() []words.Text {
	return working.OneKey(passTitle.With(words.Int(p.Number)), words.Int(p.Number))
}

func (p *pass) answers(keys space.RowKeys, keyCount int, prefix string) []check.Line {
	var lines []check.Line
	name := func(c int) report.Formula { return report.Text(prefix + strconv.Itoa(c+1)) }
	for _, row := range keys.Rows {
		line := check.Line{Key: [][]words.Text{p.key(), keys.Names(row)}[:keyCount], Cells: working.Across(p.distance, row)}
		cluster := p.cluster.At(row)
		if prefix != "" {
			cluster = cmp.Or(working.FirstAtExtreme(compute.RowMin, line.Cells, name), name(kmeans.Nearest(p.measure(row))))
		}
		line.Cells = append(line.Cells, p.nearest.At(row), cluster)
		lines = append(lines, line)
	}
	return lines
}

var centroidHeading = check.Named(centroidName, "cluster,klaster,kluster,pusat,pusat cluster")

// centroidAnswers lays out the centroids after some iterations: in the units of the data, and scaled.
func (m *fitted) centroidAnswers(iteration check.Heading, passes []*pass) []check.Answers {
	headings, _ := m.Space.AttributeHeadings()
	own := check.Answers{Keys: []check.Heading{iteration, centroidHeading}, Columns: headings, Parts: 1}
	scaled := own
	for _, p := range passes {
		for c, centroid := range p.after {
			n := words.Int(c + 1)
			key := [][]words.Text{p.key(), {clusterName(c), n, words.Join(" ", clusterHeading, n), words.Join(" ", centroidName, n)}}
			line := check.Line{Key: key}
			for j, z := range centroid {
				line.Cells = append(line.Cells, m.Space.WriteUnscaled(j, z))
			}
			own.Lines, scaled.Lines = append(own.Lines, line), append(scaled.Lines, check.Line{Key: key, Cells: centroid})
		}
	}
	if m.Space.Scaling == distance.None {
		return []check.Answers{own}
	}
	return []check.Answers{own, scaled}
}

var (
	centroidName  = words.Say("Centroid", "Centroid")
	iterationName = words.Say("Iteration", "Iterasi")
	passTitle     = words.Say("Iteration {0}", "Iterasi {0}")
)
