// Draws every .canvas. The report inlines this file, so it imports nothing.
const NARROWEST = 640; // below this a figure with many boxes or groups scrolls sideways, as the tables do
const MOST_GROUPS = 8;
const LONGEST_TAP = 8; // pixels; a finger that moves farther is swiping

function saveAs(format, icon) {
  return {
    name: format,
    title: `Save as ${format.toUpperCase()}`,
    icon,
    click: (plot) => Plotly.downloadImage(plot, { format, filename: "lexpair", scale: format === "png" ? 3 : 1 }),
  };
}

function loadPlotly() {
  return new Promise((resolve, reject) => {
    if (window.Plotly) return resolve();
    const src = new URL("plotly.min.js", import.meta.url);
    const script = Object.assign(document.createElement("script"), { src, onload: resolve, onerror: reject });
    document.head.append(script);
  });
}

async function figureOf(canvas) {
  if (canvas.dataset.figure) return JSON.parse(canvas.dataset.figure);
  const response = await fetch(canvas.dataset.source);
  if (!response.ok) throw new Error((await response.json()).detail);
  return response.json();
}

const isCrowded = (traces) =>
  traces.some((trace) => trace.type === "box" || (trace.legendgroup && trace.x.length > MOST_GROUPS));

async function draw(canvas, ready) {
  try {
    const [{ data, layout }] = await Promise.all([figureOf(canvas), ready]);
    const narrow = canvas.clientWidth < NARROWEST;
    const scrolls = narrow && isCrowded(data);
    if (scrolls) {
      layout.width = NARROWEST;
      canvas.tabIndex = 0;
    }
    // A swipe scrolls, and does not zoom.
    if (narrow || matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
    canvas.replaceChildren();
    canvas.style.height = `${layout.height + 2}px`;
    await Plotly.newPlot(canvas, data, layout, {
      responsive: !scrolls,
      displaylogo: false,
      showSendToCloud: false, // that button would upload the data
      modeBarButtons: [[saveAs("svg", Plotly.Icons.disk), saveAs("png", Plotly.Icons.camera), "resetScale2d"]],
    });
    if (canvas.dataset.link) makeClickable(canvas);
  } catch (error) {
    const message = `The figure could not be drawn. ${error.message ?? "Reload the page."}`;
    canvas.replaceChildren(Object.assign(document.createElement("p"), { textContent: message }));
  }
}

// Plotly takes the end of any touch for a click. This gives a function that tells whether the last touch was a swipe.
function watchSwipes(canvas) {
  let start;
  let swiped = false;
  const options = { capture: true, passive: true };
  const began = (event) => {
    start = event;
    swiped = false;
  };
  const moved = ({ changedTouches: [finger] }) => {
    swiped ||= Math.hypot(finger.screenX - start.screenX, finger.screenY - start.screenY) > LONGEST_TAP;
  };
  canvas.addEventListener("pointerdown", began, options);
  canvas.addEventListener("touchmove", moved, options);
  canvas.addEventListener("touchend", moved, options);
  canvas.addEventListener("pointercancel", () => (swiped = true), options); // the browser has begun to scroll
  return () => swiped;
}

function makeClickable(canvas) {
  const wasSwipe = watchSwipes(canvas);
  canvas.on("plotly_hover", () => canvas.classList.add("pointing"));
  canvas.on("plotly_unhover", () => canvas.classList.remove("pointing"));
  canvas.on("plotly_click", ({ points: [point] }) => {
    if (!point.customdata || wasSwipe()) return;
    const address = new URL(canvas.dataset.link, location.href);
    for (const [name, value] of Object.entries(point.customdata)) address.searchParams.set(name, value);
    location.assign(address);
  });
}

const canvases = document.querySelectorAll(".canvas");
if (canvases.length) {
  const ready = loadPlotly();
  for (const canvas of canvases) draw(canvas, ready);
}
