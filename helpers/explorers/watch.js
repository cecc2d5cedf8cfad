// Marks an explorer as waiting whenever its controls differ from those that its picture answers.
// Only the browser can: the kernel may be at work on this move, busy with another cell, or gone.
export default {
  async render({ model, el }) {
    const ids = Object.keys(model.get("answered"));
    const controls = await Promise.all(ids.map((id) => model.widget_manager.get_model(id)));
    const answer = (control) => model.get("answered")[control.model_id];
    const compare = () => {
      const differs = (control, place) => {
        const [trait, value] = answer(control), { held } = moves;
        return JSON.stringify(held.place === place ? held.index : control.get(trait)) !== JSON.stringify(value);
      };
      el.classList.toggle("wordspace-waiting", controls.some(differs));
    };
    const moves = new Moves(model, compare);
    const onChange = (control, options) => {
      const [trait] = answer(control);
      // A change that comes from the kernel has no view.
      if (options?.updated_view && trait in control.changed) moves.move(controls.indexOf(control), control.get(trait));
      else compare();
    };
    for (const control of controls) control.on("change", onChange);
    model.on("change:heard", () => moves.hear());
    // In a drag the picture is always a little behind, so each answer starts watch.css's delay anew.
    model.on("change:answered", () => {
      el.classList.remove("wordspace-waiting");
      el.getBoundingClientRect();
      compare();
    });
    el.innerHTML = `<b>Working…</b>
      <span>If no cell is running and this stays, choose Run All.</span>`;
    compare();
    const listening = new AbortController(), { signal } = listening;
    for (const type of ["pointerup", "click"]) document.addEventListener(type, () => moves.hurry(), { capture: true, signal });
    hearTyping(el, model, controls, signal);
    if (model.get("follows_drags")) followDrags(el, model, controls, moves, signal);
    return () => {
      listening.abort();
      for (const control of controls) control.off("change", onChange);
    };
  },
};
