import { Budget, OutOfBudget, type Spend } from "../../base/budget.js";
import { type CharSet, has } from "./char-set.js";
import { anyChar, childrenOf, itemsOf, type Repeat, someTerm, type Term, widthOf } from "./term.js";

/** A state of the pattern's nondeterministic automaton. With a set, it reads one character. */
interface State {
  readonly id: number;
  readonly set?: CharSet;
  readonly anchor?: "start" | "end";
  readonly next: State[];
}

/** For each state that is about to read, the number of routes that have led to it. */
type Routes = Map<State, number>;

interface Closure {
  readonly readers: Routes;
  /** The most routes to any one state on the way. */
  readonly most: number;
}

/** How often the engine may come to one place of the pattern at one place of the text. */
const mostRoutes = 128;
const stepBudget = 400_000;
/** Reading a count above the first as a loop is quick, and mostly enough to prove a bound. */
const unrolledCounts = [4, 256];

/**
 * The length of text up to which a backtracking engine is known to take linear time, or -1. Such
 * an engine follows each route through the pattern separately, so this counts the routes.
 */
export function linearTimeLimit(term: Term): number {
  if (hasFewRoutes(term)) return Infinity;
  let limit = -1;
  for (const longest of unrolledCounts) {
    limit = Math.max(limit, explore(term, longest));
    if (limit === Infinity || !someTerm(term, (each) => countOf(each) > longest)) break;
  }
  return limit;
}

/** Settles most patterns at once. After `^`, one loop over a class may have any length. */
function hasFewRoutes(term: Term): boolean {
  const items = itemsOf(term);
  const loop = items.findLast((item) => item.kind === "repeat" && item.body.kind === "chars");
  const rest = items[0]?.kind === "start" ? items.filter((item) => item !== loop) : items;
  return fixedRoutes({ kind: "sequence", items: rest }) <= mostRoutes;
}

function countOf(term: Term): number {
  if (term.kind !== "repeat") return 0;
  return term.max === Infinity ? term.min : term.max;
}

/**
 * The subset construction with counts, one character of text a round. A subset keeps the highest
 * counts that it was reached with. Once none grows, they hold for text of any length.
 */
function explore(term: Term, longestUnrolled: number): number {
  const { spend } = new Budget(stepBudget);
  let length = -1;
  try {
    const { start, sets } = automatonOf(term, longestUnrolled, spend);
    const classes = classesOf(sets, spend);
    const closures = new Map<State, Closure>();
    const highest = new Map<string, Routes>();

    const advance = (routes: Routes, accepted: ReadonlySet<CharSet | undefined>): Routes => {
      const next: Routes = new Map();
      spend(routes.size);
      for (const [state, count] of routes) {
        if (!accepted.has(state.set)) continue;
        const closure = closures.get(state) ?? closureOf(state, false, spend);
        closures.set(state, closure);
        spend(count * closure.most > mostRoutes ? Infinity : closure.readers.size);
        for (const [reader, ways] of closure.readers)
          next.set(reader, (next.get(reader) ?? 0) + count * ways);
      }
      return next;
    };

    let grown = new Set([closureOf(start, true, spend).readers]);
    for (length = 0; grown.size > 0; length++) {
      const reached = [...grown].flatMap((routes) => classes.map((each) => advance(routes, each)));
      grown = new Set();
      for (const routes of reached) {
        const key = Uint32Array.from(routes.keys(), ({ id }) => id)
          .sort()
          .join();
        const known = highest.get(key) ?? new Map<State, number>();
        highest.set(key, known);
        for (const [state, count] of routes)
          if (count > (known.get(state) ?? 0)) grown.add(known.set(state, count));
      }
    }
    return Infinity;
  } catch (error) {
    if (error instanceof OutOfBudget) return length;
    throw error;
  }
}

/** Where the routes from a state lead without reading. */
function closureOf(from: State, atStart: boolean, spend: Spend): Closure {
  const visits = new Map<State, number>();
  const readers: Routes = new Map();
  const pending = from.next.map((state) => ({ state, atEnd: false }));
  let most = 1;
  for (let route = pending.pop(); route; route = pending.pop()) {
    const { state } = route;
    const count = (visits.get(state) ?? 0) + 1;
    visits.set(state, count);
    most = Math.max(most, count);
    spend(most > mostRoutes ? Infinity : 1);
    const atEnd = route.atEnd || state.anchor === "end";
    if (state.set) {
      if (!atEnd) readers.set(state, (readers.get(state) ?? 0) + 1);
    } else if (atStart || state.anchor !== "start") {
      for (const next of state.next) pending.push({ state: next, atEnd });
    }
  }
  return { readers, most };
}

/** An automaton with at least the routes that a search for the term has. Assertions pass. */
function automatonOf(
  root: Term,
  longestUnrolled: number,
  spend: Spend,
): { start: State; sets: readonly CharSet[] } {
  const sets = new Map<string, CharSet>();
  let count = 0;

  function add(next: State[], rest?: Pick<State, "set" | "anchor">): State {
    spend(1);
    return { id: count++, next, ...rest };
  }

  function repeat(term: Pick<Repeat, "body" | "min" | "max">, after: State): State {
    const { body, min, max } = term;
    let state = after;
    if (max > longestUnrolled) {
      state = add([after]);
      state.next.push(build(body, state));
    } else {
      for (let round = min; round < max; round++) state = add([build(body, state), after]);
    }
    for (let round = Math.min(min, longestUnrolled); round > 0; round--) state = build(body, state);
    return state;
  }

  function build(term: Term, after: State): State {
    switch (term.kind) {
      case "chars": {
        const key = String(term.set);
        const set = sets.get(key) ?? term.set;
        sets.set(key, set);
        spend(set.length >> 2);
        return add([after], { set });
      }
      case "sequence":
        return term.items.reduceRight((next, item) => build(item, next), add([after]));
      case "choice":
        return add(term.options.map((option) => build(option, after)));
      case "repeat":
        return repeat(term, after);
      case "capture":
        return build(term.body, after);
      case "backreference": {
        const { min, max } = widthOf(groupOf(root, term.id) ?? term);
        const copy = { body: anyChar, min, max };
        // A copy has one length at a time, but comparing it costs as much as trying them all.
        return repeat(copy, after);
      }
      case "start":
      case "end":
        return add([after], { anchor: term.kind });
      case "boundary":
        return add([after]);
      // The routes into a lookahead cost time, but none of them goes on after it.
      case "ahead":
        return add([build(term.body, add([])), after]);
      case "behind":
        spend(fixedRoutes(term.body) > mostRoutes ? Infinity : 1);
        return add([after]);
    }
  }

  const search = repeat({ body: anyChar, min: 0, max: Infinity }, build(root, add([])));
  return { start: add([search]), sets: [...sets.values()] };
}

function groupOf(term: Term, id: number): Term | undefined {
  if (term.kind === "capture" && term.id === id) return term;
  return childrenOf(term).reduce<Term | undefined>(
    (found, child) => found ?? groupOf(child, id),
    undefined,
  );
}

/** An upper bound on the routes through a term in any text. */
function fixedRoutes(term: Term): number {
  if (term.kind === "backreference") return Infinity;
  const inner = childrenOf(term).map(fixedRoutes);
  if (term.kind === "choice") return inner.reduce((a, b) => a + b, 0);
  const routes = inner.reduce((a, b) => a * b, 1);
  if (term.kind !== "repeat") return routes;
  return term.max > mostRoutes ? Infinity : (term.max - term.min + 1) * routes ** term.max;
}

/** For each class of characters that no set tells apart, the sets that hold it. */
function classesOf(sets: readonly CharSet[], spend: Spend): readonly ReadonlySet<CharSet>[] {
  const edges = new Set(sets.flat().flatMap(([low, high]) => [low, high + 1]));
  spend(edges.size * sets.length);
  const classes = new Map<string, ReadonlySet<CharSet>>();
  for (const code of edges) {
    const holds = sets.map((set) => has(set, code));
    classes.set(String(holds), new Set(sets.filter((_, index) => holds[index])));
  }
  return [...classes.values()];
}
