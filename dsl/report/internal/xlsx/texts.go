package xlsx

import (
	"fmt"
	"regexp"
	"strings"
)

// texts is the workbook's list of distinct texts.
type texts struct {
	ids map[shared]int
	xml strings.Builder
}

type shared struct {
	text        string
	subscripted bool
}

func plainText(text string) string { return `<t xml:space="preserve">` + escape(text) + "</t>" }

func (t *texts) id(text shared) int {
	id, ok := t.ids[text]
	if !ok {
		id = len(t.ids)
		t.ids[text] = id
		write := plainText
		if text.subscripted {
			write = runs
		}
		t.xml.WriteString("<si>" + write(text.text) + "</si>")
	}
	return id
}

var (
	markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")
	// coded matches a character that XML cannot hold, and text that would be taken for the code of one.
	coded = regexp.MustCompile(`[\x00-\x08\x0B-\x1F\x{FFFE}\x{FFFF}]|_x[[:xdigit:]]{4}`)
)

// escape writes a cell's text so that every character is read back.
func escape(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if strings.Contains(text, "_x") || strings.ContainsFunc(text, unprintable) {
		text = coded.ReplaceAllStringFunc(text, func(found string) string {
			runes := []rune(found)
			return fmt.Sprintf("_x%04X_%s", runes[0], string(runes[1:]))
		})
	}
	return markup.Replace(text)
}

func unprintable(r rune) bool { return r < ' ' || r == 0xFFFE || r == 0xFFFF }
