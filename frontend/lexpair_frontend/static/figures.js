// Draws every .canvas. The report inlines this file, so it imports nothing.
const NARROW = 560; // pixels; below this a figure is laid out again, so that it fits with its axes
const NARROW_FONT = 10;
const LETTER_WIDTH = 6; // pixels on average, in the titles of a narrow figure
const LONGEST_LABEL = 24; // letters
const MOST_GROUPS = 6; // that stand side by side in a narrow figure
const GROUP_HEIGHT = 30;
const MARGINS = 110; // the height that the legend and the horizontal axis take
const FRAME = 26; // the height of the canvas's borders and of the toolbar's strip
const LONGEST_TAP = 8; // pixels; a finger that moves farther is swiping

function saveAs(format, icon) {
  return {
    name: format,
    title: `Save as ${format.toUpperCase()}`,
    icon,
    click: (drawn) => {
      const filename = `${document.title.split(" · ")[0]} ${drawn.ariaLabel}`;
      return Plotly.downloadImage(drawn, { format, filename, scale: format === "png" ? 3 : 1 });
    },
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

// Breaks a label into lines, at its spaces where it can. An entity such as &amp; counts as one letter.
function wrapped(text, letters) {
  const letter = "(?:&\\w+;|.)";
  const line = new RegExp(`${letter}{1,${letters}}(?= |$)|${letter}{1,${letters}}`, "gu");
  return (String(text).match(line) ?? []).map((one) => one.trim()).join("<br>");
}

const groupsOn = (letter, traces) => [...new Set(traces.flatMap((trace) => trace[letter]))];

function swapAxes(part, ...names) {
  for (const x of names) {
    const y = x.replace("x", "y");
    [part[x], part[y]] = [part[y], part[x]];
    for (const name of [x, y]) if (part[name] === undefined) delete part[name];
  }
}

// Groups that cannot stand side by side get a row each, and the figure grows downwards.
function turn({ data, layout }) {
  layout.height = MARGINS + GROUP_HEIGHT * groupsOn("x", data).length;
  for (const trace of data) {
    swapAxes(trace, "x", "error_x");
    trace.orientation = "h";
  }
  for (const shape of layout.shapes ?? []) swapAxes(shape, "xref", "x0", "x1");
  swapAxes(layout, "xaxis");
  layout.yaxis.autorange = "reversed";
}

function narrow({ data, layout }) {
  if (layout.xaxis.type === "category" && groupsOn("x", data).length > MOST_GROUPS) turn({ data, layout });
  layout.font.size = NARROW_FONT;
  layout.margin = { ...layout.margin, l: 8, r: 12 }; // the axes widen these by what they need
  for (const trace of data) trace.name &&= wrapped(trace.name, LONGEST_LABEL);
  for (const note of layout.annotations ?? []) note.font = { ...note.font, size: NARROW_FONT };
  // The horizontal axis may have to share the width with the other's labels.
  for (const [letter, length] of [["x", 0.6 * layout.width], ["y", layout.height - MARGINS]]) {
    const axis = layout[`${letter}axis`];
    if (axis.type === "category") axis.tickvals = axis.ticktext = groupsOn(letter, data);
    axis.ticktext &&= axis.ticktext.map((label) => wrapped(label, LONGEST_LABEL));
    if (axis.title?.text) {
      const letters = Math.max(LONGEST_LABEL, Math.floor(length / LETTER_WIDTH));
      axis.title = { text: wrapped(axis.title.text, letters), standoff: 6, font: { size: NARROW_FONT + 1 } };
    }
  }
  layout.xaxis.autotickangles = [0, 90];
}

// A figure that is folded away may have no width yet.
const widthOf = (canvas) => canvas.clientWidth || canvas.closest("main").clientWidth;

function plot(canvas, original) {
  const { data, layout } = structuredClone(original);
  layout.width = widthOf(canvas);
  if (layout.width < NARROW) narrow({ data, layout });
  // A swipe scrolls, and does not zoom.
  if (layout.width < NARROW || matchMedia("(pointer: coarse)").matches) layout.dragmode = false;
  canvas.style.height = `${layout.height + FRAME}px`;
  return Plotly.react(canvas, data, layout, {
    displaylogo: false,
    showSendToCloud: false, // that button would upload the data
    modeBarButtons: [[saveAs("svg", Plotly.Icons.disk), saveAs("png", Plotly.Icons.camera), "resetScale2d"]],
  });
}

async function draw(canvas, ready) {
  try {
    const [figure] = await Promise.all([figureOf(canvas), ready]);
    canvas.replaceChildren();
    await plot(canvas, figure);
    if (canvas.dataset.link) makeClickable(canvas);
    const follow = () => widthOf(canvas) !== canvas.layout.width && plot(canvas, figure);
    new ResizeObserver(() => requestAnimationFrame(follow)).observe(canvas);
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
