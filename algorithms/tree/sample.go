package tree

import (
	"slices"

	"hitung/data/work"
)

// A member is one training row at a node.
type member struct{ row, class int32 }

// A sample is the cases at a node.
type sample struct {
	cases   []member
	weights []float64 // nil while every case weighs 1
	shared  bool      // a case has been shared among branches, so its weight may be a fraction
	listed  bool      // weights go by row, and of cases only the number counts; see [Nursery.listed]

	// sorted holds the cases in the order of each of so many lists, stride apart: all of the fitter's, or none.
	sorted        []entry
	lists, stride int

	key uint64 // seeds the features that are drawn for the node
}

func (s *sample) list(k int) []entry { return s.sorted[k*s.stride:][:len(s.cases)] }

func (s *sample) weight(id int) float64 {
	if s.weights == nil {
		return 1
	}
	return s.weights[id]
}

// part returns the cases from lo up to hi, in the same memory.
func (s sample) part(lo, hi int) sample {
	s.cases = s.cases[lo:hi]
	if s.weights != nil && !s.listed {
		s.weights = s.weights[lo:hi]
	}
	if s.lists > 0 {
		s.sorted = s.sorted[lo:]
	}
	return s
}

// A room is memory for the copies of cases that missing values call for.
type room struct {
	cases   []member
	weights []float64
	sorted  []entry
}

// claimed is [sized] for a buffer whose size the table does not bound.
func claimed[T member | float64 | entry](buffer *[]T, n int) []T {
	if len(*buffer) < n {
		work.Claim(8 * n)
	}
	return sized(buffer, n)
}

// roomsAt returns two rooms for a node at a depth. Nodes that grow in turn with one scratch reuse them; others get their own.
func (sc *scratch) roomsAt(depth int) (strays, child *room) {
	if sc == nil {
		return new(room), new(room)
	}
	for len(sc.rooms) <= depth {
		sc.rooms = append(sc.rooms, new([2]room))
	}
	return &sc.rooms[depth][0], &sc.rooms[depth][1]
}

// add counts a weight, which is above 0, for a class.
func (sc *scratch) add(class int32, weight float64) {
	if sc.weights[class] == 0 {
		sc.present = append(sc.present, class)
	}
	sc.weights[class] += weight
}

// fewClasses is the most classes that are quicker to look through than to list as they come.
const fewClasses = 8

// addAll is add for every case, if the classes are few and the weights whole. It leaves the classes in order.
func (sc *scratch) addAll(s *sample) {
	var counts [fewClasses]int64
	switch weights := s.weights; {
	case s.listed:
		for _, e := range s.list(0) {
			counts[e.class()&(fewClasses-1)] += int64(weights[e.id()])
		}
	case weights == nil:
		for _, c := range s.cases {
			counts[c.class&(fewClasses-1)]++
		}
	default:
		for id, c := range s.cases {
			counts[c.class&(fewClasses-1)] += int64(weights[id])
		}
	}
	present, n := slices.Grow(sc.present[:0], fewClasses)[:fewClasses], 0
	for class := range sc.weights {
		sc.weights[class] += float64(counts[class])
		present[n] = int32(class)
		if sc.weights[class] > 0 {
			n++
		}
	}
	sc.present = present[:n]
}

// tally sets a node's class weights to those of the cases, on top of any that sc holds.
func (f *fitter) tally(n *Node, s *sample, sc *scratch) {
	if len(sc.weights) <= fewClasses && !s.shared {
		sc.addAll(s)
	} else {
		for id, c := range s.cases {
			if s.listed {
				id, c.class = s.sorted[id].id(), int32(s.sorted[id].class())
			}
			sc.add(c.class, s.weight(id))
		}
		slices.Sort(sc.present)
		sc.present = slices.Compact(sc.present) // a weight that underflowed lists its class twice
	}
	if cap(n.Classes) < len(sc.present) {
		n.Classes = carve(&sc.classes, len(sc.present))
	}
	n.Classes, n.Weight = n.Classes[:0], 0
	most := 0.0
	for i, class := range sc.present {
		weight := sc.weights[class]
		sc.weights[class] = 0
		n.Classes = append(n.Classes, ClassWeight{int(class), weight})
		n.Weight += weight
		if i == 0 || f.above(weight, most) {
			n.Class, most = int(class), weight
		}
	}
	n.Errors, sc.present = n.Weight-most, sc.present[:0]
}

// spend moves the strays to a room, so that the heaviest child may overwrite them.
func (d *division) spend(r *room) {
	d.spent = true
	n := len(d.strays.cases)
	if n == 0 {
		return
	}
	moved := sample{cases: claimed(&r.cases, n), sorted: claimed(&r.sorted, n*d.lists), lists: d.lists, stride: n}
	copy(moved.cases, d.strays.cases)
	if d.weights != nil {
		moved.weights = claimed(&r.weights, n)
		copy(moved.weights, d.strays.weights)
	}
	for k := range d.lists {
		copy(moved.list(k), d.strays.list(k))
	}
	d.strays = moved
}

// child returns the sample of group g's node.
func (f *fitter) child(d *division, g int) sample {
	var r room
	s := f.gather(d, g, &r)
	f.merge(&s, d, g, &r)
	return s
}

// inPlace reports whether the child of group g may take the memory of the strays, which follows its own.
func (d *division) inPlace(g int) bool { return d.spent && g == d.heaviest }

// gather returns the cases of group g, whose lists are not ready before [fitter.merge].
// A case with a missing value enters every branch, with its weight multiplied by the branch's share.
func (f *fitter) gather(d *division, g int, r *room) sample {
	own := d.part(d.groups[g].lo, d.groups[g].hi)
	own.key = keyBelow(d.key, d.groups[g].branch)
	if !f.shares(d, g) {
		return own
	}
	own.shared = true
	into, n, size := own, len(own.cases), len(own.cases)+len(d.strays.cases)
	if d.inPlace(g) {
		into.cases = d.cases[:size]
	} else {
		into.cases = claimed(&r.cases, size)
	}
	if d.inPlace(g) && d.weights != nil {
		into.weights = d.weights[:size]
	} else {
		into.weights = claimed(&r.weights, size)
	}
	copy(into.cases, own.cases)
	copy(into.cases[n:], d.strays.cases)
	for id := range n {
		into.weights[id] = own.weight(id)
	}
	share := d.share(g)
	for id := range d.strays.cases {
		into.weights[n+id] = share * d.strays.weight(id)
	}
	return into
}

// merge puts the strays into the lists of a sample that was gathered for group g. A leaf has no need of that.
func (f *fitter) merge(into *sample, d *division, g int, r *room) {
	if !f.shares(d, g) {
		return
	}
	if !d.inPlace(g) {
		into.sorted, into.stride = claimed(&r.sorted, len(into.cases)*d.lists), len(into.cases)
	}
	own := d.part(d.groups[g].lo, d.groups[g].hi)
	for k := range d.lists {
		mergeList(into.list(k), own.list(k), d.strays.list(k))
	}
}

// mergeList fills to, which may begin where own does, from its end. The strays' positions follow those of own.
//
//go:noinline
func mergeList(to, own, strays []entry) {
	i := len(own) - 1
	for j, e := range slices.Backward(strays) {
		for last := e | (1<<rankShift - 1); i >= 0 && own[i] > last; i-- {
			to[i+j+1] = own[i]
		}
		to[i+j+1] = e + entry(len(own))
	}
	copy(to, own[:i+1])
}
