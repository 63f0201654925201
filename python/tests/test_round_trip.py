"""What goes in as a frame comes back as that frame."""

import datetime
import random

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import latentql
from support import survey

ROWS = 24


def repeated(values, dtype=None):
    return pd.Series((values * ROWS)[:ROWS], dtype=dtype)


def awkward():
    times = pd.to_datetime(repeated(["2024-03-31T00:30:00.123456Z", None, "2024-03-31T01:30:00.000001Z"]))
    return pd.DataFrame(
        {
            "id": np.arange(ROWS) + 2**62 + 1,
            "answer": survey(ROWS)["answer"],
            "sent": times.dt.floor("ms").dt.tz_convert("Asia/Kolkata"),
            "seen": times.dt.tz_convert("Europe/Berlin"),
            "offset": times.dt.tz_convert(datetime.timezone(datetime.timedelta(hours=-3.5))),
            "naive": times.dt.tz_localize(None).dt.as_unit("ns") + pd.Timedelta(1, "ns"),
            "parent": repeated([2**63 - 1, None, 5], "Int64"),
            "hash": repeated([2**64 - 1, 1], "uint64"),
            "age": repeated([31, None], "Int8"),
            "weight": repeated([0.1 + 0.2, np.nan, 1e-300]),
            "whole": repeated([1.0, 2.0]),
            "single": repeated([0.1, np.nan], "float32"),
            "ratio": repeated([np.inf, 0.5, -np.inf]),
            "agreed": repeated([True, None, False], "boolean"),
            "flag": repeated([True, False]),
            "level": repeated(["high", None, "low"], pd.CategoricalDtype(["low", "mid", "high"], True)),
            "stars": repeated([5, 1, None], pd.CategoricalDtype([1, 3, 5])),
            "code": repeated(["007", "NA", None, "", " x ", "=1+1", "中文\n😀"], "string"),
            "looks like a date": repeated(["2024-01-02", "2024-03-04"], "string"),
            "waited": pd.to_timedelta(repeated([1500, None]), unit="ms"),
            "nothing": repeated([np.nan]),
            "Title": repeated(["Dr", "Ms"]),
            "label": repeated([0, 1]),
            "url": repeated(["https://example.org/"]),
            "a.b, c": repeated([[1, 2], [{"text": "x"}], []]),
        }
    )


@pytest.fixture(scope="module")
def stored(client):
    """The corpus as another client finds it, which has never seen the frame."""
    client.corpus("awkward").add(awkward(), text="answer", key="id", date="sent")
    with latentql.connect(client.url) as other:
        yield other.corpus("awkward")


def test_mixtures_have_the_frames_names_values_and_types(stored):
    frame = awkward()
    assert_frame_equal(
        stored.fit("lsa", topics=2).mixtures(text=True)[frame.columns], frame, check_exact=True
    )


def test_documents_have_them_too(stored):
    assert_frame_equal(stored.documents(), awkward(), check_like=True, check_exact=True)


def test_adding_the_same_frame_again_changes_nothing(stored):
    report = stored.add(awkward(), text="answer", key="id", date="sent")
    assert (report.added, report.updated, report.unchanged) == (0, 0, ROWS)


@pytest.mark.parametrize("seed", range(3))
def test_any_rows_and_columns_come_back(corpus, seed):
    draw = random.Random(seed)
    columns = ["id", "answer", *draw.sample(list(awkward().columns[2:]), 8)]
    frame = awkward().sample(draw.randint(1, 4), random_state=seed)[columns]
    corpus.add(frame, text="answer", key="id")
    assert_frame_equal(corpus.documents(), frame.reset_index(drop=True), check_exact=True)


def test_a_later_frame_never_garbles_an_earlier_ones_values(corpus):
    earlier = {"key": "007", "text": "soup", "n": 1.5, "ok": "maybe", "f": 0.1, "c": "old"}
    later = pd.DataFrame({"key": [8], "text": "bread", "n": 2, "ok": True, "f": np.float32(2), "c": "new"})
    corpus.add([earlier])
    corpus.add(later.astype({"c": "category"}))
    documents = corpus.documents()
    assert documents.iloc[0].to_dict() == earlier
    assert list(documents["c"].cat.categories) == ["new", "old"]


def test_a_value_that_has_gone_missing_is_cleared(corpus):
    corpus.add([{"key": "a", "text": "soup", "n": 1.5}])
    assert corpus.add([{"key": "a", "text": "soup", "n": np.nan}]).updated == 1
    assert corpus.documents()["n"].isna().all()


def test_long_ids_are_found_by_their_numbers(stored):
    ids = awkward()["id"]
    assert stored.documents(filter={"keys": ids[:2]})["id"].tolist() == ids[:2].tolist()
    assert len(stored.documents(filter={"metadata": {"parent": 2**63 - 1}})) == ROWS / 3
    assert len(stored.documents(filter={"metadata": {"parent": 2**63 - 2}})) == 0


def test_bins_keep_their_order_as_text(corpus):
    corpus.add({"text": ["soup", "bread"], "age": pd.cut([70, 8], [0, 5, 10, 100])})
    ages = corpus.documents()["age"]
    assert ages.sort_values().tolist() == ["(5, 10]", "(10, 100]"]
    assert ages.cat.categories.tolist() == ["(0, 5]", "(5, 10]", "(10, 100]"]


def test_a_named_index_is_a_column(corpus):
    corpus.add(survey(4).set_index("id"), text="answer", key="id")
    assert corpus.documents()["id"].tolist() == [100, 101, 102, 103]


def test_python_objects_and_vectors_are_stored(corpus):
    vectors = np.arange(4, dtype=np.float32).reshape(2, 2)
    days = [datetime.date(2024, 1, 2), None]
    corpus.add({"text": ["soup", "bread"], "day": days, "big": [10**30, None], "embedding": list(vectors)})
    documents = corpus.documents()
    assert documents["day"].tolist() == [pd.Timestamp("2024-01-02"), pd.NaT]
    assert documents["big"].tolist() == [10**30, None]
    assert documents["embedding"].tolist() == vectors.tolist()


def test_a_files_columns_get_the_types_that_their_values_have(corpus, tmp_path):
    frame = survey(24).assign(age=repeated([30, None], "Int64"), seen=lambda frame: frame["sent"])
    frame.to_csv(tmp_path / "survey.csv", index=False)
    corpus.add(tmp_path / "survey.csv", text="answer", date="sent", title=False)
    mixtures = corpus.fit("lsa", topics=2).mixtures()
    assert mixtures["key"].tolist() == frame["id"].astype(str).tolist()
    assert mixtures["age"].equals(frame["age"])
    assert mixtures["seen"].tolist() == frame["seen"].dt.tz_localize("UTC").tolist()
