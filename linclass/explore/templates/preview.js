// Steps through a plan's beats. The server draws every frame, those of the moves too.
const link = new Link(show);
const picture = new Picture($("#picture"));
const glide = new Glide();

let timing = []; // For each beat, the seconds of its moves and of its pause.
let current = 0;
let isPlaying = false;
let timer;

function show(frame) {
  if (frame.timing) {
    if (frame.lang !== document.documentElement.dataset.lang) return location.reload();
    if (timing.length) notify(WORDS.redrawn);
    timing = frame.timing;
    document.documentElement.style.cssText = frame.colours;
    $("h1").textContent = frame.title;
    showLogo(frame.logo);
  }
  if (frame.timing || !(link.isBusy || glide.isMoving)) current = frame.beat;
  for (const [id, html] of Object.entries(frame.html)) patch($(`#${id}`), html);
  picture.draw(frame.picture);
  showPlace();
}

function showLogo(logo) {
  const [x0, x1, y0, y1] = logo?.box ?? [0, 0, 0, 0];
  const values = { x: x0, y: y0, width: x1 - x0, height: y1 - y0, href: `data:image/png;base64,${logo?.png ?? ""}` };
  for (const [name, value] of Object.entries(values)) $("image").setAttribute(name, value);
}

function showPlace() {
  const [last, row, before] = [timing.length - 1, $(`[data-beat="${current}"]`), $("#beats [aria-current]")];
  const text = WORDS.beat.replace("#1", current + 1).replace("#2", last + 1);
  controls.show({ place: current / (last || 1), text, isPlaying, canGoBack: current > 0, canGoOn: current < last });
  if (row === before) return;
  if (before) Object.assign(before, { ariaCurrent: null, tabIndex: -1 });
  Object.assign(row, { ariaCurrent: "step", tabIndex: 0 });
  if (before === document.activeElement) row.focus({ preventScroll: true });
  $("#beats").scrollTop = row.offsetTop - ($("#beats").clientHeight - row.offsetHeight) / 2;
}

function stopAt(beat) {
  glide.stop();
  clearTimeout(timer);
  isPlaying = false;
  current = Math.min(Math.max(beat, 0), timing.length - 1);
  link.send({ type: "show", beat: current, time: 1 });
}

function playBeat(beat) {
  if (beat >= timing.length) return stopAt(current);
  const [moving, hold] = timing[(current = beat)].map((seconds) => (1000 * seconds) / controls.speed);
  glide.start(0, 1, moving, (time) => link.send({ type: "show", beat, time }), () => {
    if (isPlaying) timer = setTimeout(playBeat, hold, beat + 1);
  });
}

function forward() {
  stopAt(current);
  playBeat(current + 1);
}

function togglePlay() {
  if (isPlaying) return stopAt(current);
  isPlaying = true;
  playBeat(current === timing.length - 1 ? 0 : current);
}

const controls = new Controls({
  back: () => stopAt(current - 1),
  forward,
  first: () => stopAt(0),
  last: () => stopAt(Infinity),
  toggle: togglePlay,
  seek: (place) => stopAt(Math.round(place * (timing.length - 1))),
});
$("#beats").onclick = (event) => {
  const row = event.target.closest("[data-beat]");
  if (row) stopAt(Number(row.dataset.beat));
  if (event.detail) row?.blur();
};
link.send({ type: "hello" });
