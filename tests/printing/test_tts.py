"""The saved object and its sheets, against the format that Tabletop Simulator publishes."""

import io
import json

from PIL import Image

from tablerules.printing.contents import make_kit
from tablerules.printing.tts import export_kit
from tests.printing.reading import deck_of

TINY = "print: {Card: {size: 12x16mm}}"


def exported(rules):
    result = export_kit(make_kit(rules), lambda name: name)
    images = {name: Image.open(io.BytesIO(content)).convert("RGB") for name, content in result.images.items()}
    return json.loads(result.saved_object)["ObjectStates"], images


def test_each_card_id_points_at_its_own_face(tmp_path):
    items = [f"{{name: C{n}, count: {1 + n % 2}}}" for n in range(75)]
    colours = "colours: {C13: red, C72: blue}"
    (deck, _), images = exported(deck_of(tmp_path, *items, more=f"display: {{{colours}, {TINY}}}"))
    assert len(deck["ContainedObjects"]) == 38 + 2 * 37
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert [(sheet["NumWidth"], sheet["NumHeight"]) for sheet in deck["CustomDeck"].values()] == [(10, 7), (5, 2)]
    tinted = {}
    for card in deck["ContainedObjects"]:
        key, place = divmod(card["CardID"], 100)
        sheet = deck["CustomDeck"][str(key)]
        image = images[sheet["FaceURL"]]
        width, height = image.width // sheet["NumWidth"], image.height // sheet["NumHeight"]
        row, column = divmod(place, sheet["NumWidth"])
        face = image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))
        red, _, blue = face.resize((1, 1)).getpixel((0, 0))
        if abs(red - blue) > 5:
            tinted[card["Nickname"]] = "red" if red > blue else "blue"
        assert sheet["BackIsHidden"] and sheet["BackURL"] in images
    assert tinted == {"C13": "red", "C72": "blue"}


def test_a_sheet_is_at_most_4096_pixels_wide(tmp_path):
    _, images = exported(deck_of(tmp_path, *(f"{{name: C{n}}}" for n in range(10))))
    assert 4000 < max(image.width for image in images.values()) <= 4096


def test_a_single_card_is_no_deck_and_its_name_is_no_markup(tmp_path):
    more = f"display: {{{TINY}}}\nstand_in: It is invented\nresources: {{coin: {{supply: 3}}}}"
    (card, bag, note), _ = exported(deck_of(tmp_path, "{name: '[b]Elk'}", more=more))
    assert (card["Name"], card["Nickname"], card["CardID"]) == ("Card", "(b)Elk", 100)
    assert (bag["Name"], len(bag["ContainedObjects"])) == ("Bag", 3)
    assert "Stand-in data: It is invented" in note["Description"]
