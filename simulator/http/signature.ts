import { createHash, createHmac } from "node:crypto";
import { GatewayError } from "../errors";
import { type AccessKey, checkToken } from "../keys";
import type { World } from "../world";
import type { ApiRequest } from "./request";

/** What a request claims under one signature scheme, and how to check the claim. */
interface Claim {
  keyId: string;
  signature: string;
  token: string | undefined;
  stringToSign: string;
  sign(secret: string, text: string): string;
}

/** Returns the key that signed the request. */
export function authenticate(world: World, request: ApiRequest): AccessKey {
  const claim = acs3Claim(request) ?? restClaim(request) ?? rpcClaim(request);
  if (!claim) throw new GatewayError("MissingAccessKeyId", "The request is not signed.");
  const key = world.keys.get(claim.keyId);
  if (!key) throw new GatewayError("InvalidAccessKeyId.NotFound", "The access key does not exist.", 404);
  if (claim.sign(key.secret, claim.stringToSign) !== claim.signature) {
    // The real wording, which Alibaba's SDKs parse. It echoes every parameter, passwords included.
    const preamble = "Specified signature is not matched with our calculation. server string to sign is:";
    throw new GatewayError("SignatureDoesNotMatch", preamble + claim.stringToSign);
  }
  checkToken(key, claim.token, world.now);
  return key;
}

function acs3Claim(request: ApiRequest): Claim | undefined {
  const pattern = /^ACS3-HMAC-SHA256 Credential=([^,]+),\s*SignedHeaders=([^,]+),\s*Signature=(\w+)$/;
  const [, keyId, names, signature] = pattern.exec(request.header("authorization") ?? "") ?? [];
  if (!keyId || !names || !signature) return undefined;
  const signed = names.split(";");
  const unsigned = ["host", ...acsHeaders(request)].find((name) => !signed.includes(name));
  if (unsigned) throw new GatewayError("IncompleteSignature", `The header ${unsigned} must be signed.`);
  const { method, path, query, body } = request;
  const canonical = [method, path, canonicalQuery(query), headerBlock(request, signed), names, sha256(body)];
  return {
    keyId,
    signature,
    token: request.header("x-acs-security-token"),
    stringToSign: `ACS3-HMAC-SHA256\n${sha256(canonical.join("\n"))}`,
    sign: (secret, text) => createHmac("sha256", secret).update(text).digest("hex"),
  };
}

/** HMAC-SHA1 for REST-style products, as pop-core's ROAClient signs. */
function restClaim(request: ApiRequest): Claim | undefined {
  const [, keyId, signature] = /^acs ([^:]+):(.+)$/.exec(request.header("authorization") ?? "") ?? [];
  if (!keyId || !signature) return undefined;
  const standard = ["accept", "content-md5", "content-type", "date"].map((name) => request.header(name) ?? "");
  const query = sortedByName(request.query).map((pair) => pair.join("="));
  const resource = query.length > 0 ? `${request.path}?${query.join("&")}` : request.path;
  return {
    keyId,
    signature,
    token: request.header("x-acs-security-token"),
    stringToSign: [request.method, ...standard, headerBlock(request, acsHeaders(request)) + resource].join("\n"),
    sign: hmacSha1,
  };
}

function rpcClaim({ method, fields }: ApiRequest): Claim | undefined {
  const keyId = fields.get("AccessKeyId");
  if (!keyId) return undefined;
  if (fields.get("Format")?.toLowerCase() !== "json") {
    throw new GatewayError("InvalidParameter.Format", "The simulator speaks no XML: send Format=JSON.");
  }
  const signed = [...fields].filter(([name]) => name !== "Signature");
  return {
    keyId,
    signature: fields.get("Signature") ?? "",
    token: fields.get("SecurityToken"),
    stringToSign: `${method}&%2F&${percentEncode(canonicalQuery(signed))}`,
    sign: (secret, text) => hmacSha1(`${secret}&`, text),
  };
}

export function canonicalQuery(pairs: Iterable<[string, string]>): string {
  return sortedByName(pairs)
    .map((pair) => pair.map(percentEncode).join("="))
    .join("&");
}

function sortedByName(pairs: Iterable<[string, string]>): [string, string][] {
  return [...pairs].sort(([a], [b]) => (a < b ? -1 : 1));
}

function percentEncode(text: string): string {
  return encodeURIComponent(text).replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
}

function acsHeaders(request: ApiRequest): string[] {
  return request.headerNames.filter((name) => name.startsWith("x-acs-")).sort();
}

function headerBlock(request: ApiRequest, names: string[]): string {
  return names.map((name) => `${name}:${request.header(name) ?? ""}\n`).join("");
}

function sha256(data: string | Buffer): string {
  return createHash("sha256").update(data).digest("hex");
}

function hmacSha1(key: string, text: string): string {
  return createHmac("sha1", key).update(text).digest("base64");
}
