// What the options of several commands share.

export const configHelp = 'the config file (default: "schemawright.config.json", if there is one)';

/** Collects the values of a flag that may be given several times. */
export function repeated(item: string, earlier: string[] = []): string[] {
  return [...earlier, item];
}
