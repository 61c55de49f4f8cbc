"""Opens the report of each folder given, and fails on any message or request.

It leaves the printed page and the numbers of its first figure in that folder.
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright


def check(browser: Browser, folder: str) -> None:
    address = Path(folder, "report.html").resolve().as_uri()
    seen: list[str] = []
    page = browser.new_page()
    page.on("console", lambda message: seen.append(message.text))
    page.on("pageerror", lambda error: seen.append(error.message))
    page.on("request", lambda request: seen.append(request.url))
    page.goto(address, wait_until="networkidle")
    assert seen == [address], seen
    assert page.locator("svg").count() > 0
    assert page.locator("script, img, iframe").count() == 0
    assert page.evaluate("document.body.scrollWidth <= innerWidth")
    page.pdf(path=Path(folder, "report.pdf"), prefer_css_page_size=True)
    with page.expect_download() as download:
        page.locator("a.csv").first.click()
    download.value.save_as(Path(folder, "first.csv"))
    print(f"{folder}: clean")


with sync_playwright() as playwright:
    chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
    for name in sys.argv[1:]:
        check(chromium, name)
