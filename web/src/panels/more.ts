// The settings, and the jobs besides play.

import { ask, showDialog } from "../dialogs";
import { button, h } from "../dom";
import { download } from "../files";
import { fetchPlayer, isSite } from "../host";
import type { Play } from "../play";
import { reportFrame } from "../report";
import { choose, type Setting, settings } from "../settings";
import { say, type Word } from "../words";
import type { Panel } from "./drawer";

export function choice(setting: Setting, values: Word[], onChange: () => unknown): HTMLElement {
  const option = (value: Word) => {
    const attributes = { id: `${setting}-${value}`, "aria-pressed": String(settings[setting] === value) };
    const pick = async () => {
      choose(setting, value);
      await onChange();
      // That drew the button again.
      document.getElementById(attributes.id)?.focus();
    };
    return button(attributes, pick, say(value));
  };
  const group = h("div", { class: "segments", role: "group", "aria-label": say(setting) }, ...values.map(option));
  return h("div", { class: "choice" }, h("span", {}, say(setting)), group);
}

/** Amstrad's, which must go wherever the ROMs do. */
export const notice = (): HTMLElement =>
  h("p", { class: "notice", lang: "en" }, document.getElementById("notice")?.textContent ?? "");

async function inspect({ context }: Play): Promise<void> {
  if ((await ask(say("inspect"), [h("p", {}, say("spoilers"))], [say("showReport"), say("cancel")])) !== 0) return;
  const frame = reportFrame(await context.engine.inspect());
  frame.title = say("inspect");
  showDialog(context.title, [frame], "report");
}

async function publish({ context }: Play): Promise<void> {
  const title = h("input", { type: "text", value: context.title.replace(/\.\w{3}$/, "") });
  const noSpoilers = h("input", { type: "checkbox" });
  const fields = [h("label", { class: "stacked" }, say("title"), title), h("label", {}, noSpoilers, say("noSpoilers"))];
  const answer = await ask(say("publish"), fields, [say("asPage"), say("asZip")]);
  if (answer === undefined) return;
  download(await context.engine.publish(await fetchPlayer(), title.value, !noSpoilers.checked, answer === 1));
}

export function morePanel(play: Play, command: (line: string) => void): Panel {
  const { engine, opened, title, hasSpoilers } = play.context;
  const set = (setting: Setting, ...values: Word[]) => choice(setting, values, play.applySettings.bind(play));
  const job = (name: Word, does: Word | undefined, work: () => unknown) =>
    button(
      { class: "job" },
      () => play.run(async () => await work()),
      h("b", {}, say(name)),
      does && h("small", {}, say(does)),
    );
  const transcript = () => download({ name: `${title}.txt`, bytes: new TextEncoder().encode(play.story.log.text()) });
  const changePart = async () => {
    const names = opened.parts.map((part) => part.name);
    const index = await ask(say("choosePart"), [], names);
    if (index !== undefined) command(`/part ${String(index + 1)}`);
  };
  const { isPaw } = opened;
  const element = h(
    "div",
    { class: "panel" },
    set("theme", "auto", "light", "dark"),
    isPaw && set("size", "small", "medium", "large"),
    isPaw && set("font", "reading", "game"),
    isPaw && set("timeLimits", "on", "off"),
    set("sound", "on", "off"),
    set("language", "en", "es"),
    h(
      "div",
      { class: "jobs" },
      isPaw && job("transcript", "transcriptDoes", transcript),
      isPaw && hasSpoilers && job("inspect", "inspectDoes", () => inspect(play)),
      isPaw && job("record", "recordDoes", async () => download(await engine.recording())),
      isSite && job("publish", "publishDoes", () => publish(play)),
      opened.parts.length > 0 && job("parts", undefined, changePart),
      job("restart", undefined, command.bind(undefined, "/restart")),
    ),
    notice(),
  );
  return { element };
}
