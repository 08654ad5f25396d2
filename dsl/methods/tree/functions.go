// Package tree is the functions c45, j48 and cart, with the working of each node, of pruning and of a prediction.
package tree

import (
	"context"
	"errors"

	"hitung/algorithms/tree"
	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/model"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

// Functions are the package's entries in the function table.
var Functions = []*eval.Function{
	model.Function(&eval.Function{
		Name: "c45",
		Help: words.Say("Builds a C4.5 decision tree as it is done by hand. Numbers are cut at midpoints, missing values are shared among the branches, and the first column or class wins a tie. Use steps for the table of each node and the rules.",
			"Membentuk pohon keputusan C4.5 seperti pada perhitungan manual. Atribut numerik dibagi pada titik tengah, data kosong dibagikan ke semua cabang, dan jika seri dipilih kolom atau kelas yang pertama. Gunakan steps untuk melihat tabel tiap node dan aturannya."),
		Example: `dataset("tennis") | c45(play) | steps()`,
		Params: []eval.Param{
			{Name: "criterion", Type: eval.Choice, Choices: []string{"gain", "gain_ratio"}, Default: `"gain"`, Help: words.Say("the score that chooses an attribute", "ukuran untuk memilih atribut")},
			minCasesParam("1"),
			pruneParam("false"),
			maxDepthParam,
			confidenceParam,
			raisingParam,
		},
		Fields: fieldNames(),
		Tables: outlines,
	}, model.Method{Title: words.Raw("C4.5"), Fit: fitter(false)}),

	model.Function(&eval.Function{
		Name: "j48",
		Help: words.Say("Builds the C4.5 decision tree of Weka's J48, with gain ratio and pruning. Its .text is the tree as Weka prints it, and compare says why it differs from a c45 tree.",
			"Membentuk pohon keputusan C4.5 yang sama dengan J48 pada Weka, dengan Gain Ratio dan pemangkasan. Field .text berisi pohon dalam tampilan Weka, dan compare menjelaskan perbedaannya dengan pohon c45."),
		Example: `(dataset("tennis") | j48(play)).text`,
		Params:  []eval.Param{pruneParam("true"), confidenceParam, minCasesParam("2"), raisingParam},
		Fields:  fieldNames(),
		Tables:  outlines,
	}, model.Method{Title: words.Raw("J48"), Fit: fitter(true), LikeWeka: func(value.Options) bool { return true }}),

	cartFunction,
}

func fieldNames() []string { return []string{"gains", "nodes", "rules", "leaves", "size", "text"} }

func minCasesParam(usual string) eval.Param {
	return eval.Param{Name: "min_cases", Type: eval.Whole, Range: eval.AtLeast(1), Default: usual,
		Help: words.Say("an attribute needs two branches with this many cases; Weka's minNumObj", "jumlah kasus minimal pada sedikitnya dua cabang; minNumObj pada Weka")}
}

func pruneParam(usual string) eval.Param {
	return eval.Param{Name: "prune", Type: eval.Flag, Default: usual,
		Help: words.Say("whether to remove the splits that are not expected to lessen errors", "apakah percabangan yang diperkirakan tidak mengurangi error dipangkas")}
}

var (
	maxDepthParam = eval.Param{Name: "max_depth", Type: eval.Whole, Range: eval.AtLeast(1), Optional: true,
		Help: words.Say("the most tests on a path from the root", "jumlah percabangan terbanyak dari akar sampai daun")}
	confidenceParam = eval.Param{Name: "confidence", Type: eval.Number, Range: eval.Inside(0, 1), Default: "0.25",
		Help: words.Say("in pruning, a lower value prunes more; Weka's confidenceFactor", "pada pemangkasan, makin kecil nilainya makin banyak yang dipangkas; confidenceFactor pada Weka")}
	raisingParam = eval.Param{Name: "raising", Type: eval.Flag, Default: "true",
		Help: words.Say("whether pruning may put a node's largest branch in its place; Weka's subtreeRaising", "apakah pemangkasan boleh mengganti node dengan cabang terbesarnya; subtreeRaising pada Weka")}
)

func fitter(weka bool) func(context.Context, *model.Training, value.Options) (model.Fitted, error) {
	return func(ctx context.Context, training *model.Training, o value.Options) (model.Fitted, error) {
		return fit(ctx, training, tree.Options{
			Weka:       weka,
			Ratio:      weka || o.Text("criterion") == "gain_ratio",
			MinCases:   o.Number("min_cases"),
			MaxDepth:   o.Int("max_depth"),
			Prune:      o.Flag("prune"),
			Confidence: o.Number("confidence"),
			Raising:    o.Flag("raising"),
		})
	}
}

func fit(ctx context.Context, training *model.Training, o tree.Options) (model.Fitted, error) {
	grown, err := tree.Fit(ctx, training.Features, training.Target, o)
	if err != nil {
		return nil, Refusal(err, training.Target)
	}
	return fitted{Tree: grown, series: training.FeatureSeries, classSeries: training.TargetSeries}, nil
}

// Refusal puts an error of the tree engine in the user's words.
func Refusal(err error, target *data.Column) error {
	name := words.Raw(target.Name)
	switch {
	case errors.Is(err, tree.ErrNoCases):
		return words.NoClasses.Err(name)
	case errors.Is(err, tree.ErrTooLarge):
		return tooManyClasses.Err(name, words.Int(len(target.Labels)), words.Int(tree.MaxClasses))
	case errors.Is(err, tree.ErrTooDeep):
		return tooDeep.Err(words.Int(tree.DeepLevels), words.Int(tree.DeepCases)).Hint(makeSmaller)
	case errors.Is(err, tree.ErrTooManyCopies):
		return tooManyCopies.Err(words.Int(tree.CopiesPerCase)).Hint(fewerGaps)
	}
	return err
}

var outlines = map[string]string{
	"gains": "node attribute gain split_info gain_ratio",
	"nodes": "node attribute value cases ? entropy gain",
	"rules": "node condition class= cases errors",
}

var (
	tooDeep = words.Say("the tree is past its limit: {0} levels down, a node still has more than {1} cases to divide",
		"pohon melebihi batas: pada kedalaman {0} tingkat, masih ada node dengan lebih dari {1} kasus yang harus dibagi")
	tooManyCopies = words.Say("the tree is past its limit: a case with a missing value goes down every branch, which here makes more than {0} copies for each case",
		"pohon melebihi batas: kasus dengan data kosong dibagikan ke semua cabang, sehingga terbentuk lebih dari {0} salinan untuk tiap kasus")
	fewerGaps = words.Say("Use fill first, leave out the columns with most gaps, or raise min_cases.",
		"Gunakan fill lebih dahulu, buang kolom yang paling banyak kosong, atau naikkan min_cases.")
	tooManyClasses = words.Say("{0} has {1} different values, and a tree can tell at most {2} classes apart",
		"{0} memiliki {1} nilai yang berbeda, sedangkan pohon hanya dapat membedakan paling banyak {2} kelas")
)
