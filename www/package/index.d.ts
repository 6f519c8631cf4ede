// Documents travel as text, YAML or JSON, so that key order and large integers survive.
// Bad input gives a `Failure`. Only the `Cluster` constructor throws.

/** Loads the WebAssembly. Await it before any other call; calling it again does no harm. */
export function init(): Promise<void>;

export type PatchType = "json" | "merge" | "strategic";

/**
 * Who answers: `server` is a PATCH request to the API server, `local` is `kubectl patch --local`, and `rfc` is
 * RFC 6902 and RFC 7386, strictly.
 */
export type Mode = "server" | "local" | "rfc";

export interface Problem {
  /** Kubernetes' own words where Kubernetes refuses, otherwise kubedry's. */
  message: string;
  /** The API server's HTTP status. */
  code?: number;
  /** The field paths that the API server blames. */
  fields?: string[];
  /** Which argument could not be read. */
  input?: string;
  /** The line in that argument, from 1. */
  line?: number;
  /** The column in that line, from 1. */
  column?: number;
}

/** A patch to send in place of the given one. It has been tried, and applies. */
export interface Fix {
  /** What it does, in a few words. */
  label: string;
  type: PatchType;
  patch: string;
  subresource?: "status";
}

/** kubedry's own words: why a request failed, or what a success lost or ignored. */
export interface Advice {
  /** Plain text; backticks mark code. */
  message: string;
  /** A JSON Pointer into the document. */
  path?: string;
  /** The argument that `line` is in. */
  input?: string;
  /** The line that the advice is about, from 1. */
  line?: number;
  fix?: Fix;
}

export interface Change {
  /** A JSON Pointer: into the document for a removal, otherwise into the result. */
  path: string;
  kind: "added" | "removed" | "changed" | "moved";
  reason: string;
}

export interface Failure {
  ok: false;
  error: Problem;
  advice: Advice[];
  /** What a cluster checks and this answer does not, and what it assumes. */
  unchecked?: string[];
}

export interface Parsed {
  ok: true;
  /** Each as JSON text. */
  documents: string[];
  advice: Advice[];
}

/** Reads YAML or JSON as kubectl does. */
export function parse(text: string): Parsed | Failure;

export interface PatchRequest {
  document: string;
  patch: string;
  /** By default `strategic`, as in kubectl. */
  type?: PatchType;
  /** By default `server` if the document has `apiVersion` and `kind`, else `rfc`. */
  mode?: Mode;
  subresource?: "status";
  /** A CustomResourceDefinition, or an OpenAPI schema of the document. */
  schema?: string;
  /** By default the document's own format. */
  output?: "json" | "yaml";
}

export interface Patched {
  ok: true;
  text: string;
  changes: Change[];
  advice: Advice[];
  /** The API server's Warning headers. */
  warnings: string[];
  /** The patch took the last finalizer off a terminating object. */
  removed: boolean;
  /** What a cluster checks and this answer does not, and what it assumes. */
  unchecked: string[];
}

export function applyPatch(request: PatchRequest): Patched | Failure;

export interface CreateRequest {
  original: string;
  modified: string;
  type: PatchType;
  /** Carry the original's `resourceVersion`, so that the patch is refused if the object has changed since. */
  optimisticLock?: boolean;
  /** In a JSON Patch, `test` each list item before relying on its index. */
  guards?: boolean;
  /** A CustomResourceDefinition, or an OpenAPI schema of the document. */
  schema?: string;
}

export interface Created {
  ok: true;
  /** The patch, as JSON. */
  text: string;
  advice: Advice[];
}

/** Makes the patch that turns `original` into `modified`. */
export function createPatch(request: CreateRequest): Created | Failure;

/** What a link shows. Everything is optional. */
export interface LinkRequest extends Partial<PatchRequest> {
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
}

export interface Link {
  ok: true;
  link: string;
}

/** Makes a compressed link, as the Share button does. */
export function createLink(request: LinkRequest): Link | Failure;

/** "Pod demo/web-a", "Namespace demo" */
export type ObjectId = string;

export interface ClusterOptions {
  /** What to assume of an owner that is not among the objects. By default `present`. */
  missingOwners?: "present" | "gone";
}

export interface Ran {
  ok: true;
  /** What kubectl prints. */
  output: string;
  advice: Advice[];
}

export interface Step {
  actor: string;
  object: ObjectId;
  message: string;
}

export interface Diagnosis {
  /** From the object to the root causes. */
  chain: { object: ObjectId; reason: string }[];
  /** Run in order, settling after each, they remove the object. */
  commands: string[];
  /** The clean-up that this skips, in words. */
  skipped: string[];
}

/** A set of objects, and the controllers that take part in deleting them. */
export class Cluster {
  /** @throws an `Error` with the fields of a `Problem` */
  constructor(objects: string, options?: ClusterOptions);
  /** What was assumed about the objects, and which of their references may surprise. */
  advice(): Advice[];
  /** Runs one kubectl command. No controller has acted yet when it returns. */
  run(command: string): Ran | Failure;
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
