import { describe, expect, it } from "vitest";
import { compileSubject } from "../../support/project.js";

const ascii = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
// The low byte of U+0161 is "a".
const characters = [...ascii, "\u00e1", "\u0161", "\u2028", "\ud83d", "😀"];

/** The text with each character dropped, doubled, and replaced by every other. */
function editsOf(text) {
  const edits = [...text].flatMap((own, at) =>
    ["", own + own, ...characters].map((each) => text.slice(0, at) + each + text.slice(at + 1)),
  );
  return ["", `${text}\n`, `\n${text}`, ...edits];
}

const uuid = "0123abcd-89ef-4567-a0f9-0123456789af";

describe("a pattern of ASCII runs", () => {
  it.each([
    ["^[A-Z]{3}$", "isRunOf", ["USD"]],
    ["^id:[0-9a-f]{8}$", "isRunOf", ["id:0123abcf"]],
    ["^a{2}[a-z]{0,2}$", "isRunOf", ["aa", "aazz"]],
    ["^[A-Z]{2}-[A-Z0-9]{1,3}$", "regex", ["US-C", "US-CA9"]],
    ["^sha256:[a-f0-9]{16}$", "unrolled", ["sha256:0123456789abcdef"]],
    ["^[a-fA-F0-9]{16}$", "unrolled", ["0123456789abcDEF"]],
    ["^\\w{13}[a-cx-z0-9-]{4}$", "unrolled", ["AZaz09_AZaz09ax0-"]],
    ["^u[A-Za-z0-9_-]{14}$", "unrolled", ["uAZaz09_-AZaz09"]],
    [
      "^[0-9a-f]{8}-[0-9a-f]{4}-[1-5][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$",
      "unrolled",
      [uuid],
    ],
    ["^\\[\\.\\]\\{2\\}/[\\]\\[^]{4}[\\\\\\-]{4}\\*/x{0}$", "unrolled", ["[.]{2}/][^]\\-\\-*/"]],
    ["^[a-z][a-z0-9.]{2,13}$", "hasLength", ["a0.", "a0123456789xyz"]],
    ["^(ab)[0-9]{0,14}$", "hasLength", ["ab", "ab01234567890123"]],
    ["^[0-9]{2,14}?$", "regex", ["01", "01234567890123"]],
    ["^[a-c]{1,13}[c-e]{1,2}$", "regex", ["ac", "aaaaaaaaaaaaaee"]],
    ["^[^a]{13}$", "regex", ["b".repeat(13)]],
  ])("%s gives the regex's verdicts", async (pattern, means, samples) => {
    const { api, files } = await compileSubject({ type: "string", pattern });
    const text = files.get("subject.ts");
    const used = ["isRunOf", "unrolled", "hasLength"].find((name) => text.includes(`${name}(`));
    expect(used ?? "regex").toBe(means);
    expect(samples.filter(api.isSubject)).toEqual(samples);
    const regex = new RegExp(pattern, "u");
    const wrong = samples.flatMap(editsOf).filter((it) => api.isSubject(it) !== regex.test(it));
    expect(wrong).toEqual([]);
  });
});

it("the uuid format takes hex digits of either case, and nothing between or beside them", async () => {
  const { api } = await compileSubject({ type: "string", format: "uuid" });
  const regex = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;
  expect(editsOf(uuid).filter((it) => api.isSubject(it) !== regex.test(it))).toEqual([]);
});
