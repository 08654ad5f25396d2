package svm

import "math"

// A round is a run of steps. It leaves out the rows that rest at a bound and are in no hurry to leave it.
type round struct {
	*solver
	active      []candidate
	up          *candidate // the first with the greatest F among those that can rise
	top, bottom float64    // that F, and the least among those that can fall
}

// A candidate is a row that takes part in a round, with its own running F.
type candidate struct {
	f, self float64
	row     int

	// These are 0, or an infinity that puts F out of the running when it is added.
	// A test of the bounds in their place is a branch that the processor guesses wrongly.
	toRise, toFall float64
}

func (c *candidate) follow(v *variable) {
	c.toRise, c.toFall = 0, 0
	if !v.canRise() {
		c.toRise = math.Inf(-1)
	}
	if !v.canFall() {
		c.toFall = math.Inf(1)
	}
}

// begin chooses the candidates, given the extremes of F.
func (r *round) begin(top, bottom float64) {
	r.active = r.active[:0]
	for i, f := range r.f {
		if v := &r.rows[i]; v.canRise() && f >= bottom || v.canFall() && f <= top {
			c := candidate{f: f, self: v.self, row: i}
			c.follow(v)
			r.active = append(r.active, c)
		}
	}
	r.shift(0, r.f, r.f) // which changes no F
}

// shift updates F after a step between two rows of the kernel, and finds its extremes.
func (r *round) shift(size float64, upRow, downRow []float64) {
	active, up, top, bottom := r.active, 0, math.Inf(-1), math.Inf(1)
	downRow = downRow[:len(upRow)]
	for n := range active {
		c := &active[n]
		f := c.f - float64(size*(upRow[c.row]-downRow[c.row]))
		c.f = f
		if f+c.toRise > top {
			up, top = n, f
		}
		if f+c.toFall < bottom {
			bottom = f
		}
	}
	r.up, r.top, r.bottom = &active[up], top, bottom
}

// partner returns the first candidate that gains most from a step with up, whose row of the kernel is given.
func (r *round) partner(upRow []float64) (down *candidate, curvature float64) {
	active, top, self, best := r.active, r.top, r.up.self, -1.0
	for n := range active {
		c := &active[n]
		slope, bend := top-(c.f+c.toFall), self+c.self-2*upRow[c.row]
		if bend <= 0 {
			bend = flat
		}
		// The gain is slope² / bend, for a slope above 0. One product rules out nearly all, and spares the division.
		if slope*math.Abs(slope) < best*bend || slope <= 0 {
			continue
		}
		if gain := slope * slope / bend; gain > best {
			down, best, curvature = c, gain, bend
		}
	}
	return down, curvature
}

// step improves the best pair, and reports whether there was one.
func (r *round) step(tolerance float64) bool {
	if r.top-r.bottom <= tolerance {
		return false
	}
	up, upRow := r.up, r.row(r.up.row)
	down, curvature := r.partner(upRow)
	rising, falling := &r.rows[up.row], &r.rows[down.row]
	size := min((up.f-down.f)/curvature, rising.high-rising.beta, falling.beta-falling.low)
	if r.watch != nil {
		r.watch(Step{I: up.row, J: down.row, FI: up.f, FJ: down.f, Curvature: curvature, Size: size})
	}
	rising.beta, falling.beta = moved(rising.beta, size, rising.high), moved(falling.beta, -size, falling.low)
	up.follow(rising)
	down.follow(falling)
	r.shift(size, upRow, r.row(down.row))
	r.steps++
	return true
}
