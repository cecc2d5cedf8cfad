// A slider sends its value on release. Until then, this tells the kernel where the hand holds it.

const MILLISECONDS_TO_REST = 300;

// The place among the explorer's controls of the slider that an element is in, or else -1.
function sliderPlace(element, explorer) {
  return [...explorer.firstElementChild.children]
    .findIndex((control) => control.matches(".widget-slider") && control.contains(element));
}

function followDrags(part, model, controls, moves, signal) {
  let rest, readouts;
  const hold = (place, index) => {
    clearTimeout(rest);
    moves.hold({ place, index, moving: true });
    rest = setTimeout(() => moves.hold({ place, index, moving: false }), MILLISECONDS_TO_REST);
  };
  const letGo = () => {
    clearTimeout(rest);
    readouts?.disconnect();
    // By then the slider has reported its new value, unless it is back where it began.
    setTimeout(() => "place" in moves.held && moves.hold({}));
  };
  const begin = ({ type, target }) => {
    const explorer = part.closest(".wordspace-explorer");
    if (!explorer || target.closest?.(".wordspace-picture")) return;
    const place = sliderPlace(target, explorer);
    part.classList.toggle("wordspace-sliding", place >= 0); // For watch.css, and for maps.
    if (place < 0 || type !== "pointerdown" || !target.closest(".slider-container")) return;
    const readout = target.closest(".widget-slider").querySelector(".widget-readout");
    readouts?.disconnect();
    readouts = new MutationObserver(() => {
      const index = model.get("labels")[place].indexOf(readout.textContent);
      if (index >= 0 && index !== (moves.held.index ?? controls[place].get("index"))) hold(place, index);
    });
    readouts.observe(readout, { childList: true });
  };
  const acts = { pointerdown: begin, keydown: begin, pointerup: letGo, pointercancel: letGo };
  for (const [type, act] of Object.entries(acts))
    document.addEventListener(type, act, { capture: true, signal });
  signal.addEventListener("abort", letGo);
}
