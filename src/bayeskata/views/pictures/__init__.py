"""Light SVG pictures, drawn from the same data as the numbers, in the language in force."""

from bayeskata.views.pictures.axes import Axis
from bayeskata.views.pictures.canvas import COLOURS, GREY, INK, Label, Picture, number, percent
from bayeskata.views.pictures.charts import bars
from bayeskata.views.pictures.plots import Plot, curves, sampled
from bayeskata.views.pictures.tiles import areas, crowd, grid

__all__ = [
    "COLOURS",
    "GREY",
    "INK",
    "Axis",
    "Label",
    "Picture",
    "Plot",
    "areas",
    "bars",
    "crowd",
    "curves",
    "grid",
    "number",
    "percent",
    "sampled",
]
