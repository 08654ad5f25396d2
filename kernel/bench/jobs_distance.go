package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"strconv"
)

func distanceJobs() []job {
	return []job{
		kmeansJob(500_000, 6, 12, 40),
		kmeansJob(100_000, 40, 30, 30),
		kmeansJob(1_000_000, 2, 5, 15),
		knnJob(5000, 300, 1000, "euclidean", 1),
		knnJob(30_000, 40, 3000, "euclidean", 1),
		knnJob(300_000, 4, 30_000, "euclidean", 2),
		knnJob(10_000, 50, 2000, "manhattan", 2),
		knnJob(10_000, 50, 2000, "cosine", 1),
		svmJob(8000, 10, 2, "rbf"),
		svmJob(4000, 60, 4, "rbf"),
		svmJob(8000, 10, 2, "linear"),
		svmJob(5000, 10, 3, "polynomial"),
		{
			work: "`silhouette`" + size(scaled(15_000), 8), tables: []table{blobs(scaled(15_000), 8, 4)},
			code: "s = d | kmeans(x0..x7, start = 1..4, max_iterations = 1) | silhouette();", answer: "s",
			peer: "scikit-learn", theirs: "distances.silhouette 4", goal: 2, judge: same("coefficient"),
		},
	}
}

func kmeansJob(rows, width, k, iterations int) job {
	return job{
		work:   fmt.Sprintf("`kmeans`%s, %d overlapping clusters, %d iterations", size(scaled(rows), width), k, iterations),
		tables: []table{blobs(scaled(rows), width, k)},
		code:   fmt.Sprintf("m = d | kmeans(x0..x%d, start = 1..%d, max_iterations = %d);", width-1, k, iterations), answer: "m.sse",
		peer: "scikit-learn", theirs: fmt.Sprint("distances.kmeans ", k, iterations), goal: 2, judge: both("SSE"),
	}
}

func knnJob(rows, width, tests int, metric string, goal float64) job {
	const classes = 2 // so that no vote is tied
	return job{
		work:   fmt.Sprintf("`knn`%s against %s rows, %s", size(scaled(rows), width), count(scaled(tests)), metric),
		tables: []table{blobs(scaled(rows), width, classes), blobs(scaled(tests), width, classes)},
		code:   fmt.Sprintf(`r = d | knn(class, k = 5, distance = %q, scale = "minmax") | evaluate(e);`, metric), answer: "r.accuracy",
		peer: "scikit-learn", theirs: "distances.knn " + metric, goal: goal, judge: same("accuracy"),
	}
}

func svmJob(rows, width, classes int, kernel string) job {
	return job{
		work:   fmt.Sprintf("`svm`%s, %d classes, %s", size(scaled(rows), width), classes, kernel),
		tables: []table{blobs(scaled(rows), width, classes), blobs(scaled(rows/8), width, classes)},
		code:   fmt.Sprintf("r = d | svm(class, kernel = %q) | evaluate(e);", kernel), answer: "r.accuracy",
		peer: "scikit-learn", theirs: "distances.svm " + kernel, goal: 2, judge: both("accuracy"),
	}
}

// blobs is a table of classes that overlap: each is normal, with a deviation of 1, and
// their centres are about 2.5 apart. Tables that differ only in length share the centres.
func blobs(rows, width, classes int) table {
	return table{fmt.Sprintf("blobs_%d_%d.csv", width, classes), rows, func(w io.Writer, rows int) {
		r, centres := rand.New(rand.NewPCG(3, 0)), make([]float64, classes*width)
		for i := range centres {
			centres[i] = 2.5 * r.NormFloat64() / math.Sqrt(float64(2*width))
		}
		for j := range width {
			fmt.Fprintf(w, "x%d,", j)
		}
		fmt.Fprintln(w, "class")
		r = rand.New(rand.NewPCG(3, uint64(rows)))
		for range rows {
			class, line := r.IntN(classes), []byte(nil)
			for _, centre := range centres[class*width:][:width] {
				line = append(strconv.AppendFloat(line, centre+r.NormFloat64(), 'f', 4, 64), ',')
			}
			fmt.Fprintf(w, "%sk%d\n", line, class)
		}
	}}
}
