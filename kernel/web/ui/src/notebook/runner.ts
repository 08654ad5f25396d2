import { batch, signal } from "@preact/signals";
import { filesChanged } from "../engine/files";
import { call, problemOf, stop } from "../engine/link";
import { say } from "../kit/words";
import type { Event, Problem, Progress, StaleCell } from "../messages";
import { openHeadings, partsOf, type Shown } from "../result/sections";
import type { Cells } from "./cells";

/** What a cell shows. */
export class Outcome {
  readonly state = signal<"idle" | "waiting" | "running">("idle");
  readonly progress = signal<Progress | null>(null);
  readonly shown = signal<Shown[]>([]);
  readonly problem = signal<Problem | null>(null);
  /** "edited" if its own code has not been run, and "stale" if something that it rests on has changed */
  readonly age = signal<"fresh" | "edited" | "stale">("fresh");
  /** a statement that saves was left out */
  readonly skipped = signal(false);
  readonly saved = signal<string[]>([]);
  /** the code that was last run, in which the problem has its place */
  ranSource = "";
  /** the HTML of a Markdown cell */
  readonly prose = signal<string | null>(null);
  /** the same with its quotes and pictures, and the text that it was made from */
  readonly worked = signal<{ source: string; html: string } | null>(null);
}

/** Runs cells one at a time, and runs again those that a change has made stale. */
export class Runner {
  readonly busy = signal(false);
  /** The cell that the engine died in. Neither it nor those below it are run again unasked. */
  private culprit = "";
  private readonly outcomes = new Map<string, Outcome>();
  /** Says of each waiting cell whether the user asked for it, which lets it save. */
  private readonly waiting = new Map<string, boolean>();
  /** The cells that have run since the last change, so that one that stays stale is not run for ever. */
  private readonly done = new Set<string>();
  private readonly slow = new Set<string>();
  private current: { id: string } | null = null;
  private stopped = false;
  /** A refresh that came during a run, and is made after it. */
  private owed: { unlessTyping: boolean } | null = null;

  constructor(private readonly cells: Cells) {}

  outcome(id: string): Outcome {
    const outcome = this.outcomes.get(id) ?? new Outcome();
    this.outcomes.set(id, outcome);
    return outcome;
  }

  run(ids: string[], asked: boolean) {
    this.done.clear();
    this.stopped = false;
    if (asked) this.culprit = "";
    this.enqueue(ids, asked);
  }

  runAll(asked: boolean) {
    const ids = this.cells.all.map((cell) => cell.id);
    const end = asked ? -1 : ids.indexOf(this.culprit);
    // Prose above the culprit may quote it. The engine knows which does not, and lists that as stale.
    this.run(end < 0 ? ids : ids.slice(0, end).filter((id) => this.cells.find(id)?.kind === "code"), asked);
  }

  /** Whether a fresh run of the whole notebook would keep the engine from the user. */
  hasSlowCells() {
    return this.cells.all.some(({ id }) => this.slow.has(id));
  }

  stop() {
    this.stopped = true;
    this.dropWaiting();
    const meant = this.current;
    if (!meant) return;
    this.slow.add(meant.id);
    stop(() => this.current === meant);
  }

  /** Marks the stale cells, and runs the quick ones. With `unlessTyping`, it runs none while any code is not yet run. */
  async refresh(unlessTyping: boolean) {
    const notebook = this.cells.notebook.peek();
    const { stale } = await call("stale", notebook);
    if (this.busy.peek()) this.owed = { unlessTyping: unlessTyping && (this.owed?.unlessTyping ?? true) };
    if (this.busy.peek() || notebook.cells !== this.cells.all) return;
    this.mark(stale);
    if (unlessTyping && (this.stopped || stale.some((one) => one.edited && this.cells.find(one.cell)?.source.trim()))) return;
    this.done.clear();
    this.follow(stale);
  }

  private mark(stale: StaleCell[]) {
    const ages = new Map(stale.map((one) => [one.cell, one.edited ? "edited" : "stale"] as const));
    batch(() => {
      for (const { id } of this.cells.all) this.outcome(id).age.value = ages.get(id) ?? "fresh";
    });
  }

  private follow(stale: StaleCell[]) {
    const quick = stale.filter((one) => !one.slow && !one.edited && !this.done.has(one.cell) && one.cell !== this.culprit);
    this.enqueue(
      quick.map((one) => one.cell),
      false,
    );
  }

  private enqueue(ids: string[], asked: boolean) {
    for (const id of ids.filter((id) => (this.cells.find(id)?.kind ?? "raw") !== "raw")) {
      this.waiting.set(id, asked || (this.waiting.get(id) ?? false));
      const { state } = this.outcome(id);
      if (state.peek() === "idle") state.value = "waiting";
    }
    if (!this.busy.peek() && this.waiting.size > 0) this.drain();
  }

  private dropWaiting() {
    for (const id of this.waiting.keys()) this.outcome(id).state.value = "idle";
    this.waiting.clear();
  }

  private async drain() {
    this.busy.value = true;
    const first = (kind: string) => this.cells.all.find((cell) => cell.kind === kind && this.waiting.has(cell.id));
    const next = () => first("code") ?? first("markdown"); // prose may quote any code, above or below
    for (let cell = next(); cell; cell = next()) {
      const asked = this.waiting.get(cell.id) ?? false;
      this.waiting.delete(cell.id);
      this.done.add(cell.id);
      await this.runOne(cell.id, asked);
    }
    this.dropWaiting(); // those that were deleted while they waited
    this.busy.value = false;
    const { owed } = this;
    this.owed = null;
    if (owed) this.refresh(owed.unlessTyping || this.stopped).catch(() => undefined); // a dead engine has its own banner
  }

  private async runOne(id: string, asked: boolean) {
    const outcome = this.outcome(id);
    const before = outcome.shown.peek();
    const shown: Shown[] = [];
    // A quick run replaces the old result in one go, so that the page does not jump. A slow one shows what it has so far.
    const onEvent = ({ sections, progress }: Event) => {
      if (sections) shown.push(partsOf(sections, before[shown.length]));
      if (!progress) return;
      this.slow.add(id);
      outcome.progress.value = progress.done ? null : progress;
      outcome.shown.value = [...shown];
    };

    this.current = { id };
    const source = this.cells.find(id)?.source ?? "";
    if (outcome.age.peek() !== "fresh") this.slow.delete(id);
    outcome.state.value = "running";
    try {
      const ran = await call("run", { notebook: this.cells.notebook.peek(), cell: id, asked, open: openHeadings(before) }, onEvent);
      if (ran.saved.length > 0) await filesChanged(ran.saved);
      batch(() => {
        outcome.ranSource = source;
        outcome.shown.value = shown;
        outcome.worked.value = ran.prose ? { source, html: ran.prose } : null;
        outcome.problem.value = ran.problem ?? null;
        outcome.skipped.value = ran.skipped;
        outcome.saved.value = ran.saved;
        this.mark(ran.stale);
      });
      if (!this.stopped) this.follow(ran.stale);
    } catch (error) {
      this.fail(id, problemOf(error));
    }
    this.current = null;
    outcome.progress.value = null;
    outcome.state.value = this.waiting.has(id) ? "waiting" : "idle";
  }

  private fail(id: string, problem: Problem) {
    const outcome = this.outcome(id);
    this.dropWaiting();
    outcome.age.value = "stale";
    outcome.problem.value = problem;
    if (problem.code !== "dead") return;
    this.culprit = id;
    outcome.problem.value = this.stopped ? { code: "stopped", message: "", text: "" } : { ...problem, message: died(), fix: undefined };
  }
}

const died = say(
  "The engine ended before this cell was finished. Your notebook is intact.",
  "Mesin hitung berhenti sebelum sel ini selesai. Notebook Anda tetap utuh.",
);
