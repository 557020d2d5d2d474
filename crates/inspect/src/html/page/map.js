// The map: drag or scroll to pan; the buttons, + and -, or Ctrl and the wheel to zoom.
{
  const STEP = 1.3;
  const LARGEST = 3;
  const DRAG_PIXELS = 4;
  const chart = byId("chart");
  const svg = chart.querySelector("svg");
  const { width, height } = svg.viewBox.baseVal;
  let scale = 1;

  const fitting = () => Math.min(1, (chart.offsetWidth - 4) / width, (chart.offsetHeight - 4) / height);

  // The point (x, y) of the frame stays over the same spot of the map.
  function zoom(wanted, x = chart.clientWidth / 2, y = chart.clientHeight / 2) {
    const next = Math.max(fitting(), Math.min(LARGEST, wanted));
    const [left, top] = [chart.scrollLeft + x, chart.scrollTop + y].map((at) => (at * next) / scale);
    scale = next;
    svg.style.width = `${width * scale}px`;
    svg.style.height = `${height * scale}px`;
    chart.scrollTo(left - x, top - y);
  }

  function centre(room) {
    const [box, frame] = [room, chart].map((part) => part.getBoundingClientRect());
    chart.scrollBy(
      box.x + box.width / 2 - frame.x - frame.width / 2,
      box.y + box.height / 2 - frame.y - frame.height / 2,
    );
  }

  byId("zoom-in").addEventListener("click", () => zoom(scale * STEP));
  byId("zoom-out").addEventListener("click", () => zoom(scale / STEP));
  byId("zoom-fit").addEventListener("click", () => zoom(0));
  chart.addEventListener("keydown", (event) => {
    const factor = { "+": STEP, "=": STEP, "-": 1 / STEP }[event.key];
    if (factor && !event.ctrlKey && !event.metaKey) zoom(scale * factor);
  });
  chart.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    const frame = chart.getBoundingClientRect();
    zoom(scale * STEP ** (-event.deltaY / 100), event.x - frame.x, event.y - frame.y);
  }, { passive: false });

  let dragged = 0;
  chart.addEventListener("pointerdown", () => (dragged = 0));
  chart.addEventListener("dragstart", (event) => event.preventDefault());
  svg.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "mouse" || event.buttons !== 1) return;
    dragged += Math.hypot(event.movementX, event.movementY);
    // Once captured, the pointer clicks no room when it is let go.
    if (dragged > DRAG_PIXELS) svg.setPointerCapture(event.pointerId);
    chart.scrollBy(-event.movementX, -event.movementY);
  });

  // The map has no size until its section shows.
  let seen = false;
  function arrive() {
    const target = byId(location.hash.slice(1));
    if (!byId("map").contains(target)) return;
    const room = svg.contains(target) ? target : !seen && byId(chart.dataset.start);
    if (!seen) zoom(1);
    seen = true;
    scrollTo(0, 0);
    if (room) centre(room);
  }
  addEventListener("hashchange", arrive);
  addEventListener("load", arrive);
}
