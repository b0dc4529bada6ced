"""One report in each format. markdown-it-py, which follows CommonMark, reads the Markdown back."""

import doctest
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

from tablerules.reports import model
from tablerules.reports.html_page import html_page
from tablerules.reports.markdown import markdown
from tablerules.reports.model import DETAILS, PAGE, Bullets, Cell, Code, Column, Report, Row, Section, Table, Text
from tablerules.reports.terminal_text import terminal_text


class Read(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data.replace("\N{WORD JOINER}", "").strip())


def read_markdown(report):
    return Read(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown(report)))


def holding(text):
    table = Table([Column(text)], [Row([Cell(text, "higher")])])
    return Report(text, "", [text], [text], [Section(text, [Text(text), Bullets([text]), table, Code(text)])])


@pytest.mark.parametrize("read", [read_markdown, lambda report: Read(html_page(report))], ids=["markdown", "html"])
@pytest.mark.parametrize(
    "text",
    ["<img src=x> &amp;", "[a](b) ![c](d)", "a | b", "*a* _b_ ~~c~~ `d`", "```", "# a", "1. a", "- a", "---", "@a \\"],
)
def test_a_rulesets_text_stays_text(read, text):
    plain, marked = read(holding("plain")), read(holding(text))
    assert marked.tags == plain.tags and marked.texts.count(text) == plain.texts.count("plain") >= 9


def test_each_form_shows_the_parts_of_its_depth():
    table = Table([Column("first"), Column("second", depth=DETAILS)], [Row(["a1", "a2"]), Row(["b1", "b2"], PAGE)])
    report = Report("Game", "", ["Yes."], sections=[Section("", [table]), Section("Deep", [Text("words", DETAILS)])])
    assert terminal_text(report).split() == ["Game", "Yes.", "first", "a1"]
    assert terminal_text(report, DETAILS).split() == ["Game", "Yes.", "first", "second", "a1", "a2", "Deep", "words"]
    assert {"b1", "b2", "words"} <= set(Read(html_page(report)).texts)


def test_the_example_in_the_models_docstring():
    assert doctest.testmod(model) == (0, 3)
