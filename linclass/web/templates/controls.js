// The bar that steps, plays and scrubs, and its keys. What it moves through is the caller's business.
const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

class Controls {
  // `actions` has back, forward, first, last, toggle and seek, which is given a place from 0 to 1.
  constructor(actions, moreKeys = {}) {
    const { back, forward, first, last, toggle, seek } = actions;
    this.keys = {
      arrowright: forward, arrowdown: forward, pagedown: forward, " ": forward,
      arrowleft: back, arrowup: back, pageup: back,
      home: first, end: last, p: toggle,
      ...moreKeys,
    };
    $("#back").onclick = () => back();
    $("#forward").onclick = () => forward();
    $("#play").onclick = () => toggle();
    $("#seek").oninput = (event) => seek(Number(event.target.value));
    document.addEventListener("keydown", (event) => this.press(event));
    // After a click with the mouse, the space bar should go forward and not press that button again.
    $("#controls").addEventListener("click", (event) => event.detail && event.target.closest("button")?.blur());
    $("#controls").addEventListener("change", (event) => event.target.matches("select") && event.target.blur());
  }

  get speed() {
    return Number($("#speed").value);
  }

  press(event) {
    const key = event.key.toLowerCase();
    if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || !Object.hasOwn(this.keys, key)) return;
    // The bar's own menus open with Space or Enter, and leave the arrows to us.
    const takers = key === " " ? "dialog, button, select, input:not(#seek)" : "dialog, select:not(#controls *), input:not(#seek)";
    if (event.target.closest(takers)) return;
    event.preventDefault();
    this.keys[key](event);
  }

  show({ place, text, isPlaying, canGoBack = true, canGoOn = true, canPlay = true }) {
    const [seek, play] = [$("#seek"), $("#play")];
    seek.value = place;
    seek.style.setProperty("--played", `${100 * place}%`);
    seek.setAttribute("aria-valuetext", text);
    setText($("#clock"), text);
    play.title = play.ariaLabel = play.dataset[isPlaying ? "pause" : "play"];
    $("#controls").classList.toggle("playing", isPlaying);
    // A button that is truly disabled would drop the keyboard's focus.
    $("#back").ariaDisabled = !canGoBack;
    $("#forward").ariaDisabled = !canGoOn;
    play.ariaDisabled = !canPlay;
  }
}
