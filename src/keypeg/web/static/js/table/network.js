// A room's connection to the server: its stream of events, and requests that are sent until they arrive.

/** @import { ApiError } from "../api.js" */
/** @import { Room } from "./room.js" */

import { failure, get, post } from "../api.js";
import { canChange } from "./room.js";

const FIRST_RETRY_MS = 1000;
const LONGEST_RETRY_MS = 4000;
// After this long a reply counts as lost. A bot may have to compile its engine before it answers.
const REPLY_MS = 15_000;
const BOT_REPLY_MS = 180_000;
// The server sends something every 15 s, so a longer silence is a dead connection.
const SILENCE_MS = 40_000;

/**
 * No reply came, or only a proxy's word that it got none.
 * @param {ApiError} error
 */
const isLost = ({ status }) => status === 0 || status === 502 || status === 504;

/** @param {ApiError} error */
const mayPass = (error) => isLost(error) || error.status === 429 || error.status >= 500;

/** @param {number} failures */
const pause = (failures) => Math.min(FIRST_RETRY_MS * 1.5 ** failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2);

/** @param {string} key */
export const pathOf = (key) => `/api/rooms/${encodeURIComponent(key)}`;

/**
 * @typedef {object} Listeners
 * @property {(news: Partial<Room> & {revision: number}) => void} onnews Gets each event and each reply.
 * @property {(trouble: string | null) => void} ontrouble Gets why a request failed for now, or null if it did not.
 * @property {(error: ApiError) => void} ongone The room has been deleted, or the seat lost.
 */

/** @typedef {number | "none" | null} Wanted Whose view: a seat's, nobody's, or with null the player's own. */

export class Connection {
  /** @type {EventSource | null} */
  #stream = null;
  #live = false;
  #timer = 0;
  #failures = 0;

  /**
   * @param {string} key
   * @param {Wanted} seat
   * @param {Listeners} listeners
   * @param {AbortSignal} signal
   */
  constructor(key, seat, listeners, signal) {
    this.path = pathOf(key);
    this.query = seat === null ? "" : `?seat=${seat}`;
    this.listeners = listeners;
    this.signal = signal;
    // A hidden tab gives its stream up, since a browser has only six connections for each server.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#close() : this.#recover()), {
      signal,
    });
    addEventListener("online", () => this.#recover(), { signal });
    // A move made in the terminal comes by no stream.
    addEventListener("focus", () => this.reload(), { signal });
    signal.addEventListener("abort", () => this.#connect());
  }

  /**
   * Keep up with the room. One device needs no stream for its two players.
   * @param {Room} room
   */
  follow(room) {
    const live = canChange(room) && !room.together;
    if (live === this.#live) return;
    this.#live = live;
    this.#connect();
  }

  /**
   * Send a request that is safe to repeat, until the server takes or refuses it, or it is no longer
   * `wanted`. Gives the refusal, or null.
   * @param {"moves" | "seats" | "seating"} route
   * @param {Record<string, unknown>} body
   */
  async send(route, body, wanted = () => true) {
    // A bot's turn can be long work, so if the server fails at it, only the player asks again.
    const [patience, retried] = body.kind === "ai-guess" ? [BOT_REPLY_MS, isLost] : [REPLY_MS, mayPass];
    for (let failures = 0; wanted() && !this.signal.aborted; failures++) {
      const signal = AbortSignal.timeout(patience);
      const error = await this.#receive(post(`${this.path}/${route}${this.query}`, body, { signal }), retried);
      if (!error || !retried(error)) return error;
      await new Promise((resume) => setTimeout(resume, pause(failures)));
    }
    return null;
  }

  /** Fetch the whole room, and keep trying if the server is away. Returns whether it came. */
  async reload() {
    const signal = AbortSignal.timeout(REPLY_MS);
    const error = await this.#receive(get(this.path + this.query, {}, { signal }), mayPass);
    if (error && mayPass(error)) this.#lost();
    else if (error) this.listeners.ongone(error);
    return !error;
  }

  /**
   * Ask the coach. Its help is noted on the seat, which a page with no stream has to fetch.
   * @type {(route: "hint" | "notes", wanted?: object) => Promise<unknown>}
   */
  async coach(route, wanted = {}) {
    const reply = await post(`${this.path}/${route}`, wanted, { signal: this.signal });
    if (!this.#stream) this.reload();
    return reply;
  }

  /** @type {(round: number) => Promise<Room>} */
  earlier(round) {
    return get(this.path, { round }, { signal: this.signal });
  }

  /** @type {() => Promise<{link: string, qr: string, note: string | null}>} */
  seatLink() {
    return post(`${this.path}/link`, {}, { signal: AbortSignal.timeout(REPLY_MS) });
  }

  /** @type {(seat: number, round: number) => Promise<unknown>} */
  review(seat, round) {
    return get(`${this.path}/review`, { seat, round }, { signal: this.signal });
  }

  /**
   * Pass a request's reply on to the listeners. Gives its failure, or null.
   * @param {Promise<Room>} request
   * @param {(error: ApiError) => boolean} retried Whether the request is made again after such a failure.
   */
  async #receive(request, retried) {
    const reply = await request.catch(failure);
    if (this.signal.aborted) return null;
    if (!(reply instanceof Error)) {
      this.#tell(reply);
      return null;
    }
    const cause = isLost(reply) ? "Reconnecting…" : reply.text;
    this.listeners.ontrouble(retried(reply) ? `${cause} Your seat and your moves are kept.` : null);
    return reply;
  }

  /** @param {Parameters<Listeners["onnews"]>[0]} news */
  #tell(news) {
    this.listeners.ontrouble(null);
    this.listeners.onnews(news);
  }

  #connect() {
    this.#close();
    if (!this.#live || document.hidden || this.signal.aborted) return;
    const stream = new EventSource(`${this.path}/events${this.query}`);
    const watch = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(() => this.#lost(), SILENCE_MS);
    };
    this.#stream = stream;
    stream.onerror = () => this.#lost();
    for (const name of ["room", "seats", "you", "ping"]) {
      stream.addEventListener(name, ({ data }) => {
        this.#failures = 0;
        watch();
        if (name !== "ping") this.#tell(JSON.parse(data));
      });
    }
    watch();
  }

  /** A stream does not say why it failed, so a plain request finds out whether anything is wrong. */
  #lost() {
    this.#close();
    this.#timer = setTimeout(() => this.#recover(), pause(this.#failures++));
  }

  async #recover() {
    if (await this.reload()) this.#connect();
  }

  #close() {
    clearTimeout(this.#timer);
    this.#stream?.close();
    this.#stream = null;
  }
}
