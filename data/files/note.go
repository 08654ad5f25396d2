package files

import "fmt"

// A Note says what was skipped or converted. Lines count from 1; in a
// workbook they are the sheet's row numbers.
type Note struct {
	Change Change
	Column string
	Line   int    // the first line concerned
	Header int    // the header's line
	Count  int    // how many rows, columns or cells
	Text   string // an example, as the file has it
	As     string // what was made of the example
	Names  []string

	// Like is an example of a column's cells that tells nothing of any case: a mark for a missing value, or
	// a number with other digits. LikeAs is what would be made of it. Otherwise Line, if it is known, is that of Text.
	Like, LikeAs string

	// Private may be set by whoever words the note, to say that the example is not to be quoted.
	Private bool
}

// A Change is the subject of a [Note]. Its comment names the fields that it fills.
type Change uint8

// The changes, in the order in which they are told.
const (
	ChoseSheet           Change = iota // Text, of the sheets with data; Names are the others
	SplitColumn                        // the sheet's only column was split at the separator Text
	SplitAtGaps                        // the fields are separated by runs of Text, a space or a tab
	Unwrapped                          // the lines had been saved again with the separator Text
	SingleQuotes                       // were taken off, as from Text
	NoResults                          // Count formulas have no stored result
	KeptHiddenRows                     // Count hidden rows were read, from Line
	KeptHiddenColumns                  // Count hidden columns were read, from the one with the letter Text
	SkippedHiddenRows                  // Count hidden rows, from Line
	SkippedHiddenColumns               // Count hidden columns, from the one with the letter Text
	SkippedTitle                       // Count rows above the header, which is on Line
	JoinedHeader                       // Count rows from Line make the names, such as As
	SkippedSubheading                  // Count rows from Line, under the header on line Header, have only remarks such as Text
	RowNames                           // the header on Line has no name for the first column
	NumberHeader                       // Line is the header although it holds numbers
	NamedColumn                        // Column was called Text, which is empty or taken
	SkippedColumns                     // Count empty unnamed columns
	SkippedBeside                      // cells beside the table, such as Text on Line
	SkippedEmpty                       // Count empty rows
	SkippedRepeats                     // Count copies of the header, from Line
	SkippedTable                       // another table, whose header is on Line
	SkippedSections                    // Count titles of sections, such as Text on Line
	SkippedSubtotals                   // Count rows of sums or means among the cases, from Line
	SkippedClosing                     // Count closing rows from Line, which starts with Text
	KeptClosing                        // Count rows from Line, which starts with Text, are not the totals that they seem
	FilledMerged                       // Count merged cells gave their value to each of their rows
	PaddedRows                         // Count rows with too few fields, from Line
	ReadMissing                        // Text in Column is a missing value
	ReadNumber                         // Text in Column is the number As
	GuessedDecimal                     // the same, although only custom says that the mark is decimal
	DroppedUnit                        // Text in Column is the number As
	ReadDates                          // Column holds dates that the file writes otherwise, such as Text
	KeptUnclearDates                   // Column holds labels, as Text could be two dates
	KeptSwappedDates                   // Column holds labels, as a spreadsheet may have swapped the day and the month of Text
	KeptFaultyDates                    // Column holds labels, as Text is not a date like the others
	KeptCodes                          // Column holds labels, as Text would lose digits
	KeptLabels                         // Column holds labels only because of a few cells, such as Text
	MixedUnits                         // Column holds labels, as Text has another unit than the rest
	Trimmed                            // Text in Column lost some white space
	MergedCase                         // Text in Column is the label As
)

// An Error says why a file was refused.
type Error struct {
	Fault       Fault
	Line        int
	Column      string
	Text, Other string
	Count, Want int
	Names       []string
}

// A Fault is the subject of an [Error]. Its comment names the fields that it fills.
type Fault uint8

// The faults.
const (
	Empty              Fault = iota
	UnpacksTooLarge          // past MaxUnpacked
	LineTooLong              // Line is past MaxLineBytes
	SheetTooLarge            // past MaxSheetCells
	TableTooLarge            // past data.Fits
	Foreign                  // not a format that can be read
	SPSS                     // a data file of that program
	Damaged                  // a corrupt or truncated workbook
	Encrypted                // a workbook with a password
	TooOld                   // a workbook from before Excel 97
	NoSheets                 // a sheet was asked of a text file
	NoSuchSheet              // Text is not among Names
	NoSuchColumn             // Text is not among Names
	UnknownEncoding          // Text
	NotUTF8                  // Line
	OpenQuote                // Line
	TooManyFields            // Line has Count fields, not Want; Text is the separator
	MissingHeader            // Line looks like data
	TwoTables                // Line is the header of a table that may be more of the first
	NoSuchLine               // Line, given as the header, is empty or too far down
	UnsureMark               // Text, on Line in Column, can be read in two ways
	ConflictingMarks         // Text, on Line in Column, and Other, on line Count
	DecimalsAsDates          // Text, on Line in Column, is a date that a spreadsheet made of a decimal such as Other
	ARFFOptions              // an option would overrule what the file declares
	ARFFSyntax               // Line, at Text
	ARFFIncomplete           // the keyword Text is lacking
	ARFFType                 // Column, on Line, has the type Text
	ARFFRepeated             // Text is declared twice, on Line
	ARFFValueCount           // Line has Count values, not Want
	ARFFUndeclared           // Text, on Line, is not among Column's Names
	ARFFNotNumber            // Text, on Line in Column
	ARFFWeight               // Line has a weight
	ARFFSparsePosition       // Text, on Line, is not a rising position below Want
)

// Error describes the fault for a programmer.
func (e *Error) Error() string { return fmt.Sprintf("files: %+v", *e) }
