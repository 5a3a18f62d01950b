import type { ServerFacts } from "./server";

interface Named {
  name: string;
}

interface Index {
  exact: Map<string, Named>;
  folded?: Map<string, Named>;
}

const indexes = new WeakMap<readonly Named[], Index>();

/**
 * How one server compares the names of its databases and tables. Where its rule is unknown, an exact match is preferred
 * and another case is accepted, so that a fault in an object is not missed.
 */
export class Names {
  /** Undefined if the server's rule is unknown. */
  readonly ignoresCase: boolean | undefined;

  constructor(lowerCaseTableNames: ServerFacts["lowerCaseTableNames"]) {
    this.ignoresCase = lowerCaseTableNames === undefined ? undefined : lowerCaseTableNames > 0;
  }

  /** Equal for two names that may be the same object. */
  key(name: string): string {
    return this.ignoresCase === false ? name : name.toLowerCase();
  }

  /** The item with that name. Each list is indexed once, so it must not change afterwards. */
  find<Item extends Named>(items: readonly Item[] | undefined, name: string): Item | undefined {
    if (!items?.length) return undefined;
    let index = indexes.get(items);
    if (!index) indexes.set(items, (index = { exact: new Map(items.map((item) => [item.name, item])) }));
    const exact = index.exact.get(name);
    if (exact || this.ignoresCase === false) return exact as Item | undefined;
    index.folded ??= new Map(items.map((item) => [item.name.toLowerCase(), item]));
    return index.folded.get(name.toLowerCase()) as Item | undefined;
  }
}
