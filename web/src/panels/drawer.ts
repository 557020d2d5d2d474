// What stands beside the game, or on a phone slides over it.

import { button, h, icon, iconButton, present } from "../dom";
import type { Play } from "../play";
import { say } from "../words";
import { mapPanel } from "./map";
import { morePanel } from "./more";
import { savesPanel } from "./saves";

type Tab = "map" | "saves" | "more";

/** As in the style sheet. */
const isBeside = matchMedia("(min-width: 60rem)");

export interface Panel {
  element: HTMLElement;
  /** Called after each turn, while the panel can be seen. */
  refresh?: () => Promise<void>;
}

export class Drawer {
  private readonly element = h("aside", { class: "drawer" });
  private readonly scrim = h("div", { class: "scrim" });
  readonly elements = [this.element, this.scrim];
  private menu: HTMLElement | undefined;
  private tab: Tab;
  private panel: Panel | undefined;
  private isStale = false;
  private isRefreshing = false;

  constructor(private readonly play: Play) {
    this.tab = play.context.opened.isPaw ? "map" : "saves";
    this.scrim.addEventListener("click", this.close.bind(this));
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.close();
    });
    isBeside.onchange = () => {
      this.close();
      this.refresh();
    };
  }

  opener(): HTMLElement {
    return (this.menu = iconButton("menu", say("menu"), this.open.bind(this, undefined)));
  }

  draw(): void {
    const { opened, hasSpoilers } = this.play.context;
    const focused = this.element.contains(document.activeElement) ? document.activeElement?.id : undefined;
    const command = (line: string) => {
      this.close();
      this.play.command(line);
    };
    const action = (name: "undo" | "redo" | "hint") =>
      button({}, command.bind(this, `/${name}`), icon(name), say(name));
    const tabs: Tab[] = opened.isPaw ? ["map", "saves", "more"] : ["saves", "more"];
    const tab = (name: Tab) =>
      button({ id: `tab-${name}`, "aria-pressed": String(name === this.tab) }, this.open.bind(this, name), say(name));
    this.panel = { map: mapPanel, saves: savesPanel, more: morePanel }[this.tab](
      this.play,
      command,
      this.close.bind(this),
    );
    this.element.ariaLabel = say("menu");
    this.element.replaceChildren(
      ...present([
        h(
          "div",
          { class: "heading" },
          h("div", { class: "segments" }, ...tabs.map(tab)),
          iconButton("close", say("close"), this.close.bind(this)),
        ),
        this.panel.element,
        opened.isPaw && h("div", { class: "actions" }, action("undo"), action("redo"), hasSpoilers && action("hint")),
      ]),
    );
    if (focused) document.getElementById(focused)?.focus();
    this.refresh();
  }

  open(tab: Tab | undefined): void {
    this.tab = tab ?? this.tab;
    this.setOpen(!isBeside.matches);
    this.draw();
    if (!isBeside.matches) document.getElementById(`tab-${this.tab}`)?.focus();
  }

  /** One request at a time, so that a fast run of turns never queues behind it. */
  refresh(): void {
    const refresh = this.panel?.refresh;
    this.isStale = true;
    if (!refresh || this.isRefreshing || !(isBeside.matches || this.element.classList.contains("open"))) return;
    [this.isStale, this.isRefreshing] = [false, true];
    this.play.run(() =>
      refresh().finally(() => {
        this.isRefreshing = false;
        if (this.isStale) this.refresh();
      }),
    );
  }

  private close(): void {
    if (!this.element.classList.contains("open")) return;
    this.setOpen(false);
    this.menu?.focus();
  }

  private setOpen(isOpen: boolean): void {
    this.element.classList.toggle("open", isOpen);
    for (const other of this.element.parentElement?.querySelectorAll<HTMLElement>(":scope > :is(header, main)") ?? []) {
      other.inert = isOpen;
    }
  }
}
