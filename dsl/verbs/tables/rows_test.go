package tables

import (
	"bytes"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"hitung/data"
)

func TestAlphabeticalInParallelAgreesWithComparing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	starts := []string{"", "A", "a", "é", "Kota ", "0", strings.Repeat("sama ", 20)}
	labels := make([]string, 9000)
	for i := range labels {
		labels[i] = starts[r.IntN(len(starts))] + strconv.Itoa(r.IntN(1+r.IntN(900))) + starts[r.IntN(4)]
	}
	collator, buffer := collate.New(language.Und, collate.Numeric), &collate.Buffer{}
	var keys [][]byte
	for _, label := range labels {
		keys = append(keys, collator.KeyFromString(buffer, label))
	}
	want := data.Sequence(len(labels))
	slices.SortStableFunc(want, func(a, b int) int { return bytes.Compare(keys[a], keys[b]) })
	if !slices.Equal(alphabetical(labels), want) {
		t.Error("the labels are in another order")
	}
}

func TestMatchesAreThoseOfEveryPairTried(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	random := func() *data.Table {
		labels := make([]string, r.IntN(9))
		numbers := make([]float64, len(labels))
		for row := range labels {
			labels[row], numbers[row] = []string{"", "a", "A", "b", "c"}[r.IntN(5)], []float64{math.NaN(), 1, 2, 2, 0.5}[r.IntN(5)]
		}
		return data.NewTable(data.Labels("k", labels), data.Numbers("n", numbers))
	}
	for range 2000 {
		ours, theirs, by, keeps := random(), random(), [][]string{{"k"}, {"n"}, {"n", "k"}}[r.IntN(3)], r.IntN(2) == 0
		var wantLeft, wantRight []int
		unmatched, used := 0, map[int]bool{}
		for row := range ours.Rows {
			before := len(wantLeft)
			for other := range theirs.Rows {
				differs := func(name string) bool {
					cell := ours.Column(name).At(row)
					return cell.Missing || !strings.EqualFold(cell.String(), theirs.Column(name).At(other).String())
				}
				if !slices.ContainsFunc(by, differs) {
					wantLeft, wantRight, used[other] = append(wantLeft, row), append(wantRight, other), true
				}
			}
			if len(wantLeft) == before {
				unmatched++
			}
			if len(wantLeft) == before && keeps {
				wantLeft, wantRight = append(wantLeft, row), append(wantRight, -1)
			}
		}
		m, err := matchRows(ours, theirs, by)
		if err != nil {
			t.Fatal(err)
		}
		account := accountOf(m, theirs.Rows)
		left, right := m.pairs(ours.Rows-account.Repeated+account.Copies, keeps)
		if !slices.Equal(left, wantLeft) || !slices.Equal(right, wantRight) {
			t.Fatalf("got %v beside %v, want %v beside %v", left, right, wantLeft, wantRight)
		}
		if account.Unmatched != unmatched || account.Unused != theirs.Rows-len(used) {
			t.Fatalf("got %+v, want %d unmatched and %d used", account, unmatched, len(used))
		}
	}
}
