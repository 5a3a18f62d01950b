import type { Note } from "../../notes/note";

/** Limits on schemas and rows whose facts nothing here can read. */
export const schemaNotes: readonly Note[] = [
  {
    id: "destination-key-conflict",
    scope: ["P→polardb,mysql,px1,adb2,adb3,adbpg,oracle"],
    evidence: ["data"],
    summary:
      "Where a destination row has the key of a source row, the full phase keeps the destination's and a later change overwrites it; start from empty tables.",
  },
  {
    id: "es-no-join-mapping",
    scope: ["P→es"],
    evidence: ["schema"],
    summary: "Write to no index that has parent-child relations or a Join field: the job or its queries may break.",
  },
];
