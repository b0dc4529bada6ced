// What holds for the whole page: nothing that has been typed is left behind in a field.
(() => {
  // An open cell and a number that is being typed have not reached the server yet. This sends them at once, so that
  // they arrive before whatever the user does next.
  const sendOpenFields = () => {
    gridHelp.closeCell();
    if (document.activeElement?.matches(".setting input[type=number]")) {
      document.activeElement.dispatchEvent(new Event("change", { bubbles: true }));
    }
  };

  addEventListener("pointerdown", (event) => event.target.closest?.(".q-btn, .q-tab") && sendOpenFields(), true);
  addEventListener("beforeunload", sendOpenFields);

  addEventListener(
    "keydown",
    (event) => {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "s") return;
      event.preventDefault();
      if (document.querySelector(".q-dialog")) return;
      sendOpenFields();
      setTimeout(() => emitEvent("save")); // A field sends its value only once this handler has returned.
    },
    true,
  );

  // Coming back from another program is the moment to take in what it has saved.
  addEventListener("focus", () => window.socket?.connected && emitEvent("returned"));
})();
