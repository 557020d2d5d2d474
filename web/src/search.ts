// The search for a hint. The worker runs it a slice at a time, so that it can be cancelled between two.

import { button, h } from "./dom";
import type { RemoteEngine, Update } from "./protocol";
import { say } from "./words";

export class Search {
  readonly element = h("div", { class: "search", role: "status" });
  isRunning = false;

  constructor(private readonly engine: RemoteEngine) {}

  /** Gives the answer to the line that started the search. */
  async run(): Promise<Update> {
    const controller = new AbortController();
    const { signal } = controller;
    const cancel = () => {
      controller.abort();
      this.element.replaceChildren();
    };
    this.isRunning = true;
    const onKey = (event: KeyboardEvent) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      cancel();
    };
    addEventListener("keydown", onKey, { signal, capture: true });
    const control = button({}, cancel, say("cancel"));
    // A phone's keyboard goes away if the box loses the focus.
    control.addEventListener("mousedown", (event) => {
      event.preventDefault();
    });
    this.element.append(h("p", {}, say("searching")), control);
    try {
      while (!signal.aborted && !(await this.engine.searchOn()));
      return await this.engine.endSearch(signal.aborted);
    } finally {
      cancel();
      this.isRunning = false;
    }
  }
}
