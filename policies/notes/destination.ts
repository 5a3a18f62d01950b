import type { Note } from "./note";

export const destinationNotes: Note[] = [
  {
    id: "adb3-no-backup-while-running",
    scope: ["P→adb3"],
    evidence: ["runtime"],
    summary: "A backup of the AnalyticDB cluster while the job runs fails the job.",
  },
  {
    id: "es-no-join-mapping",
    scope: ["P→es"],
    evidence: ["schema"],
    summary:
      "DTS cannot write to an index that has a join field or parent-child relations; the job or your queries may break.",
  },
  {
    id: "es-type-mapping",
    scope: ["P→es"],
    evidence: ["runbook"],
    summary:
      "MySQL's types do not map one to one onto Elasticsearch's. Review the mapping that the schema phase makes.",
  },
  {
    id: "kafka-restart-after-scaling",
    scope: ["P,D→kafka"],
    evidence: ["runbook"],
    summary: "Restart the DTS instance after adding brokers to the Kafka cluster or removing them.",
  },
  {
    id: "maxcompute-duplicates",
    scope: ["P,M→maxcompute"],
    evidence: ["runbook"],
    summary:
      "MaxCompute has no primary keys, so a retry can write a row twice. Whatever reads the tables must remove duplicates.",
  },
  {
    id: "oracle-rac-no-node-switch",
    scope: ["P→oracle"],
    evidence: ["runbook"],
    summary: "On Oracle RAC the job stays with the node that it was given; it cannot follow a switch to another.",
    when: ({ destination }) => destination.fact("rac") !== "none",
  },
];
