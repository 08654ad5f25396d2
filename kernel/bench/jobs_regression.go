package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
)

func regressionJobs() (jobs []job) {
	rows := scaled(300_000)
	for _, shape := range []struct {
		name            string
		numbers, labels int
	}{{"numbers", 20, 0}, {"numbers and labels", 5, 5}} {
		kind := fmt.Sprintf("linear%d_%d.csv", shape.numbers, shape.labels)
		tables := []table{{kind, rows, linear(shape.numbers, shape.labels)}}
		features := fmt.Sprintf("features = x0..x%d", shape.numbers+shape.labels-1)
		of := " of " + shape.name + size(rows, shape.numbers+shape.labels+2)
		jobs = append(jobs, job{
			work: "`regression`" + of, tables: tables,
			code: "r = (d | regression(y, " + features + ")).coefficients;", answer: "sum((r | head(2) | tail(1)).b)",
			peer: "scikit-learn", theirs: "regression.linear", goal: 2, judge: same("coefficient"),
		}, job{
			work: "`logistic`" + of, tables: tables,
			code: "r = (d | logistic(class, " + features + ")).coefficients;", answer: "round(sum((r | head(2) | tail(1)).b), 3)",
			peer: "scikit-learn", theirs: "regression.logistic", goal: 2, judge: same("coefficient to three decimals"),
		})
	}
	return jobs
}

// linear writes correlated numbers and columns of 2, 4, 6... labels, then a number and a class that follow from them with noise.
func linear(numbers, labels int) func(w io.Writer, rows int) {
	return func(w io.Writer, rows int) {
		for j := range numbers + labels {
			fmt.Fprintf(w, "x%d,", j)
		}
		fmt.Fprintln(w, "y,class")
		r := rand.New(rand.NewPCG(1, uint64(rows)))
		for range rows {
			common, y := r.NormFloat64(), 0.0
			for j := range numbers {
				x := r.NormFloat64() + common/2
				y += x * math.Cos(float64(j)) / 2
				fmt.Fprintf(w, "%.3f,", 10+x)
			}
			for j := range labels {
				label := r.IntN(2 * (j + 1))
				y += math.Sin(float64(j+label)) / 2
				fmt.Fprintf(w, "v%d,", label)
			}
			class := "no"
			if r.Float64() < 1/(1+math.Exp(-y)) {
				class = "yes"
			}
			fmt.Fprintf(w, "%.3f,%s\n", y+r.NormFloat64(), class)
		}
	}
}
