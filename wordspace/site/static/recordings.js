// Plays the explorers' recordings. A take is one recorded setting, and is loaded when it is chosen.
// It has the settings that were `asked` for, and those that the explorer then `shows`, as when k must stay below n.

const MILLISECONDS_A_STAGE = 400, LAST_STAGE = -1;
const same = (a, b) => a.every((value, place) => value === b[place]);
const plain = text => text.trim().replace(/\s+/g, " ").toLowerCase();
const least = (items, cost) => items.reduce((best, item) => (cost(item) < cost(best) ? item : best));

function loadFrames(address) {
  const script = Object.assign(document.createElement("script"), { src: address });
  document.head.append(script);
  return new Promise(resolve => (script.onload = script.onerror = resolve)).then(() => {
    script.remove();
    return script.frames;
  });
}

class Player {
  constructor(root) {
    const part = selector => root.querySelector(selector);
    Object.assign(this, JSON.parse(root.dataset.recording), {
      root, form: part("form"), status: part("[role=status]"), view: part(".view"), progress: part("progress"),
      loaded: {}, requests: 0, drawn: 0,
    });
    root.player = this;
    this.form.onsubmit = event => event.preventDefault();
    root.querySelectorAll(".control").forEach((element, place) => this.listen(element, place));
    const buttons = {
      reset: () => this.go(this.takes[0], { restart: true }),
      press: ({ target }) => this.press(target.textContent),
      start: () => this.play(),
      stop: () => this.show({ ...this.state, playing: false }),
    };
    for (const button of this.form.querySelectorAll("button")) button.onclick = buttons[button.className];
    this.state = { take: 0, stage: LAST_STAGE }; // As after Run All.
    this.setControls();
    if (!this.view.matches("img")) {
      this.showMap = mountMap(this.view);
      this.show(this.state, { quietly: true });
    }
  }

  get take() { return this.takes[this.state.take]; }

  listen(element, place) {
    const control = this.controls[place], { kind, stops } = control;
    const [field, beside] = (control.parts = element.querySelectorAll("input, select, textarea, output"));
    const choose = ({ target }) => this.move(place, this.nearestWith(place, stops[target.selectedIndex]));
    if (kind === "menu") field.onchange = choose;
    else if (kind === "slider") {
      field.addEventListener("pointerdown", () => (control.grasped = this.take));
      for (const type of ["keydown", "blur"]) field.addEventListener(type, () => (control.grasped = null));
      field.oninput = () => this.slide(place, +field.value, Boolean(control.grasped));
    } else {
      if (beside) beside.onchange = choose;
      field.onchange = () => this.type(place, field.value);
      field.addEventListener("keydown", ({ key }) => key === "Enter" && this.restartMaps());
    }
  }

  /** A slider stops only where it was recorded with the other settings, if it was anywhere. */
  slide(place, index, dragging) {
    const { stops } = this.controls[place], { asked } = this.take;
    const inLine = this.takes.filter(take => same(take.asked.with(place, asked[place]), asked));
    if (inLine.length === 1) return this.move(place, this.nearestWith(place, stops[index]), true);
    const at = take => stops.indexOf(take.shows[place]), now = at(this.take);
    // A key moves it by one position, which may be less than halfway to the next stop.
    const ahead = inLine.filter(take => (at(take) - now) * (index - now) > 0);
    const take = least(dragging || !ahead.length ? inLine : ahead, each => Math.abs(at(each) - index));
    if (take !== this.take) this.move(place, take, true);
    else if (dragging) this.setControls();
    else this.remark("With the other settings as they are, no more was recorded.");
  }

  /** The take with this value for one control. If others must change, it is best a Try step's. */
  nearestWith(place, value) {
    const now = this.take.shows.with(place, value);
    const changes = take => take.shows.filter((each, other) => each !== now[other]).length;
    const cost = take => changes(take) && changes(take) + (take.is_step ? 0 : now.length);
    return least(this.takes.filter(take => take.shows[place] === value), cost);
  }

  /** Goes to a take by one control, and names the others that have changed since it was grasped. */
  move(place, take, sliding = false) {
    const before = (this.controls[place].grasped ?? this.take).shows;
    // An explorer that keeps a control within limits says so itself.
    const changed = other => other !== place && take.shows[other] !== before[other] && take.shows[other] === take.asked[other];
    const names = this.controls.filter((_, other) => changed(other)).map(({ label }) => `“${label}”`).join(" and ");
    this.go(take, { note: names && ` Only some settings were recorded, so ${names} changed too.`, sliding });
  }

  type(place, typed) {
    const entry = this.controls[place].stops.find(stop => plain(stop) === plain(typed));
    if (entry !== undefined) return this.move(place, this.nearestWith(place, entry));
    const text = typed.trim() ? `“${typed.slice(0, 30)}”` : "Any other entry";
    this.remark(`${text} needs the notebook. The arrow beside the box lists what was recorded.`);
  }

  press(name) {
    const setting = this.take.buttons?.[name];
    if (setting) this.go(this.takes.find(take => same(take.shows, setting)));
    else this.remark(`From here, ${name} was not recorded. Press Reset, or use the notebook.`);
  }

  go(take, more) { this.show({ take: this.takes.indexOf(take), stage: 0, ...more }); }

  remark(text) { this.show({ take: this.state.take, stage: this.state.stage, note: ` ${text}` }); }

  /** Goes on from where the trainer stopped, or begins again if it has ended. */
  async play() {
    const { take } = this.state, frames = await this.frames();
    if (!frames || take !== this.state.take) return;
    const advance = stage => {
      const playing = stage < frames.length - 1;
      this.show({ take, stage: playing ? stage : LAST_STAGE, playing });
      if (playing) this.timer = setTimeout(() => advance(stage + 1), MILLISECONDS_A_STAGE);
    };
    advance(this.state.stage === LAST_STAGE ? 0 : this.state.stage + 1);
  }

  async frames() {
    const { file } = this.take;
    const frames = await (this.loaded[file] ??= loadFrames(this.folder + file));
    if (!frames) delete this.loaded[file]; // So that the next move tries again.
    return frames;
  }

  /** Unless `quietly`, it tells speaker.js, which shows the same state in the other window. */
  async show(state, { quietly = false } = {}) {
    clearTimeout(this.timer);
    const turn = ++this.requests;
    this.state = state;
    this.setControls();
    if (!quietly) this.root.dispatchEvent(new Event("shown", { bubbles: true }));
    this.root.ariaBusy = true;
    const frame = (await this.frames())?.at(state.stage) ?? { status: "This recording could not be loaded." };
    if (turn < this.drawn) return;
    this.drawn = turn;
    this.form.classList.toggle("wordspace-sliding", Boolean(state.sliding)); // Maps then glide.
    this.status.replaceChildren(frame.status, Object.assign(document.createElement("b"), { textContent: state.note ?? "" }));
    this.view.style.visibility = frame.picture || frame.map ? "" : "hidden";
    if (frame.picture) Object.assign(this.view, { src: frame.picture, ariaDescription: frame.lettering });
    if (frame.map) this.showMap(frame.map);
    if (state.restart) this.restartMaps();
    if (this.progress) this.progress.value = frame.done ?? 0;
    this.root.ariaBusy = turn < this.requests;
  }

  setControls() {
    this.controls.forEach(({ kind, stops, parts: [field, beside] }, place) => {
      const value = this.take.shows[place], index = stops.indexOf(value);
      if (kind === "slider") [field.value, field.ariaValueText, beside.value] = [index, value, value];
      else if (kind === "menu") field.selectedIndex = index;
      else field.value = value;
      if (beside?.matches("select")) beside.selectedIndex = index;
    });
    if (!this.progress) return;
    const [on, off] = (this.state.playing ? [".stop", ".start"] : [".start", ".stop"]).map(name => this.form.querySelector(name));
    on.disabled = false;
    if (document.activeElement === off) on.focus({ preventScroll: true });
    off.disabled = true;
  }

  restartMaps() {
    for (const map of this.root.querySelectorAll(".wordspace-map")) map.wordMap.restart();
  }
}

// By then the maps' script has run.
addEventListener("DOMContentLoaded", () => document.querySelectorAll(".recorded").forEach(root => new Player(root)));
