// After a search, mark its words on the page that is opened next.
const query = new URLSearchParams(location.search).get("q");
const searched = sessionStorage.getItem("searched")?.toLowerCase().match(/\S{3,}/g) ?? [];
query ? sessionStorage.setItem("searched", query) : sessionStorage.removeItem("searched");

const marks = new Highlight();
for (const block of query ? [] : document.querySelectorAll("article :is(h1, h2, h3, p)")) {
  const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); )
    for (const word of searched)
      for (let at = -1; (at = text.data.toLowerCase().indexOf(word, at + 1)) >= 0; )
        marks.add(new StaticRange({
          startContainer: text, startOffset: at, endContainer: text, endOffset: at + word.length,
        }));
}
CSS.highlights.set("searched", marks);

// A picture that had to shrink gets a button, which shows it at full size to be scrolled.
const LEGIBLE = 0.7;
for (const picture of document.querySelectorAll(":is(.output, .recorded) > img")) {
  const button = Object.assign(document.createElement("button"), { className: "enlarge", hidden: true });
  const frame = document.createElement("div");
  picture.replaceWith(frame, button);
  frame.append(picture);
  const show = large => {
    frame.className = large ? "still enlarged" : "still";
    button.textContent = large ? "Fit the picture to the screen" : "Enlarge the picture";
    large ? (frame.tabIndex = 0) : frame.removeAttribute("tabindex");
  };
  button.onclick = () => show(!frame.matches(".enlarged"));
  picture.onclick = ({ offsetX }) => {
    const share = offsetX / picture.width;
    if (!button.hidden) button.click();
    frame.scrollLeft = share * picture.width - frame.clientWidth / 2; // To what was tapped.
  };
  show(false);
  for (const type of ["load", "resize"]) addEventListener(type, () => {
    button.hidden = frame.clientWidth >= LEGIBLE * picture.naturalWidth;
    if (button.hidden) show(false);
  });
}

// A formula or table that is too wide shrinks. What still has to scroll can do so by keyboard.
const SMALLEST = 0.75;
function fit() {
  for (const box of document.querySelectorAll(".formula, .output:has(table), .table-wrapper")) {
    box.style.fontSize = "";
    box.removeAttribute("tabindex");
    const share = box.clientWidth / box.scrollWidth;
    if (share < 1) box.style.fontSize = `${Math.max(share * 0.96, SMALLEST)}em`;
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}
addEventListener("resize", fit);
addEventListener("load", fit);

// Sphinx makes the parts of the contents headings, and gives them no level.
for (const caption of document.querySelectorAll(".caption[role=heading]")) caption.ariaLevel = 2;
