// Documents travel as text, YAML or JSON, so that key order and large integers survive.
// Bad input gives a `Failure`. Only the `Cluster` constructor throws.

/** Loads the WebAssembly. Await it before any other call; calling it again does no harm. */
export function init(): Promise<void>;

/** `apply` is a server-side apply. */
export type PatchType = "json" | "merge" | "strategic" | "apply";

export type Subresource = "status" | "scale" | "resize" | "ephemeralcontainers";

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
  subresource?: Subresource;
  fieldManager?: string;
  force?: boolean;
  /** For advice on a command: the whole command to run in its place. */
  command?: string;
}

/** kubedry's own words: why a request failed, or what a success lost or ignored. */
export interface Advice {
  /** A stable id, such as `list-replaced`. The manual lists them all. */
  rule: string;
  /** `error` says why a request was refused, `warning` is a loss or a surprise, and `note` is only worth knowing. */
  severity: "error" | "warning" | "note";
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
  /** The values, as JSON text. */
  before?: string;
  after?: string;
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
  subresource?: Subresource;
  /** By default `kubectl` for an apply, else `kubectl-patch`. */
  fieldManager?: string;
  /** An apply takes over the fields that it conflicts on. */
  force?: boolean;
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
  /** The unchecked rules that bear on what this very request changed. With none, a cluster accepts it. */
  doubts: string[];
}

export function applyPatch(request: PatchRequest): Patched | Failure;

export interface FieldManager {
  name: string;
  operation: "Apply" | "Update";
  subresource?: string;
}

export interface FieldOwners {
  ok: true;
  /** Each owned field by its JSON Pointer, in the document's order. */
  fields: { path: string; managers: FieldManager[] }[];
}

/** Who owns which field, according to the document's `managedFields`. */
export function fieldOwners(request: { document: string; schema?: string }): FieldOwners | Failure;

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

export interface ClusterOptions {
  /** What to assume of an owner that is not among the objects. By default `present`. */
  missingOwners?: "present" | "gone";
  /** Run the workload controllers, a scheduler and a kubelet. By default only the controllers that delete run. */
  workloads?: boolean;
  /** With `workloads`, Pods with these images never become ready. */
  brokenImages?: string[];
  /** With `workloads`, deleted Pods on these nodes never stop. */
  downNodes?: string[];
}

export interface CommandInput {
  /** What `-f -` reads. */
  stdin?: string;
  /** What `-f NAME` and `--patch-file NAME` read. The files of a folder are named `folder/file.yaml`. */
  files?: Record<string, string>;
}

export interface Ran {
  ok: true;
  /** All that kubectl prints. */
  output: string;
  /** Its standard output alone. */
  stdout: string;
  /** Each without `Warning: `. */
  warnings: string[];
  advice: Advice[];
  /** What a cluster checks and this answer does not, and what it assumes. */
  unchecked: string[];
  /** The part of that which could change this answer. */
  doubts: string[];
}

export interface Step {
  actor: string;
  object: ObjectId;
  message: string;
}

export interface Diagnosis {
  /** Such as `Namespace demo`. */
  object: string;
  /** From the object to the root causes. */
  chain: {
    object: ObjectId;
    reason: string;
    /** It will not clear by itself. */
    rootCause: boolean;
    /** Further objects that are held for the same reason. */
    others?: ObjectId[];
  }[];
  /** Run in order, settling after each, they remove the object. */
  commands: string[];
  /** The clean-up that this skips, in words. */
  skipped: string[];
  /** Read-only commands that print what the diagnosis still lacks. */
  collect: string[];
  /** Safest first. */
  ways: { label: string; risk: string; commands: string[]; skipped: string[]; note?: string }[];
}

/** A set of objects, with an API server and controllers. */
export class Cluster {
  /** @throws an `Error` with the fields of a `Problem` */
  constructor(objects: string, options?: ClusterOptions);
  /** What was assumed about the objects, and which of their references may surprise. */
  advice(): Advice[];
  /** Runs one kubectl command. No controller has acted yet when it returns. */
  run(command: string, input?: CommandInput): Ran | Failure;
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
