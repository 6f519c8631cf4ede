// Written from the Rust types by `cargo test --lib typescript`. Do not edit it.

/**
 * A release of Kubernetes.
 */
export type Release = "1.34" | "1.35" | "1.36" | "1.37";

/**
 * The value of `kubectl patch --type`.
 */
export type PatchType = "strategic" | "merge" | "json" | "apply";

/**
 * The value of `kubectl patch --subresource`.
 */
export type Subresource = "status" | "scale" | "resize" | "ephemeralcontainers";

/**
 * Who answers a patch.
 */
export type Mode = "server" | "local" | "rfc";

/**
 * How a document is written.
 */
export type Format = "yaml" | "json";

/**
 * Why a request was refused, or why its input could not be read.
 */
export type Problem = {
  /**
   * Kubernetes' own words where Kubernetes refuses, otherwise ours.
   */
  message: string,
  /**
   * The API server's HTTP status.
   */
  code?: number,
  /**
   * The field paths that the API server blames.
   */
  fields?: Array<string>,
  /**
   * Which argument could not be read.
   */
  input?: string,
  /**
   * The line in that argument, from 1.
   */
  line?: number,
  /**
   * The column in that line, in characters from 1.
   */
  column?: number,
};

/**
 * A patch to send in place of the user's.
 */
export type Fix = {
  /**
   * What the fix does, in a few words: "Use a strategic patch".
   */
  label: string,
  /**
   * The type to send it as.
   */
  type: PatchType,
  /**
   * The patch's text.
   */
  patch: string,
  /**
   * The endpoint to send it to.
   */
  subresource?: Subresource,
  /**
   * The field manager to send it as.
   */
  fieldManager?: string,
  /**
   * An apply must take over the fields that it conflicts on.
   */
  force?: boolean,
  /**
   * For advice on a command: that command, fixed.
   */
  command?: string,
};

/**
 * How much a piece of advice matters.
 */
export type Severity = "note" | "warning" | "error";

/**
 * kubedry's own words: why a request failed, or what a success lost or ignored.
 */
export type Advice = {
  /**
   * A stable id, such as `list-replaced`. The manual lists them all.
   */
  rule: string,
  /**
   * How much it matters.
   */
  severity: Severity,
  /**
   * Plain text; backticks mark code.
   */
  message: string,
  /**
   * A JSON Pointer into the document.
   */
  path?: string,
  /**
   * The argument that `line` is in.
   */
  input?: string,
  /**
   * The line that the advice is about, from 1.
   */
  line?: number,
  /**
   * A rewritten patch. It has been tried: it applies, and draws no warning of its own.
   */
  fix?: Fix,
  /**
   * The release that the advice is about: one that answers differently, or the one that the objects show.
   */
  kubernetes?: Release,
};

/**
 * A refusal, with what kubedry can tell about its cause.
 */
export type Failure = {
  ok: false,
  /**
   * What went wrong.
   */
  error: Problem,
  /**
   * The likely cause, and ways to mend it.
   */
  advice: Array<Advice>,
  /**
   * For a refused patch: what a cluster checks and this answer does not, and what it assumes.
   */
  unchecked?: Array<string>,
};

/**
 * What a text holds.
 */
export type Parsed = {
  ok: true,
  /**
   * Each as JSON text.
   */
  documents: Array<string>,
  /**
   * Where the text may not mean what its author thinks.
   */
  advice: Array<Advice>,
};

/**
 * A document, a patch, and how to apply it. Start from [`PatchRequest::new`].
 */
export type PatchRequest = {
  /**
   * YAML or JSON: an object, by itself or beside its CRD; an AdmissionReview; or several objects, of which the
   * patch names one.
   */
  document: string,
  /**
   * YAML or JSON: a patch, several with `---` between them, or a webhook's response.
   */
  patch: string,
  /**
   * By default strategic, as in kubectl.
   */
  type?: PatchType,
  /**
   * By default [`Mode::Server`] if the document has `apiVersion` and `kind`, else [`Mode::Rfc`].
   */
  mode?: Mode,
  /**
   * The endpoint, in server mode.
   */
  subresource?: Subresource,
  /**
   * A CustomResourceDefinition, or an OpenAPI schema of the document.
   */
  schema?: string,
  /**
   * By default the document's own format.
   */
  output?: Format,
  /**
   * Who writes. By default `kubectl` for an apply, else `kubectl-patch`.
   */
  fieldManager?: string,
  /**
   * An apply takes over the fields that it conflicts on.
   */
  force?: boolean,
  /**
   * The release of Kubernetes that answers, from `1.34` to `1.37`. By default what the document shows, else `1.34`.
   */
  kubernetes?: Release,
};

/**
 * What happened to a value.
 */
export type ChangeKind = "added" | "removed" | "changed" | "moved";

/**
 * One difference between the document and the result.
 */
export type Change = {
  /**
   * A JSON Pointer: into the document for a removal, otherwise into the result.
   */
  path: string,
  /**
   * What happened there.
   */
  kind: ChangeKind,
  /**
   * Why.
   */
  reason: string,
  /**
   * The old value, as JSON text.
   */
  before?: string,
  /**
   * The new value, as JSON text.
   */
  after?: string,
};

/**
 * A patch that applied.
 */
export type Patched = {
  ok: true,
  /**
   * The patched document, or its Scale for that subresource.
   */
  text: string,
  /**
   * What is different, and why.
   */
  changes: Array<Change>,
  /**
   * What the patch lost or ignored, and notes on the texts.
   */
  advice: Array<Advice>,
  /**
   * The API server's Warning headers.
   */
  warnings: Array<string>,
  /**
   * The patch took the last finalizer off a terminating object.
   */
  removed: boolean,
  /**
   * What a cluster checks and this answer does not, and what it assumes.
   */
  unchecked: Array<string>,
  /**
   * The unchecked rules that bear on what this very request changed. If there is none, a cluster accepts it.
   */
  doubts: Array<string>,
};

/**
 * An object with its `managedFields`. Start from [`OwnersRequest::new`].
 */
export type OwnersRequest = {
  /**
   * YAML or JSON, as `kubectl get --show-managed-fields` prints it.
   */
  document: string,
  /**
   * The CustomResourceDefinition of a custom resource.
   */
  schema?: string,
};

/**
 * A writer that owns a field.
 */
export type FieldManager = {
  /**
   * Such as `kubectl-client-side-apply`.
   */
  name: string,
  /**
   * `Apply` for a server-side apply, and `Update` for any other write.
   */
  operation: "Apply" | "Update",
  /**
   * The endpoint that it wrote to, such as `status`.
   */
  subresource?: string,
};

/**
 * One field, list entry, or atomic list or map.
 */
export type FieldOwnership = {
  /**
   * A JSON Pointer into the document.
   */
  path: string,
  /**
   * More than one if the field is shared.
   */
  managers: Array<FieldManager>,
};

/**
 * The owned fields of an object.
 */
export type FieldOwners = {
  ok: true,
  /**
   * In the object's order. Empty if it has no `managedFields`.
   */
  fields: Array<FieldOwnership>,
};

/**
 * An object, an edited copy of it, and the type of patch to make. Start from [`CreateRequest::new`].
 */
export type CreateRequest = {
  /**
   * YAML or JSON.
   */
  original: string,
  /**
   * YAML or JSON.
   */
  modified: string,
  /**
   * The type of patch to make.
   */
  type: PatchType,
  /**
   * Carry the original's `resourceVersion`, so that the patch is refused if the object has changed since.
   */
  optimisticLock?: boolean,
  /**
   * In a JSON Patch, `test` each list item before relying on its index.
   */
  guards?: boolean,
  /**
   * A CustomResourceDefinition, or an OpenAPI schema of the document.
   */
  schema?: string,
};

/**
 * A created patch.
 */
export type Created = {
  ok: true,
  /**
   * The patch, as JSON.
   */
  text: string,
  /**
   * What the patch cannot express, which lists it resends whole, and notes on the texts.
   */
  advice: Array<Advice>,
};

/**
 * What to make of an owner that is referred to, but not pasted.
 */
export type MissingOwners = "present" | "gone";

/**
 * How a `Cluster` reads its objects.
 */
export type ClusterOptions = {
  /**
   * What to make of an owner that is not among the objects. By default it is `present`.
   */
  missingOwners?: MissingOwners,
  /**
   * Whether the objects are all that the cluster holds, so that what is absent is absent, owners too. By default
   * they are if there are none.
   */
  complete?: boolean,
  /**
   * Whether the workload controllers, a scheduler and a kubelet run. By default they do.
   */
  workloads?: boolean,
  /**
   * New Pods with these images never become ready.
   */
  brokenImages?: Array<string>,
  /**
   * Deleted Pods on these nodes never stop.
   */
  downNodes?: Array<string>,
  /**
   * The release of Kubernetes that answers, from `1.34` to `1.37`. By default what the objects show, else `1.34`.
   */
  kubernetes?: Release,
};

/**
 * What a command can read.
 */
export type CommandInput = {
  /**
   * For `-f -`.
   */
  stdin?: string,
  /**
   * Each file's text by its name, which may be a URL. `-f DIR` reads those named `DIR/…`.
   */
  files?: { [key in string]: string },
};

/**
 * What came of a command.
 */
export type Verdict = "accepted" | "refused" | "unanswered" | "skipped";

/**
 * One HTTP request of a command, and the status that it was answered with.
 */
export type SentRequest = {
  /**
   * Such as `PATCH`.
   */
  method: string,
  /**
   * With its query.
   */
  path: string,
  /**
   * The type of the body.
   */
  contentType?: string,
  /**
   * As it is sent. A GET has none.
   */
  body?: string,
  /**
   * The HTTP status of the answer.
   */
  status: number,
};

/**
 * What a command did to an object.
 */
export type ObjectChange = "created" | "changed" | "removed";

/**
 * One object that a command wrote.
 */
export type ObjectDiff = {
  /**
   * Such as `Deployment shop/web`.
   */
  object: string,
  /**
   * What became of it.
   */
  change: ObjectChange,
  /**
   * The hunks of a unified diff of its YAML, without `resourceVersion`, `generation`, `managedFields` and the
   * last-applied annotation. Empty for an object that is removed.
   */
  diff: string,
};

/**
 * A command, what kubectl prints for it, and what kubedry has to add.
 */
export type PlayedCommand = {
  /**
   * As it was typed.
   */
  command: string,
  /**
   * Its first line in the runbook, from 1.
   */
  line: number,
  /**
   * Whether it was accepted and, in a script, no `grep` or the like after it failed.
   */
  ok: boolean,
  /**
   * What came of it.
   */
  verdict: Verdict,
  /**
   * The exit status of the whole pipeline, unless it was skipped or is not known.
   */
  status?: number,
  /**
   * Whether the script tests that status, as with `if` or `||`.
   */
  isHandled: boolean,
  /**
   * What commands without kubectl, such as `echo`, have printed since the step before.
   */
  printedBefore: string,
  /**
   * Whether it is a `kubectl diff` that found differences, for which kubectl exits with 1.
   */
  differs: boolean,
  /**
   * What the pipeline prints, warnings included and `error` left out.
   */
  output: string,
  /**
   * Its standard output alone.
   */
  stdout: string,
  /**
   * Each without `Warning: `.
   */
  warnings: Array<string>,
  /**
   * Why it was refused, or left unanswered.
   */
  error?: Problem,
  /**
   * kubedry's own remarks on it.
   */
  advice: Array<Advice>,
  /**
   * What a cluster checks and kubedry does not, and what it assumes.
   */
  unchecked: Array<string>,
  /**
   * The part of that which could change this answer.
   */
  doubts: Array<string>,
  /**
   * The line of an earlier command that kubedry could not answer, and that may have changed a real cluster.
   */
  dependsOn?: number,
  /**
   * What it sent to the API server, in order.
   */
  requests: Array<SentRequest>,
  /**
   * The objects that it wrote.
   */
  diffs: Array<ObjectDiff>,
  /**
   * What each controller then did, in a sentence.
   */
  controllers: Array<string>,
  /**
   * The claims, volumes and CRDs with instances that it, or a controller after it, deletes.
   */
  dataLoss: Array<string>,
};

/**
 * What a runbook comes to, with what went wrong first. Objects are named as in `Pod demo/web-a`.
 */
export type Summary = {
  /**
   * A sentence for each command that fails, with its line and its error.
   */
  failed: Array<string>,
  /**
   * Which commands the shell does not run, in a sentence.
   */
  notRun: Array<string>,
  /**
   * Which commands kubedry does not model, in sentences.
   */
  unanswered: Array<string>,
  /**
   * A sentence for each rollout that stalls, even if a later command ends that.
   */
  stalled: Array<string>,
  /**
   * A sentence for each claim, volume and CRD with instances that is deleted.
   */
  dataLoss: Array<string>,
  /**
   * What stays Terminating, never becomes ready or never comes to rest, in sentences.
   */
  stuck: Array<string>,
  /**
   * A sentence for each command that takes a workload back to a template that an earlier one replaced.
   */
  undone: Array<string>,
  /**
   * How each workload that was touched ends: its images, and how many Pods are ready.
   */
  workloads: Array<string>,
  /**
   * The objects that differ in more than the status that controllers keep.
   */
  changed: Array<string>,
  /**
   * The new objects, without Pods that replace others.
   */
  created: Array<string>,
  /**
   * The objects that are gone or about to go, without Pods that were replaced.
   */
  removed: Array<string>,
  /**
   * Which Pods were replaced: a sentence for each workload.
   */
  replaced: Array<string>,
};

/**
 * What the commands of a runbook came to.
 */
export type PlayedScript = {
  /**
   * Whether `status` is 0.
   */
  ok: boolean,
  /**
   * What bash would exit with, but 1 after a refusal that nothing handles, and 2 only for what was not judged.
   */
  status: number,
  /**
   * One for each pipeline that runs kubectl, or that kubedry cannot answer.
   */
  steps: Array<PlayedCommand>,
  /**
   * What the script printed after its last step.
   */
  printedAfter: string,
  /**
   * The cluster at the end, against the cluster before the first command.
   */
  summary: Summary,
};

/**
 * One write by one controller.
 */
export type Step = {
  /**
   * Such as `garbage collector`.
   */
  actor: string,
  /**
   * The object written, such as `Pod demo/web-a`.
   */
  object: string,
  /**
   * What the actor did and why. It also says if a real cluster may differ.
   */
  message: string,
};

/**
 * One line of the `chain` of a diagnosis.
 */
export type StuckLink = {
  /**
   * Such as `Pod demo/web-a`.
   */
  object: string,
  /**
   * What holds it.
   */
  reason: string,
  /**
   * Whether it waits for no other object, and will not clear by itself.
   */
  rootCause: boolean,
  /**
   * Further objects that are held in the same way.
   */
  others: Array<string>,
};

/**
 * One of the `ways` of a diagnosis.
 */
export type WayOut = {
  /**
   * What it does, in a few words.
   */
  label: string,
  /**
   * `safe`, `changes the order`, `cuts ownership`, `deletes more`, `skips clean-up` or `strands objects`.
   */
  risk: string,
  /**
   * To be run in order. They stop where a person should look again.
   */
  commands: Array<string>,
  /**
   * The clean-up that they skip.
   */
  skipped: Array<string>,
  /**
   * What to do next, if the commands alone do not remove the object.
   */
  note?: string,
};

/**
 * Why a terminating object is still there.
 */
export type Diagnosis = {
  /**
   * Such as `Namespace demo`.
   */
  object: string,
  /**
   * From the object to the root causes, depth first. What will clear by itself comes last.
   */
  chain: Array<StuckLink>,
  /**
   * Run in order, settling after each, they remove the object by removing the root causes. They never stop for
   * another look, so on a real cluster prefer `ways`.
   */
  commands: Array<string>,
  /**
   * The clean-up that those commands skip.
   */
  skipped: Array<string>,
  /**
   * Read-only commands that print what the diagnosis still lacks.
   */
  collect: Array<string>,
  /**
   * The ways out, safest first.
   */
  ways: Array<WayOut>,
};
