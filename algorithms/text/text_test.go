package text

import (
	"fmt"
	"html"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"pgregory.net/rapid"

	"hitung/data"
	"hitung/data/need"
	_ "hitung/data/need/seeded"
)

func agreeWithSnowball(t *testing.T, language string, words []string, stem func(string) string) {
	t.Helper()
	const script = "import sys, snowballstemmer as s; print('\\n'.join(s.stemmer(sys.argv[1]).stemWords(sys.stdin.read().split())))"
	peer := exec.Command(need.Python(t, "snowballstemmer"), "-c", script, language)
	peer.Stdin = strings.NewReader(strings.Join(words, " "))
	out, err := peer.Output()
	stems := strings.Fields(string(out))
	if err != nil || len(stems) != len(words) {
		t.Fatalf("%d stems of %d words: %v", len(stems), len(words), err)
	}
	for i, word := range words {
		if got := stem(word); got != stems[i] {
			t.Errorf("%s gives %s, and in snowballstemmer %s", word, got, stems[i])
		}
	}
}

func combined(parts ...string) []string {
	words := []string{""}
	for _, choices := range parts {
		var longer []string
		for _, word := range words {
			for choice := range strings.SplitSeq(choices, ",") {
				longer = append(longer, word+choice)
			}
		}
		words = longer
	}
	return words
}

func TestIndonesianStemsAreSnowballs(t *testing.T) {
	agreeWithSnowball(t, "indonesian", combined(
		",di,ke,me,mem,men,meng,meny,pem,pen,peng,peny,ter,se", ",be,ber,bel,pe,per,pel",
		"ajar,kerja,cat,isi,rusak,yakin,komunikasi,ia,makan,nyala", ",i,an,kan", ",nya,ku", ",lah,pun"), StemIndonesian)
}

func TestEnglishStemsAreSnowballs(t *testing.T) {
	agreeWithSnowball(t, "english", combined(
		"deliver,hope,hop,happy,relat,gener,sky,disappoint,ship,agree,use,nation",
		",s,es,ed,ing,ly,ful,ness,ational,ization,ement,ies,ingly,er,able"), StemEnglish)
}

func TestAffixesComeOffDownToAListedRoot(t *testing.T) {
	roots := Roots{}
	for root := range strings.FieldsSeq("ajar baik beri cat ikan kata katak kerja kirim layan makan pakai pakan renang sapu tahu tani tulis") {
		roots[root] = true
	}
	for word, want := range map[string]string{
		"pembelajaran": "ajar", "memperbaiki": "baik", "sebaiknya": "baik", "berikan": "beri", "mengecat": "cat", "dikatakan": "kata",
		"bekerja": "kerja", "pekerjaannya": "kerja", "pengirimannya": "kirim", "pelayanan": "layan", "memakan": "makan", "makanan": "makan",
		"memakai": "pakai", "berenang": "renang", "menyapu": "sapu", "mengetahui": "tahu", "petani": "tani", "menuliskannyalah": "tulis",
		"makan": "makan", "membeli": "membeli", "me": "me", "": "",
	} {
		if got := roots.Stem(word); got != want {
			t.Errorf("%s gives %s, want %s", word, got, want)
		}
	}
}

func TestCleaning(t *testing.T) {
	for raw, want := range map[string]string{
		"Bagus,murah!!! 10/10 👍❤️":                 "Bagus murah",
		"@toko_ku cek https://t.co/a1?x=2 #Mantap": "cek Mantap",
		"tulis ke a.b@mail.co.id, WWW.toko.id":     "tulis ke",
		"Jum'at don’t hati-hati":                   "Jumat dont hati hati",
		`a &amp; b<br />c <a href="x y">d</a>`:     "a b c d",
		"harga <murah tapi bagus> ok":              "harga murah tapi bagus ok",
		"𝐛𝐚𝐠𝐮𝐬 cafe\u0301\u00a0enak\r\nsekali":     "bagus café enak sekali",
	} {
		if got := Clean(raw); got != want {
			t.Errorf("%q gives %q, want %q", raw, got, want)
		}
	}
}

// cleanByRule is Clean as its comment has it, a character at a time and with one search of the whole text.
func cleanByRule(s string) string {
	s = norm.NFKC.String(html.UnescapeString(s))
	if mayHoldNoise(s) {
		s = noise().ReplaceAllLiteralString(s, " ")
	}
	words := []string{""}
	for _, r := range strings.NewReplacer("'", "", "’", "").Replace(strings.ToValidUTF8(s, " ")) {
		last := &words[len(words)-1]
		if unicode.IsLetter(r) || *last != "" && unicode.IsMark(r) && !unicode.Is(unicode.Variation_Selector, r) {
			*last += string(r)
		} else {
			words = append(words, "")
		}
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestCleaningFollowsItsRule(t *testing.T) {
	signs := strings.Split("a|Zb|1|_| | | |\n|\v|\t|<|>|<a| x=|/|/>|@|.|-|+|'|’|w|W|www.|http|s://|://|&lt;|&|İ|Σ|\u0301|\ufe0f|ｗ|＠|👍|\xff|=", "|")
	r := rand.New(rand.NewPCG(1, 2))
	for range 10_000 {
		var raw string
		for range r.IntN(24) {
			raw += signs[r.IntN(len(signs))]
		}
		if want := cleanByRule(raw); Clean(raw) != want || Plain(raw) != strings.ToLower(want) {
			t.Fatalf("%q gives %q and %q, want %q", raw, Clean(raw), Plain(raw), want)
		}
	}
}

func TestWordsOfAnyLengthAreToldApart(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		l := newLexicon()
		for _, text := range rapid.SliceOf(rapid.StringMatching(`(a{0,18}[!é\x00]? {0,2}){0,9}`)).Draw(r, "texts") {
			numbers := l.numbers(text)
			if !slices.EqualFunc(numbers, strings.Fields(text), func(n int32, word string) bool { return int(n) == slices.Index(l.words, word) }) {
				r.Fatalf("%q has the numbers %v in %q", text, numbers, l.words)
			}
		}
	})
}

func TestTermsKeepTheirOrderOverManyRunsAndCores(t *testing.T) {
	r, texts := rand.New(rand.NewPCG(3, 4)), make([]string, 3000)
	var want []string
	df := map[string]int{}
	passedOver := func(row int) bool { return row%7 == 0 }
	for row := range texts {
		a, b := fmt.Sprint("a", r.IntN(row+1)), fmt.Sprint(strings.Repeat("b", 3*scannedBytes/len(texts)), r.IntN(900))
		texts[row] = a + " " + b + " " + a
		for _, word := range []string{a, b} {
			if !passedOver(row) {
				if df[word]++; df[word] == 1 {
					want = append(want, word)
				}
			}
		}
	}
	scan, _ := NewScan(t.Context(), data.Labels("text", texts))
	v, _ := scan.Learn(t.Context(), passedOver)
	bags, _ := v.Count(t.Context(), scan)
	if len(scan.runs) < 3 || !slices.Equal(v.Terms, want) {
		t.Fatalf("%d runs give %d terms, want %d in order", len(scan.runs), len(v.Terms), len(want))
	}
	for row, bag := range bags {
		known := slices.DeleteFunc(strings.Fields(texts[row])[:2], func(word string) bool { return df[word] == 0 })
		if !slices.EqualFunc(bag, known, func(e Entry, word string) bool {
			return v.Terms[e.Term] == word && v.DF[e.Term] == df[word] && int(e.Count) == strings.Count(texts[row], word)
		}) {
			t.Fatalf("row %d has %v", row, bag)
		}
	}
}

func TestAllStagesAtOnceAreTheStagesInTurn(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		pieces := rapid.OneOf(rapid.SampledFrom([]string{" gk ", " Yang ", " dikirimkan ", "be", "mem", " "}), rapid.String())
		raw := strings.Join(rapid.SliceOf(pieces).Draw(r, "pieces"), "")
		stem := rapid.SampledFrom([]func(string) string{nil, StemIndonesian, StemEnglish, Roots{"kirim": true}.Stem}).Draw(r, "stem")
		k := &Tokenizer{Slang: map[string]string{"gk": "yang tidak"}, Stopwords: map[string]bool{"yang": true}, Stem: stem}
		got, err := k.All(t.Context(), []string{raw})
		if want := k.Stems(k.Filter(k.Normalize(Plain(raw)))); err != nil || got[0] != want {
			r.Fatalf("got %q, want %q: %v", got, want, err)
		}
	})
}

func TestCountsAreThoseOfTheWords(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		texts := rapid.SliceOf(rapid.StringMatching(`([a-e][ \t\x{a0}]){0,6}`)).Draw(r, "texts")
		c := data.Labels("text", texts)
		scan, _ := NewScan(t.Context(), c)
		v, _ := scan.Learn(t.Context(), func(int) bool { return false })
		v = v.Only(rapid.IntRange(1, 6).Draw(r, "most"))
		bags, _ := v.Count(t.Context(), scan)
		for term, word := range v.Terms {
			lacking := slices.DeleteFunc(slices.Clone(texts), func(s string) bool { return strings.Contains(s, word) })
			if v.DF[term] != len(texts)-len(lacking) {
				r.Fatalf("df(%s) = %d", word, v.DF[term])
			}
			for row, s := range texts {
				if got := bags.TF(row, term); got != strings.Count(s, word) {
					r.Fatalf("tf(%s) in %q = %d", word, s, got)
				}
			}
		}
	})
}
