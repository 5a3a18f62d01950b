import fc from "fast-check";
import { splitTables } from "../../model/split-tables";

const numbered = (count) => Array.from({ length: count }, (_, i) => ({ name: `t${i}`, as: `copy_${i}` }));

const placesOf = (groups): [string, string][] =>
  groups.flatMap(({ name, objects }) =>
    objects.flatMap(({ database, tables }) => tables.map((table) => [JSON.stringify([database, table.name]), name])),
  );

const name = fc.oneof(fc.string({ minLength: 1 }), fc.constantFrom("__proto__", "constructor", "订单", "a.b"));
const selections = fc.uniqueArray(
  fc.record({ database: name, tables: fc.uniqueArray(name, { minLength: 1, maxLength: 30 }) }),
  { minLength: 1, maxLength: 4, selector: ({ database }) => database },
);
const jobCount = fc.integer({ min: 1, max: 8 });
const seeded = { seed: 7, numRuns: 100 };

test("2,500 mapped tables fit in three jobs", () => {
  const groups = splitTables([{ database: "shop", as: "copy", tables: numbered(2500) }], { jobs: 3 });
  expect(groups.map(({ name }) => name)).toEqual(["1-of-3", "2-of-3", "3-of-3"]);
  expect(placesOf(groups)).toHaveLength(2500);
  for (const { objects } of groups) {
    expect(objects).toMatchObject([{ database: "shop", as: "copy" }]);
    expect(objects[0].tables.length).toBeLessThanOrEqual(1000);
    expect(objects[0].tables[0]).toEqual({ name: expect.any(String), as: expect.stringMatching(/^copy_/) });
  }
});

test("the formula is fixed, because running jobs depend on it", () => {
  const groups = splitTables([{ database: "shop", tables: ["orders", "Items", "订单"] }], { jobs: 1000 });
  expect(groups.map(({ name }) => name).sort()).toEqual(["281-of-1000", "508-of-1000", "806-of-1000"]);
});

test("each table is in exactly one job", () => {
  fc.assert(
    fc.property(selections, jobCount, (all, jobs) => {
      const wanted = all.flatMap(({ database, tables }) => tables.map((table) => JSON.stringify([database, table])));
      const placed = placesOf(splitTables(all, { jobs })).map(([table]) => table);
      expect(placed.sort()).toEqual(wanted.sort());
    }),
    seeded,
  );
});

test("a table stays in its job when others come and go, and when the list is reordered or remapped", () => {
  fc.assert(
    fc.property(selections, jobCount, fc.func(fc.boolean()), (all, jobs, keeps) => {
      const before = new Map(placesOf(splitTables(all, { jobs })));
      const fewer = all.toReversed().map(({ database, tables }) => ({
        database,
        as: "elsewhere",
        tables: tables.filter((table, i) => i === 0 || keeps(table)).toReversed(),
      }));
      for (const [table, job] of placesOf(splitTables(fewer, { jobs }))) expect(job).toBe(before.get(table));
    }),
    seeded,
  );
});

test("the limit is met exactly, or the split is refused", () => {
  fc.assert(
    fc.property(selections, jobCount, (all, jobs) => {
      const groups = splitTables(all, { jobs });
      const fullest = Math.max(...groups.map((group) => placesOf([group]).length));
      expect(splitTables(all, { jobs, limit: fullest })).toEqual(groups);
      if (fullest > 1) expect(() => splitTables(all, { jobs, limit: fullest - 1 })).toThrow(/the limit is/);
    }),
    seeded,
  );
});

test("another number of jobs never reuses a job's name for other tables", () => {
  const namesFor = (jobs) =>
    splitTables([{ database: "shop", tables: numbered(50) }], { jobs }).map(({ name }) => name);
  expect(namesFor(3).filter((each) => namesFor(4).includes(each))).toEqual([]);
});

test.each([
  [[{ database: "shop", tables: numbered(1001) }], { jobs: 1 }, /1001 tables in job 1-of-1, and the limit is 1000/],
  [[{ database: "shop" }], { jobs: 2 }, /lists of tables only.*"shop"/],
  [[{ database: "shop", tables: ["a"], all: true }], { jobs: 2 }, /lists of tables only/],
  [[{ database: "shop", tables: ["a"], views: ["v"] }], { jobs: 2 }, /lists of tables only/],
  [[{ database: "shop", tables: ["a", "a"] }], { jobs: 2 }, /"a" is listed twice/],
  [[{ database: "shop", tables: ["a"] }], { job: 2 }, /Did you mean "jobs"/],
])("refuses bad input, case %#", (objects, options, message) => {
  expect(() => splitTables(objects, options)).toThrow(message);
});
