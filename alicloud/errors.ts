import { UserError } from "../model/errors";

/** What went wrong with one attempt at a call. */
export interface Failure {
  /** The service's code without its `DTS.Msg.` prefix, or our name for a fault on the way. */
  code: string;
  message: string;
  /** Whether the call may have taken effect all the same: no reply came, or the service itself broke down. */
  uncertain: boolean;
  /** How long a throttled caller was asked to wait. */
  waitMs?: number;
}

export function isThrottling(code: string): boolean {
  return code.includes("Throttling");
}

// Not every code that ends in NotFound: an unknown key, region or action says nothing of the job.
const NOT_FOUND = /(Instance|Cluster|Job)(Id)?\.?NotFound$|^InvalidJobId$/;
const WRONG_STATE = /^(InvalidJobStatus|InvalidTaskStatus|(Operation|Modify)Denied\.JobStatus)/;
const NOT_ALLOWED = /RamPermissionDenied|^Forbidden\.RAM|^NoPermission|^Forbidden$/;
const INCOMPLETE = "IncompleteReply";

function remedy(code: string, action: string): string | undefined {
  if (NOT_ALLOWED.test(code)) {
    return action.startsWith("sts:")
      ? "Check that the role trusts the caller, and that a RAM user who assumes it is allowed sts:AssumeRole."
      : `Allow the RAM action ${action} for these credentials; docs/credentials.md has the policies.`;
  }
  if (code === "Abnormal.RamCheckUserRole") {
    return "Create the role AliyunDTSDefaultRole with the policy AliyunDTSRolePolicy, once for the account; the DTS console offers to.";
  }
  if (code === "AssumeRoleFail") return "Check that the role in `owner` exists in that account and trusts this one.";
  if (code === "LXBuyError") return "Check the account's balance and payment method.";
  if (code.startsWith("InvalidSecurityToken"))
    return "Renew the STS token, or use a role or a profile, which renew themselves.";
  if (/^InvalidAccessKeyId|^SignatureDoesNotMatch/.test(code)) return "Check the AccessKey id and secret.";
  if (code.startsWith("InvalidTimeStamp")) return "Set this machine's clock.";
  return undefined;
}

/** A failed call. It holds no request, reply or cause, since any of those may hold a secret. */
export class CloudError extends UserError {
  readonly code: string;
  readonly uncertain: boolean;
  /** The credentials were refused, and not the request itself. */
  readonly unauthorized: boolean;

  /** `action` is as RAM spells it: `dts:StartDtsJob`. */
  constructor(action: string, { code, message, uncertain }: Failure) {
    const accessAdvice = remedy(code, action);
    const advice = code === INCOMPLETE ? "Nothing was done with this reply. Run the command again." : accessAdvice;
    super([`${action} failed: ${message.replace(/\.$/, "")} (${code}).`, advice].filter(Boolean).join(" "));
    this.code = code;
    this.uncertain = uncertain;
    this.unauthorized = accessAdvice !== undefined;
  }

  get notFound(): boolean {
    return NOT_FOUND.test(this.code);
  }

  get wrongState(): boolean {
    return WRONG_STATE.test(this.code);
  }

  get throttled(): boolean {
    return isThrottling(this.code);
  }

  /** The service turned down what was asked for, such as a value. The call had no effect, and a repeat will fail too. */
  get rejected(): boolean {
    const otherCause = this.unauthorized || this.throttled || this.wrongState || this.notFound;
    return !this.uncertain && !otherCause && this.code !== "NoConnection" && this.code !== INCOMPLETE;
  }
}

/** For a read whose reply lacks what a decision needs. */
export function incompleteReply(action: string, problem: string): CloudError {
  const message = `the reply is incomplete: ${problem}`;
  return new CloudError(action, { code: INCOMPLETE, message, uncertain: false });
}

/** For `.catch`: turns "not found" into `undefined`. */
export function ifNotFound(error: unknown): undefined {
  if (error instanceof CloudError && error.notFound) return undefined;
  throw error;
}

/** For `.catch`, where a wait follows that shows whether the job got there anyway. */
export function unlessWrongState(error: unknown): void {
  if (!(error instanceof CloudError && error.wrongState)) throw error;
}

/** Whether a failed call may have taken effect all the same. */
export function isUncertain(error: unknown): error is CloudError {
  return error instanceof CloudError && error.uncertain;
}

/** For `.catch`, before a read that shows whether the call took effect. Returns the error if it may have, and throws any other. */
export function ifUncertain(error: unknown): CloudError {
  if (isUncertain(error)) return error;
  throw error;
}

/** For `.catch`. Returns the error if the service turned down what was asked for, and throws any other. */
export function ifRejected(error: unknown): CloudError {
  if (error instanceof CloudError && error.rejected) return error;
  throw error;
}
