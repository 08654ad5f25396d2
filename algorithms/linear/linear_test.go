package linear

import (
	"math"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"hitung/data"
	_ "hitung/data/need/seeded"
)

func TestDotHasTheBitsOfThePlainLoop(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var x, y []float64
	for range 300 {
		x, y = append(x, r.NormFloat64()), append(y, r.NormFloat64())
		if fast, plain := Dot(x, y), plainDot(x, y); fast != plain {
			t.Fatalf("%d products add up to %v, and in the plain loop to %v", len(x), fast, plain)
		}
	}
}

// Whether a column is written out or tallied, and whatever it lacks, the sums are those of its terms row by row.
func TestScanAddsUpEveryRow(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		rows, r := rapid.IntRange(2, 600).Draw(rt, "rows"), rand.New(rand.NewPCG(rapid.Uint64().Draw(rt, "seed"), 0))
		var columns []*data.Column
		for _, labels := range rapid.SliceOfN(rapid.IntRange(0, 6), 1, 4).Draw(rt, "labels") {
			cells := make([]data.Datum, rows)
			for row := range cells {
				cells[row] = data.Num(float64(r.IntN(9)))
				if row > 0 && r.IntN(10) == 0 {
					cells[row] = data.Nil()
				} else if labels > 0 {
					cells[row] = data.Text(string(rune('a' + r.IntN(labels))))
				}
			}
			columns = append(columns, data.Collect("", cells...))
		}
		d, err := Code(t.Context(), columns)
		if err != nil {
			rt.Fatal(err)
		}
		origins, weight := d.Origins(), func(row int) float64 { return float64(row % 7) }
		sums, err := d.Scan(t.Context(), origins, Shape{Vectors: 1, Matrices: 1, Spare: 1}, func(b *Block) {
			for i := range b.Spare[0] {
				b.Spare[0][i] = weight(b.From + i)
			}
			b.AddVector(0, b.Spare[0])
			b.AddMatrix(0, b.Spare[0])
		})
		if err != nil {
			rt.Fatal(err)
		}
		for j, products := range sums.Matrix(0) {
			for k, got := range products {
				want := 0.0
				for row := range rows {
					want += weight(row) * (d.X(d.Terms[j], columns, row) - origins[j]) * (d.X(d.Terms[k], columns, row) - origins[k])
				}
				if math.Abs(got-want) > 1e-8 || k == 0 && math.Abs(sums.Vector(0)[j]-want) > 1e-8 {
					rt.Fatalf("terms %d and %d: got %v, want %v", j, k, got, want)
				}
			}
		}
	})
}
