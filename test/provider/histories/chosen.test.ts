// Histories that are too rare to leave to chance. They are checked as the random ones are.
import { useSimulator } from "../driver";
import { play } from "./history";

const world = useSimulator();

const up = (change, more = {}) => ({ up: { changes: [change], ...more } });
const outside = (what, direction = "Forward") => ({ outside: { what, direction } });
const refresh = { refresh: true };
const keep = { existingTables: "keep" };
const hosts = { sourceHost: "10.0.0.1", destinationHost: "10.0.1.1" };
const early = { rebuild: "from two days ago" };
const noLoad = { isIncrementalOnly: true };
const failback = { ...early, failsBack: true };
const behind = (direction) => outside("fail for six hours", direction);

const histories = {
  "a table added in the console, then a tag": [{}, outside("add a table"), up({ tags: { x: "1" } })],
  "a table removed in the console, then another added": [{}, outside("remove a table"), up({ c: "whole" })],
  "a table removed in the console and put back over kept rows": [keep, outside("remove a table"), refresh, up({})],
  "a table put back after the console chose to keep tables": [
    {},
    up({ b: undefined }),
    outside("keep existing tables"),
    up({ b: "whole" }),
  ],
  "a table put back as kept tables are given up": [
    keep,
    up({ b: undefined }),
    up({ b: "whole", existingTables: undefined }),
  ],
  "a failover, then a new password": [hosts, outside("fail over"), up({ password: "pw-two" })],
  "a wider filter": [{ a: "filtered" }, up({ a: "whole" })],
  "a new name and back, over kept rows": [keep, up({ b: "renamed" }), up({ b: "whole" })],
  "a rebuild six hours behind": [keep, outside("fail for six hours", "Reverse"), up({ rebuild: "from now" })],
  "a rebuild with more columns, over kept rows": [{ ...keep, a: "one column" }, up({ ...early, a: "whole" })],
  "a rebuild that puts a table back over kept rows": [keep, up({ b: undefined }), up({ ...early, b: "whole" })],
  "a rebuild after a table was removed in the console": [keep, outside("remove a table"), up({ rebuild: "from now" })],
  "a rebuild after the console edited the way back": [{}, outside("remove a table", "Reverse"), up({}), up(early)],
  "a rebuild towards a new address": [{ ...hosts, ...keep }, up({ ...early, move: "destinationHost" })],
  "--replace with a higher generation": [keep, up(early, { replace: true })],
  "--replace with other tables": [keep, up({ b: undefined, checkpoint: "2020-01-01T00:00:00Z" }, { replace: true })],
  "a table added to a job with no load": [noLoad, up({ c: "whole" })],
  "no load, and a checkpoint that the old job has not reached": [
    noLoad,
    behind("Forward"),
    up({ rebuild: "from an hour ago" }),
  ],
  "no load, and the checkpoint that the refusal prints": [noLoad, behind("Forward"), up({ rebuild: "as advised" })],
  "no load, and --replace": [noLoad, up({ rebuild: "from now" }, { replace: true })],
  "no load, and a rebuild towards a new address": [{ ...hosts, ...noLoad }, up({ ...early, move: "destinationHost" })],
  "a failback and back again": [{ b: "renamed" }, up(failback), up(failback)],
  "a failback that leaves writes at the lost site": [{}, behind("Forward"), up(failback)],
  "a failback from a checkpoint that only the forward job has reached": [
    keep,
    behind("Reverse"),
    up({ rebuild: "from an hour ago", failsBack: true }),
  ],
  "a failback over the rows and columns that were left out": [{ a: "filtered", b: "one column" }, up(failback)],
  "a failback after a rebuild that failed": [
    {},
    up(early, { fault: { kind: "error", action: "DeleteDtsJob", times: Infinity } }),
    up({ failsBack: true, ...early }),
  ],
  "a rebuild that drops `retainOnDelete` too late": [
    { retainOnDelete: "resource" },
    up({ ...early, retainOnDelete: undefined }),
  ],
  "a failback under a parent's `retainOnDelete`": [{ retainOnDelete: "parent" }, up(failback)],
  "--replace under `retainOnDelete` after a failover": [
    { ...hosts, retainOnDelete: "resource" },
    outside("fail over", "Reverse"),
    up(early, { replace: true }),
  ],
};

describe.each(["one-way", "two-way"])("%s", (type) => {
  test.each(Object.entries(histories))("%s", async (_, [first, ...events]) => {
    const program = { a: "whole", b: "whole", password: "pw-one", tags: {}, generation: 0, ...first };
    await play(world, { twoWay: type === "two-way", switches: {}, program, isDeployed: true, events });
  });
});
