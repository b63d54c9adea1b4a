// Polls /hf2q/v1/runtime, and shows the server's state and figures. It asks nothing while the tab
// is hidden, nor after a token has been refused.

import { ApiError, get } from "./api.js";
import { byId, setText } from "./dom.js";
import { formatRate, formatShare } from "./format.js";
import { chosenModel, listModels, onModelChoice } from "./models.js";
import { askForToken, onToken } from "./token.js";

/**
 * The parts of the route's answer that the page reads. docs/operating.md describes them.
 * @typedef {{id: string, phase: string, prompt_tokens: number, prefilled_tokens: number}} Activity
 * @typedef {object} LoadedModel
 * @property {string} model
 * @property {boolean} takes_images
 * @property {{temperature: number}} sampling
 * @property {Record<string, number>} load
 */

const BUSY_MS = 700;
const IDLE_MS = 4000;

const state = byId("server-state", HTMLElement);

/** @param {LoadedModel["load"] | undefined} load */
function showFigures(load) {
  /** @param {string} name @param {string | undefined} text */
  const show = (name, text) => setText(byId(`figure-${name}`, HTMLElement), text ?? "–");
  show("decode", load && formatRate(load.decode_tokens_per_sec));
  show("prefill", load && formatRate(load.prefill_tokens_per_sec));
  show("running", load?.running.toString());
  show("waiting", load?.waiting.toString());
  show("cache", load && formatShare(load.state_bytes_used, load.state_bytes));
  show("hits", load && formatShare(load.cached_tokens, load.prompt_tokens));
}

export class Monitor {
  #listener;
  #timer = 0;
  /** Counts polls, so that one which a later one has overtaken changes nothing. */
  #turn = 0;
  #needsModels = true;
  #needsToken = false;

  /** @param {(model: LoadedModel | undefined, requests: Activity[]) => void} listener */
  constructor(listener) {
    this.#listener = listener;
    onModelChoice(() => this.pollIn(0));
    onToken(() => {
      this.#needsToken = false;
      this.pollIn(0);
    });
    document.addEventListener("visibilitychange", () => {
      this.#needsModels = true;
      this.pollIn(0);
    });
    this.pollIn(0);
  }

  pollIn(milliseconds = BUSY_MS) {
    clearTimeout(this.#timer);
    const turn = ++this.#turn;
    if (document.hidden || this.#needsToken) return;
    this.#timer = setTimeout(() => this.#poll(turn), milliseconds);
  }

  /** @param {number} turn */
  async #poll(turn) {
    try {
      const runtime = await get("hf2q/v1/runtime");
      if (this.#needsModels) await listModels(runtime.model);
      if (turn === this.#turn) this.#show(runtime.pool.loaded, runtime.requests);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (turn === this.#turn) this.#showFailure(error);
    }
  }

  /** @param {LoadedModel[]} loaded @param {Activity[]} requests */
  #show(loaded, requests) {
    const model = loaded.find((each) => each.model === chosenModel());
    this.#needsModels = !chosenModel();
    setText(state, "");
    showFigures(model?.load);
    this.#listener(model, requests);
    this.pollIn(requests.length > 0 || model?.load.decode_tokens_per_sec ? BUSY_MS : IDLE_MS);
  }

  /** @param {ApiError} error */
  #showFailure(error) {
    this.#needsModels = true; // it may come back with others
    this.#needsToken = error.status === 401;
    setText(state, this.#needsToken ? "The server needs its access token." : error.sentence);
    if (this.#needsToken) askForToken({ afterRefusal: true });
    this.pollIn(error.code === "not_ready" ? BUSY_MS : IDLE_MS);
  }
}
