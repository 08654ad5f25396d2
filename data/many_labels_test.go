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
