import type { Simulator, VirtualClock } from "../../../simulator";
import type { OutsideChange } from "./events";
import { argsOf, nextHost, type Program } from "./program";

const HOUR = 3_600_000;

/** Makes a change in the console, if there is a job that could take it. */
export function changeOutside(
  { sim, clock }: { sim: Simulator; clock: VirtualClock },
  { what, direction }: OutsideChange,
) {
  const running = sim.jobs().filter((job) => !job.deleted && job.lagSeconds >= 0);
  const job = running.find((each) => each.direction === direction) ?? running.at(0);
  if (!job || !["Synchronizing", "Suspending", "Failed"].includes(job.status)) return;
  const { outside } = sim;
  const { shop } = job.dbList;
  const tables = Object.entries(shop.Table ?? {});
  const setTables = (entries: typeof tables) =>
    outside.setObjects(job.id, { shop: { ...shop, Table: Object.fromEntries(entries) } });

  switch (what) {
    case "pause":
      return job.status === "Synchronizing" && outside.pause(job.id);
    case "resume":
      return outside.resume(job.id);
    case "fail":
      return outside.fail(job.id);
    case "fail for six hours":
      outside.fail(job.id);
      return clock.advance(6 * HOUR);
    case "rename":
      return outside.rename(job.id, "typed by someone");
    case "add a table":
      return setTables([...tables, ["z", { name: "z", all: true }]]);
    case "remove a table":
      return tables.length > 1 && setTables(tables.slice(0, -1));
    case "keep existing tables":
      return outside.setReserve(job.id, { targetTableMode: "2" });
    case "fail over":
      return (
        job.source?.ip &&
        outside.failOver(job.id, "source", { ip: nextHost(job.source.ip.replace(/\d+$/, (last) => `${last}0`)) })
      );
  }
}

/** Copies the program's tables, as a user does before a job with no full phase. Returns the time of the copy. */
export function fillDestination({ sim, clock }: { sim: Simulator; clock: VirtualClock }, program: Program) {
  const { source, destination, objects } = argsOf(program);
  const endOf = ({ region, instanceId, host }: typeof source) =>
    host ? { instanceType: "OTHER", region, ip: host, port: "3306" } : { instanceType: "RDS", region, instanceId };
  const tables = objects[0].tables.map((table) => [
    table.name,
    { name: "as" in table ? table.as : table.name, all: true },
  ]);
  const { jobId } = sim.outside.createJob({
    source: endOf(source),
    destination: endOf(destination),
    dbList: { shop: { name: "shop", Table: Object.fromEntries(tables) } },
  });
  sim.outside.delete(jobId);
  const copiedAt = new Date(clock.now()).toISOString();
  clock.advance(HOUR);
  return copiedAt;
}
