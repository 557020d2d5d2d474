// The screen of a game being played: its bar, its two views, and the panels beside them.

import { type Database, MAX_SCROLLBACK } from "./database";
import { button, h, iconButton, present } from "./dom";
import { download, fromBase64, read } from "./files";
import { loadGameFont } from "./font";
import { translate } from "./notes";
import { Drawer } from "./panels/drawer";
import type { Opened, RemoteEngine, Update, View } from "./protocol";
import { Search } from "./search";
import { settings } from "./settings";
import type { Speaker } from "./sound";
import { SpectrumView } from "./spectrum/view";
import { type Entry, entryOf } from "./story/log";
import { StoryView } from "./story/view";
import { language, say } from "./words";

const TOAST_MILLISECONDS = 6000;

export interface Context {
  engine: RemoteEngine;
  database: Database;
  speaker: Speaker;
  opened: Opened;
  title: string;
  hasSpoilers: boolean;
  /** A published game has no library to go back to. */
  onLeave: (() => unknown) | undefined;
}

export class Play {
  readonly story: StoryView;
  private readonly spectrum: SpectrumView;
  private readonly drawer: Drawer;
  private readonly search: Search;
  private readonly element = h("div", { class: "play" });
  private readonly bar = h("header", { class: "bar" });
  private readonly status = h("div", { class: "status", role: "group" });
  private readonly banner = h("div", { class: "banner", role: "alert" });
  private readonly toast = h("p", { class: "toast", role: "status" });
  private view: View;
  private switching = Promise.resolve();
  private toastTimer = 0;
  private latest: Update;
  private cover = "";

  constructor(readonly context: Context) {
    const { engine, speaker, opened } = context;
    const [show, complain] = [this.show.bind(this), this.complain.bind(this)];
    this.view = opened.isPaw ? "story" : "spectrum";
    this.latest = opened.update;
    this.story = new StoryView(engine, opened.language, show, complain);
    this.spectrum = new SpectrumView(engine, speaker, show, complain);
    this.drawer = new Drawer(this);
    this.search = new Search(engine);
    const stage = h("main", {}, this.banner, this.status, this.story.element, this.spectrum.element, this.toast);
    stage.append(this.search.element);
    this.element.append(this.bar, stage, ...this.drawer.elements);
  }

  async start(parent: HTMLElement): Promise<void> {
    const { database, opened } = this.context;
    const past = await database.scrollback(opened.id, opened.isResumed ? MAX_SCROLLBACK : 0);
    this.story.restore(past);
    this.applySettings();
    this.layOut();
    parent.replaceChildren(this.element);
    this.story.log.scrollToEnd();
    // A log announces only what is added once it is in the page.
    await new Promise((done) => setTimeout(done));
    // As a rule the scrollback ends where the autosave does, but not after a restart, an ending or half a turn.
    const isToldAlready =
      past.filter((entry) => entry.passages.length > 0).at(-1)?.isSaved &&
      !opened.update.notes.some((note) => note.startsWith("The game has changed"));
    this.show(isToldAlready ? { ...opened.update, passages: [], notes: [] } : opened.update);
    this.enterView();
    this.story.playOn();
  }

  stop(): void {
    this.story.stop();
    void this.spectrum.stop();
    this.context.speaker.stop();
  }

  /** Also draws again all that has the page's words in it. */
  applySettings(): void {
    const { engine, speaker, opened, title, onLeave } = this.context;
    const tab = (view: View) =>
      button({ "aria-pressed": String(view === this.view), "data-view": view }, () => this.setView(view), say(view));
    this.bar.replaceChildren(
      ...present([
        onLeave && iconButton("back", say("back"), onLeave),
        h("h1", {}, title),
        opened.isPaw &&
          h("div", { class: "segments", role: "group", "aria-label": say("view") }, tab("story"), tab("spectrum")),
        this.drawer.opener(),
      ]),
    );
    this.status.setAttribute("aria-label", say("status"));
    this.showStatus();
    this.story.applySettings();
    this.spectrum.setLanguage(language());
    this.drawer.draw();
    speaker.isMuted = settings.sound === "off";
    if (settings.font === "game") this.run(async () => loadGameFont(await engine.font()));
  }

  /** Plays a line in whichever view is showing. */
  command(line: string): void {
    if (this.view === "story") this.story.enter(line);
    else if (!this.search.isRunning)
      this.run(async () => this.show({ ...(await this.context.engine.line(line)), typed: line }));
  }

  async importSave(file: File): Promise<void> {
    try {
      const { name, bytes } = await read(file);
      this.show(await this.context.engine.importSave(name, bytes));
    } catch (error) {
      this.complain(error);
    }
  }

  run(work: () => Promise<unknown>): void {
    work().catch(this.complain.bind(this));
  }

  complain(error: unknown): void {
    const note = error instanceof Error ? error.message : String(error);
    this.story.log.add({ passages: [], notes: [note], table: [] });
    this.showToast([note]);
  }

  showHealth(isKept: boolean): void {
    if (isKept === !this.banner.hasChildNodes()) return;
    const save = () => this.run(async () => download(await this.context.engine.exportSave()));
    this.banner.replaceChildren(...(isKept ? [] : [h("p", {}, say("notKept")), button({}, save, say("downloadGame"))]));
  }

  private setView(view: View): void {
    this.switching = this.switching
      .then(async () => {
        if (view === this.view) return;
        this.view = view;
        for (const tab of this.bar.querySelectorAll<HTMLElement>("[data-view]")) {
          tab.ariaPressed = String(tab.dataset.view === view);
        }
        this.stop();
        await this.spectrum.stop();
        const update = await this.context.engine.setView(view);
        this.enterView();
        if (view === "story") this.story.log.scrollToEnd();
        this.show(update);
        this.story.playOn();
      })
      .catch(this.complain.bind(this));
  }

  private layOut(): void {
    const isStory = this.view === "story";
    this.story.element.hidden = this.status.hidden = !isStory;
    this.spectrum.element.hidden = isStory;
  }

  private enterView(): void {
    this.layOut();
    if (this.view === "story") this.story.start();
    else this.spectrum.start();
  }

  private show(update: Update): void {
    const { engine, database, speaker, opened, onLeave } = this.context;
    const entry: Entry | undefined = opened.isPaw ? entryOf(update) : undefined;
    const hasMoved = update.room !== this.latest.room || update.passages.some(({ kind }) => kind === "picture");
    this.latest = update;
    this.showStatus();
    this.story.show(update, entry);
    if (entry) void database.addToScrollback(opened.id, entry);
    if (this.view === "spectrum") this.showToast([...update.notes, ...update.table.map((row) => row.join(": "))]);
    else this.run(async () => speaker.play(await engine.sound()));
    for (const { name, base64 } of update.files) download({ name, bytes: fromBase64(base64) });
    if (update.startsSearch && !this.search.isRunning) this.story.send(() => this.search.run());
    if (update.showsMap) this.drawer.open("map");
    this.drawer.refresh();
    if (update.hasQuit) onLeave?.();
    else if (onLeave) this.run(() => this.keepCard(hasMoved));
  }

  private async keepCard(hasMoved: boolean): Promise<void> {
    const { engine, database, opened, title } = this.context;
    if (hasMoved || !this.cover) this.cover = await engine.cover();
    await database.keepCard({ id: opened.id, name: title, room: this.latest.room, png: this.cover, date: Date.now() });
  }

  private showStatus(): void {
    this.status.replaceChildren(...this.latest.status.map((field) => h("span", {}, translate(field))));
  }

  /** For notes that the story would show, while it is out of sight. */
  private showToast(notes: string[]): void {
    if (notes.length === 0 || this.view === "story") return;
    this.toast.textContent = notes.map(translate).join("\n");
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => (this.toast.textContent = ""), TOAST_MILLISECONDS + 500 * notes.length);
  }
}
