"""A study of the planted survey, from the fit to the figures."""

import pickle

import numpy as np
import pandas as pd
import pytest

import latentql
from latentql import LatentError, LatentWarning
from support import SUBJECTS, survey, topic_of

WEIGHTS = ["topic_0", "topic_1", "topic_2"]


def test_topics_are_the_planted_subjects(model):
    topics = model.topics(first=8)
    assert sorted(map(sorted, topics["terms"])) == sorted(map(sorted, SUBJECTS.values()))
    assert topics["document_share"].sum() == pytest.approx(1)
    assert len(model.terms(first=2, ranking="relevance", lambda_=0.3)) == 6


def test_mixtures_agree_with_transform_and_with_the_subjects(model):
    mixtures = model.mixtures().merge(survey()[["id", "answer"]], on="id")
    np.testing.assert_allclose(mixtures[WEIGHTS], model.transform(mixtures["answer"]), rtol=1e-6)
    expected = {subject: topic_of(model, subject) for subject in SUBJECTS}
    assert mixtures["leading_topic"].tolist() == mixtures["subject"].map(expected).tolist()
    assert list(model.mixtures(labels=True).columns[-3:]) == model.topics()["label"].tolist()


def test_transform_keeps_the_index_and_gives_unknown_texts_no_weights(model):
    texts = pd.Series(["soup", None, "zzz"] * 400, index=range(5000, 6200))
    weights = model.transform(texts)
    assert weights.index.equals(texts.index)
    assert weights["topic_0"].notna().equals(texts.eq("soup").fillna(False))


def test_terms_and_documents_are_found(model):
    assert set(model.similar_terms("soup", first=3)["term"]) <= set(SUBJECTS["food"])
    found = model.search("refund", first=5, filter={"metadata": {"region": "south"}})
    assert found[["subject", "region"]].drop_duplicates().to_numpy().tolist() == [["money", "south"]]
    assert found["id"].dtype == "int64"
    assert set(model.similar_documents("train ticket")["subject"]) == {"travel"}
    examples = model.representative_documents(first=2)
    assert examples.groupby("topic")["subject"].nunique().tolist() == [1, 1, 1]


def test_an_empty_answer_has_the_same_columns_and_types(model):
    nothing = model.search("soup", filter={"keys": ["absent"]})
    assert nothing.empty
    assert nothing.dtypes.equals(model.search("soup").dtypes)


def test_effects_and_prevalence_agree_with_pandas(model):
    food = topic_of(model, "food")
    means = model.mixtures().groupby("region", observed=True)[f"topic_{food}"].mean()
    effect = model.effects("region", reference="south").set_index("topic").loc[food]
    assert effect["estimate"] == pytest.approx(means["north"] - means["south"], abs=1e-5)
    assert effect["adjusted_p_value"] < 0.001
    shares = model.prevalence("region").query("topic == @food").set_index("group")["share"]
    assert shares.to_dict() == pytest.approx(means.to_dict(), abs=1e-5)


def test_analytics_know_the_date_by_its_columns_name(model):
    years = model.prevalence("sent", interval="year")
    assert years["start"].dt.year.unique().tolist() == [2023, 2024]
    assert len(model.effects("region", controls=["sent"])) == 3


def test_the_trace_vocabulary_and_scores_are_tables(model):
    likelihood = model.trace()["log_likelihood"].dropna()
    assert likelihood.iloc[-1] >= likelihood.iloc[0]
    counts = survey()["answer"].str.split().explode().value_counts()
    assert model.vocabulary().set_index("term")["frequency"].to_dict() == counts.to_dict()
    assert model.evaluate(metrics=["diversity"], top_terms=8)["value"].tolist() == [1]


def test_edits_and_refits_are_new_models(answers, model):
    merged = model.edit(name="merged", merge=[np.array([0, 1])])
    merged.label({0: "Both"})
    assert answers.model("merged").topics()["label"][0] == "Both"
    assert len(model.topics()) == len(merged.topics()) + 1
    assert "soup" not in model.refit(name="no-soup", add_stop_words={"soup"}).vocabulary()["term"].tolist()
    assert {"lda", "merged", "no-soup"} <= set(answers.models()["name"])


def test_a_model_stays_itself_when_another_takes_its_name(answers):
    older = answers.fit(name="twice", topics=2)
    newer = answers.fit(name="twice", topics=3)
    older.label({0: "Mine"})
    assert "Mine" not in newer.topics()["label"].tolist()
    assert older.evaluate(metrics=["npmi"], per_topic=True)["topic"].dropna().tolist() == [0, 1]


def test_settings_fit_the_same_model_again(answers, model):
    again = answers.fit(**model.settings | {"name": "again"})
    assert again.terms().equals(model.terms())


def test_a_new_subject_emerges(corpus):
    corpus.add(survey(), text="answer")
    model = corpus.fit(topics=3)
    assert model.emerging_topics().empty
    words = ["rose", "tulip", "spade", "hedge", "lawn", "compost", "daisy", "weed"]
    garden = dict(zip(SUBJECTS["food"], words, strict=True))
    corpus.add(survey().query("subject == 'food'")["answer"].replace(garden, regex=True))
    assert "tulip" in model.emerging_topics()["terms"][0]
    assert len(model.extend().topics()) > 3


def test_a_frames_own_vectors_decide_the_clusters(corpus):
    frame = survey()
    noise = np.random.default_rng(1).normal(0, 0.05, (len(frame), 2))
    frame["embedding"] = list(pd.get_dummies(frame["region"]).to_numpy(np.float32) + noise)
    corpus.add(frame, text="answer", key="id")
    mixtures = corpus.fit("clusters", topics=2, encoder="metadata:embedding").mixtures()
    assert sorted(pd.crosstab(mixtures["region"], mixtures["leading_topic"]).stack()) == [0, 0, 120, 120]


def test_an_experiment_ranks_its_grid(answers):
    experiment = answers.experiment("plsa", name="grid", topics=range(2, 4), metrics=["npmi"])
    assert experiment.leaderboard()["topic_count"].tolist() == [3, 2]
    assert "NPMI" in experiment.scores()["metric"].tolist()
    assert len(answers.find_experiment("grid").best().topics()) == 3


def test_tags_are_suggested_under_each_texts_index(answers):
    tagger = answers.fit_tagger()
    suggested = tagger.suggest(pd.Series({"x": "soup and bread", "y": None, "z": "a train ticket"}), first=1)
    assert suggested["tag"][["x", "z"]].tolist() == ["food", "travel"]
    assert tagger.evaluate(cutoffs=[1]).query("metric == 'RECALL_AT_1'")["value"].max() == 1
    assert answers.tagger(tagger.table("name")["name"][0]).id == tagger.id


def test_a_fits_warnings_are_pythons(answers):
    with pytest.warns(LatentWarning, match="NOT_CONVERGED"):
        model = answers.fit("plsa", name="short", start="random", stopping={"max_iterations": 2})
    assert any("topics" in note for note in model.notes)


def test_a_plugin_that_the_client_has_never_heard_of_takes_its_options(answers):
    model = answers.fit("gated", topics=2, gate_file=__file__, pipeline={"min_documents": 3})
    assert model.settings["algorithm"]["gated"]["gateFile"] == __file__
    assert model.settings["pipeline"]["minDocuments"] == 3


def test_any_field_can_be_a_table_and_any_request_can_be_sent(client, model):
    related = model.table("topic=topics.index", "other=topics.related.topic.index", related={"first": 2})
    assert sorted(map(tuple, related.to_numpy())) == [(a, b) for a in range(3) for b in range(3) if a != b]
    answer = client.query("query ($n: String!) { corpus(name: $n) { documentCount } }", {"n": "answers"})
    assert answer == {"corpus": {"documentCount": 240}}


@pytest.mark.parametrize(
    ("call", "code", "cause"),
    [
        (lambda corpus, model: corpus.model("absent"), "NOT_FOUND", "absent"),
        (lambda corpus, model: corpus.fit(topcs=3), "BAD_USER_INPUT", "topcs"),
        (lambda corpus, model: corpus.fit("lsa", topics=500), "TOO_MANY_TOPICS", "500"),
        (lambda corpus, model: model.similar_terms("zzz"), "UNKNOWN_TERM", "zzz"),
        (lambda corpus, model: model.search("soup", limit=3), "BAD_INPUT", "limit.*first"),
        (lambda corpus, model: model.table("topics.nmae"), "BAD_INPUT", "nmae"),
    ],
)
def test_errors_keep_their_codes(answers, model, call, code, cause):
    with pytest.raises(LatentError, match=cause) as caught:
        call(answers, model)
    assert pickle.loads(pickle.dumps(caught.value)).code == code


def test_a_failed_export_leaves_the_older_file(model, tmp_path):
    path = model.export("topics.csv", tmp_path / "topics.csv", first=1)
    with pytest.raises(LatentError, match="NOT_FOUND"):
        model.export("topics.doc", path)
    assert len(pd.read_csv(path)) == 3
    assert list(tmp_path.iterdir()) == [path]


def test_progress_shows_when_asked_for(client, answers, capsys):
    with latentql.connect(client.url.removesuffix("/graphql"), progress=True) as other:
        other.corpus("answers").fit("lsa", topics=2)
    assert "Fitting" in capsys.readouterr().err


def test_pyldavis_draws_each_topic_with_its_own_terms(model):
    import pyLDAvis

    prepared = pyLDAvis.prepare(**model.ldavis(), n_jobs=1)
    for topic, row in model.topics(first=8).iterrows():
        drawn = prepared.sorted_terms(topic=topic + 1)["Term"][:8]
        assert set(drawn) == set(row["terms"])
    sizes = prepared.topic_coordinates["Freq"] / 100
    assert sizes.tolist() == pytest.approx(model.topics()["word_share"].tolist(), abs=0.01)
    assert "soup" in pyLDAvis.prepared_data_to_html(prepared)
