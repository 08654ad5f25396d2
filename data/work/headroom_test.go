package work

import "testing"

func TestHeadroomShrinksToADoublingAsTheHeapGrows(t *testing.T) {
	for megabytes, want := range map[uint64]int{0: 400, 10: 400, 100: 255, 256: 100, 3000: 100} {
		if got := headroom(megabytes << 20); got != want {
			t.Errorf("%d MB may grow by %d%%, want %d%%", megabytes, got, want)
		}
	}
}
