import io
import json

from pyarrow import parquet

from tests.support.api import refusal

TOOL = {"type": "function", "function": {"name": "track", "parameters": {}}}


def test_references_of_any_type_go_into_one_file(lizzy, any_api, tmp_path):
    references = ["4", 4, {"a": [1]}, None] * 100
    dataset = any_api.dataset(
        [{"prompt": f"Q{n}", "output": "o", "reference": one} for n, one in enumerate(references)]
    )
    lizzy(
        "datasets",
        "export",
        dataset,
        "--format",
        "verl",
        "--split",
        "all",
        "--output",
        tmp_path / "all.parquet",
    )
    rows = parquet.read_table(tmp_path / "all.parquet").to_pylist()
    assert [json.loads(row["extra_info"]["reference_json"]) for row in rows] == references
    assert [row["extra_info"]["index"] for row in rows] == list(range(400))
    assert (rows[0]["prompt"], rows[0]["reward_model"]["ground_truth"]) == (
        [{"role": "user", "content": "Q0"}],
        "4",
    )
    train = any_api.get(f"/dataset_versions/{dataset}/export", params={"format": "verl"}).content
    assert {row["extra_info"]["split"] for row in parquet.read_table(io.BytesIO(train)).to_pylist()} == {
        "train"
    }


def test_a_prompt_that_verl_would_show_without_its_tools_is_refused(any_api):
    dataset = any_api.dataset([{"prompt": "p", "output": "o", "tools": [TOOL]}], holdout=0)
    assert refusal(any_api.get(f"/dataset_versions/{dataset}/export?format=verl"))[:2] == (
        409,
        "not_plain_text",
    )
