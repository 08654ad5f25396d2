package files

import (
	"cmp"
	"math"
	"slices"

	"hitung/data"
)

// A row that does not say that it is a total must prove it. The evidence is
// counted in bits: ten bits are a match that one case in a thousand would give by chance.
const (
	closingBits = 10 // are asked of a row where totals usually stand: at the end, or in a table that has others
	innerBits   = 14 // are asked elsewhere, and more in a long table, which gives chance more tries
	missBits    = 3  // count against a row for each number that does not match; a total may have a rate or a code
	dressedBits = 8  // count against a row that has every label that a case has
	finerBits   = 6  // speak for a mean with decimals that the cases lack, such as 3.47 among whole answers

	smallAnswer = 10 // a sum up to this is also an answer on a scale,
	fewRows     = 4  // and of so few rows it proves nothing
	leastSummed = 3  // of fewer rows, the mean or the sum is an everyday value
	wideSpread  = 20 // a mean that looks like any case counts only if the cases lie this many steps away
	neighbours  = 32 // this many cases above a row show what a case looks like
)

// A running is the sum of some cells of a column.
type running struct{ sum, count float64 }

func (r running) plus(cells []float64) running {
	sum, rest := r.sum, cells
	for ; len(rest) >= 4; rest = rest[4:] { // one sum would wait on each addition
		sum += (rest[0] + rest[1]) + (rest[2] + rest[3])
	}
	for _, x := range rest {
		sum += x
	}
	if !math.IsNaN(sum) { // most columns have no gap, and are added up without a test of each cell
		return running{sum, r.count + float64(len(cells))}
	}
	for _, x := range cells {
		if !math.IsNaN(x) {
			r.sum, r.count = r.sum+x, r.count+1
		}
	}
	return r
}

// A series is a column of numbers, added up only as far as some row has needed.
type series struct {
	cells   []float64
	step    float64 // of its first cells, if it is a probe
	added   int     // the rows before this one are in the sums, or were skipped
	section running // the cases since the last title or subtotal
	earlier running // those before
}

func (s *series) addUpTo(row int) {
	if row > s.added {
		s.section, s.added = s.section.plus(s.cells[s.added:row]), row
	}
}

// vote adds three to the votes of each cell that is about the sum of those before it, and one to those
// of a cell that is about their mean or is empty, unless that is nothing new. It returns the section with the cells added.
// The second counts only in a row for which all earlier probes have voted.
func (s *series) vote(cells []float64, votes []uint8, earlier uint8) running {
	const blur = 1e-3 // of a sum whose cells were rounded
	sum, count, near := s.section.sum, int(s.section.count), min(s.step, 0.1)*0.51
	for i, x := range cells[:len(votes)] {
		// Squares are cheaper than absolute values, and this loop sees every row of every file.
		switch off, room := x-sum, blur*x; {
		case off*off >= room*room:
			if votes[i] == earlier && isNearMean(x, sum, float64(count), near) && x != 0 && (i == 0 || x != cells[i-1]) {
				votes[i]++
			}
		case math.IsNaN(x):
			if i == 0 || !math.IsNaN(cells[i-1]) {
				votes[i]++
			}
			continue
		default:
			votes[i] += 3
		}
		sum, count = sum+x, count+1
	}
	return running{sum, float64(count)}
}

// outweighs reports whether the section's sum is too large for any of some cells to be about the sum of those before it.
func (s *series) outweighs(cells []float64) bool {
	var largest uint64 // the bits of sizes are ordered as they are, and NaN's come last
	for _, x := range cells {
		largest = max(largest, math.Float64bits(x)<<1)
	}
	return math.Abs(s.section.sum) > float64(len(cells)+2)*math.Float64frombits(largest>>1)
}

func isNearMean(x, sum, count, near float64) bool {
	off, room := x*count-sum, near*count
	return off*off < room*room
}

// closeSection leaves the rows up to end out of the sums, and starts a new section after them.
func (s *series) closeSection(row, end int) {
	s.addUpTo(row)
	s.earlier, s.section, s.added = s.all(), running{}, end
}

func (s *series) all() running {
	return running{s.earlier.sum + s.section.sum, s.earlier.count + s.section.count}
}

// at returns the numbers in the given rows.
func (s *series) at(rows []int, into []float64) []float64 {
	for _, i := range rows {
		if !math.IsNaN(s.cells[i]) {
			into = append(into, s.cells[i])
		}
	}
	return into
}

// counts reports whether the cell carries on a numbering that was dragged down over it.
func (s *series) counts(row int) bool {
	return row >= 2 && s.cells[row] == s.cells[row-1]+1 && s.cells[row] == s.cells[row-2]+2
}

// nearly reports whether two numbers differ by no more than adding up millions of cells may cause.
func nearly(a, b float64) bool { return math.Abs(a-b) <= 1e-11*max(math.Abs(a), math.Abs(b)) }

// stepOf returns the place of the last digit that any of the numbers needs: 0.01 for 3.25, 100 for 1500.
func stepOf(numbers ...float64) float64 {
	const coarsest, finest = 15, -9
	power := coarsest
	for _, x := range numbers {
		if x != 0 && power == coarsest {
			power = min(power, int(math.Log10(math.Abs(x))))
		}
		for power > finest && !isMultiple(x, math.Pow10(power)) {
			power--
		}
	}
	return math.Pow10(power)
}

func isMultiple(x, step float64) bool { return nearly(x/step, math.Round(x/step)) }

// isSum reports whether x is the sum, as far as its digits go. The cells may be rounded and their sum not.
func (r running) isSum(x float64) bool {
	off := math.Abs(x - r.sum)
	switch {
	case nearly(x, r.sum):
		return true
	case off > 1+math.Sqrt(r.count), data.IsWhole(r.sum) && data.IsWhole(x):
		return false
	case data.IsWhole(x):
		return off <= 0.5
	}
	return off <= stepOf(x)*(1+math.Sqrt(r.count))/2
}

// isMean reports whether x is the mean, rounded or cut off at its last digit.
func (r running) isMean(x float64) bool {
	mean := r.sum / r.count
	off := math.Abs(x - mean)
	return nearly(x, mean) || off < 1 && (data.IsWhole(x) || off < stepOf(x))
}

// sumBits says how surprising it is that x is the sum: the more digits it has,
// and the further it stands out from the cases, of which the nearest is first.
func (r running) sumBits(x float64, cases []float64) float64 {
	if r.count < 2 || len(cases) < 2 || x <= smallAnswer && r.count <= fewRows {
		return 0
	}
	// In a cumulative or doubling series, the next term may well be the sum of the others.
	rising := slices.IsSortedFunc(cases, func(a, b float64) int { return cmp.Compare(b, a) })
	largest := max(slices.Max(cases), -slices.Min(cases))
	if rising && r.count > 2 && x <= 2*largest || math.Abs(x) <= largest {
		return 0
	}
	// In a column of mostly zeros, the sum is that of a few cells, which may lie further up.
	if count(cases, func(y float64) bool { return y != 0 }) < min(fewRows, (len(cases)+1)/2) {
		return 0
	}
	blur := max(stepOf(cases...), 2*math.Abs(x-r.sum))
	return math.Log2(math.Abs(x)/blur) + 2*math.Log2(math.Abs(x)/largest)
}

// meanBits says how surprising it is that x is the mean. Most cases lie near
// the mean, so it must have finer digits than they, or hit it among many possible values.
func (r running) meanBits(x float64, cases []float64) float64 {
	if r.count < leastSummed || len(cases) < leastSummed || x == 0 || slices.Contains(cases, x) {
		return 0
	}
	distances := make([]float64, len(cases))
	for k, y := range cases {
		distances[k] = math.Abs(y - x)
	}
	step, own := stepOf(cases...), stepOf(x)
	blur := max(min(step, own), 2*math.Abs(x-r.sum/r.count))
	spread := median(distances) / blur
	switch {
	case own < min(step, 1):
		return finerBits + math.Log2(spread)
	case spread < wideSpread:
		return 0
	}
	return math.Log2(spread / 4) // the cases crowd in the middle of their range
}

// A match is how a row's numbers compare with the sums and means of some rows.
type match struct {
	sums, means, misses int
	rounded             int // whole numbers next to the mean, as those of many a case are
	sumBits, meanBits   float64
	summed              float64 // the most rows that one of its numbers sums up
}

func (m match) hits() int { return m.sums + m.means + m.rounded }

// isInThousands reports whether a cell was read as 1.25 and is a sum of 1.250, as a column of small whole numbers cannot tell.
func (s *sieve) isInThousands(c *series, row int, r running) bool {
	x := c.cells[row]
	if r.sum < 1000 || !nearly(1000*x, r.sum) {
		return false
	}
	return s.claim(row) != "" || s.isNameless(row) || !data.IsWhole(x) && stepOf(c.at(s.casesAbove(row), nil)...) >= 1
}

// compare holds a row against the running sums that of gives for each column.
func (s *sieve) compare(row int, of func(*series) running) match {
	var m match
	var buffer [neighbours]float64
	above := s.casesAbove(row)
	told := map[[3]float64]bool{} // columns that move together prove no more than one of them
	for _, c := range s.numbers {
		x, r := c.cells[row], of(c)
		if s.isInThousands(c, row, r) {
			x = r.sum
		}
		course := [3]float64{x, c.cells[max(0, row-1)], c.cells[max(0, row-2)]}
		switch {
		case math.IsNaN(x):
			continue
		case r.count > 0 && r.isSum(x):
			m.sums++
			outgrown := len(s.sums) == 0 && r.count <= fewRows && row+1 < s.rows && c.cells[row+1] > x // as an early term of a series is
			if !told[course] && !outgrown {
				m.sumBits += r.sumBits(x, c.at(above, buffer[:0]))
			}
		case r.count > 0 && r.isMean(x):
			bits := 0.0
			if !data.IsWhole(x) || math.Abs(x) > smallAnswer {
				bits = r.meanBits(x, c.at(above, buffer[:0]))
			}
			if bits > 0 || nearly(x, r.sum/r.count) {
				m.means++
			} else {
				m.rounded++
			}
			if !told[course] {
				m.meanBits += bits
			}
		case c.counts(row):
			continue
		default:
			m.misses++
			continue
		}
		told[course], m.summed = true, max(m.summed, r.count)
	}
	return m
}
