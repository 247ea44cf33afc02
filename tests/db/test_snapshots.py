import asyncio
from contextlib import AsyncExitStack

from sqlalchemy import text

from lizzy_rewards.db.engine import Database
from lizzy_rewards.settings import Settings


def test_a_read_sees_one_moment_and_a_later_write_the_newest(tmp_path, database_url):
    async def run(session, statement):
        result = await session.execute(text(statement))
        return result.scalar() if result.returns_rows else None

    async def scenario():
        async with AsyncExitStack() as stack:
            one, other = (
                Database(Settings(data_dir=tmp_path, database_url=database_url, database_connections=1))
                for _ in range(2)
            )
            for database in (one, other):
                stack.push_async_callback(database.close)

            async def elsewhere(statement):
                async with other.write() as session:
                    await run(session, statement)

            await elsewhere("CREATE TABLE counter AS SELECT 1 AS n")
            async with one.read() as session:
                assert await run(session, "SELECT n FROM counter") == 1
                await elsewhere("UPDATE counter SET n = 2")
                assert await run(session, "SELECT n FROM counter") == 1

            # Postgres lends the same connection to a write, which must see what it waited for.
            async with one.write() as session:
                assert await run(session, "SELECT n FROM counter") == 2
                if database_url:
                    await elsewhere("UPDATE counter SET n = 3")
                    assert await run(session, "SELECT n FROM counter FOR UPDATE") == 3

    asyncio.run(scenario())
