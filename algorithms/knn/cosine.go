package knn

import (
	"context"
	"math"

	"hitung/algorithms/distance"
	"hitung/data"
	"hitung/data/work"
)

// A Vector lists its coordinates, each axis at most once. Those left out are 0.
type Vector []distance.Coordinate

// Length returns √Σx².
func (v Vector) Length() float64 {
	sum := 0.0
	for _, c := range v {
		sum += float64(c.Value * c.Value)
	}
	return math.Sqrt(sum)
}

// unit returns the vector scaled to length 1, or an empty one if its length is 0. It overwrites room.
func (v Vector) unit(room Vector) Vector {
	room = room[:0]
	if length := v.Length(); length > 0 {
		for _, c := range v {
			room = append(room, distance.Coordinate{Axis: c.Axis, Value: c.Value / length})
		}
	}
	return room
}

// An Index finds neighbours by the cosine distance, 1 − a·b / (|a| |b|). A vector of length 0 is at distance 1 from all.
type Index struct {
	voters []int
	units  *distance.Index // their vectors, scaled to length 1
}

// NewIndex indexes the vectors of the model's voters.
func (m *Model) NewIndex(ctx context.Context, dimensions int, vector func(row int) Vector) (*Index, error) {
	var room Vector
	units := distance.NewIndex(len(m.Voters), dimensions, func(i int) []distance.Coordinate {
		if ctx.Err() != nil {
			return nil
		}
		room = vector(m.Voters[i]).unit(room)
		return room
	})
	return &Index{m.Voters, units}, ctx.Err()
}

// Nearest is [Model.Nearest] for n vectors.
func (x *Index) Nearest(ctx context.Context, n int, vector func(i int) Vector, count int, visit func(i int, nearest []Neighbour)) error {
	count = min(count, len(x.voters))
	ctx, meter := work.Begin(ctx, n)
	return work.Blocks(ctx, n, 64, func(lo, hi int) {
		cosines, unit := x.units.NewRow(), Vector(nil)
		for i := lo; i < hi && ctx.Err() == nil; i++ {
			unit = vector(i).unit(unit)
			x.units.Products(cosines, unit)
			visit(i, x.highest(cosines, count))
		}
		meter.Add(hi - lo)
	})
}

// highest ranks the candidates whenever they are twice as many as are wanted. A later voter must then beat the last of those kept.
func (x *Index) highest(cosines []float64, count int) (nearest []Neighbour) {
	least := math.Inf(-1)
	for i, cosine := range cosines {
		if cosine <= least {
			continue
		}
		nearest = append(nearest, Neighbour{x.voters[i], data.Settle(1-cosine, 1)})
		if len(nearest) == 2*count {
			rank(nearest)
			nearest = nearest[:count]
			least = 1 - nearest[count-1].Distance
		}
	}
	rank(nearest)
	return nearest[:count]
}
