// Draws the table as large as the window allows.
//
// The seats can stand below the middle of the table or beside it, in one or more columns. For each arrangement, a binary
// search finds the largest scale at which nothing has to scroll, and the best is kept. If none reaches a readable size,
// the other players' seats are abridged. To keep the table steady, the search is made again only for a new window, or
// when the game has outgrown its arrangement.

const TABLE_SCALES = [0.85, 0.92, 1, 1.1, 1.2, 1.35, 1.5, 1.7, 2, 2.3];
const FULL_SIZE = TABLE_SCALES.indexOf(1);
const LARGEST_WITH_A_MAP = TABLE_SCALES.indexOf(1.2); // A map grows to fill the room that the rest leaves it.

// The most natural come first.
function arrangementsFor(table) {
  const seats = table.querySelectorAll(".seat").length;
  const hasMap = table.querySelector(".middle :is(.sketch:not(.picture), .squares:not(.roomy))");
  if (hasMap && !table.querySelector(".seat .board")) {
    return [24, 36].map((share) => ({ columns: 1, share, largest: LARGEST_WITH_A_MAP }));
  }
  const below = [...new Set([Math.min(seats, 5), Math.ceil(seats / 2)])].map((columns) => ({ columns }));
  const mineInFront = seats > 2 ? [{ columns: Math.min(seats - 1, 4), mine: "wide" }] : [];
  const beside = table.querySelector(".middle .areas") ? [] : [{ columns: 1, share: 45 }];
  const across = new Set([Math.min(seats, 4), Math.ceil((seats + 1) / 2)]);
  const abridged = [...across].map((columns) => ({ columns, mine: columns < seats ? "tall" : "first", abridged: true }));
  return [...mineInFront, ...below, ...beside, ...(seats > 1 ? abridged : [])];
}

function arrangeTable(table, { columns, mine, share, abridged }, step) {
  const wanted = JSON.stringify([columns, mine, share, abridged, step, table.clientHeight]);
  if (wanted === table.arranged) return;
  table.arranged = wanted;
  table.dataset.seats = share ? "beside" : "below";
  table.dataset.mine = mine ?? "";
  table.toggleAttribute("data-abridged", Boolean(abridged));
  table.style.setProperty("--seat-columns", columns);
  table.style.setProperty("--seats-width", `${(share ?? 0) * 0.78}%`);
  table.style.setProperty("--room", `${table.clientHeight * (share ? 1 : 0.7) - 20}px`);
  table.style.setProperty("--fit", TABLE_SCALES[step]);
}

// How many pixels are out of sight. Above full size, words that stick out of their card count too.
function tableOverflow(table, arrangement, step) {
  arrangeTable(table, arrangement, step);
  const beyond = (pane) => pane.scrollHeight - pane.clientHeight + pane.scrollWidth - pane.clientWidth;
  const hidden = beyond(table.querySelector(".felt")) + beyond(table.querySelector(".seats"));
  if (hidden || step <= FULL_SIZE) return hidden;
  const boxes = table.querySelectorAll(":is(.card, .spot, .seat) > :is(.name, .text, .parts, .areas)");
  return [...boxes].filter((box) => box.scrollWidth > box.clientWidth + 8).length;
}

// The largest step from `least` up at which the arrangement fits, or else -1.
function largestFit(table, arrangement, least) {
  let [fits, tooLarge] = [least, (arrangement.largest ?? TABLE_SCALES.length - 1) + 1];
  if (least >= tooLarge || tableOverflow(table, arrangement, least)) return -1;
  while (tooLarge - fits > 1) {
    const middle = (fits + tooLarge) >> 1;
    if (tableOverflow(table, arrangement, middle)) tooLarge = middle;
    else fits = middle;
  }
  return fits;
}

// Once one arrangement is readable, a later one must be two steps larger to take its place.
function bestArrangement(table, arrangements) {
  let best = { arrangement: arrangements[0], step: -1 };
  for (const arrangement of arrangements) {
    if (arrangement.abridged && best.step >= FULL_SIZE) continue;
    const step = largestFit(table, arrangement, best.step + (best.step >= FULL_SIZE ? 2 : 1));
    if (step > best.step) best = { arrangement, step };
  }
  if (best.step >= 0) return best;
  const overflows = arrangements.map((arrangement) => tableOverflow(table, arrangement, 0));
  return { arrangement: arrangements[overflows.indexOf(Math.min(...overflows))], step: 0, scrolls: true };
}

function hasRoomToSpare(table) {
  const heights = [".middle", ".seat"].map((part) => table.querySelector(part)?.getBoundingClientRect().height ?? 0);
  return heights[0] + heights[1] < 0.88 * table.clientHeight;
}

// The same arrangement, or null if the game has outgrown it. It shrinks if it must, and regains full size when it can.
// Beyond that it grows only by two steps, and once much has been cleared, since each scale tried costs a whole layout.
function keptArrangement(table, before, things) {
  const { arrangement, step } = before;
  if (!tableOverflow(table, arrangement, step)) {
    if (step < FULL_SIZE && hasRoomToSpare(table) && !tableOverflow(table, arrangement, step + 1)) {
      return { arrangement, step: step + 1, things };
    }
    if (things > 0.8 * before.things) return { ...before, things: Math.max(things, before.things) };
    return { arrangement, step: Math.max(step, largestFit(table, arrangement, step + 2)), things };
  }
  for (let smaller = step - 1; smaller >= FULL_SIZE; smaller--) {
    if (!tableOverflow(table, arrangement, smaller)) return { arrangement, step: smaller, things };
  }
  return before.scrolls ? before : null; // If nothing fitted at the last search, another would find no better.
}

function fitTable(table) {
  if (!table.clientHeight || !table.querySelector(".seat")) return;
  if (getComputedStyle(table).display !== "grid") return arrangeTable(table, { columns: 1 }, FULL_SIZE);
  const arrangements = arrangementsFor(table);
  const things = table.querySelectorAll(":is(.felt, .seats) *").length;
  const game = table.querySelector(".stage")?.dataset.game;
  const key = JSON.stringify([game, arrangements, table.clientWidth, table.clientHeight]);
  const kept = table.fitted?.key === key ? keptArrangement(table, table.fitted, things) : null;
  table.fitted = { things, ...(kept ?? bestArrangement(table, arrangements)), key };
  arrangeTable(table, table.fitted.arrangement, table.fitted.step);
}

// If all that can be clicked is out of sight, scrolls to the first of it.
function showWhatIsLit(table) {
  const lit = [...table.querySelectorAll(":is(.felt, .seats) .offered")];
  const isSeen = (thing) => {
    const [box, pane] = [thing, thing.closest(".felt, .seats")].map((one) => one.getBoundingClientRect());
    return box.top >= Math.max(pane.top, 0) && box.bottom <= Math.min(pane.bottom, innerHeight);
  };
  if (lit.length && !lit.some(isSeen)) lit[0].scrollIntoView({ block: "center" });
}
