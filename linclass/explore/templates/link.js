// The line to the server. One event is under way at a time, and of the moves that wait only the latest is kept,
// so a slow frame never builds up a backlog.
const FLEETING = ["drag", "hover", "light", "size", "step", "show"];
const address = (path) => `${path}${location.search}`;

class Link {
  constructor(onFrame) {
    this.waiting = [];
    this.isBusy = true;
    this.socket = new WebSocket(`ws://${location.host}${address("/socket")}`);
    this.socket.onopen = () => this.next();
    this.socket.onclose = () => ($("#lost").hidden = false);
    this.socket.onmessage = ({ data }) => {
      const frame = JSON.parse(data);
      if (frame.isReply) this.next(); // The server can work on that while this frame is drawn.
      onFrame(frame);
      document.body.ariaBusy = this.isBusy;
    };
  }

  send(event) {
    if (FLEETING.includes(event.type) && this.waiting.at(-1)?.type === event.type) this.waiting.pop();
    this.waiting.push(event);
    document.body.ariaBusy = true;
    if (!this.isBusy) this.next();
  }

  next() {
    this.isBusy = this.waiting.length > 0;
    if (this.isBusy) this.socket.send(JSON.stringify(this.waiting.shift()));
  }
}

// Makes an element's content like this HTML with the fewest changes, so that focus, typing and scrolling survive.
function patch(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  patchChildren(element, template.content);
}

function patchChildren(element, model) {
  const [old, wanted] = [[...element.childNodes], [...model.childNodes]];
  old.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((node, index) => {
    if (!old[index]) element.append(node);
    else if (old[index].nodeName !== node.nodeName) old[index].replaceWith(node);
    else if (!old[index].isEqualNode(node)) patchNode(old[index], node);
  });
}

function patchNode(node, model) {
  if (node.nodeType !== Node.ELEMENT_NODE) return void (node.data = model.data);
  const isNewValue = node.getAttribute("value") !== model.getAttribute("value");
  for (const name of node.getAttributeNames()) if (!model.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of model.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  patchChildren(node, model);
  if (node.matches("input") && (isNewValue || node !== document.activeElement)) resetField(node);
  if (node.matches("select")) resetField(node);
}

// To what the server last said.
function resetField(field) {
  if (field.matches("select")) field.value = $("[selected]", field)?.value ?? "";
  else if (field.type === "checkbox") field.checked = field.defaultChecked;
  else field.value = field.defaultValue;
}

// Moves a position from one whole number to its neighbour, frame by frame.
class Glide {
  start(from, to, milliseconds, onMove, onEnd = () => {}) {
    this.stop();
    const began = performance.now();
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches || Math.abs(to - from) !== 1;
    const move = () => {
      const part = isStill ? 1 : Math.min((performance.now() - began) / milliseconds, 1);
      onMove(part < 1 ? from + Math.max(part, 0.001) * (to - from) : to);
      this.isMoving = part < 1;
      if (this.isMoving) this.frame = requestAnimationFrame(move);
      else onEnd();
    };
    move();
  }

  stop() {
    cancelAnimationFrame(this.frame);
    this.isMoving = false;
  }
}

let noticeTimer;

function notify(text) {
  clearTimeout(noticeTimer);
  $("#notice").textContent = text;
  noticeTimer = setTimeout(() => ($("#notice").textContent = ""), 2500 + 50 * text.length);
}
