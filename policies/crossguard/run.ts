import type { PolicyResource, ResourceValidationArgs } from "@pulumi/policy";
import { sides } from "../../model/endpoints";
import { UserError } from "../../model/errors";
import type { Config } from "../config";
import { loadFacts } from "../evidence/file";
import { describers } from "../evidence/plan-facts";
import type { CloudEvidence, LoadedFacts } from "../evidence/sources";
import { declarationsOf, isOwnJob } from "../jobs";
import { judge } from "../judge";
import type { Report } from "../report";
import { resourceTypes, type Resource } from "../resource";
import { messagesOf, type Message } from "./messages";
import type { ProjectConfig } from "./project";
import { fromInputs, fromState, isRelevant } from "./resources";

const isJob = (resource: Resource): boolean => isOwnJob(resource) || resource.type === resourceTypes.officialJob;

/**
 * One preview or update. A preview is judged once, as a whole, so that a change can fix a cluster and add its job.
 * An update judges each job before it is made, on what the cloud says then, and the whole stack afterwards.
 */
export class Run {
  private readonly inputs = new Map<string, Resource>();
  private readonly byInstance = new Map<unknown, Resource>();
  private readonly printed = new Set<string>();
  private cloud: CloudEvidence;
  private hasRead = false;
  private declaresDatabases = false;
  private facts: { loaded?: LoadedFacts; error?: string } | undefined;

  constructor(
    private readonly project: ProjectConfig,
    private readonly readCloud: () => CloudEvidence,
    private readonly isPreview: boolean,
  ) {
    this.cloud = readCloud();
  }

  async resource(args: ResourceValidationArgs, config: () => Config): Promise<Message[]> {
    if (!isRelevant(args)) return [];
    const resource = fromInputs(args);
    this.inputs.set(resource.address, resource);
    this.declaresDatabases ||= describers.has(resource.type);
    if (!isJob(resource)) return [];
    if (this.isPreview) {
      this.readAhead(resource);
      return [];
    }
    const report = await this.judgeNow([...this.earlierDirection(resource), resource], config());
    return this.newMessages({
      ...report,
      notChecked: report.notChecked.filter(({ address }) => address === resource.address),
      // Whether a waiver is unused shows only when the whole stack is known.
      waiverProblems: report.waiverProblems.filter(({ level }) => level === "error"),
    }).map((message) => ({ ...message, urn: resource.address }));
  }

  async stack(all: readonly PolicyResource[], config: () => Config): Promise<Message[]> {
    const resources = all.filter(isRelevant).map((resource) => fromState(resource, this.inputs.get(resource.urn)));
    const report = await this.judgeNow(resources, config());
    const { notice } = this.project;
    return [
      // In an update, each job has had its line.
      ...this.newMessages({ ...report, notChecked: this.isPreview ? report.notChecked : [] }),
      ...(notice && report.jobs.length > 0 ? [{ policy: "guard-notices", text: notice }] : []),
    ];
  }

  /** Starts the reads that the stack pass will need, so that they run beside the engine's own work. */
  private readAhead(resource: Resource): void {
    const ends = declarationsOf([resource]).flatMap((declaration) => sides.map((side) => declaration[side]));
    for (const { endpoint, idHidden } of ends) if (!idHidden) void this.cloud.server(endpoint);
  }

  /** The official provider's two directions are two resources, which name the same instance. */
  private earlierDirection(resource: Resource): Resource[] {
    const instance = resource.props.dtsInstanceId;
    if (isOwnJob(resource) || instance === undefined) return [];
    const earlier = this.byInstance.get(instance);
    this.byInstance.set(instance, resource);
    return earlier ? [earlier] : [];
  }

  /** A job is not blocked on a reading from before this update made or fixed its database. */
  private async judgeNow(resources: Resource[], config: Config): Promise<Report> {
    const mayBeOld = this.hasRead && this.declaresDatabases;
    this.hasRead = true;
    const report = await this.judge(resources, config);
    if (!report.blocked || !mayBeOld) return report;
    this.cloud = this.readCloud();
    return this.judge(resources, config);
  }

  private judge(resources: Resource[], config: Config): Promise<Report> {
    try {
      if (resources.some(isJob)) this.facts ??= { loaded: loadFacts(config.factsFile) };
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      this.facts = { error: error.message };
    }
    return judge({ resources, config, cloud: this.cloud, facts: this.facts?.loaded });
  }

  private newMessages({ findings, notChecked, waiverProblems, staleFacts }: Report): Message[] {
    const errors = [this.project.error, this.facts?.error].filter((error) => error !== undefined);
    return [
      ...this.unprinted(errors, (error) => error).map((text) => ({ policy: "guard-configuration", text })),
      ...messagesOf({
        findings: this.unprinted(findings, ({ rule, address, object }) => [rule, address, object]),
        notChecked,
        waiverProblems: this.unprinted(waiverProblems, ({ address, message }) => [address, message]),
        staleFacts: this.unprinted(staleFacts, ({ message }) => message),
      }),
    ];
  }

  /** The items whose key no earlier pass has printed. */
  private unprinted<Item>(items: Item[], keyOf: (item: Item) => unknown): Item[] {
    const fresh = items.filter((item) => !this.printed.has(JSON.stringify(keyOf(item))));
    for (const item of fresh) this.printed.add(JSON.stringify(keyOf(item)));
    return fresh;
  }
}
