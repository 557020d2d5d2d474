// The map so far, where a tap walks to a room; what the player carries; and what is here.

import { button, h, present, svg } from "../dom";
import { translate } from "../notes";
import type { Play } from "../play";
import type { Surroundings } from "../protocol";
import { say, type Word } from "../words";
import type { Panel } from "./drawer";

type Room = Surroundings["rooms"][number];

/** In pixels: a room's box, and the distance from one to the next. */
const BOX = { x: 92, y: 52 };
const PITCH = { x: 112, y: 76 };
const STEPS: Record<string, [number, number] | undefined> = {
  north: [0, -1],
  south: [0, 1],
  east: [1, 0],
  west: [-1, 0],
  northeast: [1, -1],
  northwest: [-1, -1],
  southeast: [1, 1],
  southwest: [-1, 1],
};
const STUB = 9;

const centre = ({ column, row }: Room) => ({ x: (column + 0.5) * PITCH.x, y: (row + 0.5) * PITCH.y });
const px = (length: number) => `${String(length)}px`;

function lines({ rooms, ways }: Surroundings): SVGElement[] {
  const taken = ways.flatMap(({ from, to, direction }) => {
    const [start, end] = [rooms[from], rooms[to]].map((room) => room && centre(room));
    const kind = direction && STEPS[direction] ? undefined : "other";
    return start && end ? [svg("line", { x1: start.x, y1: start.y, x2: end.x, y2: end.y, class: kind })] : [];
  });
  const stubs = rooms.flatMap((room) =>
    room.untaken.flatMap((direction) => {
      const [{ x, y }, step] = [centre(room), STEPS[direction]];
      if (!step) return [];
      const [x1, y1] = [x + step[0] * (BOX.x / 2 - 3), y + step[1] * (BOX.y / 2 - 3)];
      return [svg("line", { x1, y1, x2: x1 + step[0] * STUB, y2: y1 + step[1] * STUB, class: "untaken" })];
    }),
  );
  return [...taken, ...stubs];
}

function draw(map: Surroundings, command: (line: string) => void): HTMLElement {
  const box = (room: Room, index: number) => {
    const name = translate(room.name);
    const title = [name, ...room.objects].join("\n");
    const attributes = { id: `room-${String(index)}`, title, "aria-label": say("walkTo", name) };
    const element = button(
      { ...attributes, "aria-current": index === map.here && "location" },
      command.bind(undefined, `/go ${String(index + 1)}`),
      h("span", {}, name),
    );
    element.classList.toggle("has-objects", room.objects.length > 0);
    const { x, y } = centre(room);
    Object.assign(element.style, {
      left: px(x - BOX.x / 2),
      top: px(y - BOX.y / 2),
      width: px(BOX.x),
      height: px(BOX.y),
    });
    return element;
  };
  const width = (1 + Math.max(...map.rooms.map((room) => room.column))) * PITCH.x;
  const height = (1 + Math.max(...map.rooms.map((room) => room.row))) * PITCH.y;
  const drawing = svg("svg", { width, height, "aria-hidden": "true" }, ...lines(map));
  return h("div", { class: "sheet" }, drawing, ...map.rooms.map(box));
}

function list(title: Word, items: string[]): HTMLElement {
  const shown =
    items.length > 0 ? items.map((item) => h("li", {}, item)) : [h("li", { class: "none" }, say("nothing"))];
  return h("section", {}, h("h2", {}, say(title)), h("ul", { class: "things" }, ...shown));
}

export function mapPanel(play: Play, command: (line: string) => void): Panel {
  const frame = h("div", { class: "map", role: "group", "aria-label": say("map") });
  const lists = h("div");
  let drawn = "";

  async function refresh(): Promise<void> {
    const map = await play.context.engine.surroundings();
    const text = JSON.stringify(map);
    if (text === drawn) return;
    drawn = text;
    const focused = frame.contains(document.activeElement) ? document.activeElement?.id : undefined;
    frame.replaceChildren(map.rooms.length > 0 ? draw(map, command) : h("p", { class: "faint" }, say("noMap")));
    if (focused) document.getElementById(focused)?.focus();
    const here = map.rooms[map.here ?? -1];
    if (here) frame.scrollTo(centre(here).x - frame.clientWidth / 2, centre(here).y - frame.clientHeight / 2);
    const untaken = here?.untaken.map((way) => say(way as Word)) ?? [];
    const all = [
      list("carried", map.carried),
      here && list("here", here.objects),
      untaken.length > 0 && list("untaken", untaken),
    ];
    lists.replaceChildren(...present(all));
  }
  return {
    element: h("div", { class: "panel", tabindex: 0, role: "group", "aria-labelledby": "tab-map" }, frame, lists),
    refresh,
  };
}
