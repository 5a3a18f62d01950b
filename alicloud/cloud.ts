import { callApi, defaultOptions, type Call, type CloudOptions } from "./call";
import { findCredentials, MissingCredentials, type Credentials } from "./credentials";
import type { Settings } from "./settings";

export type { Call, CloudOptions };

/** The Alibaba Cloud API. Every call goes through here, for its credentials, retries, parsing and redaction. */
export class Cloud {
  readonly options: CloudOptions;

  constructor(
    private readonly settings: Settings,
    options: Partial<CloudOptions> = {},
    private readonly credentials: Credentials = findCredentials(settings, options.clock),
  ) {
    this.options = { ...defaultOptions, ...options };
  }

  /** The same account with other options. */
  with(options: Partial<CloudOptions>): Cloud {
    return new Cloud(this.settings, { ...this.options, ...options }, this.credentials);
  }

  /** False only when none are configured. Broken ones count: a call reports what is wrong with them. */
  hasCredentials(): Promise<boolean> {
    return this.credentials.keys().then(
      () => true,
      (error: unknown) => !(error instanceof MissingCredentials),
    );
  }

  call<T>(call: Call<T>): Promise<T> {
    return callApi(call, this.settings, this.options, this.credentials);
  }
}
