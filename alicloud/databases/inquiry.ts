import type * as z from "zod";
import { messageOf } from "../../model/errors";
import type { Call, Cloud } from "../cloud";
import type { Product } from "../products";

/** As RAM spells it: `rds:DescribeParameters`. */
export type Action = `${Product}:${string}`;

interface Page<Row> {
  rows: Row[];
  total?: number;
}

const PAGE_SIZE = 100;
/** A service that ignores the size asked for still sends this many, if it has them. */
const DEFAULT_PAGE_SIZE = 30;

/** The calls that describe one database. One that fails gives `undefined`, and its cause is kept. */
export class Inquiry {
  readonly failures = new Set<string>();

  constructor(
    private readonly cloud: Cloud,
    readonly region: string,
  ) {}

  now(): number {
    return this.cloud.options.clock.now();
  }

  async ask<T>(name: Action, params: Call<T>["params"], reply: z.ZodType<T>, path?: string): Promise<T | undefined> {
    const [product, action] = name.split(":") as [Product, string];
    try {
      return await this.cloud.call({ product, region: this.region, action, params, reply, path });
    } catch (error) {
      this.failures.add(messageOf(error));
      return undefined;
    }
  }

  /** Every row of a paged list, or `undefined`: part of a list would pass for all of it. */
  async list<Row extends { name: string }>(
    action: Action,
    params: object,
    reply: z.ZodType<Page<Row>>,
  ): Promise<Row[] | undefined> {
    const found = new Map<string, Row>();
    for (let PageNumber = 1; ; PageNumber++) {
      const page = await this.ask(action, { ...params, PageNumber, PageSize: PAGE_SIZE }, reply);
      if (!page) return undefined;
      const before = found.size;
      for (const row of page.rows) found.set(row.name, row);
      const exhausted = found.size === before;
      if (page.total === undefined ? exhausted || page.rows.length < DEFAULT_PAGE_SIZE : found.size >= page.total) {
        return [...found.values()];
      }
      if (exhausted) {
        this.failures.add(`${action} listed only ${found.size} of the entries that it counts.`);
        return undefined;
      }
    }
  }
}
