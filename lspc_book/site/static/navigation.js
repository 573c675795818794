// Mends the theme's menus and buttons.
"use strict";

// A drawer closes when a link in it is followed.
for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
  drawer.addEventListener("click", ({ target }) => target.closest("a[href]") && drawer.close());
}

// The theme blurs these buttons after a click, to hide their tooltips. A keyboard keeps its place.
for (const button of document.querySelectorAll(".bd-header-article button")) {
  const { blur, focus } = HTMLElement.prototype;
  button.blur = () => button.matches(":focus-visible") || blur.call(button);
  button.focus = () => focus.call(button, { preventScroll: true }); // The header is always in view.
}
