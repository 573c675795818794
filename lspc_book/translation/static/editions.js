// Points the language switch at the section in view, with the experiments' settings.
"use strict";

{
  function place() {
    const named = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    const box = named?.getBoundingClientRect();
    if (box && box.bottom > 0 && box.top < innerHeight && box.top > -innerHeight) return location.hash;
    const begun = [...document.querySelectorAll("article section section[id]")]
      .filter((section) => section.getBoundingClientRect().top < innerHeight / 3);
    return begun.length ? `#${begun.at(-1).id}` : "";
  }

  for (const link of document.querySelectorAll(".edition-switch")) {
    const page = link.href;
    const aim = () => (link.href = page + location.search + place());
    // Not only on a click: the link may be copied, or opened in a new tab.
    for (const type of ["pointerenter", "pointerdown", "focus", "click"]) link.addEventListener(type, aim);
  }
}
