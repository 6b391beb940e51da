import { compareGuards } from "./compiled.js";

function listOf(subjects) {
  const imports = subjects.map(({ name }, index) => `import p${index} "bench/${name}"\n`);
  const entries = subjects.map(
    ({ name, guard, assertsFormats }, index) =>
      `{"${name}", p${index}.${guard}, ${assertsFormats}},\n`,
  );
  const list = `package main\n${imports.join("")}var subjects = []subject{\n${entries.join("")}}\n`;
  return ["subjects.go", list];
}

/** The guards against santhosh-tekuri/jsonschema, at the version in go/go.mod. */
export function go() {
  return compareGuards({
    title: "Go's `IsX`",
    target: "go",
    guardOf: ({ types }) => `Is${types[0].name}`,
    listOf,
    command: ["go", "run", "."],
  });
}
