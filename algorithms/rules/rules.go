package rules

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"hitung/data/work"
)

// A Rule says that a basket with one set also has another. It gives them, and their union, as positions in [Frequent.Sets].
type Rule struct{ If, Then, Both int32 }

// Confidence returns n(X ∪ Y) / n(X).
func (f *Frequent) Confidence(r Rule) float64 {
	return float64(f.Sets[r.Both].Count) / float64(f.Sets[r.If].Count)
}

// Lift returns the confidence over the support of Y among n baskets.
func (f *Frequent) Lift(r Rule, n int) float64 {
	return float64(f.Sets[r.Both].Count*n) / float64(f.Sets[r.If].Count*f.Sets[r.Then].Count)
}

// Splits returns the number of ways to make a rule of a frequent set.
func (f *Frequent) Splits() (splits int) {
	for _, s := range f.Sets {
		splits += 1<<len(s.Items) - 2
	}
	return splits
}

// Rules returns the rules that reach a confidence: the surest first, then the commonest, then those of the highest lift.
func (f *Frequent) Rules(ctx context.Context, confidence float64) ([]Rule, error) {
	found, err := f.rules(ctx, confidence)
	count := func(set int32) int { return f.Sets[set].Count }
	slices.SortFunc(found, func(a, b Rule) int {
		if surer := count(b.Both)*count(a.If) - count(a.Both)*count(b.If); surer != 0 {
			return surer
		}
		return cmp.Or(count(b.Both)-count(a.Both), count(a.Then)-count(b.Then), int(a.If-b.If), int(a.Then-b.Then))
	})
	return found, err
}

func (f *Frequent) rules(ctx context.Context, confidence float64) ([]Rule, error) {
	const setsPerTask = 256
	rules, found := &quota{most: MaxRules, past: ErrRules}, make([][]Rule, (len(f.Sets)+setsPerTask-1)/setsPerTask)
	err := work.Each(ctx, len(found), func(task int) error {
		for set := task * setsPerTask; set < min((task+1)*setsPerTask, len(f.Sets)); set++ {
			before := len(found[task])
			found[task] = f.AppendRules(found[task], set, confidence)
			if err := rules.take(len(found[task]) - before); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(found...), nil
}

// AppendRules appends the rules that split the set at a position and reach a confidence.
// Moving an item from X to Y never raises the confidence, so a rule that fails is not split further.
func (f *Frequent) AppendRules(rules []Rule, set int, confidence float64) []Rule {
	both := f.Sets[set]
	size := len(both.Items)
	part := make([]int32, 0, size)
	find := func(mask int) int32 {
		part = part[:0]
		for i, item := range both.Items {
			if mask>>i&1 == 1 {
				part = append(part, item)
			}
		}
		return int32(f.Find(part))
	}
	var move func(left, below int)
	move = func(left, below int) {
		for i := below - 1; i >= 0 && left != 1<<i; i-- {
			fewer := left &^ (1 << i)
			if x := find(fewer); Reaches(both.Count, f.Sets[x].Count, confidence) {
				rules = append(rules, Rule{If: x, Then: find(^fewer), Both: int32(set)})
				move(fewer, i)
			}
		}
	}
	move(1<<size-1, size)
	return rules
}

// Workable is a support at which the sets and the rules are within their limits, and how many there then are.
type Workable struct {
	Support     float64
	Sets, Rules int
}

// LowWorkable returns a low round support that works, given a least count that does not. It is zero if none does.
// It comes down from 100% while that is quick, which it is until the sets reach a tenth of their limit.
func LowWorkable(ctx context.Context, b *Baskets, failed int, confidence float64) (lowest Workable, err error) {
	ctx, _ = work.Begin(ctx, 0)
	tried := 0
	for step := 0; ; step++ {
		support := roundSupport(step)
		least := Least(support, b.Len())
		if least <= failed || lowest.Sets > MaxSets/10 {
			return lowest, nil
		}
		if least == tried {
			continue
		}
		var rules []Rule
		f, err := Quicker(ctx, b, least)
		if err == nil {
			rules, err = f.rules(ctx, confidence)
		}
		if errors.Is(err, ErrSets) || errors.Is(err, ErrRules) {
			return lowest, nil
		} else if err != nil {
			return Workable{}, err
		}
		lowest, tried = Workable{support, len(f.Sets), len(rules)}, least
	}
}

// roundSupport returns, for each step from 0, one of 1, 0.9, 0.8, ..., 0.1, 0.09, 0.08, ...
func roundSupport(step int) float64 {
	unit := 10.0
	for ; step > 9; step -= 9 {
		unit *= 10
	}
	return float64(10-step) / unit
}
