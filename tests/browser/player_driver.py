"""A reader's hands on a recorded explorer, on a page or a slide."""

from playwright.sync_api import expect

from tests.tries.claims import NUMBER_WORDS

SHOWN = """async root => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);  // Maps draw themselves.
    const view = root.querySelector(".view");
    const parts = [...root.querySelectorAll("[role=status], .title, .curves b, .moment")];
    return [...parts.map(part => part.innerText), view.ariaDescription].join(" | ");
}"""


class Player:
    def __init__(self, root):
        self.root, self.status = root, root.locator("> .line p")
        controls = root.evaluate("root => JSON.parse(root.dataset.recording).controls")
        self.controls = {each["name"]: each | {"place": i} for i, each in enumerate(controls)}

    def field(self, name):
        control = self.root.locator(".control").nth(self.controls[name]["place"])
        return control.locator("input, select, textarea").first

    def reads(self, name):
        field = self.field(name)
        return field.get_attribute("aria-valuetext") or field.input_value()

    def button(self, name):
        return self.root.locator("> form").get_by_role("button", name=name, exact=True)

    def set(self, name, text):
        """By the keyboard, or for a menu by a click. `text` is as the prose has it."""
        control, field = self.controls[name], self.field(name)
        if control["kind"] == "slider":
            self._slide(name, str(NUMBER_WORDS.index(text)) if text in NUMBER_WORDS else text)
        elif control["kind"] == "menu":
            field.select_option(next(s for s in control["stops"] if f"{s} ".startswith(f"{text} ")))
        elif self.reads(name) != text:
            field.select_text()
            field.press_sequentially(text)
            field.press("Enter")
        self.settle()

    def _slide(self, name, label):
        stops = self.controls[name]["stops"]
        self.field(name).focus()
        for key in "Tab", "Shift+Tab":  # On a slide, Tab gives a control the arrows.
            self.root.page.keyboard.press(key)
        for _ in stops:
            if not (gap := stops.index(label) - stops.index(self.reads(name))):
                return
            self.field(name).press("ArrowRight" if gap > 0 else "ArrowLeft")
        raise AssertionError(f"{name} does not stop at {label}.")

    def train(self):
        shown = self.root.evaluate("root => root.player.requests")
        self.button("Start").click()
        ended = "([{player}, shown]) => player.requests > shown && player.state.stage === -1"
        self.root.page.wait_for_function(ended, arg=[self.root.element_handle(), shown])

    def settle(self):
        expect(self.root).not_to_have_attribute("aria-busy", "true")

    def shown(self):
        """All the words and numbers that it shows, but for those along axes."""
        self.settle()
        return self.root.evaluate(SHOWN)
