// What a terminal shows for a list of command lines, starting from an empty cluster.
//
// In a case, `demo` stands for a name of its own, `uid(KIND/NAME)` for that object's uid, and a closing `# N s` for the
// time that the controllers need. In the output, `*` stands for a uid, a time, an age or a resourceVersion.
import { exec } from "node:child_process";
import { randomInt } from "node:crypto";
import { delimiter } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { canonical, pool } from "../lib.mjs";

const RUNS = 2;
const SETTLE_SECONDS = 2;
const VARYING = [
  /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g,
  /\d{4}-\d\d-\d\dT[\d:]{8}Z/g,
  /(?<= {3})(\d+[smh])+ *(?=$| {3})/gm,
  /(?<=ResourceVersion in record \()\d+/g,
  /(?<=^\{"kind":"(?!Status)).*/gm,
];

const shell = (dir, line) =>
  new Promise((resolve) => {
    const options = { shell: "bash", env: { ...process.env, PATH: dir + delimiter + process.env.PATH } };
    exec(`{ ${line}\n} 2>&1`, options, (error, output) => resolve({ ok: !error, output }));
  });

async function play(dir, commands) {
  // As long as `demo`, so that tables keep their widths.
  const own = `q${randomInt(36 ** 2, 36 ** 3).toString(36)}`;
  const steps = [];
  for (const command of commands) {
    const lookUp = `'"$(kubectl get $1 -n demo -o 'jsonpath={.metadata.uid}')"'`;
    const { ok, output } = await shell(dir, command.replace(/uid\((\S+?)\)/g, lookUp).replaceAll("demo", own));
    const masked = VARYING.reduce((text, pattern) => text.replace(pattern, "*"), output.replaceAll(own, "demo"));
    steps.push({ command, ok, output: masked });
    if (!/^kubectl get [^|]*$/.test(command)) await sleep(1000 * (command.match(/# (\d+) s$/)?.[1] ?? SETTLE_SECONDS));
  }
  return steps;
}

/** Takes new cases, which have `commands`, and recorded ones alike. */
export function transcript(_, cases, dir) {
  return pool(cases, 8, async ({ name, commands, steps }) => {
    const lines = commands ?? steps.map(({ command }) => command);
    const runs = await Promise.all(Array.from({ length: RUNS }, () => play(dir, lines)));
    return new Set(runs.map(canonical)).size === 1 ? { name, steps: runs[0] } : undefined;
  });
}
