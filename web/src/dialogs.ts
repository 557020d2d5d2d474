// Questions that cover the page.

import { button, type Child, h, iconButton } from "./dom";
import { say } from "./words";

/** Shows a dialog, which removes itself when closed. */
export function showDialog(title: string, body: Child[], kind = ""): HTMLDialogElement {
  const close = () => {
    dialog.close();
  };
  const heading = h("div", { class: "heading" }, h("h2", {}, title), iconButton("close", say("close"), close));
  const dialog = h("dialog", { class: kind, "aria-label": title }, heading, ...body);
  dialog.addEventListener("close", () => {
    dialog.remove();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Gives the index of the answer chosen, if one is. */
export function ask(title: string, body: Child[], answers: string[]): Promise<number | undefined> {
  return new Promise((resolve) => {
    const choose = (index: number) => () => {
      resolve(index);
      dialog.close();
    };
    const buttons = answers.map((answer, index) => button({ class: index ? "" : "primary" }, choose(index), answer));
    const dialog = showDialog(title, [...body, h("div", { class: "answers" }, ...buttons)]);
    dialog.addEventListener("close", () => {
      resolve(undefined);
    });
    (dialog.querySelector("input") ?? buttons[0])?.focus();
  });
}
