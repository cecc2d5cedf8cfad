// Teaching from a deck by keyboard: Tab stays on the slide, and no control swallows the deck's keys.

// reveal.js keeps the neighbouring slides laid out, so Tab would reach their controls.
function leaveOnlyThisSlide() {
  const current = Reveal.getCurrentSlide();
  for (const slide of Reveal.getSlides())
    for (const part of slide.children) part.inert = slide !== current || Reveal.isOverview();
  current.tabIndex = -1;
  if (document.hasFocus()) current.focus({ preventScroll: true }); // Tab starts from its top.
}
for (const type of ["ready", "slidechanged", "overviewshown", "overviewhidden"]) Reveal.on(type, leaveOnlyThisSlide);

// A link would take the deck's place, and in the speaker's view there is no way back.
for (const link of document.querySelectorAll(".slides a[href]:not([href^='#'])")) link.target = "_blank";

const CLICKER = ["PageUp", "PageDown"];
const TURNING = [" ", "ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const COMMAND = /^[sfbo.?]$/i;
let editing = false; // Whether the control was reached by Tab or typed in, or is a box with text to change.
addEventListener("pointerdown", ({ target }) => (editing = target.matches(".box input, textarea")), true);
addEventListener("keydown", event => {
  const { key, target } = event, isBox = target.matches("input:not([type=range]), textarea");
  if (key === "Tab") editing = true;
  if (!target.closest(".output") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (isBox && /^(\S|Backspace|Enter)$/.test(key)) return void (editing = key !== "Enter");
  const turns = CLICKER.includes(key) || (TURNING.includes(key) && !editing);
  if (!turns && key !== "Escape" && !COMMAND.test(key)) return;
  event.preventDefault();
  event.stopPropagation();
  target.blur();
  // Esc first only leaves a control that is being edited.
  if (key !== "Escape" || !editing) document.body.dispatchEvent(new KeyboardEvent("keydown", event));
  editing = false;
}, true);
