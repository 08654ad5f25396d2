package tree

// countedCells is the most pairs of a value and a class in a label that is counted.
const countedCells = 128

// A ranking is the rank of each row in one list.
type ranking struct {
	ranks []uint32
	bits  int // that the highest needs

	counted bool // the feature is a label that is quicker to count than to sort
	list    int  // or else its place among the lists that a tree keeps
}

// fewEntries is the longest list that is quicker to sort by comparing than by digits.
const fewEntries = 24

// sortedBy returns the cases as entries of list k, in order; ties keep theirs.
func (f *fitter) sortedBy(k int, cases []member, sc *scratch) []entry {
	list, by := sized(&sc.unsorted, len(cases)), &f.byRow[k]
	if len(cases) <= fewEntries {
		sortFew(list, cases, by.ranks)
		return list
	}
	spare, passes := sized(&sc.entries, len(cases)), max(1, (by.bits+digitBits-1)/digitBits)
	width := (by.bits + passes - 1) / passes
	var counts digitCounts
	counts.enter(list, cases, by.ranks, width)
	for pass := range passes {
		counts.scatter(spare, list, rankShift+pass*width, width, pass+1 < passes)
		list, spare = spare, list
	}
	return list
}

// sortFew inserts each entry by passing it along all before it, which leaves no branch to guess.
//
//go:noinline
func sortFew(list []entry, cases []member, ranks []uint32) {
	for id, c := range cases {
		list[id] = entry(ranks[c.row])<<rankShift | entry(id)
	}
	for i, e := range list {
		for j, other := range list[:i] {
			list[j], e = min(e, other), max(e, other)
		}
		list[i] = e
	}
	for i, e := range list {
		list[i] = e | entry(cases[e.id()].class)<<idBits
	}
}

const digitBits = 8

// digitCounts holds how many entries have each value of the digit that is to be sorted by next.
type digitCounts [1 << digitBits]int32

// enter makes the cases into entries, and counts their lowest digit.
//
//go:noinline
func (d *digitCounts) enter(list []entry, cases []member, ranks []uint32, width int) {
	list, mask := list[:len(cases)], uint8(1<<width-1)
	for id, c := range cases {
		rank := ranks[c.row]
		list[id] = entry(rank)<<rankShift | entry(c.class)<<idBits | entry(id)
		d[uint8(rank)&mask]++
	}
}

// scatter sorts by the digit that is counted and then, if there is a next, counts that.
//
//go:noinline
func (d *digitCounts) scatter(to, from []entry, shift, width int, next bool) {
	sum, mask := int32(0), uint8(1<<width-1)
	used := d[:int(mask)+1]
	for digit, count := range used {
		used[digit], sum = sum, sum+count
	}
	for _, e := range from {
		start := &d[uint8(e>>(shift&63))&mask]
		at := *start
		*start = at + 1
		to[at] = e
	}
	if next {
		clear(used)
		for _, e := range from {
			d[uint8(e>>((shift+width)&63))&mask]++
		}
	}
}
