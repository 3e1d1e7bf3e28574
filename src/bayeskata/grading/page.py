"""A page that stands alone: no script and no other file, so that it opens anywhere."""

from collections.abc import Iterable

from bayeskata.language import language
from bayeskata.views.results_html import Html, tag

STYLE = """
:root { color-scheme: light dark; --good: #1a7f37; --bad: #c4281c; --rule: #8884; --tint: #8881 }
@media (prefers-color-scheme: dark) { :root { --good: #5cc878; --bad: #ff8a80 } }
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 48rem; margin: auto; padding: 1rem;
  overflow-wrap: anywhere }
h1 { margin: 0; line-height: 1.2 }
h2 { margin: 2rem 0 .5rem; border-bottom: 1px solid var(--rule); font-size: 1.25rem }
h3 { margin: .5rem 0; font-size: 1rem }
h2.line, h3.line { display: flex; justify-content: space-between; gap: 1rem }
.line > :last-child, .number { white-space: nowrap; font-variant-numeric: tabular-nums }
p { margin: .5rem 0; white-space: pre-line }
.score { font-size: 2rem; font-weight: bold }
.aside { opacity: .75; font-size: .875rem; font-weight: normal }
.passed { color: var(--good) }
.failed { color: var(--bad) }
.why { margin: 0 0 1rem; padding: .25rem .75rem; border-left: 3px solid var(--bad);
  background: var(--tint) }
pre { margin: .5rem 0; white-space: pre-wrap }
table { border-collapse: collapse; margin: .5rem 0 }
th, td { padding: .2rem .75rem .2rem 0; text-align: left; vertical-align: top }
th { overflow-wrap: normal }
.ruled { width: 100%; table-layout: fixed }
.ruled th:first-child { width: 35% }
.ruled tr { border-bottom: 1px solid var(--rule) }
.call { font: .875rem/1.4 ui-monospace, monospace }
.call span { display: inline-block; margin-right: 1.5ch }
figure { margin: 0; max-width: 27rem }
"""
POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def table(header: Iterable[object], rows: Iterable[Iterable[object]]) -> Html:
    head = tag("tr", *(tag("th", title) for title in header))
    body = (tag("tr", *(tag("td", cell) for cell in row)) for row in rows)
    return tag("table", head, *body, style="ruled")


def page(title: object, *body: Html) -> bytes:
    return (
        f'<!doctype html>\n<html lang="{language()}">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"{tag('title', title)}\n<style>{STYLE}</style>\n{tag('main', *body)}\n</html>\n"
    ).encode(errors="replace")
