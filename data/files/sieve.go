package files

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"hitung/data"
	"hitung/data/work"
)

// A sieve finds the rows of a table that are not cases: those that hold the
// sums or means of others, and whatever keeps them company. It works on the
// columns as they were read, so it sees all rows of a file of any size.
//
// It goes down the rows once. Three columns are added up on the way; the
// others only when those three, or a word such as Jumlah, point at a row.
type sieve struct {
	rows    int
	numbers []*series
	probes  []*series
	labels  []*wording
	first   *data.Column // the table's first column if it names or numbers the cases, or nil
	upwards bool         // the table is upside down, to find totals that head their rows

	titles  []int // the rows that are known to be titles of sections, in order
	sums    []int // the rows found, in order
	skipped map[int]bool
	tried   map[string]*trial
}

// A trial counts the rows that bear a name such as Average. If no more of them are
// totals than are not, the name is an ordinary label: Good, Average, Poor.
type trial struct {
	totals, cases int
	lost          bool
}

func newSieve(t *data.Table) *sieve {
	s := &sieve{rows: t.Rows, tried: map[string]*trial{}}
	for j, c := range t.Columns {
		cells := c.Numbers
		if c.Kind == data.Label {
			s.labels = append(s.labels, newWording(c))
			cells = s.labels[len(s.labels)-1].numbers
		}
		if j == 0 && (cells == nil || isNumbering(cells)) {
			s.first = c
		}
		if cells == nil {
			continue
		}
		s.numbers = append(s.numbers, &series{cells: cells})
		if !isNumbering(cells) {
			s.probes = append(s.probes, s.numbers[len(s.numbers)-1])
		}
	}
	if varied := slices.DeleteFunc(slices.Clone(s.probes), (*series).startsConstant); len(varied) > 0 {
		s.probes = varied
	}
	if n := len(s.probes); n > 3 {
		s.probes = []*series{s.probes[0], s.probes[n/2], s.probes[n-1]}
	}
	for _, p := range s.probes {
		p.step = stepOf(leading(p.cells, mostTotals)...)
	}
	return s
}

// leading returns the numbers among the first n cells.
func leading(cells []float64, n int) []float64 {
	return slices.DeleteFunc(slices.Clone(cells[:min(n, len(cells))]), math.IsNaN)
}

func (s *series) startsConstant() bool { return len(slices.Compact(leading(s.cells, mostTotals))) < 2 }

// isNumbering reports whether the cells start as row numbers do.
func isNumbering(cells []float64) bool {
	first := leading(cells, mostTotals)
	n := min(len(first), 4)
	for i := range n {
		if first[i] != first[0]+float64(i) {
			return false
		}
	}
	return n == 4 || n == 3 && first[0] <= 1
}

// mostTotals is how many rows of totals and statistics may stand together.
const mostTotals = 12

// findSums returns the rows that sum up others. Those that close the table come last.
func findSums(s *sieve, t *data.Table) []int {
	s.sift()
	again := false
	for _, name := range s.tried {
		name.lost = name.lost || name.cases >= name.totals
		again = again || name.lost && name.totals > 0
	}
	if again {
		s.sift()
	}
	if len(s.sums) > 0 || !s.opensWithSums() {
		return s.sums
	}
	backwards := data.Sequence(t.Rows)
	slices.Reverse(backwards)
	turn := func(rows []int) []int {
		turned := make([]int, len(rows))
		for k, row := range rows {
			turned[len(rows)-1-k] = backwards[row]
		}
		return turned
	}
	up := newSieve(t.Take(backwards))
	up.upwards, up.titles = true, turn(s.titles)
	up.sift()
	return turn(up.sums)
}

// opensWithSums reports whether the first row may be the total of some rows below it.
func (s *sieve) opensWithSums() bool {
	for _, p := range s.probes {
		sum, row := 0.0, 1
		for ; row < s.rows && sum < p.cells[0] && !nearly(sum, p.cells[0]); row++ {
			sum = running{sum: sum}.plus(p.cells[row : row+1]).sum
		}
		if row <= 2 || !nearly(sum, p.cells[0]) || sum <= smallAnswer && s.name(0) == "" {
			return false
		}
	}
	return len(s.probes) > 0
}

// sift goes down the rows and fills s.sums.
func (s *sieve) sift() {
	s.sums, s.skipped = nil, map[int]bool{}
	for _, c := range s.numbers {
		*c = series{cells: c.cells, step: c.step}
	}
	titles, named := s.titles, -1
	for row := 0; row < s.rows && len(s.numbers) > 0; {
		if named < row {
			named = s.nextNamed(row)
		}
		limit := min(named, max(row, s.rows-mostTotals))
		if len(titles) > 0 {
			limit = min(limit, titles[0])
		}
		row = s.nextSuspect(row, limit)
		end := row + 1
		if len(titles) == 0 || titles[0] != row {
			end = s.summaryEnd(row)
			s.record(row, end)
		}
		if end == row {
			row++
			continue
		}
		for _, c := range s.numbers {
			c.closeSection(row, end)
		}
		for ; row < end; row++ {
			s.skipped[row] = true
		}
		for len(titles) > 0 && titles[0] < end {
			titles = titles[1:]
		}
	}
}

// record notes that the rows up to end are not cases or, if there are none, that this row is one.
func (s *sieve) record(row, end int) {
	const patience = 3 // a name is given up once it has failed so many times more than it has held
	for i := row; i < max(end, row+1); i++ {
		if i < end {
			s.sums = append(s.sums, i)
		}
		name := s.name(i)
		if totalRole(name) == noRole {
			continue
		}
		if s.tried[name] == nil {
			s.tried[name] = new(trial)
		}
		t := s.tried[name]
		if i < end {
			t.totals++
		} else {
			t.cases++
		}
		t.lost = t.cases >= t.totals+patience
	}
}

// nextNamed returns the first row from this one that is named as a total, or as a statistic just above one.
func (s *sieve) nextNamed(from int) int {
	columns := slices.DeleteFunc(slices.Clone(s.labels), func(w *wording) bool { return w.totals == nil })
	for row := from; row < s.rows && len(columns) > 0; row++ {
		for _, w := range columns {
			code := w.Codes[row]
			if code == data.NoLabel || !w.totals[code] {
				continue
			}
			w.totals[code] = !s.isLost(w.Labels[code])
			if s.name(row) == "" {
				continue
			}
			first := row
			for first > max(from, row-mostTotals) && s.name(first-1) != "" {
				first--
			}
			return first
		}
	}
	return s.rows
}

func (s *sieve) isLost(name string) bool { return s.tried[name] != nil && s.tried[name].lost }

// name returns the label by which a row says that it sums up others: its first, or a later one such as Jumlah.
func (s *sieve) name(row int) string {
	isFirst := true
	for _, w := range s.labels {
		word := w.word(row)
		if word == "" {
			continue
		}
		if (isFirst && isSummary(word) || totalRole(word) == sumRole) && !s.isLost(word) {
			return word
		}
		isFirst = false
	}
	return ""
}

// claim returns a row's name, unless most cases above start with the same word: Jumlah Guru, Jumlah Kelas, Jumlah Siswa.
func (s *sieve) claim(row int) string {
	name := s.name(row)
	if name == "" {
		return ""
	}
	above := s.casesAbove(row)
	alike := count(above, func(i int) bool { return strings.EqualFold(firstWord(s.label(i)), firstWord(name)) })
	if 2*alike > len(above) {
		return ""
	}
	return name
}

// nextSuspect returns the first row before limit in which one probe is about
// the sum of its section, or all are empty or about its mean. Otherwise it returns limit.
func (s *sieve) nextSuspect(from, limit int) int {
	if len(s.probes) == 0 {
		return limit
	}
	var votes [512]uint8
	for size := 8; from < limit; size = min(2*size, len(votes)) { // small at first, as sections may be short
		batch := votes[:min(size, limit-from)]
		clear(batch)
		var after [3]running
		for k, p := range s.probes {
			p.addUpTo(from)
			if cells := p.cells[from:][:len(batch)]; bytes.IndexByte(batch, uint8(k)) < 0 && p.outweighs(cells) {
				after[k] = p.section.plus(cells)
			} else {
				after[k] = p.vote(cells, batch, uint8(k))
			}
		}
		for i, v := range batch {
			if int(v) >= len(s.probes) {
				return from + i
			}
		}
		from += len(batch)
		for k, p := range s.probes {
			p.section, p.added = after[k], from
		}
	}
	return limit
}

// addUpTo adds up every column as far as a row, on all cores if that is a long way.
func (s *sieve) addUpTo(row int) {
	const cellsAtOnce = 1 << 17
	behind := 1
	for _, c := range s.numbers {
		behind = max(behind, row-c.added)
	}
	work.Pass(len(s.numbers), max(1, cellsAtOnce/behind), func(lo, hi int) {
		for _, c := range s.numbers[lo:hi] {
			c.addUpTo(row)
		}
	})
}

// summaryEnd returns the end of the rows, from this one, that sum up the cases above. It is row if that is a case.
func (s *sieve) summaryEnd(row int) int {
	s.addUpTo(row)
	// The true total may come after a Min, or after a total that was mistyped.
	for total := row; total < min(s.rows, row+mostTotals); total++ {
		if proof := s.prove(total); proof != unproved {
			end := total + 1
			for end < min(s.rows, total+mostTotals) && !s.upwards && s.keepsCompany(end) {
				end++
			}
			if proof == proved || end == s.rows {
				return end
			}
		}
		if s.upwards || s.claim(total) == "" {
			break
		}
	}
	if s.closesUnproved(row) {
		return s.rows
	}
	return row
}
