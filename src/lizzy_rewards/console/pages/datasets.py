"""Dataset versions."""

from fastapi import Response

from lizzy_rewards.console.api import Object, as_id
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.visit import SignedIn, WithForm

router = console_router()


@router.get("/datasets")
async def list_datasets(visit: SignedIn) -> Response:
    page = await visit.api.get("/dataset_versions", **visit.filters())
    return await visit.show("data/datasets.html", page=page)


@router.post("/datasets")
async def freeze(visit: WithForm) -> Response:
    body = visit.form.body()
    everything: Object = {} if "evaluation" in body else {"filter": {}}
    dataset = await visit.send("POST", "/dataset_versions", everything | body)
    return visit.go(f"/datasets/{dataset['id']}")


@router.get("/datasets/{id}")
async def show_dataset(visit: SignedIn, id: str) -> Response:
    path = f"/dataset_versions/{as_id(id)}"
    return await visit.show(
        "data/dataset.html", dataset=await visit.api.get(path), deleting=await visit.api.dry_run(path)
    )


@router.get("/datasets/{id}/download")
async def download_dataset(visit: SignedIn, id: str) -> Response:
    path = f"/dataset_versions/{as_id(id)}"
    dataset = await visit.api.get(path)
    format = visit.query.get("format") or "sft"
    split = visit.query.get("split") or "train"
    ending = "parquet" if format == "verl" else "jsonl"
    name = f"{dataset['name']}-v{dataset['version']}-{split}-{format}.{ending}"
    return visit.api.download(f"{path}/export", name, format=format, split=split)


@router.post("/datasets/{id}/delete")
async def delete_dataset(visit: WithForm, id: str) -> Response:
    return await visit.delete(f"/dataset_versions/{as_id(id)}", "/datasets")
