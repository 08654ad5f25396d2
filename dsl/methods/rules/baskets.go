package rules

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"hitung/algorithms/rules"
	"hitung/data"
	"hitung/data/compute"
	"hitung/data/work"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// baskets is a table read as baskets. They are known by their numbers alone, since what names them may name people.
type baskets struct {
	*rules.Baskets
	names []string // of the items, in alphabetical order

	table    *value.Table
	columns  []*data.Column // of items
	layout   layout
	lists    bool                 // some cell lists several items
	basketOf []int32              // each row's; nil if each row is one
	tests    [][]report.Condition // for each item, unless they are named: a row has it if it meets any
}

func readBaskets(c *eval.Call) (*baskets, error) {
	t, names, by := c.Table("table"), c.Texts("items"), c.Texts("by")
	if t.Rows == 0 {
		return nil, words.NoRowsToLearn.Err()
	}
	if slices.Equal(names, by) {
		return nil, c.At("by", itemsAreBaskets.Err(words.Names(by)).Hint(c.Function.ForExample()))
	}
	names = slices.DeleteFunc(names, func(name string) bool { return slices.Contains(by, name) })
	r := &reading{baskets: &baskets{table: t}, call: c, count: t.Rows}
	var err error
	r.columns, r.layout, err = itemColumns(c, t, names)
	if err != nil {
		return nil, c.At("items", err)
	}
	if by != nil {
		if err := r.group(value.Each(by, t.Column)); err != nil {
			return nil, c.At("by", err)
		}
	}
	if err := r.gather(); err != nil {
		return nil, c.At("items", err)
	}
	r.assemble()
	if err := r.review(); err != nil {
		return nil, c.At("items", err)
	}
	return r.baskets, nil
}

// A reading gathers which row has which item.
type reading struct {
	*baskets
	call        *eval.Call
	count       int // of baskets
	known       data.Dictionary
	rows, items []int32
}

// group finds the basket of each row. If each is named only once, as in merged cells, a row without a name goes with the one above.
func (r *reading) group(keys []*data.Column) error {
	rows := r.table.Rows
	r.basketOf, r.count = data.Groups(rows, keys...)
	if slices.ContainsFunc(keys, (*data.Column).HasMissing) {
		if err := r.groupUnnamed(keys); err != nil {
			return err
		}
	}
	if r.count == rows {
		r.basketOf = nil
	}
	return nil
}

func (r *reading) groupUnnamed(keys []*data.Column) error {
	number, count := slices.Repeat([]int32{-1}, r.count), int32(0)
	firstUnnamed, unnamed, repeated := -1, 0, false
	for row, group := range r.basketOf {
		isEmpty := func(c *data.Column) bool { return c.IsMissing(row) }
		isFilled := func(c *data.Column) bool { return !c.IsMissing(row) }
		switch {
		case !slices.ContainsFunc(keys, isEmpty) && number[group] < 0:
			number[group], count = count, count+1
			r.basketOf[row] = number[group]
		case !slices.ContainsFunc(keys, isEmpty):
			r.basketOf[row], repeated = number[group], true
		case !slices.ContainsFunc(r.columns, isFilled):
			r.basketOf[row] = -1
		case count == 0 || slices.ContainsFunc(keys, isFilled):
			return noBasket(keys, row)
		default:
			if unnamed++; firstUnnamed < 0 {
				firstUnnamed = row
			}
			r.basketOf[row] = count - 1
		}
	}
	// A gap or two among rows that are each a whole basket is no sign of merged cells.
	if unnamed > 0 && (repeated || 4*unnamed < int(count)) {
		return noBasket(keys, firstUnnamed)
	}
	if unnamed > 0 {
		r.call.Note(continuedAbove.With(words.Raw(keys[0].Name), words.Int(unnamed)))
	}
	r.count = int(count)
	return nil
}

func noBasket(keys []*data.Column, row int) error {
	name := keys[slices.IndexFunc(keys, func(c *data.Column) bool { return c.IsMissing(row) })].Name
	return unnamedRow.Err(words.Raw(name), working.RowNumber(row)).Hint(unnamedRowFix.With(words.Raw(syntax.Quote(name))))
}

// gather notes the items of every row.
func (r *reading) gather() error {
	if r.layout == named {
		return r.gatherNames()
	}
	r.known.MatchCase = true
	ticks, positive, total := ticksOf(r.columns), make([][]int32, len(r.columns)), 0
	err := work.Each(r.call.Ctx, len(r.columns), func(j int) error {
		positive[j] = aboveZero(r.columns[j].Numbers)
		return nil
	})
	for _, rows := range positive {
		total += len(rows)
	}
	r.reserve(total)
	for j, c := range r.columns {
		s := r.table.Of(c.Name)
		switch {
		case c.Kind != data.Label:
			r.gatherNumbers(s, positive[j])
		case r.layout == ticked:
			r.gatherLabels(s, func(label string) (string, bool) {
				has, _ := ticks.read(label)
				return c.Title(), has
			})
		default:
			r.gatherLabels(s, func(label string) (string, bool) { return c.Title() + "=" + label, true })
		}
	}
	return err
}

// aboveZero returns the rows of the numbers that are. It writes every row and keeps some, as a test would be mispredicted.
func aboveZero(numbers []float64) (rows []int32) {
	var block [1024]int32
	for from := 0; from < len(numbers); from += len(block) {
		kept := 0
		for i, x := range numbers[from:min(from+len(block), len(numbers))] {
			block[kept] = int32(from + i)
			step := 0
			if x > 0 {
				step = 1
			}
			kept += step
		}
		rows = append(rows, block[:kept]...)
	}
	return rows
}

// reserve makes room for more items.
func (r *reading) reserve(more int) {
	work.Claim(more * 8)
	r.rows, r.items = slices.Grow(r.rows, more), slices.Grow(r.items, more)
}

// tested returns the code of the item that a row has if it meets a condition.
func (r *reading) tested(name string, test report.Condition) int32 {
	item := r.known.Code(name)
	if int(item) == len(r.tests) {
		r.tests = append(r.tests, nil)
	}
	r.tests[item] = append(r.tests[item], test)
	return item
}

func (r *reading) gatherNumbers(s *report.Series, rows []int32) {
	test := report.Condition{Series: s, Is: compute.Gt, To: report.Int(0)}
	if s.Column.Kind == data.Logical {
		test = s.Is(data.Truth(true))
	}
	item := r.tested(s.Column.Title(), test)
	r.rows = append(r.rows, rows...)
	for range rows {
		r.items = append(r.items, item)
	}
}

func (r *reading) gatherLabels(s *report.Series, itemOf func(label string) (name string, is bool)) {
	c := s.Column
	items := make([][]int32, len(c.Labels))
	for code, count := range c.Counts() {
		if name, is := itemOf(c.Labels[code]); is && count > 0 {
			items[code] = []int32{r.tested(name, s.Is(c.Label(int32(code))))}
		}
	}
	r.gatherCells(c, items)
}

// gatherCells gives each row the items of its label.
func (r *reading) gatherCells(c *data.Column, items [][]int32) {
	more := 0
	for code, count := range c.Counts() {
		more += count * len(items[code])
	}
	r.reserve(more)
	for row, code := range c.Codes {
		if code == data.NoLabel {
			continue
		}
		for _, item := range items[code] {
			r.rows, r.items = append(r.rows, int32(row)), append(r.items, item)
		}
	}
}

func (r *reading) gatherNames() error {
	var columns []*data.Column
	var cells []string
	for _, c := range r.columns {
		if row := slices.IndexFunc(c.Numbers, func(x float64) bool { return x > 0 && !data.IsWhole(x) }); row >= 0 {
			return decimalCodes.Err(words.Raw(c.Name), words.Exact(c.Numbers[row])).Hint(decimalCodesFix.With(words.Quoted(c.Name)))
		}
		c = c.Described(data.About{}).AsLabels()
		c.Declared = false // so that the labels of no row go
		columns = append(columns, c.Tidy())
		cells = append(cells, columns[len(columns)-1].Labels...)
	}
	marks, err := r.marksIn(cells)
	if err != nil {
		return err
	}
	var listed []string
	for _, c := range columns {
		items, codes := make([][]int32, len(c.Labels)), []int32(nil)
		for code, cell := range c.Labels {
			if cell == "0" && len(columns) > 1 { // it pads a short row
				continue
			}
			listed = appendItems(listed[:0], cell, marks)
			r.lists = r.lists || len(listed) > 1
			if cap(codes)-len(codes) < len(listed) {
				codes = make([]int32, 0, len(listed)+len(c.Labels))
			}
			from := len(codes)
			for _, name := range listed {
				codes = append(codes, r.known.Code(name))
			}
			items[code] = codes[from:]
		}
		r.gatherCells(c, items)
	}
	return r.call.Ctx.Err()
}

// marksIn returns what separates items in some cells. A comma may instead be part of a name, as in "Kopi, hitam".
func (r *reading) marksIn(cells []string) (string, error) {
	mustList := r.basketOf == nil && len(r.columns) == 1
	if mustList && !slices.ContainsFunc(cells, hasStrongMark) {
		return allMarks, nil
	}
	name, c := r.columns[0].Name, weighCommas(cells)
	example, code := words.Quoted(working.Shortened(c.example)), words.Raw(syntax.Quote(name))
	switch {
	case c.example == "" && c.strong == 0 && !mustList:
		return "", nil
	case c.example == "", c.proven, mustList && c.cells > c.strong:
		return allMarks, nil
	case 2*c.cells > len(cells) && !mustList:
		return "", listsOrNames.Err(words.Raw(name), example).Hint(words.Join(" ", splitFix.With(code), wholeFix.With(code)))
	}
	r.call.Note(words.Join(" ", keptWhole.With(example), splitFix.With(code)))
	return strongMarks, nil
}

// assemble puts the items in order, and each in its baskets.
func (r *reading) assemble() {
	known := r.known.Labels
	order := alphabetical(known)
	place := make([]int32, len(order))
	for i, item := range order {
		place[item] = int32(i)
	}
	r.names = data.At(known, order)
	if r.tests != nil {
		r.tests = data.At(r.tests, order)
	}
	for i, item := range r.items {
		r.items[i] = place[item]
		if r.basketOf != nil {
			r.rows[i] = r.basketOf[r.rows[i]]
		}
	}
	r.Baskets = rules.NewBaskets(r.count, len(known), r.rows, r.items)
}

// alphabetical returns the order of some names. If all are numbers, 2 comes before 10.
func alphabetical(names []string) []int {
	order, folded, numbers := data.Sequence(len(names)), value.Each(names, data.Fold), make([]float64, len(names))
	for i, name := range names {
		var err error
		if numbers[i], err = strconv.ParseFloat(name, 64); err != nil {
			clear(numbers)
			break
		}
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(numbers[a], numbers[b]), strings.Compare(folded[a], folded[b]), strings.Compare(names[a], names[b]))
	})
	return order
}

// review refuses baskets among which there can be no rule, and notes what else may be a slip.
func (r *reading) review() error {
	var sizes [3]int // the baskets with no item, with one, and with more
	for _, size := range r.Sizes() {
		sizes[min(size, 2)]++
	}
	unlisted := r.layout == named && len(r.columns) == 1
	var fix words.Text
	if unlisted && r.call.Has("by") {
		fix = checkBy
	} else if unlisted {
		fix = addBy.With(words.Raw(syntax.Quote(r.columns[0].Name)))
	}
	switch {
	case r.Size() == 0:
		return noItems.Err()
	case sizes[2] == 0:
		return allAlone.Err().Hint(fix)
	case unlisted && !r.call.Has("by") && sizes[1] > 4*sizes[2]:
		r.call.Note(words.Join(" ", mostAlone.With(words.Int(sizes[1]), words.Int(r.Len())), fix))
	}
	if unlisted && !r.lists && r.call.Has("by") && namesBaskets(r.columns[0]) {
		r.call.Note(words.Join(" ", keyAsItems.With(words.Raw(r.columns[0].Name)), checkBy))
	}
	if sizes[0] > 0 {
		r.call.Note(emptyBaskets.With(words.Int(sizes[0]), words.Int(r.Len())))
	}
	if r.lists {
		r.noteJoinedNames()
	}
	return nil
}

// noteJoinedNames points out the first item that is two others with "and" between them.
func (r *reading) noteJoinedNames() {
	for _, name := range r.names {
		for _, and := range []string{" dan ", " and ", " & "} {
			first, second, found := strings.Cut(" "+data.Fold(name), and)
			if found && r.known.Find(second) != data.NoLabel && (first == "" || r.known.Find(first[1:]) != data.NoLabel) {
				r.call.Note(joinedNames.With(words.Quoted(name), words.Raw(syntax.Quote(r.columns[0].Name)), words.Quoted(and)))
				return
			}
		}
	}
}

// setName writes a set as its items, joined by commas.
func (b *baskets) setName(set []int32) string {
	return strings.Join(b.namesOf(set), ", ")
}

func (b *baskets) namesOf(set []int32) []string {
	return value.Each(set, func(item int32) string { return b.names[item] })
}

var (
	itemsAreBaskets = words.Say("{0} cannot both hold the items and name the baskets", "{0} tidak dapat menjadi kolom item sekaligus penanda transaksi")
	unnamedRow      = words.Say("{0} is empty in row {1}, so its item belongs to no basket", "{0} kosong pada baris {1}, sehingga itemnya tidak masuk transaksi mana pun")
	unnamedRowFix   = words.Say("Fill it in, or leave such rows out first: filter(not is_missing({0}))", "Lengkapi datanya, atau buang dahulu baris seperti itu: filter(not is_missing({0}))")
	continuedAbove  = words.Say("{0} is empty in {1} {1|row, which goes|rows, which go} with the basket above.", "{0} kosong pada {1} baris, yang dimasukkan ke transaksi di atasnya.")
	decimalCodes    = words.Say("{0} holds {1}, which is no item's code", "{0} berisi {1}, yang bukan kode item")
	decimalCodesFix = words.Say("If a list such as 1,2 was read as a number, load the file with labels = [{0}].",
		"Jika daftar seperti 1,2 terbaca sebagai angka, baca berkasnya dengan labels = [{0}].")
	listsOrNames = words.Say("the cells of {0}, such as {1}, may be lists or names with a comma", "sel {0}, misalnya {1}, dapat berupa daftar ataupun nama yang memuat koma")
	keptWhole    = words.Say("{0} is taken as one item.", "{0} dianggap satu item.")
	splitFix     = words.Say(`If commas separate items, first write derive({0} = replace({0}, ",", ";")).`, `Jika koma adalah pemisah item, tulis dahulu derive({0} = replace({0}, ",", ";")).`)
	wholeFix     = words.Say(`If they do not, write derive({0} = replace({0}, ",", " ")).`, `Jika bukan, tulis derive({0} = replace({0}, ",", " ")).`)
	joinedNames  = words.Say(`{0} is taken as one item. If the word joins two, first write derive({1} = replace({1}, {2}, ",")).`,
		`{0} dianggap satu item. Jika kata itu menghubungkan dua item, tulis dahulu derive({1} = replace({1}, {2}, ",")).`)
	keyAsItems = words.Say("The items are taken from {0}, which seems to name the baskets.", "Item diambil dari {0}, padahal tampaknya kolom itu penanda transaksi.")
	noItems    = words.Say("no basket has any item", "tidak ada transaksi yang berisi item")
	allAlone   = words.Say("no basket has more than one item, so there can be no rule", "tidak ada transaksi yang berisi lebih dari satu item, sehingga aturan tidak dapat dibentuk")
	mostAlone  = words.Say("{0} of the {1} baskets have a single item.", "Sebanyak {0} dari {1} transaksi hanya berisi satu item.")
	addBy      = words.Say(`If each item has a row of its own, name the basket's column with by =. If a cell lists items without commas, put them in first, as in derive({0} = replace({0}, " ", ",")).`,
		`Jika tiap item ditulis pada barisnya sendiri, sebutkan kolom transaksinya dengan by =. Jika satu sel memuat beberapa item tanpa koma, sisipkan dahulu komanya, misalnya derive({0} = replace({0}, " ", ",")).`)
	checkBy      = words.Say("by must name the column that the rows of one basket share, such as the number of the receipt.", "by harus berupa kolom yang nilainya sama untuk satu transaksi, misalnya nomor nota.")
	emptyBaskets = words.Say("{0} of the {1} baskets {0|has|have} no item, and still {0|counts|count} in each support. To leave {0|it|them} out, use filter first.",
		"Sebanyak {0} dari {1} transaksi tidak berisi item, tetapi tetap dihitung sebagai pembagi support. Untuk membuangnya, gunakan filter terlebih dahulu.")
)
