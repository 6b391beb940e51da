import { posix } from "node:path";
import { ts } from "ts-morph";

/** Each file that consumers get, and the sources that it is put together from, in order. */
const vendoredFiles = {
  checks: "json code-points char-run equality multiple-of unique-items check-once matcher",
  formats: "formats/",
  types: "types",
  issues: `schema-error description explain interpreter assertions union-faults visit run fault
    messages secrets wording show-value pointer`,
  json: "parse-json screen-json scan-json canonical-json key-order json-fault",
  "json-lines": "json-lines split-lines read-chunks",
  "standard-schema": "standard-schema to-json-schema merge-parts keywords",
  digests: "digest hash-of serialise recipe projection sha256 sha256-portable encode-bytes",
  build: "copy build fill fillable applicable",
  decode: "decode decoded coerce styles strict-schema",
  samples: "sample seal-digests seeded draw",
};
const places = Object.entries(vendoredFiles).flatMap(([file, sources]) =>
  sources.split(/\s+/).map((source) => ({ file, source })),
);

function placeOf(stem) {
  const place = places.find(({ source }) => source === stem.replace(/\/.*/, "/"));
  if (!place) throw new Error(`Add ${stem} to vendoredFiles`);
  return place;
}

/**
 * Cuts the runtime's sources into the declarations that src/base/assets.d.ts describes.
 *
 * A comment `when: a b` keeps the node after it only if the schemas use one of those features.
 * `when: each` does so for each member, case or item inside the node, by its own name.
 */
export function declarationsOf(sources, extension) {
  const declarations = sources
    .filter(([path]) => path.slice(path.indexOf(".")) === extension)
    .map(([path, text]) => ({ stem: path.slice(0, -extension.length), text }))
    .sort((left, right) => places.indexOf(placeOf(left.stem)) - places.indexOf(placeOf(right.stem)))
    .flatMap(({ stem, text }) => declarationsIn(stem, text));
  const ids = new Set();
  for (const { file, name, parts } of declarations) {
    const own = `${file}#${name}`;
    if (ids.has(own)) throw new Error(`The runtime declares ${own} twice`);
    ids.add(own);
    for (const id of parts.flatMap(({ uses = [] }) => uses)) {
      const local = id.replace(/.*#/, `${file}#`);
      if (local !== id && declarations.some((each) => `${each.file}#${each.name}` === local))
        throw new Error(`${local} would hide ${id}`);
    }
  }
  return declarations;
}

function declarationsIn(stem, text) {
  const { file } = placeOf(stem);
  const { statements } = ts.createSourceFile("source.ts", text, ts.ScriptTarget.Latest, true);
  const nameOf = (node) => (node.declarationList?.declarations[0] ?? node).name?.text;
  const scope = new Map(
    statements.flatMap((node) => {
      if (!ts.isImportDeclaration(node)) return [[nameOf(node), file]];
      const from = posix.join(posix.dirname(stem), node.moduleSpecifier.text.slice(0, -3));
      return node.importClause.namedBindings.elements.map((each) => [
        nameOf(each),
        placeOf(from).file,
      ]);
    }),
  );
  return statements.filter(nameOf).map((node) => ({
    file,
    name: nameOf(node),
    isType: ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node),
    isExported: exportKeyword(node) !== undefined,
    parts: partsOf(node, text, scope),
  }));
}

function exportKeyword(node) {
  return node.modifiers?.find(({ kind }) => kind === ts.SyntaxKind.ExportKeyword);
}

function markerIn(comments) {
  return /\/[/*]\*? when: ([\w -]*\w)/.exec(comments)?.[1].split(" ");
}

function partsOf(statement, text, scope) {
  const ranges = [];
  const names = [];
  const keepIf = ({ pos, end }, features) =>
    ranges.push({ pos, end: end + (text[end] === "," ? 1 : 0), features });
  const walk = (node, isInEach) => {
    // Nested nodes that start together share their comments. The marker is the outermost one's.
    const isInner = node.pos === node.parent.pos && node !== statement;
    // The marker of a union's member stands before its bar.
    const siblings = ts.isUnionTypeNode(node.parent) ? node.parent.types : [];
    const pos = siblings[siblings.indexOf(node) - 1]?.end ?? node.pos;
    const marker = isInner ? undefined : markerIn(text.slice(pos, node.getStart()));
    const isEach = marker?.[0] === "each";
    if (marker && !isEach) keepIf({ pos, end: node.end }, marker);
    if (ts.isIdentifier(node) && scope.has(node.text) && isReference(node))
      names.push({ pos: node.getStart(), id: `${scope.get(node.text)}#${node.text}` });
    const children =
      isInEach || isEach ? (node.members ?? node.clauses ?? node.elements) : undefined;
    let labels = [];
    for (const child of children ?? []) {
      labels.push((child.name ?? child.expression ?? child).text);
      // Cases that fall through share the statements of the last one.
      const body = child.statements;
      keepIf(body ? { pos: child.pos, end: body.pos } : child, labels.slice(-1));
      if (body?.length) keepIf(body, labels);
      if (!body || body.length > 0) labels = [];
    }
    ts.forEachChild(node, (child) => void walk(child, (isInEach || isEach) && !children));
  };
  walk(statement, false);
  const keyword = exportKeyword(statement);
  if (keyword) ranges.push({ pos: keyword.getStart(), end: keyword.end + 1, features: ["export"] });

  const ends = [statement, ...ranges].flatMap(({ pos, end }) => [pos, end]);
  const cuts = [...new Set(ends)].sort((left, right) => left - right);
  return cuts.slice(1).map((end, index) => {
    const pos = cuts[index];
    const when = ranges.filter((range) => range.pos <= pos && end <= range.end);
    const uses = new Set(
      names.flatMap((name) => (name.pos >= pos && name.pos < end ? name.id : [])),
    );
    return {
      // The markers, and the comments for our own linter, mean nothing in a consumer's repo.
      text: text.slice(pos, end).replace(/\n *\/[/*]\*? (?:when:|biome-ignore) .*/g, ""),
      ...(when.length > 0 && { when: when.map(({ features }) => features) }),
      ...(uses.size > 0 && { uses: [...uses] }),
    };
  });
}

function isReference(node) {
  const { parent } = node;
  return (
    ts.isShorthandPropertyAssignment(parent) ||
    (parent.name !== node && parent.propertyName !== node)
  );
}
