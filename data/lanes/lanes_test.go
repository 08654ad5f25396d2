package lanes

import (
	"fmt"
	"math/rand/v2"
	"testing"
)

func TestLanesAgreeWithBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		text := make([]byte, 1+random.IntN(8))
		var want, equal, within uint64
		for i := range text {
			c := byte(random.IntN(256))
			text[i], want = c, want|uint64(c)<<(8*i)
			if c == ',' {
				equal |= 1 << i
			}
			if 'A' <= c && c <= 'Z' {
				within |= 1 << i
			}
		}
		w := Few(string(text))
		if w != want || len(text) == 8 && Eight(string(text)) != w || Bits(Equal(w, ',')) != equal || Bits(Within(w, 'A', 'Z')) != within {
			t.Fatalf("%q is misread", text)
		}
		if n := random.Uint64N(1e8); Decimal(Eight(fmt.Sprintf("%08d", n))^'0'*Ones) != n {
			t.Fatalf("%d is misread", n)
		}
	}
}
