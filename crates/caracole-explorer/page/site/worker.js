// Runs the engine, as WebAssembly, beside the page. crates/caracole-wasm has the other side of these calls.

/**
 * @typedef {object} Engine
 * @property {(bytes: number) => void} start
 * @property {(length: number) => number} room
 * @property {(slot: bigint, serial: bigint) => number} answer
 * @property {() => number} reply
 *
 * @typedef {{ packed: string, megabytes: number }} Opening The module, gzipped and in base 64, and its memory bound.
 * @typedef {{ slot: number, serial: number, order: string }} Question
 * @typedef {{ reply: Uint8Array<ArrayBuffer> } | { failure: string }} Outcome
 */

const PAGE_BYTES = 65536;
/** Enough for the module's stack and its constants. */
const FIRST_PAGES = 128;
/** The engine plans to use this much of its bound. The rest is for what its allocator wastes. */
const PLANNED_SHARE = 0.85;

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;
let megabytes = 0;
/** @type {{ engine: Engine, memory: WebAssembly.Memory } | null} */
let running = null;
let panic = "";

/** @param {string} packed */
async function compile(packed) {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** @param {WebAssembly.Module} module */
function start(module) {
  const memory = new WebAssembly.Memory({ initial: FIRST_PAGES, maximum: Math.floor((megabytes * 1e6) / PAGE_BYTES) });
  /** @type {(at: number, length: number) => void} */
  const panicked = (at, length) => {
    panic = new TextDecoder().decode(new Uint8Array(memory.buffer, at, length));
  };
  const { exports } = new WebAssembly.Instance(module, {
    env: { memory, panicked, milliseconds: () => performance.now() },
  });
  const engine = /** @type {Engine} */ (exports);
  engine.start(megabytes * 1e6 * PLANNED_SHARE);
  return { engine, memory };
}

/**
 * @param {WebAssembly.Module} module
 * @param {Question} request
 * @returns {Outcome}
 */
function answer(module, { slot, serial, order }) {
  try {
    const { engine, memory } = (running ??= start(module));
    const bytes = new TextEncoder().encode(order);
    // Any call may replace the memory's buffer with a larger one.
    const orderAt = engine.room(bytes.length);
    new Uint8Array(memory.buffer).set(bytes, orderAt);
    const length = engine.answer(BigInt(slot), BigInt(serial));
    return { reply: new Uint8Array(memory.buffer, engine.reply(), length).slice() };
  } catch (error) {
    const isTrap = error instanceof WebAssembly.RuntimeError && error.message.includes("unreachable");
    if (!isTrap && !(error instanceof RangeError)) panic = String(error);
    // A trap leaves the engine in no state to go on, so the next request starts another.
    const failure = panic
      ? `this is a bug in Caracole; please report it: ${panic}`
      : `this needs more than the ${megabytes} MB of memory that the page may use; the command line goes further`;
    running = null;
    panic = "";
    return { failure };
  }
}

const TOO_OLD = "this browser cannot run the engine, which needs WebAssembly with SIMD; try a newer one";

// Each request gets one response, in order.
onmessage = async (/** @type {MessageEvent<Opening | Question>} */ { data }) => {
  if ("packed" in data) {
    megabytes = data.megabytes;
    compiled = compile(data.packed);
    return;
  }
  const response = await compiled?.then(
    (module) => answer(module, data),
    () => ({ failure: TOO_OLD }),
  );
  postMessage(response, { transfer: response && "reply" in response ? [response.reply.buffer] : [] });
};

export {};
