import type { Target } from "../config/config.js";
import type { RenderTarget } from "./target.js";

/** Each is loaded only if it is asked for, since some bring large libraries. */
const loaders: Readonly<Partial<Record<Target, () => Promise<{ render: RenderTarget }>>>> = {};

export const renderTargets: RenderTarget = async (context) => {
  const files = new Map<string, string>();
  for (const target of new Set(context.config.targets)) {
    const module = await loaders[target]?.();
    for (const [path, text] of (await module?.render(context)) ?? []) files.set(path, text);
  }
  return files;
};
