import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import Handlebars from "handlebars";

// Loading and running Handlebars' compiler would take a large part of a plain `gen`.
const layouts = readdirSync("templates")
  .filter((file) => file.endsWith(".hbs"))
  .sort()
  .map((file) => {
    const text = readFileSync(`templates/${file}`, "utf8").replaceAll("\r\n", "\n");
    const code = Handlebars.precompile(text, {
      noEscape: true,
      strict: true,
      knownHelpersOnly: true,
    });
    return `exports[${JSON.stringify(file.replace(/\.hbs$/, ""))}] = ${code};\n`;
  });
writeFileSync("dist/layouts.cjs", layouts.join(""));
