package tables

import (
	"bytes"
	"cmp"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"hitung/data"
	"hitung/data/compute"
	"hitung/data/work"
)

// alphabetical returns the positions of some labels in the order of the alphabet, with A2 before A10.
func alphabetical(labels []string) []int {
	const labelsPerTask = 1 << 12
	keys := work.Make[[]byte](len(labels))
	work.Pass(len(labels), labelsPerTask, func(lo, hi int) {
		collator, buffer := collate.New(language.Und, collate.Numeric), &collate.Buffer{}
		size := 0
		for i := lo; i < hi; i++ {
			keys[i] = bytes.Clone(collator.KeyFromString(buffer, labels[i]))
			size += len(keys[i])
			buffer.Reset()
		}
		work.Claim(size)
	})
	order := data.Sequence(len(labels))
	sortKeys(keys, order, 0, work.Make[float64](len(labels)))
	return order
}

// sortKeys orders rising positions of keys that agree in their first bytes. Equal keys keep their order.
// It takes a few more bytes at a time as one number, which it keeps in next.
func sortKeys(keys [][]byte, order []int, agreed int, next []float64) {
	const fewKeys, deepest, bytesAtOnce = 512, 100, 5
	if len(order) < fewKeys || agreed > deepest {
		slices.SortFunc(order, func(a, b int) int { return cmp.Or(bytes.Compare(keys[a], keys[b]), a-b) })
		return
	}
	for _, i := range order {
		number := 0
		for at := agreed; at < agreed+bytesAtOnce; at++ {
			number <<= 8
			if at < len(keys[i]) {
				number |= int(keys[i][at])
			}
		}
		next[i] = float64(number)
	}
	if slices.ContainsFunc(order, func(i int) bool { return next[i] != next[order[0]] }) {
		copy(order, compute.SortedBy(next, order))
	}
	for lo, hi := 0, 0; lo < len(order); lo = hi {
		for hi < len(order) && next[order[hi]] == next[order[lo]] {
			hi++
		}
		sortKeys(keys, order[lo:hi], agreed+bytesAtOnce, next)
	}
}
