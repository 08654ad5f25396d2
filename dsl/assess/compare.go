package assess

import (
	"cmp"
	"math"
	"slices"

	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/model"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

const maxCompared = 20

var compareEntry = &eval.Function{
	Name: "compare", Family: eval.FamilyEvaluating,
	Help: words.Say("Sets models, evaluations or grids side by side. Models are cross-validated on the same folds, or scored on test rows. Of two trees it also names the first node at which they part, and why.",
		"Membandingkan model, evaluasi, atau grid secara berdampingan. Model diuji dengan cross-validation pada fold yang sama, atau pada data uji. Untuk dua pohon, disebutkan pula node pertama yang berbeda beserta sebabnya."),
	Example: `compare(hand = dataset("tennis") | c45(play), weka = dataset("tennis") | j48(play))`,
	Params: []eval.Param{
		{Name: "name", Type: eval.Any, Rest: eval.Named | eval.Unnamed, Help: words.Say("a model, an evaluation or a grid, under the name to show", "model, evaluasi, atau grid, dengan nama yang akan ditampilkan")},
		testParam, foldsParam, eval.SeedParam, refitParam,
	},
	Fields: []string{"results", "text"},
	Tables: map[string]string{"results": "model method accuracy baseline kappa roc_area training_accuracy recall(?)"},
	Call:   compare,
}

func compare(c *eval.Call) (value.Value, error) {
	// In compare(train = a, test = b), test is one of the names.
	if e, ok := c.Options["test"].(*Evaluation); ok {
		c.Rest = append(c.Rest, eval.Argument{Name: "test", Value: e})
		delete(c.Options, "test")
	}
	if len(c.Rest) < 2 || len(c.Rest) > maxCompared {
		return nil, compareTwo.Err(words.Int(maxCompared)).Hint(c.Function.ForExample())
	}
	var names []string
	var grids []*grid
	models, numeric := 0, 0
	var fix words.Text
	for _, arg := range c.Rest {
		var m *model.Model
		switch v := arg.Value.(type) {
		case *model.Model:
			if !v.Supervised() {
				return nil, eval.Place(arg.Node, compareWhat.Err(v.Type()))
			}
			m, models = v, models+1
		case *Evaluation:
			m = v.Model
		case *grid:
			m, grids = v.model, append(grids, v)
		default:
			return nil, eval.Place(arg.Node, compareWhat.Err(v.Type()))
		}
		if m.Training.Numeric() {
			numeric++
		}
		if m.TookNumbersForClasses() {
			fix = compareKindsFix.With(words.Raw(m.Method.Name))
		}
		name := cmp.Or(arg.Name, m.Method.Name)
		if arg.Name == "" && arg.Node.Kind == syntax.Name {
			name = arg.Node.Name
		}
		names = append(names, data.UnusedName(name, names))
	}
	if 0 < numeric && numeric < len(names) {
		return nil, compareKinds.Err().Hint(fix)
	}
	for _, option := range []string{"test", "folds", "seed", "refit"} {
		switch {
		case !c.Given(option) || !c.Has(option):
		case models == 0:
			return nil, c.At(option, compareSpare.Err(words.Raw(option)))
		case option != "test" && c.Has("test"):
			return nil, c.At(option, compareBoth.Err(words.Raw(option)))
		}
	}
	switch len(grids) {
	case 0:
		return compareModels(c, names)
	case len(names):
		return &gridComparison{names, grids}, nil
	}
	return nil, compareMixed.Err()
}

func compareModels(c *eval.Call, names []string) (value.Value, error) {
	test, err := testRows(c)
	if err != nil {
		return nil, err
	}
	out := &comparison{names: names, training: slices.Repeat([]float64{math.NaN()}, len(names))}
	var models []int
	for i, arg := range c.Rest {
		e, scored := arg.Value.(*Evaluation)
		if !scored {
			e, out.training[i], err = scoreModel(c, arg.Value.(*model.Model), test)
			if err != nil {
				return nil, eval.Place(arg.Node, err)
			}
			models = append(models, i)
		}
		out.evaluations = append(out.evaluations, e)
	}
	// Each model is set against the first one that can be.
	for n, i := range models {
		for _, earlier := range models[:n] {
			first, ok := out.evaluations[earlier].Model.Fitted.(model.Contraster)
			if !ok {
				continue
			}
			blocks, err := first.Contrast(c.Ctx, names[earlier], out.evaluations[i].Model.Fitted, names[i])
			if err != nil {
				return nil, err
			}
			if blocks != nil {
				out.contrasts = append(out.contrasts, blocks...)
				break
			}
		}
	}
	return out, nil
}

// scoreModel evaluates a model on the test rows or, without any, by cross-validation.
// It also returns the figure on the training rows.
func scoreModel(c *eval.Call, m *model.Model, test *value.Table) (*Evaluation, float64, error) {
	own, err := evaluate(c.Ctx, m, m.Training.Table)
	if err != nil {
		return nil, 0, err
	}
	e, folds := own, c.Int("folds")
	if !c.Given("folds") {
		folds = min(folds, own.table.CaseCount())
	}
	if test != nil {
		e, err = evaluate(c.Ctx, m, test)
	} else if folds > 1 {
		e, err = crossval(c, m, folds)
	}
	return e, own.card.whole().figure, err
}

var (
	compareTwo   = words.Say("compare takes from 2 to {0} models, evaluations or grids", "compare memerlukan 2 sampai {0} model, evaluasi, atau grid")
	compareWhat  = words.Say("compare takes models, evaluations or grids, but this is {0}", "compare memerlukan model, evaluasi, atau grid, sedangkan ini {0}")
	compareMixed = words.Say("a grid can be compared only with other grids", "grid hanya dapat dibandingkan dengan grid lain")
	compareSpare = words.Say("{0} is for models, and these have been scored already", "{0} hanya berlaku untuk model, sedangkan semua ini sudah diuji")
	compareBoth  = words.Say("with test rows there are no folds, so {0} does not apply", "jika ada data uji maka tidak ada fold, sehingga {0} tidak berlaku")
	compareKinds = words.Say("some of these predict classes and some numbers, and no measure fits both",
		"sebagian memprediksi kelas dan sebagian angka, dan tidak ada ukuran yang berlaku untuk keduanya")
	compareKindsFix = words.Say(`{0} has taken whole numbers for classes. To predict a number, give it predicts = "numbers".`,
		`{0} menganggap bilangan bulat sebagai kelas. Untuk memprediksi angka, beri predicts = "numbers".`)
)
