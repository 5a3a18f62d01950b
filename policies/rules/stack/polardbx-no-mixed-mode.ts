import type { Server } from "../../estate/server";
import type { Job } from "../../jobs/job";
import { memoize } from "../../collections";
import { notApplicable, pass, type Rule } from "../../rule";
import { storageOwners } from "../../checks/polardbx-storage";
import { components, type Edge } from "../../estate/components";

/** The links between PolarDB-X 1.0 instances, whether a job names them or their storage instances. */
const topology = memoize((jobs: readonly Job[]) => {
  const instanceOf = (end: Server): string | undefined =>
    end.kind === "polardbx-1" ? end.key : (end.fact("storageOf") ?? storageOwners(jobs).get(end.key)?.[0].owner.key);
  const links = jobs.flatMap((job) => {
    const [from, to] = [instanceOf(job.source), instanceOf(job.destination)];
    return from === undefined || to === undefined ? [] : [{ job, from, to }];
  });
  const groups = components(
    links.flatMap(({ from, to }): Edge[] => [
      [from, to],
      [to, from],
    ]),
  );
  return {
    groups,
    unitLinks: new Map(links.filter(({ job }) => job.twoWay).map(({ job, from }) => [groups.get(from), job])),
    /** A two-way link between RDS instances may be one between storage instances that are not known as such. */
    hasUnplacedLink: jobs.some(
      ({ twoWay, source }) => twoWay && source.kind === "rds-mysql" && instanceOf(source) === undefined,
    ),
  };
});

export const polardbxNoMixedMode: Rule = {
  id: "polardbx-no-mixed-mode",
  level: "error",
  scope: { from: ["polardbx-1"] },
  evidence: ["stack"],
  summary:
    "Linked PolarDB-X 1.0 instances are all in unit mode (two-way) or all in copy mode (one-way from the centre).",
  consequence: "DTS does not support the two modes in one topology.",
  fix: "Make all links between these instances two-way, or all one-way.",
  check({ source, destination, twoWay }, { jobs }) {
    if (twoWay || destination.kind !== "polardbx-1") return notApplicable;
    const { groups, unitLinks, hasUnplacedLink } = topology(jobs);
    const unit = unitLinks.get(groups.get(source.key));
    if (unit) {
      const found = `This job copies ${source.label} one-way, and ${unit.resource.name} links the same group of instances two-way.`;
      return [{ found, evidence: "the stack's jobs" }];
    }
    if (!hasUnplacedLink) return pass;
    return [source, destination].filter((end) => !end.fact("storage")).map((end) => end.missing("storage"));
  },
};
