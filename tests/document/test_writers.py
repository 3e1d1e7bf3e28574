from fractions import Fraction
from html import unescape
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bayeskata.document import Bullets, Code, Document, Heading, Section, Table, html
from bayeskata.document.page import page
from bayeskata.document.spans import prose
from bayeskata.exact.write import exact_percent, percent
from bayeskata.handout.markup import to_html
from bayeskata.language import Text, speaking

WORDS = st.text("<>&\"'`*_[]{}$|#\\~/=ab", min_size=1, max_size=12)


def everywhere(words):
    blocks = [Heading(words), words, Table([words], [[words]]), Bullets([words])]
    return Document(lambda: [Section(blocks, summary=words)])


def parsed(markup):
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag = lambda name, _: tags.append(name)
    parser.handle_data = lambda data: texts.append(data.strip())
    parser.feed(markup)
    return tags, [text for text in texts if text]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(WORDS)
def test_words_stay_words_in_a_page(words):
    assert parsed(everywhere(words).html()) == (parsed(everywhere("a").html())[0], [words] * 6)
    through_markdown = [parsed(to_html(everywhere(w).markdown()))[0] for w in (words, "a")]
    assert through_markdown[0] == through_markdown[1]


def test_a_document_is_written_in_the_language_in_force():
    document = Document(lambda: [Table([Text("state", "état"), "p"], [[Text("flu", "grippe"), 1]])])
    with speaking("fr"):
        assert document.text() == "  état     p\n  grippe   1"
        assert document.markdown() == "| état | p |\n| --- | --- |\n| grippe | 1 |"
        assert r"grippe & 1 \\" in document.latex()


def test_code_keeps_its_lines_and_marks_some():
    written = html.write([Code("a = 1\nb = a < 2", first_line=9, marked=[10])])
    assert '<mark data-line="10">b = a < 2' in unescape(written)
    assert "<mark" not in written.partition("b = a")[0].removesuffix('<mark data-line="10">')


def test_a_lone_backtick_is_not_code():
    assert html.inline(prose("use `x` here")) == "use <code>x</code> here"
    assert html.inline(prose("a ` b")) == "a ` b"


def test_a_page_with_no_script_may_run_none():
    assert b"default-src 'none'" in page("<b>", ["x"], "")
    assert b"<title>&lt;b&gt;</title>" in page("<b>", ["x"], "")


@pytest.mark.parametrize(
    ("value", "written"),
    [("1/3", "33%"), ("1/8", "12.5%"), ("1/60", "1.7%"), ("999/1000", "99.9%"), ("1/20", "5%")],
)
def test_a_percentage_has_the_places_that_it_needs(value, written):
    assert percent(Fraction(value)).en == written


def test_a_statement_never_rounds_a_percentage():
    assert [exact_percent(Fraction(x)).en for x in ("7/20", "1/3")] == ["35%", "1/3"]


def test_a_text_is_not_a_sequence():
    with pytest.raises(TypeError):
        list(Text("a", "b"))
