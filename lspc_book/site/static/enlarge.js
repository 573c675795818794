// Fills the screen with an experiment or a figure. The box itself moves into a dialog, so its
// controls go on working. The dialog has an entry in the history, so that Back closes it.
"use strict";

for (const button of document.querySelectorAll("button.enlarge")) {
  const box = button.closest(".experiment, .still");
  const label = button.textContent;

  // Returns copies of the heading and the prose above the box, and of the folded answer below.
  function question() {
    const unit = box.matches(".experiment") && box.closest(".experiment-unit");
    if (!unit) return [];
    const parts = [...(unit.querySelector(":scope > section") ?? unit).children];
    const at = parts.findIndex((part) => part.contains(box));
    const prose = parts.slice(0, at).filter((part) => !part.matches(".cell, span"));
    const answer = parts.slice(at + 1, at + 2).filter((part) => part.matches("details"));
    return [...prose, ...answer].map((part) => {
      const copy = part.cloneNode(true);
      for (const named of [copy, ...copy.querySelectorAll("[id]")]) named.removeAttribute("id");
      return copy;
    });
  }

  function open() {
    const [place, dialog, screen, aside] = ["div", "dialog", "div", "div"].map((tag) => document.createElement(tag));
    const { top } = box.getBoundingClientRect();
    aside.className = "enlarged-question";
    aside.append(...question());
    screen.className = "enlarged-screen";
    dialog.className = "enlarged";
    dialog.ariaLabel = box.ariaLabel ?? box.querySelector("img").alt;
    // The page behind keeps its length.
    place.style.cssText = `height: ${box.offsetHeight}px; margin: ${getComputedStyle(box).margin}`;
    history.pushState(null, "");
    box.replaceWith(place);
    screen.append(aside, box);
    dialog.append(screen);
    place.append(dialog);
    button.textContent = button.dataset.close;
    dialog.showModal();
    button.focus({ preventScroll: true });
    const middle = box.querySelector(".experiment-handle") ?? box.querySelector("img");
    middle.scrollIntoView({ block: "nearest", inline: "center" });
    // Not on a phone, where the browser's full screen would forbid pinching. It may refuse, too.
    if (matchMedia("(pointer: fine)").matches) screen.requestFullscreen?.().catch(() => {});

    screen.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close());
    dialog.addEventListener("close", () => dialog.isConnected && history.back());
    dialog.addEventListener("keydown", (event) => {
      event.stopPropagation(); // The theme turns the page on an arrow key.
      if (event.key === "Escape") dialog.close();
    });
    addEventListener("popstate", () => {
      place.replaceWith(box);
      button.textContent = label;
      // The browser first puts the focus and the scroll where it thinks that they were.
      requestAnimationFrame(() => {
        button.focus({ preventScroll: true });
        scrollBy(0, box.getBoundingClientRect().top - top);
      });
    }, { once: true });
  }

  button.addEventListener("click", () => (box.closest("dialog") ? box.closest("dialog").close() : open()));
  button.hidden = false;
}
