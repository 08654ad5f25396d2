import { batch } from "@preact/signals";
import { ChevronRight, ChevronsDownUp, ChevronsUpDown } from "lucide-preact";
import { Button } from "../kit/Button";
import { say } from "../kit/words";
import type { Piece } from "../messages";
import { Html } from "./Html";
import { LongTable } from "./LongTable";
import { type Part, type Shown, setOpen } from "./sections";

export function Pieces({ pieces }: { pieces: Piece[] }) {
  return (
    <>
      {pieces.map(({ html, table }, i) =>
        table ? <LongTable key={`t${table.id}`} table={table} first={html} /> : <Html key={i} html={html} />,
      )}
    </>
  );
}

function Fold({ section }: { section: Part }) {
  const { id, heading, pieces, open } = section;
  if (!heading) return <Pieces pieces={pieces.value} />;
  return (
    <details class="fold" open={open.value} onToggle={(event) => setOpen(section, event.currentTarget.open)}>
      <summary id={id}>
        <ChevronRight size={16} aria-hidden="true" />
        <Html html={heading.html} />
      </summary>
      {open.value && <Pieces pieces={pieces.value} />}
    </details>
  );
}

/** With fewer sections, each is as quickly folded by itself. */
const manySections = 4;

/** What one statement shows. */
export function Result({ shown }: { shown: Shown }) {
  const folds = shown.filter((section) => section.heading);
  const allOpen = folds.every((section) => section.open.value);
  const toggleAll = () =>
    batch(() => {
      for (const section of folds) setOpen(section, !allOpen);
    });
  return (
    <div class="result">
      {folds.length >= manySections && (
        <div class="fold-all">
          <Button
            look="quiet"
            icon={allOpen ? ChevronsDownUp : ChevronsUpDown}
            label={allOpen ? foldAll() : unfoldAll()}
            onClick={toggleAll}
          />
        </div>
      )}
      {shown.map((section, i) => (
        <Fold key={i} section={section} />
      ))}
    </div>
  );
}

const foldAll = say("Fold all", "Lipat semua");
const unfoldAll = say("Unfold all", "Buka semua");
