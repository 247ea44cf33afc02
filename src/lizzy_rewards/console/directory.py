"""The objects behind the IDs on a page, so that it shows names, and links only to what exists."""

from typing import NamedTuple

from lizzy_rewards.console.api import Api, Object, Refused
from lizzy_rewards.core.ids import is_id

_MOST_FETCHED = 300


class Collection(NamedTuple):
    noun: str
    path: str  # in the API
    page: str | None = None  # where it differs in the console


_COLLECTIONS = {
    "rwd": Collection("reward", "/rewards"),
    "aud": Collection("audit", "/audits"),
    "aln": Collection("alignment", "/alignments"),
    "call": Collection("call", "/calls"),
    "imp": Collection("import", "/imports"),
    "dsv": Collection("dataset version", "/dataset_versions", "/datasets"),
    "eval": Collection("evaluation", "/evaluations"),
    "run": Collection("run", "/runs"),
    "prop": Collection("proposal", "/recipes/proposals", "/proposals"),
    "key": Collection("key", "/keys"),
    "era": Collection("erasure", "/erasures"),
}


class Directory:
    """A template cannot wait. So it asks for what it needs, and is rendered again once that has been fetched."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._wanted: dict[str, Collection] = {}
        self._tried: set[str] = set()
        self._deleted: set[str] = set()

    def find(self, id: str) -> Object | None:
        """None if it has been deleted, or the key may not see it."""
        collection = _collection_of(id)
        if collection and id not in self._api.seen and id not in self._tried:
            self._wanted[id] = collection
        return self._api.seen.get(id)

    def is_gone(self, id: str) -> bool:
        return _collection_of(id) is not None and self.find(id) is None

    def name(self, id: str) -> str:
        collection = _collection_of(id)
        if collection is None:
            return id
        found = self.find(id)
        if found is not None:
            return _name_of(found, collection.noun)
        return f"a deleted {collection.noun}" if id in self._deleted else f"the {collection.noun}"

    def page(self, id: str) -> str:
        collection = _COLLECTIONS[id.partition("_")[0]]
        return f"{collection.page or collection.path}/{id}"

    async def fetch_wanted(self) -> bool:
        """Whether there was anything to fetch."""
        wanted = list(self._wanted.items())[: _MOST_FETCHED - len(self._tried)]
        self._wanted.clear()
        for id, collection in wanted:
            self._tried.add(id)
            try:
                await self._api.get(f"{collection.path}/{id}", shown=False)
            except Refused as error:
                if error.status == 404:
                    self._deleted.add(id)
                elif error.status != 403:
                    raise
        return bool(wanted)


def _collection_of(id: str) -> Collection | None:
    return _COLLECTIONS.get(id.partition("_")[0]) if is_id(id) else None


def _name_of(found: Object, noun: str) -> str:
    if "version" in found:
        return f"{found['name']}, version {found['version']}"
    made = found["created_at"][:19].replace("T", " ")
    return found.get("name") or found.get("file_name") or f"{noun.capitalize()} of {made}"
