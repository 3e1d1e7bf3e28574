"""A student's hands and eyes on a kata's page, for the tests and the benchmark."""

from playwright.sync_api import expect

PATIENCE_MS = 180_000


class Tab:
    def __init__(self, page, address):
        self.page, self.address = page, address
        page.set_default_timeout(PATIENCE_MS)

    def open(self, folder="02_bayes_theorem", lang="en"):
        self.page.goto(f"{self.address}/{lang}/{folder}.html")
        # With work in the browser, the editor opens unasked, and the button is gone.
        self.page.evaluate(
            "document.querySelector('.playground button:not([data-action])')?.click()"
        )
        self.page.wait_for_selector(".cm-content")
        return self

    def write(self, source):
        self.page.focus(".cm-content")
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)
        self.page.wait_for_function(f"source => ({SOURCE})() === source", arg=source)

    def press(self, action):
        self.page.locator(f"[data-action={action}]:visible").first.click()

    def run(self, source=None):
        """Each step's status."""
        if source is not None:
            self.write(source)
        self.press("run")
        return self.statuses()

    def statuses(self):
        self.page.wait_for_selector(".playground:not(.running)")
        pairs = "steps => steps.map(step => [step.dataset.step, step.dataset.status])"
        return dict(self.page.locator("[data-step]").evaluate_all(pairs))

    def source(self):
        return self.page.evaluate(SOURCE)

    def text(self, selector):
        return " ".join(self.page.text_content(f".playground {selector}").split())

    def says(self, selector, words):
        expect(self.page.locator(f".playground {selector}")).to_contain_text(
            words, timeout=PATIENCE_MS
        )

    def load(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.press("load")
        chooser.value.set_files({"name": name, "mimeType": "application/zip", "buffer": content})

    def download(self, path):
        with self.page.expect_download() as download:
            self.press("download")
        download.value.save_as(path)
        return path


# The editor draws only the lines in sight.
SOURCE = "() => document.querySelector('.cm-content').cmTile.view.state.doc.toString()"
