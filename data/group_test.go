package data

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
)

func TestGroupsAreThoseOfTheKeysWrittenOut(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		rows := r.IntN(600)
		keys, written := make([]*Column, r.IntN(4)), make([]string, rows)
		for i := range keys {
			numbers, values := make([]float64, rows), 1+r.IntN([]int{3, 30, 900}[r.IntN(3)])
			for row := range numbers {
				numbers[row] = []float64{math.NaN(), float64(r.IntN(values)) / 4, float64(r.IntN(values) << 32)}[r.IntN(3)]
				written[row] += strconv.FormatFloat(numbers[row], 'g', -1, 64) + "|"
			}
			keys[i] = Numbers("", numbers)
			if r.IntN(2) == 0 {
				keys[i] = keys[i].AsLabels()
			}
		}
		seen := map[string]int32{}
		group, count := Groups(rows, keys...)
		members := Members(group, count)
		for row, key := range written {
			if _, ok := seen[key]; !ok {
				seen[key] = int32(len(seen))
			}
			if group[row] != seen[key] || members[group[row]][0] != row {
				t.Fatalf("row %d of %q is in group %d, want %d", row, written, group[row], seen[key])
			}
			members[group[row]] = members[group[row]][1:]
		}
		if rows > 0 && count != len(seen) {
			t.Fatalf("%d groups, want %d", count, len(seen))
		}
	}
}

func TestTidyListsLabelsAsTheyAppear(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		c, cells := &Column{Kind: Label, Labels: []string{"a", "b", "c"}}, make([]string, r.IntN(6))
		for row := range cells {
			c.Codes = append(c.Codes, r.Int32N(4)-1)
			cells[row] = c.At(row).String()
		}
		if got, want := c.Tidy(), Labels("", cells); !slices.Equal(got.Codes, want.Codes) || !slices.Equal(got.Labels, want.Labels) {
			t.Fatalf("%q became %v of %q", cells, got.Codes, got.Labels)
		}
	}
}

func TestMagnitudeIsThatOfTheLogarithm(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 100_000 {
		size := math.Pow10(r.IntN(80)-40) * (1 + math.Ldexp(r.Float64()-0.3, 1-r.IntN(55)))
		if got, want := magnitude(size), int(math.Floor(math.Log10(size))); got != want {
			t.Fatalf("that of %v is %d, want %d", size, got, want)
		}
	}
}
