package linear

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hitung/data"
	"hitung/data/work"
)

// The rows are summed in a few shares, each a block at a time so that the block's terms stay in the cache.
// A column with more than denseDummies is tallied by label, which costs the same however many it has.
const (
	mostShares   = 16
	shareRows    = 4096
	blockRows    = 256
	denseDummies = 2
)

// Origins returns where to measure each term from, so that sums of products lose no digits to a large offset.
func (d *Design) Origins() []float64 {
	origins := make([]float64, len(d.Terms))
	for j, t := range d.Terms {
		if t.Label == data.NoLabel {
			origins[j] = t.Mean
		}
	}
	return origins
}

// Measure fills dst with a term's numbers less an origin, from a training row on.
func (d *Design) Measure(dst []float64, t Term, origin float64, from int) {
	switch {
	case t.Column < 0:
		for i := range dst {
			dst[i] = 1 - origin
		}
	case t.Label != data.NoLabel:
		coding := d.Columns[t.Column]
		for i, code := range d.Features[t.Column].Codes[from:][:len(dst)] {
			is := 0
			if coding.Label(code) == t.Label {
				is = 1
			}
			dst[i] = float64(is) - origin
		}
	case d.Columns[t.Column].Missing == 0:
		copy(dst, d.Features[t.Column].Numbers[from:])
		floats.AddConst(-origin, dst)
	default:
		coding := d.Columns[t.Column]
		for i, x := range d.Features[t.Column].Numbers[from:][:len(dst)] {
			dst[i] = coding.number(x) - origin
		}
	}
}

// A Shape is how many sums of each kind a scan makes, and how many lists of a number for each row it needs as room.
type Shape struct{ Numbers, Vectors, Matrices, Spare int }

// Sums are plain numbers, vectors of Σ v x, and matrices of Σ w x x′.
type Sums struct {
	Numbers []float64

	// After the terms comes a place that takes in the rows of the reference labels, which spares a test for them.
	width             int
	vectors, matrices []float64
	all               []float64
}

func newSums(shape Shape, terms int) Sums {
	s := Sums{width: terms + 1}
	s.all = work.Make[float64](shape.Numbers + (shape.Vectors+shape.Matrices*s.width)*s.width)
	s.Numbers, s.vectors, s.matrices = s.all[:shape.Numbers], s.all[shape.Numbers:], s.all[shape.Numbers+shape.Vectors*s.width:]
	return s
}

// Vector returns one of the vectors, by term.
func (s Sums) Vector(i int) []float64 { return s.vectors[i*s.width:][:s.width-1] }

// Matrix returns the rows of one of the matrices.
func (s Sums) Matrix(i int) [][]float64 {
	halves, rows := s.matrices[i*s.width*s.width:], make([][]float64, s.width-1)
	for j := range rows {
		rows[j] = slices.Clone(halves[j*s.width:][:len(rows)])
		for k := range rows {
			if k != j { // each pair was added up on one side of the diagonal
				rows[j][k] += halves[k*s.width+j]
			}
		}
	}
	return rows
}

// A Block is the training rows from From up to To, with the sums that they go into.
type Block struct {
	From, To int
	Spare    [][]float64
	Sums

	layout
	x        [][]float64 // of each dense term
	places   [][]int32   // for each tallied column, the term that is 1 in each row
	weighted []float64
	b        []float64
}

// A layout divides the terms into those that are written out for each row and those that are tallied.
type layout struct {
	dense   []int
	tallied []tally
}

type tally struct {
	column int
	termOf []int32 // by a cell's code, plus 1 for the sake of a missing one
}

func (d *Design) layout() (l layout) {
	byColumn := make([][]int, len(d.Columns)+1)
	for j, t := range d.Terms {
		byColumn[t.Column+1] = append(byColumn[t.Column+1], j)
	}
	for _, own := range byColumn {
		if len(own) <= denseDummies {
			l.dense = append(l.dense, own...)
			continue
		}
		t := tally{column: d.Terms[own[0]].Column}
		t.termOf = slices.Repeat([]int32{int32(len(d.Terms))}, len(d.Features[t.column].Labels)+1)
		for _, j := range own {
			t.termOf[d.Terms[j].Label+1] = int32(j)
		}
		t.termOf[0] = t.termOf[d.Columns[t.column].Mode+1]
		l.tallied = append(l.tallied, t)
	}
	return l
}

// Scan has add take in each block of the training rows, whose terms are measured from the origins. That of a dummy must be 0.
// Several blocks may be taken at once.
func (d *Design) Scan(ctx context.Context, origins []float64, shape Shape, add func(*Block)) (Sums, error) {
	l, shares := d.layout(), make([]Sums, min(mostShares, 1+d.Rows/shareRows))
	ctx, meter := work.Begin(ctx, d.Rows)
	err := work.Each(ctx, len(shares), func(i int) error {
		shares[i] = newSums(shape, len(d.Terms))
		b := &Block{Sums: shares[i], layout: l, weighted: make([]float64, blockRows), b: make([]float64, len(d.Terms)+1)}
		b.Spare, b.x, b.places = grid[float64](shape.Spare), grid[float64](len(l.dense)), grid[int32](len(l.tallied))
		for from, to := i*d.Rows/len(shares), (i+1)*d.Rows/len(shares); from < to && ctx.Err() == nil; from += blockRows {
			b.From, b.To = from, min(from+blockRows, to)
			d.load(b, origins)
			add(b)
			meter.Add(b.To - b.From)
		}
		return nil
	})
	if err != nil {
		return Sums{}, err
	}
	for _, share := range shares[1:] {
		floats.Add(shares[0].all, share.all)
	}
	return shares[0], nil
}

func grid[T float64 | int32](lines int) [][]T {
	return slices.Collect(slices.Chunk(make([]T, lines*blockRows), blockRows))
}

func (d *Design) load(b *Block, origins []float64) {
	rows := b.To - b.From
	b.weighted = b.weighted[:rows]
	for i := range b.Spare {
		b.Spare[i] = b.Spare[i][:rows]
	}
	for i, j := range b.dense {
		b.x[i] = b.x[i][:rows]
		d.Measure(b.x[i], d.Terms[j], origins[j], b.From)
	}
	for i, t := range b.tallied {
		places := b.places[i][:rows]
		for row, code := range d.Features[t.column].Codes[b.From:b.To] {
			places[row] = t.termOf[code+1]
		}
		b.places[i] = places
	}
}

// Combine puts Σ coefficient × x of each row in z.
func (b *Block) Combine(z, coefficients []float64) {
	clear(z)
	for i, j := range b.dense {
		AddScaled(z, coefficients[j], b.x[i])
	}
	copy(b.b, coefficients)
	for _, places := range b.places {
		for row, j := range places {
			z[row] += b.b[j]
		}
	}
}

// AddVector adds Σ v x to one of the vectors.
func (b *Block) AddVector(i int, v []float64) { b.addProducts(b.vectors[i*b.width:], v, len(b.dense)) }

// addProducts adds Σ v x to sums, for the first few dense terms and all that are tallied.
func (b *Block) addProducts(sums, v []float64, dense int) {
	for i, j := range b.dense[:dense] {
		sums[j] += Dot(v, b.x[i])
	}
	for _, places := range b.places {
		for row, j := range places {
			sums[j] += v[row]
		}
	}
}

// AddMatrix adds Σ w x x′ to one of the matrices. Nil weights are all 1.
func (b *Block) AddMatrix(i int, w []float64) {
	sums, width := b.matrices[i*b.width*b.width:], b.width
	for i, j := range b.dense {
		weighted := b.x[i]
		if w != nil {
			weighted = floats.MulTo(b.weighted, w, weighted)
		}
		b.addProducts(sums[j*width:], weighted, i+1)
	}
	if w == nil {
		w = b.x[0]
	}
	for i, places := range b.places {
		for _, others := range b.places[:i+1] {
			for row, j := range places {
				sums[int(j)*width+int(others[row])] += w[row]
			}
		}
	}
}
