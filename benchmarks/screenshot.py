"""Remake docs/images/report.png from samples/movie.srt. Needs Chromium and the `test` extra."""

import argparse
import shutil
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from subshrink import Shrinker, reports

ROOT = Path(__file__).resolve().parent.parent
SAMPLE = "samples/movie.srt"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=ROOT / "docs/images/report.png")
    parser.add_argument("--scheme", choices=("light", "dark"), default="light")
    parser.add_argument("--width", type=int, default=1280)
    parser.add_argument("--height", type=int, default=1040)
    options = parser.parse_args()
    chromium = shutil.which("chromium") or parser.error("chromium is not on PATH")

    shrinker = Shrinker("mobile")
    result = shrinker.shrink_bytes((ROOT / SAMPLE).read_bytes(), SAMPLE)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        report = Path(folder, "report.html")
        reports.write_report(report, [reports.entry(result, shrinker.profile)])
        page = playwright.chromium.launch(executable_path=chromium).new_page(
            viewport={"width": options.width, "height": options.height},
            device_scale_factor=1.5,
            color_scheme=options.scheme,
        )
        page.goto(report.as_uri())
        page.wait_for_selector(".card")
        page.screenshot(path=options.output)


if __name__ == "__main__":
    main()
