"""What a page is handed: who is signed in, the API as that key, and ways to answer."""

import asyncio
import hashlib
import re
from collections.abc import AsyncIterator, Callable
from typing import Annotated, Any

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic_core import to_json

from lizzy_rewards.auth import sign_ins
from lizzy_rewards.auth.keys import Role
from lizzy_rewards.console.api import Api, Object, query_string
from lizzy_rewards.console.directory import Directory
from lizzy_rewards.console.forms import Form, read_number
from lizzy_rewards.console.permissions import roles_for
from lizzy_rewards.console.templating import render
from lizzy_rewards.console.wording import in_words
from lizzy_rewards.core.ids import ANY_ID
from lizzy_rewards.errors import Conflict
from lizzy_rewards.rewards.loader import RewardLoader
from lizzy_rewards.web.bodies import expected_size, is_small, receive_body
from lizzy_rewards.web.context import Context

PREFIX = "/console"
COOKIE = "lizzy_session"
PROBLEMS = "lizzy.problems"  # in a request's scope: the filters that were refused, and why
_REWARD_ID = re.compile(r"\brwd_[0-9A-Z]{26}\b")
_STEPS = ("step", "min_step", "max_step")
_SCORES = ("min_score", "max_score", "max_monitor_score")


class Visit:
    form: Form

    def __init__(self, request: Request) -> None:
        self.ctx = Context(request)
        self.base = self.ctx.settings.root_path + PREFIX
        self.typed = request.query_params
        self.problems: dict[str, str] = request.scope.get(PROBLEMS, {})
        self.query = {name: text for name, text in self.typed.items() if name not in self.problems}
        self.is_signed_in = False
        kinds = self.ctx.services.get(RewardLoader).kinds.values()
        self.api = Api(self.ctx, {name for kind in kinds for name in kind.secrets_model.model_fields})
        self.directory = Directory(self.api)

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

    @property
    def is_filtered(self) -> bool:
        """`dataset` and `evaluate` only fill in a form."""
        return any(text for name, text in self.typed.items() if name not in ("dataset", "evaluate"))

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

    def back(self, row: str = "") -> str:
        """This very page, with a row open, for `go_back`."""
        return self.url(self.path, **self.query).removeprefix(self.base) + (row and f"#{row}")

    def filters(self, *names: str) -> dict[str, Any]:
        filters: dict[str, Any] = {}
        for name in (*names, "starting_after"):
            text = self.query.get(name, "").strip()
            is_number = text and name in (*_STEPS, *_SCORES)
            filters[name] = read_number(text, name, name in _STEPS) if is_number else text or None
        return filters

    def may(self, method: str, path: str, /, **params: Any) -> bool:
        """Whether to offer a page or a form: the key may use it, and what it names still exists."""
        if path.startswith("/sign-"):
            return True
        app = self.ctx.request.app
        if self.ctx.role not in roles_for(app, method, ANY_ID.sub("{id}", path)):
            return False
        if path == "/playground" and not params.get("reward"):
            return self.may("POST", "/playground/config")
        ids = ANY_ID.findall(f"{path} {query_string(params)}")
        if [id for id in ids if self.directory.is_gone(id)]:
            return False
        rewards = (
            [id for id in ids if id.startswith("rwd_")] if method == "POST" or path == "/playground" else []
        )
        return self.may_run(*rewards)

    def may_run(self, *rewards: str) -> bool:
        """A pilot may not change or run a reward that holds a secret."""
        found = [self.directory.find(id) or {} for id in rewards]
        return self.ctx.role is not Role.PILOT or not any(reward.get("holds_secret") for reward in found)

    def name(self, id: str) -> str:
        return self.directory.name(id)

    def words(self, message: str) -> str:
        return in_words(message, self.name)

    def reason(self, line: str) -> str:
        """It may quote an answer, so only a reward's ID is replaced, and the path that means all of the answer."""
        return _REWARD_ID.sub(lambda match: self.name(match[0]), line.removeprefix("$: "))

    async def with_names(self, write: Callable[[], str]) -> str:
        text = await asyncio.to_thread(write)
        while self.is_signed_in and await self.directory.fetch_wanted():
            text = await asyncio.to_thread(write)
        return text

    def go(self, path: str, **params: Any) -> Response:
        return RedirectResponse(self.url(path, **params), 303)

    def go_back(self, path: str) -> Response:
        """Redirects to a path from a form. It is put after the console's prefix, so it cannot leave the site."""
        return self.go(path if path.startswith("/") else "/rewards")

    async def show(self, template: str, status: int = 200, /, **values: Any) -> Response:
        return HTMLResponse(await self.with_names(lambda: render(template, visit=self, **values)), status)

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
