// A run that fails to load must not leave its indicator turning.
for (const failure of ["htmx:responseError", "htmx:sendError"]) {
  document.addEventListener(failure, ({ target }) => {
    if (target.id !== "loading") return;
    target.classList.add("error");
    target.textContent = "This run could not be loaded. Reload to try again. A very large one is better replayed from the bundle.";
  });
}
