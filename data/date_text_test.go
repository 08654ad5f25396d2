package data

import (
	"math/rand/v2"
	"testing"
	"time"
)

func TestISODateAgreesWithPackageTime(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50000 {
		layout := []string{time.DateOnly, time.DateTime}[random.IntN(2)]
		text := []byte(time.Unix(random.Int64N(40000)*SecondsADay+random.Int64N(2)*random.Int64N(SecondsADay), 0).UTC().Format(layout))
		text[random.IntN(len(text))] = "0123456789-:/T"[random.IntN(14)]
		want := Nil()
		if moment, err := time.Parse(layout, string(text)); err == nil {
			want = Date(moment)
		}
		if got := ISODate(string(text)); got.Missing != want.Missing || got.Label != want.Label {
			t.Fatalf("%s is %q, want %q", text, got.Label, want.Label)
		}
	}
}
