import { compareText } from "../../base/json.js";
import type { Import } from "../models/modules.js";
import { block } from "./literals.js";

const wholeModules = [
  ...[
    "base64",
    "bisect",
    "builtins",
    "calendar",
    "collections",
    "contextlib",
    "contextvars",
    "copy",
    "dataclasses",
    "functools",
    "hashlib",
  ],
  ...["json", "math", "pathlib", "re", "sys", "threading", "unicodedata"],
];

const namesByModule = {
  "collections.abc": ["Callable", "Iterable", "Iterator"],
  decimal: ["Decimal"],
  enum: ["Enum"],
  fractions: ["Fraction"],
  types: ["EllipsisType"],
  typing: ["TYPE_CHECKING", "Any", "Literal", "TypeAlias", "TypeGuard", "TypeVar"],
};

/** The imports of the standard library that these names need. A module's name ends in a dot. */
export function standardImports(isUsed: (name: string) => boolean): string {
  return [
    ...wholeModules.filter((name) => isUsed(`${name}.`)).map((name) => `import ${name}`),
    ...Object.entries(namesByModule).flatMap(([module, names]) => {
      const used = names.filter(isUsed);
      return used.length > 0 ? [`from ${module} import ${used.join(", ")}`] : [];
    }),
  ].join("\n");
}

/** As isort and ruff write it by default. */
function importLine({ climbs, path, alias }: Import): string {
  const from = `from ${".".repeat(climbs + 1)}${path.slice(0, -1).join(".")} import`;
  const name = alias === path.at(-1) ? alias : `${path.at(-1)} as ${alias}`;
  return `${from} ${name}`.length > 88 ? `${from} (\n    ${name},\n)` : `${from} ${name}`;
}

/** In their order too: the outermost package first, and numbers by their value. */
export function importLines(imports: readonly Import[]): string {
  const key = ({ path }: Import): string =>
    `${path.slice(0, -1).join(".")} ${path.at(-1)}`.replace(
      /[1-9]\d*/g,
      (digits) => `9${digits.padStart(20, "0")}`,
    );
  return imports
    .toSorted((left, right) => right.climbs - left.climbs || compareText(key(left), key(right)))
    .map(importLine)
    .join("\n");
}

/**
 * Only a module's checks need the runtime, so a copy without it still gives its models. The checks
 * also work with the package's own folder on `sys.path`.
 */
export function runtimeImport(depth: number): string {
  const isInPackage = depth === 0 ? "__package__" : `__name__.count(".") > ${depth}`;
  const relative = importLine({ climbs: depth, path: ["_runtime"], alias: "_runtime" });
  const attempt = block("with contextlib.suppress(ImportError)", [
    block(`if ${isInPackage}`, [relative]),
    block("else", ["import _runtime"]),
  ]);
  return [
    block("if TYPE_CHECKING", [relative]),
    block("else", ["# The models also work without the runtime.", attempt]),
  ].join("\n");
}
