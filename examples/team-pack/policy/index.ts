import { PolicyPack, type ResourceValidationPolicy } from "@pulumi/policy";
import { SyncJob, TwoWaySync } from "pulumi-alicloud-dts";
import { dtsPolicies } from "pulumi-alicloud-dts/policies";

const ownedAndProtected: ResourceValidationPolicy = {
  name: "job-owned-and-protected",
  description: "Each DTS job names its team and is protected from deletion.",
  enforcementLevel: "mandatory",
  validateResource(job, report) {
    if (!job.isType(SyncJob) && !job.isType(TwoWaySync)) return;
    if (!job.props.tags?.team) report('Add `tags: { team: "NAME" }`, so that the bill has an owner.');
    if (!job.opts.protect) report("Add `protect: true`. A deleted job has to load all its data again.");
  },
};

new PolicyPack("platform", {
  policies: [
    ...dtsPolicies({
      levels: { "binlog-retention-recommended": "error" },
      unwaivable: ["polardb-binlog-enabled", "two-way-pair-only"],
    }),
    ownedAndProtected,
  ],
});
