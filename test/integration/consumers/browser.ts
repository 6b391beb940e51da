import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readRecords } from "../../support/contracts-corpus.js";
import { repoRoot } from "../../support/shared.js";
import { newPage } from "./chromium.js";
import { consumer, read, succeed, withContracts } from "./workspace.js";

const contracts = {
  AgentRole: "agent-role",
  ChatTemplateProof: "chat-template-proof",
  Entry: "entry",
  RoleTaskBindingInput: "role-task-binding-input",
};

// Each record as it is, and then without each of its keys, which a builder may fill or refuse.
const exercise = `
import * as api from "./generated/index.js";
import records from "./records.js";

function attempt(action) {
  try {
    return action();
  } catch (error) {
    if (error instanceof api.SchemaError) return error.issues;
    throw error;
  }
}

export const results = Object.entries(records).flatMap(([name, list]) =>
  list
    .flatMap((record) => [record, ...Object.keys(record).map((key) => ({ ...record, [key]: undefined }))])
    .map((value) => ({
      is: api["is" + name](value),
      parsed: attempt(() => api["canonical" + name](api["parse" + name](JSON.stringify(value)))),
      digest: attempt(() => api["digest" + name](value)),
      built: attempt(() => api["sha256" + name](api["build" + name](value))),
    })),
);
`;

const pageScript = `
import { results } from "./exercise.js";
let evaluation = "allowed";
try {
  new Function("");
} catch (error) {
  evaluation = error.name;
}
document.querySelector("pre").textContent = JSON.stringify({ evaluation, results });
`;

export function browserSuite() {
  test("gives Node's results under a policy that forbids eval", async () => {
    const records = Object.entries(contracts).map(([name, file]) => [
      name,
      readRecords(join(repoRoot, `test/records/${file}.jsonl`)).slice(0, 20),
    ]);
    const folder = withContracts(
      consumer({
        "schemawright.config.json": { language: "js", inputs: ["schemas/*.json"] },
        "records.js": `export default ${JSON.stringify(Object.fromEntries(records))};`,
        "exercise.js": exercise,
        "page.js": pageScript,
        "node.js": 'import { results } from "./exercise.js"; console.log(JSON.stringify(results));',
        "index.html": '<pre></pre><script type="module" src="/page.js"></script>',
      }),
    );
    await succeed(folder, "schemawright gen && node node.js > expected.json");
    const expected = JSON.parse(read(folder, "expected.json"));
    expect(new Set(expected.map(({ is }) => is))).toEqual(new Set([true, false]));
    expect(expected.some(({ is, built }) => !is && typeof built === "string")).toBe(true);

    const page = await newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error));
    await page.goto(`${await serve(folder)}/index.html`);
    expect(errors).toEqual([]);
    const found = JSON.parse(await page.textContent("pre"));
    expect(found).toEqual({ evaluation: "EvalError", results: expected });
  });
}

async function serve(folder) {
  const server = createServer(({ url }, response) => {
    if (!existsSync(join(folder, url))) return response.writeHead(404).end();
    const headers = {
      "content-security-policy": "default-src 'none'; script-src 'self'",
      "content-type": `text/${url.endsWith(".js") ? "javascript" : "html"}; charset=utf-8`,
    };
    response.writeHead(200, headers).end(read(folder, url));
  });
  onTestFinished(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}
