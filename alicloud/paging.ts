import pLimit from "p-limit";
import * as z from "zod";
import { incompleteReply } from "./errors";

export interface Page<Row> {
  rows: Row[];
  /** How many rows the whole list has. Only a list whose API gives no total may leave it out. */
  total?: number;
}

export interface PagedList<Row> {
  /** As RAM spells it: `dts:DescribeDtsJobs`. */
  action: string;
  /** Pages count from 1. */
  readPage: (number: number) => Promise<Page<Row>>;
  /** What tells rows apart, so that one that shows on two pages counts once. Without it, every row counts. */
  keyOf?: (row: Row) => string;
  /** For a list without a total: a page with fewer rows than this is the last. Default: only an empty page is. */
  fullPage?: number;
  /** How many pages may be asked for at once. */
  pagesAtOnce?: number;
}

/** A list's total, sent as a number or as digits. A blank or null one is an error, not 0. */
export const totalCount = z.union([z.int().nonnegative(), z.string().regex(/^\d+$/).transform(Number)]);

/** A page's rows. A service may leave out an empty list; the total shows whether it was empty. */
export function rowsOf<Row>(row: z.ZodType<Row>): z.ZodType<Row[]> {
  return z
    .array(row)
    .nullish()
    .transform((rows) => rows ?? []);
}

/** Rows that come and go shift the pages, so a list that does not add up is read again before it is an error. */
const READINGS = 3;
const PAGES_AT_ONCE = 8;
/** Keeps a wrong total from causing calls without end. Pages beyond these are read one by one. */
const MOST_PAGES_AHEAD = 100;

/** Every row of a paged list, or an error: a partial list must never be taken for the whole list. */
export async function readAllPages<Row>(list: PagedList<Row>): Promise<Row[]> {
  for (let reading = 1; ; reading++) {
    const result = await readOnce(list);
    if (Array.isArray(result)) return result;
    if (reading === READINGS) throw incompleteReply(list.action, result.problem);
  }
}

async function readOnce<Row>(list: PagedList<Row>): Promise<Row[] | { problem: string }> {
  const { readPage, keyOf, fullPage = 1, pagesAtOnce = PAGES_AT_ONCE } = list;
  const first = await readPage(1);
  const limit = pLimit(pagesAtOnce);
  const pages = [first, ...(await Promise.all(laterPageNumbers(first).map((number) => limit(readPage, number))))];
  const found = new Map<string | number, Row>();
  for (let index = 0; ; index++) {
    const { rows, total } = pages[index] ?? (await readPage(index + 1));
    const before = found.size;
    for (const row of rows) found.set(keyOf?.(row) ?? found.size, row);
    const exhausted = found.size === before;
    if (total === undefined) {
      if (exhausted || rows.length < fullPage) return [...found.values()];
      continue;
    }
    // When a row goes, a later one moves up to a page that may have been read already.
    if (total < (first.total ?? 0)) return { problem: "the list kept changing while it was read" };
    if (found.size === total) return [...found.values()];
    if (exhausted || found.size > total) return { problem: `it listed ${found.size} entries, but counted ${total}` };
  }
}

/** The pages that the first one promises. The service may cap the page size, so its own is what counts. */
function laterPageNumbers({ rows, total = 0 }: Page<unknown>): number[] {
  const count = rows.length === 0 ? 0 : Math.min(Math.ceil(total / rows.length), MOST_PAGES_AHEAD);
  return Array.from({ length: Math.max(0, count - 1) }, (_, index) => index + 2);
}
