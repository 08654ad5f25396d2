package regression

import (
	"context"
	"math"
	"slices"

	"hitung/data"
	"hitung/dsl/methods/coding"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// inFull writes a formula in names, with its numbers, and worked out.
const inFull = report.Names | report.Full

// Steps implements model.Fitted.
func (m *fitted) Steps(_ context.Context, detail value.Detail) ([]report.Block, error) {
	a, name := m.worked(), multipleTitle
	if len(a.x) == 1 {
		name = simpleTitle
	}
	rows, remark := m.pick(detail)
	blocks := slices.Concat(
		[]report.Block{working.Title(name, a.y.title), m.summary()}, working.Paragraphs(report.Caution, m.names.Omitted(m.Dropped)),
		a.variableSteps(), a.sumSteps(rows, remark), a.coefficientSteps(), a.fitSteps())
	if m.exact() {
		blocks = append(blocks, report.Say(isExact).As(report.Caution))
	} else {
		blocks = slices.Concat(blocks, a.fSteps(), a.tSteps(), []report.Block{working.Section(residualsHeading)}, a.residualSteps(rows))
		blocks = append(blocks, report.Work(inFull, a.durbinWatson))
	}
	return slices.Concat(blocks, []report.Block{working.Section(tablesHeading)}, a.tables()), nil
}

// pick returns the complete rows to list. Those that are asked for by number are counted among all rows.
func (m *fitted) pick(detail value.Detail) (rows []int, remark []report.Block) {
	if detail.Rows == nil || m.Kept == nil {
		return detail.Pick(m.Rows, working.UsualRows(m.Rows, 1))
	}
	asked, remark := detail.Pick(m.training.Table.Rows, 0)
	for _, row := range asked {
		if place, kept := slices.BinarySearch(m.Kept, row); kept {
			rows = append(rows, place)
		}
	}
	return rows, remark
}

func (a *analysis) variables() []*variable { return append(slices.Clip(a.x), a.y) }

func (a *analysis) variableSteps() []report.Block {
	if len(a.x) > writtenTerms {
		return nil
	}
	legend := value.Each(a.variables(), func(v *variable) words.Text { return words.Join(" = ", words.Raw(v.symbol), v.title) })
	form := a.line(func(j int) report.Formula { return a.symbol("X", j) })
	blocks := []report.Block{report.Say(modelForm), report.Equations{report.General(report.Name("Ŷ"), form)}, report.List{Items: legend}}
	if references := a.names.References(a.Design); references != nil {
		blocks = append(blocks, report.Paragraph{Text: words.Join(" ", coding.DummiesRule, references)})
	}
	return blocks
}

// products lists them in the order of the table of sums.
func (a *analysis) products() (all []product) {
	for j := range a.x {
		all = append(all, a.among[j][j])
	}
	all = append(append(all, a.own), a.with...)
	for j, others := range a.among {
		all = append(all, others[j+1:]...)
	}
	return all
}

func (a *analysis) sumSteps(rows []int, remark []report.Block) []report.Block {
	if !a.writtenOut() {
		return nil
	}
	variables, products := a.variables(), a.products()
	columns := value.Each(variables, (*variable).listed)
	means := value.Each(variables, func(v *variable) *report.Quantity { return v.mean })
	spreads := value.Each(products, func(p product) *report.Quantity { return p.spread })
	blocks, few := []report.Block{working.Section(sumsHeading)}, len(a.x) <= 2
	if a.centred {
		deviations := value.Each(variables, (*variable).listedDeviations)
		if few {
			deviations = append(deviations, value.Each(products, product.listedDeviations)...)
		}
		return slices.Concat(blocks, []report.Block{a.list(dataCaption, rows, columns...)}, remark, []report.Block{
			report.Work(report.Result, a.n), report.Work(inFull, means...), report.Say(centredRule),
			a.list(sumsCaption, rows, deviations...),
		})
	}
	if few {
		columns = append(columns, value.Each(products, product.listed)...)
	}
	blocks = append(append(blocks, a.list(sumsCaption, rows, columns...)), remark...)
	if !few {
		blocks = append(blocks, report.Say(productsRule), a.productTable())
	}
	worked := report.Work(inFull, spreads...)
	if !few {
		worked = worked.RepeatingFrom(len(variables) + 1)
	}
	return append(blocks, report.Work(report.Result, a.n), report.Work(inFull, means...), report.Say(deviationsRule), worked)
}

// productTable has the sum of the products of every two variables.
func (a *analysis) productTable() *report.Table {
	t := &report.Table{Caption: productsCaption, Header: []words.Text{words.Raw("Σ")}}
	for j, v := range a.variables() {
		products := append(slices.Clip(a.with), a.own)
		if j < len(a.x) {
			products = append(slices.Clip(a.among[j]), a.with[j])
		}
		t.Header = append(t.Header, words.Raw(v.symbol))
		t.Rows = append(t.Rows, row(words.Raw(v.symbol), value.Each(products, func(p product) *report.Quantity { return p.raw })...))
	}
	return t
}

func (a *analysis) each(of func(estimate) *report.Quantity) []*report.Quantity {
	return value.Each(a.estimates[1:min(len(a.estimates), writtenTerms+1)], of)
}

func (a *analysis) coefficientSteps() []report.Block {
	blocks := []report.Block{working.Section(coefficientsHeading)}
	slopes := a.each(func(e estimate) *report.Quantity { return e.b })
	switch {
	case !a.writtenOut():
		blocks = append(blocks, report.Say(normalEquations), report.Say(tooManyToWrite, words.Int(len(a.x)), words.Int(workedTerms)))
	case a.solver != nil:
		blocks = append(append(blocks, a.eliminationSteps()...), report.Work(report.Result, slopes...))
	case a.divisor != nil:
		blocks = append(blocks, report.Work(inFull, a.divisor), report.Work(inFull, slopes...))
	default:
		blocks = append(blocks, report.Work(inFull, slopes...))
	}
	if a.writtenOut() {
		blocks = append(blocks, report.Work(inFull, a.estimates[0].b))
	}
	if len(a.x) > writtenTerms {
		return blocks
	}
	blocks = append(blocks, a.equation(func(v *variable) report.Symbol { return a.symbol("X", slices.Index(a.x, v)) })...)
	return append(blocks, a.meanings())
}

// shownSteps is the most predictors for which every step of the elimination is shown.
const shownSteps = 5

func (a *analysis) eliminationSteps() []report.Block {
	k := len(a.x)
	stage := func(caption words.Text, step int) *report.Table {
		columns := value.Each(a.solver.columns, func(stages []vector) vector { return stages[step] })
		t := a.matrix(caption, "b", append(columns, a.stages[step]))
		t.Header = append(t.Header, words.Raw("s"))
		return t
	}
	blocks := []report.Block{report.Say(normalEquations), stage(systemCaption, 0), report.Say(eliminationRule)}
	for step := 1; step <= k; step++ {
		if k <= shownSteps || step == 1 || step == k {
			blocks = append(blocks, stage(stageCaption.With(words.Int(step)), step))
		}
	}
	return append(blocks, report.Say(lastColumn).As(report.Lead))
}

// matrix sets columns side by side, with those of the predictors headed by their symbols.
func (a *analysis) matrix(caption words.Text, base string, columns []vector) *report.Table {
	t := &report.Table{Caption: caption, Header: []words.Text{words.Row}}
	for i := range a.x {
		t.Header = append(t.Header, words.Raw(a.indexed(base, i)))
		t.Rows = append(t.Rows, row(words.Int(i+1), value.Each(columns, func(c vector) *report.Quantity { return c[i] })...))
	}
	return t
}

// meanings reads each coefficient out.
func (a *analysis) meanings() report.List {
	list := report.List{Items: []words.Text{constantMeans.With(words.Num(a.B[0]), a.y.title)}}
	for j, e := range a.estimates[1:] {
		b, side := a.B[j+1], higher
		if b < 0 {
			side = lower
		}
		said := slopeMeans.With(a.names.Title(e.Term), a.y.title, slopeText(math.Abs(b)), side)
		if e.Label != data.NoLabel {
			reference := e.Term
			reference.Label = a.Columns[e.Column].Reference
			said = dummyMeans.With(a.names.Title(e.Term), a.y.title, slopeText(math.Abs(b)), side, a.names.Title(reference))
		}
		if len(a.x) > 1 {
			said = words.Join("", said, othersFixed)
		}
		list.Items = append(list.Items, words.Join("", said, words.Raw(".")))
	}
	return list
}

func (a *analysis) fitSteps() []report.Block {
	explained := report.Work(inFull, a.regression.ss)
	if !a.writtenOut() {
		explained = report.Work(report.Result, a.n, a.regression.ss)
	}
	return []report.Block{
		working.Section(fitHeading), report.Say(squaresRule),
		slices.Concat(report.Work(inFull, a.total.ss), explained, report.Work(inFull, a.residual.ss, a.r2, a.r, a.adjusted)), a.explained(),
	}
}

func hypotheses(null, other words.Text) report.List {
	return report.List{Items: []words.Text{words.Join(": ", words.Raw("H₀"), null), words.Join(": ", words.Raw("H₁"), other)}}
}

func (a *analysis) fSteps() []report.Block {
	f, e := a.regression, a.residual
	heading, stated := fHeading, hypotheses(noneHasEffect.With(a.y.title), someHasEffect.With(a.y.title))
	if len(a.x) == 1 {
		heading = simpleFHeading
		stated = hypotheses(hasNoEffect.With(a.x[0].title, a.y.title), hasEffect.With(a.x[0].title, a.y.title))
	}
	return []report.Block{
		working.Section(heading), stated, report.Work(inFull, f.df, e.df, f.ms, e.ms, f.f),
		report.Say(fRule, words.Percent(a.level), number(f.df), number(e.df)), report.Work(report.Result, f.critical, f.p), a.verdictOfF(),
	}
}

// errorSteps works out the standard errors.
func (a *analysis) errorSteps() (blocks []report.Block) {
	constant := report.Work(inFull, a.constantFactor, a.estimates[0].se)
	if len(a.x) > 2 {
		constant[0].Show = report.Result
		blocks = append(blocks, report.Say(inverseRule))
	}
	if a.solver != nil {
		const further = 3 // decimals, as its entries are small
		inverse := a.matrix(inverseCaption, "C", a.inverse)
		for _, cells := range inverse.Rows {
			for j, c := range cells[1:] {
				cells[j+1].Text = finely(c.Formula.Value().Number, further)
			}
		}
		blocks = append(blocks, inverse)
	}
	errors := report.Work(inFull, a.each(func(e estimate) *report.Quantity { return e.se })...)
	return append(blocks, slices.Concat(report.Work(inFull, a.standardError), constant, errors))
}

func (a *analysis) tSteps() []report.Block {
	heading, subject := tHeading, words.Text(thePredictor)
	if len(a.x) == 1 {
		heading, subject = simpleTHeading, a.x[0].title
	}
	t := &report.Table{Caption: tCaption, Header: []words.Text{coding.Heading, computedT, criticalTHeading, sigHeading, decision}}
	var findings []report.Block
	for j, e := range a.estimates[1:] {
		title := a.names.Title(e.Term)
		t.Add(append(row(title, e.t, a.criticalT, e.p), report.Verdict(a.significant(e), rejected, notRejected))...)
		verdict := positiveEffect
		if e.t.Result.Number < 0 {
			verdict = negativeEffect
		}
		if !holds(a.significant(e)) {
			verdict = noEffect
		}
		if j < writtenTerms {
			evidence := a.evidence("t", e.t.Result.Number, a.criticalT, e.p)
			findings = append(findings, report.Say(verdict, evidence, title, a.y.title).As(report.Finding))
		}
	}
	betas := report.Work(inFull, a.each(func(e estimate) *report.Quantity { return e.beta })...)
	return slices.Concat(
		[]report.Block{working.Section(heading), hypotheses(hasNoEffect.With(subject, a.y.title), hasEffect.With(subject, a.y.title))},
		a.errorSteps(), []report.Block{
			report.Work(inFull, a.each(func(e estimate) *report.Quantity { return e.t })...),
			report.Say(tRule, words.Percent(a.level), number(a.residual.df)), report.Work(report.Result, a.criticalT), t,
		}, findings, []report.Block{report.Say(betaRule), betas})
}

func (a *analysis) residualColumns() []listed {
	change := func(row int) report.Formula {
		if row == 0 {
			return nil
		}
		return report.Square(a.changes.At(row))
	}
	return []listed{
		a.y.listed(), {"Ŷ", a.predicted.At, nil}, {"e", a.residuals.At, nil},
		{"e²", times(a.residuals, a.residuals), a.squares}, {"(Δe)²", change, a.changed},
	}
}

func (a *analysis) residualSteps(rows []int) []report.Block {
	blocks := []report.Block{report.Say(residualsRule)}
	if len(rows) > 0 && len(a.x) <= writtenTerms {
		first := report.Work(report.Worked, a.predicted.Named(report.Name("Ŷ"), rows[0]), a.residuals.Named(report.Name("e"), rows[0]))
		blocks = append(blocks, report.Paragraph{Text: a.training.Table.RowName()(a.place(rows[0])), Tone: report.Lead}, first)
	}
	t := a.list(residualsCaption, rows, a.residualColumns()...)
	t.Recap = true
	return append(blocks, t)
}

var (
	simpleTitle         = words.Say("Simple linear regression for {0}", "Regresi Linear Sederhana untuk {0}")
	multipleTitle       = words.Say("Multiple linear regression for {0}", "Regresi Linear Berganda untuk {0}")
	sumsHeading         = words.Say("The sums", "Tabel Penolong")
	coefficientsHeading = words.Say("The coefficients", "Koefisien Regresi")
	fitHeading          = words.Say("The coefficient of determination", "Koefisien Determinasi")
	fHeading            = words.Say("The F test of all predictors together", "Uji F (Simultan)")
	simpleFHeading      = words.Say("The F test", "Uji F")
	tHeading            = words.Say("The t test of each predictor", "Uji t (Parsial)")
	simpleTHeading      = words.Say("The t test", "Uji t")
	residualsHeading    = words.Say("The residuals", "Residual")
	tablesHeading       = words.Say("The results as SPSS lays them out", "Rangkuman Hasil dalam Format SPSS")

	dataCaption      = words.Say("The data and its sums", "Data dan jumlahnya")
	sumsCaption      = words.Say("Table of sums for the regression", "Tabel penolong perhitungan regresi")
	productsCaption  = words.Say("Sums of squares and products", "Jumlah kuadrat dan jumlah hasil kali")
	systemCaption    = words.Say("The normal equations as the matrix [S | s]", "Persamaan normal dalam bentuk matriks [S | s]")
	stageCaption     = words.Say("The matrix after step {0}", "Matriks setelah langkah {0}")
	inverseCaption   = words.Say("The matrix C, the inverse of S", "Matriks C, yaitu invers S")
	tCaption         = words.Say("Results of the t test", "Hasil uji t")
	residualsCaption = words.Say("Predictions and residuals", "Nilai prediksi dan residual")

	modelForm    = words.Say("The model has this form:", "Bentuk persamaannya adalah sebagai berikut:")
	productsRule = words.Say("Every two columns are multiplied row by row, and the products are added up.",
		"Setiap dua kolom dikalikan baris demi baris, lalu hasil kalinya dijumlahkan.")
	deviationsRule = words.Say("A small letter stands for a variable's deviation from its mean. The sums of those follow from the sums above:",
		"Huruf kecil menyatakan skor deviasi, yaitu selisih suatu variabel dari rata-ratanya. Jumlahnya dihitung dari jumlah di atas:")
	centredRule = words.Say("Some numbers are large beside their differences, so each mean is taken off first. A small letter stands for what is left, as in y = Y − Ȳ.",
		"Ada angka yang jauh lebih besar daripada selisih antardatanya, sehingga tiap variabel lebih dahulu dikurangi rata-ratanya. Huruf kecil menyatakan skor deviasi tersebut, misalnya y = Y − Ȳ.")
	normalEquations = words.Say("The coefficients b solve the normal equations S × b = s. Row i of the matrix S has Σxᵢxⱼ for each predictor j, and s has Σxᵢy, where small letters are deviations from the means.",
		"Koefisien b diperoleh dari persamaan normal S × b = s. Baris ke-i matriks S berisi Σxᵢxⱼ untuk tiap variabel bebas j, dan s berisi Σxᵢy; huruf kecil menyatakan skor deviasi.")
	eliminationRule = words.Say("They are solved by Gauss-Jordan elimination. Step i divides row i by its entry on the diagonal, and then takes from each other row the multiple of it that leaves 0 in column i.",
		"Persamaan tersebut diselesaikan dengan eliminasi Gauss-Jordan. Pada langkah ke-i, baris ke-i dibagi dengan elemen diagonalnya, lalu tiap baris lain dikurangi kelipatan baris itu sehingga kolom ke-i bernilai 0.")
	lastColumn     = words.Say("The last column now holds the coefficients:", "Kolom terakhir kini berisi koefisien regresi:")
	tooManyToWrite = words.Say("The matrices of {0} predictors are too large to write out; they are shown for up to {1}.",
		"Matriks untuk {0} variabel bebas terlalu besar untuk diuraikan; matriks ditampilkan hingga {1} variabel bebas.")

	constantMeans = words.Say("The constant, {0}, is the predicted {1} when every predictor is 0.",
		"Konstanta sebesar {0} adalah nilai prediksi {1} jika semua variabel bebas bernilai 0.")
	slopeMeans  = words.Say("For each 1 more in {0}, the predicted {1} is {2} {3}", "Setiap kenaikan {0} sebesar 1 satuan membuat prediksi {1} {3} {2}")
	dummyMeans  = words.Say("With {0}, the predicted {1} is {2} {3} than with {4}", "Pada {0}, prediksi {1} {3} {2} daripada pada {4}")
	othersFixed = words.Say(", if the other predictors stay the same", ", jika variabel bebas lainnya tetap")
	higher      = words.Say("higher", "lebih tinggi")
	lower       = words.Say("lower", "lebih rendah")

	squaresRule = words.Say("The total sum of squares (SS) of Y divides into a part that the regression explains and a residual part.",
		"Jumlah kuadrat (JK) total terbagi menjadi bagian yang dijelaskan oleh regresi dan bagian residual.")
	noneHasEffect = words.Say("no predictor has an effect on {0} (every β = 0).", "variabel bebas secara simultan tidak berpengaruh terhadap {0} (semua β = 0).")
	someHasEffect = words.Say("at least one predictor has an effect on {0} (some β ≠ 0).", "paling sedikit satu variabel bebas berpengaruh terhadap {0} (ada β ≠ 0).")
	hasNoEffect   = words.Say("{0} has no effect on {1} (β = 0).", "{0} tidak berpengaruh terhadap {1} (β = 0).")
	hasEffect     = words.Say("{0} has an effect on {1} (β ≠ 0).", "{0} berpengaruh terhadap {1} (β ≠ 0).")
	thePredictor  = words.Say("the predictor", "variabel bebas yang diuji")
	fRule         = words.Say("H₀ is rejected if the computed F is above the critical F, which is looked up at α = {0} with df₁ = {1} and df₂ = {2}.",
		"H₀ ditolak jika F hitung lebih besar dari F tabel pada α = {0} dengan df₁ = {1} dan df₂ = {2}.")
	inverseRule = words.Say("The standard errors need C, the inverse of S, which the same steps make of the unit matrix. For the constant, C₀₀ is 1/n plus the sum of X̄ᵢ × X̄ⱼ × Cᵢⱼ over all its entries.",
		"Galat baku (SE) memerlukan C, yaitu invers S, yang diperoleh dengan menerapkan langkah eliminasi yang sama pada matriks identitas. Untuk konstanta, C₀₀ adalah 1/n ditambah jumlah X̄ᵢ × X̄ⱼ × Cᵢⱼ atas semua elemennya.")
	tRule = words.Say("The test is two-sided. H₀ is rejected if the computed t, without its sign, is above the critical t at α = {0} with df = n − k − 1 = {1}.",
		"Pengujian dilakukan dua sisi. H₀ ditolak jika nilai mutlak t hitung lebih besar dari t tabel pada α = {0} dengan df = n − k − 1 = {1}.")
	computedT        = words.Say("Computed t", "t hitung")
	criticalTHeading = words.Say("Critical t", "t tabel")
	decision         = words.Say("Decision", "Keputusan")
	rejected         = words.Say("H₀ rejected", "H₀ ditolak")
	notRejected      = words.Say("H₀ not rejected", "H₀ tidak ditolak")
	positiveEffect   = words.Say("As {0}, {1} has a significant positive effect on {2}.", "Karena {0}, {1} berpengaruh positif dan signifikan terhadap {2}.")
	negativeEffect   = words.Say("As {0}, {1} has a significant negative effect on {2}.", "Karena {0}, {1} berpengaruh negatif dan signifikan terhadap {2}.")
	noEffect         = words.Say("As {0}, {1} shows no significant effect on {2}.", "Karena {0}, {1} tidak berpengaruh signifikan terhadap {2}.")
	betaRule         = words.Say("Beta is a coefficient in standard deviations, so that predictors in different units can be compared. It does not go in the equation.",
		"Beta adalah koefisien dalam satuan standar deviasi, sehingga variabel yang satuannya berbeda dapat dibandingkan. Beta tidak dipakai dalam persamaan regresi.")
	residualsRule = words.Say("A row's residual e is its Y less the prediction Ŷ. Δe is its residual less that of the row before, from which comes the Durbin-Watson statistic d.",
		"Residual e adalah Y dikurangi nilai prediksi Ŷ. Δe adalah selisih residual dengan residual baris sebelumnya, yang dipakai untuk statistik Durbin-Watson d.")
)
