// What a player does and sees on the page, in any browser's tab.

import assert from "node:assert/strict";
import { serve } from "../serve.js";
import { eventually } from "./browser.js";

/** The built page, on a server whose `gate` a test may replace, to hold back or refuse files. */
export async function serveSite() {
  const site = { gate: () => {} };
  const { server, url } = await serve(0, (path) => site.gate(path));
  const close = () => server.close().closeAllConnections();
  const refuse = (ending) => {
    site.gate = (path) => assert.ok(!ending || !path.endsWith(ending));
  };
  return Object.assign(site, { url, close, refuse });
}

export const square = (name) => `[role="gridcell"][aria-label^="${name},"] > .square`;

export class Player {
  constructor(tab, url) {
    Object.assign(this, { tab, url });
  }

  /** As on a first visit, unless `remember` is set. */
  async open(settings, { remember = false } = {}) {
    if (this.hasVisited && !remember) {
      await this.tab.run(() => {
        localStorage.clear();
        Storage.prototype.setItem = () => {}; // A late reply must not save the game again.
      });
    }
    this.hasVisited = true;
    await this.tab.go(`${this.url}?${new URLSearchParams(settings)}`);
    await this.ready();
  }

  async reload() {
    await this.tab.reload();
    await this.ready();
  }

  ready() {
    return this.sees("body.ready:not(.loading)");
  }

  texts(selector) {
    const read = (selector) =>
      [...document.querySelectorAll(selector)].map((it) =>
        it.matches("select, input, textarea") ? it.value : it.textContent,
      );
    return this.tab.run(read, selector);
  }

  async text(selector) {
    return (await this.texts(selector))[0];
  }

  moves() {
    return this.texts("#moves span");
  }

  sees(selector, pattern = /(?:)/) {
    return eventually(async () => assert.match(await this.text(selector), pattern));
  }

  seesPlies(count) {
    return eventually(async () => assert.equal((await this.moves()).length, count));
  }

  box(selector) {
    return this.tab.run(
      (selector) => document.querySelector(selector).getBoundingClientRect().toJSON(),
      selector,
    );
  }

  async middle(selector) {
    await this.tab.run(
      (selector) => document.querySelector(selector).scrollIntoView({ block: "nearest" }),
      selector,
    );
    const { x, y, width, height } = await this.box(selector);
    return [x + width / 2, y + height / 2];
  }

  async press(selector) {
    await this.tab.click(await this.middle(selector));
  }

  async click(...names) {
    for (const name of names) await this.press(square(name));
  }

  async drag(from, to) {
    await this.tab.drag(await this.middle(square(from)), await this.middle(square(to)));
  }

  /** The browser draws a menu's list outside the page, so a script makes the choice. */
  set(selector, value) {
    const choose = ([selector, value]) => {
      const control = Object.assign(document.querySelector(selector), { value });
      for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
    };
    return this.tab.run(choose, [selector, value]);
  }

  async load(text) {
    await this.set("#position", text);
    await this.press("#load");
    await this.ready();
  }

  drop(name, bytes) {
    const drop = ([name, base64]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))], name));
      const event = Object.assign(new Event("drop"), { dataTransfer });
      window.dispatchEvent(event);
    };
    return this.tab.run(drop, [name, Buffer.from(bytes).toString("base64")]);
  }

  /** What a screen reader would say of the element that has the keyboard's focus. */
  focused() {
    return this.tab.run(
      () => document.activeElement.getAttribute("aria-label") ?? document.activeElement.textContent,
    );
  }
}
