// Asks the engine for work, on the server or in a worker.
// Each request gets one slice of it, so a job runs only while the page keeps asking.

import { beginActivity } from "./dom.js";
import { askWorker, isSite } from "./site/host.js";

export { isSite as canSavePage, pageFile } from "./site/host.js";

/**
 * @template T
 * @typedef {{ value: T, bytes: Uint8Array<ArrayBuffer> }} Answer
 */

/** The engine could not do a job, and the message says why. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string | null} key The setting at fault, by its name in rule files.
   */
  constructor(message, key = null) {
    super(message);
    this.key = key;
  }
}

/** The pause before asking again when the engine has no room. */
const WAIT_MILLISECONDS = 300;

/**
 * @param {import("./site/worker.js").Question} request
 * @returns {Promise<import("./site/worker.js").Outcome>}
 */
async function askServer({ slot, serial, order }) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(`api?slot=${slot}&serial=${serial}`, { method: "POST", headers, body: order });
    return response.ok ? { reply: new Uint8Array(await response.arrayBuffer()) } : { failure: await response.text() };
  } catch {
    return { failure: "the explorer has stopped; run `caracole explore` again, and reload this page" };
  }
}

/**
 * @param {number} slot
 * @param {number} serial
 * @param {object} order
 */
async function request(slot, serial, order) {
  const ask = isSite ? askWorker : askServer;
  // The engine has no calendar, and dates the files that it makes by this.
  const date = Math.floor(Date.now() / 1000);
  const response = await ask({ slot, serial, order: JSON.stringify({ ...order, date }) });
  if ("failure" in response) throw new Refusal(response.failure);
  const body = response.reply;
  const end = 4 + new DataView(body.buffer).getUint32(0, true);
  const { status, value } = JSON.parse(new TextDecoder().decode(body.subarray(4, end)));
  if (status === "failed") throw new Refusal(value.message, value.key);
  return { status, value, bytes: body.subarray(end) };
}

/** One purpose, which has one job at a time. Starting another stops the one before, here and in the engine. */
export class Slot {
  #id = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  #serial = 0;
  /** @type {Set<Promise<unknown>>} */
  #inFlight = new Set();

  /**
   * Gives the last answer, or null if the job was stopped or failed.
   * @template T
   * @param {{ job: string } & Record<string, unknown>} order
   * @param {(message: string, key: string | null) => void} onRefusal
   * @param {(answer: Answer<T>) => void | Promise<void>} [onAnswer] Hears every answer, the last too.
   * @returns {Promise<Answer<T> | null>}
   */
  async run(order, onRefusal, onAnswer) {
    const [serial, end] = [++this.#serial, beginActivity()];
    try {
      for (;;) {
        // One request may overtake another to stop it. More would only queue in the browser.
        while (this.#inFlight.size >= 2) await Promise.race(this.#inFlight);
        if (serial !== this.#serial) return null;
        const reply = await this.#send(serial, order);
        if (serial === this.#serial && reply.status !== "stale") await onAnswer?.(reply);
        if (serial !== this.#serial || reply.status === "stale") return null;
        if (reply.status === "done") return reply;
        if (reply.status === "waiting") await new Promise((wake) => setTimeout(wake, WAIT_MILLISECONDS));
      }
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (serial === this.#serial) onRefusal(error.message, error.key);
      return null;
    } finally {
      end();
    }
  }

  stop() {
    this.#serial++;
  }

  /**
   * @param {number} serial
   * @param {object} order
   */
  #send(serial, order) {
    const reply = request(this.#id, serial, order);
    const landed = () => this.#inFlight.delete(flight);
    /** @type {Promise<unknown>} */
    const flight = reply.then(landed, landed);
    this.#inFlight.add(flight);
    return reply;
  }
}
