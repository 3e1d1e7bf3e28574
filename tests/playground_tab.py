"""A student's hands and eyes on the workbench, for the tests and the benchmark."""

from playwright.sync_api import expect

PATIENCE_MS = 120_000

# The editor draws only the lines in sight.
STATE = "document.querySelector('.cm-content').cmTile.view.state"
# Nothing covers it, and no pane has scrolled it away.
IN_SIGHT = """element => {
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [left + Math.min(width / 2, 30), top + Math.min(height / 2, 10)];
  return element.contains(document.elementFromPoint(x, y));
}"""


class Tab:
    def __init__(self, page, address):
        self.page, self.address = page, address
        page.set_default_timeout(PATIENCE_MS)

    def open(self, kata="bayes_theorem", lang="en"):
        """Loads the page, unless it is there already in that language."""
        self.page.goto(f"{self.address}/{lang}/workbench.html#{kata}")
        expect(self.page.locator("#kata")).to_have_value(kata, timeout=PATIENCE_MS)
        return self

    def reload(self):
        self.page.reload()
        self.page.wait_for_selector("#steps button", state="attached")
        return self

    def write(self, source):
        self.close()
        self.page.focus(".cm-content")
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)
        self.page.wait_for_function(f"source => {STATE}.doc.toString() === source", arg=source)

    def press(self, action):
        self.page.locator(f"[data-action={action}]:visible").first.click()

    def my_work(self, action=None):
        if not self.page.is_visible("#work"):
            self.press("work")
        if action:
            self.press(action)

    def close(self):
        if self.page.is_visible("#work"):
            self.press("close")

    def choose(self, step):
        self.page.click(f"[data-step={step}]")

    def run(self, source=None):
        """Each step's status."""
        if source is not None:
            self.write(source)
        self.press("run")
        return self.statuses()

    def statuses(self):
        self.page.wait_for_selector("#app:not(.running)")
        pairs = "steps => steps.map(step => [step.dataset.step, step.dataset.status])"
        return dict(self.page.locator("[data-step]").evaluate_all(pairs))

    def source(self):
        return self.page.evaluate(f"{STATE}.doc.toString()")

    def line(self):
        return self.page.evaluate(f"{STATE}.doc.lineAt({STATE}.selection.main.head).number")

    def text(self, selector):
        return " ".join(self.page.text_content(selector).split())

    def says(self, selector, words):
        expect(self.page.locator(selector)).to_contain_text(words, timeout=PATIENCE_MS)

    def sees(self, *selectors):
        for selector in selectors:
            first = f"document.querySelector({selector!r})"
            self.page.wait_for_function(f"{first} && ({IN_SIGHT})({first})")

    def load(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.my_work("load")
        chooser.value.set_files({"name": name, "mimeType": "application/zip", "buffer": content})

    def download(self, path):
        with self.page.expect_download() as download:
            self.my_work("download")
        download.value.save_as(path)
        return path
