package tree

import (
	"math"
	"slices"

	"hitung/data"
	"hitung/data/work"
)

// An entry is one case in a sorted list: from the high bits down, the rank of
// its value, its class, and its position among its node's cases.
type entry uint64

const (
	idBits    = 26
	classBits = 12
	rankShift = idBits + classBits
	idMask    = 1<<idBits - 1
	noRank    = 1<<(64-rankShift) - 1 // missing values stand last
)

func (e entry) id() int      { return int(e & idMask) }
func (e entry) class() int   { return int(e >> idBits & (MaxClasses - 1)) }
func (e entry) rank() uint32 { return uint32(e >> rankShift) }

// A list is a feature whose cases every node keeps in order: a number, or a
// label that is grouped or has too many values to count in a table.
type list struct {
	feature int
	values  []float64 // of a number, by rank

	// crowd is the most ranks by which two values differ that are too close for a cut.
	crowd uint32
}

// A block is a few labels with few values each. Their codes lie side by side,
// so that one pass over a node's cases counts them all.
type block struct {
	features []int
	codes    [][blockWidth]uint8 // by row
}

const (
	blockWidth  = 16
	blockValues = 32
	blockGap    = blockValues - 1 // the code of a missing value
)

// A blockTable holds the weight of one class by feature and value.
// Its lines are padded, so that they do not compete for the same places in the cache.
type blockTable [blockWidth][blockValues + 1]float64

// index sorts or packs every feature, and gives all its sorted lists.
func (f *fitter) index(all *sample) error {
	f.markManyValued()
	for j, c := range f.Features {
		if c.Kind != data.Label || len(c.Labels) > blockGap || f.Binary {
			f.lists = append(f.lists, list{feature: j})
			continue
		}
		if len(f.blocks) == 0 || len(f.blocks[len(f.blocks)-1].features) == blockWidth {
			f.blocks = append(f.blocks, block{})
		}
		last := &f.blocks[len(f.blocks)-1]
		last.features = append(last.features, j)
	}
	n := len(all.cases)
	all.lists, all.stride = len(f.lists), n
	claimed(&all.sorted, n*len(f.lists))

	var ids []int32 // each row's position among the cases, unless that is the row itself
	if n < f.Target.Len() {
		ids = make([]int32, f.Target.Len())
		for id, c := range all.cases {
			ids[c.row] = int32(id)
		}
	}
	task := func(i int) error {
		switch {
		case i == 0:
			f.tabulateLogs(n)
		case i <= len(f.blocks):
			f.pack(&f.blocks[i-1])
		default:
			k := i - 1 - len(f.blocks)
			f.with(nil, func(sc *scratch) { f.sort(&f.lists[k], all.list(k), ids, sc) })
		}
		return nil
	}
	tasks := 1 + len(f.blocks) + len(f.lists)
	if f.large(all) {
		return work.Each(f.ctx, tasks, task)
	}
	for i := range tasks {
		_ = task(i)
	}
	return f.ctx.Err()
}

// markManyValued finds the labels that have 0.3 values a row or more. Weka
// leaves them out of the average gain, unless all features are such.
func (f *fitter) markManyValued() {
	f.many = make([]bool, len(f.Features))
	for j, c := range f.Features {
		f.many[j] = f.Weka && c.Kind == data.Label && !f.above(0.3*float64(c.Len()), float64(len(c.Labels)))
	}
	if !slices.Contains(f.many, false) {
		clear(f.many)
	}
}

func (f *fitter) tabulateLogs(n int) {
	f.xlogx, f.rise = make([]float64, n+1), make([]float64, n)
	for i := range n {
		f.xlogx[i+1] = xlog2x(float64(i + 1))
		f.rise[i] = f.xlogx[i+1] - f.xlogx[i]
	}
}

func (f *fitter) pack(b *block) {
	const run = 1024 // rows that stay in the cache while each feature is written
	b.codes = make([][blockWidth]uint8, f.Target.Len())
	for lo := 0; lo < len(b.codes); lo += run {
		packed := b.codes[lo:min(lo+run, len(b.codes))]
		for k, j := range b.features {
			for row, code := range f.Features[j].Codes[lo : lo+len(packed)] {
				packed[row][k] = uint8(code) & blockGap
			}
		}
	}
}

// sort fills out with the feature's entries in order. A number's values include
// those of rows without a class, since Weka may take a threshold from them.
func (f *fitter) sort(l *list, out []entry, ids []int32, sc *scratch) {
	c, classes := f.Features[l.feature], f.Target.Codes
	keys, spare := out, sized(&sc.entries, len(classes))
	if ids != nil {
		keys = make([]entry, len(classes))
	}
	known, missing := 0, len(keys)
	for row := range classes {
		switch {
		case c.IsMissing(row):
			missing--
			keys[missing] = noRank<<keyShift | entry(row)
			continue
		case c.Kind == data.Label:
			keys[known] = entry(c.Codes[row])<<keyShift | entry(row)
		default:
			keys[known] = ordered(c.Numbers[row])&^rowMask | entry(row)
		}
		known++
	}
	radixSort(keys[:known], spare)
	if c.Kind != data.Label {
		l.values = rankNumbers(keys[:known], spare, c.Numbers, sized(&sc.shares, known))
		l.crowd = f.mostCrowded(l.values)
	}
	if ids != nil {
		keys = slices.DeleteFunc(keys, func(key entry) bool { return classes[key&rowMask] == data.NoLabel })
	}
	for i, key := range keys {
		id := key & rowMask
		class := classes[id]
		if ids != nil {
			id = entry(ids[id])
		}
		out[i] = key>>keyShift<<rankShift | entry(class)<<idBits | id
	}
}

// A key is 33 bits to sort by, above a row.
const (
	keyShift = 31
	rowMask  = 1<<keyShift - 1
)

// ordered returns bits that sort as the number does, with -0 as 0.
func ordered(x float64) entry {
	bits := math.Float64bits(x + 0)
	return entry(bits ^ (uint64(int64(bits)>>63) | 1<<63))
}

// rankNumbers takes keys sorted by the high bits of their numbers, sorts those
// that tie by the low bits, and puts ranks in the keys. It returns the distinct values.
func rankNumbers(keys, spare []entry, numbers, sorted []float64) []float64 {
	for i, key := range keys {
		sorted[i] = numbers[key&rowMask]
	}
	var hi int
	for lo := 0; lo < len(keys); lo = hi {
		mixed := false
		for hi = lo + 1; hi < len(keys) && keys[hi]^keys[lo] <= rowMask; hi++ {
			mixed = mixed || sorted[hi] != sorted[lo]
		}
		if !mixed {
			continue
		}
		for i := lo; i < hi; i++ {
			keys[i] = ordered(sorted[i])&rowMask<<keyShift | keys[i]&rowMask
		}
		radixSort(keys[lo:hi], spare)
		for i := lo; i < hi; i++ {
			sorted[i] = numbers[keys[i]&rowMask]
		}
	}
	distinct := 0
	for i, x := range sorted {
		if i == 0 || x != sorted[distinct-1] {
			sorted[distinct] = x
			distinct++
		}
		keys[i] = entry(distinct-1)<<keyShift | keys[i]&rowMask
	}
	return slices.Clone(sorted[:distinct])
}

// radixSort sorts keys whose rows ascend, eleven bits at a time.
func radixSort(keys, spare []entry) {
	const bits, mask = 11, 1<<11 - 1
	if len(keys) < 256 {
		slices.Sort(keys)
		return
	}
	var starts [3][1 << bits]int32
	for _, key := range keys {
		starts[0][key>>keyShift&mask]++
		starts[1][key>>(keyShift+bits)&mask]++
		starts[2][key>>(keyShift+2*bits)]++
	}
	from, to := keys, spare[:len(keys)]
	for pass := range starts {
		start, shift := &starts[pass], uint(keyShift+pass*bits)&63
		if int(start[from[0]>>shift&mask]) == len(keys) {
			continue
		}
		sum := int32(0)
		for digit, count := range start {
			start[digit], sum = sum, sum+count
		}
		for _, key := range from {
			digit := key >> shift & mask
			to[start[digit]] = key
			start[digit]++
		}
		from, to = to, from
	}
	copy(keys, from)
}

// apart reports whether a cut may lie between the values a < b.
func (o *Options) apart(a, b float64) bool {
	if o.Weka {
		return a+1e-5 < b
	}
	return !data.Same(a, b)
}

func (f *fitter) mostCrowded(values []float64) uint32 {
	most := 0
	for i := range values {
		for i+most+1 < len(values) && !f.apart(values[i], values[i+most+1]) {
			most++
		}
	}
	return uint32(most)
}
