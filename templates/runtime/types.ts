/** `T` with the keys `K` made optional, in each member of a union. */
export type Optional<T, K extends PropertyKey> = T extends unknown
  ? { [P in keyof T as P extends K ? never : P]: T[P] } & {
      [P in keyof T as P extends K ? P : never]?: T[P] | undefined;
    }
  : never;

/** What an object without an own key such as `constructor` gives for it. */
// biome-ignore lint/complexity/noBannedTypes: the prototype's own type is what is meant
export type Inherited<K extends keyof Object> = Object[K];

/** What a recipe that picks the keys `K` needs of a `T`. */
export type Picked<T, K extends PropertyKey> = T extends unknown
  ? { readonly [P in keyof T as P extends K ? P : never]: Unchanged<T[P]> } & {
      readonly [P in keyof T as P extends K ? never : P]?: unknown;
    }
  : never;

/** What a recipe that omits the keys `K` needs of a `T`. */
export type Omitted<T, K extends PropertyKey> = T extends unknown
  ? { readonly [P in keyof T as P extends K ? never : P]: Unchanged<T[P]> } & {
      readonly [P in K]?: unknown;
    }
  : never;

type Unchanged<T> = T extends readonly unknown[] ? Readonly<T> : T;

/** `T` with the key at the end of a path made optional. */
export type OptionalAt<T, Path> = Path extends [infer K extends string, ...infer Rest]
  ? T extends readonly unknown[] | string | number | boolean | null | undefined
    ? T
    : Rest extends []
      ? Optional<T, K>
      : { [P in keyof T]: P extends K ? OptionalAt<T[P], Rest> : T[P] }
  : T;
