package assess

import (
	"context"
	"math"
	"slices"

	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/model"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A gridAxis is one option and the values tried, as they are shown.
type gridAxis struct {
	option string
	values []data.Datum
}

// A grid is a model cross-validated with each setting of some options. Settings
// are numbered with the last option changing fastest.
type grid struct {
	model  *model.Model
	axes   []gridAxis
	cv     *crossValidation
	by     *criterion
	scores [][]foldScore // by setting, then fold
	best   int           // the first of the best settings
}

func searchGrid(c *eval.Call) (value.Value, error) {
	m, err := model.Of(c).Unbalanced(c.Ctx)
	if err != nil {
		return nil, err
	}
	g, settings, count := &grid{model: m}, []value.Options{nil}, 1
	shares, folds := slices.IndexFunc(c.Rest, func(arg eval.Argument) bool { return arg.Name == shareOption }), c.Int("folds")
	if shares >= 0 {
		folds = 1
	}
	for at, arg := range c.Rest {
		values := arg.Value.(value.List)
		if len(values) == 0 {
			return nil, eval.Place(arg.Node, gridNoValues.Err(words.Raw(arg.Name)))
		}
		count *= len(values)
		if count > maxGridSettings || folds <= maxFoldModels && count*folds > maxFoldModels {
			return nil, gridTooLarge.Err(words.Int(maxGridSettings), words.Int(maxFoldModels)).Hint(gridSmaller)
		}
		var err error
		if at != shares {
			values, settings, err = widen(m, settings, arg.Name, values)
		}
		if err != nil {
			return nil, eval.Place(arg.Node, err)
		}
		axis := gridAxis{option: arg.Name}
		for i, v := range values {
			axis.values = append(axis.values, gridLabel(v, arg.Node, i))
		}
		g.axes = append(g.axes, axis)
	}
	cv, err := drawGrid(c, m, shares)
	if err != nil {
		return nil, err
	}
	// An option such as like also decides how the rows are given to the method.
	tried := *m
	tried.Options = m.Options.With(settings[0])
	scores, err := cv.run(c.Ctx, &tried, settings, func(int, *data.Column, *model.Prediction) {})
	if err != nil {
		return nil, err
	}
	g.cv, g.by, g.scores = cv, cv.criterion(), scores
	if g.holdsOut() {
		g.scores = g.byShare(scores)
	}
	g.best = g.by.best(g.means(g.by.measure))
	return g, nil
}

// widen combines each setting with each value of one more option. It also returns the values as the model takes them.
func widen(m *model.Model, settings []value.Options, option string, values value.List) (value.List, []value.Options, error) {
	checked, wider := make(value.List, len(values)), make([]value.Options, len(settings)*len(values))
	for i, v := range values {
		var err error
		checked[i], err = m.Vary(option, v)
		if err != nil {
			return nil, nil, err
		}
		for j, setting := range settings {
			wider[j*len(values)+i] = setting.With(value.Options{option: checked[i]})
		}
	}
	return checked, wider, nil
}

// drawGrid divides the rows: by the argument at the place shares or, if that is negative, into folds.
func drawGrid(c *eval.Call, m *model.Model, shares int) (*crossValidation, error) {
	switch {
	case shares >= 0:
		return drawShares(c, m, c.Rest[shares])
	case c.Given("stratify"):
		return nil, c.At("stratify", nothingToStratify.Err())
	}
	return drawFolds(c, m, c.Int("folds"))
}

// gridLabel is how item i of a list of values is shown: as itself if it is plain,
// or else by the name that it was typed as, or by its position.
func gridLabel(v value.Value, list *syntax.Node, i int) data.Datum {
	switch v := v.(type) {
	case nil:
		return data.Datum{Missing: true} // unlike NaN, it equals itself
	case value.Scalar:
		return v.Datum
	}
	if list.Kind == syntax.List && i < len(list.Args) && list.Args[i].Kind == syntax.Name {
		return data.Text(list.Args[i].Name)
	}
	return data.Num(float64(i + 1))
}

func (g *grid) chief() []measure { return g.headed(g.by.measure, ruleCount) }

// shownDetails is the most measures that are shown besides the chief ones.
const shownDetails = 6

// shown leaves out the measures that are undefined, and the details if they are many.
func (g *grid) shown() []measure {
	all := g.chief()
	if details := g.cv.details(); len(details) <= shownDetails {
		all = append(all, g.headed(details...)...)
	}
	return slices.DeleteFunc(all, func(m measure) bool { return math.IsNaN(meanOver(g.scores[0], m.of)) })
}

// means returns a measure's mean in each setting.
func (g *grid) means(m measure) []float64 {
	return value.Each(g.scores, func(folds []foldScore) float64 { return meanOver(folds, m.of) })
}

// mean is one of them as a workbook holds it: a value, since it comes of fitting models.
func (g *grid) mean(m measure, setting int) report.Formula {
	return report.Fixed(meanOver(g.scores[setting], m.of))
}

// values returns each option's value in a setting.
func (g *grid) values(setting int) []data.Datum {
	values := make([]data.Datum, len(g.axes))
	for i, axis := range slices.Backward(g.axes) {
		values[i], setting = axis.values[setting%len(axis.values)], setting/len(axis.values)
	}
	return values
}

// gridValue writes an option's value without rounding it.
func gridValue(d data.Datum) words.Text {
	switch {
	case d.Missing:
		return words.Raw("nil")
	case d.Kind == data.Number:
		return words.Exact(d.Number)
	}
	return words.Cell(d)
}

func (g *grid) setting(setting int) words.Text {
	var parts []words.Text
	for i, d := range g.values(setting) {
		parts = append(parts, words.Join(" = ", words.Raw(g.axes[i].option), gridValue(d)))
	}
	return words.Join("; ", parts...)
}

func (g *grid) baseline() float64 {
	_, figure := g.cv.baseline(g.scores[g.best])
	return figure
}

func (g *grid) baselineSentence() words.Text {
	answer, figure := g.cv.baseline(g.scores[g.best])
	return gridBaseline.With(answer, g.by.text(figure))
}

// Type implements value.Value.
func (*grid) Type() words.Text { return aGrid }

func optionsOf(axes []gridAxis) []words.Text {
	return value.Each(axes, func(axis gridAxis) words.Text { return words.Raw(axis.option) })
}

func (g *grid) summary() report.Block {
	options := words.All(optionsOf(g.axes)...)
	said := gridSummary
	if g.holdsOut() {
		said = gridSharesSummary
	}
	return report.Say(said, g.model.Title(), words.Int(len(g.scores)), options, words.Int(g.cv.Len()), words.Int(g.cv.seed))
}

// Show gives a table for each measure, with the last option across and the others down.
// With one option, the measures go across.
func (g *grid) Show() []report.Block {
	blocks := []report.Block{g.summary()}
	if len(g.axes) == 1 {
		blocks = append(blocks, g.flatTable())
	} else {
		for _, m := range g.shown() {
			blocks = append(blocks, gridTable(m, []*grid{g}, nil))
		}
	}
	figure := g.by.text(meanOver(g.scores[g.best], figureOf))
	best := words.Join(" ", g.by.bestSetting.With(figure, g.setting(g.best)), g.baselineSentence())
	if g.holdsOut() {
		best = words.Join(" ", gridSharesBest.With(figure, g.by.heading, g.setting(g.best)), g.baselineSentence(), sharesDiffer)
	}
	blocks = append(blocks, report.Paragraph{Text: best, Tone: report.Finding})
	t := g.model.Training.Table
	blocks = append(blocks, working.Paragraphs(report.Caution, t.Hindsights())...)
	return slices.Concat(blocks, replayRemark(t, g.cv.refit), working.Paragraphs(report.Caution, g.cautions()))
}

// cautions sets the best mean against the same mean of the baseline, which with unequal folds need not be the baseline shown.
func (g *grid) cautions() []words.Text {
	flaws := flawsOf(g.model.Training, g.by)
	if !g.by.beats(meanOver(g.scores[g.best], figureOf), meanOver(g.scores[g.best], baselineOf)) {
		return append(flaws, gridNoBetter)
	}
	return flaws
}

func gridCell(d data.Datum) report.Cell {
	if d.Kind == data.Number && !d.Missing && data.Round(d.Number, data.DefaultDigits) == d.Number {
		return report.Worth(report.Const{Datum: d})
	}
	return report.Words(gridValue(d))
}

func (g *grid) flatTable() *report.Table {
	t := &report.Table{Caption: gridResults, Header: optionsOf(g.axes)}
	shown := g.shown()
	for _, m := range shown {
		t.Header = append(t.Header, m.heading)
	}
	for setting, d := range g.axes[0].values {
		cells := []report.Cell{gridCell(d)}
		for i, m := range shown {
			cells = append(cells, report.Worth(m.quantity(g.mean(m, setting))).Bold(i == 0 && setting == g.best))
		}
		t.Add(cells...)
	}
	return t
}

// gridTable sets one measure of grids with the same axes side by side, under their names if they have any.
func gridTable(m measure, grids []*grid, names []string) *report.Table {
	first := grids[0]
	down, across := first.axes, gridAxis{values: []data.Datum{{}}}
	if last := len(down) - 1; last > 0 {
		down, across = down[:last], down[last]
	}
	t := &report.Table{Caption: m.mean, Header: optionsOf(down)}
	for i := range grids {
		if across.option == "" {
			t.Header = append(t.Header, words.Raw(names[i]))
			continue
		}
		span := report.Span{Text: words.Raw(across.option), From: len(t.Header), Width: len(across.values)}
		if names != nil {
			span.Text = words.Join(": ", words.Raw(names[i]), span.Text)
		}
		t.Spans, t.Header = append(t.Spans, span), append(t.Header, value.Each(across.values, gridValue)...)
	}
	for start := 0; start < len(first.scores); start += len(across.values) {
		cells := value.Each(first.values(start)[:len(down)], gridCell)
		for _, g := range grids {
			for setting := start; setting < start+len(across.values); setting++ {
				cells = append(cells, report.Worth(m.quantity(g.mean(m, setting))).Bold(setting == g.best))
			}
		}
		t.Add(cells...)
	}
	return t
}

// Fields gives .results, the .best of its rows, and .baseline.
func (g *grid) Fields() []value.Field {
	return []value.Field{
		field("results", func() *value.Table { return g.results(data.Sequence(len(g.scores))) }),
		field("best", func() *value.Table { return g.results([]int{g.best}) }),
		value.FieldOf("baseline", value.Number(g.baseline())),
	}
}

func (g *grid) results(settings []int) *value.Table {
	t := &working.Results{}
	for _, setting := range settings {
		t.Put(g.row(setting)...)
	}
	return t.Table(gridResults)
}

// row is a setting's options and means.
func (g *grid) row(setting int) []working.ResultCell {
	var cells []working.ResultCell
	for i, d := range g.values(setting) {
		cells = append(cells, working.ResultCell{Name: g.axes[i].option, Is: report.Const{Datum: d}})
	}
	for _, m := range append(g.chief(), g.cv.details()...) {
		cells = append(cells, m.cell(g.mean(m, setting)))
	}
	return cells
}

// gridWorkedSettings is how many settings are worked out unasked.
const gridWorkedSettings = 30

// Steps works out each setting's chief means from its folds.
func (g *grid) Steps(ctx context.Context, detail value.Detail) ([]report.Block, error) {
	title := working.Title(gridTitle, g.model.Title())
	blocks := []report.Block{title, report.Say(g.by.folds, words.Int(g.cv.Len())), report.Say(gridMeansAre)}
	if g.holdsOut() {
		blocks = blocks[:1]
	}
	return slices.Concat(blocks, g.working(detail), []report.Block{working.Section(words.ResultHeading)}, g.Show()), ctx.Err()
}

func (g *grid) working(detail value.Detail) []report.Block {
	var blocks []report.Block
	settings, _ := detail.Pick(len(g.scores), gridWorkedSettings)
	for _, setting := range settings {
		var figures, rules []report.Formula
		for _, s := range g.scores[setting] {
			figures, rules = append(figures, g.by.formula(report.Num(s.sum), report.Int(s.scored))), append(rules, report.Num(s.rules))
		}
		lines := report.Work(report.Worked, g.by.meanOf(figures))
		if g.holdsOut() {
			lines[0].Of = g.by.quantity(figures[0])
			lines[0].Of.Name.Base = g.by.heading
		} else if mean := ruleCount.meanOf(rules); !mean.Result.Missing {
			lines = append(lines, report.Equation{Of: mean, Show: report.Worked})
		}
		blocks = append(blocks, report.Paragraph{Text: g.setting(setting), Tone: report.Lead}, lines)
	}
	if len(settings) < len(g.scores) && detail.Rows == nil {
		blocks = append(blocks, report.Say(gridWorked, words.Int(len(settings)), words.Int(len(g.scores))))
	}
	return blocks
}

var (
	aGrid       = words.Say("a grid", "sebuah grid")
	gridTitle   = words.Say("Trial of options for {0}", "Uji parameter {0}")
	gridSummary = words.Say("The {0} model is tried with {1} {1|setting|settings} of {2}, each by {3}-fold cross-validation with seed {4}. Each figure is the mean over the folds.",
		"Model {0} dicoba dengan {1} variasi nilai {2}, masing-masing dengan {3}-fold cross-validation dan seed {4}. Setiap angka adalah rata-rata seluruh fold.")
	gridResults  = words.Say("Result of each setting", "Hasil tiap kombinasi parameter")
	gridBaseline = words.Say("The baseline, always answering {0}, is {1}.", "Baseline, yaitu selalu menjawab {0}, sebesar {1}.")
	gridNoBetter = words.Say("No setting is better than the baseline.", "Tidak ada kombinasi parameter yang lebih baik daripada baseline.")
	gridMeansAre = words.Say("Each setting's figure is the mean of its folds' figures.", "Nilai tiap kombinasi parameter adalah rata-rata dari nilai tiap fold.")
	gridWorked   = words.Say("The working is shown for the first {0} of the {1} settings.", "Perhitungan ditampilkan untuk {0} kombinasi pertama dari {1} kombinasi.")
	gridNoValues = words.Say("{0} has no values to try", "{0} tidak memiliki nilai untuk dicoba")
	gridTooLarge = words.Say("this grid is past the limit of {0} settings, or of {1} models over all folds", "grid ini melebihi batas {0} kombinasi, atau {1} model untuk seluruh fold")
	gridSmaller  = words.Say("Try fewer values, or fewer folds.", "Kurangi nilai yang dicoba atau jumlah fold.")
)
