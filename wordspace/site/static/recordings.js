// Plays the explorers' recordings. A take is one recorded setting, and is loaded when it is chosen.

const MILLISECONDS_A_STAGE = 400;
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
      loaded: {}, asked: 0, drawn: 0,
    });
    root.player = this;
    this.form.onsubmit = event => event.preventDefault();
    root.querySelectorAll(".control").forEach((element, place) => this.listen(element, place));
    const buttons = {
      reset: () => this.go(this.takes[0]).then(() => this.restartMaps()),
      press: ({ target }) => this.go(this.afterPress(target)),
      start: () => this.play(),
      stop: () => this.show(this.state),
    };
    for (const button of this.form.querySelectorAll("button")) button.onclick = buttons[button.className];
    this.state = { take: 0, stage: -1 }; // As after Run All: a trainer is at its last stage.
    this.setControls();
    if (!this.view.matches("img")) {
      this.showMap = mountMap(this.view);
      this.show(this.state, { quietly: true });
    }
  }

  get take() { return this.takes[this.state.take]; }

  afterPress(button) {
    const setting = this.take.buttons?.[button.textContent];
    return setting && this.takes.find(take => same(take.shows, setting));
  }

  listen(element, place) {
    const control = this.controls[place], { kind, stops } = control;
    const [field, beside] = (control.parts = element.querySelectorAll("input, select, textarea, output"));
    const choose = ({ target }) => this.choose(place, stops[target.selectedIndex]);
    if (kind === "menu") field.onchange = choose;
    else if (kind === "slider") {
      let dragging = false;
      for (const type of ["pointerdown", "keydown", "blur"]) field.addEventListener(type, () => (dragging = type === "pointerdown"));
      field.oninput = () => this.slide(place, +field.value, dragging);
    } else {
      if (beside) beside.onchange = choose;
      field.onchange = () => this.type(place, field.value);
      field.addEventListener("keydown", ({ key }) => key === "Enter" && this.restartMaps());
    }
  }

  /** The takes that differ from this one in one control at most. */
  along(place) {
    const { asked } = this.take;
    return this.takes.filter(take => same(take.asked.with(place, asked[place]), asked));
  }

  /** A slider stops only where it was recorded with the other settings, if it was anywhere. */
  slide(place, index, dragging) {
    const { stops } = this.controls[place], along = this.along(place);
    if (along.length === 1) return this.choose(place, stops[index], true);
    const at = take => stops.indexOf(take.shows[place]), now = at(this.take);
    // A key moves it by one position, which may be less than halfway to the next stop.
    const ahead = along.filter(take => (at(take) - now) * (index - now) > 0);
    const take = least(dragging || !ahead.length ? along : ahead, each => Math.abs(at(each) - index));
    if (take === this.take && dragging) return this.setControls();
    const note = take === this.take ? " With the other settings as they are, no more was recorded." : "";
    this.go(take, { note, sliding: true });
  }

  /** Takes this value for one control, and changes as few of the others as it can. */
  choose(place, value, sliding = false) {
    const before = this.take.shows;
    const moved = take => [...before.keys()].filter(other => other !== place && take.shows[other] !== before[other]);
    const take = least(this.takes.filter(each => each.shows[place] === value), each => moved(each).length);
    const names = moved(take).map(other => `“${this.controls[other].label}”`).join(" and ");
    this.go(take, { note: names && ` Only some settings were recorded, so ${names} changed too.`, sliding });
  }

  type(place, typed) {
    const entry = this.controls[place].stops.find(stop => plain(stop) === plain(typed));
    if (entry !== undefined) return this.choose(place, entry);
    const note = ` “${typed.slice(0, 30)}” needs the notebook. The arrow beside the box lists what was recorded.`;
    this.show({ ...this.state, note });
  }

  go(take, more) { return this.show({ take: this.takes.indexOf(take), stage: 0, ...more }); }

  /** Goes on from where the trainer stopped, or begins again if it has ended. */
  async play() {
    const { take } = this.state, frames = await this.frames();
    if (!frames || take !== this.state.take) return;
    const advance = stage => {
      const playing = stage < frames.length - 1;
      this.show({ take, stage: playing ? stage : -1 }, { playing });
      if (playing) this.timer = setTimeout(() => advance(stage + 1), MILLISECONDS_A_STAGE);
    };
    advance(this.state.stage + 1);
  }

  async frames() {
    const { file } = this.take;
    const frames = await (this.loaded[file] ??= loadFrames(this.folder + file));
    if (!frames) delete this.loaded[file]; // So that the next move tries again.
    return frames;
  }

  /** Unless `quietly`, it tells speaker.js, which shows the same state in the other window. */
  async show(state, { quietly = false, playing = false } = {}) {
    clearTimeout(this.timer);
    const turn = ++this.asked;
    this.state = state;
    this.setControls(playing);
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
    if (this.progress) this.progress.value = frame.done ?? 0;
    this.root.ariaBusy = turn < this.asked;
  }

  setControls(playing = false) {
    this.controls.forEach(({ kind, stops, parts: [field, beside] }, place) => {
      const value = this.take.shows[place], index = stops.indexOf(value);
      if (kind === "slider") [field.value, field.ariaValueText, beside.value] = [index, value, value];
      else if (kind === "menu") field.selectedIndex = index;
      else field.value = value;
      if (beside?.matches("select")) beside.selectedIndex = index;
    });
    for (const button of this.form.querySelectorAll("button"))
      button.disabled = { press: !this.afterPress(button), start: playing, stop: !playing }[button.className];
  }

  restartMaps() {
    for (const map of this.root.querySelectorAll(".wordspace-map")) map.wordMap.restart();
  }
}

// By then the maps' script has run.
addEventListener("DOMContentLoaded", () => document.querySelectorAll(".recorded").forEach(root => new Player(root)));
