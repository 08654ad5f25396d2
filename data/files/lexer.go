package files

import "strings"

// A lexer cuts one line into fields, which may stand in either kind of quotes.
type lexer struct {
	gap     func(rest string) int // the length of the separator that rest starts with, or 0
	aligned bool                  // gaps at the ends of a line separate nothing
}

func tabGap(rest string) int   { return len(rest) - len(strings.TrimLeft(rest, "\t")) }
func spaceGap(rest string) int { return len(rest) - len(strings.TrimLeft(rest, " \t")) }

// wideGap leaves a single space to the label that it stands in.
func wideGap(rest string) int {
	if n := spaceGap(rest); n > 1 || rest[0] == '\t' {
		return n
	}
	return 0
}

// fields returns the fields of a line. sound is false if a quote opens a field and does not close it.
func (l lexer) fields(line string) (cells []string, sound bool) {
	line, sound = strings.TrimRight(line, "\r\n"), true
	if l.aligned {
		line = strings.Trim(line, " \t")
	}
	for {
		cell, rest, closed := unquote(strings.TrimLeft(line, " "))
		if !closed || rest != "" && l.gap(rest) == 0 {
			end := 0
			for end < len(line) && l.gap(line[end:]) == 0 {
				end++
			}
			cell, rest = line[:end], line[end:]
			sound = sound && strings.IndexAny(cell, `"'`) != 0
		}
		cells = append(cells, cell)
		if rest == "" {
			return cells, sound
		}
		line = rest[l.gap(rest):]
	}
}

// unquote reads the quoted text that s starts with. A quote within it is doubled, or follows a backslash as R and Weka have it.
func unquote(s string) (text, rest string, closed bool) {
	if s == "" || s[0] != '"' && s[0] != '\'' {
		return "", s, false
	}
	var inner []byte
	for i := 1; i < len(s); i++ {
		isLast := i+1 == len(s)
		switch {
		case !isLast && (s[i] == '\\' && strings.IndexByte(`\"'%`, s[i+1]) >= 0 || s[i] == s[0] && s[i+1] == s[0]):
			i++
		case s[i] == s[0]:
			return string(inner), s[i+1:], true
		}
		inner = append(inner, s[i])
	}
	return "", s, false
}

// rows returns the fields of the lines that are not empty.
func (l lexer) rows(text string) (rows [][]string) {
	for line := range strings.Lines(text) {
		if !isBlank(line) {
			cells, _ := l.fields(line)
			rows = append(rows, cells)
		}
	}
	return rows
}

// separatedBy returns the lexer of lines with one fixed separator.
func separatedBy(separator string) lexer {
	return lexer{gap: func(rest string) int { return len(rest) - len(strings.TrimPrefix(rest, separator)) }}
}
