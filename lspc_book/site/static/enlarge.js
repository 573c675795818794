// Fills the screen with an experiment or a figure. The box and its question move into a dialog, so
// they go on working. The dialog is an entry in the history, which Back, Forward and Reload follow.
"use strict";

document.querySelectorAll("button.enlarge").forEach((button, number) => {
  const box = button.closest(".experiment, .still");
  const unit = box.matches(".experiment") && box.closest(".experiment-unit");
  const anchor = (unit || box.closest("[id]")).id, label = button.textContent;
  let shrink; // While the box is enlarged.

  // Returns the heading and the prose above the box, and the verdict and the answer below it.
  function question() {
    if (!unit) return [];
    const parts = [...(unit.querySelector(":scope > section") ?? unit).children];
    const at = parts.findIndex((part) => part.contains(box));
    const end = parts.findIndex((part, i) => i > at && part.matches("details"));
    return [
      ...parts.slice(0, at).filter((part) => !part.matches(".cell, span")),
      ...parts.slice(at + 1, end + 1).filter((part) => part.matches(".verdict, details")),
    ];
  }

  // The page behind keeps its length.
  function standIn(part) {
    const place = document.createElement("div");
    place.style.cssText = `height: ${part.offsetHeight}px; margin: ${getComputedStyle(part).margin}`;
    return place;
  }

  function enlarge() {
    const [dialog, screen, aside] = ["dialog", "div", "div"].map((tag) => document.createElement(tag));
    const { top } = box.getBoundingClientRect();
    const parts = [box, ...question()], places = parts.map(standIn);
    aside.className = "enlarged-question";
    screen.className = "enlarged-screen";
    dialog.className = "enlarged";
    dialog.ariaLabel = box.ariaLabel ?? box.querySelector("img").alt;
    parts.forEach((part, i) => part.replaceWith(places[i]));
    aside.append(...parts.slice(1));
    screen.append(aside, box);
    dialog.append(screen);
    places[0].append(dialog);
    button.textContent = button.dataset.close;
    dialog.showModal();
    button.focus({ preventScroll: true });
    box.scrollIntoView({ block: "nearest" });
    // Not on a phone, where the browser's full screen would forbid pinching. It may refuse, too.
    if (matchMedia("(pointer: fine)").matches) screen.requestFullscreen?.().catch(() => {});

    screen.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close());
    dialog.addEventListener("close", () => dialog.isConnected && history.back());
    dialog.addEventListener("keydown", (event) => {
      event.stopPropagation(); // The theme turns the page on an arrow key.
      if (event.key === "Escape") dialog.close();
    });
    return () => {
      parts.forEach((part, i) => places[i].replaceWith(part));
      button.textContent = label;
      // The browser first puts the focus and the scroll where it thinks that they were.
      requestAnimationFrame(() => {
        button.focus({ preventScroll: true });
        scrollBy(0, box.getBoundingClientRect().top - top);
      });
    };
  }

  function follow() {
    if (history.state?.enlarged === number) shrink ??= enlarge();
    else shrink = void shrink?.();
  }

  button.addEventListener("click", () => {
    if (shrink) return box.closest("dialog").close();
    history.pushState({ enlarged: number }, "", `#${anchor}`);
    follow();
  });
  addEventListener("popstate", follow);
  addEventListener("load", follow); // By then the other scripts have found the parts in the page.
  button.hidden = false;
});
