// The game's font: paints each text as the game prints it, when it comes near the screen.
// A text's `data-runs` holds its layout, and the specimens hold the shapes.
{
  const CELL = 8;
  const COLUMNS = 32;
  const MARGIN = 4;
  const ZOOM = 2;
  const FIRST_GRAPHIC = 128;
  const button = byId("game-font");
  const palette = button.dataset.palette.split(" ");
  const shapes = new Map();

  function shape(font, code) {
    const id = code < FIRST_GRAPHIC ? `glyph-${font}-${code}` : `graphic-${code}`;
    if (!shapes.has(id)) shapes.set(id, new Path2D(byId(id)?.getAttribute("d") ?? ""));
    return shapes.get(id);
  }

  function paint(text) {
    const runs = JSON.parse(text.dataset.runs);
    const canvas = document.createElement("canvas");
    const rows = 1 + Math.max(...runs.map(([row]) => row));
    canvas.width = (COLUMNS * CELL + 2 * MARGIN) * ZOOM;
    canvas.height = (rows * CELL + 2 * MARGIN) * ZOOM;
    const pen = canvas.getContext("2d");
    pen.fillStyle = palette[button.dataset.paper];
    pen.fillRect(0, 0, canvas.width, canvas.height);
    for (const [row, column, font, ink, paper, codes] of runs) {
      pen.setTransform(ZOOM, 0, 0, ZOOM, (MARGIN + column * CELL) * ZOOM, (MARGIN + row * CELL) * ZOOM);
      pen.fillStyle = palette[paper];
      pen.fillRect(0, 0, codes.length * CELL, CELL);
      pen.fillStyle = palette[ink];
      for (const code of codes) {
        pen.fill(shape(font, code.charCodeAt(0) % 256));
        pen.translate(CELL, 0);
      }
    }
    text.append(canvas);
  }

  function paintRow(row) {
    watcher.unobserve(row);
    row.querySelectorAll("[data-runs]:not(:has(canvas))").forEach(paint);
  }

  // Rows are watched, since what is inside a row off the screen has no place yet.
  const watcher = new IntersectionObserver((changes) => {
    for (const change of changes) if (change.isIntersecting) paintRow(change.target);
  }, { rootMargin: "100%" });

  beforeEachJump((row) => button.ariaPressed === "true" && paintRow(row));

  // Texts change their height, so the row being read is painted at once and kept in its place.
  button.addEventListener("click", () => {
    const rows = Array.from(document.querySelectorAll("[data-runs]"), (text) => text.closest(".row, .panel"));
    const top = (row) => row.getBoundingClientRect().top;
    const first = rows.findIndex((row) => top(row) > 0);
    const before = first >= 0 && top(rows[first]);
    const isOn = document.body.classList.toggle("game-font");
    button.ariaPressed = isOn;
    watcher.disconnect();
    if (isOn) rows.forEach((row) => watcher.observe(row));
    if (first < 0) return;
    if (isOn) rows.slice(Math.max(0, first - 1), first + 2).forEach(paintRow);
    scrollBy(0, top(rows[first]) - before);
  });
}
