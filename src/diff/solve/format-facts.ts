import type { Format } from "../../model/formats.js";
import type { Language } from "../../patterns/language.js";

const uuid = /^[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}$/u;
const date = "[0-9]{4}-[01][0-9]-[0-3][0-9]";
const time = "[0-2][0-9]:[0-5][0-9]:[0-6][0-9](?:\\.[0-9]+)?(?:[Zz]|[+-][0-2][0-9]:[0-5][0-9])";
const whole = (source: string): Language => ({ patterns: [new RegExp(`^${source}$`, "u")] });

/** Languages that hold every string of a format, and perhaps more. */
const outlines: Readonly<Record<string, Language>> = {
  uuid: { patterns: [uuid] },
  date: whole(date),
  time: whole(time),
  "date-time": whole(`${date}[Tt]${time}`),
  duration: whole("[Pp][0-9A-Za-z]{2,}"),
  ipv4: whole("[0-9]{1,3}(?:\\.[0-9]{1,3}){3}"),
  ipv6: whole("[0-9A-Fa-f:.]{2,45}"),
  hostname: whole("[0-9A-Za-z.-]+"),
  email: whole("[ -~]+@[ -~]+"),
  uri: whole("[A-Za-z][A-Za-z0-9+.-]*:[!-~]*"),
  "uri-reference": whole("[!-~]*"),
  iri: { patterns: [/^[A-Za-z][A-Za-z0-9+.-]*:/u] },
};

const widerFormats: Readonly<Record<string, readonly string[]>> = {
  uri: ["uri-reference", "iri", "iri-reference"],
  "uri-reference": ["iri-reference"],
  iri: ["iri-reference"],
};

export function outlineOf({ name }: Format): Language {
  return outlines[name] ?? {};
}

/** A pattern that matches only strings of the format, where one says it all. */
export function exactPatternOf({ name }: Format): RegExp | undefined {
  return name === "uuid" ? uuid : undefined;
}

export function isWithin(format: Format, other: Format): boolean {
  return format.name === other.name || (widerFormats[format.name]?.includes(other.name) ?? false);
}

/** The format's examples, then each with one character repeated until it is long enough. */
export function* examplesOf(format: Format, minLength: number): Iterable<string> {
  yield* format.examples;
  for (const example of format.examples) {
    const lacking = minLength - example.length;
    for (let at = example.length - 1; at >= 0 && lacking > 0; at--)
      yield example.slice(0, at) + example.charAt(at).repeat(lacking) + example.slice(at);
  }
}
