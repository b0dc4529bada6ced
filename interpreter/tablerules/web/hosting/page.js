// Keeps a seat's page in step with the host, and sends it the seat's clicks and notes.
(() => {
  const PANES = ["felt", "seats", "decision", "log"];
  const REFUSED = 4000; // The host closed the socket for a reason that trying again won't mend.
  const byId = (id) => document.getElementById(id);
  const title = document.title;
  const shown = { ticket: "", turn: "", moves: [], status: "" };
  let socket;
  let fading;

  function say(text, passing = false) {
    clearTimeout(fading);
    byId("message").textContent = text;
    if (passing) fading = setTimeout(() => say(shown.status), 4000);
  }

  function refuse(text) {
    if (byId("note").open) byId("note-refusal").textContent = text;
    else say(text, true);
    byId("send-note").disabled = false;
  }

  function receive(message) {
    for (const pane of PANES) {
      if (pane in message) document.querySelector(`.playing .${pane}`).innerHTML = message[pane];
    }
    for (const name in shown) {
      if (name in message) shown[name] = message[name];
    }
    byId("turn").textContent = shown.turn;
    document.title = `${shown.turn} · ${title}`;
    if ("status" in message) say(message.status);
    if (message.refused) refuse(message.refused);
    if (message.noted) {
      byId("note-text").value = "";
      byId("note").close();
      say("Your note is saved.", true);
    }
  }

  function connect() {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    socket = new WebSocket(address);
    socket.onmessage = (event) => receive(JSON.parse(event.data));
    socket.onclose = (event) => {
      shown.status = event.code === REFUSED ? event.reason : "The host can't be reached. Trying again…";
      say(shown.status);
      byId("send-note").disabled = false;
      if (event.code !== REFUSED) setTimeout(connect, 1000);
    };
  }

  function send(message) {
    if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
    else refuse("The host can't be reached, so that was not sent.");
  }

  document.addEventListener("act", (event) => send({ act: event.detail, ticket: shown.ticket }));

  byId("write-note").onclick = () => {
    const own = shown.moves.map(([place, label]) => new Option(`my move: ${label}`, place));
    byId("note-move").replaceChildren(new Option("the latest move", ""), ...own);
    byId("note-refusal").textContent = "";
    byId("send-note").disabled = false;
    byId("note").showModal();
    byId("note-text").focus();
  };
  byId("send-note").onclick = () => {
    const move = byId("note-move").value;
    byId("send-note").disabled = true;
    send({ note: byId("note-text").value, move: move === "" ? null : Number(move) });
  };
  byId("show-stand-in")?.addEventListener("click", () => byId("stand-in").showModal());
  for (const button of document.querySelectorAll("[data-closes]")) {
    button.onclick = () => button.closest("dialog").close();
  }

  connect();
})();
