package svm

import "math"

// The exponential is most of the work of an RBF machine. The last bit of math.Exp differs between processors, which can
// send training down another path, and a call for each number is slower than the loop here.

const (
	stepBits = 8
	steps    = 1 << stepBits // in each doubling
)

// powers[j] is 2^(j/steps). It is made of square roots, which every processor rounds alike.
var powers = func() (powers [steps]float64) {
	powers[0] = 1
	for root, bit := math.Sqrt2, steps/2; bit > 0; root, bit = math.Sqrt(root), bit/2 {
		for j := 0; j < steps; j += 2 * bit {
			powers[j+bit] = powers[j] * root
		}
	}
	return powers
}()

// exponentials sets out[i] to exp(factor × squares[i]), to within 1e-15 of its size. No product may be positive.
// With x = k ln 2 / steps + r, that is 2^(k/steps) exp(r), and r is so small that five terms of the series do.
// The conversions keep a product from being fused with a sum.
func exponentials(out, squares []float64, factor float64) {
	const (
		least    = -708    // below it, the result would not be a normal number
		rounding = 3 << 51 // added to a number, it leaves the nearest whole one in the last bits
		ln2High  = 0x1.62e42fp-1
		ln2Low   = math.Ln2 - ln2High
		mantissa = 52
	)
	out = out[:len(squares)]
	for i, square := range squares {
		x := float64(factor * square)
		if x < least {
			out[i] = 0
			continue
		}
		shifted := float64(x*(steps/math.Ln2)) + rounding
		k, bits := shifted-rounding, math.Float64bits(shifted)
		r := x - float64(k*(ln2High/steps)) - float64(k*(ln2Low/steps))
		rr := float64(r * r)
		series := r + float64(rr*(0.5+float64(r*(1.0/6))+float64(rr*(1.0/24))))
		power := math.Float64frombits(math.Float64bits(powers[bits%steps]) + bits>>stepBits<<mantissa)
		out[i] = power + float64(power*series)
	}
}
