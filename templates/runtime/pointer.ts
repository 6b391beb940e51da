/** The JSON Pointer of a key or index below `pointer`. */
export function childPointer(pointer: string, key: string | number): string {
  const plain = typeof key === "number" || !(key.includes("~") || key.includes("/"));
  return `${pointer}/${plain ? key : key.replaceAll("~", "~0").replaceAll("/", "~1")}`;
}

export function pointerKeys(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((key) => key.replaceAll("~1", "/").replaceAll("~0", "~"));
}
