import { createHash } from "node:crypto";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { OpenApiUtil } from "@alicloud/openapi-core";
import { startSimulator } from "../../simulator";
import { outcome, useSimulator } from "./harness";

const { sim, clock, client, dts, configure } = useSimulator();
const FORM = { "content-type": "application/x-www-form-urlencoded" };
const sha256 = (body) => createHash("sha256").update(body).digest("hex");

/** Always to the simulator, whatever the `host` header says. */
const send = (method, path, headers, body = "") =>
  new Promise((resolve, reject) => {
    request(sim().url + path, { method, headers }, (response) => resolve(json(response)))
      .on("error", reject)
      .end(body);
  });

describe("signature vectors", () => {
  const acs3 = (headers, body) => (path, signature) => {
    const all = { ...headers, "x-acs-content-sha256": sha256(body) };
    const names = Object.keys(all).sort().join(";");
    const authorization = `ACS3-HMAC-SHA256 Credential=testid,SignedHeaders=${names},Signature=${signature}`;
    return send("POST", path, { ...all, authorization }, body);
  };
  const headers = (host, action, version, date, nonce) => ({
    host,
    "x-acs-action": action,
    "x-acs-version": version,
    "x-acs-date": date,
    "x-acs-signature-nonce": nonce,
  });
  const query = "/?DtsJobName=a%20b%2A%28%C3%A9%29~&RegionId=cn-hangzhou";
  const body = "DbList=%7B%22d%22%3A%7B%22name%22%3A%22d%22%2C%22all%22%3Atrue%7D%7D";
  const rpc =
    "&Action=ConfigureDtsJob&Version=2020-01-01&Format=json&AccessKeyId=testid&SignatureMethod=HMAC-SHA1" +
    "&SignatureVersion=1.0&SignatureNonce=n1&Timestamp=2026-01-01T00%3A00%3A00Z";

  // Each request is complete enough to sign but not to run, so a good signature shows as the next error.
  test.each([
    {
      name: "ACS3, Alibaba's published example",
      secret: "YourAccessKeySecret",
      post: acs3(
        headers(
          "ecs.cn-shanghai.aliyuncs.com",
          "RunInstances",
          "2014-05-26",
          "2023-10-26T10:22:32Z",
          "3156853299f313e23d1673dc12e1703d",
        ),
        "",
      ),
      path: "/?ImageId=win2019_1809_x64_dtc_zh-cn_40G_alibase_20230811.vhd&RegionId=cn-shanghai",
      signature: "06563a9e1b43f5dfe96b81484da74bceab24a1d853912eee15083a6f0f3283c0",
      next: "InvalidAction.NotFound",
    },
    {
      name: "ACS3 with a form",
      secret: "testsecret",
      post: acs3(
        {
          ...FORM,
          ...headers("dts.cn-hangzhou.aliyuncs.com", "ConfigureDtsJob", "2020-01-01", "2026-01-01T00:00:00Z", "n1"),
        },
        body,
      ),
      path: query,
      signature: "ffa1cbdfdf483b4a0dbd45b7fa3413a6d588d35b1067c62a7c4eeafcbc8933e0",
      next: "MissingParameter",
    },
    {
      name: "HMAC-SHA1 over query and form",
      secret: "testsecret",
      post: (path, signature) => send("POST", `${path}&Signature=${encodeURIComponent(signature)}`, FORM, body),
      path: query + rpc,
      signature: "K5lkok8gesR5SP5Aq71JvEU27Dk=",
      next: "MissingParameter",
    },
  ])("$name", async ({ secret, post, path, signature, next }) => {
    sim().reset({ accessKeys: [{ id: "testid", secret }] });
    expect((await post(path, signature)).Code).toBe(next);
    expect((await post(path.replace("RegionId=cn", "RegionId=us"), signature)).Code).toBe("SignatureDoesNotMatch");
  });
});

test("a REST call signed by Alibaba's ACS3 signer is accepted", async () => {
  const pathname = "/openapi/instances/es-1";
  const headers = { host: "localhost", "x-acs-version": "2017-06-13", "x-acs-content-sha256": sha256("") };
  const signed = { method: "GET", pathname, query: {}, headers };
  const authorization = OpenApiUtil.getAuthorization(signed, "ACS3-HMAC-SHA256", sha256(""), "simulator", "simulator");
  expect(await send("GET", pathname, { ...headers, authorization })).toMatchObject({ Result: { instanceId: "es-1" } });
});

test("wrong keys, unknown actions and oversized requests are refused", async () => {
  const withKey = (key) => outcome(client("2020-01-01", key)("DescribeDtsJobs"));
  expect(await withKey({ accessKeyId: "nobody" })).toBe("InvalidAccessKeyId.NotFound");
  expect(await withKey({ accessKeySecret: "wrong" })).toBe("SignatureDoesNotMatch");
  expect((await send("GET", "/?Action=DescribeDtsJobs&Version=2020-01-01", {})).Code).toBe("MissingAccessKeyId");
  expect(await outcome(dts("StartDtsJobs"))).toBe("InvalidAction.NotFound");
  expect((await send("POST", "/", FORM, "x".repeat(9 * 1024 * 1024))).Code).toBe("RequestTooLarge");
});

test("the ledger holds an action's own parameters, and no signature", async () => {
  await dts("DescribeDtsJobs", { JobType: "SYNC" });
  expect(sim().ledger.calls).toEqual([
    {
      product: "dts",
      action: "DescribeDtsJobs",
      params: { RegionId: "cn-shanghai", JobType: "SYNC" },
      accessKeyId: "simulator",
      time: clock.now(),
      mutating: false,
      applied: true,
      outcome: "ok",
    },
  ]);
});

test("a snapshot is a copy", async () => {
  await configure();
  sim().jobs()[0].source.password = "changed";
  expect(sim().jobs()[0].source.password).toBe("old");
});

describe("STS", () => {
  const role = { RoleArn: "acs:ram::1:role/deploy", RoleSessionName: "test" };
  const viaOidc = () => {
    const form = new URLSearchParams({ ...role, OIDCProviderArn: "acs:ram::1:oidc-provider/ci", OIDCToken: "jwt" });
    return send("POST", "/?Action=AssumeRoleWithOIDC&Version=2015-04-01&Format=JSON", FORM, form.toString());
  };

  test.each([
    ["AssumeRole", () => client("2015-04-01")("AssumeRole", role)],
    ["AssumeRoleWithOIDC", viaOidc],
  ])("%s issues a key that needs its token and expires", async (_action, assume) => {
    sim().reset({ maxSessionSeconds: 60 });
    const { AccessKeyId, AccessKeySecret, SecurityToken, Expiration } = (await assume()).Credentials;
    const identity = (securityToken) =>
      client("2015-04-01", { accessKeyId: AccessKeyId, accessKeySecret: AccessKeySecret, securityToken })(
        "GetCallerIdentity",
      );
    expect(Date.parse(Expiration)).toBe(clock.now() + 60_000);
    expect(await identity(SecurityToken)).toMatchObject({ Arn: role.RoleArn });
    expect(await outcome(identity(undefined))).toBe("InvalidSecurityToken.MismatchWithAccessKey");
    clock.advance(60_000);
    expect(await outcome(identity(SecurityToken))).toBe("InvalidSecurityToken.Expired");
  });
});

test("it listens on loopback, reports a taken port, and closes with a call hanging", async () => {
  const other = await startSimulator();
  expect(other.env.DTS_API_ENDPOINT).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  await expect(startSimulator({ port: Number(new URL(other.url).port) })).rejects.toThrow("EADDRINUSE");
  other.inject({ kind: "hang" });
  const arrived = new Promise((resolve) => other.onCall(resolve));
  const reply = outcome(client("2020-01-01", { endpoint: other.url })("DescribeDtsJobs"));
  await arrived;
  await other.close();
  expect(await reply).toBe("ECONNRESET");
});
