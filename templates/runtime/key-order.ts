/** A key of an object. `leads` is where canonical JSON keeps the text it has made from the key. */
export interface Member {
  readonly key: string;
  readonly leads: (string | undefined)[];
}

interface Shape {
  readonly keys: readonly string[];
  readonly members: readonly Member[];
}

// Records repeat a few key sequences, so each is sorted once. Maps with ever new keys do not, so
// the cache starts afresh when it is full. Its size counts characters, plus a charge for each key.
const maxCacheSize = 200_000;
const chargePerKey = 64;
const maxShapesPerFirstKey = 64;

const shapesByFirstKey = /* @__PURE__ */ new Map<string | undefined, Shape[]>();
let cacheSize = 0;

/** An object's own keys in RFC 8785 order: by UTF-16 code unit. */
export function sortedMembers(object: object): readonly Member[] {
  const keys = Object.keys(object);
  const shapes = shapesByFirstKey.get(keys[0]);
  if (shapes !== undefined) {
    for (const shape of shapes) if (sameKeys(shape.keys, keys)) return shape.members;
  }
  const members = [...keys].sort().map((key) => ({ key, leads: [] }));
  remember({ keys, members });
  return members;
}

function sameKeys(left: readonly string[], right: readonly string[]): boolean {
  if (left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (left[index] !== right[index]) return false;
  return true;
}

function remember(shape: Shape): void {
  const size = shape.keys.reduce((sum, key) => sum + key.length + chargePerKey, 0);
  if (size > maxCacheSize) return;
  cacheSize += size;
  if (cacheSize > maxCacheSize) {
    shapesByFirstKey.clear();
    cacheSize = size;
  }
  const shapes = shapesByFirstKey.get(shape.keys[0]);
  if (shapes === undefined) shapesByFirstKey.set(shape.keys[0], [shape]);
  else if (shapes.length < maxShapesPerFirstKey) shapes.push(shape);
}
