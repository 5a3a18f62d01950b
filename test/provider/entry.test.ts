import { spawnSync } from "node:child_process";
import { join } from "node:path";

/** Loads the provider as Pulumi's host does, without the variables that the simulator sets. It makes no call. */
function load(env: object) {
  const script = `console.log(typeof require(process.argv[1]).syncJob.create)`;
  return spawnSync(process.execPath, ["-e", script, join(__dirname, "../../dist/provider.js")], {
    env: { ALIBABA_CLOUD_ECS_METADATA_DISABLED: "true", ...env },
    encoding: "utf8",
  });
}

test.each([{}, { DTS_PURCHASE_LISTING_SECONDS: "" }, { DTS_PURCHASE_LISTING_SECONDS: "90" }])(
  "the provider loads with the variables %j",
  (env) => expect(load(env)).toMatchObject({ status: 0, stdout: "function\n" }),
);

test("a listing time that is not a number is named", () => {
  expect(load({ DTS_PURCHASE_LISTING_SECONDS: "1m" }).stderr).toMatch(
    /DTS_PURCHASE_LISTING_SECONDS is not valid:\s+must be a number of seconds/,
  );
});
