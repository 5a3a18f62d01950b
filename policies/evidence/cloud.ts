import { Cloud } from "../../alicloud/cloud";
import { listJobs } from "../../alicloud/job-reads";
import type { Settings } from "../../alicloud/settings";
import { messageOf } from "../../model/errors";
import { cached } from "../collections";
import type { RegionJobs } from "./live";
import type { CloudEvidence } from "./sources";

export function cloudEvidence(settings: Settings): CloudEvidence {
  const cloud = new Cloud(settings);
  const regions = new Map<string, Promise<RegionJobs>>();
  return {
    server: () => Promise.resolve({ facts: {}, failures: [] }),
    jobs: (region) =>
      cached(regions, region, () =>
        listJobs({ cloud, region }).then(
          (jobs) => ({ jobs }),
          (error: unknown) => ({ jobs: [], failure: messageOf(error) }),
        ),
      ),
  };
}
