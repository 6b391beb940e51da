import { Readable } from "node:stream";
import fc from "fast-check";
import { describe, expect, it, vi } from "vitest";
import { readJsonLines, toJsonLine } from "../../templates/runtime/json-lines.js";
import { issuesThrown } from "./issues-thrown.js";

const nullIssue = { path: "", keyword: "type", message: "expected a record" };
const validate = (value) =>
  value === null ? { ok: false, issues: [nullIssue] } : { ok: true, value };
const good = (line, value) => ({ ok: true, line, value });
const bad = (line, message, path = "") => ({
  ok: false,
  line,
  issues: [{ path, keyword: "json", message, line }],
});

async function read(source, options?) {
  const results = [];
  for await (const result of readJsonLines(source, validate, options)) results.push(result);
  return results;
}

function cutAt(whole, cuts) {
  const ends = [...cuts.map((cut) => cut % whole.length).sort((a, b) => a - b), whole.length];
  return ends.map((end, index) => whole.slice(ends[index - 1] ?? 0, end));
}

const text = '\ufeff"é😀\u2028"\r\n\r\n \t\nnull\n{"a":1,"a":2}\n{"a":\r\n\ufeff[1]';
const bytes = Buffer.from(text);
const expected = [
  good(1, "é😀\u2028"),
  { ok: false, line: 4, issues: [{ ...nullIssue, line: 4 }] },
  bad(5, 'duplicate key "a"', "/a"),
  bad(6, "invalid JSON at column 6: expected a value, found the end of the text"),
  good(7, [1]),
];

describe("readJsonLines", () => {
  it.each([
    ["text", () => text],
    ["bytes", () => bytes],
    ["a Node stream", () => Readable.from([bytes])],
    ["a web stream", () => new Blob([bytes]).stream()],
  ])("reads %s and goes on after bad lines", async (_, source) => {
    expect(await read(source())).toEqual(expected);
  });

  it("gives the same results wherever the chunks end", async () => {
    const cuts = fc.array(fc.nat(), { maxLength: 40, size: "max" });
    const property = fc.asyncProperty(fc.constantFrom(text, bytes), cuts, async (whole, at) => {
      expect(await read(cutAt(whole, at))).toEqual(expected);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("lets a source reuse its buffer", async () => {
    function* oneByteAtATime() {
      const buffer = new Uint8Array(1);
      for (const byte of bytes) yield buffer.fill(byte);
    }
    expect(await read(oneByteAtATime())).toEqual(expected);
  });

  it("reports invalid and truncated UTF-8 for that line alone", async () => {
    const broken = Buffer.from('"\xe9"\n1\n2\xe2\x82\n3\n4\xf0\x9f', "latin1");
    const message = "the line is not valid UTF-8";
    const results = [bad(1, message), good(2, 1), bad(3, message), good(4, 3), bad(5, message)];
    for (const cut of broken.keys()) expect(await read(cutAt(broken, [cut]))).toEqual(results);
  });

  it("measures a line in UTF-8, without its BOM and line end", async () => {
    const lines = '\ufeff"€€"\r\n"€€a"\n1';
    const results = [
      good(1, "€€"),
      bad(2, "the line is longer than the limit of 8 bytes"),
      good(3, 1),
    ];
    expect(await read(lines, { maxLineBytes: 8 })).toEqual(results);
    expect(await read(Buffer.from(lines), { maxLineBytes: 8 })).toEqual(results);
  });

  it("refuses a line at 64 MiB, before its end arrives", async () => {
    let sent = 0;
    function* source() {
      const mebibyte = "x".repeat(2 ** 20);
      while (sent++ < 200) yield mebibyte;
      yield "\n1";
    }
    const lines = readJsonLines(source(), validate);
    const refusal = bad(1, "the line is longer than the limit of 64 MiB");
    expect((await lines.next()).value).toEqual(refusal);
    expect(sent).toBe(65);
    expect((await lines.next()).value).toEqual(good(2, 1));
  });

  it("passes parse options on", async () => {
    expect(await read("9007199254740993")).toMatchObject([{ ok: false }]);
    const results = await read("9007199254740993", { allowInexactIntegers: true });
    expect(results).toEqual([good(1, 2 ** 53)]);
  });

  it("cancels and unlocks a stream that is left early", async () => {
    const cancel = vi.fn();
    const stream = new ReadableStream({ pull: (queue) => queue.enqueue("1\n"), cancel });
    for await (const _ of readJsonLines(stream, validate)) break;
    expect(cancel).toHaveBeenCalledOnce();
    expect(stream.locked).toBe(false);
  });

  it("throws a failure of the source", async () => {
    const source = { getReader: () => ({ read: () => Promise.reject(new Error("gone")) }) };
    await expect(read(source)).rejects.toThrow("gone");
  });
});

describe("toJsonLine", () => {
  it("writes one canonical line", () => {
    expect(toJsonLine({ b: "\n", a: 1 }, validate)).toBe('{"a":1,"b":"\\n"}\n');
  });

  it("throws the issues of an invalid record", () => {
    expect(issuesThrown(() => toJsonLine(null, validate))).toEqual([nullIssue]);
  });
});
