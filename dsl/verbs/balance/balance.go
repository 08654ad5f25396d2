// Package balance is the verb that gives every class the same number of rows, with the working of each new row.
package balance

import (
	"context"
	"slices"

	"hitung/algorithms/balance"
	"hitung/algorithms/distance"
	"hitung/algorithms/random"
	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/methods/space"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

type method uint8

const (
	smote method = iota
	over
	under
)

var methods = eval.Menu[method]{{Name: "smote", Is: smote}, {Name: "over", Is: over}, {Name: "under", Is: under}}

const maxNeighbours = 100

// Functions are the package's entries in the function table.
var Functions = []*eval.Function{{
	Name: "balance", Family: eval.FamilyTables, Peek: eval.KeepsRows, Aliases: []string{"smote", "oversample", "undersample"},
	Help: words.Say("Gives every class the same number of rows. Wherever it stands, split, crossval, grid and compare balance only the training rows, so no made row is tested on or made from a test row. Use steps to see how each new row was made.",
		"Menyamakan jumlah baris semua kelas. Di mana pun letaknya, split, crossval, grid, dan compare hanya menyeimbangkan data latih, sehingga baris buatan tidak pernah diuji atau dibuat dari data uji. Gunakan steps untuk melihat cara tiap baris baru dibuat."),
	Example: `dataset("pima") | balance(class) | naive_bayes(class) | crossval()`,
	Params: []eval.Param{
		eval.TableParam,
		{Name: "target", Type: eval.Column, Role: eval.Target, Help: words.Say("the class", "kolom kelas")},
		{Name: "method", Type: eval.Choice, Choices: methods.Names(), Default: `"smote"`, Help: words.Say(
			"add rows between neighbours, add copies, or remove rows", "menambah baris di antara tetangga, menambah salinan, atau membuang baris")},
		{Name: "k", Type: eval.Whole, Range: eval.Between(1, maxNeighbours), Default: "5",
			Help: words.Say("how many nearest neighbours SMOTE draws from", "jumlah tetangga terdekat yang diundi pada SMOTE")},
		eval.SeedParam, scaleParam(),
	},
	Call: call,
}}

// scaleParam leaves numbers as they are unless asked, as the published method does.
func scaleParam() eval.Param {
	p := space.ScaleParam
	p.Default = `"none"`
	return p
}

// A plan is how to balance any table.
type plan struct {
	target   string
	method   method
	k, seed  int
	measure  value.Options        // for [space.Learn]
	copied   map[string]data.Role // the columns that do not describe the cases, which a new row takes from its source
	features []string
}

func call(c *eval.Call) (value.Value, error) {
	t := c.Table("table")
	p := &plan{target: c.Text("target"), method: methods.Of(c.Text("method")), k: c.Int("k"), seed: c.Int("seed")}
	p.measure = value.Options{"scale": c.Options["scale"], "distance": value.Scalar{Datum: data.Text("euclidean")}}
	for _, option := range []string{"k", "scale"} {
		if c.Given(option) && p.method != smote {
			return nil, c.At(option, onlySmote.Err(words.Raw(option)))
		}
	}
	if err := model.CheckClasses(t.Column(p.target)); err != nil {
		return nil, c.At("target", err)
	}
	p.sortColumns(t)
	if p.method == smote && p.features == nil {
		return nil, nothingToMeasure.Err().Hint(words.WriteInstead.With(words.Raw(`method = "over"`)))
	}
	b, err := p.draw(c.Ctx, t)
	if err != nil {
		return nil, err
	}
	c.Note(b.cautions()...)
	return b.table(c.Ctx)
}

// sortColumns settles on all rows which columns are attributes, as a model does.
func (p *plan) sortColumns(t *value.Table) {
	p.copied = map[string]data.Role{}
	for _, c := range t.Columns {
		switch role := t.Role(c.Name); {
		case c.Name == p.target:
		case role != data.Attribute:
			p.copied[c.Name] = role
		default:
			p.features = append(p.features, c.Name)
		}
	}
}

// apply is a [value.Balancer].
func (p *plan) apply(ctx context.Context, t *value.Table) (*value.Table, error) {
	b, err := p.draw(ctx, t)
	if err != nil {
		return nil, err
	}
	return b.table(ctx)
}

// A balancing is the rows that a plan keeps and makes of one table.
type balancing struct {
	*plan
	in            *value.Table
	labels        *report.Series // the classes
	classes       [][]int
	size          int // how many rows each will have
	kept, removed []int
	made          []balance.Made
	space         *space.Space // of SMOTE
	points        distance.Points
}

func (p *plan) draw(ctx context.Context, t *value.Table) (b *balancing, err error) {
	b = &balancing{plan: p, in: t, labels: t.Classes(p.target), kept: data.Sequence(t.Rows)}
	b.classes = balance.Classes(b.labels.Column)
	if len(b.classes) == 0 {
		return nil, words.NoClasses.Err(words.Raw(p.target))
	}
	b.size = balance.Largest(b.classes)
	if p.method == under {
		b.size = balance.Smallest(b.classes)
	}
	if rows := b.size * len(b.classes); !data.Fits(rows, len(t.Columns)) || rows > t.Rows+maxMade {
		problem := tooManyMade.Err(words.Int(len(b.classes)), words.Int(b.size), words.Int(maxMade), words.Int(data.MaxCells))
		return nil, problem.Hint(words.WriteInstead.With(words.Raw(`method = "under"`)))
	}
	source := random.New(int64(p.seed))
	switch p.method {
	case under:
		b.removed = balance.Thin(b.classes, source)
		b.kept = slices.DeleteFunc(b.kept, func(row int) bool {
			_, removed := slices.BinarySearch(b.removed, row)
			return removed
		})
	case over:
		b.made = balance.Copy(b.classes, source)
	case smote:
		b.space, b.points, err = space.Learn(ctx, b.attributes(), p.measure)
		if err == nil {
			b.made, err = balance.Smote(ctx, b.classes, b.space.Space, b.points, p.k, source)
		}
	}
	return b, err
}

// maxMade is the most rows that one call adds.
const maxMade = 5_000_000

// attributes returns the columns that distances are measured in.
func (b *balancing) attributes() *model.Training {
	t := &model.Training{Table: b.in}
	for _, name := range b.features {
		s := b.in.Of(name)
		if s.Column.Kind == data.Logical {
			s = b.in.Restate(s, s.Column.AsLabels())
		}
		t.Features, t.FeatureSeries = append(t.Features, s.Column), append(t.FeatureSeries, s)
	}
	return t
}

// table returns the kept rows, and after them the new ones.
func (b *balancing) table(ctx context.Context) (*value.Table, error) {
	sources := slices.Concat(b.kept, value.Each(b.made, func(m balance.Made) int { return m.From }))
	series := value.Carry(b.in.Series, sources)
	for j, s := range series {
		if role, copied := b.copied[s.Column.Name]; copied {
			// Repeated, a name would no longer look like one.
			about := s.Column.About
			about.Role, about.Stated = role, true
			s.Column = s.Column.Described(about)
		} else if b.method == smote && s.Column.Name != b.target {
			b.blend(s, b.in.Columns[j])
		}
		if b.method == under {
			s.Column = b.in.Remaining(b.in.Columns[j], s.Column)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	out := value.Assemble(balancedSheet, len(sources), series...)
	out.Sheet.Fixed = true
	out.Working = func(_ context.Context, detail value.Detail) ([]report.Block, error) { return b.steps(out, detail) }
	return b.in.Balance(b.apply, out, sources, len(b.kept)), nil
}

// blend puts in s, a fresh copy of the sources' cells, those that SMOTE makes of the column.
// A workbook holds them as values: a formula would hand in a neighbour that the script removes later.
func (b *balancing) blend(s *report.Series, of *data.Column) {
	c, first, carried := s.Column, len(b.kept), s.Define
	switch of.Kind {
	case data.Number:
		for i, m := range b.made {
			c.Numbers[first+i] = m.Number(of.Numbers)
		}
	case data.Label:
		for i, m := range b.made {
			c.Codes[first+i] = m.Label(of.Codes)
		}
	case data.Logical:
		labels := of.AsLabels()
		for i, m := range b.made {
			if code := m.Label(labels.Codes); code != data.NoLabel {
				c.Numbers[first+i] = data.Truth(labels.Labels[code] == data.Truth(true).String()).Number
			}
		}
	}
	s.Define = func(row int) report.Formula {
		if row < first {
			return carried(row)
		}
		return report.FixedCell(c.At(row))
	}
}

// cautions names the classes that are too small for SMOTE as it was asked for.
func (b *balancing) cautions() (said []words.Text) {
	var small, single []data.Datum
	for _, rows := range b.classes {
		name := b.labels.Column.At(rows[0])
		switch {
		case b.method != smote || len(rows) == b.size:
		case len(rows) == 1:
			single = append(single, name)
		case len(rows) <= b.k:
			small = append(small, name)
		}
	}
	if small != nil {
		said = append(said, fewNeighbours.With(working.FirstFew(small, words.Cell), words.Int(b.k)))
	}
	if single != nil {
		said = append(said, noNeighbours.With(working.FirstFew(single, words.Cell)))
	}
	return said
}

var (
	balancedSheet    = words.Provisional{Phrase: words.Say("Balanced", "Seimbang")}
	onlySmote        = words.Say(`{0} is only for method = "smote"`, `{0} hanya dipakai pada method = "smote"`)
	nothingToMeasure = words.Say("SMOTE needs an attribute beside the class", "SMOTE memerlukan atribut selain kelas")
	tooManyMade      = words.Say("{0} classes of {1} rows each are past the limit of {2} new rows or {3} cells",
		"{0} kelas dengan masing-masing {1} baris melebihi batas {2} baris baru atau {3} sel")
	fewNeighbours = words.Say("A row of {0} has fewer than {1} others in its class, so all of them are its neighbours.",
		"Baris pada kelas {0} memiliki kurang dari {1} baris lain sekelas, sehingga semuanya menjadi tetangganya.")
	noNeighbours = words.Say("The only row of {0} has no neighbour, so it is copied.", "Satu-satunya baris pada kelas {0} tidak memiliki tetangga, sehingga disalin.")
)
