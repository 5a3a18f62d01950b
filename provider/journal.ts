import type { LiveJob } from "../alicloud/live-job";
import type { Way } from "../model/direction";
import type { Step } from "../plan/change-plan";
import type { LiveJobs } from "../plan/request";

interface Entry {
  /** The account that the credentials were seen to act in. */
  accountId?: string;
  /** The forward job that this run has configured, bought or found. */
  jobId?: string;
  /** An earlier run left that job without saving it, so any of its settings may be missing. */
  leftBehind?: true;
  /** The instance that this run has bought. */
  bought?: string;
  planned?: Step[];
  sent?: Step;
  done?: Step;
}

/** All that a create or an update has sent and seen. The state that it saves is a pure function of this. */
export class Journal {
  private readonly entries: Entry[] = [];
  private readings: LiveJobs = {};

  record(entry: Entry): void {
    this.entries.push(entry);
  }

  latest<Key extends keyof Entry>(key: Key): Entry[Key] | undefined {
    return this.entries.findLast((entry) => entry[key] !== undefined)?.[key];
  }

  steps(key: "sent" | "done", way?: Way): Step[] {
    return this.entries.flatMap((entry) => entry[key] ?? []).filter((step) => !way || step.way === way);
  }

  /** What DTS last said of each job. */
  get jobs(): Readonly<LiveJobs> {
    return this.readings;
  }

  /** The jobs that the run begins from. */
  begin(jobs: LiveJobs): void {
    this.readings = { ...jobs };
  }

  /** A reply may leave out the instance that an earlier one showed. */
  saw(way: Way, job: LiveJob): LiveJob {
    const earlier = this.readings[way];
    const instanceId = job.instanceId ?? (earlier?.id === job.id ? earlier.instanceId : undefined);
    return (this.readings[way] = Object.assign(job, { instanceId, paid: job.paid || instanceId !== undefined }));
  }
}
