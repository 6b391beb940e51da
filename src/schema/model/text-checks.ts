import type { Config } from "../../base/config/config.js";
import type { Report } from "../../base/diagnostics/diagnostic.js";
import { didYouMean } from "../../base/diagnostics/suggest.js";
import { misreadingsOf } from "../patterns/misreadings.js";
import { type Reading, readPattern } from "../patterns/read-pattern.js";
import { diagnosticAt, type Location } from "../resolve/location.js";
import { customFormatsOf } from "./custom-formats.js";
import { type Format, formats } from "./formats.js";

/** Compiles patterns and looks formats up, reporting each problem with them once. */
export class TextChecks {
  private readonly readings = new Map<string, Reading>();
  private readonly unknownFormats = new Set<string>();
  private readonly assertsFormats: boolean;
  private readonly checksData: boolean;
  private readonly custom: ReadonlyMap<string, Format | Location>;

  constructor(config: Config, report: Report) {
    const { formats, checksData = false } = config;
    this.custom = customFormatsOf(config, report);
    this.assertsFormats = formats === "assert";
    this.checksData = checksData;
  }

  /** Equal sources give the same object, so patterns can be compared by identity. */
  pattern(source: string, location: Location, below: string, report: Report): RegExp | undefined {
    const reading = this.readings.get(source) ?? readPattern(source, this.checksData);
    this.readings.set(source, reading);
    const finding = findingOf(reading);
    const severity = reading.kind === "invalid" ? "error" : "warning";
    const part = below === "/pattern" ? "value" : "key";
    if (finding) report(diagnosticAt(severity, location, below, finding, part));
    if (reading.kind === "invalid") return undefined;
    // Only notes, since the pattern is valid and may be meant as JavaScript reads it.
    for (const each of misreadingsOf(source))
      report(diagnosticAt("note", location, below, { code: "doubtful-pattern", ...each }, part));
    return reading.pattern;
  }

  /** A location is that of a custom format's schema. */
  format(name: string, location: Location, report: Report): Format | Location | undefined {
    if (!this.assertsFormats && !location.resource.dialect.assertsFormats) return undefined;
    const custom = this.custom.get(name);
    // Inside a custom format's own schema, a name means the standard format.
    if (custom && !("document" in custom && custom.document === location.document)) return custom;
    if (location.resource.dialect.extensions?.uncheckedFormats.includes(name)) return undefined;
    // It asks for no check, only that no message quote the value.
    if (name === "password") return undefined;
    const format = formats.get(name);
    if (!format && !this.unknownFormats.has(name)) {
      this.unknownFormats.add(name);
      const message = `The format ${JSON.stringify(name)} is unknown, so it is not checked.`;
      const help =
        didYouMean(name, formats.keys()) ??
        ("pattern" in location.keywords
          ? 'Define it in "customFormats", or remove it if the "pattern" says it all.'
          : 'Define it in "customFormats", or replace it with a "pattern" or bounds.');
      report(
        diagnosticAt("warning", location, "/format", { code: "unknown-format", message, help }),
      );
    }
    return format;
  }
}

function findingOf(reading: Reading): { code: string; message: string; help: string } | undefined {
  switch (reading.kind) {
    case "standard":
      return undefined;
    case "legacy":
      return {
        code: "legacy-pattern",
        message: `This pattern is invalid under the u flag (${reading.fault}), so it runs without it.`,
        help: "Escape only characters that are special, and put a literal - last in its class.",
      };
    case "respelt":
      return {
        code: "foreign-pattern",
        message: `This pattern is invalid under the u flag, and ${reading.spelling} would be misread without it, so it is read as ${reading.pattern}.`,
        help: "If that is what you meant, write it so, since other validators may refuse or misread it.",
      };
    case "invalid":
      return {
        code: "invalid-pattern",
        message: `This pattern is invalid: ${reading.fault}.`,
        help: reading.help,
      };
  }
}
