package data

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestManyLabelsOnAllCoresAreNumberedAsByAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, matchCase := range []bool{false, true} {
		var cells, wantLabels []string
		var wantCodes []int32
		known := map[string]int32{"": NoLabel}
		for i := range 50_000 {
			cell := fmt.Sprint([]string{"a", "Été ", "a label of some length "}[i%3], i)
			if i > 5000 && random.IntN(4) == 0 {
				earlier := cells[random.IntN(i)]
				cell = []string{"", earlier, strings.ToUpper(earlier)}[random.IntN(3)]
			}
			key := cell
			if !matchCase {
				key = strings.ToLower(cell)
			}
			if _, seen := known[key]; !seen {
				known[key], wantLabels = int32(len(wantLabels)), append(wantLabels, cell)
			}
			cells, wantCodes = append(cells, cell), append(wantCodes, known[key])
		}
		if codes, labels := Encode(cells, matchCase); !slices.Equal(codes, wantCodes) || !slices.Equal(labels, wantLabels) {
			t.Errorf("matchCase %v: %d labels, want %d", matchCase, len(labels), len(wantLabels))
		}
	}
}

func TestLabelsAndNumbersThatComeLateOnAllCoresAreNumberedInOrder(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	const rows = 100_000
	cells, numbers, want := make([]string, rows), make([]float64, rows), make([]int32, rows)
	first := map[int]int32{}
	for i := range cells {
		key := r.IntN(20)
		if i > rows/2 && r.IntN(50) == 0 {
			key = r.IntN(500)
		}
		if _, seen := first[key]; !seen {
			first[key] = int32(len(first))
		}
		cells[i], numbers[i], want[i] = fmt.Sprint([]string{"a longer label ", "A LONGER label "}[r.IntN(2)], key), float64(key)*1e7, first[key]
	}
	if codes, labels := Encode(cells, false); !slices.Equal(codes, want) || len(labels) != len(first) {
		t.Errorf("%d labels, want %d, or other codes", len(labels), len(first))
	}
	if group, count := Groups(rows, Numbers("", numbers)); !slices.Equal(group, want) || count != len(first) {
		t.Errorf("%d groups, want %d, or other numbers", count, len(first))
	}
}
