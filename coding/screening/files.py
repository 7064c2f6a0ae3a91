"""The flow diagram as files."""

from coding.analysis.drawing import to_svg
from coding.analysis.figures import captioned
from coding.formats.writing import csv_bytes
from coding.screening.flow import Flow, draw_flow, flow_table

FLOW_FILES = ["flow.svg", "flow.pdf", "flow.csv"]


def flow_file(flow: Flow, file: str, synthetic: bool) -> bytes:
    if file == "flow.csv":
        return csv_bytes(flow_table(flow))
    drawing = captioned(draw_flow(flow), "Synthetic data") if synthetic else draw_flow(flow)
    if file == "flow.svg":
        return to_svg(drawing).encode()
    from coding.analysis.pdf import to_pdf  # Slow to load, and seldom needed.

    return to_pdf([drawing])
