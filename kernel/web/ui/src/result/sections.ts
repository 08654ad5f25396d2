// A statement's result, in sections that can be folded and listed in the contents.
import { type Signal, signal } from "@preact/signals";
import { call } from "../engine/link";
import { complain } from "../engine/task";
import type { Heading, Piece, Section } from "../messages";

export interface Part {
  id: string;
  heading?: Heading;
  pieces: Signal<Piece[]>;
  open: Signal<boolean>;
  /** by which the engine holds the pieces, until they are asked for */
  later?: number;
}

export type Shown = Part[];

let lastID = 0;

/** A section that `before` had stays as the user left it. */
export function partsOf(sections: Section[], before: Shown = []): Shown {
  const wasOpen = new Map(before.map((old) => [old.heading?.text, old.open.peek()]));
  return sections.map(({ heading, pieces, later }) => ({
    id: `section-${++lastID}`,
    heading,
    later,
    pieces: signal(pieces),
    open: signal(!later && (wasOpen.get(heading?.text) ?? true)),
  }));
}

/** The headings of the sections that stand open. */
export const openHeadings = (shown: Shown[]) => shown.flat().flatMap(({ heading, open }) => (heading && open.peek() ? [heading.text] : []));

/** Opens or folds a section. It is resolved once the pieces are there. */
export async function setOpen(part: Part, open: boolean) {
  const { later } = part;
  part.open.value = open;
  if (!open || !later) return;
  part.later = undefined;
  try {
    part.pieces.value = (await call("unfold", { later })).pieces;
  } catch (error) {
    part.later = later;
    part.open.value = false;
    complain(error);
  }
}
