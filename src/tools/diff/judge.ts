import { messageOf } from "../../../templates/runtime/messages.js";
import { conjoin, negate } from "../../analysis/simplify/conjoin.js";
import { costOfChecking, costOfRoutes } from "../../analysis/solver/sizes.js";
import { smallestChooser } from "../../analysis/solver/smallest.js";
import { Solver } from "../../analysis/solver/solver.js";
import { Budget, OutOfBudget } from "../../base/budget.js";
import type { Json } from "../../base/json.js";
import { pointerOf } from "../../base/json.js";
import { accepts } from "../../schema/model/describe.js";
import type { Definition } from "../../schema/model/schema.js";
import { ifDecided } from "../../schema/patterns/backtracking.js";
import type { Origin } from "../../schema/resolve/location.js";
import { type Blame, blame, faultNear } from "./blame.js";
import type { Canonical } from "./canonical.js";
import { type Difference, Differences } from "./differences.js";
import type { Finding, SchemaPlace, Verdict } from "./report.js";
import { shrink } from "./shrink.js";

/** For finding the causes of one break, and as many again for tracing them to their keywords. */
const stepsPerListing = 40_000;
/** The types that hold a costly one are costly too, so after a second overrun the rest get less. */
const mostOverruns = 1;
const stepsPerLateListing = 5000;
const checksPerWitness = 8;

/** What the judge needs to know of the two sides. */
export interface Sides {
  readonly canonical: Canonical;
  readonly partnerOf: (definition: Definition) => Definition | undefined;
  /** The name under which a definition of either side is reported. */
  readonly nameOf: (definition: Definition) => string;
  readonly placeOf: (origin: Origin) => SchemaPlace;
}

/** Gives the verdicts of one comparison, which share their proofs and the numbers of their causes. */
export class Judge {
  private readonly solver = new Solver();
  private readonly chooser = smallestChooser();
  private readonly differences = new Differences(this.solver, this.chooser);
  private readonly causes = new Map<string, number>();
  private readonly overruns = new Budget(mostOverruns);
  private readonly sides: Sides;

  constructor(sides: Sides) {
    this.sides = sides;
  }

  /** Whether `to` accepts all that `from` does. */
  verdict(from: Definition, to: Definition): Verdict {
    try {
      return this.decide(from, to);
    } catch (error) {
      if (error instanceof OutOfBudget) return { verdict: "unknown", reason: error.message };
      throw error;
    }
  }

  private decide(from: Definition, to: Definition): Verdict {
    const { canonical, partnerOf } = this.sides;
    const [left, right] = [canonical(from.schema), canonical(to.schema)];
    const outcome = this.solver.solve(conjoin(left, negate(right)), this.chooser);
    if (outcome.kind === "empty") return { verdict: "compatible" };

    // Witnesses are checked against the schemas as written, not against the forms that were solved.
    const proves = (value: Json): boolean =>
      accepts(from.schema, value) && !accepts(to.schema, value);
    const whole = outcome.kind === "found" ? [{ value: outcome.value, path: [] }] : [];
    const steps = this.overruns.isSpent ? stepsPerLateListing : stepsPerListing;
    const budget = new Budget(steps);
    const listed = ifDecided(
      () => this.differences.list(left, right, budget),
      () => [],
    ).toSorted((a, b) => a.path.length - b.path.length);
    const blaming = new Budget(steps);
    const byCause = new Map<string, Finding>();
    for (const difference of listed.length > 0 ? listed : whole) {
      const cost = checksPerWitness * (costOfChecking(difference.value) + costOfRoutes(right));
      if (!blaming.allows(cost) && byCause.size > 0) break;
      const path = pointerOf(difference.path);
      const fault = proves(difference.value) ? faultNear(to, difference.value, path) : undefined;
      const blamed = fault && blame(fault, difference.value, from, to, partnerOf);
      if (!blamed || byCause.has(blamed.cause)) continue;
      const keepsFault = (value: Json): boolean => {
        const other = faultNear(to, value, fault.path);
        return other?.path === fault.path && messageOf(other) === messageOf(fault);
      };
      const value = shrink(difference.value, (smaller) =>
        ifDecided(
          () => proves(smaller) && keepsFault(smaller),
          () => false,
        ),
      );
      byCause.set(blamed.cause, this.finding({ ...difference, value }, blamed));
    }
    const findings = [...byCause.values()];
    const isPartial = budget.isSpent || blaming.isSpent;
    if (isPartial) this.overruns.allows();
    if (findings[0])
      return { verdict: "breaking", ...findings[0], findings, ...(isPartial && { isPartial }) };
    const reason = outcome.kind === "unknown" ? outcome.reason : "a candidate failed its check";
    return { verdict: "unknown", reason };
  }

  private finding({ value, lost = [], wasFree }: Difference, blamed: Blame): Finding {
    const { fault, keyword, via, owner } = blamed;
    const { placeOf, nameOf } = this.sides;
    const cause = this.causes.get(blamed.cause) ?? this.causes.size + 1;
    this.causes.set(blamed.cause, cause);
    return {
      witness: value,
      path: fault.path,
      keyword: fault.keyword,
      message: messageOf(fault),
      position: placeOf(keyword),
      ...(via && { via: placeOf(via) }),
      ...(lost.length > 1 && { values: lost }),
      ...(wasFree && { wasFree }),
      changedIn: nameOf(owner),
      cause,
    };
  }
}
