// Draws the server's frames, and turns the controls into events.
const link = new Link(show);
const panels = $$("[data-panel]").map((svg) => new Panel(svg, send));
const files = new Files(send);
const glide = new Glide();
const LONG_RUN = 150; // Beyond so many steps the slider is logarithmic, as the chart is.

let run = { step: 0, last: 0 };
let isPlaying = false;
let timer, refreshTimer;

function send(event) {
  if (!["hover", "light", "size", "zoom", "theme"].includes(event.type)) pause();
  link.send(event);
}

function show(frame) {
  const root = document.documentElement;
  if (frame.lang !== root.dataset.lang) return location.reload();
  if (root.dataset.theme !== String(frame.theme)) root.dataset.theme = frame.theme;
  for (const [id, html] of Object.entries(frame.html)) patch($(`#${id}`), html);
  for (const panel of panels) {
    if (frame.pictures[panel.name]) panel.draw(frame.pictures[panel.name]);
    panel.grips = frame.grips?.[panel.name] ?? panel.grips;
    if (frame.cursor) panel.svg.style.cursor = frame.cursor;
  }
  $("main").classList.toggle("no-weights", !frame.hasWeights);
  $("main").classList.toggle("no-steps", !frame.hasSteps);
  $("main").classList.toggle("fixed", !frame.isFlat);
  $("#undo").ariaDisabled = !frame.canUndo;
  $("#redo").ariaDisabled = !frame.canRedo;
  if ($("#method").value !== frame.method && !link.isBusy) $("#method").value = frame.method;
  setText($("#changed"), frame.given ? String(frame.given) : "");
  if (frame.notice) {
    notify(frame.notice);
    $$("#fields [name], #samples input").forEach(resetField);
  }
  if (frame.html.samples) showLitRow();
  files.show(frame);
  clearTimeout(refreshTimer);
  if (frame.isHurried) refreshTimer = setTimeout(() => link.send({ type: "refresh" }), 70);
  run = { ...frame, step: link.isBusy || isPlaying ? Math.min(run.step, frame.last) : frame.step };
  showControls();
}

// Only the table scrolls, and not under the pointer.
function showLitRow() {
  const [table, row] = [$("#samples"), $("#samples [aria-current]")];
  if (!row || row.dataset.sample === table.dataset.lit || table.matches(":hover, :focus-within")) return;
  table.dataset.lit = row.dataset.sample;
  const top = row.offsetTop - table.scrollTop;
  if (top < 2 * row.offsetHeight || top > table.clientHeight - 3 * row.offsetHeight) table.scrollTop = row.offsetTop - table.clientHeight / 2;
}

// Stepping and playing

function showControls() {
  const { step, last, isWhole } = run;
  const count = (number) => number.toLocaleString("en");
  const text = last ? WORDS.step.replace("#1", count(step)).replace("#2", count(last) + (isWhole ? "" : "…")) : run.hasSteps ? "" : WORDS.noSteps;
  const place = last > LONG_RUN ? Math.log1p(step) / Math.log1p(last) : step / (last || 1);
  controls.show({ place, text, isPlaying, canGoBack: step > 0, canGoOn: step < last, canPlay: last > 0 });
  $("#seek").disabled = !last;
  $("#result").ariaDisabled = run.isResult;
}

function goTo(step, milliseconds = 0, onEnd = undefined) {
  const to = Math.min(Math.max(step, 0), run.last);
  glide.start(milliseconds ? run.step : to, to, milliseconds / controls.speed, (at) => link.send({ type: "step", to: at }), onEnd);
  run.step = to;
}

function pause() {
  if (glide.isMoving) link.send({ type: "step", to: run.step });
  glide.stop();
  clearTimeout(timer);
  isPlaying = false;
}

function step(way, event) {
  pause();
  if (way > 0 && run.step === run.last) link.send({ type: "result" });
  else goTo(run.step + way, event?.repeat ? 0 : 400);
}

// The first steps swing into place. Later ones come in growing strides, and at most three a second, so nothing flickers.
function play() {
  if (run.step >= run.last) return send({ type: "result" });
  const stride = Math.max(1, Math.floor(run.step / 20));
  goTo(run.step + stride, stride > 1 ? 0 : 450, () => (timer = setTimeout(play, Math.max(340, 450 / controls.speed))));
}

function togglePlay() {
  const wasPlaying = isPlaying;
  pause();
  isPlaying = !wasPlaying && run.last > 0;
  if (isPlaying && (run.isResult || run.step === run.last)) goTo(0, 0, () => (timer = setTimeout(play, 700)));
  else if (isPlaying) play();
  showControls();
}

function jump(to) {
  pause();
  goTo(to);
}

const controls = new Controls({
  back: (event) => step(-1, event),
  forward: (event) => step(1, event),
  first: () => jump(0),
  last: () => send({ type: "result" }),
  toggle: togglePlay,
  seek: (place) => jump(Math.round(run.last > LONG_RUN ? Math.expm1(place * Math.log1p(run.last)) : place * run.last)),
});
$("#result").onclick = () => send({ type: "result" });

// The other controls

const sampleOf = (element) => Number(element.closest("[data-sample]")?.dataset.sample ?? NaN);

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  if (button?.dataset.send) send(JSON.parse(button.dataset.send));
  if (button?.dataset.tool) send({ type: "use", tool: button.dataset.tool, sample: sampleOf(button) });
  if (button?.id === "begin") $("#toolbar").scrollIntoView({ block: "nearest" });
  // After a click with the mouse, the space bar should go forward and not press that button again.
  if (event.detail && !button?.closest("dialog")) button?.blur();
});

document.addEventListener("change", ({ target }) => {
  const value = target.type === "checkbox" ? (target.checked ? "yes" : "") : target.value;
  if (target.dataset.send) send({ ...JSON.parse(target.dataset.send), value });
  if (target.dataset.feature) send({ type: "cell", sample: sampleOf(target), feature: Number(target.dataset.feature), value });
});

// An arrow in a menu that was used with the mouse should step the run, and not choose the next entry.
let isKeyboard = false;
document.addEventListener("pointerdown", () => (isKeyboard = false));
$("header").addEventListener("change", ({ target }) => isKeyboard || target.blur());

document.addEventListener("keydown", (event) => {
  isKeyboard = true;
  const key = event.key.toLowerCase();
  const isTyping = event.target.matches("input") && event.target.value !== event.target.defaultValue && event.target.type === "text";
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || isTyping || event.target.closest("dialog")) return;
  event.preventDefault();
  send({ type: key === "z" && !event.shiftKey ? "undo" : "redo" });
});

const light = ({ target }) => target.closest("[data-sample]") && send({ type: "light", sample: sampleOf(target) });
$("#samples").onpointerover = light;
$("#samples").addEventListener("focusin", light);
$("#samples").onpointerleave = ({ pointerType }) => pointerType === "mouse" && send({ type: "light", sample: null });

function showOptions(isShown) {
  $("#options").hidden = !isShown;
  $("#show-options").ariaExpanded = sessionStorage.options = isShown;
}
$("#show-options").onclick = () => showOptions($("#options").hidden);
showOptions(sessionStorage.options === "true");

const sizes = new ResizeObserver(() => {
  const seen = panels.filter(({ size }) => size[0] > 0);
  send({ type: "size", frames: Object.fromEntries(seen.map(({ name, size }) => [name, size])) });
});
for (const { svg } of panels) sizes.observe(svg.parentElement);
