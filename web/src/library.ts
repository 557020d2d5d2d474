// The first screen: the demo, a way to open a game, and the games opened before.

import type { Card } from "./database";
import { button, h, iconButton, picture, pixels } from "./dom";
import { picker } from "./files";
import { translate } from "./notes";
import { choice, notice } from "./panels/more";
import { language, say } from "./words";

const PAW = [0x24, 0x24, 0x81, 0x99, 0x3c, 0x7e, 0x7e, 0x24];

interface LibraryActions {
  playDemo: () => unknown;
  open: (file: File) => unknown;
  resume: (id: string) => unknown;
  forget: (id: string) => unknown;
  redraw: () => unknown;
}

export const dateOf = (date: number): string =>
  new Date(date).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });

function card({ id, name, room, png, date }: Card, actions: LibraryActions): HTMLElement {
  return h(
    "li",
    { class: "card" },
    picture(png, { alt: "" }),
    h(
      "div",
      {},
      h("h3", { id: `game-${id}` }, name),
      h("p", {}, room && translate(room), room && h("br"), dateOf(date)),
      button({ class: "primary", "aria-describedby": `game-${id}` }, () => actions.resume(id), say("continue")),
    ),
    iconButton("close", say("remove", name), () => actions.forget(id)),
  );
}

export function library(cards: Card[], actions: LibraryActions, message: HTMLElement): HTMLElement {
  return h(
    "main",
    { class: "library" },
    h(
      "section",
      { class: "welcome" },
      h("h1", {}, pixels([PAW], { class: "paw" }), "pawprint"),
      h("p", { class: "tagline" }, say("tagline")),
      h(
        "div",
        { class: "starts" },
        button({ class: "primary" }, actions.playDemo, say("playDemo")),
        picker(say("openGame"), actions.open),
      ),
      h("p", { class: "faint" }, say("dropHere")),
      message,
    ),
    cards.length > 0 &&
      h(
        "section",
        {},
        h("h2", {}, say("library")),
        h("ul", { class: "cards" }, ...cards.map((it) => card(it, actions))),
      ),
    h("div", { class: "small-print" }, choice("language", ["en", "es"], actions.redraw), notice()),
  );
}
