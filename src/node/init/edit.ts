import { statsAt } from "../disk.js";

/** A file to create, or the whole new text of one that only gains something. */
export interface Edit {
  /** Absolute. */
  readonly path: string;
  readonly text: string | Uint8Array;
  readonly purpose: string;
}

/** A link that leads nowhere counts, since writing through it would create a file elsewhere. */
export function isTaken(path: string): boolean {
  return statsAt(path) !== undefined;
}

/** JSON as Prettier lays it out, with a short list of strings on one line. */
export function jsonText(value: unknown): string {
  const text = JSON.stringify(value, undefined, 2).replace(
    /^( *".*": )(\[\n(?: *".*",?\n)+ *\])/gm,
    (whole, key: string, list: string) => {
      const items: unknown[] = JSON.parse(list);
      const line = `${key}[${items.map((item) => JSON.stringify(item)).join(", ")}]`;
      return line.length < 80 ? line : whole;
    },
  );
  return `${text}\n`;
}
