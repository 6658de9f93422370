// The player knows times and words, and nothing about classifiers. The table's rows are its list of beats.
const $ = (selector, within = document) => within.querySelector(selector);
const [video, player, seek, chapter] = ["video", "#player", "#seek", "#chapter"].map((name) => $(name));
const beats = [...document.querySelectorAll("tr[data-start]")].map((row, index) => ({
  row,
  start: Number(row.dataset.start),
  pause: Number(row.dataset.pause),
  quiz: $(`#quiz-${index}`),
  answered: false,
}));
const last = beats.length - 1;
// Browsers round times, so a seek to the very start of a beat might show the frame before it.
const NUDGE = 0.002;

let current = 0;
let playsOn = false; // Whether the film runs on past the pauses.

function load() {
  const parts = [...document.querySelectorAll(".film")].map((chunk) => {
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
const isUnanswered = () => beats[current].quiz && !beats[current].answered;

function run() {
  video.play().catch(() => {}); // A pause that comes before playing has begun rejects the promise.
}

function playBeat(index) {
  video.currentTime = beats[index].start + NUDGE;
  select(index);
  run();
}

function stopAt(index, time = beats[index].pause) {
  playsOn = false;
  video.pause();
  video.currentTime = time;
  select(index);
}

function forward() {
  if (isUnanswered() && isAtPause()) return answer(null);
  playsOn = false;
  if (video.paused && !isAtPause()) run();
  else if (isUnanswered() || current === last) stopAt(current);
  else playBeat(current + 1);
}

const back = () => stopAt(Math.max(current - 1, 0));

function togglePlay() {
  if (!video.paused) return video.pause();
  if (isUnanswered() && isAtPause()) return answer(null);
  playsOn = true;
  if (isAtPause()) playBeat(current === last ? 0 : current + 1);
  else run();
}

// One beat at a time, so that a late call skips neither a pause nor a question.
function follow() {
  while (!video.paused && isAtPause()) {
    const isPast = current < last && video.currentTime >= beats[current + 1].start;
    if (!playsOn || isUnanswered()) {
      video.pause();
      if (isPast) video.currentTime = beats[current].pause;
    } else if (isPast) select(current + 1);
    else break;
  }
  showTime();
}

// The quiz

// A choice of null only shows the answer, for a class that has answered aloud.
function answer(choice) {
  const beat = beats[current];
  if (!isUnanswered()) return;
  const { quiz } = beat;
  const right = Number(quiz.dataset.answer);
  beat.answered = true;
  quiz.querySelectorAll(".choice").forEach((button, index) => {
    button.classList.toggle("right", index === right);
    button.classList.toggle("wrong", index === choice && index !== right);
    button.setAttribute("aria-disabled", "true");
  });
  if (choice !== null) {
    const verdict = choice === right ? "right" : "wrong";
    Object.assign($("strong", quiz), { className: verdict, textContent: quiz.dataset[verdict] });
  }
  $("p span", quiz).textContent = quiz.dataset.solution;
  $(".onward", quiz).textContent = $("#play").dataset.onward;
  $(".onward", quiz).focus({ preventScroll: true });
  veilAnswers();
}

function veilAnswers() {
  beats.forEach(({ row }, index) => {
    const asking = beats[row.dataset.answers];
    row.classList.toggle("veiled", Boolean(asking) && !asking.answered && index > current);
  });
}

// What the page shows

function select(index) {
  const [before, now] = [beats[current].row, beats[index].row];
  const hadFocus = before.contains(document.activeElement);
  before.removeAttribute("aria-current");
  $("button", before).tabIndex = -1;
  current = index;
  now.setAttribute("aria-current", "step");
  $("button", now).tabIndex = 0;
  veilAnswers();
  if (hadFocus) $("button", now).focus({ preventScroll: true });
  $("#caption").textContent = $("button", now).textContent;
  if (chapter) chapter.value = [...chapter.options].findLast((option) => option.value <= index).value;
  // Only the table scrolls: scrollIntoView would move the video off a small screen.
  $("#steps").scrollTo({ top: now.offsetTop - ($("#steps").clientHeight - now.offsetHeight) / 2 });
  showTime();
}

const clock = (time) => `${Math.floor(time / 60)}:${String(Math.floor(time % 60)).padStart(2, "0")}`;

function showTime() {
  const time = `${clock(video.currentTime)} / ${clock(seek.max)}`;
  seek.value = video.currentTime;
  seek.style.setProperty("--played", `${(100 * video.currentTime) / seek.max}%`);
  if ($("#clock").textContent !== time) {
    $("#clock").textContent = time;
    seek.setAttribute("aria-valuetext", time);
  }
  beats.forEach(({ quiz }, index) => {
    const isOpen = index === current && video.paused && isAtPause();
    if (!quiz || quiz.hidden !== isOpen) return;
    if (quiz.contains(document.activeElement)) player.focus({ preventScroll: true });
    quiz.hidden = !isOpen;
    if (isOpen) quiz.focus();
  });
}

function showPlaying() {
  const button = $("#play");
  button.title = button.dataset[video.paused ? "play" : "pause"];
  button.setAttribute("aria-label", button.title);
  player.classList.toggle("playing", !video.paused);
  showTime();
}

// An iPhone has no full screen for part of a page, so there the player only fills the window.
function fill(isFull) {
  player.classList.toggle("full", isFull);
  $("#full").setAttribute("aria-pressed", isFull);
  if (isFull && !document.fullscreenElement) player.requestFullscreen?.().catch(() => {});
  if (!isFull && document.fullscreenElement) document.exitFullscreen();
  if (!isFull) select(current);
}

const toggleFull = () => fill(!player.classList.contains("full"));

// Keys and clicks

const KEYS = {
  arrowright: forward,
  arrowdown: forward,
  pagedown: forward,
  " ": forward,
  arrowleft: back,
  arrowup: back,
  pageup: back,
  home: () => stopAt(0),
  end: () => stopAt(last),
  p: togglePlay,
  f: toggleFull,
  escape: () => fill(false),
};

document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  const isForControl = key === " " ? "button, select" : key === "arrowup" || key === "arrowdown" ? "select" : null;
  if (event.ctrlKey || event.metaKey || event.altKey || (isForControl && event.target.matches(isForControl))) return;
  const choices = [...document.querySelectorAll(".quiz:not([hidden]) .choice")];
  const choice = choices.findIndex((button) => $("b", button).textContent.toLowerCase() === key);
  if (choice >= 0) answer(choice);
  else if (key in KEYS) KEYS[key]();
  else return;
  event.preventDefault();
});

// After a click with the mouse, the space bar should go forward and not press that button again.
document.addEventListener("click", (event) => {
  if (event.detail && event.target.closest("button")) player.focus({ preventScroll: true });
});

$("#back").onclick = back;
$("#forward").onclick = forward;
$("#play").onclick = $("#screen").onclick = togglePlay;
$("#full").onclick = toggleFull;
$("#speed").onchange = (event) => (video.playbackRate = Number(event.target.value));
if (chapter) chapter.onchange = () => stopAt(Number(chapter.value));
seek.oninput = () => stopAt(beats.findLastIndex(({ start }) => start <= seek.value), Number(seek.value));
document.onfullscreenchange = () => fill(Boolean(document.fullscreenElement));

beats.forEach(({ row, quiz }, index) => {
  row.onclick = () => {
    video.scrollIntoView({ block: "nearest" });
    stopAt(index);
  };
  if (!quiz) return;
  quiz.querySelectorAll(".choice").forEach((button, choice) => (button.onclick = () => answer(choice)));
  $(".onward", quiz).onclick = () => (playsOn ? togglePlay() : forward());
});

// Animation frames stop in a hidden tab, and timeupdate alone comes too seldom.
let frame;
function watch() {
  follow();
  cancelAnimationFrame(frame);
  if (!video.paused) frame = requestAnimationFrame(watch);
}
video.addEventListener("play", watch);
video.ontimeupdate = follow;
video.onplay = video.onpause = showPlaying;
video.onerror = () => ($("#broken").hidden = false);

load();
select(0);
$("#speed").value = 1;
