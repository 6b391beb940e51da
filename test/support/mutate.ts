const replacements = [
  null,
  true,
  0,
  -1,
  1.5,
  1048577,
  "",
  "x",
  "omitted",
  "render-refused",
  "a\nb",
  "é".repeat(257),
  "😀".repeat(256),
  [],
  {},
  ["x"],
  "2025-02-30T00:00:00Z",
];

function placesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])]);
}

/** A copy of a record with one small edit somewhere in it. The edit may well leave it valid. */
export function mutate(record, { below, pick }) {
  const copy = structuredClone(record);
  const places = placesIn(copy);
  const [parent, key] = pick(places);
  const old = parent[key];
  const at = below(String(old).length + 1);
  const edits = [
    () => (Array.isArray(parent) ? parent.splice(Number(key), 1) : delete parent[key]),
    () => (Array.isArray(parent) ? parent.push(old) : Object.assign(parent, { extra: old })),
    () => Object.assign(parent, { [key]: pick(replacements) }),
    () =>
      Object.assign(parent, {
        [key]: structuredClone(pick(places.map(([holder, name]) => holder[name]))),
      }),
    () =>
      typeof old === "string" &&
      Object.assign(parent, {
        [key]: old.slice(0, at) + pick(["", "0", "Z", "-", " ", "é"]) + old.slice(at + below(2)),
      }),
  ];
  pick(edits)();
  return copy;
}
