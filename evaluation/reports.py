"""Self-contained HTML reports."""

import base64
import io
from collections.abc import Mapping
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

Lines = Mapping[str, Mapping[float, float]]
"""Each line's points, by its name. It has a gap where a value is NaN."""


def render(package: str, template: str, **values: Any) -> str:
    loader = ChoiceLoader([PackageLoader(package), PackageLoader("evaluation")])
    return (
        Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
        .get_template(template)
        .render(values)
    )


def plot(panels: Mapping[str, Lines], x_label: str, y_label: str) -> bytes:
    """Line charts side by side, as SVG."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    columns, rows = min(len(panels), 4), -(-len(panels) // 4)
    size = (3.0, 2.4) if columns > 2 else (5.5, 3.6)
    with rc_context({"text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "", "font.size": 9}):
        figure = Figure(figsize=(size[0] * columns + 1.2, size[1] * rows), layout="constrained")
        names, handles = list(dict.fromkeys(name for lines in panels.values() for name in lines)), {}
        for place, (title, lines) in enumerate(panels.items(), 1):
            axes = figure.add_subplot(rows, columns, place, title=title, xlabel=x_label, ylabel=y_label)
            for name, points in lines.items():
                style = names.index(name)
                [handles[name]] = axes.plot(
                    *zip(*sorted(points.items()), strict=True),
                    color=f"C{style}",
                    marker="osD^v"[style % 5],
                    markersize=3,
                )
            axes.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))
            axes.spines[["top", "right"]].set_visible(False)
            axes.grid(axis="y", alpha=0.3)
        figure.legend(handles.values(), handles.keys(), loc="outside right upper", frameon=False)
        figure.savefig(
            data := io.BytesIO(), format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
        )
    return data.getvalue()


def embedded(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
