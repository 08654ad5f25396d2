package bundle

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"hitung/dsl/internal/lists"
)

// mostOutputs is how many outputs one result may take. JupyterLab folds a cell's outputs
// away after the fiftieth, and a cell may hold two long results with their notes.
const mostOutputs = 22

// fewer joins the outputs of a long result, which otherwise change with every equation and table. Markdown is the
// one form that holds both HTML and TeX. Figures stay outputs of their own for as long as that leaves few enough.
func fewer(all []Bundle) []Bundle {
	if len(all) <= mostOutputs {
		return all
	}
	var runs [][]Bundle
	for i, b := range all {
		if i == 0 || b.PNG != nil || all[i-1].PNG != nil {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], b)
	}
	if len(runs) > mostOutputs {
		runs = slices.Collect(slices.Chunk(all, 1+len(all)/mostOutputs))
	}
	return lists.Map(runs, join)
}

// unread spells as entities what a reader of Markdown would act on even within HTML: the marks
// of TeX and of code, and an empty line, which ends the HTML.
var unread = strings.NewReplacer("$", "&#36;", `\`, "&#92;", "`", "&#96;", "~", "&#126;", "@", "&#64;", "\n", "&#10;")

func join(run []Bundle) Bundle {
	if len(run) == 1 {
		return run[0]
	}
	plain, marked := make([]string, len(run)), make([]string, len(run))
	for i, b := range run {
		plain[i] = strings.TrimRight(b.Plain, "\n") + "\n"
		switch {
		case b.PNG != nil:
			picture := base64.StdEncoding.EncodeToString(b.PNG)
			marked[i] = fmt.Sprintf(`<p><img width="%d" src="data:image/png;base64,%s"></p>`, b.Width, picture)
		case b.LaTeX != "":
			marked[i] = strings.ReplaceAll(b.LaTeX, "\n", " ")
		case b.HTML != "":
			marked[i] = unread.Replace(b.HTML)
		default:
			marked[i] = b.Markdown
		}
	}
	return Bundle{Plain: strings.Join(plain, "\n"), Markdown: strings.Join(marked, "\n\n")}
}
