package rules

import (
	"context"
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"hitung/data"
	"hitung/data/work"
	"hitung/dsl/eval"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
	"hitung/dsl/working"
)

// A layout is how some columns tell the items of a row.
type layout uint8

// The layouts.
const (
	named    layout = iota // a cell names an item, or lists several
	ticked                 // a column is an item, and its cell says whether the row has it
	labelled               // a column and its label are an item, but for a column of 0 and 1, which is ticked
)

// fewRepeats is the most rows, as a share, that name an item in two columns. Answers on one scale repeat far more often.
const fewRepeats = 0.25

// itemColumns returns the columns of items that say anything about a basket, and their layout.
func itemColumns(c *eval.Call, t *value.Table, names []string) ([]*data.Column, layout, error) {
	all := value.Each(names, t.Column)
	if len(all) == 1 {
		return all, named, nil
	}
	if allBinary(c.Ctx, all) { // spares a large tabular form the tests below
		return all, ticked, nil
	}
	columns, err := withoutKeys(c, t, all)
	if err != nil {
		return nil, 0, err
	}
	switch len(columns) {
	case 0:
		return nil, 0, noItems.Err()
	case 1:
		return columns, named, nil
	}
	ticks := ticksOf(columns)
	allTicks := !slices.ContainsFunc(columns, func(c *data.Column) bool { return ticks.strays(c) > 0 || isCategory(c) })
	switch {
	case allTicks && !holdCodes(columns):
		return columns, ticked, checkQuantities(c, columns)
	case allTicks:
		return columns, named, nil
	}
	if err := ticks.misspelt(columns); err != nil {
		return nil, 0, err
	}
	if holdNames(columns) {
		return columns, named, nil
	}
	if i := slices.IndexFunc(columns, func(c *data.Column) bool { return c.Kind == data.Number && !isBinary(c) }); i >= 0 {
		return nil, 0, notItems(columns[i])
	}
	return columns, labelled, nil
}

// withoutKeys returns the columns that can hold items. A range easily takes in what names or dates the baskets.
func withoutKeys(c *eval.Call, t *value.Table, all []*data.Column) (columns []*data.Column, _ error) {
	var keys []string
	for _, column := range all {
		switch {
		case column.Blank():
		case namesBaskets(column) && !c.Has("by") && !isDistinct(column):
			return nil, keyAmongItems.Err(words.Raw(column.Name)).Hint(syntax.Instead("by = " + syntax.Quote(column.Name)))
		case namesBaskets(column), column.IsDate() && !isCategory(column), namesRows(t, column, all):
			keys = append(keys, column.Name)
		default:
			columns = append(columns, column)
		}
	}
	if keys != nil {
		c.Note(keysLeftOut.With(words.Names(keys), words.Int(len(keys))))
	}
	return columns, nil
}

var basketHeading = sync.OnceValue(func() *regexp.Regexp {
	const key, basket = `(no|nomor|number|id|kode|code|ke)?`, `(tid|trx|transaksi|transaction|nota|struk|faktur|invoice|receipt|order|basket|keranjang)`
	return regexp.MustCompile(`(?i)^` + key + `[\W_]*` + basket + `[\W_]*` + key + `$`)
})

// namesBaskets reports whether a column is headed as a receipt's number is, and was not declared to be something else.
func namesBaskets(c *data.Column) bool {
	return !c.About.Stated && basketHeading().MatchString(c.Name) && !isBinary(c)
}

func isDistinct(c *data.Column) bool {
	_, distinct := data.Groups(c.Len(), c)
	return distinct == c.Len()
}

// namesRows reports whether a column is an identifier. One of a few rare items may look like that, but
// shares its heading or some items with another column; and one of quantities has gaps or repeats.
func namesRows(t *value.Table, c *data.Column, all []*data.Column) bool {
	if c.About.Stated {
		return c.About.Role != data.Attribute
	}
	if isBinary(c) || !t.IsIdentifier(c.Name) {
		return false
	}
	akin := func(other *data.Column) bool {
		isShared := func(code int32) bool { return code != data.NoLabel }
		return other != c && (stemOf(c) != "" && stemOf(other) == stemOf(c) || slices.ContainsFunc(c.CodesIn(other), isShared))
	}
	return !slices.ContainsFunc(all, akin) && (c.Kind == data.Label || c.NamesCases() || !c.HasMissing() && isDistinct(c))
}

// stemOf returns a heading without the number at its end, or "" if it has none.
func stemOf(c *data.Column) string {
	stem := strings.TrimRight(c.Name, "0123456789")
	if stem == c.Name {
		return ""
	}
	return data.Fold(strings.TrimRight(stem, " _-.")) + " "
}

// areNumbered reports whether the headings differ only in a number, as item1 and item2 do.
// The first may be without one, and what loading calls a column without a heading may follow it.
func areNumbered(columns []*data.Column) bool {
	stem := stemOf(columns[len(columns)-1])
	first := stemOf(columns[0]) == stem || data.Fold(columns[0].Name)+" " == stem || stem == "v "
	return stem != "" && first && !slices.ContainsFunc(columns[1:], func(c *data.Column) bool { return stemOf(c) != stem })
}

var itemHeading = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)item|barang|produ[kc]|menu|obat|buku|book|belanja|pesanan`)
})

func isCategory(c *data.Column) bool { return c.Kind == data.Label && (c.Ordered() || c.About.Stated) }

// isBinary reports whether every cell is 0, 1 or missing.
func isBinary(c *data.Column) bool {
	for _, x := range c.Numbers {
		if math.Abs(x*x-x) > 0 {
			return false
		}
	}
	return c.Kind != data.Label
}

func allBinary(ctx context.Context, columns []*data.Column) bool {
	other := errors.New("not binary")
	return work.Each(ctx, len(columns), func(j int) error {
		if c := columns[j]; !isBinary(c) || c.About.Role != data.Attribute {
			return other
		}
		return nil
	}) == nil
}

// holdCodes reports whether columns of numbers are the first item, the second and so on, and not the quantity of each item.
func holdCodes(columns []*data.Column) bool {
	isLabel := func(c *data.Column) bool { return c.Kind == data.Label }
	if !areNumbered(columns) || slices.ContainsFunc(columns, isLabel) {
		return false
	}
	for j, c := range columns {
		for row, x := range c.Numbers {
			if x > 0 && (!data.IsWhole(x) || j > 0 && !(columns[j-1].Numbers[row] > 0)) {
				return false
			}
		}
	}
	return slices.ContainsFunc(columns, func(c *data.Column) bool { return !isBinary(c) }) && overlapOf(columns).repeating <= fewRepeats
}

// holdNames reports whether columns of labels are the first item, the second and so on, and not attributes.
func holdNames(columns []*data.Column) bool {
	ownName := func(c *data.Column) bool { return len(c.Tidy().Labels) == 1 && c.Find(c.Name) != data.NoLabel }
	switch {
	case slices.ContainsFunc(columns, isCategory):
		return false
	case !slices.ContainsFunc(columns, func(c *data.Column) bool { return !ownName(c) }):
		return true
	}
	o, numbered := overlapOf(columns), areNumbered(columns)
	if numbered && itemHeading().MatchString(columns[0].Name) {
		return o.repeating <= 2*fewRepeats
	}
	return o.repeating <= fewRepeats && (numbered && o.shared > 0 || o.shared >= 0.5)
}

// An overlap is how far some columns hold the same values.
type overlap struct {
	shared    float64 // the share of values that are in several columns
	repeating float64 // and of rows that have one twice
}

func overlapOf(columns []*data.Column) (o overlap) {
	var all data.Dictionary
	var columnsWith []int
	codes := make([][]int32, len(columns))
	for j, c := range columns {
		c = c.AsLabels().Tidy()
		own := value.Each(c.Labels, func(label string) int32 {
			if label == "0" { // what pads a row of codes
				return data.NoLabel
			}
			return all.Code(label)
		})
		columnsWith = append(columnsWith, make([]int, len(all.Labels)-len(columnsWith))...)
		for _, code := range own {
			if code != data.NoLabel {
				columnsWith[code]++
			}
		}
		codes[j] = c.Renumber(own, nil).Codes
	}
	rows, repeating, lastRow := len(codes[0]), 0, make([]int, len(all.Labels))
	for row := range rows {
		for _, column := range codes {
			if code := column[row]; code != data.NoLabel && lastRow[code] == row+1 {
				repeating++
				break
			} else if code != data.NoLabel {
				lastRow[code] = row + 1
			}
		}
	}
	shared := value.Which(len(columnsWith), func(code int) bool { return columnsWith[code] > 1 })
	return overlap{float64(len(shared)) / float64(len(columnsWith)), float64(repeating) / float64(rows)}
}

// ticks says of each word that may stand in an item's column whether the basket has the item.
type ticks map[string]bool

// ticksOf settles the two words that go either way: T is true or tidak, and x is a tick or a cross.
func ticksOf(columns []*data.Column) ticks {
	t := ticks{}
	for _, word := range strings.Fields("y ya iya yes true benar ada beli v ✓ ✔ √ ü") { // ü is a tick in Wingdings
		t[word] = true
	}
	for _, word := range strings.Fields("n no tidak tdk f false salah - – ✗ ✘") {
		t[word] = false
	}
	used := func(words string) bool {
		return slices.ContainsFunc(columns, func(c *data.Column) bool {
			isListed := func(label string) bool { return slices.Contains(strings.Fields(words), data.Fold(label)) }
			return slices.ContainsFunc(c.Labels, isListed)
		})
	}
	t["tidak beli"], t["tidak ada"], t["t"], t["x"] = false, false, !used("y ya"), !used("v ✓ ✔ √ ü")
	return t
}

// read returns what a label says, and whether it is a tick or a quantity at all.
func (t ticks) read(label string) (has, known bool) {
	if x, err := strconv.ParseFloat(label, 64); err == nil {
		return x > 0, x >= 0
	}
	has, known = t[data.Fold(strings.TrimSpace(label))]
	return has, known
}

// strays counts the cells of a column that are neither ticks nor quantities.
func (t ticks) strays(c *data.Column) (cells int) {
	for code, count := range c.Counts() {
		if _, known := t.read(c.Labels[code]); !known {
			cells += count
		}
	}
	return cells
}

// misspelt refuses columns that are ticks but for a few cells, which would make every "no" an item.
func (t ticks) misspelt(columns []*data.Column) error {
	const fewStrays = 0.1
	strays, first := 0, -1
	for j, c := range columns {
		n := t.strays(c)
		if 2*n >= c.Len() || isCategory(c) {
			return nil
		}
		if strays += n; n > 0 && first < 0 {
			first = j
		}
	}
	c := columns[first]
	isTicks := func(c *data.Column) bool { return t.strays(c) == 0 }
	areMany := float64(strays) > fewStrays*float64(len(columns)*c.Len())
	if areMany || !slices.ContainsFunc(columns, isTicks) || areNumbered(columns) && holdNames(columns) {
		return nil
	}
	row := slices.IndexFunc(c.Codes, func(code int32) bool {
		if code == data.NoLabel {
			return false
		}
		_, known := t.read(c.Labels[code])
		return !known
	})
	problem := strayTick.Err(words.Raw(c.Name), words.Quoted(working.Shortened(c.At(row).Label)), working.RowNumber(row))
	return problem.Hint(strayTickFix.With(declaring(c)))
}

// checkQuantities refuses numbers that do not count what was bought.
func checkQuantities(c *eval.Call, columns []*data.Column) error {
	var neverEmpty []string
	for _, column := range columns {
		if column.Kind != data.Number || isBinary(column) {
			continue
		}
		if row := slices.IndexFunc(column.Numbers, func(x float64) bool { return x < 0 }); row >= 0 {
			return negativeQuantity.Err(words.Raw(column.Name), working.RowNumber(row)).Hint(notItems(column).Fix)
		}
		if !column.HasMissing() && !slices.Contains(column.Numbers, 0) {
			neverEmpty = append(neverEmpty, column.Name)
		}
	}
	if len(neverEmpty) == len(columns) && columns != nil {
		return notItems(columns[0])
	}
	if neverEmpty != nil {
		c.Note(inEveryBasket.With(words.Names(neverEmpty), words.Int(len(neverEmpty))))
	}
	return nil
}

func declaring(c *data.Column) words.Text {
	name := syntax.Quote(c.Name)
	return words.Raw("derive(" + name + " = category(" + name + "))")
}

func notItems(c *data.Column) *words.Problem {
	name := syntax.Quote(c.Name)
	return numbersNotItems.Err(words.Raw(c.Name)).Hint(numbersFix.With(words.Raw(name), declaring(c)))
}

var (
	keysLeftOut = words.Say("{0} {1|identifies or dates|identify or date} the rows, and {1|is|are} not taken for {1|an item|items}.",
		"{0} berupa identitas atau tanggal, sehingga tidak dijadikan item.")
	keyAmongItems = words.Say("{0} is given among the items, but seems to name the baskets", "{0} disebut sebagai item, padahal tampaknya kolom itu penanda transaksi")
	strayTick     = words.Say("{0} has {1} in row {2}, which is neither yes nor no", "{0} berisi {1} pada baris {2}, yang bukan ya maupun tidak")
	strayTickFix  = words.Say("Correct it with recode. If each answer is an item of its own, say so first: {0}",
		"Perbaiki dengan recode. Jika tiap jawaban memang item tersendiri, nyatakan dahulu: {0}")
	negativeQuantity = words.Say("{0} is below 0 in row {1}, so it is no quantity of an item", "{0} bernilai negatif pada baris {1}, sehingga bukan jumlah pembelian")
	inEveryBasket    = words.Say("{0} {1|is|are} above 0 in every row, so every basket has {1|it|them}. Leave out any column that is no item, such as a total.",
		"{0} lebih dari 0 di semua baris, sehingga ada di setiap transaksi. Jangan sertakan kolom yang bukan item, misalnya total.")
	numbersNotItems = words.Say("{0} holds numbers that do not tell whether a basket has an item", "{0} berisi angka yang tidak menunjukkan ada tidaknya suatu item")
	numbersFix      = words.Say("Make ranges of them with bin({0}, bins = 3), an item of each number with {1}, or a tick with derive({0} = {0} > 0).",
		"Kelompokkan dengan bin({0}, bins = 3), jadikan tiap angka satu item dengan {1}, atau jadikan penanda dengan derive({0} = {0} > 0).")
)
