const DURATION =
  /^P(?!$)(?:\d+W|(?:\d+Y(?:\d+M(?:\d+D)?)?|\d+M(?:\d+D)?|\d+D)?(?:T(?:\d+H(?:\d+M(?:\d+S)?)?|\d+M(?:\d+S)?|\d+S))?)$/;

/**
 * A `duration` of RFC 3339, appendix A, such as `P1DT12H`. Unlike ISO 8601, it has no fractions
 * and skips no unit between two others: `PT1H0M5S`, not `PT1H5S`.
 */
export function isDuration(text: string): boolean {
  return DURATION.test(text);
}
