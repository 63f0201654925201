import pandas as pd
import pytest

from latentql import LatentError, LatentWarning
from support import survey


def test_texts_need_no_frame(corpus):
    corpus.add(["soup and bread", "soup and bread"])
    corpus.add(pd.Series(["a train"], name="answer"))
    corpus.add(text for text in ["a refund"])
    assert corpus.document_count == 4


def test_several_columns_join_into_the_text(corpus):
    corpus.add({"question": ["Why?", "How?"], "answer": ["So.", None]}, text=["question", "answer"])
    assert corpus.documents()["text"].tolist() == ["Why?\n\nSo.", "How?"]


def test_rows_without_text_are_left_out_with_a_warning_at_the_callers_line(corpus):
    with pytest.warns(LatentWarning, match="2 ") as caught:
        report = corpus.add({"text": ["soup", None, " "]})
    assert report.added == 1
    assert caught[0].filename == __file__


def test_a_folder_is_imported_without_its_hidden_files(corpus, tmp_path):
    for name in ["food/a.txt", "travel/b.txt", ".git/c.txt"]:
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(f"The text of {name}.")
    corpus.add(tmp_path, key="file", tags="folder")
    documents = corpus.documents()
    assert documents["key"].tolist() == ["food/a.txt", "travel/b.txt"]
    assert documents["tags"].tolist() == [["food"], ["travel"]]


def test_several_files_are_all_or_nothing(corpus, tmp_path):
    (tmp_path / "a.csv").write_text("text\nsoup\n")
    (tmp_path / "b.csv").write_bytes("text\ncafé au lait\n".encode("windows-1252"))
    with pytest.raises(LatentError) as caught:
        corpus.add(sorted(tmp_path.glob("*.csv")))
    assert caught.value.code == "BAD_FILE"
    assert corpus.add(tmp_path.glob("*.csv"), encoding="windows-1252").added == 2


def test_a_preview_imports_nothing(client, corpus):
    assert corpus.preview(survey(4), text="answer")["changes"]["added"] == 4
    assert corpus.name not in client.corpora()["name"].tolist()


@pytest.mark.parametrize(
    ("frame", "options", "cause"),
    [
        (survey(4), {}, "No column is called 'text'; found 'id', 'answer'"),
        (survey(4), {"text": "answer", "key": "ID"}, "No column is called 'ID'"),
        (survey(4).assign(id=1), {"text": "answer", "key": "id"}, '"1"'),
        (survey(4), {"text": "answer", "mood": "add"}, "mood"),
        (pd.DataFrame([["a", "b"]], columns=["text", "text"]), {}, "Two columns"),
    ],
)
def test_a_refusal_names_its_cause(corpus, frame, options, cause):
    with pytest.raises(LatentError, match=cause):
        corpus.add(frame, **options)


def test_documents_are_paged_filtered_and_removed(corpus):
    corpus.add(survey(2100).rename(columns={"region": "home_region"}), text="answer", key="id")
    assert corpus.documents()["id"].tolist() == list(range(100, 2200))
    south = corpus.documents(first=1001, filter={"metadata": {"home_region": "south"}})
    assert south["id"].tolist() == list(range(101, 2103, 2))
    assert corpus.documents(filter={"text": "no such words"}).empty
    assert corpus.remove(south["id"]) == 1001
    corpus.delete()
    with pytest.raises(LatentError, match="NOT_FOUND"):
        corpus.documents()
