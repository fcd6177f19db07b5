"""Make docs/explorer.svg, the README's screenshot, from the demo: `python docs/screenshot.py`."""

import asyncio
import re
from pathlib import Path
from tempfile import TemporaryDirectory

from fcarec.api.demo import demo
from fcarec.tui.explorer import Explorer

USER = "1"
SIZE = (120, 32)
IMAGE = Path(__file__).with_name("explorer.svg")


async def screenshot(database: Path) -> str:
    app = Explorer(database, USER)
    async with app.run_test(size=SIZE) as pilot:
        while app.main.view is None or app.pool.pending - {"watch"}:
            await pilot.pause(0.1)
        await pilot.pause()
        return app.export_screenshot(title="fcarec demo", simplify=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        svg = asyncio.run(screenshot(demo(Path(folder, "demo.duckdb"))))
    # An image in a README may load no web font, so it names fonts that are likely installed.
    svg = re.sub(r"@font-face \{.*?\}\s*", "", svg, flags=re.DOTALL)
    fonts = "Menlo, DejaVu Sans Mono, Consolas, monospace"
    svg = svg.replace("font-size: 20px", "font-size: 20.26px")  # they are narrower than Fira Code
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)  # or librsvg drops the padding
    IMAGE.write_text(svg.replace("Fira Code, monospace", fonts), encoding="utf-8")
