/** @import {Grant} from '../../shared/types.js' */
/** @import {Tools} from './page.js' */
import { attach, listen, send, takesCommands } from './debugger.js';
import { callPage } from './page.js';

const PRESS = /^(rawKeyDown|keyDown|keyUp|mousePressed|mouseReleased)$/;

const KEY_DOWN = /^(rawKeyDown|keyDown)$/;

/** The tabs in which a key that was not named first counts as the user's. @type {Set<number>} */
const borrowed = new Set();

/** A shared tab for the length of one command. Once the signal aborts, nothing more is sent to it. */
export class Tab {
  /** The debugger is attached, so input is the browser's own. */
  trusted = false;
  /** @type {Set<string>} what the caller should know about how the command went */
  notes = new Set();
  /** Chooses the moment for an input. The debugger replaces it. @type {(input: () => Promise<any>, isPress: boolean) => Promise<any>} */
  paceInput = (input) => input();

  /**
   * @param {Grant} grant
   * @param {AbortSignal} signal
   */
  constructor(grant, signal) {
    this.grant = grant;
    this.id = grant.tabId;
    this.signal = signal;
  }

  async connect() {
    this.trusted = (await attach(this.id)) && (await takesCommands(this.id));
    return this;
  }

  /**
   * @template {keyof Tools} Name
   * @param {Name} name
   * @param {Parameters<Tools[Name]>} args
   */
  page(name, ...args) {
    this.signal.throwIfAborted();
    return callPage(this.id, this.grant.origin, name, args);
  }

  /**
   * @param {string} method
   * @param {Record<string, unknown>} [params]
   */
  async send(method, params) {
    const now = () => {
      this.signal.throwIfAborted();
      return send(this.id, method, params);
    };
    if (borrowed.has(this.id) && KEY_DOWN.test(String(params?.type)))
      await this.page('expectKey', String(params?.key ?? ''));
    return method.startsWith('Input.') ? this.paceInput(now, PRESS.test(String(params?.type))) : now();
  }

  /** @param {import('./debugger.js').Listener} listener */
  listen(listener) {
    listen(this.id, listener, this.signal);
  }

  /** @param {number} ms */
  async pause(ms) {
    await new Promise((resolve) => setTimeout(resolve, ms));
    this.signal.throwIfAborted();
  }

  /** Keeps what the user types in the panel apart from this command's input, until `stepBack`. */
  async borrowKeyboard() {
    borrowed.add(this.id);
    if (!(await this.page('borrowKeyboard'))) borrowed.delete(this.id);
  }

  /** Gives the user the panel back, even after the command was ended. */
  stepBack() {
    borrowed.delete(this.id);
    return callPage(this.id, null, 'stepBack', []).catch(() => {});
  }
}
