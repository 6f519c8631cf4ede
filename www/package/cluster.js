// A cluster that outlives the wasm instance it was made in: it keeps what was done to it, and can do that again.
import { checked, checkedFields, oneOf, Refusal, required, text, yamlOrJson } from "./arguments.js";
import { generation, orFailure, problemIn, utf8, withEngine } from "./engine.js";

/** @import * as Api from "./index.js" */
/** @typedef {import("../../build/package/kubedry.js").Cluster} Inner */

const OPTIONS = { missingOwners: oneOf("present", "gone") };

/** @param {Inner} inner */
const step = (inner) => inner.step();

/**
 * @param {import("./engine.js").Engine} engine
 * @param {string} objects
 * @param {Api.ClusterOptions} options
 */
function load(engine, objects, options) {
  try {
    return new engine.Cluster(utf8(objects), options);
  } catch (thrown) {
    // The wasm refuses by throwing a plain `Problem`.
    throw thrown instanceof Error ? thrown : new Refusal(/** @type {Api.Problem} */ (thrown));
  }
}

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
      this.#options = checkedFields("options", options ?? {}, OPTIONS);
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
        const inner = load(engine, this.#objects, this.#options);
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
  run(command) {
    return orFailure(() => {
      checked("command", command, required(text));
      return this.#change((inner) => inner.run(command));
    });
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
