import { isRecord, sortedJson, valueAt } from "../../base/json.js";
import { memo } from "../../base/memo.js";
import { reachedFrom } from "../../schema/model/recursion.js";
import type { Definition, Project, Source } from "../../schema/model/schema.js";
import { typesOfOperation } from "../../sources/api/api.js";
import type { SourceDocument } from "../../sources/document.js";
import { isMetaSchema } from "../../sources/json-schema/meta-schemas.js";
import { canonicalForms } from "./canonical.js";
import { Judge } from "./judge.js";
import { operationChanges, pairOperations, pairParts, withParametersOf } from "./operations.js";
import { isExported, type Matching, match, pairTypes, type Type } from "./pairing.js";
import { recipeChanges } from "./recipe-changes.js";
import type { Change, DiffReport, Direction, Renaming, TypePlace, Verdict } from "./report.js";

/** One version of the schemas. */
export interface Side {
  readonly project: Project;
  /** How the report names one of its files, given the path from the project's root. */
  readonly label: (source: string) => string;
  /** The documents that may not be what this version really had, each with the reason. */
  readonly doubts?: ReadonlyMap<SourceDocument, string>;
}

/** Compares two versions. `areFiles` says that each has one input, whose name means nothing. */
export function compareSides(old: Side, next: Side, areFiles = false): DiffReport {
  const sources = [...old.project.sources, ...next.project.sources];
  const canonical = canonicalForms(sources.flatMap(({ definitions }) => definitions));
  const types = pairTypes(old.project, next.project, areFiles, canonical);
  const { pairs, removed, added } = types;
  const operations = pairOperations(types.sources);
  const operationOf = new Map(
    sources.flatMap((source) =>
      source.operations.flatMap((each) =>
        typesOfOperation(each).map((it) => [it, each.id] as const),
      ),
    ),
  );
  const newer = new Map(pairs.map(([before, after]) => [before.definition, after.definition]));
  const older = new Map(pairs.map(([before, after]) => [after.definition, before.definition]));
  for (const [before, after] of pairVariants(types.sources)) {
    newer.set(before, after);
    older.set(after, before);
  }
  const oldDocuments = new Set(old.project.sources.map(({ document }) => document));
  const fileOf = (document: SourceDocument, file = document.source): string =>
    isMetaSchema(document) ? file : (oldDocuments.has(document) ? old : next).label(file);
  const judge = new Judge({
    canonical,
    partnerOf: (definition) => newer.get(definition) ?? older.get(definition),
    nameOf: (definition) => (newer.get(definition) ?? definition).name,
    placeOf: ({ document, pointer }) => {
      const position = document.locate(pointer, "key");
      const excerpt = excerptAround(position.excerpt, position.column);
      return {
        ...position,
        file: fileOf(document, position.file),
        excerpt,
        pointer: `#${pointer}`,
      };
    },
  });
  const placeOf = ({ definition, isEntry }: Omit<Type, "source">): TypePlace => {
    const operation = definition.part && operationOf.get(definition);
    return {
      type: definition.name,
      source: fileOf(definition.document),
      pointer: `#${definition.pointer}`,
      entry: isEntry,
      ...(operation !== undefined && { operation }),
    };
  };
  const verdictsOf = (before: Definition, after: Definition): Record<Direction, Verdict> => {
    const doubt = doubtAbout(before, old);
    const verdictOf = (from: Definition, to: Definition): Verdict => {
      const found = judge.verdict(from, to);
      return doubt && found.verdict !== "breaking" ? { verdict: "unknown", reason: doubt } : found;
    };
    return { backward: verdictOf(before, after), forward: verdictOf(after, before) };
  };
  const isSame = (before: Definition, after: Definition): boolean =>
    canonical(before.schema) === canonical(after.schema) && !doubtAbout(before, old);

  const ofParts = operations.pairs
    .flatMap((pair) => pairParts(...pair))
    .filter(({ before, after }) => !isSame(before, after))
    .map(({ before, after, areParameters, ...use }): Change => {
      const place = placeOf({ definition: after, isEntry: true });
      const verdicts = areParameters
        ? verdictsOf(withParametersOf(before, after), withParametersOf(after, before))
        : verdictsOf(before, after);
      return { ...place, ...use, reaches: [], ...verdicts };
    });
  const entries = [...pairs.map(([, after]) => after), ...added].filter(({ isEntry }) => isEntry);
  const oldParts = old.project.sources.flatMap((each) => each.operations.flatMap(typesOfOperation));
  const ofTypes = pairs.flatMap(([{ definition: before }, type]): Change[] => {
    const after = type.definition;
    if (!isExported(type) || after.part?.direction) return [];
    if (isSame(before, after) && ownText(before) === ownText(after)) return [];
    // An entry that no operation used before has other users, so it keeps a verdict of its own.
    const wasInOperation = oldParts.some((part) => reachOf(part).has(before));
    const reaches = entries
      .filter(({ definition }) => !type.isEntry || (wasInOperation && operationOf.has(definition)))
      .filter(({ definition }) => reachOf(definition).has(after))
      .map(({ definition }) => definition.name);
    if (!type.source.isInput && reaches.length === 0) return [];
    return [{ ...placeOf(type), reaches, ...verdictsOf(before, after) }];
  });
  const changes = [...ofParts, ...ofTypes];
  const broken = operationChanges(operations);

  const renamed = pairs
    .filter(([before, after]) => isExported(before) && isRenamed(before, after, areFiles))
    .map(([before, after]): Renaming => {
      const { type, source } = placeOf(before);
      const from = { type, source, module: before.source.module };
      return { ...placeOf(after), module: after.source.module, from };
    });
  const demoted = pairs.flatMap(([before, after]) =>
    before.isEntry && !after.isEntry ? before : [],
  );
  return {
    changes: changes.sort((left, right) => Number(right.entry) - Number(left.entry)),
    added: added.filter(isExported).map(placeOf),
    removed: [...removed.filter(isExported), ...demoted].map(placeOf),
    renamed,
    recipes: [
      ...pairs.flatMap(([before, after]) => recipeChanges(before.definition, after.definition)),
      ...removed.flatMap(({ definition }) => recipeChanges(definition, undefined)),
    ],
    ...(broken.length > 0 && { operations: broken }),
  };
}

function pairVariants({ pairs }: Matching<Source>): Matching<Definition>["pairs"] {
  const variantsOf = ({ definitions }: Source): Definition[] =>
    definitions.filter(({ kind }) => kind === "variant");
  return pairs.flatMap(
    ([old, next]) => match(variantsOf(old), variantsOf(next), [({ name }) => name]).pairs,
  );
}

function doubtAbout(definition: Definition, { doubts }: Side): string | undefined {
  if (!doubts?.size) return undefined;
  return [...reachOf(definition)].map(({ document }) => doubts.get(document)).find(Boolean);
}

function isRenamed(before: Type, after: Type, areFiles: boolean): boolean {
  const isNamedAlike = before.definition.name === after.definition.name;
  if (!areFiles) return !isNamedAlike || before.source.module !== after.source.module;
  const isNamedByFile = ({ definition: { kind, name, schema } }: Type): boolean =>
    kind === "root" && schema.title !== name;
  return !isNamedAlike && !isNamedByFile(before) && !isNamedByFile(after);
}

/** A definition as it is written, without the definitions inside it. */
function ownText({ document, pointer, part }: Definition): string {
  if (part) return "";
  const written = valueAt(document.value, pointer) ?? null;
  if (!isRecord(written)) return sortedJson(written);
  const { $defs: _defs, definitions: _definitions, ...own } = written;
  return sortedJson(own);
}

/** The definitions that one leads to. A variant counts as the definition that it was made of. */
const reachOf = memo(
  (start: Definition): ReadonlySet<Definition> =>
    new Set([...reachedFrom([start])].map((each) => each.variantOf ?? each)),
);

/** A minified file is one long line. */
function excerptAround(line: string, column: number): string {
  return line.length <= 120 ? line.trim() : `${line.slice(column - 1, column + 99)}…`;
}
