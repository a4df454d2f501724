"""Draw the learning curve."""

import io
from pathlib import Path

from matplotlib.figure import Figure

from nlk.record.files import write_atomically
from nlk.training.checkpoint import Progress


def plot(progress: Progress, path: Path) -> None:
    figure = Figure(figsize=(7, 5), layout="constrained")
    above, below = figure.subplots(2, sharex=True)
    minutes = [point["minutes"] for point in progress.curve]
    for phase in (1, 2):
        errors = [point[f"error_{phase}"] for point in progress.curve]
        above.plot(minutes, errors, label=f"phase {phase}")
    above.set(ylabel="divergence from the targets", yscale="log")
    above.legend()
    for trial in progress.trials:
        colour = "tab:green" if trial["verdict"] == "stronger" else "tab:gray"
        below.vlines(trial["minutes"], trial["low"], trial["high"], colour)
        below.plot(trial["minutes"], trial["loss_share"], "o", color=colour)
    below.axhline(1, color="black", linewidth=0.5)
    below.set(xlabel="minutes", ylabel="1 + loss share less the best so far's\n(green: promoted)")
    image = io.BytesIO()
    figure.savefig(image, format="png")
    write_atomically(path, image.getvalue())
