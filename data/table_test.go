package data

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"
	"time"
)

func TestGroupsInParallelAreThoseOfTheKeysWrittenOut(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for round := range 200 {
		rows := r.IntN(600)
		if round < 4 {
			rows += 70_000
		}
		keys, written := make([]*Column, round%4), make([]string, rows)
		for i := range keys {
			numbers, values := make([]float64, rows), 1+r.IntN([]int{3, 30, 900}[r.IntN(3)])
			for row := range numbers {
				numbers[row] = []float64{math.NaN(), float64(r.IntN(values)) / 4, float64(r.IntN(values) << 32)}[r.IntN(3)]
				written[row] += strconv.FormatFloat(numbers[row], 'g', -1, 64) + "|"
			}
			keys[i] = Numbers("", numbers)
			if round >= 4 && r.IntN(2) == 0 {
				keys[i] = keys[i].AsLabels()
			}
		}
		seen := map[string]int32{}
		group, count := Groups(rows, keys...)
		members := Members(group, count)
		for row, key := range written {
			if _, ok := seen[key]; !ok {
				seen[key] = int32(len(seen))
			}
			if group[row] != seen[key] || members[group[row]][0] != row {
				t.Fatalf("row %d, %q, is in group %d, want %d", row, key, group[row], seen[key])
			}
			members[group[row]] = members[group[row]][1:]
		}
		if rows > 0 && count != len(seen) {
			t.Fatalf("%d groups, want %d", count, len(seen))
		}
	}
}

func TestTidyListsLabelsAsTheyAppear(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		unused := make([]string, 50*r.IntN(2))
		c, cells := &Column{Kind: Label, Labels: append([]string{"a", "b", "c"}, unused...)}, make([]string, r.IntN(6))
		for row := range cells {
			c.Codes = append(c.Codes, r.Int32N(4)-1)
			cells[row] = c.At(row).String()
		}
		if got, want := c.Tidy(), Labels("", cells); !slices.Equal(got.Codes, want.Codes) || !slices.Equal(got.Labels, want.Labels) {
			t.Fatalf("%q became %v of %q", cells, got.Codes, got.Labels)
		}
	}
}

func TestMagnitudeIsThatOfTheLogarithm(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for range 100_000 {
		size := math.Pow10(r.IntN(80)-40) * (1 + math.Ldexp(r.Float64()-0.3, 1-r.IntN(55)))
		if got, want := magnitude(size), int(math.Floor(math.Log10(size))); got != want {
			t.Fatalf("that of %v is %d, want %d", size, got, want)
		}
	}
}

// Stack keeps an index of its labels. It must find them as CodesIn does, which goes through them all.
func TestStackMatchesLabelsAsCodesInDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	for range 2000 {
		pieces := make([]*Column, 1+r.IntN(4))
		for i := range pieces {
			d := Dictionary{MatchCase: r.IntN(2) == 0}
			pieces[i] = &Column{Kind: Label, Declared: d.MatchCase}
			for range 1 + r.IntN(4) {
				pieces[i].Codes = append(pieces[i].Codes, d.Code([]string{"ya", "Ya", "YA", "é", "É", "tidak"}[r.IntN(6)]))
			}
			pieces[i].Labels = d.Labels
		}
		want := &Column{Kind: Label, Declared: pieces[0].Declared, Labels: slices.Clone(pieces[0].Labels)}
		for _, piece := range pieces {
			codes := piece.CodesIn(want)
			for i := range codes {
				if codes[i] == NoLabel {
					codes[i], want.Labels = int32(len(want.Labels)), append(want.Labels, piece.Labels[i])
				}
			}
			want.Codes = append(want.Codes, piece.Renumber(codes, nil).Codes...)
		}
		if got := Stack(pieces...); !slices.Equal(got.Codes, want.Codes) || !slices.Equal(got.Labels, want.Labels) {
			t.Fatalf("got %v of %q, want %v of %q", got.Codes, got.Labels, want.Codes, want.Labels)
		}
	}
}

func TestDatesAreWrittenAndReadAsPackageTimeDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	for range 5000 {
		moment, layout := time.Date(1+r.IntN(9999), 1, 1+r.IntN(365), 0, 0, 0, 0, time.UTC), time.DateOnly
		if r.IntN(2) == 0 {
			moment, layout = moment.Add(time.Duration(1+r.IntN(SecondsADay-1))*time.Second), time.DateTime
		}
		if d := Date(moment); d.Label != moment.Format(layout) || !d.Time().Equal(moment) {
			t.Fatalf("%v is written %q, and read as %v", moment, d.Label, d.Time())
		}
	}
}

func TestIndexFindsColumnsOfAWideTableInAnyOrder(t *testing.T) {
	table := &Table{}
	for j := range 300 {
		table.Columns = append(table.Columns, Numbers(strconv.Itoa(j), nil))
	}
	for _, j := range rand.New(rand.NewPCG(13, 14)).Perm(400) {
		want := j
		if j >= len(table.Columns) {
			want = -1
		}
		if got := table.Index(strconv.Itoa(j)); got != want {
			t.Fatalf("column %d is at %d", j, got)
		}
	}
}
