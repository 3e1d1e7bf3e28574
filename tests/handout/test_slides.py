"""Any lesson as slides, on a projector of 1024 × 768."""

from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

LESSONS = sorted(path.stem for path in (Path(__file__).parents[2] / "docs/lessons").glob("*.py"))
# Clicks through the lesson, answers included, and measures what is really on the screen.
WALK = """async () => {
  const root = document.querySelector(".slides");
  const state = () => location.search + root.querySelectorAll("details[open]").length;
  const seen = new Set(), slides = [];
  function measure() {
    dispatchEvent(new Event("resize")); // sooner than waiting for the next frame
    const blocks = [...root.querySelectorAll(".on-slide")];
    const boxes = blocks.map((block) => block.getBoundingClientRect());
    const inner = [...root.querySelectorAll(".scroll, pre > code")];
    blocks.forEach((block) => seen.add(block));
    slides.push({
      name: `${location.search} ${blocks.at(-1).textContent.trim().slice(0, 40)}`,
      inside: boxes.every((b) => b.height && b.top >= 0 && b.bottom <= 725 && b.right <= 1024)
        && inner.every((box) => box.scrollWidth <= box.clientWidth + 1),
      stranded: blocks.some((b) => b.matches(".live-figure + details")
        && !blocks.includes(b.previousElementSibling)),
      bare: blocks.every((b) => b.matches("h2, h3, .highlight:not(.output)"))
        && blocks.some((b) => b.matches(".highlight")),
      size: parseFloat(getComputedStyle(root).fontSize),
    });
  }
  for (let before; before !== state(); ) {
    before = state();
    measure();
    const guess = root.querySelector(".on-slide .guesses button:enabled");
    if (guess) {
      guess.click();
      while (!guess.disabled) await new Promise(setTimeout);
      measure();
    }
    root.dispatchEvent(new KeyboardEvent("keydown", { key: "PageDown" }));
  }
  const end = root.querySelector("#kata");
  const missed = [...root.querySelectorAll("p, li, .picture, td, pre, math")].filter((element) =>
    (!end || end.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_PRECEDING)
    && !element.closest(".screen-only") && ![...seen].some((block) => block.contains(element)));
  return { slides, missed: missed.map((element) => element.textContent) };
}"""


@pytest.fixture
def projector(page):
    page.set_viewport_size({"width": 1024, "height": 768})
    return page


@pytest.mark.parametrize(
    ("lang", "name"), [*(("fr", name) for name in LESSONS), *(("en", n) for n in LESSONS[2:9:3])]
)
def test_every_slide_fits_and_can_be_read_from_afar(site, projector, lang, name):
    """All in French, which takes more room, and a few in English."""
    projector.goto((site / lang / f"{name}.html").as_uri() + "?slide=1")
    projector.wait_for_selector(".slides")
    walked = projector.evaluate(WALK)
    assert len(walked["slides"]) > 10
    assert [s for s in walked["slides"] if not s["inside"] or s["size"] < 20] == []
    assert walked["missed"] == []
    assert [s for s in walked["slides"] if s["stranded"]] == []
    assert name != "04_sequential_update" or not any(s["bare"] for s in walked["slides"])


def test_a_lecture_from_the_button_and_back(site, projector):
    page = projector
    page.goto((site / "en" / "02_bayes_theorem.html").as_uri())
    before = page.locator("article").inner_text()
    page.get_by_role("button", name="Present as slides").click()
    assert page.locator(".slides").inner_text().split()[-2:] == ["Bayes’", "theorem"]
    page.wait_for_function("document.fullscreenElement")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("PageUp")
    assert page.url.endswith("?slide=2")

    while not page.locator(".live-figure").is_visible():
        page.keyboard.press("PageDown")
    figure = page.url
    page.locator(".guesses button").first.click()
    page.get_by_role("slider", name="Prevalence").press("End")
    assert "99/104" in page.locator(".board").inner_text()
    assert page.url == figure
    answer = page.locator("details.on-slide p")
    assert not answer.is_visible()
    page.keyboard.press("PageDown")
    assert answer.is_visible()
    assert page.locator(".board").is_visible()

    place = page.url
    page.reload()
    page.wait_for_selector("details.on-slide")
    assert page.url == place
    page.keyboard.press("Escape")
    assert "slide" not in page.url.rpartition("/")[2]
    assert page.locator("article").inner_text() == before
