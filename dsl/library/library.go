// Package library is the list of all functions. A package of verbs, or a method, is one line in it.
package library

import (
	"cmp"
	"slices"
	"sync"

	"hitung/dsl/assess"
	"hitung/dsl/eval"
	"hitung/dsl/methods/bayes"
	"hitung/dsl/methods/forest"
	"hitung/dsl/methods/fuzzy"
	"hitung/dsl/methods/kmeans"
	"hitung/dsl/methods/knn"
	"hitung/dsl/methods/logistic"
	"hitung/dsl/methods/regression"
	"hitung/dsl/methods/rules"
	"hitung/dsl/methods/survey"
	"hitung/dsl/methods/svm"
	"hitung/dsl/methods/tree"
	"hitung/dsl/model"
	"hitung/dsl/scripts"
	"hitung/dsl/verbs/balance"
	"hitung/dsl/verbs/columns"
	"hitung/dsl/verbs/dates"
	"hitung/dsl/verbs/declare"
	"hitung/dsl/verbs/inout"
	"hitung/dsl/verbs/plots"
	"hitung/dsl/verbs/prepare"
	"hitung/dsl/verbs/reshape"
	"hitung/dsl/verbs/results"
	"hitung/dsl/verbs/showing"
	"hitung/dsl/verbs/summaries"
	"hitung/dsl/verbs/tables"
	"hitung/dsl/verbs/texts"
	"hitung/dsl/verbs/tokens"
)

// Functions returns every function, sorted by name.
var Functions = sync.OnceValue(func() eval.Library {
	all := slices.Concat(
		assess.Functions,
		scripts.Functions,
		results.Functions,
		model.Functions,
		balance.Functions,
		columns.Functions,
		dates.Functions,
		declare.Functions,
		inout.Functions,
		plots.Functions,
		prepare.Functions,
		reshape.Functions,
		showing.Functions,
		summaries.Functions,
		tables.Functions,
		texts.Functions,
		tokens.Functions,
		bayes.Functions,
		forest.Functions,
		fuzzy.Functions,
		kmeans.Functions,
		knn.Functions,
		logistic.Functions,
		regression.Functions,
		rules.Functions,
		survey.Functions,
		svm.Functions,
		tree.Functions,
	)
	slices.SortFunc(all, func(a, b *eval.Function) int { return cmp.Compare(a.Name, b.Name) })
	return all
})
