import { say } from "../kit/words";
import type { Cell } from "../messages";
import { setOpen } from "../result/sections";
import type { Outcome } from "./runner";
import type { Workbench } from "./workbench";

interface Place {
  text: string;
  /** 1 to 3 for the headings of the text, and 4 for those of results */
  depth: number;
  /** unfolds the place, and gives its element */
  reveal(): Promise<Element | null | undefined>;
}

const deepestHeading = 3;

function blocksOf(html: string): Element[] {
  const template = document.createElement("template");
  template.innerHTML = html;
  return [...(template.content.querySelector(".hitung") ?? template.content).children];
}

const levelOf = (block: Element) => Number(/^H([1-6])$/.exec(block.tagName)?.[1] ?? Number.POSITIVE_INFINITY);

function placesInText(cell: Cell, outcome: Outcome): Place[] {
  const headings = blocksOf(outcome.prose.value ?? "").filter((block) => levelOf(block) <= deepestHeading);
  const frame = () => document.getElementById(`cell-${cell.id}`);
  return headings.map((heading, i) => ({
    text: heading.textContent,
    depth: levelOf(heading),
    reveal: async () => frame()?.querySelectorAll(".hitung > :is(h1, h2, h3)")[i] ?? frame(),
  }));
}

function placesInResults(outcome: Outcome): Place[] {
  return outcome.shown.value.flat().flatMap((part) => {
    const { id, heading } = part;
    const reveal = async () => {
      await setOpen(part, true);
      return document.getElementById(id);
    };
    return heading ? [{ text: heading.text, depth: deepestHeading + 1, reveal }] : [];
  });
}

async function go({ reveal }: Place) {
  const element = await reveal();
  // The section is drawn first, so that there is page enough below its heading to scroll it to the top.
  requestAnimationFrame(() => {
    if (!(element instanceof HTMLElement)) return;
    if (element.tabIndex < 0) element.tabIndex = -1;
    element.focus({ preventScroll: true });
    element.scrollIntoView();
  });
}

function CellPlaces({ bench, cell, onGo }: { bench: Workbench; cell: Cell; onGo: () => void }) {
  const outcome = bench.runner.outcome(cell.id);
  const places = cell.kind === "code" ? placesInResults(outcome) : placesInText(cell, outcome);
  return (
    <>
      {places.map((place, i) => (
        <li key={i} class={`depth-${place.depth}`}>
          <button
            type="button"
            title={place.text}
            onClick={() => {
              onGo();
              go(place);
            }}
          >
            {place.text}
          </button>
        </li>
      ))}
    </>
  );
}

/** Lists the headings of the text and of the working, such as each node of a tree. */
export function Contents({ bench, onGo }: { bench: Workbench; onGo: () => void }) {
  return (
    <nav class="contents" aria-labelledby="contents-title">
      <h2 id="contents-title">{contents()}</h2>
      <ul>
        {bench.cells.notebook.value.cells.map((cell) => (
          <CellPlaces key={cell.id} bench={bench} cell={cell} onGo={onGo} />
        ))}
      </ul>
      <p class="soft when-empty">{noHeadings()}</p>
    </nav>
  );
}

const contents = say("Contents", "Daftar isi");
const noHeadings = say("Headings and the steps of the working are listed here.", "Judul dan langkah perhitungan akan tercantum di sini.");
