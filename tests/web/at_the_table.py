"""What a `Visitor` does on the Table tab."""

from playwright.sync_api import expect

LIT = ":is(.felt, .seats) .offered"
BUTTONS = ".decision > .options:not(.also) > .option"  # The moves that have no place on the table.

# A point at which a click reaches the element, and not a lit thing that lies on it or over it.
_POINT = """(element) => {
    element.scrollIntoView({block: 'nearest'});
    const box = element.getBoundingClientRect(), shares = [0.5, 0.3, 0.7, 0.15, 0.85, 0.05, 0.95];
    const points = shares.flatMap((y) => shares.map((x) => [box.left + x * box.width, box.top + y * box.height]));
    const reached = (hit) => hit?.closest('.offered') ?? hit?.closest('[data-act]');
    return points.find((point) => reached(document.elementFromPoint(...point))?.dataset.act === element.dataset.act);
}"""


class AtTheTable:
    def new_game(self, *seats, seed=None, names=()):
        self.press("New game")
        dialog = self.page.get_by_role("dialog")
        dialog.get_by_role("button", name=str(len(seats)), exact=True).click()
        for number, who in enumerate(seats, 1):
            if who not in dialog.locator(".q-select").nth(number - 1).inner_text():
                self.pick(f"Seat {number}", who)
        for number, name in enumerate(names):
            dialog.get_by_label("Called").nth(number).fill(name)
        if seed is not None:
            dialog.get_by_label("Seed").fill(str(seed))
        self.confirm("Start")

    def options(self):
        """The buttons beside the table, once it is the player's turn. None are left when the game is over."""
        self.page.wait_for_selector(".decision :is(.option, .hint, .verdict)", state="attached")
        return self.page.locator(".decision .option")

    def point_of(self, target):
        point = target.evaluate(_POINT)
        assert point, f"no click can reach {target.get_attribute('class')}: {target.text_content()}"
        return point

    def click_on(self, target):
        """A real click, with the pointer coming from elsewhere as it does when a person has chosen."""
        self.page.mouse.move(0, 0)
        self.page.mouse.click(*self.point_of(target))

    def choose(self, target):
        """Clicks, and waits for the next position."""
        ticket = target.get_attribute("data-act").split()[-1]
        self.click_on(target)
        self.page.wait_for_selector(f".stage[data-ticket='{ticket}']", state="detached")

    def take_seat(self):
        self.click_on(self.page.locator(".reveal"))
        expect(self.page.locator(".reveal")).to_have_count(0)

    def log(self):
        return self.page.locator(".log .lines > div").all_inner_texts()
