package showing

import (
	"strings"

	"hitung/data/samples"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/syntax"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

var helpEntry = &eval.Function{
	Name: "help", Family: eval.FamilyShowing,
	Help:    words.Say("Describes a function or a variable. With no name, it lists every function.", "Menjelaskan sebuah fungsi atau variabel. Tanpa nama, semua fungsi ditampilkan."),
	Example: `help(steps)`,
	Params: []eval.Param{{Name: "name", Type: eval.Code, Role: eval.Topic, Rest: eval.Unnamed, Optional: true,
		Help: words.Say("a function or a variable, with or without quotes", "nama fungsi atau variabel, dengan atau tanpa tanda kutip")}},
	Call: help,
}

func help(c *eval.Call) (value.Value, error) {
	var blocks value.Report
	if len(c.Rest) == 0 {
		return value.Report(Overview(c.Known())), nil
	}
	for _, arg := range c.Rest {
		name := arg.Node.Name
		if arg.Node.Kind == syntax.Literal {
			name = arg.Node.Datum.String()
		}
		page, err := helpOn(c, name)
		if err != nil {
			return nil, err
		}
		if page == nil {
			return nil, eval.Place(arg.Node, noTopic.Err(words.Raw(arg.Node.Text())).Hint(c.Known().Instead(name)))
		}
		blocks = append(blocks, page...)
	}
	return blocks, nil
}

// helpOn describes the function and the variable of a name, or else what goes by that name elsewhere. It may return nil.
func helpOn(c *eval.Call, name string) (blocks []report.Block, err error) {
	if f := c.Find(name); f != nil {
		blocks = Describe(f)
	}
	v, err := c.Lookup(name)
	switch {
	case err != nil:
		return nil, err
	case v != nil:
		return append(blocks, DescribeVariable(name, c.Definition(name), v)...), nil
	case blocks != nil:
		return blocks, nil
	}
	return DescribeAlias(c.Known(), name), nil
}

// DescribeAlias returns the help of the functions that go by a name elsewhere, or says how to do without one. It may return nil.
func DescribeAlias(functions eval.Library, name string) (blocks []report.Block) {
	for _, f := range functions.Called(name) {
		blocks = append(blocks, report.Say(seeInstead, words.Raw(name), words.Raw(f.Name)).As(report.Lead))
		blocks = append(blocks, Describe(f)...)
	}
	if advice := eval.Otherwise(name); blocks == nil && advice != nil {
		return []report.Block{report.Paragraph{Text: advice}}
	}
	return blocks
}

// Overview starts a beginner off, and lists the functions by family, each with the first sentence of its help.
func Overview(functions eval.Library) []report.Block {
	blocks := []report.Block{report.Say(startHere).As(report.Lead), report.Verbatim{Text: FirstScript}, report.Say(howToRead)}
	list := func(heading words.Text, belongs func(*eval.Function) bool) {
		t := &report.Table{Header: []words.Text{functionHeading, purposeHeading}}
		for _, f := range functions {
			if belongs(f) {
				t.Add(report.Label(f.Name), report.Words(words.FirstSentence(f.Help)))
			}
		}
		if len(t.Rows) > 0 {
			blocks = append(blocks, report.Heading{Level: 2, Text: heading}, t)
		}
	}
	for family := range eval.Families {
		list(family, func(f *eval.Function) bool { return f.Own == nil && f.Family == family })
	}
	list(ownHeading, func(f *eval.Function) bool { return f.Own != nil && f.Listed() })
	return append(blocks, report.Say(moreHelp, words.QuotedNames(samples.Names())))
}

// Describe returns a function's help page.
func Describe(f *eval.Function) []report.Block {
	if f.Own != nil {
		return describeOwn(f)
	}
	blocks := []report.Block{report.Verbatim{Text: words.Raw(f.Signature())}, report.Paragraph{Text: f.Help}}
	t := &report.Table{Header: []words.Text{argumentHeading, takesHeading, meaningHeading}}
	for _, p := range f.Params {
		t.Add(report.Label(p.Name), report.Words(p.Wanted()), report.Words(p.Help))
	}
	if len(t.Rows) > 0 {
		blocks = append(blocks, t)
	}
	if f.Fields != nil {
		blocks = append(blocks, report.Say(resultFields, words.Raw("."+strings.Join(f.Fields, ", ."))))
	}
	return append(blocks, report.Say(exampleLead).As(report.Lead), report.Verbatim{Text: words.Raw(f.Example)})
}

// describeOwn gives the comment above a script's function, and its definition.
func describeOwn(f *eval.Function) []report.Block {
	var blocks []report.Block
	if f.Help != (words.Phrase{}) {
		blocks = append(blocks, report.Verbatim{Text: words.Raw(f.Signature())}, report.Paragraph{Text: f.Help})
	}
	if f.Own.File != "" {
		blocks = append(blocks, report.Say(definedIn, words.Quoted(f.Own.File)).As(report.Lead))
	}
	return append(blocks, report.Verbatim{Text: words.Raw(f.Own.Text())})
}

// DescribeVariable returns a variable's definition and shape. v is nil if it has not been worked out.
func DescribeVariable(name, definition string, v value.Value) []report.Block {
	var blocks []report.Block
	if definition != "" {
		blocks = append(blocks, report.Verbatim{Text: words.Raw(definition)})
	}
	switch v := v.(type) {
	case nil:
		return blocks
	case value.List:
		return append(blocks, report.Say(variableIs, words.Raw(name), words.Join(", ", v.Type(), itemsLong.With(words.Int(len(v))))))
	case *value.Table:
		size := words.TableSize.With(words.Int(v.Rows), words.Int(len(v.Columns)))
		return append(blocks,
			report.Say(variableIs, words.Raw(name), words.Join(", ", v.Type(), size)),
			report.Say(words.ColumnsAre, words.Names(v.Names())))
	}
	blocks = append(blocks, report.Say(variableIs, words.Raw(name), v.Type()))
	if record, ok := v.(value.Record); ok {
		blocks = append(blocks, report.Say(words.FieldsAre, words.Names(value.FieldNames(record.Fields()))))
	}
	return blocks
}

// FirstScript is the example that help opens with.
var FirstScript = words.Say(`cases = dataset("graduation")          # or load("data.xlsx")
parts = cases | split(0.8)             # training rows and test rows
tree = parts.train | c45(Graduation)   # a decision tree
tree | steps()                         # its working, step by step
tree | evaluate(parts.test)            # how well it predicts`,
	`kasus = dataset("kelulusan")           # atau load("data.xlsx")
bagian = kasus | split(0.8)            # data latih dan data uji
pohon = bagian.train | c45(Kelulusan)  # pohon keputusan
pohon | steps()                        # perhitungan manualnya
pohon | evaluate(bagian.test)          # seberapa tepat prediksinya`)

var (
	startHere = words.Say("To start, run these five lines:", "Untuk memulai, jalankan lima baris ini:")
	howToRead = words.Say("= gives a result a name, and | passes it on to the next function.",
		"Tanda = memberi nama pada sebuah hasil, dan tanda | meneruskannya ke fungsi berikutnya.")
	ownHeading      = words.Say("Own functions", "Fungsi buatan sendiri")
	definedIn       = words.Say("As {0} defines it:", "Definisinya pada {0}:")
	seeInstead      = words.Say("For {0}, use {1}:", "Untuk {0}, gunakan {1}:")
	functionHeading = words.Say("Function", "Fungsi")
	purposeHeading  = words.Say("What it does", "Kegunaan")
	argumentHeading = words.Say("Argument", "Argumen")
	takesHeading    = words.Say("Takes", "Isi")
	meaningHeading  = words.Say("Meaning", "Arti")
	exampleLead     = words.Say("Example:", "Contoh:")
	resultFields    = words.Say("Fields of the result: {0}.", "Bagian dari hasilnya: {0}.")
	moreHelp        = words.Say("For one function, use help(c45). The sample datasets are {0}.", "Untuk satu fungsi, gunakan help(c45). Dataset contoh yang tersedia: {0}.")
	noTopic         = words.Say("there is no help on {0}", "tidak ada bantuan untuk {0}")
	itemsLong       = words.Say("{0} {0|item|items} long", "berisi {0} anggota")
	variableIs      = words.Say("{0} is {1}.", "{0} adalah {1}.")
)
