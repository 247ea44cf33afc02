import hashlib
import json
import random
import zlib
from statistics import fmean

import psutil
import pytest
from sklearn.metrics import roc_auc_score

from tests.support import eventually
from tests.support.api import outcome, refusal
from tests.support.data import data_path, data_rows
from tests.support.labelled import preferences, ratings, train

GOOD, BAD = "gladly track the parcel", "sorry track the parcel"


def scores(api, reward, items=(GOOD, BAD), **fields):
    return [outcome(result) for result in api.score(reward["id"], items, **fields)]


@pytest.mark.thorough
def test_public_ratings_over_five_folds(any_api):
    rows = data_rows("ratings.jsonl")
    folds = [int(hashlib.sha256(row["prompt"].encode()).hexdigest(), 16) % 5 for row in rows]
    measured, reported, predicted = [], [], []
    for fold in range(5):
        any_api.load([row for row, f in zip(rows, folds, strict=True) if f != fold], tag=str(fold))
        reward = train(any_api, filter={"tag": str(fold)})
        unseen = [row for row, f in zip(rows, folds, strict=True) if f == fold]
        chances = scores(
            any_api, reward, [{"prompt": row["prompt"], "candidate": row["response"]} for row in unseen]
        )
        measured.append(roc_auc_score([row["label"] for row in unseen], chances))
        reported.append(reward["model"]["holdout_auc"])
        predicted += zip(chances, (row["label"] for row in unseen), strict=True)
        assert reward["model"]["quality"] == "usable"
    print(f"AUC {fmean(measured):.3f} on unseen folds; reported {fmean(reported):.3f}", reward["model"])
    assert fmean(measured) >= 0.68
    assert abs(fmean(reported) - fmean(measured)) < 0.03
    for start in range(0, len(rows), 850):  # calibrated, quarter by quarter
        chances, labels = zip(*sorted(predicted)[start : start + 850], strict=True)
        assert abs(fmean(chances) - fmean(labels)) < 0.05


@pytest.mark.thorough
def test_it_calls_itself_weak_where_there_is_little_to_learn(any_api):
    rows = data_rows("ratings.jsonl")
    labels = random.Random(0).sample([row["label"] for row in rows], len(rows))
    any_api.load([row | {"label": label} for row, label in zip(rows, labels, strict=True)], tag="shuffled")
    any_api.load(data_path("preferences.jsonl").read_bytes(), tag="preferences")
    any_api.load(
        [{"prompt": f"q{n}", "output": "word " * n, "label": n > 50} for n in range(1, 101)], tag="length"
    )
    for tag in ("shuffled", "preferences", "length"):
        reward = train(any_api, filter={"tag": tag})
        print(tag, reward["model"])
        assert (reward["status"], reward["model"]["quality"]) == ("active", "weak")
        assert reward["warnings"][0]["code"] == "weak_model"


@pytest.mark.usually_on("sqlite")
def test_ratings_and_preferences_train_one_model(server, api):
    api.load(ratings(40))
    server.api(project=api.project, live=True).load(ratings(100))
    too_few = api.post("/rewards", json={"name": "n", "kind": "feedback_rm", "config": {"min_labels": 50}})
    assert refusal(too_few)[:2] == (409, "insufficient_feedback")
    assert "40 labels: 20 good, 20 bad and 0 preferences" in too_few.json()["error"]["message"]
    assert api.everything("/rewards") == []

    api.load(preferences(60))
    reward = train(api)
    assert (reward["status"], reward["model"]["labels"], reward["model"]["quality"]) == (
        "active",
        100,
        "usable",
    )
    good, bad = scores(api, reward)
    assert bad < 0.3 < 0.7 < good
    assert api.test(reward["id"], BAD)["detail"]["weighed_most"][0]["text"] == "sorry"
    (stored,) = server.sql(f"SELECT model FROM reward_revisions WHERE reward_id = '{reward['id']}'")[0]
    assert json.loads(zlib.decompress(stored))["answer"]["sorry"][1] < 0


def test_the_same_labels_give_the_same_model_and_a_score_stands_alone(any_api):
    rows = ratings(80) + preferences(30)
    any_api.load(rows, tag="a")
    any_api.load(rows[::-1], tag="b")
    first, second = (train(any_api, filter={"tag": tag}) for tag in "ab")
    assert (
        scores(any_api, first)
        == scores(any_api, second)
        == scores(any_api, first, ["", GOOD, BAD, "x" * 50_000])[1:3]
    )


def test_a_long_or_constant_prompt_does_not_hide_the_answer(any_api):
    prompt = "BackgroundPool. " * 5000
    any_api.load(ratings(80, prompt=prompt))
    reward = train(any_api)
    good, bad = scores(any_api, reward, [{"prompt": prompt, "candidate": text} for text in (GOOD, BAD)])
    assert bad < 0.3 < 0.7 < good and reward["model"]["held_out_by"] == "answer"


@pytest.mark.usually_on("postgres")
def test_retraining_makes_a_revision_from_each_raters_newest_labels(api):
    rows = [row | {"external_id": n, "rater": "r1"} for n, row in enumerate(ratings(60) + preferences(20))]
    api.load(rows)
    reward = train(api, wait=0)
    path = f"/rewards/{reward['id']}"
    assert reward["status"] == "training"
    assert refusal(api.post(f"{path}/test", json={"candidate": "a"}))[:2] == (409, "reward_not_ready")
    assert api.ok("GET", path, params={"wait": 50})["revision"] == 1
    before = scores(api, reward)

    changed = [{"external_id": n, "rater": "r1", "rating": 1 - n % 2} for n in range(60)]
    changed += [{"chosen": f"{n}:rejected", "rejected": f"{n}:chosen", "rater": "r1"} for n in range(60, 80)]
    api.load(changed, "/feedback/import")
    key = {"Idempotency-Key": "again"}
    assert api.ok("POST", f"{path}/train", headers=key)["status"] == "active"
    retrained = api.ok("POST", f"{path}/train", headers=key, params={"wait": 50})
    assert (retrained["revision"], retrained["model"]["labels"], retrained["training"]) == (2, 80, False)
    assert scores(api, reward, revision=1) == before
    assert scores(api, reward) == pytest.approx([1 - score for score in before], abs=1e-3)

    config = {"min_labels": 50, "dataset_version": api.dataset(holdout=0.2)}
    assert api.ok("PATCH", path, {"config": config})["revision"] == 2
    narrowed = api.ok("GET", path, params={"wait": 50})
    assert (narrowed["revision"], narrowed["config"]) == (3, config) and narrowed["model"]["labels"] < 80


def training_process(server):
    def loaded_sklearn():
        children = psutil.Process(server.process.pid).children()
        return next((c for c in children if any("sklearn" in m.path for m in c.memory_maps())), None)

    return eventually(loaded_sklearn)


@pytest.mark.thorough
def test_a_training_outlives_its_server(new_server, database_url):
    first = new_server(database_url).start()
    api = first.api()
    api.load(ratings(3000))
    dataset = api.dataset()
    reward = train(api, wait=0, dataset_version=dataset)
    worker = training_process(first)
    worker.suspend()
    assert refusal(api.delete(f"/dataset_versions/{dataset}"))[:2] == (409, "dataset_version_in_use")
    replica = new_server(database_url).start() if database_url else None
    first.kill()
    worker.kill()

    api = (replica or first.start()).client(api.token)
    finished = api.ok("GET", f"/rewards/{reward['id']}", params={"wait": 50})
    assert (finished["status"], finished["revision"]) == ("active", 1)
    api.ok("DELETE", f"/dataset_versions/{dataset}")
    assert scores(api, reward)[0] > 0.7


@pytest.mark.thorough
def test_a_failed_training_says_so_and_can_be_tried_again(new_server):
    server = new_server().start()
    api = server.api()
    api.load(ratings(3000))
    path = f"/rewards/{train(api, wait=0)['id']}"
    training_process(server).kill()
    failed = api.ok("GET", path, params={"wait": 50})
    assert (failed["status"], failed["failure"]["code"]) == ("failed", "worker_died")
    assert api.ok("PATCH", path, {"status": "active"})["status"] == "failed"

    api.ok("POST", f"{path}/train")
    training_process(server).suspend()
    assert server.stop() in (0, -15)  # a clean stop leaves the job for the next start
    assert server.start().client(api.token).ok("GET", path, params={"wait": 50})["status"] == "active"
