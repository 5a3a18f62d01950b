import { listText, memoize } from "./collections";
import type { Tool } from "./tool";

/** Where the official resource keeps what our own resources have an input for. */
const officialNames = memoize((tool: Tool): [ours: string, theirs: string][] => {
  const [dbList, reserve] = [tool.input("dbList"), tool.input("reserve")];
  return [
    ["objects", dbList],
    ["as", `the object's \`name\` in ${dbList}`],
    ["columns", `the table's \`column\` in ${dbList}`],
    ["primaryKey", `the table's \`primary_key\` in ${dbList}`],
    ["copyTriggers", `\`triggerMode\` in ${reserve} (\`auto\` for true, \`manual\` for false)`],
    ["exactlyOnce", `the Exactly-Once key in ${reserve}`],
    ["verification", tool.input("dataCheckConfigure")],
    ["host", tool.input("destinationEndpointIp")],
    ["facts", "the database's entry under `facts` in dts-guard.yaml"],
    ["storageCount", `${tool.input("databaseCount")} on the DTS instance`],
  ];
});

/** A fix names the inputs of our own resources. For a job of the official provider, this adds what they are called there. */
export function withOfficialNames(fix: string, tool: Tool): string {
  if (!fix.includes("`")) return fix;
  const used = officialNames(tool).filter(([ours]) => fix.includes(`\`${ours}\``) || fix.includes(`\`${ours}:`));
  if (used.length === 0) return fix;
  return `${fix} On this resource, ${listText(used.map(([ours, theirs]) => `\`${ours}\` is ${theirs}`))}.`;
}
