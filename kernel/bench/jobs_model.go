package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strings"
)

func modelJobs() []job { return append(treeJobs(), textJobs()...) }

func treeJobs() []job {
	measured := func(rows, columns int) table {
		return table{fmt.Sprintf("measured%d.csv", columns), scaled(rows), measurements(columns)}
	}
	race := func(method, shape string, t table, answer, theirs string, goal float64, figure string) job {
		return job{work: "`" + method + "`" + shape, tables: []table{t}, code: "m = d | " + method + "(class);", answer: answer,
			peer: "scikit-learn", theirs: "models." + theirs, goal: goal, judge: both(figure)}
	}
	forest := func(t table, columns int, shape string) job {
		return race("random_forest", size(t.rows, columns)+shape, t, "sum(m.trees.leaves)", "forest", 5, "leaves")
	}
	long, holed := measured(200_000, 12), table{"holed.csv", scaled(50_000), holedMixed}
	return []job{
		forest(measured(20_000, 12), 12, ""),
		forest(measured(3_000, 200), 200, ""),
		forest(table{"mixed.csv", scaled(20_000), mixed}, 21, ", half of them labels"),
		race("cart", size(long.rows, 12), long, "m.leaves", "cart gini", 5, "leaves"),
		race("c45", size(holed.rows, 21)+", a fifth missing", holed, "m.leaves", "cart entropy", 1, "leaves"),
	}
}

func textJobs() []job {
	bayes := func(t table, shape string, judge func(string) func(ours, theirs result) (string, bool)) job {
		return job{work: "`tokenize` and `naive_bayes`, " + count(t.rows) + shape, tables: []table{t},
			code: "m = d | tokenize(text) | naive_bayes(class, laplace = 1);", answer: "sum(m.likelihoods.count)",
			peer: "scikit-learn", theirs: "models.text_bayes", goal: 5, judge: judge("count of words")}
	}
	reviews := table{"opinions.csv", scaled(60_000), opinions(20, false)}
	return []job{
		bayes(reviews, " texts of 20 words", same),
		bayes(table{"articles.csv", scaled(5_000), opinions(400, false)}, " texts of 400 words", same),
		bayes(table{"posts.csv", scaled(60_000), opinions(20, true)}, " posts with links and emoji", both),
		{work: "`tokenize` and `tfidf`, " + count(reviews.rows) + " texts of 20 words", tables: []table{reviews},
			code: `w = d | tokenize(text) | tfidf(text, idf = "sklearn");`, answer: "sum((w | summarize(all = sum(weight))).all)",
			peer: "scikit-learn", theirs: "models.tfidf", goal: 5, judge: same("sum of weights")},
	}
}

// measurements writes normal columns with three decimals. The last is one of three classes, which five of them decide but for noise.
func measurements(columns int) func(io.Writer, int) {
	return func(w io.Writer, rows int) {
		r, x := rand.New(rand.NewPCG(3, uint64(rows))), make([]float64, columns-1)
		for j := range x {
			fmt.Fprintf(w, "x%d,", j)
		}
		fmt.Fprintln(w, "class")
		for range rows {
			for j := range x {
				x[j] = r.NormFloat64()
				fmt.Fprintf(w, "%.3f,", x[j])
			}
			score := x[0] + x[1]*x[2] - x[3]/2 + math.Cos(2*x[4]) + r.NormFloat64()/2
			fmt.Fprintln(w, [...]string{"low", "mid", "high"}[int(min(max(score/1.2+1.4, 0), 2))])
		}
	}
}

// holedMixed is [mixed] with a fifth of the attributes' cells left empty.
func holedMixed(w io.Writer, rows int) {
	var whole strings.Builder
	mixed(&whole, rows)
	header, body, _ := strings.Cut(whole.String(), "\n")
	fmt.Fprintln(w, header)
	r := rand.New(rand.NewPCG(4, uint64(rows)))
	for line := range strings.Lines(body) {
		cells := strings.Split(line, ",")
		for j := range len(cells) - 1 {
			if r.IntN(5) == 0 {
				cells[j] = ""
			}
		}
		fmt.Fprint(w, strings.Join(cells, ","))
	}
}

// opinions writes texts of about so many invented words, as frequent as Zipf's law has them, and one of three
// classes, each of which favours some words. Posts have mentions, links and emoji too.
func opinions(length int, posts bool) func(io.Writer, int) {
	return func(w io.Writer, rows int) {
		r := rand.New(rand.NewPCG(5, uint64(rows)))
		syllables := strings.Fields("ba ru ke ma ng si ta per kan di lo me an gu sa nya ti ra pu el ja wi ho ce")
		words := make([]string, 50_000)
		for i := range words {
			for range 2 + r.IntN(3) {
				words[i] += syllables[r.IntN(len(syllables))]
			}
		}
		ranks := rand.NewZipf(r, 1.1, 2, uint64(len(words)-3))
		between := []string{", ", ". ", "! ", " 10 "}
		if posts {
			between = append(between, " @toko_7 ", " https://t.co/a1B2 ", " 👍 ", "… ")
		}
		fmt.Fprintln(w, "text,class")
		for range rows {
			class := r.IntN(3)
			var text strings.Builder
			for i := range length/2 + r.IntN(length+1) {
				rank := int(ranks.Uint64())
				if r.IntN(length) < 4 {
					rank += class - rank%3
				}
				word := words[rank]
				if i == 0 || r.IntN(20) == 0 {
					word = strings.ToUpper(word[:1]) + word[1:]
				}
				text.WriteString(word)
				if gap := r.IntN(30); gap < len(between) {
					text.WriteString(between[gap])
				} else {
					text.WriteByte(' ')
				}
			}
			fmt.Fprintf(w, "\"%s\",%s\n", strings.TrimSpace(text.String()), [...]string{"bad", "fair", "good"}[class])
		}
	}
}
