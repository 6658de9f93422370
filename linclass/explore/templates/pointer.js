// One picture's pointer and keys. What is where, and what a drag does to it, is the server's business.
const PICTURE_KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "n", "N", "a", "c", "Delete", "Backspace", "Enter"];
// The films' text is 28 units high, and here it should be about as large as the page's.
const unit = () => parseFloat(getComputedStyle(document.documentElement).fontSize) / 27;

class Panel extends Picture {
  constructor(svg, send) {
    super(svg);
    const panel = (this.name = svg.dataset.panel);
    const aim = (event) => ({ panel, at: this.place(event), reach: this.reach(event.pointerType) });
    let press = null;
    this.grips = [];

    svg.onpointerdown = (event) => {
      if (event.button || !event.isPrimary) return;
      press = { x: event.clientX, y: event.clientY, isDrag: false };
      svg.setPointerCapture(event.pointerId);
      send({ type: "press", ...aim(event) });
    };
    // A browser holds pointermove back until it next paints. Chromium has an event that comes sooner.
    let latest;
    svg.onpointermove = svg.onpointerrawupdate = (event) => {
      if (!event.isPrimary || event.timeStamp <= latest) return;
      latest = event.timeStamp;
      if (!press) return send({ type: "hover", ...aim(event) });
      press.isDrag ||= Math.hypot(event.clientX - press.x, event.clientY - press.y) > (event.pointerType === "mouse" ? 3 : 9);
      if (press.isDrag) send({ type: "drag", at: this.place(event) });
    };
    svg.onpointerup = svg.onpointercancel = (event) => {
      if (!press || !event.isPrimary) return;
      press = null;
      send({ type: event.type === "pointerup" ? "release" : "cancel" });
    };
    svg.onpointerleave = (event) => event.pointerType === "mouse" && send({ type: "light", sample: null });
    // A finger scrolls the page, unless it lands on something that can be dragged.
    svg.addEventListener("touchstart", (event) => this.isOnGrip(event.touches[0]) && event.preventDefault(), { passive: false });
    svg.onkeydown = (event) => {
      // After a click the arrows still step through the run; only who came by Tab moves things with them.
      if (!svg.classList.contains("tabbed") || !PICTURE_KEYS.includes(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      send({ type: "key", panel, key: event.key, shift: event.shiftKey, repeat: event.repeat });
    };
    svg.addEventListener("focus", () => svg.classList.toggle("tabbed", svg.matches(":focus-visible")));
    svg.addEventListener("pointerdown", () => svg.classList.remove("tabbed"));
  }

  get size() {
    const { width, height } = this.svg.getBoundingClientRect();
    return [width / unit(), height / unit()];
  }

  place({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.svg.getScreenCTM().inverse());
    return [x / FINENESS, y / FINENESS];
  }

  reach(pointerType) {
    return (pointerType === "mouse" ? 15 : 24) / unit();
  }

  isOnGrip(touch) {
    const [[x, y], reach] = [this.place(touch), this.reach("touch")];
    return this.grips.some((grip) => Math.hypot(grip[0] - x, grip[1] - y) < reach);
  }
}
