import type { ChangePlan, Effect, Refusal, Step } from "../change-plan";
import { hasStarted } from "../job-states";
import type { UpdateRequest } from "../request";
import { outsideChanges, planSettings } from "../settings";
import { describeOutside } from "../words";
import { destinationRisks } from "./destination";
import { writeRisks } from "./lost-writes";

// The old job is deleted before the new one is made, so whatever could stop the new one, or lose data between the two,
// is refused here. That holds however the replacement was asked for: by `generation`, by `up --replace` or by an option.

function* refusalsOf({ stored, declared, live, ended, retained }: UpdateRequest): Iterable<Refusal> {
  if (retained) {
    const reason =
      "with `retainOnDelete`, Pulumi would leave the old job running beside the new one. Remove that option in an earlier `up`.";
    yield { field: "generation", reason };
  }
  if (declared.adoptJobId)
    yield { field: "adoptJobId", reason: "a rebuild deletes the job and makes a new one. Remove this field." };
  // An ended subscription may have expired. If the program then asks for pay-as-you-go, the user no longer wants the subscription.
  const givenUp = ended && declared.billing?.type !== "subscription";
  const subscription = live?.forward?.subscription ?? stored.billing?.type === "subscription";
  if (subscription && !stored.dtsInstanceId && !declared.dtsInstanceId && !givenUp) {
    const reason =
      "the API cannot release a subscription, so a rebuild would pay for two. Set `dtsInstanceId` to this resource's instance to reuse it, or make `billing` pay-as-you-go first.";
    yield { field: "generation", reason };
  }
}

/** The new job is made from the program alone. */
function undoneChanges({ stored, declared, live }: UpdateRequest): Effect[] {
  const [before, after] = [outsideChanges(stored, live).outside, outsideChanges(declared, live).outside];
  return before
    .filter(({ part }) => after.some((change) => change.part === part))
    .map((change) => ({ kind: "undoes", object: describeOutside(change) }));
}

export function planRebuild(request: UpdateRequest): ChangePlan {
  const { declared, live, now } = request;
  const movedData = !live?.forward || hasStarted(live.forward);
  const risks = movedData ? [...writeRisks(request), ...destinationRisks(request), ...undoneChanges(request)] : [];
  const deletion: Step = {
    way: "forward",
    kind: "delete",
    says: `deletes ${live?.forward ? `job ${live.forward.id}` : "the old job"} (cannot be undone)`,
    parts: [],
    effects: [{ kind: "irreversible", object: "deleting the old job" }, ...risks],
  };
  const launch = planSettings({ declared, now, isSuccessor: true });
  return { ...launch, steps: [deletion, ...launch.steps], refusals: [...refusalsOf(request), ...launch.refusals] };
}
