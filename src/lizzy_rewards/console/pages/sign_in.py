"""Signing in and out."""

from datetime import timedelta

from fastapi import Response

from lizzy_rewards.auth import keys, sign_ins
from lizzy_rewards.console.routing import console_router
from lizzy_rewards.console.visit import COOKIE, Anyone, Visit
from lizzy_rewards.errors import Forbidden, InvalidInput, Unauthenticated
from lizzy_rewards.web.origins import is_cross_site

router = console_router()

_FORM_BYTES = 16 * 1024


@router.get("/sign-in")
async def sign_in_page(visit: Anyone) -> Response:
    code = visit.query.get("code")
    problem = None
    # Another site could otherwise sign a visitor in to a project of its own.
    if code and not is_cross_site(visit.ctx.request.scope):
        try:
            return await _start(visit, None, code, "")
        except Unauthenticated as error:
            code = None
            problem = error.message
    return await visit.show("sign_in.html", code=code, problem=problem, command=_key_command(visit))


@router.post("/sign-in")
async def sign_in(visit: Anyone) -> Response:
    await visit.read_form(_FORM_BYTES)
    form = visit.form
    key = form.text("key").strip()
    code = form.text("code")
    if not code and not keys.TOKEN.fullmatch(key):
        raise InvalidInput("A key starts with lz_test_ or lz_live_.", "key")
    return await _start(visit, key, code, form.text("next"))


@router.post("/sign-out")
async def sign_out(visit: Anyone) -> Response:
    async with visit.ctx.db.write() as session:
        await sign_ins.end(session, visit.ctx.request.cookies.get(COOKIE, ""))
    response = visit.go("/sign-in")
    response.delete_cookie(COOKIE, visit.base)
    return response


def _key_command(visit: Visit) -> str | None:
    """It names the server's folders, so only a visitor on its own machine sees it."""
    request = visit.ctx.request
    settings = visit.ctx.settings
    is_proxied = any(name.startswith(("x-forwarded-", "forwarded", "x-real-ip")) for name in request.headers)
    hosts = {request.url.hostname, request.client and request.client.host}
    if settings.database_url or is_proxied or not hosts <= {"127.0.0.1", "::1", "localhost"}:
        return None
    return sign_ins.key_command(settings.data_dir)


async def _start(visit: Visit, key: str | None, code: str, next_page: str) -> Response:
    request = visit.ctx.request
    length = timedelta(hours=visit.ctx.settings.session_hours)
    async with visit.ctx.db.write() as session:
        caller = await keys.identify(session, key) if key else None
        if caller and caller.reward:
            raise keys.only_scores(caller)
        if caller and caller.role is keys.Role.INGEST:
            raise Forbidden("A key with the role 'ingest' reads nothing, so it cannot sign in.")
        key_id = caller.key_id if caller else await sign_ins.use_link(session, code)
        await sign_ins.end(session, request.cookies.get(COOKIE, ""))
        token = await sign_ins.start(session, key_id, length)
    response = visit.go_back(next_page)
    is_https = request.url.scheme == "https" or request.headers.get("origin", "").startswith("https:")
    response.set_cookie(
        COOKIE, token, int(length.total_seconds()), path=visit.base, secure=is_https, httponly=True
    )
    return response
