package tree

import (
	"math"
	"slices"

	"hitung/data"
)

// Missing is the branch of a case whose value is not known.
const Missing = -1

// side returns the branch of a number.
func (s *Split) side(x float64) int {
	side := 0
	if x > s.limit {
		side = 1
	}
	if math.IsNaN(x) {
		return Missing
	}
	return side
}

// route returns each case's branch. Its loops have no branch to guess, so the waits for memory overlap.
func (s *Split) route(c *data.Column, cases []member, sc *scratch) []int32 {
	branches := sized(&sc.branches, len(cases))
	if c.Kind != data.Label {
		sidesOf(branches, c.Numbers, cases, s.limit)
		return branches
	}
	fetch(c.Codes, cases, branches)
	if s.Grouping != nil {
		s.Grouping.sides(branches, len(c.Labels), sc)
	}
	return branches
}

//go:noinline
func sidesOf(branches []int32, numbers []float64, cases []member, limit float64) {
	s := Split{limit: limit}
	for id, c := range cases[:len(branches)] {
		branches[id] = int32(s.side(numbers[c.row]))
	}
}

func fetch[T int32 | [blockWidth]uint8](cells []T, cases []member, into []T) {
	into = into[:len(cases)]
	for id, c := range cases {
		into[id] = cells[c.row]
	}
}

// A group is the cases whose known value sends them down one branch.
type group struct {
	branch int
	lo, hi int
	weight float64
}

// A division is a sample rearranged for a split: the heaviest branch, the cases
// with a missing value, then the other branches.
type division struct {
	sample
	groups   []group // in branch order
	heaviest int     // the last group of those with most weight
	known    float64 // the weight of all groups
	strays   sample  // the cases with a missing value
	spent    bool    // children may overwrite the sample
}

// share returns the part of each stray's weight that group g gets.
func (d *division) share(g int) float64 { return d.groups[g].weight / d.known }

// shares reports whether group g gets a part of any stray.
func (f *fitter) shares(d *division, g int) bool {
	return len(d.strays.cases) > 0 && f.above(d.share(g), 0)
}

// A slot counts the cases of one branch.
type slot struct {
	weight       float64
	count, group int32
}

// A move sends a case to a position within a group.
type move struct{ group, id int32 }

// divide rearranges a sample for a split. Unless the division is spent, the sample still
// holds the same cases after its children have been divided in their turn.
func (f *fitter) divide(split *Split, s *sample, shared *scratch) division {
	if s.listed {
		return f.divideListed(split, s, shared)
	}
	d := division{sample: *s}
	f.with(shared, func(sc *scratch) {
		branches := split.route(f.Features[split.Feature], d.cases, sc)
		if f.Branches(split.Feature) == 2 && d.halve(branches, sc) {
			f.reorderTwo(&d, branches, shared)
			return
		}
		moves := sized(&sc.moves, len(s.cases))
		for id, branch := range branches {
			moves[id].group = branch + 1
		}
		starts := f.arrange(&d, moves, sc)
		f.reorder(&d, moves, starts, shared)
	})
	return d
}

// halve is arrange for a split in two, with its counters in registers. It does nothing and returns false if a value is
// missing or a side is empty. Otherwise it turns each branch into the case's new position, above a bit for the lighter side.
func (d *division) halve(branches []int32, sc *scratch) bool {
	var seen, count int32
	for _, branch := range branches {
		seen, count = seen|branch, count+branch
	}
	n := len(branches)
	if seen != 1 || int(count) == n {
		return false
	}
	d.groups = carve(&sc.groups, 2)
	d.groups[0], d.groups[1] = group{weight: float64(n - int(count))}, group{branch: 1, weight: float64(count)}
	if d.weights != nil {
		d.groups[0].weight, d.groups[1].weight = weighSides(d.weights, branches)
	}
	d.known = d.groups[0].weight + d.groups[1].weight
	heavier := n - int(count)
	if d.groups[0].weight-d.groups[1].weight < epsilon {
		d.heaviest, heavier = 1, int(count)
	}
	lighter := &d.groups[1-d.heaviest]
	d.groups[d.heaviest].hi, lighter.lo, lighter.hi = heavier, heavier, n
	cases, weights := sized(&sc.cases, n), sized(&sc.shares, len(d.weights))
	moveSides(cases, weights, &d.sample, branches, int32(d.heaviest), int32(heavier))
	copy(d.cases, cases)
	copy(d.weights, weights)
	return true
}

// moveSides moves the cases and any weights of s, with so many of the heaviest branch first.
//
//go:noinline
func moveSides(cases []member, weights []float64, s *sample, branches []int32, heaviest, heavier int32) {
	from, fromWeights, behind := s.cases[:len(branches)], s.weights, int32(0)
	for id, branch := range branches {
		light := branch ^ heaviest
		ahead := int32(id) - behind
		at := ahead + (behind-ahead)&-light
		branches[id] = at<<1 | light
		behind += light
		at += heavier & -light
		cases[at] = from[id]
		if id < len(fromWeights) {
			weights[at] = fromWeights[id]
		}
	}
}

//go:noinline
func weighSides(weights []float64, branches []int32) (left, right float64) {
	for id, weight := range weights[:len(branches)] {
		part := math.Float64frombits(math.Float64bits(weight) & -uint64(branches[id])) // all of it or none
		left, right = left+(weight-part), right+part
	}
	return left, right
}

// arrange takes moves that hold each case's branch plus one. It finds the groups
// and moves the cases, and returns where each group starts, with the strays last.
func (f *fitter) arrange(d *division, moves []move, sc *scratch) []int32 {
	slots, used := sc.slots, sized(&sc.branches, min(len(moves), f.widest))[:0]
	for id := range moves {
		m := &moves[id]
		at := &slots[m.group]
		if at.count == 0 && m.group > 0 {
			used = append(used, m.group)
		}
		m.id = at.count
		at.count++
		if d.weights != nil {
			at.weight += d.weights[id]
		}
	}
	slices.Sort(used)
	weight := func(at int32) float64 {
		if d.weights == nil {
			return float64(slots[at].count)
		}
		return slots[at].weight
	}
	for _, at := range used {
		d.known += weight(at)
	}

	d.groups = make([]group, len(used))
	most := 0.0
	for g, at := range used {
		slots[at].group = int32(g)
		d.groups[g] = group{branch: int(at) - 1, weight: weight(at)}
		if w := weight(at) + d.share(g)*weight(0); most-w < epsilon {
			d.heaviest, most = g, w
		}
	}
	starts := make([]int32, len(used)+1)
	slots[0].group = int32(len(used))
	if len(used) > 0 {
		starts[len(used)] = slots[used[d.heaviest]].count
	}
	next := starts[len(used)] + slots[0].count
	for g, at := range used {
		if g != d.heaviest {
			starts[g], next = next, next+slots[at].count
		}
		d.groups[g].lo, d.groups[g].hi = int(starts[g]), int(starts[g]+slots[at].count)
	}
	d.strays = d.part(int(starts[len(used)]), int(starts[len(used)]+slots[0].count))

	for id := range moves {
		moves[id].group = slots[moves[id].group].group
	}
	permute(d.cases, &sc.cases, moves, starts)
	permute(d.weights, &sc.shares, moves, starts)
	slots[0] = slot{}
	for _, at := range used {
		slots[at] = slot{}
	}
	return starts
}

func permute[T member | float64](cells []T, buffer *[]T, moves []move, starts []int32) {
	moved := sized(buffer, len(cells))
	for id, cell := range cells {
		moved[starts[moves[id].group]+moves[id].id] = cell
	}
	copy(cells, moved)
}

// reorder moves the entries of every sorted list to their groups, keeping their order.
func (f *fitter) reorder(d *division, moves []move, starts []int32, shared *scratch) {
	if d.lists == 0 {
		return
	}
	s := d.sample // so that the division stays off the heap
	f.each(s.lists, shared, func(k int, sc *scratch) {
		f.with(sc, func(sc *scratch) {
			list := s.list(k)
			moved := sized(&sc.entries, len(list))
			cursors := sized(&sc.cursors, len(starts))
			copy(cursors, starts)
			for _, e := range list {
				m := moves[e.id()]
				moved[cursors[m.group]] = e&^idMask | entry(m.id)
				cursors[m.group]++
			}
			copy(list, moved)
		})
	})
}

// reorderTwo does the same for two groups and no strays, with moves of half the
// size and its cursors in registers: it writes each entry to both sides and advances one.
func (f *fitter) reorderTwo(d *division, packed []int32, shared *scratch) {
	lighter := d.groups[1-d.heaviest].hi - d.groups[1-d.heaviest].lo
	if shared != nil {
		for k := range d.lists {
			separate(d.list(k), sized(&shared.entries, lighter+1), packed)
		}
		return
	}
	s := d.sample
	f.each(s.lists, nil, func(k int, _ *scratch) {
		f.with(nil, func(sc *scratch) { separate(s.list(k), sized(&sc.entries, lighter+1), packed) })
	})
}

//go:noinline
func separate(list, second []entry, packed []int32) {
	var ahead, behind uint
	for _, e := range list {
		m := uint(uint32(packed[e.id()]))
		e = e&^idMask | entry(m>>1)
		list[ahead], second[behind] = e, e
		m &= 1
		ahead, behind = ahead+1-m, behind+m
	}
	copy(list[ahead:], second)
}
