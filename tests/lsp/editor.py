"""A small client of the Language Server Protocol, which starts `tablerules lsp` and talks to it as an editor would.

It is written from the protocol's specification and shares no code with the server. Columns count UTF-16 code units.
"""

import json
import queue
import re
import subprocess
import sys
import threading
from itertools import count

PATIENCE = 120  # Seconds to wait for a message, on a machine that may be busy.
CAPABILITIES = {
    "textDocument": {"hover": {"contentFormat": ["markdown"]}},
    "workspace": {"workspaceEdit": {"documentChanges": True}},
}


class Refusal(Exception):
    """The server answered a request with an error."""


class Editor:
    def __init__(self, capabilities=CAPABILITIES):
        command = [sys.executable, "-m", "tablerules", "lsp"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.texts, self.versions = {}, {}  # of the open files, by path
        self.notifications = []  # those that nothing has waited for yet
        self._incoming, self._numbers = queue.Queue(), count(1)
        threading.Thread(target=self._read, daemon=True).start()
        self.offers = self.request("initialize", processId=None, rootUri=None, capabilities=capabilities)[
            "capabilities"
        ]
        self.notify("initialized")

    def quit(self):
        self.request("shutdown")
        self.notify("exit")
        self.process.stdin.close()
        return self.process.wait(PATIENCE)

    # Messages

    def _read(self):
        with self.process.stdout as stream:
            while header := b"".join(iter(lambda: stream.readline().strip(), b"")):
                self._incoming.put(json.loads(stream.read(int(re.search(rb"Content-Length: (\d+)", header)[1]))))

    def _send(self, params, **message):
        body = json.dumps({"jsonrpc": "2.0", "params": params, **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def notify(self, method, **params):
        self._send(params, method=method)

    def request(self, method, **params):
        number = next(self._numbers)
        self._send(params, method=method, id=number)
        while "method" in (message := self._incoming.get(timeout=PATIENCE)) or message["id"] != number:
            self.notifications.append(message)
        if "error" in message:
            raise Refusal(message["error"]["message"])
        return message["result"]

    def wait_for(self, method, wanted=lambda params: True):
        while True:
            for message in self.notifications:
                if message.get("method") == method and wanted(message["params"]):
                    self.notifications.remove(message)
                    return message["params"]
            self.notifications.append(self._incoming.get(timeout=PATIENCE))

    # Files

    def type(self, path, text):
        """Opens the file with this text, or changes it to this text. Nothing is saved."""
        version = self.versions[path] = self.versions.get(path, 0) + 1
        document = {"uri": path.as_uri(), "version": version}
        if path in self.texts:
            self.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])
        else:
            self.notify("textDocument/didOpen", textDocument=document | {"languageId": "yaml", "text": text})
        self.texts[path] = text

    def close(self, path):
        del self.texts[path], self.versions[path]
        self.notify("textDocument/didClose", textDocument={"uri": path.as_uri()})

    def text(self, path):
        return self.texts[path] if path in self.texts else path.read_bytes().decode("utf-8-sig")

    def diagnostics(self, path):
        """The next that are published for the file as it now stands."""
        wanted = path.as_uri(), self.versions.get(path)
        found = self.wait_for("textDocument/publishDiagnostics", lambda one: (one["uri"], one.get("version")) == wanted)
        return found["diagnostics"]

    def wait_for_the_folder(self):
        self.wait_for("window/logMessage", lambda params: params["message"].startswith("Checked"))

    def ask(self, method, path, marked, **params):
        """A request about the place of the `|` in a piece of the file's text."""
        text = self.text(path)
        lines = re.split("\r\n|\n", text[: text.index(marked.replace("|", "")) + marked.index("|")])
        position = {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}
        return self.request(f"textDocument/{method}", textDocument={"uri": path.as_uri()}, position=position, **params)

    def covered(self, path, span):
        """The text that a range covers."""
        text = self.text(path)
        return text[_offset(text, span["start"]) : _offset(text, span["end"])]

    def edited(self, path, edit):
        """The file's text, with those of a workspace edit's changes that are for it."""
        text = self.text(path)
        own = [
            one
            for change in edit["documentChanges"]
            if change["textDocument"]["uri"] == path.as_uri()
            for one in change["edits"]
        ]
        for start, end, new in sorted(
            ((_offset(text, one["range"]["start"]), _offset(text, one["range"]["end"]), one["newText"]) for one in own),
            reverse=True,
        ):
            text = text[:start] + new + text[end:]
        return text


def _offset(text, position):
    lines = re.findall(r"[^\n]*\n?", text)
    before = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]].decode("utf-16-le")
    return sum(map(len, lines[: position["line"]])) + len(before)
