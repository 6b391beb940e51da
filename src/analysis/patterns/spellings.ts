import type { Spend } from "../../base/budget.js";
import type { Node } from "./product.js";
import { readabilityRank } from "./readable-chars.js";

/** The nodes that strings of one length reach. */
export type Layer = readonly Node[];
type Distances = ReadonlyMap<Node, number>;
type Incoming = readonly [from: Node, char: string];

const longestAlignedHint = 200;

/**
 * The accepted strings of one length, nearest to the hint first. They are built from the accepting
 * nodes backwards, which cannot fail, since every node of a layer is reachable.
 */
export function* spellings(
  layerAt: (length: number) => Layer,
  length: number,
  hint: readonly string[],
  spend: Spend,
): Generator<string> {
  const ends = layerAt(length).filter(({ accepts }) => accepts);
  if (ends.length === 0) return;
  const known = new Map<Layer, Map<Node | undefined, readonly Incoming[]>>();
  const targets = new Array<Node | undefined>(length).fill(undefined);
  const chars = new Array<string>(length).fill("");
  const distances = distancesFrom(hint.slice(0, Math.min(length, longestAlignedHint)), layerAt);
  const [turns, closest] = [new Uint32Array(length), new Uint32Array(length)];

  /** The ways to spell position `i`. The last position may lead to any of the ends. */
  function edgesAt(i: number): readonly Incoming[] {
    const [layer, target] = [layerAt(i), targets[i]];
    const byTarget = known.get(layer) ?? new Map<Node | undefined, readonly Incoming[]>();
    let ways = byTarget.get(target);
    if (!ways) {
      spend(layer.length);
      ways = edgesInto(target ? [target] : ends, layer);
      known.set(layer, byTarget.set(target, ways));
    }
    return ways;
  }

  let tail = "";
  // Counts through every choice of edges, changing the first character most often.
  for (let position = length - 1; position < length; ) {
    for (let i = position; i >= 0; i--) {
      const ways = edgesAt(i);
      // The ways into a position change only with the choices after it.
      if (i < position || turns[i] === 0) closest[i] = closestEdge(ways, hint[i], distances[i]);
      const way = ways[((closest[i] ?? 0) + (turns[i] ?? 0)) % ways.length];
      chars[i] = way?.[1] ?? "";
      if (i > 0) targets[i - 1] = way?.[0];
    }
    if (position > 0) tail = chars.slice(1).join("");
    yield (chars[0] ?? "") + tail;
    for (position = 0; position < length; position++) {
      const turn = ((turns[position] ?? 0) + 1) % edgesAt(position).length;
      turns[position] = turn;
      if (turn > 0) break;
    }
  }
}

/** For each position, the fewest changes to the hint before it that lead to each node. */
function distancesFrom(
  hint: readonly string[],
  layerAt: (length: number) => Layer,
): readonly Distances[] {
  let current = new Map(layerAt(0).map((node) => [node, 0]));
  return hint.map((char) => {
    const before = current;
    current = new Map();
    for (const [node, distance] of before) {
      for (const { chars, to } of node.edges()) {
        current.set(
          to,
          Math.min(current.get(to) ?? Infinity, distance + Number(!chars.includes(char))),
        );
      }
    }
    return before;
  });
}

function closestEdge(ways: readonly Incoming[], preferred?: string, distances?: Distances): number {
  if (preferred === undefined) return 0;
  const costs = ways.map(
    ([from, char]) => (distances?.get(from) ?? 0) + Number(char !== preferred),
  );
  return costs.indexOf(costs.reduce((a, b) => Math.min(a, b)));
}

function edgesInto(targets: Layer, layer: Layer): readonly Incoming[] {
  const wanted = new Set(targets);
  return layer
    .flatMap((from) =>
      from.edges().flatMap(({ chars, to }) => (wanted.has(to) ? [{ from, chars }] : [])),
    )
    .sort((a, b) => readabilityRank(a.chars[0] ?? "") - readabilityRank(b.chars[0] ?? ""))
    .flatMap(({ from, chars }) => chars.map((char): Incoming => [from, char]));
}
