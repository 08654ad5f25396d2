package showing

import (
	"slices"
	"strings"

	"hitung/data"
	"hitung/dsl/eval"
	"hitung/dsl/report"
	"hitung/dsl/value"
	"hitung/dsl/words"
)

var captionEntry = &eval.Function{
	Name: "caption", Family: eval.FamilyShowing, Aliases: []string{"title", "judul"},
	Help: words.Say("Shows a table or a figure under your own caption. Where a result has several, a text is for the first, "+
		"a list takes them in order, and a map changes those that it names. In prose, caption(\"...\") alone refers to the one with that caption.",
		"Menampilkan tabel atau gambar dengan judul Anda sendiri. Jika hasilnya memuat beberapa, satu teks berlaku untuk yang pertama, "+
			"daftar berlaku berurutan, dan pasangan mengganti judul yang disebut. Di dalam teks, caption(\"...\") saja merujuk ke tabel atau gambar berjudul itu."),
	Example: `dataset("tennis") | c45(play) | caption("When to play tennis")`,
	Params: []eval.Param{
		{Name: "x", Type: eval.Any, Help: words.Say("a result that shows a table or a figure", "hasil yang menampilkan tabel atau gambar")},
		{Name: "text", Type: eval.Any, Optional: true, Help: words.Say(
			`the caption, a list of them, or a map such as {"Confusion matrix": "Results of the test"}`,
			`judulnya, daftar judul, atau pasangan seperti {"Confusion matrix": "Hasil Pengujian"}`)},
	},
	Call: caption,
}

func caption(c *eval.Call) (value.Value, error) {
	x := c.Options["x"]
	if named, isText := ownCaption(x); isText && !c.Has("text") {
		return value.Report{&report.Table{Caption: named}}, nil
	}
	blocks := slices.Clone(x.Show())
	places := value.Which(len(blocks), func(i int) bool { return report.TakesCaption(blocks[i]) })
	if places == nil {
		return nil, c.At("x", nothingToCaption.Err(x.Type()).Hint(c.Function.ForExample()))
	}
	texts, err := captionsFor(c.Options["text"], value.Each(places, func(i int) words.Text { return report.CaptionOf(blocks[i]) }))
	if err != nil {
		return nil, c.At("text", err)
	}
	for n, text := range texts {
		if text == nil {
			continue
		}
		own, isText := ownCaption(text)
		if !isText {
			return nil, c.At("text", captionIsText.Err().Hint(c.Function.ForExample()))
		}
		if own != "" {
			blocks[places[n]] = report.Captioned(blocks[places[n]], own)
		}
	}
	return value.Report(blocks), nil
}

func ownCaption(v value.Value) (caption words.Own, isText bool) {
	s, _ := v.(value.Scalar)
	return words.Own(strings.Join(strings.Fields(s.Label), " ")), s.Kind == data.Label && !s.Missing
}

// captionsFor returns what was given for each of the present captions, from the first; nil for one that stays.
func captionsFor(given value.Value, present []words.Text) ([]value.Value, error) {
	switch given := given.(type) {
	case nil:
		return nil, captionIsText.Err()
	case value.List:
		if len(given) > len(present) {
			return nil, tooManyCaptions.Err(words.Int(len(given)), words.Int(len(present)))
		}
		return given, nil
	case value.Map:
		texts := make([]value.Value, len(present))
		for k, key := range given.Keys {
			i := slices.IndexFunc(present, func(p words.Text) bool { return words.Alike(p, words.Raw(key.String())) })
			if i < 0 {
				return nil, noSuchCaption.Err(words.Quoted(key.String())).Hint(captionsAre.With(words.Join("; ", present...)))
			}
			texts[i] = given.Values[k]
		}
		return texts, nil
	}
	return []value.Value{given}, nil
}

var (
	nothingToCaption = words.Say("{0} shows no table or figure to give a caption", "{0} tidak menampilkan tabel atau gambar untuk diberi judul")
	captionIsText    = words.Say("a caption is a text in quotes", "judul harus berupa teks dalam tanda kutip")
	tooManyCaptions  = words.Say("that is {0} captions for {1} {1|table or figure|tables and figures}", "ada {0} judul untuk {1} tabel dan gambar")
	noSuchCaption    = words.Say("no table or figure here has the caption {0}", "tidak ada tabel atau gambar berjudul {0} di sini")
	captionsAre      = words.Say("The captions are: {0}.", "Judul yang ada: {0}.")
)
