"""What a page is handed: who is signed in, the API as that key, and ways to answer."""

import asyncio
import contextlib
import hashlib
from collections.abc import AsyncIterator, Iterable, Iterator
from itertools import islice
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic_core import to_json

from lizzy_rewards.auth import sign_ins
from lizzy_rewards.console.api import Api, Object, Refused, as_id, query_string
from lizzy_rewards.console.forms import Form
from lizzy_rewards.console.templating import render
from lizzy_rewards.core.reasons import objects_in
from lizzy_rewards.errors import Conflict
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.web.bodies import expected_size, is_small, receive_body
from lizzy_rewards.web.context import Context

PREFIX = "/console"
COOKIE = "lizzy_session"
_MOST_CHOICES = 300


class Visit:
    form: Form

    def __init__(self, request: Request) -> None:
        self.ctx = Context(request)
        self.base = self.ctx.settings.root_path + PREFIX
        self.query = request.query_params
        self.is_signed_in = False
        self._reward_names: dict[str, str] = {}
        kinds = self.ctx.services.get(RewardLoader).kinds.values()
        self.api = Api(self.ctx, {name for kind in kinds for name in kind.secrets_model.model_fields})

    async def identify(self) -> None:
        ctx = self.ctx
        async with ctx.db.read() as session:
            caller = await sign_ins.identify(session, ctx.request.cookies.get(COOKIE, ""))
        ctx.act_as(caller)
        ctx.services.authenticator.note_use(caller)
        self.is_signed_in = True
        # A page that shows test mode must not write in live mode, after a sign-in in another tab.
        if self.query.get("as", caller.key_id) != caller.key_id:
            raise Conflict("You have signed in with another key since this page was loaded. Reload it.")

    async def read_form(self, limit: int) -> None:
        parts: list[bytes] = []
        await receive_body(self.ctx, limit, parts.append)
        self.form = await asyncio.to_thread(Form, b"".join(parts), self.ctx.settings)
        self.api.only_shows_writes = bool(self.form.text("_curl"))

    @property
    def path(self) -> str:
        """The request's path, without the console's prefix."""
        return (
            str(self.ctx.request.scope["path"]).removeprefix(self.ctx.settings.root_path).removeprefix(PREFIX)
        )

    def url(self, path: str, /, **params: Any) -> str:
        query = query_string(params)
        return f"{self.base}{path}?{query}" if query else f"{self.base}{path}"

    def action(self, path: str, /, **params: Any) -> str:
        """Where a form goes. It names the key that the page was made for."""
        key = {"as": self.ctx.caller.key_id} if self.is_signed_in else {}
        return self.url(path, **params, **key)

    def here(self, /, **changes: Any) -> str:
        """This page with other filters, from its first row."""
        return self.url(self.path, **{**self.query, "starting_after": None, **changes})

    def filters(self, *names: str) -> dict[str, Any]:
        return {name: self.query.get(name) for name in (*names, "starting_after")}

    def go(self, path: str, **params: Any) -> Response:
        return RedirectResponse(self.url(path, **params), 303)

    def go_back(self, path: str) -> Response:
        """Redirects to a path from a form. It is put after the console's prefix, so it cannot leave the site."""
        return self.go(path if path.startswith("/") else "/rewards")

    async def show(self, template: str, status: int = 200, /, **values: Any) -> Response:
        return HTMLResponse(await asyncio.to_thread(render, template, visit=self, **values), status)

    async def send(self, method: str, path: str, body: Object | None = None, **params: Any) -> Object:
        """A form that is sent twice, unchanged, stores one object."""
        once = self.form.text("_once")
        key = hashlib.sha256(to_json([once, path, body])).hexdigest() if once else None
        return await self.api.send(method, path, body, key, **params)

    async def create(self, collection: str, page: str | None = None) -> Response:
        """Sends the form as it is, and goes to the new object."""
        created = await self.send("POST", collection, self.form.body())
        return self.go(f"{page or collection}/{created['id']}")

    async def delete(self, path: str, page: str) -> Response:
        """A form has `force` only if its dialog named what else would be erased."""
        await self.send("DELETE", path, force=self.form.text("force"))
        return self.go(page)

    async def reward_names(self, ids: Iterable[str | None]) -> dict[str, str]:
        wanted = dict.fromkeys(filter(None, ids))
        for id in wanted:
            if id not in self._reward_names:
                self._reward_names[id] = (await self.api.get(f"/rewards/{as_id(id)}", shown=False))["name"]
        return {id: self._reward_names[id] for id in wanted}

    async def part_names(self, results: Iterable[Object]) -> dict[str, str]:
        """The names of the parts in these results' details. Unknown IDs, as a webhook may send, are skipped."""
        details = []
        for result in results:
            details += [value for name, value in result.items() if name.endswith("detail")]
        names: dict[str, str] = {}
        for id in islice(dict.fromkeys(_part_ids(details)), _MOST_CHOICES):
            with contextlib.suppress(Refused):
                names |= await self.reward_names([id])
        return names

    async def names_in(self, collection: str) -> dict[str, str]:
        """Of the newest objects. One with no name goes by its ID."""
        page = await self.api.get(collection, shown=False, limit=100)
        return {found["id"]: found["name"] or found["id"] for found in page["data"]}

    async def reward_choices(self) -> dict[str, str]:
        return await self._choices("/rewards", "{name} (revision {revision})", status="active")

    async def dataset_choices(self) -> dict[str, str]:
        if self.ctx.role == "scorer":
            return {}
        return await self._choices("/dataset_versions", "{name}, version {version} ({counts[total]:,} calls)")

    async def _choices(self, collection: str, label: str, **params: Any) -> dict[str, str]:
        choices = {}
        async for found in self.api.each(collection, **params):
            choices[found["id"]] = label.format_map(found)
            if len(choices) == _MOST_CHOICES:
                break
        return choices


def _part_ids(details: Iterable[Any]) -> Iterator[str]:
    for detail in details:
        if isinstance(detail, dict):
            for part in objects_in(detail, "parts"):
                yield str(part.get("reward"))
                yield from _part_ids([part.get("detail")])


async def _anyone(request: Request) -> Visit:
    visit = Visit(request)
    request.scope["visit"] = visit
    return visit


async def _signed_in(request: Request) -> Visit:
    visit = await _anyone(request)
    await visit.identify()
    return visit


async def _with_form(request: Request) -> AsyncIterator[Visit]:
    visit = await _signed_in(request)
    size = 0 if is_small(visit.ctx) else expected_size(visit.ctx)
    async with visit.ctx.services.bodies.hold(size):
        await visit.read_form(visit.ctx.settings.max_body_bytes)
        yield visit


Anyone = Annotated[Visit, Depends(_anyone)]
SignedIn = Annotated[Visit, Depends(_signed_in)]
WithForm = Annotated[Visit, Depends(_with_form)]
