package main

import (
	"fmt"
	"io"
	"math/rand/v2"
	"time"
)

func tableJobs() []job {
	rows := scaled(600_000)
	narrow, wide := table{"orders.csv", rows, orders}, table{"mixed.csv", rows, mixed}
	known, long := table{"customers.csv", customersOf(rows), customers}, table{"grades.csv", rows, grades}
	answers, dated, named := table{"survey.csv", rows / 10, survey}, table{"visits.csv", rows, visits}, table{"people.csv", rows, people}
	line := func(work string, columns int, code, answer, theirs string, goal float64, tables ...table) job {
		return job{
			work: work + size(tables[0].rows, columns), tables: tables, code: "r = d | " + code + ";", answer: answer,
			peer: "polars", theirs: "tables." + theirs, goal: goal, judge: same("result"),
		}
	}
	summarizeOf := func(t table, columns int, work, by, keys string) job {
		return line("`summarize` by "+work, columns, "summarize(n = count(), mean = mean(amount), total = sum(items), by = "+by+")",
			"sum((r | head(100)).mean) + r.rows", "summarize "+keys, 1.5, t)
	}
	summarize := func(work, by, keys string) job { return summarizeOf(narrow, 6, work, by, keys) }
	slim := table{"sales.csv", rows, sales}
	join := func(work, by, dropped string) job {
		return line("`join` by "+work, 6, "join(e | drop("+dropped+"), by = "+by+")",
			"sum((r | tail(100)).credit)", "join "+by+" "+dropped, 1.5, narrow, known)
	}
	return []job{
		summarize("a label, a group for every ten rows", "customer", "customer"),
		summarize("a number, a group for every ten rows", "account", "account"),
		summarize("two labels, 408 groups", "[region, product]", "region product"),
		summarizeOf(slim, 3, "a serial number, a group for every ten rows", "customer", "customer"),
		line("`join` of a table with its own `summarize`", 3, "join(d | summarize(mean = mean(amount), by = customer), by = customer)",
			"sum((r | tail(100)).mean)", "join_summary", 1.5, slim),
		join("a label, with a tenth as many rows", "customer", "account"),
		join("a number, with a tenth as many rows", "account", "customer"),
		line("`sort` by a number", 21, "sort(x0)", "sum((r | head(100)).x1)", "sort x1 x0", 1.5, wide),
		line("`sort` by a number", 6, "sort(amount)", "sum((r | head(100)).items)", "sort items amount", 1.5, narrow),
		line("`sort` by a label and a number", 6, "sort(customer, amount)", "sum((r | head(100)).items)",
			"sort items customer amount", 1.5, narrow),
		line("`pivot_wider` to 12 columns", 3, "pivot_wider(names = course, values = grade)", "sum((r | head(100)).K07)", "wider", 1, long),
		line("`pivot_longer` of 30 columns", 40, "pivot_longer(B1..D10)", "sum((r | summarize(s = sum(value))).s)", "longer", 1, answers),
		line("five date functions", 3, "derive(y = year(arrived), m = month(arrived), w = weekday(left), days = left - arrived, due = left + 30)",
			"sum((r | summarize(s = sum(y + m + w + days + day(due)))).s)", "dates", 1, dated),
		line("four text functions, on labels that repeat", 6,
			`derive(a = upper(region), b = word(product, 2), c = substring(customer, 2, 3), label = concat(region, "/", product))`,
			"sum((r | summarize(s = sum(length(a) + length(b) + length(c) + length(label)))).s)", "labels", 1, narrow),
		line("five text functions, on texts that hardly repeat", 3,
			`derive(a = upper(name), b = word(name, 2), c = substring(code, 5, 4), n = length(name), label = concat(city, "/", name))`,
			"sum((r | summarize(s = sum(length(a) + length(b) + length(c) + n + length(label)))).s)", "texts", 1, named),
		line("`statistics` of ten columns", 21, "statistics(x0..x9)", "sum(r.q3) + sum(r.sd)", "statistics", 1, wide),
		line("`statistics` of ten columns in 11 groups", 21, "statistics(x0..x9, by = c9)",
			"sum(r.q3) + sum(r.sd)", "statistics c9", 1, wide),
	}
}

// customersOf is how many customers place so many orders.
func customersOf(orders int) int { return max(orders/10, 1) }

// keysOf writes the two keys of a customer: a label, and a number of eight digits.
func keysOf(customer int) string { return fmt.Sprintf("C%06d,%d", customer, 10_000_000+137*customer) }

// orders writes what customers bought, in no order.
func orders(w io.Writer, rows int) {
	fmt.Fprintln(w, "customer,account,region,product,amount,items")
	r := rand.New(rand.NewPCG(3, uint64(rows)))
	for range rows {
		keys := keysOf(r.IntN(customersOf(rows)))
		fmt.Fprintf(w, "%s,region %d,product %d,%.2f,%d\n", keys, r.IntN(34), r.IntN(12), 250*r.ExpFloat64(), 1+r.IntN(9))
	}
}

// sales is [orders] with the customers numbered from 1, and without labels.
func sales(w io.Writer, rows int) {
	fmt.Fprintln(w, "customer,amount,items")
	r := rand.New(rand.NewPCG(8, uint64(rows)))
	for range rows {
		fmt.Fprintf(w, "%d,%.2f,%d\n", 1+r.IntN(customersOf(rows)), 250*r.ExpFloat64(), 1+r.IntN(9))
	}
}

// customers writes a row for each customer of [orders], in no order.
func customers(w io.Writer, rows int) {
	fmt.Fprintln(w, "customer,account,segment,credit")
	r := rand.New(rand.NewPCG(4, uint64(rows)))
	for _, customer := range r.Perm(rows) {
		fmt.Fprintf(w, "%s,segment %d,%d\n", keysOf(customer), r.IntN(5), 100*r.IntN(500))
	}
}

// grades writes a row for each student and each of twelve courses.
func grades(w io.Writer, rows int) {
	fmt.Fprintln(w, "student,course,grade")
	r := rand.New(rand.NewPCG(5, uint64(rows)))
	for row := range rows {
		fmt.Fprintf(w, "S%06d,K%02d,%.1f\n", row/12, row%12+1, 40+60*r.Float64())
	}
}

// visits writes stays of up to a month, over ten years.
func visits(w io.Writer, rows int) {
	fmt.Fprintln(w, "ward,arrived,left")
	r := rand.New(rand.NewPCG(6, uint64(rows)))
	for range rows {
		arrived := time.Date(2015, 1, 1+r.IntN(3650), 0, 0, 0, 0, time.UTC)
		left := arrived.AddDate(0, 0, r.IntN(31))
		fmt.Fprintf(w, "ward %d,%s,%s\n", r.IntN(20), arrived.Format(time.DateOnly), left.Format(time.DateOnly))
	}
}

// people writes a code that no two rows share, one of 65,536 names, and a city.
func people(w io.Writer, rows int) {
	fmt.Fprintln(w, "code,name,city")
	r := rand.New(rand.NewPCG(7, uint64(rows)))
	starts := []string{"A", "Bu", "Ci", "De", "E", "Fa", "Gi", "Ha", "I", "Jo", "Ka", "Lu", "Ma", "Nu", "Ri", "Su"}
	ends := []string{"di", "tra", "wi", "ko", "jar", "lang", "sna", "ndah", "rman", "rtika", "kman", "ya", "rul", "zki", "santi", "to"}
	name := func() string { return starts[r.IntN(len(starts))] + ends[r.IntN(len(ends))] }
	for row := range rows {
		fmt.Fprintf(w, "A%d.%d.%06d,%s %s,Kota %s\n", 11+r.IntN(5), 2015+r.IntN(10), row, name(), name(), starts[r.IntN(len(starts))])
	}
}
