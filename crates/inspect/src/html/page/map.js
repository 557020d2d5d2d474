// The map: drag or scroll to pan; a pinch, the buttons, + and -, or Ctrl and the wheel to zoom.
{
  const STEP = 1.3;
  const LARGEST = 3;
  const DRAG_PIXELS = 4;
  const chart = byId("chart");
  const svg = chart.querySelector("svg");
  const { width, height } = svg.viewBox.baseVal;
  let scale = 1;

  const fitting = () => Math.min(1, (chart.offsetWidth - 4) / width, (chart.offsetHeight - 4) / height);

  function middle(part) {
    const { x, y, width, height } = part.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  // The point (x, y) of the window stays over the same spot of the map.
  function zoom(wanted, { x, y } = middle(chart)) {
    const next = Math.max(fitting(), Math.min(LARGEST, wanted));
    const before = svg.getBoundingClientRect();
    const [across, down] = [(x - before.x) / before.width, (y - before.y) / before.height];
    scale = next;
    svg.style.width = `${width * scale}px`;
    svg.style.height = `${height * scale}px`;
    const after = svg.getBoundingClientRect();
    chart.scrollBy(after.x + across * after.width - x, after.y + down * after.height - y);
  }

  function centre(room) {
    const [box, frame] = [room, chart].map(middle);
    chart.scrollBy(box.x - frame.x, box.y - frame.y);
  }

  byId("zoom-in").addEventListener("click", () => zoom(scale * STEP));
  byId("zoom-out").addEventListener("click", () => zoom(scale / STEP));
  byId("zoom-fit").addEventListener("click", () => zoom(0));
  let pointer;
  chart.addEventListener("mousemove", (event) => (pointer = event));
  chart.addEventListener("mouseleave", () => (pointer = undefined));
  chart.addEventListener("keydown", (event) => {
    const factor = { "+": STEP, "=": STEP, "-": 1 / STEP }[event.key];
    if (factor && !event.ctrlKey && !event.metaKey) zoom(scale * factor, pointer);
  });
  chart.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(scale * STEP ** (-event.deltaY / 100), event);
  }, { passive: false });

  function pinchOf({ touches: [one, other] }) {
    if (!other) return undefined;
    const span = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    return { x: (one.clientX + other.clientX) / 2, y: (one.clientY + other.clientY) / 2, span };
  }
  let pinch;
  chart.addEventListener("touchstart", (event) => (pinch = pinchOf(event)), { passive: true });
  chart.addEventListener("touchmove", (event) => {
    const now = pinchOf(event);
    if (now && pinch?.span) {
      if (event.cancelable) event.preventDefault();
      zoom((scale * now.span) / pinch.span, pinch);
      chart.scrollBy(pinch.x - now.x, pinch.y - now.y);
    }
    pinch = now;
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
    if (!byId("map").contains(target) || (seen && history.state)) return;
    const room = svg.contains(target) ? target : !seen && byId(chart.dataset.start);
    if (!seen) zoom(1);
    seen = true;
    scrollTo(0, 0);
    if (room) centre(room);
  }
  addEventListener("hashchange", arrive);
  addEventListener("load", arrive);
}
