import { readFileSync } from "node:fs";
import Handlebars from "handlebars";
import { packagePath } from "../package-info.js";
import type { RenderedModule } from "./code/module-writer.js";

/** What each Handlebars layout in `templates/` is given. */
export interface LayoutContexts {
  readonly header: { readonly source: string };
  readonly module: RenderedModule & { readonly header: string };
  readonly index: { readonly header: string; readonly exports: string };
}

export type Layouts = <Name extends keyof LayoutContexts>(
  name: Name,
  context: LayoutContexts[Name],
) => string;

const compiled = new Map<string, (context: object) => string>();

export const builtInLayouts: Layouts = (name, context) => {
  let layout = compiled.get(name);
  if (!layout) {
    const text = readFileSync(packagePath(`templates/${name}.hbs`), "utf8");
    layout = Handlebars.compile(text, { noEscape: true, strict: true });
    compiled.set(name, layout);
  }
  return layout(context);
};
