import { objectText, type ObjectName } from "../../../model/overlap";
import { unidentifiedGap, unknownObjectsGap } from "../../checks/topology";
import { cached, groupBy, memoize } from "../../collections";
import { claimsIndex, type Claims } from "../../estate/claims";
import type { Graph, PeerLink } from "../../estate/graph";
import type { Server } from "../../estate/server";
import type { Job } from "../../jobs/job";
import { pages } from "../../pages";
import { pass, type Result, type Rule } from "../../rule";

interface PeerLinks {
  /** One link for each peer. */
  peers: PeerLink[];
  /** The same, of the links whose objects are hidden. */
  hidden: PeerLink[];
  /** The links that carry an object, by peer. */
  carrying: Claims<{ link: PeerLink }, string>;
}

const indexes = memoize((_graph: Graph) => new Map<string, PeerLinks>());

function peerLinksAt(server: Server, graph: Graph): PeerLinks {
  return cached(indexes(graph), server.key, () => {
    const links = graph.peerLinksOf(server);
    const onePerPeer = (some: PeerLink[]): PeerLink[] =>
      [...groupBy(some, ({ peer }) => peer).values()].map(([first]) => first);
    const claims = links.flatMap((link) => (link.names ?? []).map((name) => ({ name, link })));
    return {
      peers: onePerPeer(links),
      hidden: onePerPeer(links.filter(({ names }) => !names)),
      carrying: claimsIndex(claims, ({ link }) => link.peer, graph.namesOn(server)),
    };
  });
}

/** What a link reads or writes on one of its two servers. Undefined if the plan hides some of it. */
function namesOn(server: Server, job: Job): ObjectName[] | undefined {
  const directions = job.opposite ? [job, job.opposite] : [job];
  if (!directions.every((each) => each.knows("objects"))) return undefined;
  return directions.flatMap(({ source, routes }) =>
    routes.map(({ from, to }) => (source.key === server.key ? from : to)),
  );
}

function checkEnd(server: Server, peer: Server, job: Job, graph: Graph): Result {
  const { peers, hidden, carrying } = peerLinksAt(server, graph);
  const isThird = (link: PeerLink | undefined): boolean => link !== undefined && link.peer !== peer.key;
  const third = peers.find(isThird);
  if (!third) return pass;
  const names = namesOn(server, job);
  if (!names) return [unknownObjectsGap(job.resource.name)];
  const linked = (link: PeerLink): string =>
    `${server.label} is linked two-way with ${peer.label}, and with ${link.text}`;
  const about = { server: server.label, cause: server.key };
  for (const name of names) {
    // Two peers are enough: at least one of them is not this job's other end.
    const [one, another] = carrying(name).values();
    const link = [one?.[0]?.link, another?.[0]?.link].find(isThird);
    if (link)
      return [{ found: `${linked(link)}; both links carry ${objectText(name)}.`, evidence: link.evidence, ...about }];
  }
  const unsure = hidden.find(isThird);
  if (unsure) return [unknownObjectsGap(`the link with ${unsure.text}`)];
  return [{ found: `${linked(third)}, over other objects.`, evidence: third.evidence, advisory: true, ...about }];
}

export const twoWayPairOnly: Rule = {
  id: "two-way-pair-only",
  level: "error",
  headline: true,
  scope: { twoWay: true },
  evidence: ["stack"],
  summary: "No object is linked two-way with more than one other database.",
  advisory: { summary: "No database has two-way links with more than one other, even over different objects." },
  consequence: "DTS supports two-way synchronization between exactly two databases, not in a chain, star or ring.",
  fix: "Keep one two-way link, and feed the third database with a one-way job.",
  url: pages.topologies,
  *check(job, { graph }) {
    const { source, destination, opposite } = job;
    // The stack's own links were seen, so a failure to list the others does not block.
    if (graph.outside.gap) yield { ...graph.outside.gap, secondary: true };
    const gap = unidentifiedGap(job);
    if (gap) {
      if (graph.linkCount > 1) yield gap;
      return;
    }
    // Each end is the source of one direction, and is judged with that one.
    yield* checkEnd(source, destination, job, graph);
    if (!opposite) yield* checkEnd(destination, source, job, graph);
  },
};
