// A cluster that outlives the wasm instance it was made in: it keeps what was done to it, and can do that again.
import {
  checked,
  checkedFields,
  flag,
  oneOf,
  Refusal,
  release,
  required,
  text,
  texts,
  textsByName,
  yamlOrJson,
} from "./arguments.js";
import { generation, orFailure, problemIn, utf8, withEngine } from "./engine.js";

/** @import * as Api from "./index.js" */
/** @typedef {import("../../build/package/kubedry.js").Cluster} Inner */

const OPTIONS = {
  missingOwners: oneOf("present", "gone"),
  complete: flag,
  workloads: flag,
  brokenImages: texts,
  downNodes: texts,
  kubernetes: release,
};
const INPUT = { stdin: text, files: textsByName };

/**
 * What is kept to be done again must not change with the caller's own object.
 * @type {<Value>(value: Value) => Value}
 */
const copied = (value) => JSON.parse(JSON.stringify(value));

/** @param {Inner} inner */
const step = (inner) => inner.step();

/** @implements {Api.Cluster} */
export class Cluster {
  #objects;
  #options;
  /** @type {((inner: Inner) => unknown)[]} */
  #done = [];
  /** @type {{ inner: Inner, generation: number } | undefined} */
  #loaded;

  /**
   * @param {string} objects
   * @param {Api.ClusterOptions} [options]
   */
  constructor(objects, options) {
    try {
      this.#objects = checked("objects", objects, required(yamlOrJson));
      this.#options = copied(checkedFields("options", options ?? {}, OPTIONS));
      this.#read(() => {});
    } catch (error) {
      throw new Refusal(problemIn(error));
    }
  }

  /**
   * @template Result
   * @param {(inner: Inner) => Result} call
   */
  #read(call) {
    return withEngine((engine) => {
      if (this.#loaded?.generation !== generation()) {
        const inner = new engine.Cluster(utf8(this.#objects), this.#options);
        for (const again of this.#done) again(inner);
        this.#loaded = { inner, generation: generation() };
      }
      return call(this.#loaded.inner);
    });
  }

  /**
   * @template Result
   * @param {(inner: Inner) => Result} call
   */
  #change(call) {
    const result = this.#read(call);
    this.#done.push(call);
    return result;
  }

  /** @type {Api.Cluster["advice"]} */
  advice() {
    return this.#read((inner) => inner.advice());
  }

  /** @type {Api.Cluster["run"]} */
  run(command, input) {
    return orFailure(() => {
      checked("command", command, required(text));
      const given = copied(checkedFields("input", input ?? {}, INPUT));
      return JSON.parse(this.#change((inner) => inner.run(command, given)));
    });
  }

  /** @type {Api.Cluster["play"]} */
  play(script, input) {
    try {
      checked("script", script, required(text));
      const given = copied(checkedFields("input", input ?? {}, INPUT));
      /** @type {Api.PlayedScript} */
      const { ok, status, steps, printedAfter, summary } = JSON.parse(
        this.#change((inner) => inner.play(utf8(script), given)),
      );
      return { ok, status, steps, printedAfter, objects: this.objects(), summary, advice: this.advice() };
    } catch (error) {
      const summary = {
        failed: [],
        notRun: [],
        unanswered: [],
        stalled: [],
        dataLoss: [],
        stuck: [],
        undone: [],
        workloads: [],
        changed: [],
        created: [],
        removed: [],
        replaced: [],
      };
      return {
        ok: false,
        status: 2,
        error: problemIn(error),
        steps: [],
        printedAfter: "",
        objects: [],
        summary,
        advice: [],
      };
    }
  }

  /** @type {Api.Cluster["step"]} */
  step() {
    return this.#change(step) ?? undefined;
  }

  /** @type {Api.Cluster["settle"]} */
  settle() {
    return this.#change((inner) => inner.settle());
  }

  /** @type {Api.Cluster["objects"]} */
  objects() {
    return JSON.parse(this.#read((inner) => inner.objects()));
  }

  /** @type {Api.Cluster["whyStuck"]} */
  whyStuck(id) {
    return text.fits(id) ? (this.#read((inner) => inner.whyStuck(id)) ?? undefined) : undefined;
  }

  free() {
    if (this.#loaded?.generation === generation()) this.#loaded.inner.free();
    this.#loaded = undefined;
  }
}
