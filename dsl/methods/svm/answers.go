package svm

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"hitung/algorithms/svm"
	"hitung/data"
	"hitung/data/compute"
	"hitung/dsl/check"
	"hitung/dsl/methods/space"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

var (
	rowKey        = check.Named(words.Data, "no,data ke,nomor,row,baris,i")
	iterationKey  = check.Named(words.Say("Iteration", "Iterasi"), "iterasi ke")
	yColumn       = check.Named(words.Raw("y"), "yi,label,target")
	alphaColumn   = check.Named(words.Raw("α"), "alpha,alfa,αi,alpha baru,α baru,new alpha,a,ai")
	eColumn       = check.Named(words.Raw("E"), "Ei,error")
	deltaColumn   = check.Named(words.Raw("δα"), "δαi,delta,delta alpha,delta_alpha,delta alfa,da")
	fColumn       = check.Named(words.Raw("f(x)"), "f")
	sumColumn     = check.Named(words.Raw("w·x"), "")
	weightColumn  = check.Named(weightHeading, "w")
	biasColumn    = check.Named(words.Raw("b"), "bias")
	matrixColumns = "*,x*,K*,D*,data *"
)

// checkedCells is the most cells of a table that is checked. Each may have a long sum behind it.
const checkedCells = 20_000

// Answers implements check.Checkable with the tables of α, the iterations, the weights, the matrices and the scaled rows.
// With several pairs, a table is of the pairs that it names, or else of whichever early one it fits best.
func (m *fitted) Answers(ctx context.Context, mine *data.Table) (layouts []check.Answers, err error) {
	const triedPairs = 10
	pairKey, pairs := check.Named(pairHeading, ""), m.pairs[:min(len(m.pairs), triedPairs)]
	named := space.TypedUnder(pairKey, mine) != nil
	if named {
		pairs = m.pairs[:min(len(m.pairs), listedRows)]
	}
	for n, p := range pairs {
		own, err := p.layouts(ctx, mine)
		if err != nil {
			return nil, err
		}
		if named {
			layouts = check.Under(layouts, own, pairKey, words.Raw(p.name()), words.Int(n+1))
		} else {
			layouts = append(layouts, own...)
		}
	}
	if m.coding.space == nil {
		return layouts, nil
	}
	scaled, err := m.coding.space.ScaledAnswers(mine)
	return append(layouts, scaled...), err
}

// numbersUnder returns the numbers in a column of keys such as 3, x3 or Iteration 3, rising.
func numbersUnder(h check.Heading, mine *data.Table) (numbers []int) {
	for _, key := range space.TypedUnder(h, mine) {
		if n, err := strconv.Atoi(strings.TrimLeftFunc(key, unicode.IsLetter)); err == nil {
			numbers = append(numbers, n)
		}
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

// A roster is the rows of a pair that a student's table is about.
type roster struct {
	*pair
	positions []int
	keys      []check.Heading // none if its lines go by position
}

// rosterOf takes the rows that mine names or, if it names none, as many of the first as it has.
func (p *pair) rosterOf(mine *data.Table) roster {
	r := roster{pair: p, keys: []check.Heading{rowKey}}
	if space.TypedUnder(rowKey, mine) == nil {
		return roster{pair: p, positions: data.Sequence(min(len(p.Rows), mine.Rows))}
	}
	for _, number := range numbersUnder(rowKey, mine) {
		if i, ok := slices.BinarySearch(p.Rows, number-1); ok {
			r.positions = append(r.positions, i)
		}
	}
	return r
}

func (r roster) line(i int, cells ...report.Formula) check.Line {
	names := working.OneKey(pointName(r.Rows[i]), r.number(i), words.Join("", words.Raw("D"), r.number(i)))
	return check.Line{Key: [][]words.Text{names}[:len(r.keys)], Cells: cells}
}

// layouts returns the same layouts, in the same order, for every pair.
func (p *pair) layouts(ctx context.Context, mine *data.Table) ([]check.Answers, error) {
	r := p.rosterOf(mine)
	if mine.Rows*len(mine.Columns) > checkedCells {
		return nil, space.TooMuchToCheck.Err(words.Int(checkedCells))
	}
	layouts := []check.Answers{r.alphaAnswers(), {Columns: []check.Heading{biasColumn}, Lines: []check.Line{p.biasLine()}}}
	if p.Weights != nil {
		layouts = append(layouts, p.weightAnswers(mine))
	}
	matrices := []check.Answers{r.matrixAnswers(mine, p.kernel, r.kernelSlips)}
	if p.m.Sequential == nil {
		return append(layouts, matrices...), nil
	}
	iterations, err := r.iterationAnswers(ctx, mine)
	return slices.Concat(layouts, iterations, []check.Answers{r.matrixAnswers(mine, p.hessian, r.hessianSlips)}, matrices), err
}

func (r roster) alphaAnswers() check.Answers {
	a := check.Answers{Keys: r.keys, Columns: []check.Heading{yColumn, alphaColumn, sumColumn, fColumn, check.Named(words.Class, "")}}
	positions := r.positions
	if r.keys != nil && len(r.Rows) <= working.SmallTable {
		positions = slices.Compact(slices.Sorted(slices.Values(slices.Concat(positions, r.Support))))
	}
	for _, i := range positions {
		line := r.line(i, r.y(i), r.alpha(i), r.sum(i), r.decision(i), r.m.training.TargetSeries.At(r.Rows[i]))
		line.Optional = r.Alpha[i] == 0
		line.Slips = []check.Slip{
			{Column: 0, Gives: report.Num(max(r.Y[i], 0)), Cause: "labels", Says: zeroOne},
			{Column: 0, Gives: report.Num(-r.Y[i]), Cause: "sign", Says: otherPositive.With(words.Quoted(r.m.label(r.Negative)))},
			{Column: 3, Gives: r.sum(i), Cause: "bias", Says: biasLeftOut},
		}
		a.Lines = append(a.Lines, line)
	}
	return a
}

func (p *pair) biasLine() check.Line {
	wrongSign := check.Slip{Gives: report.Do(compute.Neg, p.bias()), Cause: "sign", Says: signLost}
	return check.Line{Cells: []report.Formula{p.bias()}, Slips: []check.Slip{wrongSign}}
}

func (p *pair) weightAnswers(mine *data.Table) check.Answers {
	a := check.Answers{Keys: []check.Heading{working.AttributeHeading}, Columns: []check.Heading{weightColumn}}
	if space.TypedUnder(weightColumn, mine) == nil {
		return a
	}
	for k := range p.m.Width {
		names := working.OneKey(p.m.coding.title(k), words.Raw(p.m.coding.name(k)), words.Raw("w"+strconv.Itoa(k+1)))
		line := check.Line{Key: [][]words.Text{names}, Cells: []report.Formula{p.weight(k)}, Optional: p.m.Width > working.SmallTable}
		if len(p.Support) <= liveTerms {
			// Labels of 0 and 1 lose the negative class.
			terms := value.Each(p.Support, func(i int) report.Formula {
				return report.Mul(p.alpha(i), report.Num(max(p.Y[i], 0)), p.spot(i).at(k))
			})
			line.Slips = []check.Slip{{Gives: report.Add(terms...), Cause: "labels", Says: zeroOne}}
		}
		a.Lines = append(a.Lines, line)
	}
	bias := p.biasLine()
	bias.Key, bias.Optional = [][]words.Text{biasColumn.Names}, true
	a.Lines = append(a.Lines, bias)
	return a
}

// matrixAnswers lays out the columns of a matrix that mine has headings for, whichever pair they are of.
func (r roster) matrixAnswers(mine *data.Table, cell func(i, j int) *report.Quantity, slips func(i, j int) []check.Slip) check.Answers {
	a := check.Answers{Keys: r.keys}
	var rows []int
	for _, name := range mine.Names() {
		number := strings.TrimLeftFunc(name, func(c rune) bool { return !unicode.IsDigit(c) })
		n, _ := strconv.Atoi(number)
		h := check.Named(pointName(n-1), strings.ReplaceAll(matrixColumns, "*", number))
		if n > 0 && space.TypedUnder(h, mine) != nil {
			rows, a.Columns = append(rows, n-1), append(a.Columns, h)
		}
	}
	for _, i := range r.positions {
		line := r.line(i, make([]report.Formula, len(rows))...)
		for column, row := range rows {
			j, ok := slices.BinarySearch(r.Rows, row)
			if !ok {
				continue
			}
			line.Cells[column] = cell(i, j)
			for _, slip := range slips(i, j) {
				slip.Column = column
				line.Slips = append(line.Slips, slip)
			}
		}
		a.Lines = append(a.Lines, line)
	}
	return a
}

func (r roster) kernelSlips(i, j int) []check.Slip {
	m := r.m
	if m.Kernel.Kind != svm.RBF {
		return nil
	}
	squared := report.Num(m.Kernel.Inner(r.spot(i).point(), r.spot(j).point()))
	slips := []check.Slip{{Gives: m.outer(report.Do(compute.Sqrt, squared), m.gamma), Cause: "square", Says: distanceNotSquared}}
	if m.Sequential != nil {
		slips = append(slips, check.Slip{Gives: m.outer(squared, r.rate()), Cause: "gamma", Says: rateAsGamma})
	}
	return slips
}

func (r roster) hessianSlips(i, j int) []check.Slip {
	yi, yj, k, lambda := r.y(i), r.y(j), r.kernel(i, j), r.m.lambda
	slips := []check.Slip{
		{Gives: writeHessian(report.Num(max(r.Y[i], 0)), report.Num(max(r.Y[j], 0)), k, lambda), Cause: "labels", Says: zeroOne},
		{Gives: report.Add(k, report.Square(lambda)), Cause: "sign", Says: signsLeftOut},
		{Gives: report.Mul(yi, yj, k), Cause: "lambda", Says: lambdaLeftOut},
		{Gives: report.Mul(yi, yj, report.Add(k, lambda)), Cause: "lambda", Says: lambdaNotSquared},
		{Gives: report.Add(report.Mul(yi, yj, k), report.Square(lambda)), Cause: "lambda", Says: lambdaOutside},
	}
	for _, slip := range r.kernelSlips(i, j) {
		slip.Gives = writeHessian(yi, yj, slip.Gives, lambda)
		slips = append(slips, slip)
	}
	return slips
}

// iterationAnswers lays out the iterations that mine names or, if it names none, each of the usual ones alone.
func (r roster) iterationAnswers(ctx context.Context, mine *data.Table) ([]check.Answers, error) {
	numbers := numbersUnder(iterationKey, mine)
	iterations, err := r.iterations(ctx, numbers)
	if err != nil {
		return nil, err
	}
	columns := []check.Heading{eColumn, deltaColumn, alphaColumn}
	if numbers == nil {
		alone := slices.Repeat([]check.Answers{{Keys: r.keys, Columns: columns}}, chainedIterations)
		for n := range alone {
			it := iterations[min(n, len(iterations)-1)] // the last fills up the list
			alone[n].Lines = value.Each(r.positions, func(i int) check.Line { return r.iterationLine(it, i) })
		}
		return alone, nil
	}
	a := check.Answers{Keys: append([]check.Heading{iterationKey}, r.keys...), Columns: columns, Parts: 1}
	for _, it := range iterations {
		for _, i := range r.positions {
			line := r.iterationLine(it, i)
			line.Key = append([][]words.Text{{iterationTitle.With(words.Int(it.Number)), words.Int(it.Number)}}, line.Key...)
			a.Lines = append(a.Lines, line)
		}
	}
	return []check.Answers{a}, nil
}

func (r roster) iterationLine(it *iteration, i int) check.Line {
	line := r.line(i, it.e(i), it.delta(i), it.after(i))
	line.Slips = []check.Slip{
		{Column: 1, Gives: report.Mul(r.rate(), report.Sub(report.Int(1), it.e(i))), Cause: "bounds", Says: notBounded},
		{Column: 2, Gives: it.delta(i), Cause: "update", Says: oldAlphaLeftOut},
	}
	return line
}

// Customary implements model.Tabulator with each support vector's part in f(x), for two classes.
func (m *fitted) Customary(ctx context.Context, q *value.Query) (*value.Table, error) {
	t, err := m.try(ctx, q)
	if err != nil || len(m.pairs) > 1 || q.Table.Rows*len(m.Support)*m.Width > space.CheckedValues {
		return nil, err
	}
	p := m.pairs[0]
	results := working.NewResults(working.ResultColumn("row", testRow), working.ResultColumn("data", words.Data),
		working.ResultColumn("kernel", words.Raw("K")), working.ResultColumn("term", words.Raw("α × y × K")))
	for row := range q.Table.Rows {
		for _, i := range p.Support {
			k := t.kernel(p.Rows[i], row)
			results.Add(report.Int(row+1), report.Int(p.Rows[i]+1), k, p.term(i, k))
		}
	}
	return results.Table(supportHeading), nil
}

var (
	testRow            = words.Say("Test row", "Data Uji")
	zeroOne            = words.Say("uses labels of 0 and 1, where an SVM needs −1 and +1", "memakai label 0 dan 1, padahal SVM memerlukan −1 dan +1")
	otherPositive      = words.Say("takes the other class for +1; for that, add positive = {0} to svm", "memakai kelas lain sebagai +1; untuk itu, tambahkan positive = {0} pada svm")
	biasLeftOut        = words.Say("leaves out the bias b", "belum ditambah bias b")
	signLost           = words.Say("has the wrong sign", "tandanya terbalik")
	signsLeftOut       = words.Say("is not multiplied by yᵢyⱼ", "belum dikalikan yᵢyⱼ")
	lambdaLeftOut      = words.Say("leaves out λ²", "belum ditambah λ²")
	lambdaNotSquared   = words.Say("adds λ in place of λ²", "menambahkan λ, bukan λ²")
	lambdaOutside      = words.Say("adds λ² after multiplying by yᵢyⱼ, not before", "menambahkan λ² setelah dikalikan yᵢyⱼ, bukan sebelumnya")
	distanceNotSquared = words.Say("uses the distance in place of its square", "memakai jarak, bukan kuadrat jarak")
	rateAsGamma        = words.Say("uses the learning rate as the kernel's γ", "memakai learning rate sebagai γ kernel")
	notBounded         = words.Say("is not held between −α and C − α", "belum dibatasi di antara −α dan C − α")
	oldAlphaLeftOut    = words.Say("is δα alone, without the α before it", "hanya δα, belum ditambah α sebelumnya")
)
