package kmeans

import (
	"context"
	"slices"
	"strconv"

	"hitung/data"
	"hitung/dsl/methods/space"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

const (
	allRows            = 50 // a table of up to this many rows is listed whole, and else
	fewRows            = 20 // only this many
	writtenRows        = 3  // how many rows have their distances written out in the first iteration shown
	usualPasses        = 12 // how many iterations are shown unasked
	writtenCoordinates = 40 // the most coordinates of centroids that are written out

	// A chapter has every iteration for this many rows. For more, it has so many and the last, and the rest in its appendix.
	textbookRows, chapterPasses = 30, 2

	// workedValues is the most coordinates that the centroids of a worked calculation may have.
	workedValues = 20_000
)

func (m *fitted) workable() error {
	if len(m.Model.Start.Cells) > workedValues {
		return tooWide.Err(words.Int(m.Model.K()), words.Int(len(m.Space.Axes)), words.Int(workedValues))
	}
	return nil
}

// listed picks the rows for the tables of the working.
func (m *fitted) listed(detail value.Detail) ([]int, []report.Block) {
	usual := allRows
	if m.rows() > usual {
		usual = fewRows
	}
	return detail.Pick(m.rows(), min(usual, max(1, workedValues/len(m.Model.Start.Cells))))
}

// Steps implements value.Explainer. detail.Nodes chooses iterations, and then only they are worked out.
func (m *fitted) Steps(ctx context.Context, detail value.Detail) ([]report.Block, error) {
	numbers, err := m.iterationsFor(detail)
	if err != nil {
		return nil, err
	}
	passes, err := m.passesAt(ctx, numbers)
	if err != nil {
		return nil, err
	}
	rows, remark := m.listed(detail)
	written := rows
	if detail.Rows == nil && detail.First == 0 {
		written = rows[:min(len(rows), writtenRows)]
	}
	blocks := []report.Block{working.Title(title), m.summary()}
	if m.unused != nil {
		blocks = append(blocks, report.Say(leftOut, words.Names(m.unused)))
	}
	if detail.Nodes == nil {
		blocks = append(append(blocks, working.Section(space.ScalingHeading)), m.Space.ScalingSteps(written)...)
		blocks = append(append(blocks, working.Section(space.FormulaHeading)), m.Space.FormulaSteps()...)
		blocks = append(append(blocks, report.Say(iterationRule)), m.startSteps()...)
	} else {
		blocks = append(append(blocks, m.startInBrief(), working.Section(space.FormulaHeading)), m.Space.FormulaSteps()...)
	}
	names := rowNames(ctx, m.Space.Table)
	for i, p := range passes {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if i == len(passes)-1 && len(passes) < m.Model.Number && detail.Nodes == nil {
			blocks = append(blocks, report.Say(passesSkipped, words.Int(len(passes)), words.Int(m.Model.Number)),
				report.Say(skippedFix, words.Int(len(passes))).As(report.Aside))
		}
		worked := m.passSteps(p, listing{rows, written, names}, remark)
		if detail.Nodes == nil && m.rows() > textbookRows && chapterPasses <= i && i < len(passes)-1 {
			worked[0] = working.Repeated(worked[0])
		}
		blocks = append(blocks, worked...)
		written, remark = written[:min(len(written), 1)], nil
	}
	if detail.Nodes != nil {
		return blocks, nil
	}
	blocks = append(blocks, m.resultSteps()...)
	for _, score := range []struct {
		heading words.Phrase
		working value.Working
	}{{sseTitle, m.sseSteps}, {dbiTitle, m.daviesBouldinSteps}, {silhouetteTitle, m.quickSilhouetteSteps}} {
		worked, err := score.working(ctx, detail)
		if err != nil {
			return nil, err
		}
		blocks = append(append(blocks, working.Section(score.heading)), worked...)
	}
	return blocks, nil
}

// iterationsFor returns the numbers of the iterations to show, ascending: those asked for, or the first few and the last.
func (m *fitted) iterationsFor(detail value.Detail) ([]int, error) {
	var numbers []int
	for _, node := range detail.Nodes {
		number, _ := strconv.Atoi(node)
		if number < 1 || number > m.Model.Number {
			return nil, noIteration.Err(words.Raw(node), words.Int(m.Model.Number))
		}
		numbers = append(numbers, number)
	}
	if numbers == nil {
		for number := 1; number < min(m.Model.Number, usualPasses); number++ {
			numbers = append(numbers, number)
		}
		numbers = append(numbers, m.Model.Number)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers), m.workable()
}

// startInBrief says what it takes to get the same clusters again.
func (m *fitted) startInBrief() report.Block {
	switch s := m.Start; {
	case s.Draws > 0:
		return report.Say(drawnStart, working.RowNumbers(s.Rows), words.Int(s.Seed), words.Int(s.Draws))
	case s.Rows != nil:
		return report.Say(chosenStart, working.RowNumbers(s.Rows))
	}
	return report.Say(givenStart)
}

func (m *fitted) startSteps() []report.Block {
	said := []words.Text{fromTable}
	if m.Start.Rows != nil {
		said[0] = fromRows.With(working.RowNumbers(m.Start.Rows), words.Int(len(m.Start.Rows)))
	}
	if m.Start.Draws > 0 {
		said = append(said, wasDrawn.With(words.Int(m.Start.Seed)))
	}
	if m.Start.Draws > 1 {
		said = append(said, bestDraw.With(words.Int(m.Start.Draws)))
	}
	blocks := []report.Block{working.Section(startTitle), report.Paragraph{Text: words.Join(" ", said...)}}
	if m.Start.Rows == nil && m.Space.Scaled() && len(m.Model.Start.Cells) <= writtenCoordinates {
		blocks = append(blocks, m.first().equations())
	}
	return append(append(blocks, m.centroidTable(startTitle, m.first())), working.Paragraphs(report.Caution, m.sameStarts())...)
}

// passSteps shows one iteration: a table of rows, of which some are written out, and the new centroids.
func (m *fitted) passSteps(p *pass, l listing, remark []report.Block) []report.Block {
	number, rows, written := words.Int(p.Number), l.rows, l.written
	blocks := []report.Block{working.Section(passTitle.With(number))}
	if len(written) > 0 {
		lead := measureSome
		if len(written) == m.rows() {
			lead = measureAll
		}
		lines := slices.Concat(value.Each(written, p.equations)...)
		blocks = append(blocks, report.Say(lead).As(report.Lead), lines)
	}
	blocks = slices.Concat(blocks, []report.Block{named(p.table(passCaption.With(number), rows), l.names, rows)}, remark, p.ties(rows))
	for _, r := range p.Refills {
		blocks = append(blocks, report.Say(wasRefilled, words.Int(r.To+1), words.Int(r.Row+1), words.Int(r.From+1)).As(report.Caution))
	}
	if p.Moved == 0 {
		return append(blocks, report.Say(settled, number).As(report.Finding))
	}
	if p.Number > 1 {
		blocks = append(blocks, m.moved(p))
	}
	var members report.List
	for c, size := range p.Sizes {
		if p.groups == nil || size > fewRows {
			members.Items = append(members.Items, hasCount.With(words.Int(c+1), words.Int(size)))
		} else {
			members.Items = append(members.Items, hasRows.With(words.Int(c+1), words.Int(size), working.RowNumbers(p.groups[c])))
		}
	}
	blocks = append(blocks, members)
	if m.live() && len(p.After.Cells) <= writtenCoordinates {
		blocks = append(blocks, report.Say(centroidsAreMeans).As(report.Lead), p.after.equations())
	}
	blocks = append(blocks, m.centroidTable(newCaption.With(number), p.after))
	if p.Number == m.Model.Number {
		blocks = append(blocks, m.stopped()...)
	}
	return blocks
}

// moved says which rows changed cluster in an iteration after the first, or how many.
func (m *fitted) moved(p *pass) report.Block {
	if !m.live() || p.Moved > fewRows {
		return report.Say(movedCount, words.Int(p.Moved))
	}
	before := m.passes()[p.Number-2].Cluster
	rows := slices.DeleteFunc(data.Sequence(m.rows()), func(row int) bool { return int32(p.cluster.Number(row)) == before[row]+1 })
	return report.Say(movedRows, working.RowNumbers(rows), words.Int(len(rows)))
}

// resultSteps gives the centroids in the units of the data, and each row's cluster.
func (m *fitted) resultSteps() []report.Block {
	blocks, centroids := []report.Block{working.Section(words.ResultHeading)}, m.centroids(false)
	if m.Space.Scaled() && len(m.Model.After.Cells) <= writtenCoordinates {
		var lines report.Equations
		for c := range centroids.Rows {
			for _, s := range centroids.Series[1:] {
				name := report.Symbol{Base: clusterName(c), Of: s.Title()}
				lines = append(lines, report.Work(report.Worked, working.ReadCell(name, s, c))...)
			}
		}
		blocks = append(blocks, report.Say(ownUnits).As(report.Lead), lines)
	}
	return append(append(blocks, centroids.Show()...), m.Clusters.Cases(clustersCaption))
}

var (
	title         = words.Say("Clustering with k-means", "Clustering K-Means")
	passCaption   = words.Say("Distances and clusters in iteration {0}", "Jarak dan Cluster pada Iterasi {0}")
	newCaption    = words.Say("Centroids after iteration {0}", "Centroid Hasil Iterasi {0}")
	iterationRule = words.Say("In each iteration every row joins its nearest centroid, the first of them at equal distances, and each centroid moves to the mean of its rows. This repeats until no row changes cluster.",
		"Pada tiap iterasi, setiap data masuk ke centroid terdekat (jika jaraknya sama, centroid yang pertama), lalu tiap centroid diperbarui menjadi rata-rata anggotanya. Langkah ini diulang sampai tidak ada data yang berpindah cluster.")
	fromRows  = words.Say("The centroids start at {1|row|rows} {0}.", "Centroid awal diambil dari data {0}.")
	fromTable = words.Say("The centroids start at the values given.", "Centroid awal memakai nilai yang telah ditentukan.")
	wasDrawn  = words.Say("The start was drawn by k-means++ with seed {0}: the first row at random, and each next with a chance in proportion to its squared distance from those already drawn.",
		"Centroid awal dipilih dengan k-means++ (seed {0}): data pertama secara acak, lalu data berikutnya dengan peluang sebanding dengan kuadrat jaraknya ke data yang sudah terpilih.")
	drawnStart  = words.Say("Start: rows {0}, drawn by k-means++ with seed {1} ({2} {2|start|starts} tried).", "Centroid awal: data {0}, hasil k-means++ dengan seed {1} ({2} kali percobaan).")
	chosenStart = words.Say("Start: rows {0}.", "Centroid awal: data {0}.")
	givenStart  = words.Say("Start: the values given.", "Centroid awal: nilai yang telah ditentukan.")
	bestDraw    = words.Say("Of {0} such draws, this one ended with the lowest SSE.", "Dari {0} kali pemilihan, pilihan ini menghasilkan SSE terkecil.")
	wasRefilled = words.Say("No row is nearest to C{0}. It takes row {1} from C{2}, as that row is the farthest from its centroid among those not alone in their cluster.",
		"Tidak ada data yang paling dekat dengan C{0}. Cluster ini diisi dengan data {1} dari C{2}, yaitu data terjauh dari centroid-nya di antara cluster yang anggotanya lebih dari satu.")
	hasRows           = words.Say("C{0} has {1} {1|row|rows}: {2}.", "C{0} beranggotakan {1} data: {2}.")
	hasCount          = words.Say("C{0} has {1} {1|row|rows}.", "C{0} beranggotakan {1} data.")
	measureSome       = words.Say("The distances to each centroid; the other rows are worked the same way:", "Jarak ke tiap centroid; data lainnya dihitung dengan cara yang sama:")
	centroidsAreMeans = words.Say("Each new centroid is the mean of its rows:", "Centroid baru adalah rata-rata anggotanya:")
	movedCount        = words.Say("{0} {0|row|rows} changed cluster.", "Sebanyak {0} data berpindah cluster.")
	movedRows         = words.Say("{1|Row|Rows} {0} changed cluster.", "Data {0} berpindah cluster.")
	settled           = words.Say("No row changed cluster, so the centroids stay as they are and the method stops at iteration {0}.", "Tidak ada data yang berpindah cluster, sehingga centroid tetap dan proses berhenti pada iterasi {0}.")
	passesSkipped     = words.Say("The working is shown for {0} of the {1} iterations. The others are worked the same way.", "Perhitungan ditampilkan untuk {0} dari {1} iterasi. Iterasi lainnya dihitung dengan cara yang sama.")
	skippedFix        = words.Say("To see others, use steps(node = {0}).", "Untuk melihat iterasi lain, gunakan steps(node = {0}).")
	ownUnits          = words.Say("The centroids are turned back into the units of the data:", "Centroid dikembalikan ke satuan data aslinya:")

	noIteration = words.Say("there is no iteration {0}: they count from 1 to {1}", "tidak ada iterasi {0}: iterasinya bernomor 1 sampai {1}")
	tooWide     = words.Say("{0} centroids of {1} attributes are past the limit of {2} values for a worked calculation", "{0} centroid dengan {1} atribut melebihi batas {2} nilai untuk perhitungan manual")
	startTitle  = words.Say("Starting centroids", "Centroid Awal")
)
