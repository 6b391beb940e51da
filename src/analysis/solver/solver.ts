import { Budget, OutOfBudget, type Spend } from "../../base/budget.js";
import { accepts } from "../../schema/model/describe.js";
import type { Schema } from "../../schema/model/schema.js";
import { ifDecided } from "../../schema/patterns/backtracking.js";
import { shapeOf } from "../simplify/simplify.js";
import type { Chooser } from "./chooser.js";
import { givenValues } from "./given.js";
import { empty, found, type Outcome, unknown } from "./outcome.js";
import { negatesItself, search } from "./search.js";
import { costOfChecking, leastSize, smallValue } from "./sizes.js";

/** A place for which no value was found. */
export interface Obstacle {
  readonly schema: Schema;
  readonly path: string;
}

const stepsPerQuestion = 20_000;
const deepest = 300;

/**
 * Finds a value that meets a schema, or proves that none does, or says that it cannot tell. Fixtures,
 * the witnesses of `diff` and the values in samples' plans come from it, each by its chooser. Inclusion is
 * this question too: all of A is in B when nothing meets both A and not B.
 *
 * A schema that comes up again inside its own members is assumed to be empty, which is sound
 * because the smallest value could not contain another. An answer that rests on such an assumption
 * is kept only once the assumption is proved.
 */
export class Solver {
  /** After a question that found no value: the innermost place at fault. */
  obstacle: Obstacle | undefined;
  private readonly provedEmpty = new Set<Schema>();
  private readonly answers = new Map<Chooser, Map<Schema, Outcome>>();
  /** Schemas taken to be empty for now, each with its place in the order of asking. */
  private readonly assumed = new Map<Schema, number>();
  private readonly assumptions: Schema[] = [];
  /** The earliest assumption that the answer in hand rests on. */
  private restsOn = Infinity;

  /** The steps are also spent from the caller's budget. If they run out, a fallback gets a quarter as many. */
  solve(schema: Schema, chooser: Chooser, steps = stepsPerQuestion, outer?: Budget): Outcome {
    const { spend } = new Budget(steps, outer);
    this.obstacle = undefined;
    try {
      const outcome = this.visit(schema, chooser, spend, 0);
      if (outcome.kind === "found") outer?.allows(costOfChecking(outcome.value));
      const isWrong = outcome.kind === "found" && !accepts(schema, outcome.value);
      return isWrong ? unknown("a candidate failed its check") : outcome;
    } catch (error) {
      if (!(error instanceof OutOfBudget)) throw error;
      this.release(0);
      this.restsOn = Infinity;
      const fallback = fallbackFor(schema, chooser);
      const other = fallback && this.solve(schema, fallback, steps / 4, outer);
      const outcome = other ?? unknown(error.message);
      if (!outer?.isSpent) this.keep(schema, chooser, outcome);
      return outcome;
    }
  }

  private visit(schema: Schema, outer: Chooser, spend: Spend, depth: number): Outcome {
    spend(0.05);
    if (this.provedEmpty.has(schema)) return empty;
    const known = this.answers.get(outer)?.get(schema);
    if (known) return known;
    const chooser = outer.forSchema(schema);
    // A full value may hold its own schema. Its levels run out, so the search ends all the same.
    const assumption = chooser.isFull ? undefined : this.assumed.get(schema);
    if (assumption !== undefined) {
      this.restsOn = Math.min(this.restsOn, assumption);
      return empty;
    }
    if (depth > deepest) throw new OutOfBudget();

    const [place, restsOn, obstacle] = [this.assumptions.length, this.restsOn, this.obstacle];
    if (!chooser.isFull) this.assumed.set(schema, this.assumptions.push(schema) - 1);
    this.restsOn = Infinity;
    const outcome = this.decide(schema, chooser, spend, depth);
    this.obstacle =
      outcome.kind === "found" ? obstacle : (this.obstacle ?? { schema, path: chooser.path });
    if (outcome.kind === "empty" && this.restsOn < place) {
      this.restsOn = Math.min(restsOn, this.restsOn);
      return outcome;
    }
    const settled = this.release(place);
    if (outcome.kind === "empty")
      for (const each of [schema, ...settled]) this.provedEmpty.add(each);
    else this.keep(schema, outer, outcome);
    this.restsOn = restsOn;
    return outcome;
  }

  private keep(schema: Schema, chooser: Chooser, outcome: Outcome): void {
    const known = this.answers.get(chooser) ?? new Map<Schema, Outcome>();
    this.answers.set(chooser, known.set(schema, outcome));
  }

  /** Ends the assumptions from the `place`th on. */
  private release(place: number): Schema[] {
    const released = this.assumptions.splice(place);
    for (const schema of released) this.assumed.delete(schema);
    return released;
  }

  private decide(schema: Schema, chooser: Chooser, spend: Spend, depth: number): Outcome {
    if (negatesItself(schema)) return empty;
    const searchWith = (each: Chooser): Outcome =>
      ifDecided(
        () =>
          search(
            shapeOf(schema),
            each,
            (part, inner) => this.visit(part, inner, spend, depth + 1),
            spend,
          ),
        ({ message }) => unknown(message),
      );
    const outcome = searchWith(chooser);
    if (outcome.kind !== "unknown") return outcome;
    const [given] = givenValues(schema);
    if (given !== undefined) return found(given);
    const fallback = fallbackFor(schema, chooser);
    const other = fallback && searchWith(fallback);
    return other?.kind === "found" ? other : outcome;
  }
}

/** A fallback makes each part of a value afresh, which for a large one only uses the budget up. */
function fallbackFor(schema: Schema, { fallback }: Chooser): Chooser | undefined {
  return fallback && leastSize(schema) <= smallValue ? fallback : undefined;
}
