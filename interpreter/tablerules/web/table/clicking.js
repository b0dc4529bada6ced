// Sends clicks on the table as `act` events, and places what floats over it.
//
// The second half of a double click was aimed at what lay there before the first half changed the table. So for a
// moment after each click, another counts only if the pointer has gone somewhere else in between. The button that shows
// the next player's secrets is also never put under the pointer, so that no click can land on it by accident.

const REPEAT_MILLISECONDS = 1000;
const SAME_PLACE_PIXELS = 12;

let lastClick = null; // Its place, its time and its words, and whether the pointer has left that place since.
let lastTarget = null; // The box of what was clicked, beside which a list of moves opens.

function isNearLastClick(event) {
  return Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) < SAME_PLACE_PIXELS;
}

function isRepeat(event, act) {
  if (!lastClick || lastClick.hasLeft || event.detail === 0 || !isNearLastClick(event)) return false;
  const isTurning = act.startsWith("try ") && lastClick.act.startsWith("try ");
  return !isTurning && performance.now() - lastClick.time < REPEAT_MILLISECONDS;
}

function sendAct(element, act) {
  if (!element.closest(".popup")) lastTarget = element.getBoundingClientRect();
  element.dispatchEvent(new CustomEvent("act", { bubbles: true, detail: act }));
}

addEventListener("click", (event) => {
  const table = event.target.closest?.(".playing");
  if (!table) return;
  const found = event.target.closest(".offered") ?? event.target.closest("[data-act]");
  const isBesidePopup = table.querySelector(".popup") && !event.target.closest(".popup");
  const act = found?.dataset.act ?? (isBesidePopup ? "shut" : null);
  if (!act || isRepeat(event, act)) return;
  if (event.detail > 0) lastClick = { x: event.clientX, y: event.clientY, time: performance.now(), act };
  sendAct(found ?? event.target, act);
});

addEventListener("pointermove", (event) => {
  if (lastClick && !isNearLastClick(event)) lastClick.hasLeft = true;
});

// All that makes the same move lights up together, such as the holes of one column.
addEventListener("pointerover", (event) => {
  const act = event.target.closest?.(".playing :is(.offered, .option)")?.dataset.act;
  for (const thing of document.querySelectorAll(".playing .offered")) {
    thing.classList.toggle("pointed", thing.dataset.act === act);
  }
});

// A right click, or a long press, shows a card close up even while a click would play it.
addEventListener("contextmenu", (event) => {
  const found = event.target.closest?.(".playing [data-look]");
  if (!found) return;
  event.preventDefault();
  sendAct(found, found.dataset.look);
});

addEventListener("keydown", (event) => {
  const popup = document.querySelector(".playing .popup");
  if (event.key === "Escape" && popup) sendAct(popup, "shut");
  if (event.key === "Enter" && !event.repeat && event.target.matches?.(".playing .offered")) {
    sendAct(event.target, event.target.dataset.act);
  }
});

function moveWithinWindow(element, left, top) {
  element.style.left = `${Math.max(4, Math.min(left, innerWidth - element.offsetWidth - 4))}px`;
  element.style.top = `${Math.max(4, Math.min(top, innerHeight - element.offsetHeight - 4))}px`;
}

// Below what was clicked, or else above it, so that it covers neither that nor the pointer.
function placePopup(table, popup) {
  const tried = [...table.querySelectorAll(".ghost")].map((part) => part.getBoundingClientRect());
  const boxes = tried.length ? tried : [lastTarget ?? table.querySelector(".stage").getBoundingClientRect()];
  const [top, bottom] = [Math.min(...boxes.map((box) => box.top)), Math.max(...boxes.map((box) => box.bottom))];
  const left = boxes[0].left + boxes[0].width / 2 - popup.offsetWidth / 2;
  const fitsBelow = bottom + popup.offsetHeight + 12 < innerHeight;
  moveWithinWindow(popup, left, fitsBelow ? bottom + 8 : top - popup.offsetHeight - 8);
}

// In the upper half of the table if the last click was in the lower, and the other way round.
function placeHandOver(table, panel) {
  const box = table.getBoundingClientRect();
  const wasHigh = lastClick && lastClick.y < box.top + box.height / 2;
  const middle = box.top + box.height * (wasHigh ? 0.72 : 0.28);
  moveWithinWindow(panel, box.left + box.width * 0.4 - panel.offsetWidth / 2, middle - panel.offsetHeight / 2);
}

// After each redraw, before the browser paints it.
function settleTable(table, hasNewPieces) {
  if (hasNewPieces) fitTable(table);
  const ticket = table.querySelector(".stage")?.dataset.ticket;
  if (ticket !== table.ticket) {
    table.ticket = ticket;
    table.querySelector(".decision").scrollTo(0, 0);
    showWhatIsLit(table);
    // A slow answer starts the wait anew, since the second half of a double click may still be on its way.
    if (lastClick && !lastClick.isAnswered) {
      lastClick.time = Math.max(lastClick.time, performance.now() - REPEAT_MILLISECONDS / 2);
      lastClick.isAnswered = true;
    }
  }
  const [popup, handOver] = [table.querySelector(".popup"), table.querySelector(".hand-over")];
  if (popup) placePopup(table, popup);
  if (handOver) placeHandOver(table, handOver);
}

const tableSizes = new ResizeObserver((entries) => entries.forEach(({ target }) => settleTable(target, true)));

new MutationObserver((changes) => {
  const table = document.querySelector(".playing");
  if (!table) return;
  if (!table.isObserved) tableSizes.observe(table);
  table.isObserved = true;
  const inside = changes.filter(({ target }) => table.contains(target));
  if (inside.length) settleTable(table, inside.some(({ target }) => target.closest(".felt, .seats")));
}).observe(document.documentElement, { childList: true, subtree: true });
