import { childPointer } from "./pointer.js";

/**
 * The choices that make up a type's values, as the compiler has worked them out. A string is a text
 * in which `[a-f]{3}` stands for three such characters, and an array is a choice between plans.
 */
export type Plan =
  | string
  | readonly Plan[]
  | (() => Plan)
  | { readonly values: readonly unknown[] }
  // when: range-plans
  | { readonly from: number; readonly to: number; readonly step: number; readonly places?: number }
  // when: list-plans
  | ListPlan
  // when: recursion-plans
  /** It can hold itself, so where there is no room left it is `least`. */
  | { readonly again: () => Plan; readonly least: unknown }
  | ObjectPlan;

interface ListPlan {
  readonly prefix?: readonly Plan[];
  readonly items?: Plan;
  readonly min: number;
  readonly max: number;
  readonly unique?: true;
}

interface ObjectPlan {
  // when: base-plans
  /** A plan whose keys it has too, unless it gives them others. */
  readonly base?: () => Plan;
  readonly keys: { readonly [key: string]: Plan };
  readonly required?: readonly string[];
  // when: entry-plans
  /** Gives a list of further keys and values. */
  readonly entries?: Plan;
}

/** A choice to make at each level, from the outermost in. */
export type Route = readonly (string | number)[];

/** A whole number from 0 up to `count`. */
export type Random = (count: number) => number;

export interface Spot {
  readonly path: string;
  /** Holds the seed and the path, so that one member's value does not depend on another's. */
  readonly name: string;
  /** Roughly how many members it may have. Below one, it gets only what it must have. */
  readonly room: number;
  readonly route: Route;
  /** How often each path has been drawn anew. */
  readonly redraws: ReadonlyMap<string, number>;
}

export const fullRoom = 400;

export function draw(plan: Plan, spot: Spot): unknown {
  if (typeof plan === "function") return draw(plan(), spot);
  const random = randomFor(spot.name);
  if (typeof plan === "string") return spell(plan, random);
  const [step, ...route] = spot.route;
  const pick = (count: number): number => (typeof step === "number" ? step : random(count));
  const inside = { ...spot, name: `${spot.name}|`, route };
  if (isChoice(plan)) return draw(plan[pick(plan.length)] as Plan, inside);
  if ("values" in plan) return plan.values[pick(plan.values.length)];
  // when: recursion-plans
  if ("again" in plan)
    return spot.room < 1 && step === undefined ? plan.least : draw(plan.again, inside);
  // when: range-plans
  if ("step" in plan) {
    const value = plan.from + pick(Math.round((plan.to - plan.from) / plan.step) + 1) * plan.step;
    return Number(value.toFixed(plan.places ?? 0));
  }
  // when: list-plans
  if ("max" in plan) return drawList(plan, spot, random);
  // when: base-plans
  if (plan.base) return draw(withBase(plan), spot);

  const members = Object.entries(plan.keys).flatMap(([key, each], _, all): unknown[][] => {
    const inner = memberSpot(spot, key, all.length, step === `+${key}`);
    const isWanted = spot.room >= 1 && step !== `-${key}` && randomFor(`${inner.name}?`)(3) > 0;
    const isPresent = isWanted || step === `+${key}` || plan.required?.includes(key);
    return isPresent ? [[key, draw(each, inner)]] : [];
  });
  // when: entry-plans
  if (plan.entries)
    members.push(...(draw(plan.entries, { ...inside, route: step === 0 ? route : [] }) as never[]));
  return Object.fromEntries(members.filter(([, value]) => value !== undefined));
}

function drawList(plan: ListPlan, spot: Spot, random: Random): unknown[] {
  const { prefix = [], items, min, max, unique } = plan;
  const [step] = spot.route;
  // Most lists are short, but any length may come up.
  const spread = Math.min(max - min, Math.floor(spot.room), random(4) === 0 ? max : 4);
  const usual = Math.max(min + random(spread + 1), typeof step === "number" ? step + 1 : 0);
  const length = step === "shortest" ? min : step === "longest" ? max : usual;
  const drawn = new Map<unknown, unknown>();
  for (let attempt = 0; drawn.size < length && attempt < 20 * length; attempt++) {
    const index = drawn.size;
    const inner = memberSpot(spot, index, length, step === index);
    const name = `${inner.name}.${attempt}`;
    const item = draw(prefix[index] ?? (items as Plan), { ...inner, name });
    drawn.set(unique ? JSON.stringify(item) : index, item);
  }
  return [...drawn.values()];
}

function memberSpot(spot: Spot, key: string | number, siblings: number, isOnRoute: boolean): Spot {
  const path = childPointer(spot.path, key);
  const name = `${spot.name}/${key}#${spot.redraws.get(path) ?? 0}`;
  const route = isOnRoute ? spot.route.slice(1) : [];
  const room = isOnRoute && route.length === 0 ? fullRoom / 4 : spot.room / (siblings + 1);
  return { ...spot, path, name, room, route };
}

export function isChoice(plan: Plan): plan is readonly Plan[] {
  return Array.isArray(plan);
}

export function withBase({ base, ...own }: ObjectPlan): ObjectPlan {
  const inherited = base && withBase(base() as ObjectPlan);
  return { ...inherited, ...own, keys: { ...inherited?.keys, ...own.keys } };
}

export function spell(text: string, random: Random): string {
  return text.replace(/\\([[\\{])|\[([^\]]+)\](?:\{(\d+)\})?/g, (_, escaped, ranges, count = 1) => {
    if (escaped) return escaped;
    let [choices, spelt] = ["", ""];
    for (const range of ranges.match(/.-.|./g) as string[]) {
      for (let code = range.charCodeAt(0); code <= range.charCodeAt(range.length - 1); code++)
        choices += String.fromCharCode(code);
    }
    while (spelt.length < Number(count)) spelt += choices[random(choices.length)];
    return spelt;
  });
}

export function randomFor(name: string): Random {
  let state = 0;
  for (const char of name) state = Math.imul(state ^ char.charCodeAt(0), 0x01000193) + 1;
  return (count) => {
    state = (state + 0x9e3779b9) | 0;
    let mixed = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
    mixed = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
    return Math.floor((((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32) * count);
  };
}
