package main

func tableJobs() []job {
	rows := scaled(600_000)
	return []job{{
		work: "`sort` by a number" + size(rows, 21), tables: []table{{"mixed.csv", rows, mixed}},
		code: "r = d | sort(x0);", answer: "sum((r | head(100)).x1)",
		peer: "polars", theirs: "tables.sort x0", goal: 1.5, judge: same("first rows"),
	}}
}
