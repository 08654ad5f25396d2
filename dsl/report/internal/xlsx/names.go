package xlsx

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf16"

	"hitung/data"
	"hitung/dsl/report/typeset"
	"hitung/dsl/words"
)

// A place is a cell, with its row and column counted from 0.
type place struct {
	on       *worksheet
	row, col int
}

func (p place) relative() string { return data.ColumnLetters(p.col) + strconv.Itoa(p.row+1) }
func (p place) absolute() string {
	return "$" + data.ColumnLetters(p.col) + "$" + strconv.Itoa(p.row+1)
}

// length counts characters as Excel does.
func length(s string) int {
	n := 0
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

var (
	forbidden = regexp.MustCompile(`[\[\]:*?/\\]|_x[[:xdigit:]]{4}_`)
	// A name that could be read as a cell, or as anything but a name, needs quotes in a formula.
	unquoted = regexp.MustCompile(`^[A-Za-z][A-Za-z_]{3,}$`)
)

// name gives a worksheet the nearest name to the wanted one that is valid and free.
func (b *book) name(w *worksheet, wanted string) {
	wanted = strings.Join(strings.Fields(forbidden.ReplaceAllString(typeset.Inert(wanted), " ")), " ")
	b.names["history"] = true // Excel keeps it for itself
	w.name = distinct(b.names, func(suffix string) string {
		name := shorten(wanted, maxName-len(suffix))
		if name == "" {
			name = b.style.Say(words.Data)
		}
		return name + suffix
	})
	w.prefix = w.name + "!"
	if !unquoted.MatchString(w.name) || convertible(w.name) {
		w.prefix = "'" + strings.ReplaceAll(w.name, "'", "''") + "'!"
	}
}

// distinct returns, and takes, the first free name of those with the suffixes "", " (2)", " (3)" and so on.
func distinct(taken map[string]bool, with func(suffix string) string) string {
	name := with("")
	for n := 2; taken[data.Fold(name)]; n++ {
		name = with(fmt.Sprintf(" (%d)", n))
	}
	taken[data.Fold(name)] = true
	return name
}

// shorten cuts a name to the room that there is, between words if that keeps half of it.
func shorten(name string, room int) string {
	if length(name) > room {
		runes := []rune(name)
		for runes = runes[:min(len(runes), room+1)]; length(string(runes[:len(runes)-1])) > room; {
			runes = runes[:len(runes)-1]
		}
		name = string(runes[:len(runes)-1])
		if space := strings.LastIndex(string(runes), " "); space > room/2 {
			name = name[:space]
		}
		// A short word at the end, such as "of" or "dan", leads nowhere.
		name = loose.ReplaceAllString(name, "")
	}
	return strings.Trim(name, "' ")
}

var loose = regexp.MustCompile(`( (\p{Ll}{1,3}|with|that|from|yang|pada|dari|untuk|dengan|each|tiap|setiap|Tiap|Setiap|Each)| \([^)]*|[ ,;-])+$`)
