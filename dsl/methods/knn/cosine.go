package knn

import (
	"context"
	"slices"
	"sync"

	"hitung/algorithms/distance"
	"hitung/algorithms/knn"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/eval"
	"hitung/dsl/methods/space"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/terms"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var distanceParam = func() eval.Param {
	p := space.DistanceParam
	p.Choices = append(slices.Clip(p.Choices), "cosine")
	p.Help = words.Say(`how the distance is measured; "cosine" is 1 − the cosine similarity, which suits text`,
		`cara mengukur jarak; "cosine" adalah 1 − cosine similarity, yang cocok untuk teks`)
	return p
}()

func byCosine(o value.Options) bool { return o.Text("distance") == "cosine" }

// vectors are some rows as vectors: their scaled numbers, and then the TF-IDF weights of each text.
type vectors struct {
	points    distance.Points
	placed    func() []*report.Series
	documents []*terms.Documents

	lengths sync.Map // from a row to its *report.Quantity
}

func (v *vectors) dimensions() int {
	n := v.points.Width
	for _, d := range v.documents {
		n += len(d.Corpus.Terms)
	}
	return n
}

func (v *vectors) at(row int) knn.Vector {
	vector := make(knn.Vector, 0, v.points.Width)
	for j, x := range v.points.At(row) {
		vector = append(vector, distance.Coordinate{Axis: j, Value: x})
	}
	first := v.points.Width
	for _, d := range v.documents {
		for i, weight := range d.Corpus.Of(d.Bags[row]) {
			vector = append(vector, distance.Coordinate{Axis: first + int(d.Bags[row][i].Term), Value: weight})
		}
		first += len(d.Corpus.Terms)
	}
	return vector
}

// component is the formula of a row's value along a dimension.
func (v *vectors) component(row, dimension int) report.Formula {
	if dimension < v.points.Width {
		return v.placed()[dimension].At(row)
	}
	term, texts := dimension-v.points.Width, v.documents
	for term >= len(texts[0].Corpus.Terms) {
		term, texts = term-len(texts[0].Corpus.Terms), texts[1:]
	}
	return texts[0].Weight(row, term)
}

func (v *vectors) length(row int, name words.Text) *report.Quantity {
	known, ok := v.lengths.Load(row)
	if !ok {
		vector := v.at(row)
		squares := value.Each(vector, func(c distance.Coordinate) report.Formula { return report.Square(v.component(row, c.Axis)) })
		symbol := report.Symbol{Base: words.Join("", words.Raw("|"), name, words.Raw("|"))}
		known, _ = v.lengths.LoadOrStore(row, report.Derive(symbol, report.Do(compute.Sqrt, report.Add(squares...)), vector.Length()))
	}
	return known.(*report.Quantity)
}

// angles is how a model measures by the cosine.
type angles struct {
	*knn.Index
	training *vectors
}

// learnSpace learns the scaling. Under the cosine it is of the numbers beside any text, and there may be none.
func learnSpace(ctx context.Context, t *model.Training, o value.Options) (*space.Space, distance.Points, error) {
	if !byCosine(o) {
		return space.Learn(ctx, t, o)
	}
	if i := slices.IndexFunc(t.Features, func(c *data.Column) bool { return c.Kind == data.Label }); i >= 0 {
		return nil, distance.Points{}, cosineOfLabels.Err(words.Raw(t.Features[i].Name)).Hint(cosineOfLabelsFix)
	}
	if t.Features == nil {
		none := &space.Space{Space: &distance.Space{}, Table: t.Table, Placed: func() []*report.Series { return nil }}
		return none, distance.Points{}, nil
	}
	return space.Learn(ctx, t, o.With(value.Options{"distance": value.Text("euclidean")}))
}

func (m *fitted) learnAngles(ctx context.Context) (err error) {
	own := value.Each(m.training.Texts, func(c *terms.Corpus) *terms.Documents { return c.Own })
	m.angles = &angles{training: &vectors{points: m.model.Points, placed: m.space.Placed, documents: own}}
	m.angles.Index, err = m.model.NewIndex(ctx, m.angles.training.dimensions(), m.angles.training.at)
	return err
}

// vectors returns the test rows as vectors, made once.
func (q *search) vectors(ctx context.Context) (v *vectors, err error) {
	if known := q.tests.Load(); known != nil {
		return known, nil
	}
	v = &vectors{placed: q.placed}
	v.documents, err = q.training.Documents(ctx, q.Query)
	if err == nil && len(q.Features) > 0 {
		v.points, err = q.space.Points(ctx, q.Features)
	}
	if err != nil {
		return nil, err
	}
	q.tests.CompareAndSwap(nil, v)
	return q.tests.Load(), nil
}

// A pair is a test row and a training row, as formulas.
type pair struct {
	dot, testLength, length *report.Quantity
	shared                  int // the terms of dot
}

func (a *angles) pair(tests *vectors, test, row int) pair {
	var products []report.Formula
	theirs := a.training.at(row)
	for _, c := range tests.at(test) {
		if slices.ContainsFunc(theirs, func(other distance.Coordinate) bool { return other.Axis == c.Axis }) {
			products = append(products, report.Mul(tests.component(test, c.Axis), a.training.component(row, c.Axis)))
		}
	}
	q, d := numbered("Q", test), numbered("D", row)
	dot := report.Define(report.Symbol{Base: words.Join(" · ", q, d)}, report.Add(products...))
	return pair{dot, tests.length(test, q), a.training.length(row, d), len(products)}
}

func numbered(letter words.Raw, row int) words.Text { return words.Join("", letter, words.Int(row+1)) }

func (p pair) cosine() report.Formula {
	lengths := report.Mul(p.testLength, p.length)
	paper := report.Div(p.dot, lengths)
	sheet := report.If(report.Do(compute.Eq, lengths, report.Int(0)), report.Int(0), paper)
	if lengths.Value().Number == 0 {
		paper = report.Int(0)
	}
	return report.Twin{Paper: paper, Sheet: sheet}
}

func (p pair) distance() report.Formula { return report.Sub(report.Int(1), p.cosine()) }

func similarity(distance report.Formula) report.Formula { return report.Sub(report.Int(1), distance) }

func (a *angles) formulaSteps() []report.Block {
	q, d := words.Raw("Q"), words.Raw("D")
	cosine := cosineName(q, d)
	return []report.Block{report.Say(cosineRule), report.Equations{
		report.General(cosine, report.Div(report.Name("Q · D"), report.Mul(report.Name("|Q|"), report.Name("|D|")))),
		report.General(space.DistanceName(q, d), report.Sub(report.Int(1), cosine)),
	}}
}

func cosineName(a, b words.Text) report.Symbol {
	name := space.DistanceName(a, b)
	name.Base = words.Raw("cos")
	return name
}

// weightSteps works out the weights of the training rows.
func (m *fitted) weightSteps(detail value.Detail) (blocks []report.Block) {
	for _, c := range m.training.Texts {
		blocks = append(append(blocks, working.Section(terms.WeightsHeading.With(c.Title()))), c.Steps(detail)...)
	}
	return blocks
}

// cosines works out a test row's weights and length, and then its cosine with some training rows.
func (q *search) cosines(test int, b *ballot, rows []int) (blocks []report.Block) {
	tests, name := q.tests.Load(), numbered("Q", test)
	for _, d := range tests.documents {
		blocks = append(blocks, d.RowSteps(test)...)
	}
	length := tests.length(test, name)
	blocks = append(blocks, report.Equations{terms.Written(length, len(tests.at(test)))})
	if length.Result.Number == 0 {
		return append(blocks, report.Say(noDirection).As(report.Caution))
	}
	for _, row := range rows {
		p, other := q.angles.pair(tests, test, row), numbered("D", row)
		cosine := report.Define(cosineName(name, other), p.cosine())
		is := report.Twin{Paper: report.Sub(report.Int(1), cosine), Sheet: b.distance.At(row)}
		far := report.Derive(space.DistanceName(name, other), is, b.distance.Number(row))
		lines := report.Equations{terms.Written(p.dot, p.shared), terms.Written(p.length, len(q.angles.training.at(row)))}
		lines = append(lines, report.Work(report.Worked, cosine, far)...)
		blocks = append(blocks, report.Say(withTrainingRow, other).As(report.Lead), lines)
	}
	return blocks
}

// similarities is the column that goes with one of cosine distances.
func similarities(distances *report.Series) *report.Series {
	cells := value.Each(distances.Column.Numbers, func(far float64) float64 { return 1 - far })
	define := func(line int) report.Formula { return similarity(distances.At(line)) }
	return &report.Series{Column: data.Numbers("similarity", cells), Heading: similarityHeading, Define: define}
}

var (
	cosineDistance    = words.Say("cosine distance", "jarak cosine")
	onWeights         = words.Say("TF-IDF weights", "pada bobot TF-IDF")
	similarityHeading = words.Say("Similarity", "Similaritas")
	withTrainingRow   = words.Say("With training row {0}:", "Terhadap data latih {0}:")
	cosineRule        = words.Say("The cosine similarity of a test row Q and a training row D is their dot product over the product of their lengths. The more alike they are, the nearer it is to 1 and the distance to 0.",
		"Cosine similarity antara data uji Q dan data latih D adalah hasil kali titik keduanya dibagi hasil kali panjang vektornya. Makin mirip keduanya, nilainya makin mendekati 1 dan jaraknya makin mendekati 0.")
	noDirection = words.Say("This row has length 0, so its similarity to every training row is taken as 0.",
		"Panjang vektor data ini 0, sehingga similaritasnya terhadap semua data latih dianggap 0.")
	cosineOfLabels = words.Say("the cosine distance needs numbers or tokenised text, and {0} holds labels",
		"jarak cosine memerlukan angka atau teks hasil tokenize, sedangkan {0} berisi label")
	cosineOfLabelsFix = words.Say("Leave it out with features = [...], or prepare it with dummies or tokenize.",
		"Kecualikan kolom itu dengan features = [...], atau olah dahulu dengan dummies atau tokenize.")
)
