// Makes one call in a process of its own, for what Node and libraries read only at start-up.
import * as z from "zod";
import { Cloud } from "../../alicloud/cloud";
import type { CloudError } from "../../alicloud/errors";

const params = { RegionId: "cn-hangzhou", Type: "name", Params: "HIDDEN" };

new Cloud({ env: process.env }, { attempts: 1, timeoutMs: Number(process.env.TIMEOUT_MS ?? 15_000) })
  .call({ product: "dts", region: "cn-hangzhou", action: "DescribeDtsJobs", params, reply: z.object({}), once: true })
  .then(
    () => ({ ok: true }),
    ({ message, uncertain }: CloudError) => ({ message, uncertain }),
  )
  .then((outcome) => {
    const loadedLibrary = Object.keys(require.cache).some((path) => /@alicloud.credentials/.test(path));
    console.log(JSON.stringify({ ...outcome, loadedLibrary }));
  });
