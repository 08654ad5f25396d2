package distance

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	_ "hitung/data/need/seeded"
)

// awkward draws numbers of every size that a point may hold, some of them equal.
func awkward(r *rand.Rand) float64 {
	switch r.IntN(8) {
	case 0:
		return float64(r.IntN(3))
	case 1:
		return r.NormFloat64() * math.Pow(10, float64(r.IntN(420)-322))
	}
	return r.NormFloat64()
}

func drawn(n int, draw func() float64) []float64 {
	cells := make([]float64, n)
	for i := range cells {
		cells[i] = draw()
	}
	return cells
}

func blocksOf(points Points) Blocks {
	b := NewBlocks(points.Len(), points.Width)
	b.Fill(points)
	return b
}

func sameBits(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

// The loop that this processor uses, and the plain one, give the bits of one sum worked out alone.
func TestLoopsAgreeToTheBit(t *testing.T) {
	definitions := map[Term]func(x, z float64) float64{
		Squared:  func(x, z float64) float64 { return float64((x - z) * (x - z)) },
		Absolute: func(x, z float64) float64 { return math.Abs(x - z) },
		Product:  func(x, z float64) float64 { return float64(x * z) },
		Unlike:   func(x, z float64) float64 { return map[bool]float64{true: 1}[x != z] },
	}
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
		count, width, term := 1+r.IntN(70), 1+r.IntN(40), Term(r.IntN(len(definitions)))
		draw := func() float64 { return awkward(r) }
		if term == Unlike {
			draw = func() float64 { return []float64{0, 1, 2, math.NaN()}[r.IntN(4)] }
		}
		points, slot := Points{width, drawn(count*width, draw)}, r.IntN(width)
		p, start := drawn(1+r.IntN(width-slot), draw), drawn(Padded(count)+1, r.NormFloat64)
		best, plain, blocks := slices.Clone(start), slices.Clone(start), blocksOf(points)
		blocks.Add(best[:Padded(count)], p, slot, term)
		addPlain(plain[:Padded(count)], p, blocks.columns[slot:], width, term)
		for i, want := range start[:count] {
			alone := 0.0
			for j, x := range p {
				t := definitions[term](x, points.At(i)[slot+j])
				want, alone = want+t, alone+t
			}
			if term == Unlike {
				want = start[i] + alone
			}
			if !sameBits(best[i], want) || !sameBits(plain[i], want) {
				t.Fatalf("term %d, point %d: got %v and %v, want %v", term, i, best[i], plain[i], want)
			}
		}
		if last := len(start) - 1; best[last] != start[last] {
			t.Fatal("the loop wrote past its sums")
		}
	})
}

func TestSumsAreThoseOfEachPair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 2))
		count, width := 1+r.IntN(200), 1+r.IntN(12)
		s := &Space{Metric: Metric(r.IntN(2)), Labels: r.IntN(width + 1)}
		points, sums := Points{width, drawn(count*width, func() float64 { return awkward(r) })}, drawn(Padded(count), r.Float64)
		p, order, blocks := points.At(r.IntN(count)), r.Perm(count), NewBlocks(count, width)
		blocks.Gather(points, order)
		s.Sums(sums, p, blocks)
		for i, got := range sums[:count] {
			if want := s.Sum(p, points.At(order[i])); !sameBits(got, want) {
				t.Fatalf("point %d: got %v, want %v", i, got, want)
			}
		}
	})
}

// Both loops rank as a sort of the sums does, when sums that differ only in their last ten bits go by position.
func TestLoopsRankAlike(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 4))
		count, width, s := 1+r.IntN(1<<r.IntN(11)), 1+r.IntN(20), &Space{Metric: Metric(r.IntN(2))}
		draw := func() float64 { return awkward(r) }
		points, rows := Points{width, drawn(50*width, draw)}, make([]int32, r.IntN(40))
		for i := range rows {
			rows[i] = r.Int32N(50)
		}
		ranker, best, plain := s.Ranker(Points{width, drawn(count*width, draw)}), make([]Ranked, len(rows)+1), make([]Ranked, len(rows)+1)
		ranker.Rank(best, points, rows)
		ranker.rankPlain(plain, points.Cells, rows)
		if !slices.Equal(best, plain) {
			t.Fatalf("got %v and %v", best, plain)
		}
		for i, row := range rows {
			var sums []float64
			for c := range count {
				sums = append(sums, math.Float64frombits(math.Float64bits(s.Sum(points.At(int(row)), ranker.At(c)))>>10<<10))
			}
			nearest := slices.Index(sums, slices.Min(sums))
			slices.Sort(sums)
			least, next := best[i].Sums()
			if int(best[i].Nearest()) != nearest || least != sums[0] || count > 1 && next != sums[1] || next < least {
				t.Fatalf("row %d: got %d, %v and %v, want %d and %v", row, best[i].Nearest(), least, next, nearest, sums)
			}
		}
	})
}

// Axes are filled to every degree, and a point lists them in any order.
func TestIndexAgreesWithWholePoints(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 3))
		count, width := 1+r.IntN(50), 1+r.IntN(12)
		shares, whole, listed := drawn(width, r.Float64), Points{width, make([]float64, count*width)}, make([][]Coordinate, count)
		for i := range listed {
			axes := r.Perm(width)
			if i%2 == 0 {
				slices.Sort(axes)
			}
			for _, axis := range axes {
				if r.Float64() < shares[axis] {
					whole.At(i)[axis] = r.NormFloat64()
					listed[i] = append(listed[i], Coordinate{axis, whole.At(i)[axis]})
				}
			}
		}
		x, from := NewIndex(count, width, func(i int) []Coordinate { return listed[i] }), r.IntN(count)
		products, squares := x.NewRow(), x.NewRow()
		x.Products(products, listed[from])
		x.Squares(squares, listed[from])
		for i := range count {
			product := 0.0
			for _, c := range listed[from] {
				product += float64(c.Value * whole.At(i)[c.Axis])
			}
			if square := new(Space).Sum(whole.At(from), whole.At(i)); products[i] != product || math.Abs(squares[i]-square) > 1e-12 || squares[i] < 0 {
				t.Fatalf("point %d: got %v and %v, want %v and %v", i, products[i], squares[i], product, square)
			}
		}
	})
}
