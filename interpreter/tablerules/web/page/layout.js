// Draws a laid-out table as large as fits without scrolling. It grows only by two steps, so that it seldom changes.
function fitTable() {
  const sizes = [1.4, 1.25, 1.1, 1, 0.94, 0.88, 0.82];
  const playing = document.querySelector(".playing:has(.areas)");
  if (!playing?.clientHeight) return;
  const fits = (size) => {
    playing.style.setProperty("--fit", size);
    const panes = [...playing.querySelectorAll(".felt, .seats")];
    return panes.every((pane) => pane.scrollHeight <= pane.clientHeight && pane.scrollWidth <= pane.clientWidth);
  };
  const before = sizes.indexOf(Number(playing.style.getPropertyValue("--fit")));
  const best = sizes.findIndex(fits);
  if (best >= 0 && best === before - 1) fits(sizes[before]);
}

// Sets the options closer if the last of them would be out of sight.
function fitOptions() {
  const side = document.querySelector(".side");
  const pane = side?.querySelector(".decision");
  const last = pane && [...pane.querySelectorAll(".option")].pop();
  side?.classList.remove("crowded");
  if (last) side.classList.toggle("crowded", last.getBoundingClientRect().bottom > pane.getBoundingClientRect().bottom);
}

addEventListener("resize", fitTable);
addEventListener("resize", fitOptions);
