// One game's requests. It sends moves, survives lost replies and keeps up with other tabs; it draws nothing.

import { shapeOf } from "../answers.js";
import { ApiError, failure, get, post } from "../api.js";
import { toCode } from "../pegs.js";

// After this long a reply counts as lost. The AI may have to compile its engine first.
const PATIENCE_MS = { "ai-guess": 180_000, other: 20_000 };

const patience = (kind) => ({ signal: AbortSignal.timeout(PATIENCE_MS[kind] ?? PATIENCE_MS.other) });

export class Connection {
  #channel = new BroadcastChannel("keypeg.games");
  /** The step of a move that got no reply, and so may have been played. */
  #unanswered = null;

  /** `ongame(game)` follows every step of the game, wherever the move was made. */
  constructor(game, ongame, signal) {
    Object.assign(this, { game, ongame, signal, path: `/api/games/${game.key}` });
    const catchUp = () => this.#refresh();
    this.#channel.onmessage = ({ data }) => data === game.key && catchUp();
    addEventListener("focus", catchUp, { signal });
    addEventListener("online", catchUp, { signal });
    signal.addEventListener("abort", () => this.#channel.close());
  }

  /** Play a move. Resolves to null if it was played, and otherwise to an ApiError that says why not. */
  async play(move) {
    const { step } = this.game;
    const error = await this.#send(move, step);
    if (error?.status === 409) await this.#refresh();
    if (error?.status === 409 && this.#unanswered === step) {
      return new ApiError("Your earlier move had arrived after all, so this one has not been played", 409);
    }
    // A proxy answers with a status from 500 up when it is the one that lost the reply.
    if (!error || (error.status > 0 && error.status < 500)) return error;
    this.#unanswered = step;
    return this.game.step > step ? null : error;
  }

  /** Giving up is meant whatever has been played meanwhile, so it follows the game to its latest step. */
  async resign() {
    for (;;) {
      const { step } = this.game;
      const error = await this.#send({ kind: "resign" }, step);
      if (error?.status === 409) await this.#refresh();
      if (this.game.result) return null;
      if (error?.status !== 409 || this.game.step === step) return error;
    }
  }

  hint(wanted) {
    return post(`${this.path}/hint`, wanted, { signal: this.signal });
  }

  notes() {
    return post(`${this.path}/notes`, {}, { signal: this.signal });
  }

  review(side) {
    return get(`${this.path}/review`, { side }, { signal: this.signal });
  }

  /** Sending a move again is safe: its step is played only once. */
  async #send({ kind, row, answer }, step) {
    const { board } = this.game;
    const body = { step, kind, ...(row && { code: toCode(row, board) }), ...(answer && shapeOf(board).fields(answer)) };
    const reply = await post(`${this.path}/moves`, body, patience(kind)).catch(failure);
    if (reply instanceof Error) return reply;
    this.#accept(reply);
    if (!this.signal.aborted) this.#channel.postMessage(this.game.key);
    return null;
  }

  async #refresh() {
    const reply = await get(this.path, {}, patience()).catch(failure);
    if (!(reply instanceof Error)) this.#accept(reply);
  }

  #accept(game) {
    if (this.signal.aborted || game.step <= this.game.step) return;
    this.game = game;
    this.ongame(game);
  }
}
