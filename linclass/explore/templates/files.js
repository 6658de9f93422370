// Files in and out: one that is chosen or dropped, and the dialog that saves.
class Files {
  constructor(send) {
    this.isAwaited = false; // Whether this page asked for the file that is being made.
    const kind = () => $("[name=kind]:checked").value;

    $("#open").onclick = () => $("#chooser").click();
    $("#chooser").onchange = ({ target }) => this.open([...target.files]).then(() => (target.value = ""));
    $("#show-reading").onclick = () => $("#reading").showModal();
    $("#reread").onclick = () => this.read();
    $("#reading").onkeydown = ({ key, target }) => key === "Enter" && target.matches("input") && this.read();
    document.ondragover = (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      $("#drop").hidden = false;
    };
    $("#drop").ondragleave = () => ($("#drop").hidden = true);
    document.ondrop = (event) => {
      if (!event.dataTransfer.files.length) return;
      event.preventDefault();
      $("#drop").hidden = true;
      this.open([...event.dataTransfer.files]);
    };

    $("#show-saving").onclick = () => {
      send({ type: "command", value: kind() });
      $("#saving").showModal();
    };
    $("#save").onclick = () => {
      $("#download").hidden = true;
      send({ type: "save", value: kind() });
    };
    $("#copy").onclick = ({ target }) => navigator.clipboard.writeText($("code").textContent).then(() => notify(target.dataset.done));
    $("#download").href = address("/file");
    for (const button of $$("dialog .close")) button.onclick = () => button.closest("dialog").close();
  }

  async open(files) {
    if (files.length !== 1 || files[0].size > MOST_FILE_BYTES) return notify(WORDS.oneFile);
    for (const field of $$("#reading [name]")) field.value = "";
    this.file = files[0];
    await this.read();
  }

  async read() {
    const texts = new URLSearchParams([["name", this.file.name], ...$$("#reading [name]").map(({ name, value }) => [name, value])]);
    notify(WORDS.reading);
    const { note, error } = await fetch(`${address("/file")}&${texts}`, { method: "POST", body: this.file })
      .then((response) => response.json())
      .catch((failure) => ({ error: failure.message }));
    notify(note ?? "");
    Object.assign($("#reading-note"), { textContent: error ?? note, className: error ? "error" : "" });
    $("#show-reading").hidden = false;
    if (!error) $("#reading").close();
    else if (!$("#reading").open) $("#reading").showModal();
  }

  show({ command, needsData, isSaving, saving: { progress, name, error } }) {
    if (command) {
      $("code").textContent = command;
      $("#command-title").textContent = $("#command-title").dataset[$("[name=kind]:checked").value === "csv" ? "csv" : "other"];
      $("#needs-data").hidden = !needsData;
    }
    const isBusy = progress !== null;
    $("progress").hidden = $("#stop").hidden = !isBusy;
    $("#save").hidden = isBusy;
    if (progress) $("progress").value = progress;
    else $("progress").removeAttribute("value");
    setText($("#share"), isBusy ? `${Math.round(100 * progress)}%` : "");
    setText($("#saving-error"), error);
    setText($("#download"), name ?? "");
    $("#download").hidden = !name;
    if (this.isAwaited && name) $("#download").click();
    if (this.isAwaited && error && !$("#saving").open) notify(error);
    this.isAwaited = isBusy && (this.isAwaited || isSaving);
  }
}
