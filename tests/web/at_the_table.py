"""What a `Visitor` does on the Table tab."""


class AtTheTable:
    def new_game(self, *seats, seed=None):
        self.press("New game")
        dialog = self.page.get_by_role("dialog")
        dialog.get_by_role("button", name=str(len(seats)), exact=True).click()
        for number, who in enumerate(seats, 1):
            if who not in dialog.locator(".q-select").nth(number - 1).inner_text():
                self.pick(f"Seat {number}", who)
        if seed is not None:
            dialog.get_by_label("Seed").fill(str(seed))
        self.confirm("Start")

    def options(self):
        """Once it is the player's turn. None are left when the game is over."""
        self.page.wait_for_selector(".decision .option, .decision .verdict", state="attached")
        return self.page.locator(".decision .option")

    def choose(self, target):
        """Clicks, and waits for the next position."""
        ticket = target.get_attribute("data-act").split()[-1]
        target.click(force=True)  # A real click, without waiting for animations: the table has none.
        self.page.wait_for_selector(f".decision [data-act$='{ticket}']", state="detached")

    def log(self):
        return self.page.locator(".log .lines > div").all_inner_texts()
