"""The built server, and a survey whose subjects and differences are planted."""

import random
import time
from pathlib import Path

import pandas as pd

COMMAND = ["node", str(Path(__file__).parents[2] / "dist/cli/main.js")]
SUBJECTS = {
    "food": ["soup", "bread", "cheese", "salad", "kitchen", "dinner", "butter", "pepper"],
    "travel": ["train", "ticket", "station", "luggage", "platform", "journey", "airport", "hotel"],
    "money": ["price", "refund", "invoice", "budget", "discount", "payment", "salary", "bank"],
}


def survey(rows=240):
    """Each answer is about one subject. The north speaks of food far more than the south does."""
    draw = random.Random(1)
    regions = ["north", "south"] * (rows // 2)
    subjects = [draw.choices(list(SUBJECTS), [8 if each == "north" else 1, 2, 2])[0] for each in regions]
    return pd.DataFrame(
        {
            "id": range(100, 100 + rows),
            "answer": [" ".join(draw.choices(SUBJECTS[subject], k=12)) for subject in subjects],
            "subject": subjects,
            "region": pd.Categorical(regions),
            "sent": pd.date_range("2023-01-01", periods=rows, freq="3D"),
        }
    )


def topic_of(model, subject):
    return int(model.transform(" ".join(SUBJECTS[subject])).iloc[0].argmax())


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.02)
