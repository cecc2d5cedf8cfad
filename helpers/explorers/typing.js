// What is typed in an explorer: the notebook's own keys, and a value beside a slider.

// A box keeps every key to itself. Saving and running must still reach the notebook.
function passOn(event, box, explorer) {
  const command = event.ctrlKey || event.metaKey;
  const saves = command && event.key.toLowerCase() === "s";
  const runs = event.key === "Enter" && (command || event.shiftKey || event.altKey);
  if (!saves && !runs) return false;
  event.preventDefault();
  event.stopPropagation();
  const cell = explorer.closest(".jp-Cell, .cell") ?? explorer;
  box.blur();
  cell.focus({ preventScroll: true });
  cell.dispatchEvent(new KeyboardEvent("keydown", event));
  if (saves) box.focus({ preventScroll: true });
  return true;
}

function asNumber(text) {
  const plain = text.trim().replace("−", "-");
  const thousands = /^-?[1-9]\d{0,2}(,\d{3})+$/.test(plain);
  return plain ? Number(thousands ? plain.replaceAll(",", "") : plain.replace(",", ".")) : NaN;
}

// The place of the label that was typed, or else of the nearest number, or else -1.
function nearest(labels, typed) {
  const exact = labels.findIndex((label) => label.toLowerCase() === typed.trim().toLowerCase());
  if (exact >= 0) return exact;
  const gaps = labels.map((label) => Math.abs(asNumber(label) - asNumber(typed)));
  return gaps.indexOf(Math.min(...gaps.filter(Number.isFinite)));
}

// A slider over a list lets its value be edited, and then takes no notice.
function moveTo(readout, slider, labels) {
  const index = nearest(labels, readout.textContent);
  if (index >= 0) {
    slider.set("index", index, { updated_view: readout });
    slider.save_changes();
  }
  readout.textContent = labels[slider.get("index")];
}

// An unchanged box sends nothing to the kernel, so the map is sent back to the box's word here.
function restartMaps(explorer) {
  for (const map of explorer.querySelectorAll(".wordspace-map")) map.wordMap.restart();
}

// `part` is any element of the explorer. It is not attached yet, so the listeners go on the document.
function hearTyping(part, model, controls, signal) {
  const listen = (type, act) => {
    const hear = (event) => {
      const explorer = part.closest(".wordspace-explorer"), box = event.target;
      const typedIn = box.matches?.(".jupyter-widgets > :is(input, textarea), .widget-readout");
      if (typedIn && explorer?.contains(box)) act(event, box, explorer);
    };
    document.addEventListener(type, hear, { capture: true, signal });
  };
  listen("keydown", (event, box, explorer) => {
    if (passOn(event, box, explorer)) return;
    if (event.key === "Enter" && box.matches("input")) restartMaps(explorer);
    if (event.key === "Enter" && box.matches(".widget-readout")) {
      event.preventDefault();
      event.stopPropagation();
      box.blur();
    }
  });
  listen("focusout", (event, box, explorer) => {
    const place = sliderPlace(box, explorer), labels = model.get("labels")[place];
    if (labels?.length) moveTo(box, controls[place], labels);
  });
  const reset = ({ target }) => {
    const explorer = target.closest?.(".wordspace-reset")?.closest(".wordspace-explorer");
    if (explorer?.contains(part)) restartMaps(explorer);
  };
  document.addEventListener("click", reset, { capture: true, signal });
}
