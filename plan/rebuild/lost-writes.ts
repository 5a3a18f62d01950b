import { directionsOf, type Way } from "../../model/direction";
import { failsBack } from "../../model/identity";
import type { Spec } from "../../model/spec";
import type { Risk } from "../change-plan";
import { consentTo } from "../consent";
import { CAUGHT_UP_SECONDS, hasStarted, isWithin } from "../job-states";
import { keepsTables } from "../objects/effects";
import type { UpdateRequest } from "../request";

/** Tables that exist at the destination before the link is created may be in use there. */
export function linksExistingTables(spec: Spec): boolean {
  return spec.twoWay && (keepsTables(spec) || !directionsOf(spec)[0].phases.schema);
}

/** A phrase for each of these jobs that may not have applied all that it has to. */
function jobsBehind({ stored, declared, live, ended }: UpdateRequest, ways: Way[]): string[] {
  const quietWay: Way = failsBack(stored, declared) ? "forward" : "reverse";
  return (live || ended ? ways : []).flatMap((way) => {
    const job = live?.[way];
    if (job && isWithin(CAUGHT_UP_SECONDS[way === quietWay ? "idle" : "busy"], job)) return [];
    const lag = job?.lagSeconds ? ` and ${durationText(job.lagSeconds)} behind` : "";
    return [`the ${way} job is ${job?.status ?? "gone"}${lag}`];
  });
}

/** After a failback nothing reads the old source, so what the old job has not applied never arrives. */
function oneWayRisks(request: UpdateRequest): Risk[] {
  const [behind] = failsBack(request.stored, request.declared) ? jobsBehind(request, ["forward"]) : [];
  const reason = `${behind}. Writes that it has not carried exist only at the old source, which the new job writes to. Let it catch up first.`;
  return [
    ...(behind ? [{ kind: "lost-writes" as const, object: "source", field: "generation", reason }] : []),
    ...(linksExistingTables(request.declared) ? [noWrites("generation")] : []),
  ];
}

/** A new reverse job carries nothing that was written before it started, and the old jobs drop what they have not applied. */
export function writeRisks(request: UpdateRequest): Risk[] {
  const { stored, declared, live, ended = false } = request;
  const hasWayBack = stored.twoWay && (!live || ended || hasStarted(live.reverse));
  if (!hasWayBack) return oneWayRisks(request);
  const behind = jobsBehind(request, ["forward", "reverse"]);
  // A delete saves no state, so a rebuild that was interrupted looks like a job that someone else has deleted.
  const advice = ended
    ? "If an interrupted rebuild deleted that job, and the destination has taken no writes since, nothing is lost."
    : "Let both directions catch up first.";
  const loss: Risk = {
    kind: "lost-writes",
    object: "link",
    field: "generation",
    reason: `${behind.join(", and ")}. Writes that a job has not carried are lost with it, and so are those made at the destination during the rebuild. ${advice}`,
  };
  // Consent to the loss covers the writes at the destination too.
  const isLoss = behind.length > 0 || declared.accept?.includes(consentTo(loss, request));
  return [isLoss ? loss : noWrites("generation")];
}

/** The user's confirmation that the destination of a new link takes no writes. */
export function noWrites(field: string): Risk {
  const reason =
    "a write made at the destination before the new reverse job starts never reaches the source. Stop all writes there until `up` has finished.";
  return { kind: "no-writes", object: "destination", field, reason };
}

function durationText(seconds: number): string {
  if (seconds < 120) return `${Math.ceil(seconds)} seconds`;
  return seconds < 7200 ? `${Math.round(seconds / 60)} minutes` : `${Math.round(seconds / 3600)} hours`;
}
