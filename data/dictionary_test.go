package data

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestDictionaryAgreesWithAMap(t *testing.T) {
	letters := []rune("aAkK\u212aéÉ1 ") // the Kelvin sign folds to ASCII
	for _, matchCase := range []bool{false, true} {
		random, d, want := rand.New(rand.NewPCG(1, 2)), Dictionary{MatchCase: matchCase}, map[string]int32{"": NoLabel}
		var labels []string
		var codes []int32
		for i := range 30000 {
			label := []string{"", "", "Long name "}[i/10000]
			for range random.IntN(2 + 4*min(i/5000, 1)) {
				label += string(letters[random.IntN(len(letters))])
			}
			key := label
			if !matchCase {
				key = Fold(label)
			}
			if _, ok := want[key]; !ok {
				want[key] = int32(len(want) - 1)
			}
			if got := d.Code(label); got != want[key] || d.Find(label) != got {
				t.Fatalf("%q has code %d, want %d", label, got, want[key])
			}
			labels, codes = append(labels, label), append(codes, want[key])
		}
		together, got := Dictionary{MatchCase: matchCase}, make([]int32, len(labels))
		for i := 0; i < len(labels); i += 100 {
			together.Encode(got[i:], labels[i:i+100])
		}
		if !slices.Equal(got, codes) || !slices.Equal(together.Labels, d.Labels) {
			t.Error("Encode numbers the labels otherwise")
		}
	}
}
