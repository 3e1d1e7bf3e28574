"""Light SVG pictures, drawn from the same data as the numbers, in the language in force."""

from bayeskata.exact.write import percent
from bayeskata.exact.write import significant as number
from bayeskata.views.pictures.axes import Axis
from bayeskata.views.pictures.canvas import COLOURS, GREY, INK, Label, Picture
from bayeskata.views.pictures.charts import bars
from bayeskata.views.pictures.graph import graph
from bayeskata.views.pictures.plots import Plot, curves, sampled
from bayeskata.views.pictures.regions import region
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
    "graph",
    "grid",
    "number",
    "percent",
    "region",
    "sampled",
]
