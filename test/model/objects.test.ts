import fc from "fast-check";
import { decodeObjects, encodeObjects } from "../../model/codec/db-list";
import { mirror } from "../../model/direction";
import { UserError } from "../../model/errors";
import { objectChanges } from "../../model/object-changes";
import { asWritten, normalized, sameObjects } from "../../model/object-comparison";
import { objects } from "../../model/objects";
import { anyObjects, smallObjects } from "./arbitraries";

const seeded = { seed: 20_270_102, numRuns: 300 };

/** JSON objects put integer-like keys first, so order is no part of a selection's meaning. */
const unordered = (value: unknown) =>
  JSON.parse(JSON.stringify(value), (_, item) =>
    Array.isArray(item) && typeof item[0] === "object"
      ? item.toSorted((a, b) => ((a.database ?? a.name) < (b.database ?? b.name) ? -1 : 1))
      : item,
  );

test("a selection survives DbList, as text, unchanged", () => {
  fc.assert(
    fc.property(anyObjects, (given) => {
      const parsed = objects.parse(given);
      expect(unordered(decodeObjects(JSON.parse(JSON.stringify(encodeObjects(parsed)))))).toEqual(unordered(given));
      expect(unordered(objects.parse(asWritten(parsed)))).toEqual(unordered(given));
    }),
    seeded,
  );
});

test("DbList has the documented shape", () => {
  const selection = objects.parse([
    { database: "crm", as: "crm_copy", dml: ["update", "insert"], ddl: [] },
    { database: "hr", all: true, tables: [{ name: "pay", where: "id < 9" }] },
    { database: "shop", tables: [{ name: "orders", columns: [{ name: "total", as: "amount" }] }], views: ["sales"] },
  ]);
  expect(encodeObjects(selection)).toEqual({
    crm: { name: "crm_copy", all: true, dml_op: "i,u", ddl_op: "none" },
    hr: { name: "hr", all: true, Table: { pay: { name: "pay", all: true, filter: "id < 9" } } },
    shop: {
      name: "shop",
      all: false,
      View: { sales: { name: "sales", all: true } },
      Table: {
        orders: {
          name: "orders",
          all: false,
          column: { total: { name: "amount", key: "", sharedKey: false, state: "checked" } },
        },
      },
    },
  });
});

test("keys and values that we do not know survive decoding and encoding", () => {
  const dbList = {
    a: {
      name: "a",
      all: false,
      dml_op: "i,x",
      Sequence: { s: { name: "s" } },
      Table: { t: { name: "t", all: true, type: "future" } },
    },
  };
  expect(encodeObjects(decodeObjects(dbList))).toEqual(dbList);
});

test("a malformed DbList names the place", () => {
  expect(() => decodeObjects({ shop: { Table: { orders: "all" } } })).toThrow(
    "DbList.shop.Table.orders must be a JSON object",
  );
});

test("the mirror of a mirror is the selection", () => {
  fc.assert(
    fc.property(smallObjects, (given) => sameObjects(mirror(mirror(objects.parse(given))), objects.parse(given))),
    seeded,
  );
});

test("no step of a change both removes and adds, and what stays is never interrupted", () => {
  // An oracle that knows every table: "d" stands for those that no selection names.
  const delivered = (selections: ReturnType<typeof normalized>) =>
    selections.flatMap(({ database, as = database, tables = [..."abcd"].map((name) => ({ name, as: name })) }) =>
      tables.map(({ name, as: to = name }) => `${database}.${name} ${as}.${to}`),
    );
  let possible = 0;
  fc.assert(
    fc.property(smallObjects, smallObjects, (a, b) => {
      const [from, to] = [a, b].map((given) => normalized(objects.parse(given)));
      let steps;
      try {
        steps = objectChanges(from, to);
      } catch (error) {
        expect(error).toBeInstanceOf(UserError);
        return expect(delivered(from).filter((route) => delivered(to).includes(route))).toEqual([]);
      }
      possible++;
      let now = delivered(from);
      for (const step of steps) {
        const next = delivered(step.objects);
        const [adds, removes] = [
          next.some((route) => !now.includes(route)),
          now.some((route) => !next.includes(route)),
        ];
        expect({ adds: step.adds, both: adds && removes, empty: next.length === 0 }).toEqual({
          adds,
          both: false,
          empty: false,
        });
        expect(next).toEqual(expect.arrayContaining(now.filter((route) => delivered(to).includes(route))));
        now = next;
      }
      expect(sameObjects(steps.at(-1)?.objects ?? from, to)).toBe(true);
    }),
    { ...seeded, numRuns: 2000 },
  );
  expect(possible).toBeGreaterThan(1000);
});
