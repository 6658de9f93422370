import asyncio

import pytest

from exploring import Hands


@pytest.fixture
def hands(tmp_path):
    loop, made = asyncio.new_event_loop(), []

    def hands(*values, **options):
        made.append(Hands(loop, tmp_path, *values, **options))
        return made[-1]

    yield hands
    for each in made:
        each.workbench.close()
    loop.run_until_complete(asyncio.sleep(0))
    loop.close()
