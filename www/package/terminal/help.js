// What `--help` prints.

/** Drafts are stored by origin, so a steady port lets them outlive the server. */
export const USUAL_PORT = 8134;

/** @type {Record<string, [does: string, ...examples: string[]]>} */
export const COMMANDS = {
  apply: [
    "Applies manifests, client-side or with --server-side.",
    "apply -f web.yaml --objects live.yaml",
    "apply --server-side --field-manager ci -f manifests --objects live.yaml",
  ],
  patch: [
    "Patches an object, and says what the patch lost or ignored.",
    `patch deployment web -p '{"spec":{"replicas":3}}' --objects live.yaml`,
    "patch deployment web --type merge --patch-file patch.yaml --objects live.yaml",
  ],
  delete: [
    "Deletes objects, and shows what goes with them.",
    "delete deployment web --cascade=foreground --objects live.yaml",
    "delete -f web.yaml --objects live.yaml",
  ],
  create: ["Creates objects from manifests.", "create -f web.yaml"],
  replace: ["Replaces objects whole.", "replace -f web.yaml --objects live.yaml"],
  diff: ["Shows what an apply would change.", "diff -f web.yaml --objects live.yaml"],
  scale: ["Sets the number of replicas.", "scale deployment web --replicas 5 --objects live.yaml"],
  label: ["Sets or removes labels.", "label deployment web tier=front --objects live.yaml"],
  annotate: ["Sets or removes annotations.", "annotate deployment web example.com/team=blue --objects live.yaml"],
  set: [
    "Sets an image or an environment variable.",
    "set image deployment/web app=nginx:1.28 --objects live.yaml",
    "set env deployment/web MODE=fast --objects live.yaml",
  ],
  rollout: [
    "Undoes, restarts, pauses or resumes a rollout, or shows its status or history.",
    "rollout restart deployment web --objects live.yaml",
  ],
  get: ["Lists objects as the cluster holds them.", "get pods --objects live.yaml"],
  run: ["Plays a file of commands in order, each with its own verdict.", "run runbook.sh --objects live.yaml"],
  why: [
    "Explains why an object is stuck in Terminating, what to collect, and the ways out.",
    "why namespace pay --objects stuck.yaml",
    "why < stuck.yaml",
  ],
};

const FLAGS = `Flags, beside kubectl's own:
  --objects FILE        what the cluster holds: a file, a folder, or - (may be repeated; default: nothing)
  --json                print one JSON object
  --fail-on SEVERITY    also exit 1 on advice of that severity or worse (warning, note), or on a doubt
  --ignore RULE         leave out the advice of a rule (may be repeated)
  --broken-image IMAGE  Pods with this image never become ready (may be repeated)
  --link                also print a playground link; --site URL says where the playground is
  -h, --help            print this text, or a command's examples
  -v, --version         print the version

Exit status: 0 accepted, 1 refused, 2 kubedry could not answer.`;

/** @param {string[]} examples */
const listed = (examples) => `Examples:\n${examples.map((example) => `  kubedry ${example}`).join("\n")}`;

/** @param {string} [command] */
export function helpFor(command = "") {
  if (Object.hasOwn(COMMANDS, command)) {
    const [does, ...examples] = COMMANDS[command];
    return [`kubedry ${command}: ${does}`, listed(examples), FLAGS].join("\n\n");
  }
  return [
    `Usage: kubedry COMMAND [FLAGS]   answer a kubectl command as a real cluster would, and say why
       kubedry [--port N]        serve the playground on this machine (default: ${USUAL_PORT}; 0 takes a free port)`,
    "kubedry contacts no cluster and writes no file.",
    `Commands:\n${Object.entries(COMMANDS)
      .map(([name, [does]]) => `  ${name.padEnd(10)}${does}`)
      .join("\n")}`,
    listed(["patch", "apply", "run", "why"].map((name) => COMMANDS[name][1])),
    FLAGS,
  ].join("\n\n");
}
