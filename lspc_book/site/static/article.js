// A box that scrolls sideways can take the keyboard's focus.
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
}
