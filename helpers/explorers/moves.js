// Reports the reader's moves to the kernel: one report at a time, with only the latest positions.
// A control sends its own value too. But ipykernel does not acknowledge one that it gets while a
// cell awaits, and that control then never sends another.

class Moves {
  /** `changed` is called whenever `held` is set. */
  constructor(model, changed) {
    Object.assign(this, { model, changed, moved: {}, held: {}, unsent: false, unheard: false });
  }

  hold(held) {
    Object.assign(this, { held, unsent: true });
    this.changed();
    if (!this.unheard) this.send();
  }

  /** A control has taken a new value, so the hand has let go of it. */
  move(place, value) {
    this.moved[place] = value;
    this.hold({});
  }

  hear() {
    this.unheard = false;
    if (this.unsent) this.send();
  }

  /** A click must not overtake the moves before it. */
  hurry() {
    if (Object.keys(this.moved).length) this.send();
  }

  send() {
    this.model.send({ moved: this.moved, held: this.held });
    Object.assign(this, { moved: {}, unsent: false, unheard: true });
  }
}
