import type { Definition } from "../../../schema/model/schema.js";
import { type Code, render } from "../code/code.js";
import type { Doc } from "../code/escape.js";

export interface Member {
  readonly key: string;
  readonly optional: boolean;
  readonly type: TypeNode;
  readonly doc?: Doc;
}

export interface IndexSignature {
  /** `string`, or a template-literal type. */
  readonly key: string;
  readonly type: TypeNode;
}

export interface ObjectNode {
  readonly kind: "object";
  readonly members: readonly Member[];
  readonly signatures: readonly IndexSignature[];
}

/** The type of one subschema. It gets a private name if it is large and used twice, or holds itself. */
export interface Slot {
  readonly kind: "slot";
  readonly id: number;
  readonly hint: string;
  /** Set where its schema's title is the name of an exported type. */
  readonly title?: string;
  /** Undefined while it is being built. */
  type: TypeNode | undefined;
}

export type TypeNode =
  /** `named` is the definition that it names, if that has an `Init` type. */
  | { readonly kind: "text"; readonly text: Code; readonly named?: Definition }
  | { readonly kind: "generic"; readonly name: Code; readonly parameters: readonly TypeNode[] }
  | { readonly kind: "union" | "intersection"; readonly members: readonly TypeNode[] }
  | { readonly kind: "array"; readonly item: TypeNode; readonly isReadonly: boolean }
  | {
      readonly kind: "tuple";
      readonly items: readonly TypeNode[];
      /** How many of the items are not optional. */
      readonly required: number;
      readonly rest: TypeNode | undefined;
      readonly isReadonly: boolean;
    }
  | { readonly kind: "interface"; readonly bases: readonly TypeNode[]; readonly body: ObjectNode }
  | ObjectNode
  | Slot;

export function text(code: Code): TypeNode {
  return { kind: "text", text: code };
}

export const unknownType = text("unknown");
export const neverType = text("never");
export const undefinedType = text("undefined");

export function childrenOfType(node: TypeNode): readonly TypeNode[] {
  switch (node.kind) {
    case "text":
      return [];
    case "generic":
      return node.parameters;
    case "union":
    case "intersection":
      return node.members;
    case "array":
      return [node.item];
    case "tuple":
      return node.rest ? [...node.items, node.rest] : node.items;
    case "interface":
      return [...node.bases, node.body];
    case "object":
      return [...node.members, ...node.signatures].map(({ type }) => type);
    case "slot":
      return node.type ? [node.type] : [];
  }
}

/** A text that two types share only if they are the same. Slots are told apart by identity. */
export function keyOfType(node: TypeNode): string {
  if (node.kind === "text") return render(node.text);
  if (node.kind === "slot") return `#${node.id}`;
  const details =
    node.kind === "object"
      ? JSON.stringify([
          node.members.map(({ key, optional }) => [key, optional]),
          node.signatures.map(({ key }) => key),
        ])
      : node.kind === "tuple"
        ? `${node.required}/${node.items.length}`
        : node.kind === "generic"
          ? render(node.name)
          : "";
  return `${node.kind}${details}(${childrenOfType(node).map(keyOfType).join()})`;
}

function distinct(kind: "union" | "intersection", nodes: readonly TypeNode[]): TypeNode[] {
  const flat: TypeNode[] = [];
  for (const node of nodes) {
    if (node.kind === kind) for (const member of node.members) flat.push(member);
    else flat.push(node);
  }
  return flat.length < 2
    ? flat
    : [...new Map(flat.map((node) => [keyOfType(node), node])).values()];
}

export function unionOf(nodes: readonly TypeNode[]): TypeNode {
  const members = distinct(
    "union",
    nodes.filter((node) => node !== neverType),
  );
  if (members.includes(unknownType)) return unknownType;
  const rank = (node: TypeNode): number =>
    node.kind === "text" ? ["null", "undefined"].indexOf(render(node.text)) : -1;
  return members.length > 1
    ? { kind: "union", members: members.sort((left, right) => rank(left) - rank(right)) }
    : (members[0] ?? neverType);
}

export function intersectionOf(nodes: readonly TypeNode[]): TypeNode {
  const members = distinct("intersection", nodes).filter((node) => node !== unknownType);
  if (members.includes(neverType)) return neverType;
  return members.length > 1 ? { kind: "intersection", members } : (members[0] ?? unknownType);
}
