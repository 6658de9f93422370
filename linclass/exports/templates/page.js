// The player knows times and words, and nothing about classifiers. The table's rows are its list of beats and steps.
const [video, player, chapter] = ["video", "#player", "#chapter"].map((name) => $(name));
const place = (row) => ({ row, step: JSON.parse(row.dataset.step), answers: JSON.parse(row.dataset.answers) });
const beats = $$("tr[data-start]").map((row, index) => ({
  ...place(row),
  start: Number(row.dataset.start),
  pause: Number(row.dataset.pause),
  passed: $$(`tr[data-beat="${index}"]`).map(place),
  question: $(`#quiz-${index}`) && new Question($(`#quiz-${index}`), { onAnswer: showAnswers, onward }),
}));
const questions = beats.map(({ question }) => question).filter(Boolean);
const last = beats.length - 1;
const pictures = $$("#still svg").map((svg) => new Picture(svg));
const MEMORY = `linclass ${document.body.dataset.identity}`;
// Browsers round times, so a seek to the very start of a beat might show the frame before it.
const NUDGE = 0.002;

let current = 0;
let passed = null; // The step of the current beat's time-lapse that shows in place of the film.
let playsOn = false; // Whether the film runs on past the pauses.
let retries = false; // Whether an answer leads straight to the next open question.
let drawn, finishing;

function load() {
  const parts = $$(".film").map((chunk) => {
    const text = atob(chunk.textContent);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    chunk.remove();
    return new Blob([bytes]);
  });
  video.src = URL.createObjectURL(new Blob(parts, { type: "video/mp4" }));
}

// Moving through the film

const isAtPause = () => video.currentTime >= beats[current].pause - NUDGE;
const isOpen = (index) => Boolean(beats[index].question) && !beats[index].question.isAnswered;
const isAsking = () => isOpen(current) && isAtPause();
// The open question that a beat or a step would give away.
const spoiled = (stop) => stop.answers.find(isOpen);

function run() {
  video.play().catch(() => {}); // A pause that comes before playing has begun rejects the promise.
}

function playBeat(index) {
  if (spoiled(beats[index]) !== undefined) return stopAt(index);
  video.currentTime = beats[index].start + NUDGE;
  select(index);
  run();
}

function stopAt(index, time = beats[index].pause, step = null) {
  const question = spoiled(step ?? beats[index]);
  if (question !== undefined) return stopAt(question);
  playsOn = false;
  video.pause();
  video.currentTime = time;
  select(index, step);
}

const stopAtStep = (index, step) => stopAt(index, beats[index].pause, step);

function forward(event) {
  // A clicker has no other key, so PageDown shows the answer.
  if (isAsking() && event?.key === "PageDown" && !event.repeat) return beats[current].question.answer(SHOWN);
  if (isAsking()) return beats[current].question.element.focus();
  playsOn = false;
  const next = passed && beats[current].passed[beats[current].passed.indexOf(passed) + 1];
  if (next) stopAtStep(current, next);
  else if (video.paused && !isAtPause()) run();
  else if (current === last && isAtPause()) finish();
  else if (isOpen(current) || current === last) stopAt(current);
  else playBeat(current + 1);
}

function back() {
  const earlier = passed && beats[current].passed[beats[current].passed.indexOf(passed) - 1];
  if (earlier) stopAtStep(current, earlier);
  else stopAt(Math.max(current - 1, 0));
}

// To the nearest place that shows another step of the run, be it a beat or a step inside a time-lapse.
function byStep(way) {
  const stops = beats.flatMap((beat, index) => (beat.passed.length ? beat.passed : [null]).map((step) => ({ index, step })));
  const numberOf = ({ index, step }) => (step ?? beats[index]).step;
  const here = stops.findLastIndex(({ index, step }) => index === current && (!passed || step === passed));
  const ahead = way > 0 ? stops.slice(here + 1) : stops.slice(0, here).reverse();
  const found = ahead.find((stop) => ![null, numberOf(stops[here])].includes(numberOf(stop)));
  if (found) stopAtStep(found.index, found.step);
}

function togglePlay() {
  if (!video.paused) return video.pause();
  if (isAsking()) return beats[current].question.element.focus();
  playsOn = true;
  if (isAtPause()) playBeat(current === last ? 0 : current + 1);
  else run();
}

// One beat at a time, so that a late call skips neither a pause nor a question.
function follow() {
  while (!video.paused && isAtPause()) {
    const isPast = current < last && video.currentTime >= beats[current + 1].start;
    if (current === last) {
      video.pause();
      // The last picture gets a moment before the results cover it.
      finishing = setTimeout(finish, 2500);
    } else if (!playsOn || isOpen(current)) {
      video.pause();
      if (isPast) video.currentTime = beats[current].pause;
    } else if (spoiled(beats[current + 1]) !== undefined) stopAt(current + 1);
    else if (isPast) select(current + 1);
    else break;
  }
  showTime();
}

// The quiz

function onward() {
  const next = beats.findIndex((_, index) => isOpen(index));
  if (!retries) return playsOn ? togglePlay() : forward();
  retries = next >= 0;
  if (retries) stopAt(next);
  else finish();
}

function goToQuestion(question) {
  $("#results").close();
  stopAt(beats.findIndex((beat) => beat.question === question));
}

function finish() {
  clearTimeout(finishing);
  if (questions.length) showResults(questions, goToQuestion);
}

function askAgain(some, goStraightOn) {
  for (const question of some) question.set(null);
  retries = goStraightOn;
  $("#results").close();
  if (retries) goToQuestion(some[0]);
  else stopAt(0, 0);
  showAnswers();
}

function showAnswers() {
  for (const stop of beats.flatMap((beat) => [beat, ...beat.passed])) {
    stop.row.classList.toggle("veiled", stop.answers.some(isOpen));
  }
  if (questions.length) showScore(questions);
  showTime();
  remember();
}

// The reader's place and answers outlive the tab, where the browser allows it.

function remember() {
  const [time, choices] = [video.currentTime, questions.map(({ choice }) => choice)];
  try {
    localStorage.setItem(MEMORY, JSON.stringify({ current, time, step: passed?.step, choices, retries, speed: controls.speed }));
  } catch {}
}

function recall() {
  let kept = { current: 0, time: 0, choices: [], retries: false, speed: 1 };
  try {
    kept = JSON.parse(localStorage.getItem(MEMORY)) ?? kept;
  } catch {}
  kept.choices.forEach((choice, index) => questions[index].set(choice));
  retries = kept.retries;
  $("#speed").value = video.defaultPlaybackRate = video.playbackRate = kept.speed;
  stopAt(kept.current, kept.time, beats[kept.current].passed.find(({ step }) => step === kept.step) ?? null);
  showAnswers();
}

// What the page shows

function select(index, step = null) {
  const [before, now] = [(passed ?? beats[current]).row, (step ?? beats[index]).row];
  const hadFocus = before.contains(document.activeElement);
  clearTimeout(finishing);
  before.removeAttribute("aria-current");
  $("button", before).tabIndex = -1;
  [current, passed] = [index, step];
  if (now.hidden) unfold(index, true);
  now.setAttribute("aria-current", "step");
  $("button", now).tabIndex = 0;
  if (hadFocus) $("button", now).focus({ preventScroll: true });
  $("#caption").textContent = (passed ? WORDS.step.replace("#", passed.step) : "") + $("button span", now).textContent;
  $("#working").innerHTML = passed ? drawStep() : ($(`#working-${index}`)?.innerHTML ?? "");
  $("#still").hidden = !passed;
  player.classList.toggle("stepping", Boolean(passed));
  if (chapter) chapter.value = [...chapter.options].findLast((option) => option.value <= index)?.value;
  // Only the table scrolls: scrollIntoView would move the video off a small screen.
  $("#steps").scrollTo({ top: now.offsetTop - ($("#steps").clientHeight - now.offsetHeight) / 2 });
  showTime();
  remember();
}

// Returns the step's arithmetic.
function drawStep() {
  drawn ??= JSON.parse($("#passed").textContent);
  const step = drawn.beats[current][passed.step];
  pictures.forEach((picture, index) => {
    picture.svg.toggleAttribute("hidden", !step.pictures[index]);
    if (step.pictures[index]) picture.draw(step.pictures[index], drawn.paths);
  });
  return step.working;
}

function unfold(index, isUnfolded) {
  $(`button[data-beat="${index}"]`).ariaExpanded = isUnfolded;
  for (const { row } of beats[index].passed) row.hidden = !isUnfolded;
}

const clock = (time) => `${Math.floor(time / 60)}:${String(Math.floor(time % 60)).padStart(2, "0")}`;

function showTime() {
  const [time, isWaiting] = [video.currentTime, isAsking() && video.paused];
  const text = `${clock(time)} / ${clock(SECONDS)}`;
  controls.show({ place: time / SECONDS, text, isPlaying: !video.paused, canGoOn: !isWaiting, canPlay: !isWaiting });
  beats.forEach(({ question }, index) => question?.show(index === current && video.paused && isAtPause(), player));
}

// An iPhone has no full screen for part of a page, so there the player only fills the window.
function fill(isFull) {
  player.classList.toggle("full", isFull);
  $("#full").setAttribute("aria-pressed", isFull);
  if (isFull && !document.fullscreenElement) player.requestFullscreen?.().catch(() => {});
  if (!isFull && document.fullscreenElement) document.exitFullscreen();
  if (!isFull) select(current, passed);
}

const toggleFull = () => fill(!player.classList.contains("full"));

// Keys and clicks

const choose = (choice) => () => isAsking() && beats[current].question.answer(choice);
const seek = (time) => stopAt(beats.findLastIndex(({ start }) => start <= time), time);
const controls = new Controls(
  { back, forward, first: () => stopAt(0), last: () => stopAt(last), toggle: togglePlay, seek: (at) => seek(at * SECONDS) },
  { ",": () => byStep(-1), ".": () => byStep(1), f: toggleFull, escape: () => fill(false), a: choose(0), b: choose(1), c: choose(2) },
);

video.onclick = togglePlay;
$("#full").onclick = toggleFull;
$("#speed").onchange = () => (video.playbackRate = controls.speed);
if (chapter) chapter.onchange = () => stopAt(Number(chapter.value));
document.onfullscreenchange = () => fill(Boolean(document.fullscreenElement));
window.onpagehide = remember;

beats.forEach((beat, index) => {
  for (const stop of [beat, ...beat.passed]) {
    stop.row.onclick = (event) => {
      // After a click with the mouse, the space bar should go forward and not press this row again.
      if (event.detail) player.focus({ preventScroll: true });
      $("#screen").scrollIntoView({ block: "nearest" });
      stopAtStep(index, stop === beat ? null : stop);
      if (passed) $("#words").scrollIntoView({ block: "nearest" });
    };
  }
});
for (const button of $$(".fold button")) button.onclick = () => unfold(button.dataset.beat, button.ariaExpanded !== "true");
if (questions.length) {
  $("#score").onclick = finish;
  $("#retry").onclick = () => askAgain(questions.filter(({ isRight }) => !isRight), true);
  $("#restart").onclick = () => askAgain(questions, false);
  $("#close").onclick = () => $("#results").close();
}

// Animation frames stop in a hidden tab, and timeupdate alone comes too seldom.
let frame;
function watch() {
  follow();
  cancelAnimationFrame(frame);
  if (!video.paused) frame = requestAnimationFrame(watch);
}
video.onplay = watch;
video.ontimeupdate = follow;
video.onpause = showTime;
video.onerror = () => ($("#broken").hidden = false);

load();
recall();
