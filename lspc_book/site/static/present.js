// Shows the page's slides in a dialog. A slide borrows the page's own elements, so they go on working.
// Present starts at the passage in view, and Enlarge at its picture. ?present=N#PLACE names a slide.
"use strict";

addEventListener("DOMContentLoaded", () => {
  const template = document.getElementById("presentation"), article = document.querySelector("article.bd-article");
  const dialog = template.content.firstElementChild.cloneNode(true);
  const screen = dialog.firstElementChild, stage = dialog.querySelector(".slide");
  const make = (tag, className, ...content) => {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...content);
    return made;
  };
  let all, current, giveBack, opening, wasTouched;
  const slides = () => (all ??= slidesOf(article));
  const slidesAt = (place) => slides().filter((slide) => slide.place === place);
  const steps = () => slides().filter((slide) => !slide.isSkipped || slide === current);

  // Returns what puts the part back. Meanwhile the page behind keeps its length.
  function borrow(part) {
    const { display, margin } = getComputedStyle(part), wasOpen = part.open;
    const standIn = make(display === "inline" ? "span" : "div", "");
    standIn.style.cssText = `height: ${part.offsetHeight}px; margin: ${margin}`;
    part.replaceWith(standIn);
    if (part.matches("details")) part.open = true;
    return () => {
      if (part.matches("details")) part.open = wasOpen;
      standIn.replaceWith(part);
    };
  }

  // The text shrinks until nothing is cut. Below the least size, the slide scrolls.
  function fit() {
    const boxes = [stage, ...stage.querySelectorAll("div.math, pre")];
    const isCut = () => stage.scrollHeight > stage.clientHeight || boxes.some((box) => box.scrollWidth > box.clientWidth);
    for (let scale = 100; scale >= 60; scale -= 4) {
      stage.style.setProperty("--scale", scale / 100);
      if (!isCut()) break;
    }
  }

  function show(slide) {
    giveBack?.();
    [current, wasTouched] = [slide, false];
    const { kind, heading, place, parts, lead, terms } = slide;
    const title = make("h2", "slide-heading", ...(heading?.cloneNode(true).childNodes ?? []));
    const returns = parts.map(borrow);
    giveBack = () => returns.forEach((putBack) => putBack());
    stage.dataset.kind = kind;
    stage.replaceChildren(title, make("div", "slide-parts", ...parts));
    if (lead) parts[0].before(make("p", "slide-lead", lead.cloneNode(true)));
    if (terms.length) stage.append(make("p", "slide-terms", [...new Set(terms)].join(" · ")));
    for (const part of parts) part.dispatchEvent(new Event("presented"));
    dialog.ariaLabel = title.textContent.replace(/#$/, "");
    dialog.querySelector(".slide-number").textContent = `${steps().indexOf(slide) + 1} / ${steps().length}`;
    fit();
    stage.scrollTop = 0;
    stage.focus();
    writeAddress({ hash: place, present: slidesAt(place).indexOf(slide) + 1 });
  }

  function step(by) {
    const next = steps()[Math.max(0, Math.min(steps().indexOf(current) + by, steps().length - 1))];
    if (next !== current) show(next);
  }

  function open(slide, button) {
    opening = { slide, button, top: button?.getBoundingClientRect().top };
    article.append(dialog);
    dialog.showModal();
    show(slide);
    // Not on a phone, where the browser's full screen would forbid pinching. It may refuse, too.
    if (button && matchMedia("(pointer: fine)").matches) screen.requestFullscreen?.().catch(() => {});
  }

  function leave() {
    const { slide, button, top } = opening, last = current;
    giveBack();
    giveBack = current = undefined;
    dialog.remove();
    dialog.close();
    writeAddress({ hash: last.place, present: null });
    // The browser first puts the focus and the scroll where it thinks that they were.
    requestAnimationFrame(() => {
      button?.focus({ preventScroll: true });
      const isFirstThere = last.place.startsWith("experiment-") || slidesAt(last.place)[0] === last;
      if (last === slide && button?.matches(".enlarge")) scrollBy(0, button.getBoundingClientRect().top - top);
      else (isFirstThere ? document.getElementById(last.place) : last.parts[0]).scrollIntoView();
    });
  }

  // The dialog that a button opens is an entry in the history, so that Back closes it.
  function offer(button, slideFor) {
    button.addEventListener("click", () => {
      history.pushState({ presenting: true }, "");
      open(slideFor(), button);
    });
    button.hidden = false;
  }

  function followAddress() {
    const number = new URLSearchParams(location.search).get("present");
    if (number === null) return current && leave();
    const element = document.getElementById(location.hash.slice(1));
    const there = slidesAt((element?.closest(".experiment-unit") ?? element?.closest("section"))?.id);
    const slide = there[number - 1] ?? there[0] ?? slides()[0];
    if (slide) (current ? show : open)(slide);
  }

  // A control that the keyboard reached keeps its arrow keys. One that was only touched does not.
  dialog.addEventListener("pointerdown", () => (wasTouched = true));
  addEventListener("keydown", (event) => {
    const { key, target, shiftKey, altKey, ctrlKey, metaKey } = event;
    if (!current || altKey || ctrlKey || metaKey) return;
    if (key === "Tab") wasTouched = false;
    const isTyping = target.matches("[type=text]");
    const keepsArrows = isTyping || (!wasTouched && target.matches("input:not([type=checkbox]), select, .experiment-handle"));
    const arrows = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, End: Infinity, Home: -Infinity };
    const space = target.matches("button, input, select, summary") ? {} : { " ": shiftKey ? -1 : 1 };
    const by = { PageDown: 1, PageUp: -1, ...(keepsArrows ? {} : arrows), ...space }[key];
    if (!by) return;
    event.preventDefault();
    event.stopPropagation();
    step(by);
  }, { capture: true });
  dialog.addEventListener("keydown", (event) => event.stopPropagation()); // The theme turns the page on an arrow key.

  for (const button of dialog.querySelectorAll("[data-step]")) button.addEventListener("click", () => step(Number(button.dataset.step)));
  dialog.querySelector(".presentation-close").addEventListener("click", () => dialog.close());
  screen.addEventListener("fullscreenchange", () => document.fullscreenElement || dialog.close());
  dialog.addEventListener("close", () => current && !dialog.open && (history.state?.presenting ? history.back() : leave()));
  dialog.addEventListener("toggle", fit, { capture: true });
  addEventListener("resize", () => current && fit());
  document.fonts.addEventListener("loadingdone", () => current && fit());

  for (const button of document.querySelectorAll("button.enlarge")) {
    offer(button, () => slides().find(({ parts }) => parts.some((part) => part.contains(button))));
  }
  for (const button of document.querySelectorAll("button.present")) {
    const hasBegun = ({ place }) => document.getElementById(place).getBoundingClientRect().top < innerHeight / 3;
    offer(button, () => slidesAt((steps().findLast(hasBegun) ?? slides()[0]).place)[0]);
  }
  addEventListener("popstate", followAddress);
  followAddress();
});
