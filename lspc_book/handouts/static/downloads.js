// Saves a page's source from file://, by way of the twin that downloads.py writes.
"use strict";

for (const link of document.querySelectorAll('a[download][href*="_sources/"]')) {
  if (location.protocol !== "file:") break;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    const twin = document.createElement("script");
    twin.save = (text) => {
      const copy = document.createElement("a");
      copy.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      copy.download = decodeURIComponent(link.pathname.split("/").pop());
      copy.click();
      twin.remove();
    };
    twin.onerror = () => location.assign(link.href);
    twin.src = `${link.href}.js`;
    document.head.append(twin);
  });
}
