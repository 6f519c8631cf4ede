// Documents travel as text, YAML or JSON, so that key order and large integers survive.
// Bad input gives a `Failure`. Only the `Cluster` constructor throws.
import type {
  Advice,
  ClusterOptions,
  CommandInput,
  Created,
  CreateRequest,
  Diagnosis,
  Failure,
  FieldOwners,
  OwnersRequest,
  Parsed,
  Patched,
  PatchRequest,
  PatchType,
  PlayedCommand,
  PlayedScript,
  Problem,
  Step,
} from "./types.js";

export * from "./types.js";

/** Loads the WebAssembly. Await it before any other call; calling it again does no harm. */
export function init(): Promise<void>;

/** Reads YAML or JSON as kubectl does. */
export function parse(text: string): Parsed | Failure;

/** Applies a patch, and explains the result or the refusal. */
export function applyPatch(request: PatchRequest): Patched | Failure;

/** Who owns which field, according to the document's `managedFields`. */
export function fieldOwners(request: OwnersRequest): FieldOwners | Failure;

/** Makes the patch that turns `original` into `modified`. */
export function createPatch(request: CreateRequest): Created | Failure;

/** What a link shows. Everything is optional. */
export interface LinkRequest extends Partial<Omit<PatchRequest, "type">> {
  /** `update` is the full update of Two writers. */
  type?: PatchType | "update";
  /** The address of a playground. Without it the link is only a fragment, from its `#` on. */
  site?: string;
  view?: "patch" | "create" | "writers" | "delete" | "lessons";
  original?: string;
  modified?: string;
  objects?: string;
  commands?: string[];
  /** By default, after the last one. */
  step?: number;
  /** The id of a built-in lesson. */
  example?: string;
  /** Leave out the page's own header and footer, for an iframe. */
  embed?: boolean;
  readonly?: boolean;
  theme?: "light" | "dark";
  /** The text of a lesson's file. */
  source?: string;
  title?: string;
  note?: string;
  /** Two writers' edits. */
  a?: string;
  b?: string;
  lock?: boolean;
  retry?: boolean;
  guards?: boolean;
  /** An apply is client-side. */
  client?: boolean;
  workloads?: boolean;
  brokenImages?: string[];
  /** Any other parameter of the manual's "Links and embeds". */
  [parameter: string]: unknown;
}

export interface Link {
  ok: true;
  link: string;
}

/** Makes a compressed link, as the Share button does. */
export function createLink(request: LinkRequest): Link | Failure;

/** "Pod demo/web-a", "Namespace demo" */
export type ObjectId = string;

/** A command that was accepted. */
export type Ran = PlayedCommand & { ok: true };

/** What `kubedry run --json` prints. */
export interface Playback extends PlayedScript {
  /** The cluster at the end. */
  objects: object[];
  /** About the objects that were given. */
  advice: Advice[];
  /** Why nothing could be played. Every list is then empty. */
  error?: Problem;
}

/** A set of objects, with an API server and controllers. */
export class Cluster {
  /** @throws an `Error` with the fields of a `Problem` */
  constructor(objects: string, options?: ClusterOptions);
  /** What was assumed about the objects, and which of their references may surprise. */
  advice(): Advice[];
  /** Runs one kubectl command. No controller has acted yet when it returns. */
  run(command: string, input?: CommandInput): Ran | Failure;
  /** Plays a runbook, or one command. The controllers finish their work before and after each command. */
  play(script: string, input?: CommandInput): Playback;
  /** Lets one controller act, if any is due to. */
  step(): Step | undefined;
  /** Steps until no action is due, and says how many that took. */
  settle(): number;
  /** The objects that are left, as plain JSON values. */
  objects(): object[];
  /** Why a terminating object is still there; `undefined` for any other. */
  whyStuck(id: ObjectId): Diagnosis | undefined;
  /** Gives the cluster's memory back now instead of at garbage collection. */
  free(): void;
}
