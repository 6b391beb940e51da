import { pointerKeys } from "../../../templates/runtime/pointer.js";
import { compareText, isRecord } from "../../base/json.js";
import { pascalCase, startsLikeIdentifier, typeName } from "../../base/words.js";
import type { SourceDocument } from "../../sources/document.js";
import { isMetaSchema } from "../../sources/json-schema/meta-schemas.js";
import { type Definition, definitionKinds, type Mutable } from "../model/schema.js";
import { diagnosticAt, type Fault, type Origin } from "../resolve/location.js";
import { exportNames } from "./exports.js";
import { stemOf } from "./module-paths.js";

const structuralKeys = new Set(["$defs", "definitions", "properties", "patternProperties"]);

/**
 * Names the definitions of one module, and gives the clashes that the user should know of. Who keeps
 * a contested name depends only on the contenders' own keys and places, and a place that is merely
 * pointed at never takes one from a definition.
 */
export function nameDefinitions(
  definitions: readonly Mutable<Definition>[],
  configured: (definition: Definition) => string | undefined,
  linkedFrom: (definition: Definition) => readonly Definition[],
): Map<Definition, Fault> {
  const faults = new Map<Definition, Fault>();
  const root = definitions.find(({ kind }) => kind === "root");
  const rootName = root && (configured(root) ?? nameOfRoot(root.document));
  const contenders = definitions.map((definition) => {
    const chosen = configured(definition);
    const natural = chosen ?? naturalName(definition, rootName);
    const keys = pointerKeys(definition.pointer);
    const isExact = keys.at(-1) === natural;
    const rank = [
      chosen ? 0 : 1,
      definition.isSupplement ? 1 : 0,
      definitionKinds.indexOf(definition.kind),
      keys.length,
      natural.length,
      isExact ? 0 : 1,
    ];
    const place = [definition, ...definition.scope]
      .map(({ document, pointer }) => `${document.source}#${pointer}`)
      .join();
    return { definition, chosen, natural, rank, place };
  });
  contenders.sort(
    (left, right) =>
      left.rank.reduce((order, value, index) => order || value - (right.rank[index] ?? 0), 0) ||
      compareText(left.place, right.place),
  );

  const owners = new Map<string, Definition>();
  const rivalOf = (name: string): Definition | undefined =>
    claimedBy(name)
      .map((each) => owners.get(each))
      .find(Boolean);
  const assign = (definition: Mutable<Definition>, name: string): void => {
    definition.name = name;
    for (const each of claimedBy(name)) owners.set(each, definition);
  };
  const settle = (group: typeof contenders): void => {
    const losers = group.flatMap((contender) => {
      const rival = rivalOf(contender.natural);
      if (!rival) assign(contender.definition, contender.natural);
      return rival ? [{ ...contender, rival }] : [];
    });
    for (const { definition, natural, chosen, rival } of losers) {
      let name = definition.part ? natural : qualifiedName(definition, rootName);
      for (let count = 1; rivalOf(name); count++) name = `${natural}Def${count > 1 ? count : ""}`;
      assign(definition, name);
      if (chosen || isDeclared(definition))
        faults.set(definition, () =>
          clashDiagnostic(definition, natural, rival, chosen !== undefined),
        );
    }
  };
  for (const areSupplements of [false, true]) {
    const group = contenders.filter(
      ({ definition, chosen }) => (definition.isSupplement && !chosen) === areSupplements,
    );
    settle(group.filter(({ definition, chosen }) => chosen || isDeclared(definition)));
    const undeclared = group.filter(({ definition, chosen }) => !chosen && !isDeclared(definition));
    // What the file itself points at comes before what only other files do.
    const pointers = definitions.filter(({ isSupplement }) => areSupplements || !isSupplement);
    const ownTargets = new Set(undeclared.length < 2 ? [] : pointers.flatMap(linkedFrom));
    settle(undeclared.filter(({ definition }) => ownTargets.has(definition)));
    settle(undeclared.filter(({ definition }) => !ownTargets.has(definition)));
  }
  return faults;
}

function isDeclared({ kind }: Definition): boolean {
  return kind === "root" || kind === "named" || kind === "part";
}

export function claimedBy(name: string): string[] {
  const { type, init, standardSchema } = exportNames(name);
  return [type, init, standardSchema];
}

function clashDiagnostic(
  definition: Definition,
  wanted: string,
  rival: Definition,
  isConfigured: boolean,
) {
  const line = `"names": { ${JSON.stringify(`${definition.document.source}#${definition.pointer}`)}: "YourName" }`;
  const clash = `The name ${wanted} clashes with ${rival.name} at "#${rival.pointer}"`;
  const message = isConfigured
    ? `${clash}.`
    : `${clash}, so this type is called ${definition.name}.`;
  const finding = {
    code: "name-clash",
    message,
    help: `To choose its name, put ${line} in the config.`,
  };
  const severity = definition.isSupplement ? "note" : "warning";
  return diagnosticAt(isConfigured ? "error" : severity, definition, "", finding, "key");
}

function naturalName(definition: Definition, rootName: string | undefined): string {
  if (definition.kind === "variant") {
    return `${placeName(definition)}In${[...new Set(definition.scope.map(placeName))].join("And")}`;
  }
  if (definition.part) return definition.part.name;
  if (definition.kind === "root") return rootName ?? "";
  const name =
    definition.kind === "named" ? placeName(definition) : targetName(definition, rootName);
  return name === rootName ? `${name}Def` : name;
}

export function placeName({ document, pointer }: Origin): string {
  if (pointer === "") return nameOfRoot(document);
  const key = pointerKeys(pointer).at(-1) ?? "";
  const keepsSpelling = document.outline.restatesTypes && /^[A-Z][\w$]*$/.test(key);
  return keepsSpelling ? key : typeName(key);
}

/** A keyword or a property is named after what it belongs to; a key of the file's own making is not. */
function targetName(definition: Definition, rootName: string | undefined): string {
  const keys = pointerKeys(definition.pointer);
  const isFreeStanding = keys.length === 1 ? rootName === undefined : keys.at(-2) === "schemas";
  return isFreeStanding ? placeName(definition) : qualifiedName(definition, rootName);
}

function qualifiedName({ pointer }: Origin, rootName = ""): string {
  const keys = pointerKeys(pointer);
  const owner = keys[0] === "$defs" || keys[0] === "definitions" ? [] : [rootName];
  const words = keys.filter((key, index) => index === keys.length - 1 || !structuralKeys.has(key));
  return typeName([...owner, ...words].join(" "));
}

export function nameOfRoot(document: SourceDocument): string {
  const title = isRecord(document.value) ? document.value["title"] : undefined;
  if (typeof title === "string" && /^[A-Z][A-Za-z0-9]*$/.test(title)) return title;
  const segments = stemOf(document.source)
    .split("/")
    .filter((segment) => segment !== "..");
  const isAnonymous = /^(schema|index)$/i.test(segments.at(-1) ?? "");
  if (isMetaSchema(document))
    return isAnonymous ? "MetaSchema" : `${pascalCase(segments.at(-1) ?? "")}MetaSchema`;
  if (isAnonymous && segments.length > 1) segments.pop();

  let name = "";
  while (!startsLikeIdentifier(name)) {
    const folder = segments.pop() ?? "Schema";
    const isVersion = /^\d+(?![\da-z])/.test(name);
    name = `${pascalCase(folder)}${isVersion ? "V" : ""}${name}`;
  }
  return name;
}
