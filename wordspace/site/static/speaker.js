// What is done to an explorer or a map in the speaker's view is done in the audience's, and back.

// The speaker's view holds the current slide in a frame, in a window that the audience's opened.
const audience = location.search.includes("postMessageEvents") ? parent.opener : null;
let other = null, repeating = false;
const controls = () => [...document.querySelectorAll(".wordspace-map :is(input, .tools button)")];
const players = () => [...document.querySelectorAll(".recorded")].map(root => root.player);
const maps = () => [...document.querySelectorAll(".wordspace-map")];

function tell(control, type) {
  const place = controls().indexOf(control), { value } = control;
  if (place >= 0 && !repeating) other?.postMessage({ place, type, value }, "*");
}
addEventListener("input", event => tell(event.target, "input"), true);
addEventListener("click", event => event.target.matches("button") && tell(event.target, "click"), true);
addEventListener("keydown", event => event.key === "Enter" && event.target.matches("input") && tell(event.target, "enter"), true);

const tellState = player => other?.postMessage({ explorer: players().indexOf(player), state: player.state }, "*");
addEventListener("shown", ({ target }) => tellState(target.player));

// The two windows differ in size, so what a hand does on a map is told by its outcome.
function tellLook(event) {
  const root = event.target.closest?.(".plane, .nearest")?.closest(".wordspace-map");
  if (!root || (event.type === "pointermove" && !event.buttons)) return;
  // By then the map has had the event.
  setTimeout(() => other?.postMessage({ map: maps().indexOf(root), look: root.wordMap.look }, "*"));
}
for (const type of ["click", "pointermove", "wheel", "keydown"]) addEventListener(type, tellLook, true);

function repeat({ explorer, state, map, look, place, type, value }) {
  if (state) players()[explorer].show(state, { quietly: true });
  if (look) maps()[map].wordMap.look = look;
  const control = controls()[place];
  if (!control) return;
  repeating = true;
  control.value = value;
  if (type === "click") control.click();
  else if (type === "input") control.dispatchEvent(new Event("input"));
  else control.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  repeating = false;
}

// The speaker's frame calls every second, since the audience's window may have been reloaded.
// Whichever of the two is new takes the other's settings.
function connect(source, isNew) {
  other = source;
  if (!isNew) players().filter(player => player.requests).forEach(tellState);
}
addEventListener("load", () => {
  addEventListener("message", ({ data, source }) => {
    if (data.speakerIsNew !== undefined && source !== other && source.parent.opener === window) {
      source.postMessage({ audienceIsNew: !data.speakerIsNew }, "*");
      connect(source, !data.speakerIsNew);
    } else if (data.audienceIsNew !== undefined && source === audience) connect(source, !data.audienceIsNew);
    else if (source === other) repeat(data);
  });
  if (!audience) return;
  const call = () => audience.postMessage({ speakerIsNew: !other }, "*");
  call();
  setInterval(call, 1000);
});
