import { mkdirSync, writeFileSync } from "node:fs";
import os from "node:os";
import { join } from "node:path";
import { inspect } from "node:util";
import { ECSRAMRoleCredentialsProvider } from "@alicloud/credentials";
import { Cloud } from "../../alicloud/cloud";
import { CloudError } from "../../alicloud/errors";
import type { SimulatorOptions } from "../../simulator";
import { failureOf, listing, serve, simulate, tempFolder } from "./harness";

type Values = Record<string, string>;

const ROLE = "acs:ram::1:role/deploy";
const OTHER_ROLE = "acs:ram::2:role/other";
const PROVIDER = "acs:ram::1:oidc-provider/ci";
const MINUTE = 60_000;

const accessKeys = [
  ...["config", "old", "new", "joined", "profile"].map((id) => ({ id, secret: `${id}-HIDDEN` })),
  ...["sts", "uri", "ecs"].map((id) => ({ id, secret: `${id}-HIDDEN`, securityToken: `${id}-token-HIDDEN` })),
];
const session = (id: string) => ({
  accessKeyId: id,
  accessKeySecret: `${id}-HIDDEN`,
  securityToken: `${id}-token-HIDDEN`,
});
const envKeys = { ALIBABA_CLOUD_ACCESS_KEY_ID: "new", ALIBABA_CLOUD_ACCESS_KEY_SECRET: "new-HIDDEN" };
const oidcEnv = { ALIBABA_CLOUD_OIDC_PROVIDER_ARN: PROVIDER, ALIBABA_CLOUD_ROLE_ARN: ROLE };
const profileKeys = { access_key_id: "profile", access_key_secret: "profile-HIDDEN" };

let home: string;
let ecsBuilder: jest.SpyInstance;

// The library's ECS provider is replaced in every test, so that none can reach the metadata address.
beforeEach(() => {
  home = tempFolder();
  jest.spyOn(os, "homedir").mockReturnValue(home);
  const withRoleName = (name: string) => ({ build: () => ({ getCredentials: async () => session(name) }) });
  ecsBuilder = jest.spyOn(ECSRAMRoleCredentialsProvider, "builder").mockReturnValue({ withRoleName } as never);
});

function write(name: string, content: string | Buffer) {
  mkdirSync(join(home, name, ".."), { recursive: true });
  writeFileSync(join(home, name), content);
  return join(home, name);
}

const writeProfiles = (...profiles: object[]) =>
  write(".aliyun/config.json", JSON.stringify({ current: "p", profiles }));

/** `values` holds both variables and Pulumi configuration. */
async function account(values: Values, options: SimulatorOptions = {}) {
  const { simulator, clock } = await simulate({ accessKeys, ...options });
  const cloud = new Cloud(
    { env: { ...values, DTS_API_ENDPOINT: simulator.url }, config: (key) => values[key] },
    { clock },
  );
  return {
    simulator,
    clock,
    cloud,
    signIns: () => simulator.ledger.calls.filter(({ product }) => product === "sts"),
    async signer() {
      await cloud.call(listing);
      return simulator.ledger.calls.at(-1)?.accessKeyId;
    },
  };
}

const uriReply = {
  AccessKeyId: "uri",
  AccessKeySecret: "uri-HIDDEN",
  SecurityToken: "uri-token-HIDDEN",
  Expiration: "2099-01-01T00:00:00Z",
};
const serveUri = () => serve((response) => response.end(JSON.stringify(uriReply)));

test("each source wins over all that follow it", async () => {
  writeProfiles({ name: "p", mode: "AK", ...profileKeys });
  const sources: [RegExp, Values][] = [
    [/^config$/, { "alicloud:accessKey": "config", "alicloud:secretKey": "config-HIDDEN" }],
    [/^old$/, { ALICLOUD_ACCESS_KEY: "old", ALICLOUD_SECRET_KEY: " old-HIDDEN\r\n" }],
    [
      /^sts$/,
      {
        ALIBABA_CLOUD_ACCESS_KEY_ID: "sts",
        ALIBABA_CLOUD_ACCESS_KEY_SECRET: "sts-HIDDEN",
        ALIBABA_CLOUD_SECURITY_TOKEN: "sts-token-HIDDEN",
      },
    ],
    [/^joined$/, { ALIBABACLOUD_ACCESS_KEY_ID: "joined", ALIBABACLOUD_ACCESS_KEY_SECRET: "joined-HIDDEN" }],
    [/^profile$/, { ALICLOUD_PROFILE: "p" }],
    [/^uri$/, { ALIBABA_CLOUD_CREDENTIALS_URI: (await serveUri()).url }],
    [/^ecs$/, { ALICLOUD_ECS_ROLE_NAME: "ecs" }],
    [/^STS\./, { ...oidcEnv, ALIBABA_CLOUD_OIDC_TOKEN: "jwt" }],
  ];
  for (const [i, [expected]] of sources.entries()) {
    const { signer } = await account(Object.assign({}, ...sources.slice(i).map(([, values]) => values)));
    expect(await signer()).toMatch(expected);
  }
  expect(ecsBuilder).toHaveBeenCalledTimes(1);
});

test.each<Values>([
  {},
  { ALICLOUD_ACCESS_KEY: "", ALICLOUD_SECRET_KEY: " " },
  { "alicloud:assumeRole": `{"roleArn":"${ROLE}"}` },
])("with %j there are none, and nothing is asked", async (values) => {
  writeProfiles({ name: "p", mode: "AK", ...profileKeys });
  const { cloud, simulator } = await account(values);
  expect(await cloud.hasCredentials()).toBe(false);
  await expect(cloud.call(listing)).rejects.toThrow("Set ALIBABA_CLOUD_ACCESS_KEY_ID and");
  expect(simulator.ledger.calls).toEqual([]);
  expect(ecsBuilder).not.toHaveBeenCalled();
});

async function expectBroken(values: Values, words: string) {
  const { cloud } = await account(values);
  expect(await cloud.hasCredentials()).toBe(true);
  const error = await failureOf(cloud.call(listing));
  expect(error.message).toContain(words);
  expect(inspect(error)).not.toContain("HIDDEN");
}

test.each<[string, Values]>([
  ["Set both ALICLOUD_ACCESS_KEY and ALICLOUD_SECRET_KEY", { ALICLOUD_ACCESS_KEY: "old", ...envKeys }],
  ["Set both alicloud:accessKey and", { "alicloud:secretKey": "HIDDEN", ...envKeys }],
  ["must be an object", { ...envKeys, "alicloud:assumeRole": ROLE }],
  ['Did you mean "roleArn"', { ...envKeys, "alicloud:assumeRole": '{"roleARN":"x"}' }],
  ["needs roleArn", { ...envKeys, "alicloud:assumeRole": "{}" }],
  ["An OIDC sign-in needs", oidcEnv],
  ["Could not read the OIDC token file", { ...oidcEnv, ALIBABA_CLOUD_OIDC_TOKEN_FILE: "HIDDEN" }],
  ["is not valid", { "alicloud:assumeRoleWithOidc": '{"token":"HIDDEN"}' }],
  ['Could not read the profile "p"', { "alicloud:profile": "p" }],
  ["must start with http", { "alicloud:credentialsUri": "HIDDEN" }],
])("broken ones say: %s", (words, values) => expectBroken(values, words));

test.each([
  [500, uriReply, "httpStatus: 500"],
  [200, { ...uriReply, SecurityToken: undefined }, "error retrieving credentials"],
])("a credentials URI that answers HTTP %i badly is not quoted", async (status, body, words) => {
  const { url } = await serve((response) => response.writeHead(status).end(JSON.stringify(body)));
  await expectBroken({ ALICLOUD_CREDENTIALS_URI: `${url}/?key=HIDDEN` }, words);
});

describe("a role", () => {
  test("is assumed as configured", async () => {
    const role = { roleArn: ROLE, sessionName: "ci", sessionExpiration: 900, policy: "{}", externalId: "x" };
    const { signer, signIns } = await account({
      ...envKeys,
      "alicloud:assumeRole": JSON.stringify(role),
      ALICLOUD_ASSUME_ROLE_ARN: OTHER_ROLE,
    });
    expect(await signer()).toMatch(/^STS\./);
    expect(signIns()).toMatchObject([
      {
        accessKeyId: "new",
        params: { RoleArn: ROLE, RoleSessionName: "ci", DurationSeconds: "900", Policy: "{}", ExternalId: "x" },
      },
    ]);
  });

  test.each<[Values, string[]]>([
    [{ ALICLOUD_ASSUME_ROLE_ARN: ROLE }, [ROLE]],
    [{ ALIBABA_CLOUD_ROLE_ARN: ROLE, "alicloud:assumeRole": "{}" }, [ROLE]],
    [{ ALIBABA_CLOUD_ROLE_ARN: ROLE }, []],
    [{ ALICLOUD_PROFILE: "p" }, [OTHER_ROLE]],
    [{ ALICLOUD_PROFILE: "absent" }, []],
  ])("with keys and %j is %j", async (values, roles) => {
    writeProfiles({ name: "p", mode: "RamRoleArn", ram_role_arn: OTHER_ROLE, ...profileKeys });
    const { signer, signIns } = await account({ ...envKeys, ...values });
    await signer();
    expect(signIns().map(({ accessKeyId, params }) => [accessKeyId, params.RoleArn])).toEqual(
      roles.map((role) => ["new", role]),
    );
  });

  test("can follow an OIDC sign-in", async () => {
    const oidc = { roleArn: ROLE, oidcProviderArn: PROVIDER, oidcTokenFile: write("token", "jwt\n") };
    const { signer, signIns } = await account({
      "alicloud:assumeRoleWithOidc": JSON.stringify(oidc),
      ALICLOUD_ASSUME_ROLE_ARN: OTHER_ROLE,
    });
    await signer();
    expect(signIns()).toMatchObject([
      { action: "AssumeRoleWithOIDC", params: { RoleArn: ROLE, OIDCProviderArn: PROVIDER, OIDCToken: "jwt" } },
      { action: "AssumeRole", accessKeyId: expect.stringMatching(/^STS\./), params: { RoleArn: OTHER_ROLE } },
    ]);
  });

  test("that is refused shows no token, is not mistaken for the call, and is asked for again", async () => {
    const { cloud, simulator, signer } = await account({ ...oidcEnv, ALIBABA_CLOUD_OIDC_TOKEN: "a+b/HIDDEN=" });
    simulator.inject({ kind: "error", code: "NoPermission", echoParams: true });
    const error = await failureOf(cloud.call(listing));
    expect(error.message).toMatch(/Could not assume the role .*OIDCToken=\[secret\].*trusts the caller/);
    expect(inspect(error)).not.toContain("HIDDEN");
    expect(error).not.toBeInstanceOf(CloudError);
    expect(await signer()).toMatch(/^STS\./);
  });
});

describe("renewal", () => {
  const role = { ...envKeys, ALICLOUD_ASSUME_ROLE_ARN: ROLE };
  const many = (cloud: Cloud) => Promise.all(Array.from({ length: 20 }, () => cloud.with({}).call(listing)));

  test("calls at once share one sign-in, at first and when the keys expire early", async () => {
    const { cloud, clock, signIns } = await account(role, { maxSessionSeconds: 900 });
    await many(cloud);
    expect(signIns()).toHaveLength(1);
    clock.advance(16 * MINUTE);
    await many(cloud);
    expect(signIns()).toHaveLength(2);
  });

  test("comes before expiry, with the token that the file holds by then", async () => {
    const { signer, clock, simulator, signIns } = await account({
      ...oidcEnv,
      ALIBABA_CLOUD_OIDC_TOKEN_FILE: write("token", "first"),
    });
    await signer();
    write("token", "second");
    clock.advance(55 * MINUTE);
    await signer();
    expect(signIns().map(({ params }) => params.OIDCToken)).toEqual(["first", "second"]);
    expect(simulator.ledger.calls.filter(({ outcome }) => outcome !== "ok")).toEqual([]);
  });

  test("that fails leaves the keys in use until they expire", async () => {
    const { cloud, signer, clock, simulator } = await account(role);
    const first = await signer();
    simulator.inject({ kind: "error", code: "NoPermission", action: "AssumeRole", times: Infinity });
    clock.advance(55 * MINUTE);
    expect(await signer()).toBe(first);
    clock.advance(10 * MINUTE);
    await expect(cloud.call(listing)).rejects.toThrow("Could not assume the role");
  });

  test("asks a credentials URI again", async () => {
    const { url, requests } = await serveUri();
    const { signer, simulator } = await account({ ALICLOUD_CREDENTIALS_URI: url });
    simulator.inject({ kind: "error", code: "InvalidSecurityToken.Expired" });
    await signer();
    await signer();
    expect(requests).toHaveLength(2);
  });
});

describe("a profile", () => {
  const named = { ALIBABA_CLOUD_PROFILE: "p" };
  const blanks = { sts_token: "", ram_session_name: "", expired_seconds: 0, sts_region: "", external_id: "" };

  test("works in each mode", async () => {
    const printKeys = write("keys.js", `console.log('${JSON.stringify({ mode: "AK", ...profileKeys })}')`);
    const modes: [object, RegExp][] = [
      [{ mode: "AK", ...profileKeys, sts_token: "left over" }, /^profile$/],
      [
        { mode: "StsToken", access_key_id: "sts", access_key_secret: "sts-HIDDEN", sts_token: "sts-token-HIDDEN" },
        /^sts$/,
      ],
      [{ mode: "RamRoleArn", ...profileKeys, ram_role_arn: ROLE }, /^STS\./],
      [{ mode: "ChainableRamRoleArn", source_profile: "base", ram_role_arn: ROLE }, /^STS\./],
      [
        { mode: "OIDC", oidc_provider_arn: PROVIDER, oidc_token_file: write("token", "jwt"), ram_role_arn: ROLE },
        /^STS\./,
      ],
      [{ mode: "EcsRamRole", ram_role_name: "ecs" }, /^ecs$/],
      [{ mode: "CredentialsURI", credentials_uri: (await serveUri()).url }, /^uri$/],
      [{ mode: "External", process_command: `${process.execPath} ${printKeys}` }, /^profile$/],
    ];
    for (const [profile, expected] of modes) {
      writeProfiles({ name: "base", mode: "AK", ...profileKeys }, { name: "p", ...blanks, ...profile });
      expect(await (await account(named)).signer()).toMatch(expected);
    }
  });

  test.each(["utf8", "utf16le"] as const)(
    "is read from another file, in %s with a byte order mark",
    async (encoding) => {
      write(
        "订单 a.json",
        Buffer.from(`\ufeff${JSON.stringify({ profiles: [{ name: "p", mode: "AK", ...profileKeys }] })}\r\n`, encoding),
      );
      const { signer } = await account({ ...named, "alicloud:sharedCredentialsFile": "~/订单 a.json" });
      expect(await signer()).toBe("profile");
    },
  );

  test.each([
    ['Did you mean "P"', { name: "P", mode: "AK", ...profileKeys }],
    ["has no access_key_id", { name: "p", mode: "AK", access_key_secret: "HIDDEN" }],
    ["has no ram_role_name", { name: "p", mode: "EcsRamRole" }],
    ["leads back", { name: "p", mode: "ChainableRamRoleArn", source_profile: "p" }],
    ["please re-login", { name: "p", mode: "CloudSSO" }],
    ["unknown mode", { name: "p", mode: "constructor" }],
  ])("that is broken says: %s", async (words, profile) => {
    writeProfiles(profile);
    await expectBroken(named, words);
    expect(ecsBuilder).not.toHaveBeenCalled();
  });

  test.each([
    ["not valid JSON", '{"profiles": HIDDEN'],
    ["works only in ~/.aliyun/config.json", '{"profiles": [{"name": "p", "mode": "CloudSSO"}]}'],
  ])("in another file may be refused: %s", (words, content) =>
    expectBroken({ ...named, ALIBABA_CLOUD_CREDENTIALS_FILE: write("other", content) }, words),
  );
});
