import { isIPv6 } from "node:net";
import { domainToASCII } from "node:url";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formats } from "../../src/schema/model/formats.js";
import { runtimeSymbol } from "../../src/targets/typescript/runtime/declarations.js";
import { decodePunycode, encodePunycode } from "../../templates/runtime/formats/punycode.js";

const is = (format, text) => formats.get(format).test(text);
const pad = (number, width = 2) => String(number).padStart(width, "0");
const joined = (parts, maxLength) =>
  fc.array(fc.constantFrom(...parts), { maxLength, size: "max" }).map((list) => list.join(""));
const seeded = { seed: 1, numRuns: 5000 };

describe.each([...formats.values()])("the table's $name", (format) => {
  test("has distinct valid examples and an invalid counter-example", () => {
    expect(format.examples.filter((example) => !format.test(example))).toEqual([]);
    expect(new Set(format.examples).size).toBe(format.examples.length);
    expect(format.test(format.counterExample)).toBe(false);
  });

  test("names the runtime's export that holds its check", () => {
    expect(format.test.name).toBe(format.exportName);
    expect(runtimeSymbol(format.exportName).module).toBe("runtime/formats");
  });
});

const verdicts = {
  "date-time": {
    valid: ["2024-02-29t00:00:00z", "2015-06-30T23:59:60.5Z", "2017-01-01T08:59:60+09:00"],
    invalid: ["2024-03-15 09:30:00Z", "2024-03-15T23:59:60Z", "2023-02-29T23:59:60Z"],
  },
  time: { valid: ["00:59:60+01:00"], invalid: ["09:30:00.Z", "23:59:61Z", "09:30Z"] },
  duration: { valid: ["PT1H0M5S", "P1MT1M"], invalid: ["P1W1D", "P1DT", "p1d"] },
  email: {
    valid: ['""@a', '"a\\"b"@a', "o'neil@a--b.c", "a@[010.0.0.1]", "a@[ipv6:1:2:3::4:5:6]"],
    invalid: ['"a\\"@a', '"a"b"@a', "a@b-.c", "a@b.", "é@a", "a@[::1]", "a@[IPv6:1:2:3:4::5:6:7]"],
  },
  "idn-email": {
    valid: ["é@Bücher.example", '"é é"@[192.0.2.1]'],
    invalid: ['"\\é"@a', "\ud800@a", "é..é@a", "a@☃.example"],
  },
  hostname: {
    valid: ["XN--BCHER-KVA.example", "axn--b.example"],
    invalid: ["xn--n3h.example", "xn--99999999999a", "1a.xn--4dbc5h"],
  },
  "idn-hostname": {
    valid: ["straße.example", "אב1.example", "ب\u064e\u200cا", "ب\u0660ب", "ب\u06f9ب"],
    invalid: [
      ...["Bücher.example", "cafe\u0301.example", "ا\u200cب", "é_é", "é\ud800", "xn--é"],
      // Digits join nothing, so a non-joiner has no place beside one.
      ...["ب\u200c\u0660", "ب\u0669\u200cب", "ب\u200c\u06f0", "ب\u06f9\u200cب"],
    ],
  },
  uri: {
    valid: ["a:?#", "file:///a", "a://u:p@[v7.a:b]:/", "a://%41"],
    invalid: ["a://b:1:2", "a:#b#", "a://[::1]b", "a://[v7.]", "a://[]", "a://b\n"],
  },
  "uri-reference": { valid: ["?a:b", "a/b:c", "///"], invalid: [":", "%41:b", "a b"] },
  iri: {
    valid: ["a:?\ue000", "a://é@é/😀"],
    invalid: ["a:\ue000", "a:#?\ue000", "a:\ud800", "a:\u{1fffe}", "a:\x85", "é:a", "a://[v1.é]"],
  },
  "uri-template": {
    valid: ["../{a}..{.b.c}", "{a*,b:9999}"],
    invalid: ["{a.}", "{..a}", "{a:1*}", "{{a}}", "a|b", "{a|b}", "{%4}", "{é}"],
  },
  "relative-json-pointer": { valid: ["0-1", "2+10/a"], invalid: ["0+", "0+01", "0#a"] },
  regex: {
    valid: ["\\p{Lu}\\P{sc=Han}", "a\\-b\\@", "[\\!-\\/]", "\\\\\\-"],
    invalid: ["\\p{Nope}", "\\\\p{L}", "[\\p{L}-z]", "a{", "[\\/-\\!]", "\\"],
  },
};

test.each(Object.entries(verdicts))("%s is exact at its grammar's edges", (format, texts) => {
  expect(texts.valid.filter((text) => !is(format, text))).toEqual([]);
  expect(texts.invalid.filter((text) => is(format, text))).toEqual([]);
});

test("dates follow the Gregorian calendar", () => {
  const dates = [];
  for (let year = 0; year <= 9999; year++) dates.push(`${pad(year, 4)}-02-29`);
  for (let month = 0; month <= 13; month++) {
    for (let day = 0; day <= 32; day++) dates.push(`2024-${pad(month)}-${pad(day)}`);
  }
  const wrong = dates.filter((date) => {
    const exists = new Date(date).toJSON()?.startsWith(date) ?? false;
    return is("date", date) !== exists || is("date-time", `${date}T12:00:00Z`) !== exists;
  });
  expect(wrong).toEqual([]);
});

test("ipv6 agrees with Node", () => {
  const texts = joined(["1:", "1:", "1:", "aB0f:", ":", "::", "2", "1.2.3.4"], 10);
  fc.assert(
    fc.property(texts, (text) => is("ipv6", text) === isIPv6(text)),
    seeded,
  );
});

test("the shortcuts for plain text agree with the full grammars", () => {
  const references = joined(["a", "a:", "//", "/", ":", "1", "@", "?", "#", "%41", "[::]", " "], 7);
  const addresses = joined(["a", "1", "a@a", "@", ".", "-", "_", "+"], 6);
  for (const [plain, full, texts] of [
    ["uri", "iri", references],
    ["uri-reference", "iri-reference", references],
    ["email", "idn-email", addresses],
  ]) {
    fc.assert(
      fc.property(texts, (text) => is(plain, text) === is(full, text)),
      seeded,
    );
  }
});

test("Punycode agrees with Node in both directions", () => {
  const labels = joined([..."az09éßяλ例え한𠀀"], 12).map((text) => `${text}ü`);
  const agrees = (label) => {
    const encoded = domainToASCII(label).slice("xn--".length);
    return encodePunycode(label) === encoded && decodePunycode(encoded) === label;
  };
  fc.assert(fc.property(labels, agrees), seeded);
});

// Long enough to overflow the stack of a regular expression that repeats a group.
test.each([
  ["date-time", "2016-12-31T23:59:60.", "1", "Z", true],
  ["duration", "P", "1", "x", false],
  ["email", "", "a.", "a@b", true],
  ["email", "a@", "a-", "!", false],
  ["idn-email", '"', "é\\a", '"@b', true],
  ["idn-email", "a@", "\u0301\u0316", "", false],
  ["hostname", "xn--", "a", "", false],
  ["idn-hostname", "", "é.", "a", false],
  ["ipv6", "", "1:", "", false],
  ["uri", "a:", "/%20", "", true],
  ["uri", "a://", "a:", " ", false],
  ["iri", "a:?", "😀a", "", true],
  ["uri-template", "{", "a.b,", "a}", true],
  ["json-pointer", "", "/~0", "", true],
  ["regex", "", "(?:", "", false],
])("%s judges megabytes of %j then %j", (format, start, unit, end, verdict) => {
  expect(is(format, start + unit.repeat(12_000_000 / unit.length) + end)).toBe(verdict);
});
