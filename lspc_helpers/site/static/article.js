// Two services for the article: a box that scrolls sideways can take the keyboard's focus,
// and folded answers open for printing.
"use strict";

{
  const watcher = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  const boxes = "div.math, pre, .output.text_html, .pst-scrollable-table-container";
  for (const box of document.querySelectorAll(`article :is(${boxes})`)) watcher.observe(box);

  let opened = [];
  addEventListener("beforeprint", () => {
    opened = [...document.querySelectorAll("article details:not([open], .above-input)")];
    for (const details of opened) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of opened) details.open = false;
  });
}
