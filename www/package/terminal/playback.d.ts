// What the engine's `Cluster.play` gives the command. docs/terminal.md describes it as `--json` prints it.
import type { Advice, ObjectId, Problem } from "../index.js";

export interface PlayedCommand {
  command: string;
  /** With its files written into it, as a link takes it. */
  standalone: string;
  line: number;
  ok: boolean;
  verdict: "accepted" | "refused" | "unanswered" | "skipped";
  stdout: string;
  warnings: string[];
  error?: Problem;
  advice: Advice[];
  unchecked: string[];
  doubts: string[];
  /** The line of an earlier command that kubedry does not model. */
  dependsOn?: number;
  diffs: { object: ObjectId; change: "created" | "changed" | "removed"; diff: string }[];
  controllers: string[];
  dataLoss: string[];
}

export interface Playback {
  ok: boolean;
  steps: PlayedCommand[];
  summary: Record<"created" | "changed" | "removed" | "replaced" | "stuck" | "dataLoss", string[]>;
}
