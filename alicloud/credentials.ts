import { UserError } from "../model/errors";
import type { Settings } from "./settings";

export interface Keys {
  accessKeyId: string;
  accessKeySecret: string;
  securityToken?: string;
}

export class MissingCredentials extends UserError {}

export interface Credentials {
  /** Throws MissingCredentials if there are none. */
  keys(): Promise<Keys>;
  /** Forgets keys that the service has called expired. */
  renew(): void;
}

export function findCredentials({ env }: Settings): Credentials {
  return {
    keys() {
      const { ALIBABA_CLOUD_ACCESS_KEY_ID: accessKeyId, ALIBABA_CLOUD_ACCESS_KEY_SECRET: accessKeySecret } = env;
      if (accessKeyId && accessKeySecret) return Promise.resolve({ accessKeyId, accessKeySecret });
      return Promise.reject(new MissingCredentials("No Alibaba Cloud credentials were found."));
    },
    renew: () => undefined,
  };
}
