// One question of the page, and the results of them all.
const SHOWN = -1; // In place of a choice, for a class that has answered aloud.

class Question {
  constructor(element, { onAnswer, onward }) {
    this.element = element;
    this.choices = $$(".choice", element);
    this.right = Number(element.dataset.answer);
    this.choice = null;
    this.onAnswer = onAnswer;
    this.choices.forEach((button, choice) => (button.onclick = (event) => this.isMeant(event) && this.answer(choice)));
    $(".onward", element).onclick = (event) => (this.isAnswered ? onward() : this.isMeant(event) && this.answer(SHOWN));
    element.onkeydown = (event) => this.moveFocus(event);
  }

  get isAnswered() {
    return this.choice !== null;
  }

  get isRight() {
    return this.choice === this.right;
  }

  // The second half of a double click that began before the question opened is not an answer.
  isMeant(event) {
    return event.detail < 2 || event.timeStamp - this.opened > 700;
  }

  show(isOpen, elsewhere) {
    const { element } = this;
    if (element.hidden !== isOpen) return;
    if (element.contains(document.activeElement)) elsewhere.focus({ preventScroll: true });
    element.hidden = !isOpen;
    this.opened = performance.now();
    if (isOpen) element.focus();
  }

  // Until there is an answer, the arrows go round the choices.
  moveFocus(event) {
    const way = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const at = this.choices.indexOf(event.target);
    if (this.isAnswered || !way || event.altKey || (at < 0 && way < 0)) return;
    event.preventDefault();
    this.choices.at((at + way) % this.choices.length).focus();
  }

  answer(choice) {
    if (this.isAnswered || choice >= this.choices.length) return;
    this.set(choice);
    $(".onward", this.element).focus({ preventScroll: true });
    $("[role=status]", this.element).scrollIntoView({ block: "nearest" });
    this.onAnswer();
  }

  // A choice of null asks the question afresh.
  set(choice) {
    this.choice = choice;
    const { element, isAnswered, isRight } = this;
    this.choices.forEach((button, index) => {
      button.classList.toggle("right", isAnswered && index === this.right);
      button.classList.toggle("wrong", index === choice && !isRight);
      button.ariaDisabled = isAnswered || null;
    });
    const verdict = !isAnswered || choice === SHOWN ? "" : isRight ? "right" : "wrong";
    Object.assign($("strong", element), { className: verdict, textContent: WORDS[verdict] ?? "" });
    $("[role=status] span", element).textContent = isAnswered ? this.explanation : "";
    $(".onward", element).textContent = isAnswered ? WORDS.onward : WORDS.reveal;
  }

  get explanation() {
    return `${this.choices[this.choice]?.dataset.why ?? ""} ${this.element.dataset.solution}`.trim();
  }

  // Its entry among the results. One that is still open is not quoted, since its words may answer the one before.
  review(number, goThere) {
    const [item, link, note] = ["li", "button", "p"].map((tag) => document.createElement(tag));
    const chosen = this.choices[this.choice]?.dataset.name;
    const what = chosen ? WORDS.chosen.replace("#", () => chosen) : WORDS.shown;
    Object.assign(link, { textContent: this.isAnswered ? $("h2", this.element).textContent : WORDS.unanswered, onclick: goThere });
    note.textContent = this.isAnswered ? `${what} ${this.explanation}` : "";
    item.value = number;
    item.append(link, note);
    return item;
  }
}

function showScore(questions) {
  $("#score b").textContent = `${questions.filter(({ isRight }) => isRight).length} / ${questions.length}`;
}

function showResults(questions, goTo) {
  const missed = questions.filter(({ isRight }) => !isRight);
  $("#total").textContent = WORDS.total.replace("#", questions.length - missed.length);
  $("#missed").replaceChildren(...missed.map((each) => each.review(questions.indexOf(each) + 1, () => goTo(each))));
  $("#retry").hidden = !missed.length;
  if (!$("#results").open) $("#results").showModal();
}
