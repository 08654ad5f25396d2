// Package files turns the bytes of a data file into a table, and back.
//
// [Read] knows delimited text, .xlsx, .xls, .ods and ARFF. ARFF declares its own
// shape. The others become a grid of cells (text by way of separator.go, respell.go
// and splitter.go), to which one set of rules applies:
//
//   - layout.go, header.go and subheading.go find the names and the table's columns;
//   - below.go and closing.go find where it ends;
//   - body.go reads the cells, a batch at a time, as number.go, evidence.go, spellings.go and dates.go say;
//   - cases.go leaves out the titles that sections.go finds in the table so read,
//     and the totals that sieve.go finds, by the rules of proof.go and the arithmetic of sums.go.
//
// What a rule skips or converts is told in a [Note]; what it cannot decide is
// an [Error]. Neither has words: the caller says them in the user's language.
//
// [WriteCSV] and [WriteARFF] write files that Read gives back unchanged.
package files

import (
	"bytes"
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"hitung/data"
)

// The limits on a file, beside those of [data.Fits] on the table.
const (
	MaxUnpacked   = 512 << 20  // an .xlsx workbook once unzipped
	MaxLineBytes  = 16 << 20   // one line of delimited text
	MaxSheetCells = 25_000_000 // one worksheet, each row counted up to its last filled cell
)

// Options overrule what [Read] would find out for itself. The zero value overrules nothing.
type Options struct {
	Sheet       string // a worksheet's name, in any case
	SheetNumber int    // or its position, from 1
	SkipHidden  bool   // leave out a worksheet's hidden rows and columns
	Encoding    string // of text without a byte order mark, such as "windows-1252"
	Separator   rune   // a character for which [ValidSeparator] holds, or [DoubleColon]
	Decimal     rune   // '.' or ',': the mark that is decimal in a number such as 1.250

	Header      Header
	HeaderLines []int // the lines that hold the names, in rising order
	Footer      *int  // how many closing rows are not data
	Beside      bool  // keep the blocks that stand behind an empty column
	Below       *bool // whether a table below the first is more of its rows

	Missing []string // if not nil, what stands for a missing value besides an empty cell
	Labels  []string // columns that hold labels whatever they look like
	Numbers []string // columns that hold numbers; their other cells become missing

	NoDates bool // every column of dates holds labels, as if Labels named it

	MatchCase bool // keep apart the labels that differ only in case
}

// DoubleColon, as a separator, stands for two colons.
const DoubleColon = '∷'

// Header says whether the table's first row holds the names of the columns.
type Header uint8

// The choices of header.
const (
	FindHeader Header = iota // refuse a first row that looks like data
	HasHeader
	NoHeader // the columns are named V1, V2 and so on
)

// Read makes a table of the content of the named file. The content tells the
// format; the name only helps to say what is wrong with it. The table keeps
// no reference to content. The error is an [*Error] or that of the context.
func Read(ctx context.Context, name string, content []byte, o Options) (*data.Table, []Note, error) {
	switch {
	case bytes.HasPrefix(content, []byte("PK\x03\x04")):
		return readWorkbook(ctx, openArchive, content, o)
	case bytes.HasPrefix(content, []byte("\xd0\xcf\x11\xe0")):
		return readWorkbook(ctx, openXLS, content, o)
	case bytes.HasPrefix(content, []byte("$FL2@(#)")), bytes.HasPrefix(content, []byte("$FL3@(#)")): // .sav and .zsav
		return nil, nil, &Error{Fault: SPSS}
	}
	extension := strings.ToLower(path.Ext(name))
	counted := takeCensus(records(asText(content)))
	text, err := decode(content, counted, o.Encoding)
	switch {
	case extension == ".xlsx" && (err != nil || !strings.ContainsAny(text, "\r\n")),
		extension == ".xls" && bytes.IndexByte(content, 0) >= 0 && err != nil:
		return nil, nil, &Error{Fault: Damaged}
	case err != nil:
		return nil, nil, err
	case isMarkup(text):
		return nil, nil, &Error{Fault: Foreign}
	case o.Sheet != "" || o.SheetNumber != 0:
		return nil, nil, &Error{Fault: NoSheets}
	case extension == ".arff" || isARFF(text):
		if o.HeaderLines != nil || o.Footer != nil || o.Missing != nil || o.Numbers != nil {
			return nil, nil, &Error{Fault: ARFFOptions}
		}
		table, err := readARFF(ctx, text, o)
		return table, nil, err
	}
	g, err := splitText(ctx, text, counted, o.Separator, extension == ".csv" || extension == ".tsv")
	if err != nil {
		return nil, nil, err
	}
	return g.table(ctx, o)
}

// SheetNames lists the sheets of a workbook. For any other content it returns nil.
func SheetNames(ctx context.Context, content []byte) []string {
	_, _, err := Read(ctx, "", content, Options{SheetNumber: -1})
	if refusal, ok := errors.AsType[*Error](err); ok && refusal.Fault == NoSuchSheet {
		return refusal.Names
	}
	return nil
}

// isMarkup reports whether text is a web page, XML, JSON or PDF. Information
// systems often export a web page under the name of a workbook.
func isMarkup(text string) bool {
	start := strings.ToLower(strings.Join(strings.Fields(text[:min(len(text), 200)]), ""))
	openings := []string{"<!doctype", "<html", "<?xml", "<table", "<meta", "<style", "%pdf-", `[{"`, `{"`}
	return slices.ContainsFunc(openings, func(opening string) bool { return strings.HasPrefix(start, opening) })
}
