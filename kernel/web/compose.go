package web

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"hitung/dsl"
	"hitung/dsl/eval"
	"hitung/dsl/syntax"
	"hitung/dsl/words"
	"hitung/kernel/notebook"
)

// spelled returns the code for what was typed in a field. Whatever it is, it stays one value.
func spelled(p eval.Param, typed string) string {
	number, err := strconv.ParseFloat(strings.Replace(typed, ",", ".", 1), 64)
	switch {
	case namesColumn(p):
		return syntax.Quote(typed)
	case p.Type == eval.Flag && (typed == "true" || typed == "false"):
		return typed
	case optionKind(p) == "number" && err == nil:
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return strconv.Quote(typed)
}

// fitting returns the call of the chosen method, and the columns that it uses.
func (choice Choice) fitting(f *eval.Function) (call string, used []string) {
	var args, others []string
	if f.Has(eval.Target) {
		args, others = append(args, syntax.Quote(choice.Target)), append(others, syntax.Quote(choice.Target))
	}
	var options []string
	for _, p := range f.Params {
		typed := strings.TrimSpace(choice.Options[p.Name])
		if !isOption(f, p) || typed == "" || typed == defaultOf(p) && p.Type != eval.Numbers {
			continue
		}
		options = append(options, p.Name+" = "+spelled(p, typed))
		if namesColumn(p) && !slices.Contains(others, syntax.Quote(typed)) {
			others = append(others, syntax.Quote(typed))
		}
	}
	for _, name := range choice.Features {
		if !slices.Contains(others, syntax.Quote(name)) {
			used = append(used, syntax.Quote(name))
		}
	}
	args = append(args, attributesOf(f).Name+" = ["+strings.Join(used, ", ")+"]")
	args, used = append(args, options...), append(used, others...)
	return f.Name + "(" + strings.Join(args, ", ") + ")", used
}

// A section of a composed notebook holds the first of its candidates that the model can do.
type section struct {
	heading    words.Phrase
	candidates []string
}

var sections = []section{
	{workingHeading, []string{"model | steps()", "model"}},
	{pictureHeading, []string{"model | plot()"}},
	{assumptionsHeading, []string{"model | assumptions() | steps()"}},
	{exampleHeading, []string{"model | predict(data | head(1)) | steps()"}},
	{testingHeading, []string{"model | crossval()", "model | evaluate()"}},
}

// trial is how long a candidate is tried. One that takes longer has passed its checks, and is kept.
const trial = time.Second

// Compose implements [Calls].
func (e *Engine) Compose(c *Call, choice Choice) (Notebook, error) {
	f := dsl.Functions().Find(choice.Method)
	if f == nil || !isMethod(f) {
		return Notebook{}, fmt.Errorf("no method %q", choice.Method)
	}
	call, used := choice.fitting(f)
	switch {
	case f.Has(eval.Target) && choice.Target == "":
		return Notebook{}, chooseClass.Err()
	case len(used) == 0 || len(used) == 1 && f.Has(eval.Target):
		return Notebook{}, chooseAttributes.Err()
	}
	session, err := e.beside(c, choice.Data)
	if err != nil {
		return Notebook{}, err
	}
	loading := fmt.Sprintf("data = %s\n  | select(%s)", choice.Data.loading(), strings.Join(used, ", "))
	fitting := "model = data | " + call + ";"
	if err := session.Run(c.ctx, loading+"\n"+fitting, dsl.Sink{Progress: c.progress}); err != nil {
		return Notebook{}, err
	}

	name := path.Join(path.Dir(choice.Data.Path), stemOf(choice.Data.Path)+"_"+f.Name+notebook.NotebookExtension)
	n := Notebook{Path: freeName(e.config.Storage.Root(), name)}
	add := func(kind, source string) {
		n.Cells = append(n.Cells, Cell{ID: fmt.Sprint("cell-", len(n.Cells)+1), Kind: kind, Source: source})
	}
	add(markdown, "# "+c.say(composedTitle.With(words.Raw(asProse(stemOf(choice.Data.Path))), words.Raw(asProse(f.Name)))))
	add(code, fmt.Sprintf("settings(lang = %q)", c.style.Lang.Code()))
	add(markdown, "## "+c.say(dataHeading))
	add(code, loading)
	add(code, "data | describe()")
	for i, s := range sections {
		chosen := slices.IndexFunc(s.candidates, func(candidate string) bool { return works(c.ctx, session, candidate) })
		if chosen < 0 {
			continue
		}
		add(markdown, "## "+c.say(s.heading))
		if i == 0 {
			add(code, fitting)
		}
		add(code, s.candidates[chosen])
	}
	return n, c.ctx.Err()
}

func works(ctx context.Context, session *dsl.Session, candidate string) bool {
	ctx, cancel := context.WithTimeout(ctx, trial)
	defer cancel()
	err := session.Run(ctx, candidate, dsl.Sink{})
	return err == nil || isStop(err)
}

// asProse writes a name so that Markdown shows it as it is.
func asProse(name string) string {
	var b strings.Builder
	for _, r := range strings.ReplaceAll(name, "_", " ") {
		if strings.ContainsRune("\\`*[]<>&$~#{}", r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}

var (
	chooseClass      = words.Say("Choose the class to predict.", "Pilih kelas yang akan diprediksi.")
	chooseAttributes = words.Say("Tick at least one attribute.", "Centang sedikitnya satu atribut.")

	composedTitle      = words.Say("{0}: {1}, worked by hand", "{0}: Perhitungan Manual {1}")
	dataHeading        = words.Say("Data", "Data")
	workingHeading     = words.Say("The calculation", "Perhitungan")
	pictureHeading     = words.Say("The model as a figure", "Gambar Model")
	assumptionsHeading = words.Say("Assumptions", "Uji Asumsi")
	exampleHeading     = words.Say("Predicting one case", "Prediksi Satu Kasus")
	testingHeading     = words.Say("Testing", "Pengujian")
)
