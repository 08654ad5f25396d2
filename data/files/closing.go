package files

import (
	"regexp"
	"strings"
	"unicode"
)

// A role is what a label says that its row is.
type role uint8

const (
	noRole        role = iota
	statisticRole      // Min or Median: skipped only in the company of a true total
	verdictRole        // r hitung: the test of validity that students put under their answers
	meanRole
	sumRole
)

// A roleWord is how a label starts that gives its row a role.
type roleWord struct {
	text  string
	role  role
	alone bool // nothing may follow, for "Kategori 1" is an ordinary label
}

// roleWords are indexed by their first three letters, as every label of every file is looked up.
var roleWords = func() (index [startKinds][]roleWord) {
	add := func(r role, alone bool, list string) {
		for text := range strings.SplitSeq(list, ",") {
			index[startOf(text)] = append(index[startOf(text)], roleWord{text, r, alone})
		}
	}
	add(sumRole, false, "jumlah,jml,jlh,total,grand total,subtotal,sub total,sub-total,sum")
	add(meanRole, false, "rata-rata,rata rata,ratarata,rata - rata,rata -rata,rata- rata,rata2,rata-2,rata 2,rerata,rataan,mean,average,avg")
	for _, extreme := range strings.Fields("min max maks minimum minimal maximum maksimum maksimal tertinggi terendah") {
		add(statisticRole, false, extreme+",nilai "+extreme)
	}
	add(statisticRole, false, "median,modus,std,stdev,stddev,st dev,st.dev,st. dev,standar deviasi,simpangan baku,varian,varians,variance")
	add(statisticRole, true, "persentase,prsentase,percentage,validitas,keterangan,kategori")
	for _, gap := range []string{"", " ", "_", "-"} {
		add(verdictRole, true, "r"+gap+"hitung,r"+gap+"tabel,r"+gap+"xy")
	}
	return index
}()

const startKinds = 1021

// startOf hashes three letters, whatever their case.
func startOf(word string) uint {
	return (uint(word[0]&31)<<10 | uint(word[1]&31)<<5 | uint(word[2]&31)) % startKinds
}

func roleOf(label string) role {
	switch {
	case strings.HasPrefix(label, "Σ"), strings.HasPrefix(label, "∑"):
		return sumRole
	case len(label) < 3:
		return noRole
	}
	for _, w := range roleWords[startOf(label)] {
		rest, found := cutWord(label, w.text)
		if found && (!w.alone || rest == "" || rest == " (%)") {
			return w.role
		}
	}
	return noRole
}

// cutWord returns what follows a word, in any case, that the text starts with.
func cutWord(text, word string) (rest string, found bool) {
	if len(text) < len(word) {
		return "", false
	}
	rest = text[len(word):]
	goesOn := rest != "" && (unicode.IsLetter(rune(rest[0])) || isDigit(rune(rest[0])) || rest[0] == '_')
	return rest, !goesOn && strings.EqualFold(text[:len(word)], word)
}

// totalRole tells whether a label names a sum or a mean.
func totalRole(label string) role {
	if r := roleOf(label); r >= meanRole {
		return r
	}
	return noRole
}

var remarkWord = regexp.MustCompile(`(?i)^(sumber|source|catatan|keterangan|ket|notes?|nb)\b.*[: ]|^[*#] ?\pL+ |^\x60{3}$`)

// isSummary reports whether a row that starts with this text may sum up others.
func isSummary(text string) bool { return roleOf(text) != noRole }

// opening returns the first filled cell that a row has within the table.
func (l *layout) opening(r row) string {
	for j := l.lo; j < min(l.hi, len(r.cells)); j++ {
		if !isBlank(r.cells[j]) {
			return r.at(j)
		}
	}
	return ""
}

// closingStart returns the position of the first of the last rows that may not
// be data: those that start with a word such as Jumlah, and remarks.
func (l *layout) closingStart(rows []row) int {
	start := len(rows)
	for i := len(rows) - 1; i > 0; i-- {
		switch first := l.opening(rows[i]); {
		case first == "": // it lies beside the table
		case isSummary(first), l.isRemark(rows[i], rows[i-1]):
			start = i
		case !l.isLone(rows[i]):
			return start
		}
	}
	return start
}

// remarksStart returns the position of the remarks that end the rows.
func (l *layout) remarksStart(rows []row) int {
	start := len(rows)
	for i := len(rows) - 1; i > 0 && (l.isLone(rows[i]) || l.opening(rows[i]) == ""); i-- {
		if l.isRemark(rows[i], rows[i-1]) {
			start = i
		}
	}
	return start
}

// isRemark reports whether r fills one cell of a wider table, and either follows
// an empty line or starts with a word such as Sumber or Jumlah.
func (l *layout) isRemark(r, earlier row) bool {
	return l.isLone(r) && (l.follows(r, earlier) || remarkWord.MatchString(l.opening(r)) || isSummary(l.opening(r)))
}
