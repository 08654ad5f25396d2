package distance

import "math"

// addPlain is [Blocks.Add] in Go, for blocks that start stride columns apart. Each term has a
// loop of its own, since the compiler would not inline a term that was passed as a function.
//
// Those of numbers take half a block at once, as one sum alone would wait on each of its additions. The check of
// bounds in their middle stops the compiler from loading all eight cells first, for which it lacks registers.
// Products are rounded before they are added, so that processors that could fuse the two give the same bits.
func addPlain(sums, p []float64, columns [][Block]float64, stride int, term Term) {
	switch term {
	case Squared:
		addSquared(sums, p, columns, stride)
	case Absolute:
		addAbsolute(sums, p, columns, stride)
	case Unlike:
		addUnlike(sums, p, columns, stride)
	case Product:
		addProduct(sums, p, columns, stride)
	}
}

const half = Block / 2

func addSquared(sums, p []float64, columns [][Block]float64, stride int) {
	for i := uint(0); i < uint(len(sums)); i += half {
		block, lane, s := columns[i/Block*uint(stride):], i&half, (*[half]float64)(sums[i:])
		a, b, c, d, e, f, g, h := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for j, first := 0, block[:len(p)]; j < len(p); j++ {
			x, z := p[j], (*[half]float64)(first[j][lane:lane+half])
			a, b, c, d = a+square(z[0]-x), b+square(z[1]-x), c+square(z[2]-x), d+square(z[3]-x)
			_ = block[j]
			e, f, g, h = e+square(z[4]-x), f+square(z[5]-x), g+square(z[6]-x), h+square(z[7]-x)
		}
		s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7] = a, b, c, d, e, f, g, h
	}
}

func addAbsolute(sums, p []float64, columns [][Block]float64, stride int) {
	for i := uint(0); i < uint(len(sums)); i += half {
		block, lane, s := columns[i/Block*uint(stride):], i&half, (*[half]float64)(sums[i:])
		a, b, c, d, e, f, g, h := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for j, first := 0, block[:len(p)]; j < len(p); j++ {
			x, z := p[j], (*[half]float64)(first[j][lane:lane+half])
			a, b, c, d = a+math.Abs(z[0]-x), b+math.Abs(z[1]-x), c+math.Abs(z[2]-x), d+math.Abs(z[3]-x)
			_ = block[j]
			e, f, g, h = e+math.Abs(z[4]-x), f+math.Abs(z[5]-x), g+math.Abs(z[6]-x), h+math.Abs(z[7]-x)
		}
		s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7] = a, b, c, d, e, f, g, h
	}
}

func addUnlike(sums, p []float64, columns [][Block]float64, stride int) {
	const quarter = Block / 4
	for i := uint(0); i < uint(len(sums)); i += quarter {
		block, lane, s := columns[i/Block*uint(stride):][:len(p)], i&(Block-quarter), (*[quarter]float64)(sums[i:])
		var a, b, c, d int
		for j, x := range p {
			z := (*[quarter]float64)(block[j][lane : lane+quarter])
			a, b, c, d = a+unlike(z[0], x), b+unlike(z[1], x), c+unlike(z[2], x), d+unlike(z[3], x)
		}
		s[0], s[1], s[2], s[3] = s[0]+float64(a), s[1]+float64(b), s[2]+float64(c), s[3]+float64(d)
	}
}

func addProduct(sums, p []float64, columns [][Block]float64, stride int) {
	for i := uint(0); i < uint(len(sums)); i += half {
		block, lane, s := columns[i/Block*uint(stride):], i&half, (*[half]float64)(sums[i:])
		a, b, c, d, e, f, g, h := s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7]
		for j, first := 0, block[:len(p)]; j < len(p); j++ {
			x, z := p[j], (*[half]float64)(first[j][lane:lane+half])
			a, b, c, d = a+float64(z[0]*x), b+float64(z[1]*x), c+float64(z[2]*x), d+float64(z[3]*x)
			_ = block[j]
			e, f, g, h = e+float64(z[4]*x), f+float64(z[5]*x), g+float64(z[6]*x), h+float64(z[7]*x)
		}
		s[0], s[1], s[2], s[3], s[4], s[5], s[6], s[7] = a, b, c, d, e, f, g, h
	}
}

func square(x float64) float64 { return float64(x * x) }

func unlike(x, z float64) int {
	if x != z {
		return 1
	}
	return 0
}
