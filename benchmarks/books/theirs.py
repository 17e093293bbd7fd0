"""Prints the CPU seconds and peak megabytes that WeasyPrint takes to set an HTML file. Its import is free."""

import re
import sys
import time
from importlib import import_module
from pathlib import Path

PAGE = """
@page { size: A5; margin: 19mm 17mm 22mm 20mm; @bottom-center { content: counter(page); } }
html { font-size: 9pt !important; } body { line-height: 1.45 !important; }
p { text-align: justify; hyphens: auto; }
.contents a::after { content: " " target-counter(attr(href), page); }
"""


def own_peak() -> float:
    """In megabytes. `getrusage` would count the process that started this one."""
    return int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0]) / 1024


if __name__ == "__main__":
    weasyprint = import_module("weasyprint")
    before = time.process_time()
    weasyprint.HTML(sys.argv[1]).write_pdf(stylesheets=[weasyprint.CSS(string=PAGE)])
    print(time.process_time() - before, own_peak())
