// A page prints in the light theme, with its answers open.
"use strict";

{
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
