package data

import (
	"cmp"
	"math"
)

// A float64 holds few decimals exactly, so 0.1 + 0.2 is not 0.3 as it is on paper.
// Two rules overlook such noise. [Same] and [Order] are for the user's values, which
// have been through a few operations at most. [Equal] and [Compare] are for a method's
// scores, such as gains and distances, whose long calculations gather more of it.

// Tolerance is the share of its size by which a score below 1 may be off, and the amount for a larger one.
const Tolerance = 1e-9

const (
	valueNoise = 1e-13 // the share of its size by which a value may be off
	unseen     = 1e-5  // less than the default decimals show, and far less than a cent
	lastDigit  = 1e-15 // numbers of 15 digits differ by more than this share
	sumNoise   = 1e-14 // the share by which a sum of many terms may be off
	mostSlack  = 0.25  // keeps whole numbers apart, however long
)

// ValueSlack returns how far a value of the given size may be from one that is the [Same].
func ValueSlack(size float64) float64 {
	return min(max(min(size*valueNoise, unseen), size*lastDigit), mostSlack)
}

// ScoreSlack returns how far a score of the given size may be from one that is [Equal].
func ScoreSlack(size float64) float64 {
	return min(max(min(size, 1)*Tolerance, size*sumNoise), mostSlack)
}

// Same reports whether two values are one number on paper.
func Same(a, b float64) bool {
	d := math.Abs(a - b)
	return a == b || d <= mostSlack && d <= math.Abs(a)*2*valueNoise && d <= ValueSlack(max(math.Abs(a), math.Abs(b)))
}

// Order returns -1, 0 or 1 as the value a is below, the [Same] as or above b.
func Order(a, b float64) int {
	if Same(a, b) {
		return 0
	}
	return cmp.Compare(a, b)
}

// Equal reports whether two scores tie.
func Equal(a, b float64) bool {
	d := math.Abs(a - b)
	return a == b || d <= math.Abs(a)*2*Tolerance && d <= ScoreSlack(max(math.Abs(a), math.Abs(b)))
}

// Compare returns -1, 0 or 1 as the score a is below, [Equal] to or above b.
func Compare(a, b float64) int {
	if Equal(a, b) {
		return 0
	}
	return cmp.Compare(a, b)
}

// Floor is math.Floor, except that a whole number on paper stays that number.
func Floor(x float64) float64 {
	if IsWhole(x) {
		return x
	}
	if whole := math.Round(x); Same(x, whole) {
		return whole
	}
	return math.Floor(x)
}

// Settle returns 0 for a sum that is only the rounding noise left when terms
// as large as scale cancel, as in 0.1 + 0.2 - 0.3, and otherwise the sum.
func Settle(sum, scale float64) float64 {
	a, size := math.Abs(sum), math.Abs(scale)
	if a <= sumNoise*size && (a <= unseen || a <= lastDigit*size && a <= mostSlack) {
		return 0
	}
	return sum
}

// deepCancelling is how many times smaller than its terms a sum must be for their noise to matter in it.
const deepCancelling = 16

// Net is [Settle] for values. It also takes the noise of the terms out of what
// is left of them, so that 2000000000.1 - 2000000000 is 0.1 and not 0.0999999.
func Net(sum, scale float64) float64 {
	if math.Abs(sum)*deepCancelling < math.Abs(scale) {
		return onPaper(sum, math.Abs(scale))
	}
	return sum
}

// onPaper returns the number that terms of 15 digits and the given size leave, if sum is that but for their noise.
func onPaper(sum, size float64) float64 {
	sum = Settle(sum, size)
	if IsWhole(sum) {
		return sum
	}
	decimals := sureDigits - 1 - magnitude(size)
	if decimals < 1 {
		return sum
	}
	unit := math.Pow10(decimals)
	if short := math.Round(sum*unit) / unit; math.Abs(short-sum) <= size*lastDigit {
		return short
	}
	return sum
}

// magnitude returns the whole part of the logarithm of a size to base 10. Only next to a power of ten does it take one.
func magnitude(size float64) int {
	const log10Of2, near = 1233, 1 + 1e-9 // in 4096ths; far more than the logarithm is off by
	guess := (int(math.Float64bits(size)>>52) - 1023) * log10Of2 >> 12
	for m := guess; m <= guess+1 && -30 < m && m < 30; m++ {
		if math.Pow10(m)*near < size && size*near < math.Pow10(m+1) {
			return m
		}
	}
	return int(math.Floor(math.Log10(size)))
}
