"""Time a 300-page contract and a 1,000-row table in Chromium.

python benchmarks/workbench_browser.py
"""

import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from itertools import cycle, islice
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright
from timing import ROOT, publish

sys.path.append(str(ROOT))

from clauselab.batch.cores import cores
from tests.support.pdf import lines, pdf
from tests.web.support import EXAMPLES, contract, launch_chromium, serving

PAGES, LINES_A_PAGE, ROWS = 300, 42, 1000
PAINTED = "new Promise(done => requestAnimationFrame(() => setTimeout(done)))"
SCROLL = """async (selector) => {
  const gaps = [];
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 180; ) {
    document.querySelector(selector).scrollTop += gaps.length % 90 < 45 ? 60 : -40;
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""


def main() -> None:
    laws = cycle(("Utah", "Iowa", "Ohio", "Texas"))
    files = {f"{number}.txt": contract(next(laws)) for number in range(ROWS)}
    with (
        TemporaryDirectory() as scratch,
        serving(Path(scratch), "--jobs", str(cores())) as web,
        sync_playwright() as playwright,
    ):
        book, table = web.start({"long.pdf": _long_pdf()}), web.run(files)
        web.wait(book)
        page = launch_chromium(playwright).new_page(base_url=str(web.http.base_url))
        page.goto("/")
        rows = list(_measure(page, f"/jobs/{book}/files/1", f"/jobs/{table}"))
    header = ("View", "Opens, ms", "Answers a click, ms", "Frame while scrolling, 95th pct., ms")
    publish("workbench_browser", header, rows)


def _long_pdf() -> bytes:
    text = "\n".join(path.read_text("utf-8") for path in sorted(EXAMPLES.glob("contracts/*.txt")))
    text = text.encode("cp1252", "ignore").decode("cp1252")
    rows = cycle(row for line in text.splitlines() for row in textwrap.wrap(line, 90) or [""])
    return pdf(*(lines("\n".join(islice(rows, LINES_A_PAGE))) for _ in range(PAGES)))


def _measure(page: Page, book: str, table: str) -> Iterator[tuple[object, ...]]:
    def milliseconds(act: Callable[[str], object], target: str) -> int:
        started = time.perf_counter()
        act(target)
        page.wait_for_load_state()
        page.evaluate(PAINTED)
        return round(1000 * (time.perf_counter() - started))

    clause = '.item[data-key="Governing Law"] summary'
    for name, address, control, scroller in (
        (f"{PAGES} pages, as pages", book, clause, "#contract"),
        (f"{PAGES} pages, as text", f"{book}?view=text", clause, "#contract"),
        (f"{ROWS:,} rows (the click sorts)", table, "thead >> text=Governing Law", ".scroller"),
    ):
        opens, answers = milliseconds(page.goto, address), milliseconds(page.click, control)
        yield name, opens, answers, round(quantiles(page.evaluate(SCROLL, scroller), n=20)[-1])


if __name__ == "__main__":
    main()
