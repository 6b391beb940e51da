import fc from "fast-check";
import { expect, test } from "vitest";
import { isMultipleOf } from "../../templates/runtime/multiple-of.js";

/** A number's shortest spelling times 10 to the power of 400, which is always whole. */
function scaled(number) {
  const [mantissa, exponent] = number.toExponential().split("e");
  const digits = mantissa.replace(/\D/g, "");
  return BigInt(digits) * 10n ** BigInt(401 + Number(exponent) - digits.length);
}

const agrees = (value, step) => isMultipleOf(value, step) === (scaled(value) % scaled(step) === 0n);
const seeded = { seed: 1, numRuns: 20_000 };

test.each([
  [-1.13, 0.01, true],
  [0.075, 0.01, false],
  [0.3, 0.1, true],
  [0.1 + 0.2, 0.1, false],
  [0, 0.7, true],
  [35, 1.5, false],
  [1e308, 0.123456789, false],
  [1e308, 0.5, true],
  [12391239123, 1e-8, true],
  [1e23, 10, true],
  [5e-324, 1e308, false],
  [Infinity, 1, false],
  [NaN, 0.5, false],
])("%d against a step of %d is %s", (value, step, verdict) => {
  expect(isMultipleOf(value, step)).toBe(verdict);
});

test("multiples and their neighbours get the exact verdict at every size", () => {
  const digits = (most) =>
    fc.integer({ min: 1, max: most }).chain((count) => fc.bigInt(1n, 10n ** BigInt(count)));
  const exponents = fc.integer({ min: -18, max: 4 });
  const nudges = fc.constantFrom(0n, 0n, 1n, -1n, 10n);
  fc.assert(
    fc.property(digits(16), digits(12), exponents, nudges, (step, times, exponent, nudge) =>
      agrees(
        Number(`${step * times * 10n + nudge}e${exponent - 1}`),
        Number(`${step}e${exponent}`),
      ),
    ),
    seeded,
  );
});

test("arbitrary doubles get the exact verdict", () => {
  const finite = { noNaN: true, noDefaultInfinity: true };
  const steps = fc.oneof(fc.constantFrom(1, 3, 0.01, 0.25), fc.double({ ...finite, min: 5e-324 }));
  fc.assert(fc.property(fc.double(finite), steps, agrees), seeded);
});
