// Code generated from messages.go by "go test ./kernel/web -run Messages -update". DO NOT EDIT.

/** The connection to the engine, which host.js puts in window.hitung before the page's own script runs. */
export interface Host {
  /** With "wasm", files are in memory and are gone after a reload or a restart. */
  kind: "server" | "wasm";
  /** The pack that this page was shared with, to be opened. */
  shared?: File;
  /** Starts the engine, or ends it and starts another. A fraction says how much of it has been fetched. It rejects with a Problem. */
  start(onLoading?: (fraction: number) => void): Promise<void>;
  /** Makes a call. It rejects with a Problem, whose code is "dead" if the engine is gone. */
  call<Op extends keyof Calls>(
    op: Op,
    args: Calls[Op]["args"],
    lang: string,
    onEvent?: (event: Event) => void,
  ): Promise<Calls[Op]["result"]>;
}

/** Bytes, in base64. */
export type Bytes = string;

/** Calls lists what the page can ask. Paths use forward slashes and start at the folder
 * that is served. Places in text are counted in UTF-16 units, as JavaScript does. */
export interface Calls {
  /** Hello describes the engine. */
  hello: { args: Nothing; result: Greeting };
  /** Open turns a notebook, script, pack or example into cells, without their stored outputs.
   * A pack's data files are put in a folder of their own. */
  open: { args: Opening; result: Notebook };
  /** Save runs the notebook afresh and writes it, with its outputs, under its path. It fails with
   * the code "changed" if that file is not the version that was opened. */
  save: { args: Saving; result: Saved };
  /** Run runs one cell with the definitions of the cells above it, whether those have been run or not.
   * It streams sections and progress. An error in the code is part of the result.
   * A Markdown cell is run to work out the results that it quotes and to read its pictures. */
  run: { args: Running; result: Ran };
  /** Stale says which cells do not show what a run would now give. Ask after a cell or a file has changed, moved or gone. */
  stale: { args: Notebook; result: Staleness };
  /** Stop ends the calls that are running or waiting. The definitions are kept. */
  stop: { args: Nothing; result: Nothing };
  /** Rows gives one page of a long table. */
  rows: { args: Paging; result: Fragment };
  /** Unfold gives the pieces of a section that a run left for later. */
  unfold: { args: Unfolding; result: Section };
  /** Markdown prints a Markdown cell with its quotes and pictures as typed. It is answered even during a run. */
  markdown: { args: Source; result: Fragment };
  /** Check finds the syntax error of code. It is answered even during a run. */
  check: { args: Source; result: Checked };
  /** Complete offers what can be typed. It offers nothing during a run. */
  complete: { args: Cursor; result: Completion };
  /** Hover describes what is under the pointer. The HTML is empty if there is nothing, and during a run. */
  hover: { args: Cursor; result: Fragment };
  /** Files lists the folder and those below it. */
  files: { args: Nothing; result: Listing };
  /** Put stores a file. It fails with the code "exists" if another is there. */
  put: { args: Putting; result: Saved };
  /** Get reads a file. */
  get: { args: Path; result: File };
  /** Remove takes a file away. On a disk it moves to the folder .hitung-trash. */
  remove: { args: Path; result: Nothing };
  /** Describe loads a data file, and gives what the form for one's own data needs. */
  describe: { args: Data; result: Description };
  /** Compose writes the notebook that a filled form stands for. It is not saved. */
  compose: { args: Choice; result: Notebook };
  /** Export runs the notebook afresh and gives a file to download. Nothing that its cells save is written. */
  export: { args: Exporting; result: Exported };
  /** Verify judges one pack or notebook. */
  verify: { args: Verifying; result: Verdict };
  /** Tabulate gives verdicts as a CSV file. */
  tabulate: { args: Judged; result: Exported };
  /** Roster reads the headings of a roster. */
  roster: { args: Path; result: Headings };
  /** Each runs the notebook afresh for each row of a roster, and gives all the files in one zip. */
  each: { args: ForEach; result: Classwork };
  /** Disclose says which data a pack or a shared page would hold. */
  disclose: { args: Notebook; result: Disclosure };
}

/** A Request is one call. Events with its id follow, of which the last has a result or a problem. */
export interface Request {
  id: number;
  /** a method of Calls, in lower case */
  op: string;
  /** "en" or "id": of messages, and of results until the notebook sets its own */
  lang: string;
  args: unknown;
}

/** An Event has one member beside its id. */
export interface Event {
  id: number;
  /** what one statement shows */
  sections?: Section[];
  progress?: Progress;
  result?: unknown;
  problem?: Problem;
}

/** Nothing is the arguments or the result of a call that has none. */
export type Nothing = Record<string, never>;

/** A Problem is an error in the user's words. */
export interface Problem {
  /** Code is "stopped", "changed", "exists", "unavailable" or, from the host, "dead". Most problems have none. */
  code?: string;
  message: string;
  fix?: string;
  /** all of it as a terminal shows it, with the line and carets */
  text: string;
  /** the id of the cell that it is in, which may be above the one that was run */
  cell?: string;
  /** in that cell */
  at?: Range;
  /** what the fix would put in place of that range */
  replace?: string;
}

/** A Range is a part of a text. */
export interface Range {
  from: number;
  to: number;
}

/** Progress is the state of a statement that has taken over a second. */
export interface Progress {
  text: string;
  /** 0 while it is not known */
  fraction: number;
  done: boolean;
}

/** A Greeting describes the engine. */
export interface Greeting {
  version: string;
  /** the one that is served; empty if files are in memory */
  folder: string;
  /** bytes in the largest file that can be put */
  maxFile: number;
  examples: Example[];
}

/** An Example is a notebook that comes with hitung. */
export interface Example {
  name: string;
  lang: string;
  title: string;
  summary: string;
}

/** A Notebook is what the page edits. The page holds it, and the engine only remembers results. */
export interface Notebook {
  /** ends in .ipynb; its cells find their files beside it */
  path: string;
  cells: Cell[];
  /** of the file that it was opened from or last saved as */
  version?: string;
  /** its metadata, to be handed back unread */
  kept?: string;
}

/** A Cell is one cell of a notebook. */
export interface Cell {
  /** unique in the notebook: 1 to 64 letters, digits, - and _ */
  id: string;
  /** "code", "markdown" or "raw" */
  kind: string;
  source: string;
  /** its metadata and attachments, to be handed back unread */
  kept?: string;
}

/** Opening names an example, or a file of the folder, or gives a file's name and content. */
export interface Opening {
  example?: string;
  path?: string;
  content?: Bytes;
}

/** Saving is a notebook to write. */
export interface Saving {
  notebook: Notebook;
  /** set the other file aside */
  overwrite?: boolean;
}

/** Saved says that a file is written. */
export interface Saved {
  path: string;
  version: string;
  /** such as where the old file went */
  notes: string[];
}

/** Running names a cell to run. */
export interface Running {
  notebook: Notebook;
  cell: string;
  /** by the user; otherwise statements that save are left out */
  asked: boolean;
  /** the headings of sections to print though they would start folded */
  open?: string[];
}

/** Ran is how a run ended. */
export interface Ran {
  problem?: Problem;
  /** a statement that saves was left out */
  skipped: boolean;
  /** the paths of the files that it wrote */
  saved: string[];
  /** as the call Stale would give */
  stale: StaleCell[];
  /** the HTML of a Markdown cell, if it has quotes or pictures */
  prose?: string;
}

/** Staleness lists stale code cells from the top, and then Markdown cells. One that has never been run is among them. */
export interface Staleness {
  stale: StaleCell[];
}

/** A StaleCell does not show what a run would now give. */
export interface StaleCell {
  cell: string;
  /** its own code is not what was last run, or it never was; not said of a Markdown cell */
  edited: boolean;
  /** it, or a stale cell that it rests on, was stopped or took over a second; or it quotes edited code */
  slow: boolean;
  saves: boolean;
}

/** A Section is a part of a result that can be folded, unless it is the first. */
export interface Section {
  heading?: Heading;
  pieces: Piece[];
  /** if it starts folded, the id by which the engine holds its pieces, as it does a Long */
  later?: number;
}

/** A Heading opens a section. */
export interface Heading {
  html: string;
  text: string;
}

/** Unfolding names a section that was left for later. */
export interface Unfolding {
  later: number;
}

/** A Piece is a part of a section. Its HTML holds no script and loads nothing. */
export interface Piece {
  html: string;
  /** if it is one table that can be paged and sorted; the HTML is then its first page */
  table?: Long;
}

/** Long is a table that the engine holds until its cell is run again or deleted. */
export interface Long {
  id: number;
  rows: number;
  pageRows: number;
}

/** Paging chooses a page of a table. */
export interface Paging {
  table: number;
  /** a row, counted from 0 */
  from: number;
  /** a column as shown, counted from 0 */
  sort?: number;
  descending?: boolean;
}

/** A Fragment is HTML that holds no script and loads nothing. */
export interface Fragment {
  html: string;
}

/** Source is the text of one cell. */
export interface Source {
  source: string;
}

/** Checked is what can be said of code without running it. */
export interface Checked {
  problem?: Problem;
}

/** A Cursor is a place in a cell. */
export interface Cursor {
  notebook: Notebook;
  cell: string;
  at: number;
}

/** A Completion offers texts to put in place of a range. */
export interface Completion {
  from: number;
  to: number;
  matches: Match[];
}

/** A Match is one offer. */
export interface Match {
  text: string;
  /** "column", "function", "option", "value", "variable", "field" or "path" */
  kind: string;
  /** what a function does */
  detail?: string;
}

/** A Listing is the files, sorted by path. */
export interface Listing {
  files: Entry[];
  /** there are more than can be listed */
  cut: boolean;
}

/** An Entry describes a file. */
export interface Entry {
  path: string;
  size: number;
  /** milliseconds since 1970 */
  changed: number;
  /** "notebook" if Open reads it, "data" if Describe does, or "other" */
  kind: string;
}

/** A Path names a file. */
export interface Path {
  path: string;
}

/** A File is a path and its content. */
export interface File {
  path: string;
  content: Bytes;
}

/** Putting is a file to store. */
export interface Putting {
  path: string;
  content: Bytes;
  /** set the other file aside */
  overwrite?: boolean;
  /** a cell saved it before the engine was restarted, and may replace it */
  made?: boolean;
}

/** Data names a table in a file. */
export interface Data {
  path: string;
  sheet?: string;
}

/** A Description is a loaded file, and the form for it. */
export interface Description {
  sheets: string[];
  /** the rows, with the notes of loading them */
  table: Piece[];
  /** what describe says of them */
  found: Piece[];
  columns: Column[];
  /** the likeliest class; may be empty */
  target: string;
  methods: Method[];
}

/** A Column is one that the form offers. */
export interface Column {
  name: string;
  numeric: boolean;
  /** it tells who a row is, so it starts unticked */
  identifier: boolean;
}

/** A Method is a function that fits a model. */
export interface Method {
  name: string;
  help: string;
  /** it needs a class */
  target: boolean;
  options: Option[];
}

/** An Option is a field of a method's form. */
export interface Option {
  name: string;
  help: string;
  /** "number", "text" or "choice" */
  kind: string;
  choices: string[];
  /** as it would be typed in the field; may be empty */
  default: string;
  required: boolean;
  /** it names a column, which is then no attribute */
  column: boolean;
}

/** A Choice is a filled form. */
export interface Choice {
  data: Data;
  method: string;
  target: string;
  features: string[];
  /** as typed; an empty one is left to its default */
  options: Record<string, string>;
}

/** Exporting asks for a notebook as a file. */
export interface Exporting {
  notebook: Notebook;
  /** Format is "docx", "xlsx", "html", "ipynb", "zip" for a pack, or "share" for one page with the notebook, its data and the engine.
   * Only "ipynb" is given of a notebook with an error in it. */
  format: string;
  /** from 0 to 99; without it, as settings() says */
  chapter?: number;
  /** a .docx or .dotx whose styles Word takes */
  template?: File;
}

/** Exported is a file to download. */
export interface Exported {
  name: string;
  content: Bytes;
  notes: string[];
}

/** Verifying is a file to judge. */
export interface Verifying {
  path: string;
  content: Bytes;
  /** the lecturer's own files, which its data must be among */
  data?: File[];
}

/** A Verdict is how a file's stored results compare with a fresh run. */
export interface Verdict {
  /** "ok", "partly" or "failed" */
  status: string;
  /** how many were compared */
  results: number;
  details: string[];
  /** equal for files with the same code and data */
  fingerprint?: string;
  /** the lecturer's files that it read */
  data?: string[];
}

/** Judged lists a class's files. */
export interface Judged {
  files: JudgedFile[];
}

/** A JudgedFile is one of them. */
export interface JudgedFile {
  path: string;
  verdict: Verdict;
}

/** Headings describe a roster. */
export interface Headings {
  columns: string[];
  rows: number;
}

/** ForEach asks for a run for each row of a roster. */
export interface ForEach {
  notebook: Notebook;
  /** its path */
  roster: string;
  /** of each row's document: "docx", "xlsx", "html" or "ipynb"; empty for none */
  format: string;
  /** the column that names those */
  namedBy: string;
  /** what the cells save is also written beside the notebook */
  keep: boolean;
}

/** Classwork is what those runs gave. */
export interface Classwork {
  summary: string;
  /** the roster with each row's result */
  sheet: Fragment;
  problems: string[];
  zip: Exported;
  /** the paths of the files that were written */
  saved: string[];
}

/** A Disclosure lists the data files that would be handed over. */
export interface Disclosure {
  files: Disclosed[];
  /** NoShare, if not empty, says why this engine cannot make a shared page, and how to get one that can. */
  noShare?: string;
}

/** Disclosed is a file that goes in whole. */
export interface Disclosed {
  path: string;
  /** names its identifier columns */
  warning: string;
}
