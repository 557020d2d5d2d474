// Saves, each with its picture, room and date; they come and go as the command line's files.

import { button, h, iconButton, picture } from "../dom";
import { download, picker } from "../files";
import { dateOf } from "../library";
import { translate } from "../notes";
import type { Play } from "../play";
import type { Save } from "../protocol";
import { say } from "../words";
import type { Panel } from "./drawer";

export function savesPanel(play: Play, command: (line: string) => void, close: () => void): Panel {
  const { engine } = play.context;
  const name = h("input", { type: "text", "aria-label": say("saveName"), placeholder: say("saveName"), maxlength: 60 });
  const form = h("form", { class: "field" }, name, h("button", { class: "primary" }, say("save")));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    play.command(`/save ${name.value}`.trim());
    name.value = "";
  });

  function row({ name, date, room, turn, png, tape }: Save): HTMLElement {
    const place = [room && translate(room), turn !== undefined && say("turn", String(turn))].filter(Boolean).join(", ");
    const about = tape ? say("position") : png ? place : say("damaged");
    const words = h("span", {}, h("b", {}, name), h("small", {}, about), h("small", {}, dateOf(date)));
    const restore = command.bind(undefined, `/restore ${name}`);
    const get = () =>
      play.run(async () => download(await (tape ? engine.exportPosition(tape) : engine.exportSave(name))));
    return h(
      "li",
      {},
      png ? button({ title: say("restore", name) }, restore, picture(png, { alt: say("restore", "") }), words) : words,
      iconButton("download", say("download", name), get),
    );
  }

  const list = h("ul", { class: "saves" });
  async function refresh(): Promise<void> {
    const saves = (await engine.saves()).sort((a, b) => b.date - a.date);
    const focused = [...list.querySelectorAll("button")].findIndex((it) => it === document.activeElement);
    list.replaceChildren(...(saves.length > 0 ? saves.map(row) : [h("li", { class: "faint" }, say("noSaves"))]));
    list.querySelectorAll("button")[focused]?.focus();
  }
  const open = picker(say("openSave"), (file) => {
    close();
    return play.importSave(file);
  });
  return { element: h("div", { class: "panel" }, form, list, open), refresh };
}
