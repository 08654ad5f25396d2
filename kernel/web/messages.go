package web

import (
	"encoding/json"

	"hitung/kernel/notebook"
)

// This file is the whole of what the page and the engine say to each other.
// A test writes ui/src/messages.ts from it, comments included.

// Calls lists what the page can ask. Paths use forward slashes and start at the folder
// that is served. Places in text are counted in UTF-16 units, as JavaScript does.
type Calls interface {
	// Hello describes the engine.
	Hello(*Call, Nothing) (Greeting, error)
	// Open turns a notebook, script, pack or example into cells, without their stored outputs.
	// A pack's data files are put in a folder of their own.
	Open(*Call, Opening) (Notebook, error)
	// Save runs the notebook afresh and writes it, with its outputs, under its path. It fails with
	// the code "changed" if that file is not the version that was opened.
	Save(*Call, Saving) (Saved, error)

	// Run runs one cell with the definitions of the cells above it, whether those have been run or not.
	// It streams sections and progress. An error in the code is part of the result.
	// A Markdown cell is run to work out the results that it quotes and to read its pictures.
	Run(*Call, Running) (Ran, error)
	// Stale says which cells do not show what a run would now give. Ask after a cell or a file has changed, moved or gone.
	Stale(*Call, Notebook) (Staleness, error)
	// Stop ends the calls that are running or waiting. The definitions are kept.
	Stop(*Call, Nothing) (Nothing, error)
	// Rows gives one page of a long table.
	Rows(*Call, Paging) (Fragment, error)
	// Unfold gives the pieces of a section that a run left for later.
	Unfold(*Call, Unfolding) (Section, error)

	// Markdown prints a Markdown cell with its quotes and pictures as typed. It is answered even during a run.
	Markdown(*Call, Source) (Fragment, error)
	// Check finds the syntax error of code. It is answered even during a run.
	Check(*Call, Source) (Checked, error)
	// Complete offers what can be typed. It offers nothing during a run.
	Complete(*Call, Cursor) (Completion, error)
	// Hover describes what is under the pointer. The HTML is empty if there is nothing, and during a run.
	Hover(*Call, Cursor) (Fragment, error)

	// Files lists the folder and those below it.
	Files(*Call, Nothing) (Listing, error)
	// Put stores a file. It fails with the code "exists" if another is there.
	Put(*Call, Putting) (Saved, error)
	// Get reads a file.
	Get(*Call, Path) (File, error)
	// Remove takes a file away. On a disk it moves to the folder .hitung-trash.
	Remove(*Call, Path) (Nothing, error)

	// Describe loads a data file, and gives what the form for one's own data needs.
	Describe(*Call, Data) (Description, error)
	// Compose writes the notebook that a filled form stands for. It is not saved.
	Compose(*Call, Choice) (Notebook, error)

	// Export runs the notebook afresh and gives a file to download. Nothing that its cells save is written.
	Export(*Call, Exporting) (Exported, error)
	// Verify judges one pack or notebook.
	Verify(*Call, Verifying) (Verdict, error)
	// Tabulate gives verdicts as a CSV file.
	Tabulate(*Call, Judged) (Exported, error)
	// Roster reads the headings of a roster.
	Roster(*Call, Path) (Headings, error)
	// Each runs the notebook afresh for each row of a roster, and gives all the files in one zip.
	Each(*Call, ForEach) (Classwork, error)
	// Disclose says which data a pack or a shared page would hold.
	Disclose(*Call, Notebook) (Disclosure, error)
}

// A Request is one call. Events with its id follow, of which the last has a result or a problem.
type Request struct {
	ID   int             `json:"id"`
	Op   string          `json:"op"`   // a method of Calls, in lower case
	Lang string          `json:"lang"` // "en" or "id": of messages, and of results until the notebook sets its own
	Args json.RawMessage `json:"args"`
}

// An Event has one member beside its id.
type Event struct {
	ID       int             `json:"id"`
	Sections List[Section]   `json:"sections,omitempty"` // what one statement shows
	Progress *Progress       `json:"progress,omitempty"`
	Result   json.RawMessage `json:"result,omitempty"`
	Problem  *Problem        `json:"problem,omitempty"`
}

// Nothing is the arguments or the result of a call that has none.
type Nothing struct{}

// A Problem is an error in the user's words.
type Problem struct {
	// Code is "stopped", "changed", "exists", "unavailable" or, from the host, "dead". Most problems have none.
	Code    string `json:"code,omitempty"`
	Message string `json:"message"`
	Fix     string `json:"fix,omitempty"`
	Text    string `json:"text"`              // all of it as a terminal shows it, with the line and carets
	Cell    string `json:"cell,omitempty"`    // the id of the cell that it is in, which may be above the one that was run
	At      *Range `json:"at,omitempty"`      // in that cell
	Replace string `json:"replace,omitempty"` // what the fix would put in place of that range
}

// A Range is a part of a text.
type Range struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// Progress is the state of a statement that has taken over a second.
type Progress struct {
	Text     string  `json:"text"`
	Fraction float64 `json:"fraction"` // 0 while it is not known
	Done     bool    `json:"done"`
}

// A Greeting describes the engine.
type Greeting struct {
	Version  string        `json:"version"`
	Folder   string        `json:"folder"`  // the one that is served; empty if files are in memory
	MaxFile  int           `json:"maxFile"` // bytes in the largest file that can be put
	Examples List[Example] `json:"examples"`
}

// An Example is a notebook that comes with hitung.
type Example struct {
	Name    string `json:"name"`
	Lang    string `json:"lang"`
	Title   string `json:"title"`
	Summary string `json:"summary"`
}

// A Notebook is what the page edits. The page holds it, and the engine only remembers results.
type Notebook struct {
	Path    string     `json:"path"` // ends in .ipynb; its cells find their files beside it
	Cells   List[Cell] `json:"cells"`
	Version string     `json:"version,omitempty"` // of the file that it was opened from or last saved as
	Kept    string     `json:"kept,omitempty"`    // its metadata, to be handed back unread
}

// A Cell is one cell of a notebook.
type Cell struct {
	ID     string `json:"id"`   // unique in the notebook: 1 to 64 letters, digits, - and _
	Kind   string `json:"kind"` // "code", "markdown" or "raw"
	Source string `json:"source"`
	Kept   string `json:"kept,omitempty"` // its metadata and attachments, to be handed back unread
}

// Opening names an example, or a file of the folder, or gives a file's name and content.
type Opening struct {
	Example string `json:"example,omitempty"`
	Path    string `json:"path,omitempty"`
	Content []byte `json:"content,omitempty"`
}

// Saving is a notebook to write.
type Saving struct {
	Notebook  Notebook `json:"notebook"`
	Overwrite bool     `json:"overwrite,omitempty"` // set the other file aside
}

// Saved says that a file is written.
type Saved struct {
	Path    string       `json:"path"`
	Version string       `json:"version"`
	Notes   List[string] `json:"notes"` // such as where the old file went
}

// Running names a cell to run.
type Running struct {
	Notebook Notebook `json:"notebook"`
	Cell     string   `json:"cell"`
	Asked    bool     `json:"asked"` // by the user; otherwise statements that save are left out

	Open List[string] `json:"open,omitempty"` // the headings of sections to print though they would start folded
}

// Ran is how a run ended.
type Ran struct {
	Problem *Problem        `json:"problem,omitempty"`
	Skipped bool            `json:"skipped"`         // a statement that saves was left out
	Saved   List[string]    `json:"saved"`           // the paths of the files that it wrote
	Stale   List[StaleCell] `json:"stale"`           // as the call Stale would give
	Prose   string          `json:"prose,omitempty"` // the HTML of a Markdown cell, if it has quotes or pictures
}

// Staleness lists stale code cells from the top, and then Markdown cells. One that has never been run is among them.
type Staleness struct {
	Stale List[StaleCell] `json:"stale"`
}

// A StaleCell does not show what a run would now give.
type StaleCell struct {
	Cell   string `json:"cell"`
	Edited bool   `json:"edited"` // its own code is not what was last run, or it never was; not said of a Markdown cell
	Slow   bool   `json:"slow"`   // it, or a stale cell that it rests on, was stopped or took over a second; or it quotes edited code
	Saves  bool   `json:"saves"`
}

// A Section is a part of a result that can be folded, unless it is the first.
type Section struct {
	Heading *Heading    `json:"heading,omitempty"`
	Pieces  List[Piece] `json:"pieces"`
	Later   int         `json:"later,omitempty"` // if it starts folded, the id by which the engine holds its pieces, as it does a Long
}

// A Heading opens a section.
type Heading struct {
	HTML string `json:"html"`
	Text string `json:"text"`
}

// Unfolding names a section that was left for later.
type Unfolding struct {
	Later int `json:"later"`
}

// A Piece is a part of a section. Its HTML holds no script and loads nothing.
type Piece struct {
	HTML  string `json:"html"`
	Table *Long  `json:"table,omitempty"` // if it is one table that can be paged and sorted; the HTML is then its first page
}

// Long is a table that the engine holds until its cell is run again or deleted.
type Long struct {
	ID       int `json:"id"`
	Rows     int `json:"rows"`
	PageRows int `json:"pageRows"`
}

// Paging chooses a page of a table.
type Paging struct {
	Table      int  `json:"table"`
	From       int  `json:"from"`           // a row, counted from 0
	Sort       *int `json:"sort,omitempty"` // a column as shown, counted from 0
	Descending bool `json:"descending,omitempty"`
}

// A Fragment is HTML that holds no script and loads nothing.
type Fragment struct {
	HTML string `json:"html"`
}

// Source is the text of one cell.
type Source struct {
	Source string `json:"source"`
}

// Checked is what can be said of code without running it.
type Checked struct {
	Problem *Problem `json:"problem,omitempty"`
}

// A Cursor is a place in a cell.
type Cursor struct {
	Notebook Notebook `json:"notebook"`
	Cell     string   `json:"cell"`
	At       int      `json:"at"`
}

// A Completion offers texts to put in place of a range.
type Completion struct {
	From    int         `json:"from"`
	To      int         `json:"to"`
	Matches List[Match] `json:"matches"`
}

// A Match is one offer.
type Match struct {
	Text   string `json:"text"`
	Kind   string `json:"kind"`             // "column", "function", "option", "value", "variable", "field" or "path"
	Detail string `json:"detail,omitempty"` // what a function does
}

// A Listing is the files, sorted by path.
type Listing struct {
	Files List[Entry] `json:"files"`
	Cut   bool        `json:"cut"` // there are more than can be listed
}

// An Entry describes a file.
type Entry struct {
	Path    string `json:"path"`
	Size    int    `json:"size"`
	Changed int    `json:"changed"` // milliseconds since 1970
	Kind    string `json:"kind"`    // "notebook" if Open reads it, "data" if Describe does, or "other"
}

// A Path names a file.
type Path struct {
	Path string `json:"path"`
}

// A File is a path and its content.
type File struct {
	Path    string `json:"path"`
	Content []byte `json:"content"`
}

// Putting is a file to store.
type Putting struct {
	Path      string `json:"path"`
	Content   []byte `json:"content"`
	Overwrite bool   `json:"overwrite,omitempty"` // set the other file aside
	Made      bool   `json:"made,omitempty"`      // a cell saved it before the engine was restarted, and may replace it
}

// Data names a table in a file.
type Data struct {
	Path  string `json:"path"`
	Sheet string `json:"sheet,omitempty"`
}

// A Description is a loaded file, and the form for it.
type Description struct {
	Sheets  List[string] `json:"sheets"`
	Table   List[Piece]  `json:"table"` // the rows, with the notes of loading them
	Found   List[Piece]  `json:"found"` // what describe says of them
	Columns List[Column] `json:"columns"`
	Target  string       `json:"target"` // the likeliest class; may be empty
	Methods List[Method] `json:"methods"`
}

// A Column is one that the form offers.
type Column struct {
	Name       string `json:"name"`
	Numeric    bool   `json:"numeric"`
	Identifier bool   `json:"identifier"` // it tells who a row is, so it starts unticked
}

// A Method is a function that fits a model.
type Method struct {
	Name    string       `json:"name"`
	Help    string       `json:"help"`
	Target  bool         `json:"target"` // it needs a class
	Options List[Option] `json:"options"`
}

// An Option is a field of a method's form.
type Option struct {
	Name     string       `json:"name"`
	Help     string       `json:"help"`
	Kind     string       `json:"kind"` // "number", "text" or "choice"
	Choices  List[string] `json:"choices"`
	Default  string       `json:"default"` // as it would be typed in the field; may be empty
	Required bool         `json:"required"`
	Column   bool         `json:"column"` // it names a column, which is then no attribute
}

// A Choice is a filled form.
type Choice struct {
	Data     Data              `json:"data"`
	Method   string            `json:"method"`
	Target   string            `json:"target"`
	Features List[string]      `json:"features"`
	Options  map[string]string `json:"options"` // as typed; an empty one is left to its default
}

// Exporting asks for a notebook as a file.
type Exporting struct {
	Notebook Notebook `json:"notebook"`
	// Format is "docx", "xlsx", "html", "ipynb", "zip" for a pack, or "share" for one page with the notebook, its data and the engine.
	// Only "ipynb" is given of a notebook with an error in it.
	Format string `json:"format"`

	Chapter  *int  `json:"chapter,omitempty"`  // from 0 to 99; without it, as settings() says
	Template *File `json:"template,omitempty"` // a .docx or .dotx whose styles Word takes
}

// Exported is a file to download.
type Exported struct {
	Name    string       `json:"name"`
	Content []byte       `json:"content"`
	Notes   List[string] `json:"notes"`
}

// Verifying is a file to judge.
type Verifying struct {
	Path    string     `json:"path"`
	Content []byte     `json:"content"`
	Data    List[File] `json:"data,omitempty"` // the lecturer's own files, which its data must be among
}

// A Verdict is how a file's stored results compare with a fresh run.
type Verdict struct {
	Status  string       `json:"status"`  // "ok", "partly" or "failed"
	Results int          `json:"results"` // how many were compared
	Details List[string] `json:"details"`

	Fingerprint string       `json:"fingerprint,omitempty"` // equal for files with the same code and data
	Data        List[string] `json:"data,omitempty"`        // the lecturer's files that it read
}

// Judged lists a class's files.
type Judged struct {
	Files List[JudgedFile] `json:"files"`
}

// A JudgedFile is one of them.
type JudgedFile struct {
	Path    string  `json:"path"`
	Verdict Verdict `json:"verdict"`
}

// Headings describe a roster.
type Headings struct {
	Columns List[string] `json:"columns"`
	Rows    int          `json:"rows"`
}

// ForEach asks for a run for each row of a roster.
type ForEach struct {
	Notebook Notebook `json:"notebook"`
	Roster   string   `json:"roster"`  // its path
	Format   string   `json:"format"`  // of each row's document: "docx", "xlsx", "html" or "ipynb"; empty for none
	NamedBy  string   `json:"namedBy"` // the column that names those
	Keep     bool     `json:"keep"`    // what the cells save is also written beside the notebook
}

// Classwork is what those runs gave.
type Classwork struct {
	Summary  string       `json:"summary"`
	Sheet    Fragment     `json:"sheet"` // the roster with each row's result
	Problems List[string] `json:"problems"`
	Zip      Exported     `json:"zip"`
	Saved    List[string] `json:"saved"` // the paths of the files that were written
}

// A Disclosure lists the data files that would be handed over.
type Disclosure struct {
	Files List[Disclosed] `json:"files"`
	// NoShare, if not empty, says why this engine cannot make a shared page, and how to get one that can.
	NoShare string `json:"noShare,omitempty"`
}

// Disclosed is a file that goes in whole.
type Disclosed struct {
	Path    string `json:"path"`
	Warning string `json:"warning"` // names its identifier columns
}

// A List is a slice that is never null in JSON.
type List[T any] []T

// MarshalJSON writes an array.
func (l List[T]) MarshalJSON() ([]byte, error) {
	if l == nil {
		return []byte("[]"), nil
	}
	return notebook.Encode([]T(l), ""), nil
}
