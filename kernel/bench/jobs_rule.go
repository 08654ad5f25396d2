package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
)

func ruleJobs() (jobs []job) {
	baskets := scaled(60_000)
	for _, shape := range []struct {
		about, layout, args string
		table
		support float64
	}{
		{"a row for each item, of 500", "long", "item, by = basket", table{"purchases.csv", baskets, purchases}, 0.005},
		{"lists of about 12 of 40 items", "lists", "items", table{"lists.csv", baskets, itemLists}, 0.04},
		{"60 columns of 0 and 1", "ticks", "col(1..60)", table{"ticks.csv", baskets, itemTicks}, 0.01},
	} {
		for _, method := range []string{"apriori", "fp_growth"} {
			jobs = append(jobs, job{
				work: fmt.Sprintf("`%s`, %s baskets, %s", method, count(baskets), shape.about), tables: []table{shape.table},
				code:   fmt.Sprintf("r = (d | %s(%s, support = %v, confidence = 0.5)).rules;", method, shape.args, shape.support),
				answer: "sum(r.lift)",
				peer:   "mlxtend", theirs: fmt.Sprint("rules.", method, " ", shape.layout, " ", shape.support),
				goal: 10, judge: same("sum of lifts"),
			})
		}
	}
	return jobs
}

// shopping yields baskets of about the given size. Items with low numbers are the commoner, and half of a
// basket comes from recipes, which are sets of items that are mostly bought whole.
func shopping(baskets, items, size int, each func(basket int, items []int)) {
	r := rand.New(rand.NewPCG(3, uint64(items)))
	common := func(n int) int { return int(float64(n) * r.Float64() * r.Float64()) }
	recipes := make([][]int, items/3)
	for i := range recipes {
		for range 2 + r.IntN(4) {
			recipes[i] = append(recipes[i], r.IntN(items))
		}
	}
	for basket := range baskets {
		var bought []int
		for wanted := 1 + r.IntN(2*size); len(bought) < wanted; {
			bought = append(bought, common(items), common(items), common(items))
			for _, item := range recipes[common(len(recipes))] {
				if r.IntN(10) > 0 {
					bought = append(bought, item)
				}
			}
		}
		slices.Sort(bought)
		bought = slices.Compact(bought)
		r.Shuffle(len(bought), func(i, j int) { bought[i], bought[j] = bought[j], bought[i] })
		each(basket, bought)
	}
}

func purchases(w io.Writer, baskets int) {
	fmt.Fprintln(w, "basket,item")
	shopping(baskets, 500, 5, func(basket int, items []int) {
		for _, item := range items {
			fmt.Fprintf(w, "%d,product%d\n", basket+1, item)
		}
	})
}

func itemLists(w io.Writer, baskets int) {
	fmt.Fprintln(w, "basket,items")
	shopping(baskets, 40, 13, func(basket int, items []int) {
		names := make([]string, len(items))
		for i, item := range items {
			names[i] = fmt.Sprint("product", item)
		}
		fmt.Fprintf(w, "%d,%q\n", basket+1, strings.Join(names, ", "))
	})
}

func itemTicks(w io.Writer, baskets int) {
	const columns = 60
	names := make([]string, columns)
	for j := range names {
		names[j] = fmt.Sprint("product", j)
	}
	fmt.Fprintln(w, strings.Join(names, ","))
	shopping(baskets, columns, 5, func(_ int, items []int) {
		ticks := slices.Repeat([]string{"0"}, columns)
		for _, item := range items {
			ticks[item] = "1"
		}
		fmt.Fprintln(w, strings.Join(ticks, ","))
	})
}
