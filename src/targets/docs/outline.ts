import { isEmpty } from "../../analysis/simplify/emptiness.js";
import type { Choice, Shape } from "../../analysis/simplify/shape.js";
import { localShape, shapeOf } from "../../analysis/simplify/simplify.js";
import { Budget } from "../../base/budget.js";
import { anything, descriptionOf, type Schema } from "../../schema/model/schema.js";
import { annotationsOf } from "../annotations.js";
import { markdownCode, markdownText } from "../markdown.js";
import { type AnnotationRow, annotationRows } from "./annotations.js";
import { constraintsOf, fieldPhrases, type Linker, phraseOf, typeSummary } from "./summaries.js";

// All text here is Markdown that fits a table's cell.

export interface FieldRow {
  readonly path: string;
  readonly type: string;
  readonly required: boolean;
  readonly deprecated: boolean;
  readonly constraints: string;
  readonly description: string;
  readonly annotations: readonly AnnotationRow[];
}

export interface Branch {
  readonly label: string;
  readonly summary: string;
  readonly description: string;
  readonly fields: readonly FieldRow[];
}

export interface Union {
  /** Says where it applies, and how many branches must. */
  readonly heading: string;
  readonly branches: readonly Branch[];
}

/** Merged recursive schemas can go on for ever. */
const deepest = 8;
const mostRows = 2000;

/** The fields and unions of a definition. Inline objects are spelt out; references are links. */
export function outlineOf(
  root: Schema,
  link: Linker,
  annotations: readonly string[],
): { fields: FieldRow[]; unions: Union[]; isCut: boolean } {
  const unions: Union[] = [];
  const rows = new Budget(mostRows);
  let isCut = false;

  const member = (schema: Schema, path: string, required: boolean, depth: number): FieldRow[] => {
    const shape = localShape(schema);
    const narrowed = shape.refs.length > 0 ? fieldPhrases(shape, link) : [];
    rows.allows();
    const row = {
      path: markdownCode(path),
      type: typeSummary(schema, link),
      required,
      deprecated: [schema, ...(schema.allOf ?? [])].some(({ deprecated }) => deprecated),
      constraints: [...narrowed, ...constraintsOf(schema, link)].join("<br>"),
      description: markdownText(descriptionOf(schema) ?? schema.title ?? ""),
      annotations: annotationRows(annotationsOf(schema, annotations)),
    };
    return [row, ...(shape.refs.length > 0 ? [] : rowsOf(shape, path, depth + 1, ""))];
  };

  const rowsOf = (shape: Shape, path: string, depth: number, within: string): FieldRow[] => {
    const { object, array } = shape;
    if (depth > deepest || rows.isSpent) {
      isCut ||= object.properties.size + array.prefix.length + shape.choices.length > 0;
      return [];
    }
    const at = (key: string): string => (path === "" ? key : `${path}.${key}`);
    const others = object.others.flatMap(({ patterns, otherwise }) => [
      ...patterns.map(({ pattern, schema }) => [`/${pattern.source}/`, schema] as const),
      ...(otherwise === anything || isEmpty(otherwise) ? [] : [["*", otherwise] as const]),
    ]);
    const item = localShape(array.rest);
    for (const choice of shape.choices) addUnion(choice, path, depth, within);
    return [
      ...[...object.properties].flatMap(([key, schema]) =>
        member(
          schema,
          at(/^[^.[\]*]+$/.test(key) ? key : JSON.stringify(key)),
          object.required.has(key),
          depth,
        ),
      ),
      ...others.flatMap(([key, schema]) => member(schema, at(key), false, depth)),
      ...array.prefix.flatMap((schema, index) =>
        member(schema, `${path}[${index}]`, index < array.min, depth),
      ),
      ...(item.refs.length > 0 || array.rest === anything
        ? []
        : array.prefix.length > 0 && array.max > array.prefix.length
          ? member(array.rest, `${path}[${array.prefix.length}…]`, false, depth)
          : rowsOf(item, `${path}[]`, depth + 1, within)),
    ];
  };

  const addUnion = (choice: Choice, path: string, depth: number, within: string): void => {
    const branches: Branch[] = [];
    const rule =
      choice.kind === "if"
        ? `if ${phraseOf(choice.if, link)}`
        : `${choice.kind === "oneOf" ? "exactly" : "at least"} one of`;
    const heading = [within, path && `at ${markdownCode(path)}`, rule].filter(Boolean).join(", ");
    unions.push({ heading: heading.replace(/^\w/, (letter) => letter.toUpperCase()), branches });
    const labelled =
      choice.kind === "if"
        ? (
            [
              ["Then", choice.then],
              ["Otherwise", choice.else],
            ] as const
          ).filter(([, schema]) => schema !== anything)
        : choice.branches.map(
            (schema, index) => [schema.title ?? `Branch ${index + 1}`, schema] as const,
          );
    for (const [title, schema] of labelled) {
      const [label, shape] = [markdownText(title), localShape(schema)];
      const isLarge = [...shape.object.properties.values()].some(
        (each) => each !== anything && !localShape(each).values && !isEmpty(each),
      );
      const hasTable = isLarge || shape.object.properties.size === 0;
      branches.push({
        label,
        summary: isLarge
          ? [typeSummary(schema, link), ...constraintsOf(schema, link)].join(", ")
          : phraseOf(schema, link),
        description: markdownText(schema.description ?? ""),
        fields: hasTable ? rowsOf(shape, path, depth + 1, `in “${label}”`) : [],
      });
    }
  };

  // Inherited fields are listed too, unless the definition is only another's name.
  const local = localShape(root);
  const isAlias = local.refs.length === 1 && local.object.properties.size === 0;
  const fields = rowsOf(isAlias ? local : shapeOf(root), "", 0, "");
  return { fields, unions, isCut };
}
