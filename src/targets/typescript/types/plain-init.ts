import { memo } from "../../../base/memo.js";
import type { Definition } from "../../../schema/model/schema.js";
import {
  childrenOfType,
  keyOfType,
  type Member,
  neverType,
  type ObjectNode,
  type TypeNode,
  undefinedType,
  unionOf,
  unknownType,
} from "./type-node.js";

/** A definition's type, and the type that its builder takes, worked out in full. */
export interface TypePair {
  readonly value: TypeNode;
  readonly init: TypeNode | undefined;
}

/** What is known of the types in every module. */
export interface NamedTypes {
  /** Whether the runtime's `Init<X>` is all that there is to a definition's `XInit`. */
  isPlain(definition: Definition): boolean;
  /** The members of each object that a type is made of, through unions, intersections and names. */
  membersOf(type: TypeNode): readonly Member[];
}

export function namedTypes(pairs: ReadonlyMap<Definition, TypePair>): NamedTypes {
  const membersOf = memo((root: TypeNode): Member[] => {
    const parts = new Set([root]);
    for (const part of parts) {
      if (part.kind === "text" && part.named) parts.add(pairs.get(part.named)?.value ?? neverType);
      if (["union", "intersection", "interface", "slot"].includes(part.kind))
        for (const child of childrenOfType(part)) parts.add(child);
    }
    return [...parts].flatMap((part) => (part.kind === "object" ? part.members : []));
  });
  const users = new Map<Definition, Definition[]>();
  const differing = new Set<Definition>();
  for (const [definition, { value, init }] of pairs) {
    const assume = (used: Definition): boolean => {
      const known = users.get(used) ?? [];
      known.push(definition);
      users.set(used, known);
      return true;
    };
    if (init && !comparer({ isPlain: assume, membersOf })(value, init)) differing.add(definition);
  }
  for (const definition of differing)
    for (const user of users.get(definition) ?? []) differing.add(user);
  return { isPlain: (definition) => !differing.has(definition), membersOf };
}

/** Gives a function that says whether `Init<value>` is `init`. */
export function comparer(types: NamedTypes): (value: TypeNode, init: TypeNode) => boolean {
  return (rootValue, rootInit) => {
    const assumed = new Map<TypeNode, TypeNode>();
    const areSame = (values: readonly TypeNode[], inits: readonly TypeNode[]): boolean =>
      values.length === inits.length &&
      values.every((each, index) => isSame(each, inits[index] ?? neverType));
    const isSame = (outerValue: TypeNode, outerInit: TypeNode): boolean => {
      if (outerValue.kind === "slot" && assumed.get(outerValue) === outerInit) return true;
      assumed.set(outerValue, outerInit);
      const [value, init] = [opened(outerValue), opened(outerInit)];
      if (init.kind === "array") {
        const item = itemOf(value);
        return item !== undefined && isSame(item, init.item);
      }
      if (value.kind === "object" && init.kind === "object")
        return (
          hasSameKeys(value, init, isSame) &&
          value.members.every((member, index) => {
            const { optional, type } = init.members[index] as Member;
            return member.optional === optional && isSame(present(member.type), present(type));
          })
        );
      if (value.kind === "text" && init.kind === "text")
        return init.named
          ? init.named === value.named && types.isPlain(init.named)
          : keyOfType(value) === keyOfType(init) && value.text !== "object";
      // A mapped tuple is worked out at once, so it cannot hold its own type.
      if (value.kind === "tuple" && init.kind === "tuple")
        return isFixedScalars(value) && keyOfType(value) === keyOfType(init);
      return (
        value.kind === init.kind &&
        ["union", "intersection", "interface"].includes(value.kind) &&
        !mergesContainers(value, types) &&
        areSame(childrenOfType(value), childrenOfType(init))
      );
    };
    return isSame(rootValue, rootInit);
  };
}

/** Whether two objects name the same keys, and `Init` makes the one's signatures of the other's. */
export function hasSameKeys(
  value: ObjectNode,
  init: ObjectNode,
  isSame: (value: TypeNode, init: TypeNode) => boolean,
): boolean {
  const keysOf = ({ members, signatures }: ObjectNode): string =>
    JSON.stringify([members, signatures].map((each) => each.map(({ key }) => key)));
  return (
    keysOf(value) === keysOf(init) &&
    !value.members.some(({ key }) => key in Object.prototype) &&
    init.signatures.every(
      ({ type }, index) =>
        (type === unknownType || present(type) !== type) &&
        isSame(present(value.signatures[index]?.type ?? neverType), present(type)),
    )
  );
}

/** Whether two parts of an intersection give one key different containers, of which `Init` sees one. */
export function mergesContainers(node: TypeNode, { membersOf }: NamedTypes): boolean {
  if (node.kind !== "intersection") return false;
  const first = new Map<string, { readonly part: TypeNode; readonly type: string }>();
  return node.members.some((part) =>
    !membersOf(part).length && !isScalars(part)
      ? opened(part).kind !== "object"
      : membersOf(part).some(({ key, type }) => {
          if (isScalars(type)) return false;
          const earlier = first.get(key) ?? { part, type: keyOfType(present(type)) };
          first.set(key, earlier);
          return earlier.part !== part && earlier.type !== keyOfType(present(type));
        }),
  );
}

export function opened(node: TypeNode): TypeNode {
  return node.kind === "slot" && node.type && node.type.kind !== "slot" ? node.type : node;
}

export function alternatives(node: TypeNode): TypeNode[] {
  return node.kind === "union" ? node.members.map(opened) : [node];
}

/** Without `undefined`, which `Init` adds wherever a key may be absent. */
export function present(node: TypeNode): TypeNode {
  const members = node.kind === "union" ? node.members : [node];
  return members.includes(undefinedType)
    ? unionOf(members.filter((each) => each !== undefinedType))
    : node;
}

/** The item of an array, or of a tuple that only spells out a minimum length. */
export function itemOf(node: TypeNode): TypeNode | undefined {
  if (node.kind === "array") return node.item;
  return node.kind === "tuple" && node.items.every((each) => each === node.rest)
    ? node.rest
    : undefined;
}

export function isScalars(node: TypeNode): boolean {
  return alternatives(opened(node)).every((each) => each.kind === "text" && !each.named);
}

function isFixedScalars(node: Extract<TypeNode, { kind: "tuple" }>): boolean {
  return (
    !node.rest &&
    node.required === node.items.length &&
    node.items.every((each) => isScalars(each) && keyOfType(each) !== "object")
  );
}
