// Two services for the article: a box that scrolls sideways can take the keyboard's focus,
// and a page prints in the light theme, with its answers open.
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

  const { dataset } = document.documentElement;
  let opened = [], theme;
  addEventListener("beforeprint", () => {
    [theme, dataset.theme] = [dataset.theme, "light"];
    opened = [...document.querySelectorAll("article details:not([open], .tag_hide-input *)")];
    for (const details of opened) details.open = true;
  });
  addEventListener("afterprint", () => {
    dataset.theme = theme;
    for (const details of opened) details.open = false;
  });
}
