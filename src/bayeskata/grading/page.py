"""A page that stands alone: no script and no other file, so that it opens anywhere."""

from bayeskata.document.html import Html
from bayeskata.document.page import page as whole_page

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


def page(title: object, *body: Html) -> bytes:
    return whole_page(title, body, STYLE)
