import { expect, it } from "vitest";
import { isWithin, outlineOf } from "../../src/diff/solve/format-facts.js";
import { formats } from "../../src/model/formats.js";
import { contains } from "../../src/patterns/language.js";

const all = [...formats.values()];
const chars = [...' \t\n\u007f"%#@:.-+Z9é'];

/** The format's examples, and the valid strings that are one character away from them. */
function stringsOf({ examples, test }) {
  const edits = examples.flatMap((text) =>
    [...text].flatMap((_, at) =>
      chars.flatMap((char) => [0, 1].map((cut) => text.slice(0, at) + char + text.slice(at + cut))),
    ),
  );
  return [...examples, ...edits.filter((text) => test(text))];
}

it.each(all)("what proofs assume of $name holds for its strings", (format) => {
  const wider = all.filter((other) => other !== format && isWithin(format, other));
  const holds = (text) =>
    contains(outlineOf(format), text) && wider.every(({ test }) => test(text));
  expect(stringsOf(format).filter((text) => !holds(text))).toEqual([]);
});
